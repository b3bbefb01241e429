//! The tracing flags.

use std::collections::HashMap;

use rocprof_recording::{Reader, Record};
use rocprof_testkit::{Build, programs, run};

use crate::session::{Session, assert_says, program, program_source};

#[test]
fn with_no_flags_it_traces_and_prints_a_summary() {
    let session = Session::new();
    let finished = run(session.on_gpu("--").arg(programs::hip_streams())).success();
    assert!(finished.stdout.starts_with("elapsed_ms") && finished.stdout.ends_with("\nok\n"));
    assert_says(&finished.stderr, &["vector_add", "axpy<float>", "hipLaunchKernel", "_results.db"]);
    let host = rocprof_recording::Process::current().host.name;
    let [database] = &session.files(".db")[..] else { panic!("{:?}", session.files("")) };
    assert!(database.starts_with(&format!("{host}/")), "{database}");
}

#[test]
fn runtime_trace_ties_kernels_to_their_launches() {
    let session = Session::new();
    run(session
        .on_gpu("--runtime-trace --hip-compiler-trace --stats -f csv -o out --")
        .arg(programs::hip_streams()))
    .success();

    let calls = session.csv("out_hip_api_trace.csv");
    assert_eq!(calls.iter().filter(|call| call["Function"] == "hipLaunchKernel").count(), 8);
    assert!(calls.iter().any(|call| call["Function"] == "__hipPushCallConfiguration"));
    let kernels = session.csv("out_kernel_trace.csv");
    let named =
        |name: &'static str| kernels.iter().filter(move |k| k["Kernel_Name"].contains(name));
    for (name, count, launcher) in [
        ("vector_add", 3, "hipLaunchKernel"),
        ("reduce", 2, "hipLaunchKernel"),
        ("gemm", 4, "hipGraphLaunch"),
    ] {
        assert_eq!(named(name).count(), count, "{name}");
        for kernel in named(name) {
            let call = calls.iter().find(|call| call["Correlation_Id"] == kernel["Correlation_Id"]);
            assert_eq!(call.unwrap()["Function"], launcher);
        }
    }
    let (first, second) = (named("vector_add").next().unwrap(), named("reduce").next().unwrap());
    assert_eq!((&*second["Grid_Size_X"], &*second["Workgroup_Size_X"]), ("262144", "64"));
    assert_ne!(first["Stream_Id"], second["Stream_Id"]);

    let directions = session.column("out_memory_copy_trace.csv", "Direction");
    assert_says(&directions.concat(), &["HOST_TO_DEVICE", "DEVICE_TO_HOST"]);
    assert!(
        session
            .column("out_memory_allocation_trace.csv", "Allocation_Size")
            .contains(&"1048576".into())
    );
    assert!(session.column("out_kernel_stats.csv", "Name").contains(&"gemm".into()));
    assert!(
        session
            .csv("out_agent_info.csv")
            .iter()
            .any(|agent| agent["Agent_Type"] == "GPU" && agent["Cu_Count"] != "0")
    );
}

#[test]
fn sys_trace_ties_kernels_and_copies_to_hip_calls() {
    let session = Session::new();
    run(session.on_gpu("--sys-trace -f csv -o out --").arg(programs::hip_streams())).success();
    let calls = session.column("out_hip_api_trace.csv", "Correlation_Id");
    for file in ["out_kernel_trace.csv", "out_memory_copy_trace.csv"] {
        let ids = session.column(file, "Correlation_Id");
        assert!(!ids.is_empty() && ids.iter().all(|id| calls.contains(id)), "{file}");
    }
}

#[test]
fn a_narrow_switch_overrides_a_wide_one() {
    let session = Session::new();
    let flags = "--virtual-gpu gfx90a -s --hsa-trace=no --hsa-amd-trace --memory-copy-trace false -f csv -o out --";
    let finished =
        run(session.plain(flags).args([programs::hsa_workload(), programs::kernels("gfx90a")]))
            .success();
    assert_eq!(session.csv("out_kernel_trace.csv").len(), 12);
    let domains = session.column("out_hsa_api_trace.csv", "Domain");
    assert!(
        !domains.is_empty() && domains.iter().all(|domain| domain == "HSA_AMD_EXT_API"),
        "{domains:?}"
    );
    assert!(session.files("memory_copy_trace.csv").is_empty());
    assert_says(&session.column("out_agent_info.csv", "Name").concat(), &["gfx90a"]);
    assert_says(&finished.stderr, &["\nGPU: Virtual GPU (gfx90a)\n"]);
}

