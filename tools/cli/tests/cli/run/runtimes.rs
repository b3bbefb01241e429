//! RCCL, OpenMP, graphs, the driver's events, the other libraries and the older marker library.

use std::path::Path;

use rocprof_testkit::sim::Machine;
use rocprof_testkit::{Build, Process, programs, run};

use crate::session::Session;

const OUTPUT: &str = "-f csv json pftrace rocpd otf2 -d . -o out --";

/// Profiles a program, in every format, and gives its output too. There must be no warning.
#[track_caller]
fn profile(flags: &str, program: &[&Path]) -> (Session, String) {
    let session = Session::new();
    let finished = run(session.on_gpu(&format!("{flags} {OUTPUT}")).args(program)).success();
    assert!(!finished.stderr.contains("warning"), "{finished}");
    (session, finished.stdout)
}

fn table(session: &Session, name: &str, columns: &str) -> Vec<String> {
    let rows = session.csv(&format!("out_{name}_trace.csv"));
    let cells = |row: &crate::session::Row| {
        Vec::from_iter(
            columns
                .split(' ')
                .map(|it| row.get(it).unwrap_or_else(|| panic!("{it} {row:?}")).clone()),
        )
        .join(" ")
    };
    rows.iter().map(cells).collect()
}

#[test]
fn each_library_has_its_own_file() {
    let (session, output) =
        profile("--runtime-trace", &[&Build::c(programs::path("libraries.c")).compile()]);
    assert_eq!(output, "ok\n");
    let calls = ["rocdecode", "rocjpeg", "rocshmem", "hipfile"]
        .map(|name| table(&session, &format!("{name}_api"), "Function").concat());
    assert_eq!(
        calls,
        ["rocDecGetDecodeStatus", "rocJpegStreamParse", "putmem_signal_on_stream", "hipFileRead"]
    );
}

#[test]
fn collectives_are_joined_to_their_calls_and_their_kernels() {
    for library in [true, false].map(programs::rccl) {
        let (session, _) = profile(
            "--rccl-trace --kernel-trace",
            &[&programs::load(), &library, "communicate".as_ref()],
        );
        assert_eq!(
            table(
                &session,
                "collective",
                "Operation Bytes Communicator_Rank Peer First_Dispatch_Id"
            ),
            [
                "AllReduce 4000 1 -1 1",
                "AllReduce 4000 2 -1 2",
                "AllGather 320 1 -1 3",
                "Send 7 1 3 3"
            ]
        );
        let calls = table(&session, "rccl_api", "Correlation_Id Function");
        let names = |name| {
            let called = |id: &String| {
                calls
                    .iter()
                    .find_map(|call| call.strip_prefix(&format!("{id} ")))
                    .unwrap_or_default()
            };
            Vec::from_iter(table(&session, name, "Correlation_Id").iter().map(called))
        };
        assert_eq!(
            names("collective"),
            ["ncclAllReduce", "ncclAllReduce", "ncclAllGather", "ncclSend"]
        );
        assert_eq!(names("kernel"), ["ncclAllReduce", "ncclAllReduce", "ncclGroupEnd"]);
    }
}

#[test]
fn openmp_is_traced_by_group() {
    let program = programs::with_openmp("openmp.c").compile();
    let (session, output) = profile("--ompt-trace parallel", &[&program]);
    assert_eq!(output, "6 entries\n");
    let names = table(&session, "ompt", "Function");
    let count = |wanted| names.iter().filter(|name| *name == wanted).count();
    assert_eq!(
        ["omp_parallel_begin", "omp_implicit_task", "omp_mutex_acquired"].map(count),
        [3, 7, 0]
    );
}

#[test]
fn another_ompt_tool_keeps_its_callbacks_and_its_words_however_it_is_loaded() {
    let tool = programs::with_openmp("ompt_tool.c").shared().compile();
    let plain = programs::with_openmp("openmp.c").compile();
    let linked =
        programs::with_openmp("openmp.c").link_arg("-Wl,--no-as-needed").link(&tool).compile();
    for (variable, program) in
        [("OMP_TOOL_LIBRARIES", &plain), ("ROCPROF_PRELOAD", &plain), ("UNUSED", &linked)]
    {
        for flag in ["--ompt-trace", "--marker-trace"] {
            let session = Session::new();
            let finished =
                run(session.plain(&format!("{flag} {OUTPUT}")).arg(program).env(variable, &tool))
                    .success();
            assert_eq!(finished.stdout, "6 entries\nthe other tool has 6\n", "{variable} {flag}");
            if flag == "--ompt-trace" {
                let names = table(&session, "ompt", "Function");
                assert_eq!(
                    names.iter().filter(|name| *name == "omp_parallel_end").count(),
                    3,
                    "{variable}"
                );
            }
        }
    }
}

#[test]
fn graphs_kernels_and_events_are_in_the_tables() {
    let (session, _) = profile("--hip-trace --kernel-trace", &[&programs::hip_streams()]);
    let mut nodes = table(&session, "kernel", "Graph_Exec_Id Graph_Node_Id");
    nodes.retain(|node| node.starts_with("1 "));
    assert_eq!(nodes, ["1 0", "1 1", "1 2", "1 0", "1 1", "1 2"]);
    assert_eq!(table(&session, "hip_graph", "Graph_Exec_Id Kernel_Dispatch_Count"), ["1 3", "1 3"]);
    assert_eq!(table(&session, "hip_event", "Operation").len(), 3);
}

#[test]
fn the_drivers_events_are_in_the_tables() {
    let (session, program) =
        (Session::new(), Build::c(programs::path("driver_events.c")).link_hsa().compile());
    let process = Process::virtual_gpu(Machine::new());
    let Some(mut command) = session.within(&process, &format!("--kfd-trace {OUTPUT}")) else {
        return;
    };
    run(command.arg(program)).success();
    assert_eq!(table(&session, "kfd_page_fault", "Address"), ["0x000000000001f000"]);
    assert_eq!(
        table(&session, "kfd_page_migrate", "End_Address Dst_Agent"),
        ["0x0000000000021000 Agent 1"]
    );
    assert_eq!(table(&session, "kfd_queue", "Operation"), ["ROCPROFILER_KFD_QUEUE_EVICT_USERPTR"]);
    assert_eq!(
        table(&session, "kfd_device", "Operation"),
        ["KFD_THROTTLING", "KFD_RESET_BEGIN", "KFD_RESET_END"]
    );
}

#[test]
fn the_older_marker_library_is_heard_when_it_is_loaded_privately() {
    let library = Build::c(programs::path("libroctx64.c"))
        .shared()
        .link_arg("-Wl,-soname,libroctx64.so.4")
        .compile();
    let (session, _) =
        profile("--marker-trace", &[&programs::load(), &library, "annotate".as_ref()]);
    let mut markers = table(&session, "marker_api", "Function");
    markers.sort();
    assert_eq!(markers, ["inner", "outer", "tick"]);
}
