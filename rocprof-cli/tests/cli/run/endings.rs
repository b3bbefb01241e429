//! Programs that end badly keep their trace, and end as they would without us.

use std::process::Stdio;

use rocprof_recording::Ending;
use rocprof_testkit::{programs, run};

use crate::session::{Session, assert_says, eventually, program};

const RECORDING: &str = "out_recording.rprec";
const FLAGS: &str = "--kernel-trace -S -f csv -o out --";

fn wait_for_kernels(session: &Session, count: usize) {
    eventually("the kernels reached the disk", || {
        session.recorded(RECORDING).is_some_and(|(kernels, _)| kernels == count)
    });
}

#[test]
fn an_abrupt_end_keeps_the_trace_and_the_status() {
    for (ending, count, status) in
        [("_exit", 100, 3), ("kill", 10_000, 137), ("crash", 100, 139), ("exec", 100, 0)]
    {
        let session = Session::new();
        let mut command = session.on_gpu(FLAGS);
        command.arg(programs::hip_launches()).args([&count.to_string(), ending]);
        let child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_for_kernels(&session, count);
        let output = child.wait_with_output().unwrap();

        assert_eq!(output.status.code(), Some(status), "{ending}");
        assert_eq!(session.recorded(RECORDING), Some((count, Ending::CutShort)), "{ending}");
        assert_eq!(session.csv("out_kernel_trace.csv").len(), count, "{ending}");
        assert_says(&String::from_utf8_lossy(&output.stderr), &["cut short"]);
    }
}

#[test]
fn a_signal_to_the_launcher_reaches_the_program() {
    let session = Session::new();
    let mut command = session.on_gpu(FLAGS);
    command.arg(program("scripted.hip")).args(["reduce=5", "wait"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let _input = child.stdin.take();
    wait_for_kernels(&session, 5);
    run(std::process::Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]))
        .success();
    assert_eq!(child.wait().unwrap().code(), Some(128 + libc::SIGTERM));
    assert_eq!(session.recorded(RECORDING), Some((5, Ending::CutShort)));
    assert_eq!(session.csv("out_kernel_trace.csv").len(), 5);
}

#[test]
fn a_killed_launcher_takes_the_program_along_and_leaves_a_recording_to_convert() {
    let session = Session::new();
    let mut command = session.on_gpu(FLAGS);
    command.arg(program("scripted.hip")).args(["reduce=5", "wait"]).env("TMPDIR", session.path(""));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let _input = child.stdin.take();
    wait_for_kernels(&session, 5);
    child.kill().unwrap();
    // The output ends only when the program is gone too.
    assert!(!child.wait_with_output().unwrap().stdout.ends_with(b"ok\n"));

    run(&mut session.plain(&format!("convert {RECORDING} -f csv -o later"))).success();
    assert_eq!(session.csv("later_kernel_trace.csv").len(), 5);
}

#[test]
fn a_handler_that_raises_its_signal_again_ends_the_program() {
    let session = Session::new();
    let mut command = session.on_gpu(FLAGS);
    command.arg(program("scripted.hip")).args(["reduce=5", "wait", "reraise"]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for_kernels(&session, 5);
    assert_eq!(child.wait().unwrap().code(), Some(128 + libc::SIGINT));
    assert_eq!(session.csv("out_kernel_trace.csv").len(), 5);
}

#[test]
fn the_program_carries_on_when_the_recording_cannot_grow() {
    let session = Session::new();
    let mut command = session.on_gpu("--hip-trace -f csv -o out --");
    let finished =
        run(command.arg(program("scripted.hip")).args(["reduce=1", "limit=200000", "reduce=5000"]))
            .success();
    assert_eq!(finished.stdout, "ok\n");
    assert_says(&finished.stderr, &["recording has stopped", "File too large"]);
    assert_eq!(session.recorded(RECORDING).unwrap().1, Ending::CutShort);
    assert!(session.csv("out_hip_api_trace.csv").len() > 100);
}

#[test]
fn the_program_carries_on_when_there_is_nowhere_to_record() {
    let session = Session::new();
    let mut command = session.on_gpu("--kernel-trace -d results -o out -- sh -c");
    let finished =
        run(command.arg("touch results; exec \"$0\"").arg(programs::hip_launches())).success();
    assert_eq!(finished.stdout, "ok\n");
    assert_says(&finished.stderr, &["is not recorded", "cannot write to", "results/out"]);
}

#[test]
fn a_program_that_reuses_our_descriptor_is_not_written_to() {
    let session = Session::new();
    run(session.on_gpu(FLAGS).arg(program("scripted.hip")).args(["reduce=2", "close", "reduce=3"]))
        .success();
    assert_eq!(std::fs::read(session.path("own.txt")).unwrap(), b"");
    assert_eq!(session.recorded(RECORDING), Some((5, Ending::Complete)));
}
