//! Children and ranks never overwrite each other.

use std::process::{Command, Stdio};

use rocprof_recording::{Ending, Record};
use rocprof_testkit::{Process, programs, run, skip, utility};

use crate::session::{BINARY, Session, eventually, program, run_while};

const FLAGS: &str = "--kernel-trace -f csv -d results -o out --";

fn virtual_flags() -> String {
    format!("--virtual-gpu gfx942 {FLAGS}")
}

/// Launches three kernels in each of as many rounds as a further argument says.
fn workload() -> [std::path::PathBuf; 2] {
    [programs::hsa_workload(), programs::kernels("gfx942")]
}

/// The number of kernels in each process's trace, from the fewest.
fn kernel_counts(session: &Session) -> Vec<usize> {
    let mut counts: Vec<_> =
        session.files("kernel_trace.csv").iter().map(|name| session.csv(name).len()).collect();
    counts.sort_unstable();
    counts
}

#[test]
fn eight_children_with_one_name_all_keep_their_records() {
    let session = Session::new();
    let script = "for count in 1 2 3 4 5 6 7 8; do \"$0\" \"$1\" $count & done; wait";
    run(session.plain(&virtual_flags()).args(["sh", "-c", script]).args(workload())).success();
    assert_eq!(kernel_counts(&session), [3, 6, 9, 12, 15, 18, 21, 24]);
}

#[test]
fn launchers_that_overlap_with_one_name_all_keep_their_records() {
    let session = Session::new();
    let mut children: Vec<_> = (1..=3)
        .map(|count| {
            let mut command = session.on_gpu(FLAGS);
            command.arg(program("scripted.hip")).args([&format!("reduce={count}"), "wait"]);
            command
                .stdin(Stdio::piped())
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap()
        })
        .collect();
    eventually("all three were recording", || session.files(".rprec").len() == 3);
    assert!(children.iter_mut().all(|child| child.wait().unwrap().success()));
    assert_eq!(kernel_counts(&session), [1, 2, 3]);
}

/// Some file systems keep dates to the second.
fn backdate_recordings(session: &Session) {
    for name in session.files(".rprec") {
        let recording = std::fs::File::open(session.path(name)).unwrap();
        recording.set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
    }
}

#[test]
fn a_later_run_takes_the_name_and_keeps_the_earlier_recording() {
    let session = Session::new();
    let [first, second] = ["5", "2"].map(|launches| {
        backdate_recordings(&session);
        run(session.on_gpu(FLAGS).arg(programs::hip_launches()).arg(launches)).success().stderr
    });
    assert_eq!(session.files("kernel_trace.csv"), ["results/out_kernel_trace.csv"]);
    let earlier = "results/out_recording.rprec.old";
    assert!(!first.contains("replaces") && second.contains(earlier), "{first}{second}");

    // A folder stands for the latest run alone.
    run(&mut session.plain("convert results -f csv -o latest")).success();
    run(&mut session.plain(&format!("convert {earlier} -f csv -o earlier"))).success();
    assert_eq!(kernel_counts(&session), [2, 2, 5]);
}

#[test]
fn ranks_that_never_overlap_all_keep_their_results() {
    let session = Session::new();
    for rank in ["2", "0", "1"] {
        backdate_recordings(&session);
        let mut command = session.plain(&format!("--att {}", virtual_flags()));
        // This launcher does not say how many ranks there are.
        run(command.env("PALS_RANKID", rank).args(workload()).arg(format!("1{rank}"))).success();
    }
    assert_eq!(kernel_counts(&session), [30, 33, 36]);
    assert_eq!(session.files("dispatch_1.csv").len(), 3, "{:?}", session.files(".csv"));
}

#[test]
fn only_the_chosen_ranks_are_profiled_and_the_others_are_silent() {
    for (ranks, counts) in [("0", &[30][..]), ("1-2,8", &[33, 36])] {
        let session = Session::new();
        for rank in ["0", "1", "2"] {
            let flags = format!("--profile-mpi-ranks {ranks} --mpi-world-rank-variable MINE");
            let mut command = session.plain(&format!("{flags} {}", virtual_flags()));
            command.env("MINE", rank).env("RANK", "5").args(workload()).arg(format!("1{rank}"));
            let said = run(&mut command).success().stderr;
            assert_eq!(said.contains("rocprof-rs"), ranks.contains(rank), "{said}");
        }
        assert_eq!(kernel_counts(&session), counts);
    }
}

