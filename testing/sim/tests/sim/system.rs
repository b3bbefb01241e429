//! What runtimes and system tools ask of the driver before they use a GPU.

use std::fs::{self, File};
use std::os::fd::AsRawFd;

use rocprof_sim::{Fault, Gpu, Machine};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::{Build, Process, hsa_fn, on_virtual_gpu, run, source_file};

use crate::device;
use crate::processes::{NODES, properties};

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap().trim_end().to_owned()
}

fn names(folder: &str) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn each_node_leads_to_a_card_that_agrees_with_it() {
    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx1201]), || {
        assert_eq!(names("/sys/class/drm"), ["card0", "card1", "renderD128", "renderD129"]);
        for (node, card) in [(1, "card0"), (2, "card1")] {
            let node = properties(format!("{NODES}/{node}/properties"));
            let render_node = format!("renderD{}", node["drm_render_minor"]);
            assert_eq!(
                names(&format!("/sys/class/drm/{render_node}/device/drm")),
                [card, &render_node]
            );
            for (property, file) in [
                ("vendor_id", "vendor"),
                ("device_id", "device"),
                ("unique_id", "unique_id"),
                ("fw_version", "fw_version/mec_fw_version"),
            ] {
                let text = read(&format!("/sys/class/drm/{card}/device/{file}"));
                let value = u64::from_str_radix(text.trim_start_matches("0x"), 16).unwrap();
                assert_eq!(value.to_string(), node[property], "{file} of {card}");
            }
        }
    });
}

#[test]
fn firmware_and_capabilities_are_those_of_real_machines() {
    const SHARED_VIRTUAL_MEMORY: u64 = 1 << 27;
    let Some(folder) = rocprof_testkit::shared("data/topology") else { return };
    let singles =
        fs::read_dir(folder.join("single_nodes")).unwrap().map(|entry| entry.unwrap().path());
    let real: Vec<_> =
        singles.chain([folder.join("mi210_x8/nodes/2/properties")]).map(properties).collect();
    on_virtual_gpu(Machine::new().gpus(Gpu::ALL.iter().copied()), || {
        for node in 1..=Gpu::ALL.len() {
            let ours = properties(format!("{NODES}/{node}/properties"));
            // The only gfx11 that was published is a gfx1102.
            let target = ours["gfx_target_version"].replace("110000", "110002");
            let theirs = real.iter().find(|it| it["gfx_target_version"] == target).unwrap();
            for name in ["fw_version", "sdma_fw_version", "capability", "capability2", "debug_prop"]
            {
                let [ours, theirs] = [&ours, theirs]
                    .map(|it| it.get(name).map_or(0u64, |text| text.parse().unwrap()));
                let lacking = if name == "capability" { SHARED_VIRTUAL_MEMORY } else { 0 };
                assert_eq!(ours | lacking, theirs, "{name} of {target}");
            }
        }
    });
}

#[test]
fn the_module_is_loaded_unless_there_is_no_driver() {
    on_virtual_gpu(Machine::new(), || {
        assert_eq!(read("/sys/module/amdgpu/initstate"), "live");
        device().inject(Fault::NoDriver);
        assert!(!fs::exists("/sys/module/amdgpu").unwrap());
    });
}

#[test]
fn device_memory_can_be_exported_in_either_way() {
    const SIZE: usize = 4 << 20;
    for legacy in ["0", "1"] {
        Process::virtual_gpu(Machine::new()).env("HSA_ENABLE_IPC_MODE_LEGACY", legacy).run(|| {
            let gpu = Hsa::init().gpu();
            let blocks = [gpu.allocate(SIZE), gpu.allocate(SIZE)];
            let [first, second] = blocks.each_ref().map(|block| {
                let create = hsa_fn!(AmdExtTable.hsa_amd_ipc_memory_create_fn);
                let mut name = hsa_amd_ipc_memory_t { handle: [0; 8] };
                // SAFETY: the block is alive and has that size.
                check(unsafe { create(block.pointer(), SIZE, &mut name) });
                name.handle
            });
            assert_ne!(first, second);
            // ROCr's thread for exports clears a map that `hsa_shut_down` is destroying.
            std::mem::forget(gpu);
        });
    }
}

#[test]
fn tiling_is_described_within_the_room_given() {
    #[repr(C)]
    struct Request {
        tables: [*mut u32; 2],
        lengths: [u32; 2],
        gpu_id: u32,
        address_config: u32,
        banks_and_ranks: [u32; 2],
    }
    on_virtual_gpu(Machine::new().gpu(Gpu::Gfx1100), || {
        let device = File::open("/dev/kfd").unwrap();
        let gpu_id = fs::read_to_string("/sys/class/kfd/kfd/topology/nodes/1/gpu_id").unwrap();
        let mut tables = [[u32::MAX; 40]; 2];
        let mut request = Request {
            tables: tables.each_mut().map(|table| table.as_mut_ptr()),
            lengths: [40, 4],
            gpu_id: gpu_id.trim().parse().unwrap(),
            address_config: 0,
            banks_and_ranks: [0; 2],
        };
        // SAFETY: the request has the size that its number states, and its tables are alive.
        let ask = |request: &mut Request| unsafe {
            libc::ioctl(device.as_raw_fd(), 0xC028_4B12, std::ptr::from_mut(request))
        };
        assert_eq!(ask(&mut request), 0);
        let written = tables.map(|table| table.iter().filter(|&&word| word != u32::MAX).count());
        assert_eq!((request.lengths, written), ([32, 4], [32, 4]));
        assert_ne!(request.address_config, 0);
        request.gpu_id += 1;
        assert_eq!(ask(&mut request), -1);
    });
}

#[test]
fn a_program_for_an_old_c_library_finds_the_topology() {
    let source = format!(
        r#"#include <fcntl.h>
        int __xstat(int, const char *, void *), __lxstat(int, const char *, void *);
        int __fxstatat(int, int, const char *, void *, int);
        __asm__(".symver __xstat,__xstat@GLIBC_2.2.5; .symver __lxstat,__lxstat@GLIBC_2.2.5");
        __asm__(".symver __fxstatat,__fxstatat@GLIBC_2.4");
        int main(void) {{
            long status[18];
            return __xstat(1, "{NODES}/1", status) || __lxstat(1, "{NODES}/1", status) || __xstat(1, "/", status)
                || __fxstatat(1, AT_FDCWD, "{NODES}/1", status, 0) || !__xstat(1, "{NODES}/2", status);
        }}"#
    );
    let program = Build::c(source_file("old_status.c", &source)).compile();
    run(&mut Machine::new().command(program).unwrap()).success();
}
