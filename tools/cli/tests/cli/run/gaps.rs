//! Whatever is missing has a line that gives its true cause.

use std::fs;
use std::process::Command;

use rocprof_core::Domain;
use rocprof_recording::{Reader, Record};
use rocprof_request::journal::Abandoned;
use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Build, Process, programs, run};

use crate::session::{Session, assert_says, eventually, program, program_source, run_while};

const RECORDING: &str = "out_recording.rprec";

/// How many things, other than calls that launch, would be listed as unfinished if the program died now.
fn unfinished(session: &Session) -> Option<usize> {
    let journal = fs::File::open(session.path(session.files(".journal").first()?)).ok()?;
    let (journal, copy) = (Abandoned::read(journal).ok()??, session.path("copy"));
    fs::copy(session.path(RECORDING), &copy).ok()?;
    journal.recover(&copy).ok()?;
    let launch = Domain::HipRuntime.operation("hipLaunchKernel").unwrap().number() as u16;
    Some(
        session
            .count("copy", |it| matches!(it, Record::Unfinished(it) if it.operation != launch))?
            .0,
    )
}

#[test]
fn a_killed_job_shows_first_what_it_was_waiting_for() {
    for signal in ["KILL", "INT"] {
        let session = Session::new();
        let machine = Machine::new().kernel("gemm*", Kernel::new().held());
        let Some(mut command) =
            session.within(&Process::virtual_gpu(machine), "-r -f json -o out --")
        else {
            return;
        };
        command.env("TMPDIR", session.path("")).arg(program("scripted.hip"));
        let finished = run_while(command.args(["reduce=3", "push=step 7", "hang"]), |_| {
            eventually("the program waited for the GPU", || {
                session.recorded(RECORDING).is_some_and(|it| it.0 == 3)
                    && unfinished(&session) == Some(4)
            });
            let recording = Reader::new(fs::File::open(session.path(RECORDING)).unwrap()).unwrap();
            let pid = recording.process().pid;
            run(Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")])).success();
        });
        let (first, rest) = finished.stderr.split_once("\n\n").unwrap();
        assert_says(
            first,
            &[
                "Not seen to finish",
                "1 range   step 7",
                "2 kernel  gemm",
                "1 call    hipDeviceSynchronize",
            ],
        );
        assert_says(rest, &["reduce", "cut short by a signal", "every record"]);
        assert_says(
            &fs::read_to_string(session.path("out_results.json")).unwrap(),
            &["\"step 7\""],
        );
    }
}

#[test]
fn a_death_at_once_loses_no_marker() {
    for ending in ["kill", "reraise"] {
        let session = Session::new();
        let mut command = session.on_gpu("--marker-trace -f csv -o out --");
        run(command.arg(program("scripted.hip")).args(["mark=a", "push=b", "pop", ending]));
        assert_eq!(session.column("out_marker_api_trace.csv", "Function"), ["a", "b"]);
    }
}

#[test]
fn what_was_asked_for_and_gave_nothing_is_explained_beside_what_did() {
    for (flags, expected) in [
        (
            "--memory-copy-trace",
            "--memory-copy-trace gave nothing: the program did nothing of that kind",
        ),
        (
            "--pmc SQ_WAVES --kernel-include-regex absent",
            "of 3 launched, none has a name that passes",
        ),
        (
            "--att --kernel-iteration-range 9",
            "none that passes the name filters is in --kernel-iteration-range",
        ),
    ] {
        let session = Session::new();
        let mut command = session.on_gpu(&format!("--kernel-trace {flags} -f csv --"));
        let finished = run(command.arg(program("scripted.hip")).arg("reduce=3")).success();
        assert_says(&finished.stderr, &["Kernels", expected]);
    }
}

#[test]
fn a_machine_without_the_driver_is_named_as_the_cause() {
    if rocprof_testkit::sim::has_hardware() {
        return rocprof_testkit::skip("this machine has the driver");
    }
    let (session, host) = (Session::new(), Build::c(program_source("host.c")).compile());
    let finished =
        run(session.plain("--kernel-trace --marker-trace --").arg(host).arg("environment"));
    assert_says(
        &finished.success().stderr,
        &["Markers", "--kernel-trace gave nothing", "no /dev/kfd"],
    );
}

#[test]
fn a_long_marker_is_kept_whole() {
    let (session, host) = (Session::new(), Build::c(program_source("host.c")).compile());
    run(session.plain("--marker-trace -f csv -o out --").arg(host).arg("long_name")).success();
    assert_eq!(session.column("out_marker_api_trace.csv", "Function")[0].len(), (1 << 20) - 1);
}

#[test]
fn a_script_that_sets_its_own_preload_is_still_profiled() {
    let session = Session::new();
    let mut command = session.plain("--marker-trace -f csv -o out -- sh -c");
    let host = Build::c(program_source("host.c")).compile();
    run(command.arg("LD_PRELOAD=libm.so.6 \"$0\" environment").arg(host)).success();
    assert_eq!(session.markers(), (1, 0));
}

#[test]
fn a_pipe_with_the_recordings_name_is_left_alone() {
    let session = Session::new();
    run(Command::new("mkfifo").arg(session.path("out_recording.rprec"))).success();
    let mut command = session.on_gpu("--kernel-trace -f csv -o out --");
    run(command.arg(programs::hip_launches()).arg("4")).success();
    assert_eq!(session.csv(&session.files("kernel_trace.csv")[0]).len(), 4);
}

#[test]
fn a_ruined_recording_is_named_and_the_others_are_merged() {
    let session = Session::new();
    run(session.on_gpu("--kernel-trace -d in -o good --").arg(programs::hip_launches()).arg("4"))
        .success();
    fs::write(session.path("in/ruined_recording.rprec"), [0; 4096]).unwrap();
    let finished = run(&mut session.plain("convert in -f csv -o all")).success();
    assert_says(&finished.stderr, &["ruined_recording.rprec", "left out"]);
    assert_eq!(session.csv("all_kernel_trace.csv").len(), 4);
}
