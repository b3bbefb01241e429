//! How tools are found, and how the runtime's tables reach them.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use rocprof_testkit::{Build, Finished, Process, source_file};

use crate::support::{ROCTX, SDK, build, gpu, libraries, package, source, succeed};

fn tool(name: &str, definitions: &[&str]) -> Build {
    let tool = source("tool").arg(format!("-DNAME=\"{name}\"")).shared();
    definitions.iter().fold(tool, |tool, definition| tool.arg(format!("-D{definition}")))
}

/// The steps are libraries to open, "run" and "new-queue".
fn application(process: &Process, steps: &[&dyn AsRef<OsStr>]) -> Option<Finished> {
    succeed(process, &source("application").compile(), steps)
}

fn list(paths: &[&Path]) -> std::ffi::OsString {
    std::env::join_paths(paths).unwrap()
}

#[track_caller]
fn expect(finished: Option<Finished>, lines: &[&str]) {
    if let Some(finished) = finished {
        assert_eq!(
            (finished.stdout.lines().collect::<Vec<_>>(), finished.stderr.as_str()),
            (lines.to_vec(), "")
        );
    }
}

const ONE_TOOL: [&str; 4] =
    ["configure a: priority 0", "initialize a", "done", "finalize a: 3 kernels"];

#[test]
fn a_preloaded_tool_is_found() {
    expect(application(&gpu().env("LD_PRELOAD", tool("a", &[]).compile()), &[&"run"]), &ONE_TOOL);
}

#[test]
fn a_tool_opened_with_local_symbols_is_found() {
    expect(application(&gpu(), &[&tool("a", &[]).compile(), &"run"]), &ONE_TOOL);
}

#[test]
fn a_tool_in_the_program_is_found_without_link_flags() {
    let text = format!(
        "#define NAME \"a\"\n#include {:?}\n#include {:?}\n",
        package("tests/c/tool.c"),
        package("tests/c/application.c")
    );
    expect(succeed(&gpu(), &build(source_file("both.c", &text)).compile(), ["run"]), &ONE_TOOL);
}

#[test]
fn hsa_tools_lib_serves_a_runtime_that_never_registers() {
    let process = gpu().env("HSA_TOOLS_LIB", SDK).env("LD_LIBRARY_PATH", libraries());
    expect(
        application(&process.env("ROCP_TOOL_LIBRARIES", tool("a", &[]).compile()), &[&"run"]),
        &ONE_TOOL,
    );
}

#[test]
fn the_library_alone_changes_nothing() {
    expect(application(&gpu().env("LD_PRELOAD", libraries().join(SDK)), &[&"run"]), &["done"]);
}

#[test]
fn the_result_of_initialize_is_ignored() {
    for result in ["RESULT=1", "RESULT=-1"] {
        expect(application(&gpu(), &[&tool("a", &[result]).compile(), &"run"]), &ONE_TOOL);
    }
}

#[test]
fn a_tool_both_exported_and_forced_under_the_loader_lock_is_configured_once() {
    let lines = [&ONE_TOOL[..2], &["force a: ROCPROFILER_STATUS_SUCCESS"], &ONE_TOOL[2..]].concat();
    expect(application(&gpu(), &[&tool("a", &["FORCE_AT_LOAD"]).compile(), &"run"]), &lines);
}

#[test]
fn tools_come_in_order_of_priority_forced_then_listed_then_loaded() {
    let [loaded, listed, declining] =
        [tool("loaded", &[]), tool("listed", &[]), tool("declining", &["DECLINE"])]
            .map(|tool| tool.compile());
    let process =
        gpu().env("ROCP_TOOL_LIBRARIES", list(&[&declining, "".as_ref(), &listed, &declining]));
    let lines = [
        "configure forced: priority 0",
        "configure declining: priority 1",
        "configure listed: priority 2",
        "configure loaded: priority 3",
        "initialize forced",
        "initialize listed",
        "initialize loaded",
        "force forced: ROCPROFILER_STATUS_SUCCESS",
        "done",
        "finalize forced: 3 kernels",
        "finalize listed: 3 kernels",
        "finalize loaded: 3 kernels",
    ];
    expect(
        application(&process, &[&loaded, &tool("forced", &["FORCE_AT_LOAD"]).compile(), &"run"]),
        &lines,
    );
}

#[test]
fn a_listed_library_that_is_missing_or_no_tool_is_named_and_skipped() {
    let listed =
        list(&["/no/such/tool.so".as_ref(), "libm.so.6".as_ref(), &tool("a", &[]).compile()]);
    let process = gpu().env("LD_PRELOAD", libraries().join(SDK)).env("ROCP_TOOL_LIBRARIES", listed);
    let Some(finished) = application(&process, &[&"run"]) else { return };
    assert_eq!(finished.stdout.lines().collect::<Vec<_>>(), ONE_TOOL);
    let warnings: Vec<_> = finished.stderr.lines().collect();
    assert!(
        matches!(warnings[..], [a, b] if a.contains("/no/such/tool.so") && b.contains("libm.so.6")),
        "{finished}"
    );
}

