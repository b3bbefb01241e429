//! `--backtrace`.

use rocprof_recording::Record;
use rocprof_testkit::{programs, python, rocm, run};

use super::{find, line_with, machine, texts};
use crate::session::{Session, assert_says, program_source};

#[test]
fn launches_waits_and_allocations_have_their_line() {
    for (problem, text) in [
        ("blocking-call", "// the wait"),
        ("allocation-in-loop", "// the allocation"),
        ("small-grid", "// the launch"),
        ("failed-call", "hipSetDevice(99)"),
    ] {
        let session = Session::new();
        let Some(_) = session.record("--backtrace", problem) else { return };
        let analysis = session.analysis("run");
        let place = &find(&analysis["findings"], "id", problem).unwrap()["place"];
        assert_eq!(place["source"], line_with("problems.hip", text), "{place}");
        assert_eq!(texts(&place["stack"], "function").last(), Some(&"main"));
        assert_says(&session.report("run"), &[" from ", "/problems.hip:"]);
        let stacks = session
            .count("run/out_recording.rprec", |record| matches!(record, Record::Stack(_)))
            .unwrap()
            .0;
        assert!(stacks < 20, "{stacks}");
    }
}

#[test]
fn python_has_its_files_and_lines_too() {
    // Others can be named, separated by colons.
    let others = std::env::var_os("ROCPROF_TEST_PYTHONS").unwrap_or_default();
    for python in std::env::split_paths(&others).filter(|path| path.is_file()).chain([python()]) {
        let session = Session::new();
        let Some(mut command) = session.recorder(machine(1), "--backtrace", "run") else { return };
        run(command.arg(&python).args([
            program_source("launcher.py"),
            rocm().join("lib/libamdhip64.so"),
            programs::kernels("gfx942"),
        ]))
        .success();
        let origins = &session.analysis("run")["kernels"][0]["launched_from"];
        assert_eq!(
            (&origins[0]["count"], &origins[1]["count"]),
            (&5.into(), &1.into()),
            "{python:?}: {origins}"
        );
        assert_eq!(origins[0]["source"], line_with("launcher.py", "# the launch"), "{python:?}");
        let caller = find(&origins[0]["stack"], "function", "täglich").unwrap();
        assert_eq!(
            format!("{}:{}", caller["file"].as_str().unwrap(), caller["line"]),
            line_with("launcher.py", "# the caller")
        );
        assert!(
            texts(&origins[1]["stack"], "function").ends_with(&["launch", "<module>"]),
            "{python:?}: {origins}"
        );
    }
}