#[test]
fn forked_loaders_leave_no_files_and_duplicate_no_records() {
    let session = Session::new();
    let mut command = session.on_gpu("-r -f csv -o out --");
    run(command.arg(program("scripted.hip")).args(["reduce=3", "loaders", "reduce=4"])).success();
    assert_eq!(session.files(".rprec"), ["out_recording.rprec"]);
    assert_eq!(session.recorded("out_recording.rprec"), Some((7, Ending::Complete)));
    let mut calls = session.column("out_hip_api_trace.csv", "Correlation_Id");
    calls.sort();
    assert!(calls.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn a_worker_forked_before_the_gpu_was_used_has_its_own_recording() {
    let session = Session::new();
    let mut command = session.on_gpu("--kernel-trace --marker-trace -f csv -o %pid% --");
    command.arg(program("scripted.hip")).args(["mark=parent", "child", "reduce=6", "wait"]);
    run_while(&mut command, |_input| {
        eventually("the worker's kernels reached the disk while it ran", || {
            session
                .files(".rprec")
                .iter()
                .any(|name| session.recorded(name) == Some((6, Ending::CutShort)))
        })
    })
    .success();
    assert_eq!(kernel_counts(&session), [6]);
    let [markers] = &session.files("marker_api_trace.csv")[..] else {
        panic!("{:?}", session.files(""))
    };
    assert_eq!(session.column(markers, "Function"), ["parent"]);
}

#[test]
fn a_forked_child_that_only_sets_markers_keeps_them_when_it_is_killed() {
    let session = Session::new();
    let mut command = session.on_gpu("--marker-trace -f csv -o %pid% --");
    let steps = ["mark=parent", "child", "push=load", "mark=child", "pop", "wait", "kill"];
    command.arg(program("scripted.hip")).args(steps);
    run_while(&mut command, |_input| {
        eventually("the child's range reached the disk while it ran", || {
            let is_range = |it: &Record| matches!(it, Record::Marker(it) if it.message == b"load");
            session
                .files(".rprec")
                .iter()
                .any(|name| matches!(session.count(name, is_range), Some((1, _))))
        })
    });
    let files = session.files("marker_api_trace.csv");
    let mut markers: Vec<_> = files.iter().map(|name| session.column(name, "Function")).collect();
    markers.sort();
    assert_eq!(markers, [&["child", "load"][..], &["parent"]]);
}

#[test]
fn a_process_whose_session_began_outside_its_container_is_profiled() {
    let contained = ["unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc"];
    if !run(Command::new(contained[0]).args(&contained[1..]).arg("true")).status.success() {
        return skip("this user cannot make a process namespace");
    }
    let session = Session::new();
    let mut command = session.on_gpu("--marker-trace -f csv -o %ppid%-%pgid%-%psid% --");
    run(command.args(contained).arg(program("scripted.hip")).arg("mark=inside")).success();
    assert_eq!(session.column("0-0-0_marker_api_trace.csv", "Function"), ["inside"]);
}

/// Rank n makes 10 + n rounds.
fn with_ranks(command: &mut Command) -> &mut Command {
    command.args(["sh", "-c", "exec \"$0\" \"$1\" 1$OMPI_COMM_WORLD_RANK"]).args(workload());
    crate::session::on_loopback(command)
}

#[test]
fn eight_ranks_of_open_mpi_merge_into_one_trace() {
    let launcher = utility("mpirun");
    let mpirun = [launcher.to_str().unwrap(), "--oversubscribe", "-n", "8"];
    for launcher_is_inside in [true, false] {
        let session = Session::new();
        let mut command = if launcher_is_inside {
            let mut command = Process::plain().command(mpirun[0]).unwrap();
            command
                .current_dir(session.path(""))
                .args(&mpirun[1..])
                .arg(BINARY)
                .args(virtual_flags().split(' '));
            command
        } else {
            let mut command = session.plain(&virtual_flags());
            command.args(mpirun);
            command
        };
        run(with_ranks(&mut command)).success();
        for rank in 0..8 {
            assert_eq!(
                session.csv(&format!("results/out_rank{rank}_kernel_trace.csv")).len(),
                3 * (10 + rank)
            );
        }

        run(session.plain("convert -f csv -o job").args(["--"]).args(session.files(".rprec")))
            .success();
        let mut threads = session.column("job_kernel_trace.csv", "Thread_Id");
        assert_eq!(threads.len(), 324);
        threads.sort();
        threads.dedup();
        assert_eq!(threads.len(), 8);
    }
}