#[test]
fn markers_are_recorded_and_can_name_kernels() {
    let session = Session::new();
    let steps = [
        "push=outer",
        "push=a, \"b\"",
        "reduce=2",
        "pop",
        "mark=here",
        "reduce=1",
        "pop",
        "reduce=1",
    ];
    let flags = "--marker-trace --kernel-trace --kernel-rename -f csv -o out --";
    run(session.on_gpu(flags).arg(program("scripted.hip")).args(steps)).success();
    let mut markers = session.column("out_marker_api_trace.csv", "Function");
    markers.sort();
    assert_eq!(markers, ["a, \"b\"", "here", "outer"]);
    assert_eq!(
        session.column("out_kernel_trace.csv", "Kernel_Name"),
        ["a, \"b\"", "a, \"b\"", "outer", "reduce"]
    );
}

#[test]
fn kokkos_loops_name_their_kernels() {
    let session = Session::new();
    let flags = "--kokkos-trace --kernel-trace -f csv -o out --";
    run(session.on_gpu(flags).arg(program("scripted.hip")).args(["kokkos=stencil", "reduce=1"]))
        .success();
    assert_eq!(session.column("out_kernel_trace.csv", "Kernel_Name"), ["stencil", "reduce"]);
}

#[test]
fn the_program_can_pause_and_resume_collection() {
    for (flag, kernels) in [("", 1 + 4), ("--selected-regions", 4)] {
        let session = Session::new();
        let steps = ["reduce=1", "pause", "reduce=2", "resume", "reduce=4", "pause", "reduce=8"];
        let flags = format!("--kernel-trace {flag} -f csv -o out --");
        run(session.on_gpu(&flags).arg(program("scripted.hip")).args(steps)).success();
        assert_eq!(session.csv("out_kernel_trace.csv").len(), kernels, "{flag}");
    }
}

#[test]
fn pauses_and_resumptions_nest_only_when_asked() {
    let counted = "--selected-regions-ref-count";
    for (flags, calls, kernels) in [
        ("--selected-regions".to_owned(), ["pause", "resume", "resume", "pause", "pause"], 2 + 4),
        (
            format!("--selected-regions {counted}"),
            ["pause", "resume", "resume", "pause", "pause"],
            2 + 4 + 8,
        ),
        (counted.to_owned(), ["resume", "pause", "pause", "resume", "resume"], 1 + 16),
    ] {
        let session = Session::new();
        let steps =
            (0..).zip(calls).flat_map(|(n, call)| [call.into(), format!("reduce={}", 1 << n)]);
        let mut command = session.on_gpu(&format!("--kernel-trace {flags} -f csv -o out --"));
        run(command.arg(program("scripted.hip")).args(steps)).success();
        assert_eq!(session.csv("out_kernel_trace.csv").len(), kernels, "{flags}");
    }
}

#[test]
fn the_start_of_a_runtime_takes_no_correlation_id() {
    let session = Session::new();
    let mut command = session.on_gpu("--kernel-trace -f csv -o out --");
    run(command.arg(program("scripted.hip")).arg("reduce=3")).success();
    let mut ids = session.column("out_kernel_trace.csv", "Correlation_Id");
    ids.sort();
    assert_eq!(ids, ["1", "2", "3"]);
}

#[test]
fn a_free_names_its_agent_and_size() {
    let session = Session::new();
    let mut command = session.on_gpu("--memory-allocation-trace -f csv -o out --");
    run(command.arg(programs::hip_streams())).success();
    let (mut live, mut frees) = (std::collections::HashMap::new(), 0);
    let rows = session.csv("out_memory_allocation_trace.csv");
    // HIP also frees null.
    for row in rows.into_iter().filter(|row| row["Address"] != format!("{:#018x}", 0)) {
        let block = [row["Agent_Id"].clone(), row["Allocation_Size"].clone()];
        if row["Operation"] == "MEMORY_ALLOCATION_FREE" {
            assert_eq!(live.remove(&row["Address"]), Some(block));
            frees += 1;
        } else {
            live.insert(row["Address"].clone(), block);
        }
    }
    assert_ne!(frees, 0);
}

