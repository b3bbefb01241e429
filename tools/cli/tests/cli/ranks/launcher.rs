//! Each rank runs under a `rocprof-rs` of its own.

use std::process::Command;

use rocprof_testkit::{Process, programs, run, utility};

use super::{parts, report, rows};
use crate::session::{BINARY, Session, assert_says, eventually, on_loopback, program};

/// Eight ranks of Open MPI, of which rank 5 is late. Gives what they printed.
pub(super) fn eight_ranks(session: &Session) -> String {
    let mut command = Process::plain().command(utility("mpirun")).unwrap();
    command.current_dir(session.path("")).args(["--oversubscribe", "-n", "8", BINARY]);
    command.args("--virtual-gpu gfx942 -f parquet -d results --".split(' '));
    run(on_loopback(command.arg(programs::load()).arg(programs::rank()).arg("train")))
        .success()
        .stderr
}

#[test]
fn eight_ranks_write_their_own_parts_and_have_one_summary() {
    let session = Session::new();
    let printed = eight_ranks(&session);
    assert_says(
        &printed,
        &[
            "rocprof-rs: 8 ranks",
            "Across ranks",
            "Rank 5 is GPU 0 on",
            "[straggler]",
            "GPU 0 of rank 5 on",
        ],
    );
    assert!(printed.matches("HIP calls").count() == 1 && printed.lines().count() < 90, "{printed}");
    assert!(!printed.contains("warning"), "{printed}");
    assert!(session.files("").iter().all(|name| !name.contains(".rocprof-rs-job")));
    assert_eq!(
        rows(&session.path("results/processes"), "world_size"),
        serde_json::json!(vec![[8]; 8])
    );
    assert_eq!(
        rows(&session.path("results/collectives"), "launch_bytes"),
        serde_json::json!(vec![[4 << 20]; 96])
    );
    assert_eq!(
        report(&session, "results")["job"]["kernels"]
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"] == "gemm")
            .unwrap()["outlier"]["rank"],
        5
    );
}

/// A rank of three, whose program is a script that gets a HIP program as `$0`.
fn rank(session: &Session, rank: u32, script: &str) -> Command {
    let mut command = session.on_gpu("--marker-trace -f parquet -d results -o out -- sh -c");
    command.arg(script).arg(program("scripted.hip"));
    command.env("SLURM_PROCID", rank.to_string()).env("SLURM_STEP_NUM_TASKS", "3");
    command
}

#[test]
fn a_rank_that_fails_speaks_for_itself_and_the_last_names_what_is_missing() {
    let session = Session::new();
    let (failed, last) = std::thread::scope(|scope| {
        let waiting = "$0 mark=here; touch begun; until test -e go; do sleep 0.1; done";
        let last = scope.spawn(|| run(&mut rank(&session, 1, waiting)));
        eventually("a rank has begun", || session.path("begun").exists());
        let failed = run(&mut rank(&session, 0, "$0 mark=here; exit 3"));
        std::fs::write(session.path("go"), "").unwrap();
        (failed, last.join().unwrap().success())
    });
    assert_eq!(failed.status.code(), Some(3));
    assert_says(&failed.stderr, &["(rank 0, pid", "the last rank to end gives the summary"]);
    assert_says(&last.stderr, &["rocprof-rs: 2 ranks", "The recording is missing for rank 2;"]);
}

#[test]
fn a_run_that_replaces_an_earlier_one_replaces_its_part() {
    let session = Session::new();
    for mark in ["first", "second"] {
        run(&mut rank(&session, 1, &format!("$0 mark={mark}"))).success();
    }
    assert_eq!(parts(&session.path("results/processes")).len(), 1);
    let marks = rows(&session.path("results/ranges"), "name").to_string();
    assert!(marks.contains("second") && !marks.contains("first"), "{marks}");
}
