//! Agents, from real machines' topologies and under the runtime.

use std::collections::HashMap;
use std::ffi::c_void;
use std::fs;
use std::path::Path;

use hsa_sys::*;
use rocprof_core::{Agent, AgentKind, Topology, agents};
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::layer::{layered, real};
use rocprof_testkit::sim::{Fault, Gpu, Machine};
use rocprof_testkit::{Process, hsa_fn, on_virtual_gpu, rocm, shared};

use crate::support::tracing_dispatches;

fn write(root: &Path, relative: &str, text: &str) {
    let path = root.join(relative);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn gpus(agents: &[Agent]) -> Vec<&Agent> {
    agents.iter().filter(|agent| agent.kind() == AgentKind::Gpu).collect()
}

fn single_node(text: &str) -> Agent {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), "nodes/0/properties", text);
    Topology::read(root.path()).agents()[0].clone()
}

#[test]
fn a_partitioned_machine_has_all_its_parts() {
    let Some(path) = shared("data/topology/mi308x_x8_cpx.json") else { return };
    let files: HashMap<String, String> = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let root = tempfile::tempdir().unwrap();
    files.iter().for_each(|(relative, text)| write(root.path(), relative, text));
    let topology = Topology::read(root.path());
    let gpus = gpus(topology.agents());
    assert_eq!((topology.agents().len(), gpus.len()), (34, 32));
    for (index, gpu) in (0..).zip(gpus) {
        assert_eq!(
            (gpu.name(), gpu.index(), gpu.partition(), gpu.cu_count()),
            ("gfx942", index, (index % 4, 4), 20)
        );
        let stated = ["mem_banks_count", "caches_count", "io_links_count"]
            .map(|name| gpu.properties().get(name).unwrap());
        assert_eq!(
            [gpu.memory_banks(), gpu.caches(), gpu.links()].map(|parts| parts.len() as u64),
            stated
        );
        assert_ne!(gpu.gpu_id(), 0);
    }
}

#[test]
fn missing_files_and_old_kernels_leave_the_rest_readable() {
    let Some(folder) = shared("data/topology") else { return };
    let mi210 = Topology::read(&folder.join("mi210_x8"));
    assert_eq!(mi210.agents().len(), 10);
    for gpu in gpus(mi210.agents()) {
        assert_eq!(
            (gpu.name(), gpu.cu_count(), gpu.partition(), gpu.caches().len()),
            ("gfx90a", 104, (0, 1), 0)
        );
        assert!(gpu.links().iter().all(|link| link.get("node_from") == Some(gpu.node_id().into())));
    }
    let vega = Topology::read(&folder.join("vega10"));
    let [cpu, gpu] = vega.agents() else { panic!("{vega:?}") };
    assert_eq!(
        (cpu.kind(), gpu.name(), gpu.xcc_count(), gpu.gpu_id()),
        (AgentKind::Cpu, "", 1, 13261)
    );
    assert_eq!(gpu.memory_banks()[0].get("size_in_bytes"), Some(17_163_091_968));
}

#[test]
fn each_single_node_is_named_as_its_file_is() {
    let Some(folder) = shared("data/topology/single_nodes") else { return };
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let agent = single_node(&fs::read_to_string(&path).unwrap());
        let name = if agent.kind() == AgentKind::Cpu { "cpu" } else { agent.name() };
        assert_eq!(path.file_stem().unwrap(), name);
    }
}

#[test]
fn gfx950_has_the_figures_that_amd_reports() {
    let Some(data) = shared("data") else { return };
    let agent = single_node(
        &fs::read_to_string(data.join("topology/single_nodes/gfx950.properties")).unwrap(),
    );
    let mut table =
        csv::Reader::from_path(data.join("rocprofv3/mi350x_gemm/agent_info.csv")).unwrap();
    let mut rows = table.deserialize::<HashMap<String, String>>().map(Result::unwrap);
    let row = rows.find(|row| row["Agent_Type"] == "GPU").unwrap();
    assert_eq!(agent.name(), row["Name"]);
    for (column, ours) in [
        ("Cu_Count", agent.cu_count()),
        ("Simd_Count", agent.simd_count()),
        ("Simd_Per_Cu", agent.simds_per_cu()),
        ("Num_Shader_Banks", agent.shader_engines()),
        ("Simd_Arrays_Per_Engine", agent.arrays_per_engine()),
        ("Cu_Per_Engine", agent.cus_per_engine()),
        ("Num_Xcc", agent.xcc_count()),
        ("Wave_Front_Size", agent.wave_size()),
        ("Max_Waves_Per_Cu", agent.max_waves_per_cu()),
    ] {
        assert_eq!(ours.to_string(), row[column], "{column}");
    }
}