#[test]
fn a_second_tool_may_join_a_running_one() {
    let (first, late) = (tool("a", &[]).compile(), tool("late", &["FORCE_AT_LOAD"]).compile());
    let Some(finished) = application(&gpu(), &[&first, &"run", &late, &"run"]) else { return };
    assert!(finished.stdout.contains("configure late: priority 1\n"), "{finished}");
    assert!(
        finished.stdout.ends_with("finalize a: 6 kernels\nfinalize late: 3 kernels\n"),
        "{finished}"
    );
}

#[test]
fn a_tool_that_comes_after_the_runtime_sees_its_queues() {
    let late = tool("late", &["FORCE_AT_LOAD"]).compile();
    for process in [gpu(), gpu().env("LD_PRELOAD", libraries().join(SDK))] {
        let steps: [&dyn AsRef<OsStr>; _] = [&"run", &late, &"run", &"new-queue", &"run"];
        let Some(finished) = application(&process, &steps) else { return };
        assert!(finished.stdout.ends_with("finalize late: 6 kernels\n"), "{finished}");
        assert_eq!(finished.stderr, "");
    }
}

#[test]
fn a_second_copy_of_the_library_declines_and_does_no_harm() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join(SDK);
    std::fs::copy(libraries().join(SDK), &copy).unwrap();
    let text = format!(
        "#include <dlfcn.h>\n#include {:?}\n__attribute__((constructor)) static void at_load(void) {{\n\
         __typeof__(&rocprofiler_force_configure) force = dlsym(dlopen(getenv(\"COPY\"), RTLD_NOW), \"rocprofiler_force_configure\");\n\
         GIVES(ERROR_CONFIGURATION_LOCKED, force(tool_configure)); }}\n",
        package("tests/c/check.h")
    );
    let user_of_copy = build(source_file("user_of_copy.c", &text)).shared().compile();
    let process = gpu().env("LD_PRELOAD", tool("a", &[]).compile()).env("COPY", &copy);
    let Some(finished) = application(&process, &[&user_of_copy, &"run"]) else { return };
    assert_eq!(finished.stdout.lines().collect::<Vec<_>>(), ONE_TOOL);
    assert!(
        finished.stderr.contains("already profiles this process")
            && finished.stderr.lines().count() == 1,
        "{finished}"
    );
}

#[test]
fn with_no_gpu_a_constructor_that_forces_a_tool_returns() {
    if rocprof_testkit::sim::has_hardware() {
        return rocprof_testkit::skip("this machine has a GPU");
    }
    let forced = tool("a", &["FORCE_AT_LOAD"]).compile();
    let lines =
        [&ONE_TOOL[..2], &["force a: ROCPROFILER_STATUS_SUCCESS", "done", "finalize a: 0 kernels"]]
            .concat();
    expect(application(&Process::plain(), &[&forced]), &lines);
    succeed(
        &Process::plain().env("LD_PRELOAD", forced),
        &source("queries").compile(),
        ["no_agents"],
    );
}

#[test]
fn an_exception_from_initialize_reaches_the_tool_that_forced_it() {
    let program = build(package("tests/c/throwing.cpp")).link_arg("-lstdc++").compile();
    let lines =
        ["no luck", "ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED", "ROCPROFILER_STATUS_SUCCESS"];
    expect(succeed(&Process::plain(), &program, [""]), &lines);
}

/// A program that links only ROCTx, and says whether the SDK is loaded after one mark.
fn marking_program() -> PathBuf {
    let text = format!(
        "#include <dlfcn.h>\n#include <stdio.h>\n#include <rocprofiler-sdk-roctx/roctx.h>\n\
         int main(void) {{ roctxMark(\"a\"); puts(dlopen({SDK:?}, RTLD_NOLOAD | RTLD_LAZY) ? \"loaded\" : \"absent\"); }}\n"
    );
    Build::c(source_file("marking.c", &text))
        .arg("-I")
        .arg(package("include"))
        .link(libraries().join(ROCTX))
        .compile()
}

#[test]
fn the_first_marker_brings_the_library_up_only_for_a_tool() {
    expect(succeed(&Process::plain(), &marking_program(), [""]), &["absent"]);
    let process = Process::plain().env("ROCP_TOOL_LIBRARIES", tool("a", &[]).compile());
    expect(
        succeed(&process, &marking_program(), [""]),
        &[ONE_TOOL[0], ONE_TOOL[1], "loaded", "finalize a: 0 kernels"],
    );
}
