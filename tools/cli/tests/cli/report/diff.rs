//! `diff`.

use rocprof_testkit::run;
use serde_json::Value;

use super::{find, machine};
use crate::session::{Session, assert_says, program};

#[test]
fn a_change_is_split_into_count_and_mean_and_fails_a_check() {
    let session = Session::new();
    for (folder, step, problem) in [
        ("a", 4000, "none"),
        ("again", 4000, "none"),
        ("slower", 4400, "none"),
        ("more", 4000, "blocking-call"),
    ] {
        let Some(mut command) = session.recorder(machine(step), "--kernel-trace", folder) else {
            return;
        };
        run(command.arg(program("problems.hip")).args([problem, "mended"])).success();
    }
    let diff = |arguments: &str| run(&mut session.plain(&format!("diff {arguments}")));
    assert_says(&diff("a again --fail-above 1%").success().stdout, &["the same, or within noise"]);
    diff("slower a --fail-above 5%").success();
    diff("a slower --fail-above 11").success();
    let failed = diff("a slower --fail-above 5%");
    assert_eq!(failed.status.code(), Some(1));
    assert_says(&failed.stderr, &["10.0% slower: step"]);
    assert!(failed.stdout.lines().all(|line| line.chars().count() <= 80), "{failed}");

    for (later, parts) in [("slower", [0.0, 4.8e6]), ("more", [48e6, 0.0])] {
        let all: Value =
            serde_json::from_str(&diff(&format!("a {later} --json")).success().stdout).unwrap();
        let step = find(&all["kernels"], "name", "step").unwrap();
        // The GPU's clock ticks more slowly than the host's, which rounds each time.
        let rounded = |key: &str| (step[key].as_f64().unwrap() / 1e3).round() * 1e3;
        assert_eq!(["by_count_ns", "by_mean_ns"].map(rounded), parts);
    }
    assert_says(&diff("a again --fail-above lots").stderr, &["such as 5%"]);
}