#[test]
fn visibility_variables_select_and_order() {
    let root = tempfile::tempdir().unwrap();
    for node in 0..4u64 {
        write(
            root.path(),
            &format!("nodes/{node}/properties"),
            &format!("simd_count 4\nunique_id {}\n", (0xa0 + node) << 56),
        );
    }
    let indices = |variables: &[(&str, &str)]| {
        let variable = |name: &str| {
            variables.iter().find(|(known, _)| *known == name).map(|(_, value)| value.to_string())
        };
        let topology = Topology::read(root.path()).restricted_by(variable);
        let digit = |index: Option<u32>| index.map_or("-".into(), |index| index.to_string());
        [Agent::hsa_index, Agent::hip_index].map(|index| {
            topology.agents().iter().map(|agent| digit(index(agent))).collect::<String>()
        })
    };
    assert_eq!(indices(&[]), ["0123", "0123"]);
    assert_eq!(
        indices(&[("ROCR_VISIBLE_DEVICES", "3, 1"), ("HIP_VISIBLE_DEVICES", "1")]),
        ["-1-0", "-0--"]
    );
    assert_eq!(indices(&[("ROCR_VISIBLE_DEVICES", "GPU-A2,0,9,1")]), ["1-0-", "1-0-"]);
    assert_eq!(indices(&[("ROCR_VISIBLE_DEVICES", "GPU-a")]), ["----", "----"]);
    assert_eq!(indices(&[("HIP_VISIBLE_DEVICES", "GPU-a3,GPU-a,GPU-A1")]), ["0123", "1--0"]);
    assert_eq!(indices(&[("CUDA_VISIBLE_DEVICES", "2")]), ["0123", "--0-"]);
}

/// The bus of each of HIP's devices.
fn buses_in_hip() -> Vec<u64> {
    type GetBus = unsafe extern "C" fn(*mut u8, i32, i32) -> i32;
    // SAFETY: the library is HIP, and that is the function's signature.
    unsafe {
        let hip = libloading::Library::new(rocm().join("lib/libamdhip64.so")).unwrap();
        let get_bus = *Box::leak(Box::new(hip)).get::<GetBus>("hipDeviceGetPCIBusId").unwrap();
        let bus = |device| {
            let mut text = [0; 32];
            (get_bus(text.as_mut_ptr(), 32, device) == 0)
                .then(|| u64::from_str_radix(str::from_utf8(&text[5..7]).unwrap(), 16).unwrap())
        };
        (0..).map_while(bus).collect()
    }
}

#[test]
fn gpus_are_numbered_as_the_runtimes_number_them() {
    let cases: [&[(&str, &str)]; 5] = [
        &[("ROCR_VISIBLE_DEVICES", "0x2, 01,2,0"), ("GPU_DEVICE_ORDINAL", "1")],
        &[("HIP_VISIBLE_DEVICES", "2,2,0, 1"), ("CUDA_VISIBLE_DEVICES", "1")],
        &[("HIP_VISIBLE_DEVICES", ""), ("CUDA_VISIBLE_DEVICES", "1")],
        &[("ROCR_VISIBLE_DEVICES", "1,2"), ("CUDA_VISIBLE_DEVICES", "1,00")],
        &[("ROCR_VISIBLE_DEVICES", "")],
    ];
    for variables in cases {
        let process = Process::virtual_gpu(Machine::new().gpus([Gpu::Gfx90a; 3]));
        variables.iter().fold(process, |process, (name, value)| process.env(name, value)).run(
            || {
                let ordered = |index: fn(&Agent) -> Option<u32>| {
                    (0..).map_while(move |at| agents().iter().find(|gpu| index(gpu) == Some(at)))
                };
                let hsa = Hsa::init();
                let nodes: Vec<_> = ordered(Agent::hsa_index).map(Agent::node_id).collect();
                assert_eq!(nodes, hsa.gpus().iter().map(driver_node).collect::<Vec<_>>());
                let bus = |gpu: &Agent| gpu.properties().get("location_id").unwrap() >> 8;
                assert_eq!(ordered(Agent::hip_index).map(bus).collect::<Vec<_>>(), buses_in_hip());
            },
        );
    }
}

