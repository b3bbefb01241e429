//! Programs that end badly keep their trace, and end as they would without us.

use std::fs::File;
use std::process::{Command, Stdio};

use rocprof_recording::{Ending, Reader};
use rocprof_testkit::{Finished, programs, run};

use crate::session::{Session, assert_says, eventually, program, run_while};

const RECORDING: &str = "out_recording.rprec";
const FLAGS: &str = "--kernel-trace --stats -f csv -o out --";
const MANY: usize = 10_000;

fn wait_for_kernels(session: &Session, count: usize) {
    eventually("the kernels reached the disk", || {
        session.recorded(RECORDING).is_some_and(|(kernels, _)| kernels == count)
    });
}

#[track_caller]
fn assert_cut_short(session: &Session, finished: &Finished, status: i32, kernels: usize) {
    assert_eq!(finished.status.code(), Some(status), "{finished}");
    assert_eq!(session.recorded(RECORDING), Some((kernels, Ending::CutShort)));
    assert_eq!(session.column("out_kernel_stats.csv", "Calls"), [kernels.to_string()]);
    assert_says(&finished.stderr, &["cut short"]);
}

#[test]
fn an_abrupt_end_keeps_the_trace_and_the_status() {
    for (ending, count, status) in
        [("_exit", MANY, 3), ("kill", MANY, 137), ("crash", 100, 139), ("exec", MANY, 0)]
    {
        let session = Session::new();
        let mut command = session.on_gpu(FLAGS);
        command.arg(programs::hip_launches()).args([&count.to_string(), ending]);
        let finished = run_while(&mut command, |_input| wait_for_kernels(&session, count));
        assert_cut_short(&session, &finished, status, count);
    }
}

#[test]
fn a_signal_to_the_launcher_reaches_the_program() {
    let session = Session::new();
    let mut command = session.on_gpu(FLAGS);
    command.arg(program("scripted.hip")).args([&format!("reduce={MANY}"), "wait"]);
    let finished = run_while(&mut command, |input| {
        wait_for_kernels(&session, MANY);
        let recording = Reader::new(File::open(session.path(RECORDING)).unwrap()).unwrap();
        let kill = format!("kill -TERM {}", recording.process().parent_pid);
        run(Command::new("sh").args(["-c", &kill])).success();
        input
    });
    assert_cut_short(&session, &finished, 128 + libc::SIGTERM, MANY);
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
    let finished = run_while(&mut command, |_input| wait_for_kernels(&session, 5));
    assert_cut_short(&session, &finished, 128 + libc::SIGINT, 5);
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