#[test]
fn nothing_is_collected_outside_the_collection_periods() {
    for (period, files) in [("0:1:1", 1), ("1:1:0", 0)] {
        let session = Session::new();
        let flags =
            format!("--kernel-trace -P {period} --collection-period-unit hour -f csv -o out --");
        run(session.on_gpu(&flags).arg(programs::hip_launches())).success();
        assert_eq!(session.files("kernel_trace.csv").len(), files, "{period}");
    }
}

#[test]
fn keys_are_expanded_by_the_profiled_process() {
    let session = Session::new();
    let flags = "--kernel-trace --output-config -f csv -d %cwd%/%env{STAGE}% -o %tag%_%arg1% -- env STAGE=inner";
    let launches = programs::hip_launches();
    run(session.on_gpu(flags).arg(&launches).arg("3")).success();
    let prefix = format!("inner/{}_3", launches.file_name().unwrap().display());
    assert_eq!(session.csv(&format!("{prefix}_kernel_trace.csv")).len(), 3);
    assert_eq!(session.files("config.json"), [format!("{prefix}_config.json")]);
}

#[test]
fn the_environment_is_not_recorded() {
    let session = Session::new();
    let mut command = session.on_gpu("-s --output-config -f csv json rocpd pftrace -o out --");
    run(command.arg(programs::hip_launches()).env("ACCESS_TOKEN", "not-for-the-trace")).success();
    assert_eq!(session.files("results.json").len(), 1);
    for name in session.files("") {
        let bytes = std::fs::read(session.path(&name)).unwrap();
        assert!(!String::from_utf8_lossy(&bytes).contains("not-for-the-trace"), "{name}");
    }
}

#[test]
fn sys_trace_sees_both_runtimes_and_can_keep_arguments() {
    let session = Session::new();
    run(session
        .on_gpu("--sys-trace --api-arguments -f csv json -o out --")
        .arg(programs::hip_launches()))
    .success();
    let calls =
        [session.csv("out_hip_api_trace.csv"), session.csv("out_hsa_api_trace.csv")].concat();
    for function in ["hipLaunchKernel", "hsa_queue_create"] {
        assert!(calls.iter().any(|call| call["Function"] == function), "{function}");
    }
    for id in session.column("out_kernel_trace.csv", "Correlation_Id") {
        assert!(calls.iter().any(|call| call["Correlation_Id"] == id), "{id}");
    }
    let json = std::fs::read_to_string(session.path("out_results.json")).unwrap();
    assert!(json.contains("sharedMemBytes"));
}

#[test]
fn a_kernel_that_spills_shows_its_scratch_memory() {
    let session = Session::new();
    let mut command = session.on_gpu("--scratch-memory-trace -f csv -o out --");
    run(command.arg(program("scripted.hip")).arg("spill=1")).success();
    let first = &session.csv("out_scratch_memory_trace.csv")[0];
    assert_eq!(first["Operation"], "SCRATCH_MEMORY_ALLOC");
    assert_ne!(first["Allocation_Size"], "0");
}

#[test]
fn ranges_keep_their_messages_and_ancestors_however_they_nest() {
    let (session, program) = (Session::new(), Build::c(program_source("ranges.c")).link_hsa());
    run(session.on_gpu("--sys-trace -f csv -o out --").arg(program.compile())).success();
    let bytes = std::fs::read(session.path("out_recording.rprec")).unwrap();
    let mut reader = Reader::new(&bytes[..]).unwrap();
    let (mut names, mut ranges) = (HashMap::from([(0, "nothing".to_owned())]), Vec::new());
    while let Some(record) = reader.next_record().unwrap() {
        match record {
            Record::ApiCall(call) => _ = names.insert(call.correlation, "a call".into()),
            Record::Marker(range) => {
                names.insert(range.correlation, String::from_utf8_lossy(range.message).into());
                ranges.push([range.correlation, range.ancestor]);
            }
            _ => {}
        }
    }
    let long = "x".repeat(300);
    assert_eq!(
        Vec::from_iter(ranges.iter().map(|ids| ids.map(|id| &*names[&id]))),
        [
            ["inner", "outer"],
            ["within", "a call"],
            ["", &long],
            [&long, "outer"],
            ["outer", "nothing"],
            ["next", "nothing"]
        ]
    );
}
