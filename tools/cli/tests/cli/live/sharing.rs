//! Rust tools as guests of the library that owns the runtimes.

use std::fs;

use rocprof_testkit::{Build, Process, built_library, run, workspace_root};

use super::job::sdk;
use crate::session::{Session, assert_says, program};

const WORK: &str = "push=step reduce=300 vector_add=2 copy=1048576 pop stream=side";

/// Copies of the library, so that each has a core of its own. Returns the steps that load them.
fn tools<const N: usize>(session: &Session, names: [&str; N]) -> [String; N] {
    names.map(|name| {
        fs::copy(built_library("rocprof_test_tool"), session.path(name)).unwrap();
        format!("tool=./{name}")
    })
}

/// What a tool has written of one kind.
fn lines(session: &Session, tool: &str, kind: &str) -> Vec<String> {
    let log = fs::read_to_string(session.path(format!("{tool}.log"))).unwrap();
    sorted(
        log.lines()
            .filter_map(|line| Some(line.strip_prefix(kind)?.strip_prefix('\t')?.into()))
            .collect(),
    )
}

fn sorted(mut names: Vec<String>) -> Vec<String> {
    names.sort();
    names
}

fn kernels() -> Vec<&'static str> {
    [&["reduce"; 301][..], &["vector_add"; 2]].concat()
}

#[test]
fn two_rust_tools_a_c_tool_and_rocprof_rs_each_get_every_record() {
    let (session, capi) = (Session::new(), workspace_root().join("rocprof-capi"));
    let c_tool =
        Build::c(capi.join("examples/c/kernel_times.c")).arg("-I").arg(capi.join("include"));
    let process =
        Process::any_gpu().env("ROCP_TOOL_LIBRARIES", c_tool.link(sdk()).shared().compile());
    let mut command = session.within(&process, "-r -f csv -o out --").unwrap();
    command.arg(program("scripted.hip")).args(tools(&session, ["a.so", "b.so"]));
    let finished = run(command.args(WORK.split(' '))).success();

    assert_eq!(sorted(session.column("out_kernel_trace.csv", "Kernel_Name")), kernels());
    let of_c = finished
        .stderr
        .lines()
        .filter_map(|line| Some(line.split_once(" us  ")?.1.strip_suffix(".kd")?.into()));
    assert_eq!(sorted(of_c.collect()), kernels(), "{finished}");
    let mut calls = sorted(session.column("out_hip_api_trace.csv", "Function"));
    calls.retain(|name| !name.starts_with("__"));
    assert_eq!(session.csv("out_memory_copy_trace.csv").len(), 1);
    for tool in ["a.so", "b.so"] {
        let lines = |kind| lines(&session, tool, kind);
        assert_eq!(lines("error"), [""; 0]);
        assert_eq!(lines("kernel"), kernels());
        assert_eq!(lines("call"), calls);
        assert_eq!([lines("copy"), lines("range")], [["1048576"], ["step"]]);
        assert_eq!(lines("external"), ["42"; 2]);
        assert_eq!(lines("unavailable"), lines("owner"));
        assert!(lines("owner")[0].contains("librocprof"));
    }
}

#[test]
fn a_rust_tool_joins_the_c_library_before_or_after_the_runtime_starts() {
    let session = Session::new();
    let [early, late] = tools(&session, ["early.so", "late.so"]);
    let mut command =
        Process::any_gpu().env("LD_PRELOAD", sdk()).command(program("scripted.hip")).unwrap();
    command.current_dir(session.path("")).args([&early, "spill=1", &late]);
    assert_eq!(
        run(command.args(WORK.split(' ').filter(|it| !it.starts_with(['p', 's']))).arg("reduce=1"))
            .success()
            .stderr,
        ""
    );
    assert_eq!(lines(&session, "late.so", "kernel"), kernels());
    assert_eq!(lines(&session, "early.so", "kernel").len(), kernels().len() + 1);
    assert_eq!(lines(&session, "late.so", "unavailable"), [sdk().display().to_string()]);
}

#[test]
fn a_second_rust_tool_with_no_c_library_is_told_the_remedy() {
    let (session, mut command) =
        (Session::new(), rocprof_testkit::gpu_command(program("scripted.hip")));
    run(command
        .current_dir(session.path(""))
        .args(tools(&session, ["a.so", "b.so"]))
        .arg("reduce=2"))
    .success();
    assert_eq!(lines(&session, "a.so", "kernel"), ["reduce"; 2]);
    assert_says(&lines(&session, "b.so", "error")[0], &["already profiles", "LD_PRELOAD"]);
}