fn driver_node(gpu: &rocprof_testkit::hsa::Agent) -> u32 {
    let (attribute, mut node) = (hsa_agent_info_t(HSA_AMD_AGENT_INFO_DRIVER_NODE_ID.0), 0u32);
    let get = hsa_fn!(CoreApiTable.hsa_agent_get_info_fn);
    // SAFETY: the agent is alive, and the attribute has 32 bits.
    check(unsafe { get(gpu.raw(), attribute, (&raw mut node).cast()) });
    node
}

/// ROCr 7 lists a laptop's NPU, under a node number of its own driver's.
#[test]
fn a_processor_of_another_kind_is_passed_over() {
    const NPU: hsa_agent_t = hsa_agent_t { handle: 8 };
    type Visit = Option<unsafe extern "C-unwind" fn(hsa_agent_t, *mut c_void) -> hsa_status_t>;
    unsafe extern "C-unwind" fn iterate(visit: Visit, data: *mut c_void) -> hsa_status_t {
        // SAFETY: the call is forwarded, and the visitor shown one more.
        unsafe {
            check(real!(core.hsa_iterate_agents_fn)(visit, data));
            visit.unwrap()(NPU, data)
        }
    }
    unsafe extern "C-unwind" fn get_info(
        agent: hsa_agent_t,
        attribute: hsa_agent_info_t,
        value: *mut c_void,
    ) -> hsa_status_t {
        // SAFETY: the call is forwarded. Of the NPU only numbers are asked, and each is 3.
        unsafe {
            if agent != NPU {
                return real!(core.hsa_agent_get_info_fn)(agent, attribute, value);
            }
            value.cast::<u32>().write(3);
        }
        HSA_STATUS_SUCCESS
    }
    // SAFETY: the root leads to the runtime's tables.
    let change = |root: &mut HsaApiTable| unsafe {
        (*root.core_).hsa_iterate_agents_fn = Some(iterate);
        (*root.core_).hsa_agent_get_info_fn = Some(get_info);
    };
    let finished = layered(Process::virtual_gpu(Machine::new()), change, || {
        let ((context, log), gpu) = (tracing_dispatches(), Hsa::init().gpu());
        gpu.queue(64).run(gpu.load_kernels().kernel("empty").packet());
        context.stop().unwrap();
        assert_eq!(log.take().len(), 1);
    });
    finished.inspect(|finished| assert_eq!(finished.stderr, ""));
}

#[test]
fn no_driver_means_no_agents() {
    on_virtual_gpu(Machine::new().fault(Fault::NoDriver), || {
        let (context, log) = tracing_dispatches();
        context.stop().unwrap();
        assert!(agents().is_empty() && log.take().is_empty());
    });
}

#[test]
fn records_name_the_right_gpu_when_some_are_unreadable_or_hidden() {
    let machine = Machine::new()
        .gpus([Gpu::Gfx942, Gpu::Gfx90a, Gpu::Gfx1100, Gpu::Gfx1201])
        .fault(Fault::UnreadableGpu(0));
    Process::virtual_gpu(machine)
        .env("ROCR_VISIBLE_DEVICES", "2,0")
        .env("HIP_VISIBLE_DEVICES", "5")
        .run(|| {
            let (context, log) = tracing_dispatches();
            for gpu in Hsa::init().gpus() {
                let code = gpu.load_kernels();
                gpu.queue(64).run(code.kernel("empty").packet());
            }
            context.stop().unwrap();
            let seen: Vec<_> = log
                .take()
                .iter()
                .map(|record| record.agent())
                .map(|gpu| (gpu.name(), gpu.node_id(), gpu.hsa_index(), gpu.hip_index()))
                .collect();
            assert_eq!(seen, [("gfx1201", 4, Some(0), None), ("gfx90a", 2, Some(1), None)]);
            assert_eq!(Topology::of_this_machine().unreadable_nodes(), [1]);
            assert!(
                gpus(agents())
                    .iter()
                    .all(|gpu| gpu.product_name().to_lowercase().contains("virtual"))
            );
        });
}
