//! `--dormant`, and `control` from outside.

use std::process::Command;

use rocprof_testkit::{Process, Running, run, sim};

use crate::session::{Session, assert_says, eventually, program};

fn scripted(mut command: Command, steps: &str) -> Running {
    let mut job =
        Running::start(command.arg("--").arg(program("scripted.hip")).args(steps.split(' ')));
    assert_eq!(job.line(), "waiting");
    job
}

fn kernels(session: &Session, folder: &str) -> Vec<String> {
    let files =
        session.files("kernel_trace.csv").into_iter().filter(|name| name.starts_with(folder));
    let mut names = Vec::from_iter(files.flat_map(|name| session.column(&name, "Kernel_Name")));
    names.sort();
    names
}

#[test]
fn a_dormant_job_collects_from_start_to_stop() {
    let session = Session::new();
    let steps = "reduce=5 wait vector_add=2 wait spill=1 wait vector_add=1 wait";
    let mut job = scripted(session.on_gpu("--dormant --kernel-trace -f csv -d end"), steps);
    assert_says(&session.control(job.pid(), "status").stdout, &["scripted", "not collecting"]);
    for action in ["start", "stop", "start"] {
        assert_says(&session.control(job.pid(), action).stderr, &["in 1 process"]);
        job.ask("");
    }
    session.control(job.pid(), "dump -d now -f csv");
    assert_eq!(kernels(&session, "now"), ["vector_add"; 3]);
    job.finish().success();
    assert_eq!(kernels(&session, "end"), ["vector_add"; 3]);
}

#[test]
fn a_whole_tree_obeys_and_so_do_processes_that_start_later() {
    let (session, scripted) = (Session::new(), program("scripted.hip"));
    let script = r#""$0" spill=1 wait reduce=2 wait; "$0" vector_add=3 wait; "$0" spill=4"#;
    let mut command = session.on_gpu("--dormant --kernel-trace -f csv -d end -- sh -c");
    let mut job = Running::start(command.arg(script).arg(scripted));
    job.line();
    session.control(job.pid(), "start");
    job.ask("");
    assert_eq!([job.ask(""), job.line()], ["ok", "waiting"]);
    session.control(job.pid(), "stop");
    job.finish().success();
    assert_eq!(
        kernels(&session, "end"),
        ["reduce", "reduce", "vector_add", "vector_add", "vector_add"]
    );
}

#[test]
fn status_and_dump_show_where_a_job_hangs() {
    let (session, stuck) = (
        Session::new(),
        Process::virtual_gpu(sim::Machine::new().kernel("gemm*", sim::Kernel::new().held())),
    );
    let Some(command) = session.within(&stuck, "-r --keep-last 10s") else { return };
    let mut job = scripted(command, "reduce=3 wait push=epoch push=step hang");
    job.tell("");
    let status = || session.control(job.pid(), "status").stdout;
    eventually("it hung", || status().contains("hipDeviceSynchronize"));
    assert_says(
        &status(),
        &[
            "collecting, keeping the last 10s",
            "gemm, launched",
            "1 more behind it",
            "epoch (",
            ") > step (",
            ") > hipDeviceSynchronize (",
        ],
    );

    let dump = session.control(job.pid(), "dump -d now -f csv");
    assert_says(&dump.stderr, &["Not seen to finish", "gemm"]);
    assert_eq!(kernels(&session, "now"), ["reduce"; 3]);
}

#[test]
fn a_live_recording_is_told_from_a_cut_one() {
    let session = Session::new();
    let job = scripted(session.on_gpu("--kernel-trace -o out"), "reduce=3 wait");
    eventually("the kernels were recorded", || {
        session.recorded("out_recording.rprec").is_some_and(|it| it.0 == 3)
    });
    let convert = || run(&mut session.plain("convert out_recording.rprec")).success().stderr;
    assert!(
        convert().contains("still running") && !convert().contains("cut short"),
        "{}",
        convert()
    );
    drop(job);
    eventually("it was seen to be cut", || convert().contains("cut short"));
}

#[test]
fn a_process_that_is_not_profiled_gets_advice() {
    let idle = Running::start(&mut Command::new("cat"));
    let finished = run(&mut Session::new().plain(&format!("control {} dump", idle.pid())));
    assert_says(&finished.stderr, &["--dormant", "--attach"]);
    assert!(!finished.status.success());
}
