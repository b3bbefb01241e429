use std::process::Command;

use rocprof_testkit::{Finished, run};

fn rocprof_sim(arguments: &[&str]) -> Finished {
    run(Command::new(env!("CARGO_BIN_EXE_rocprof-sim")).args(arguments))
}

#[test]
fn gpus_become_nodes_in_order() {
    let script = "cd /; cat /sys/class/kfd/kfd/topology/nodes/1/name /sys/devices/virtual/kfd/kfd/topology/nodes/2/name";
    let finished = rocprof_sim(&["--gpu", "GFX950", "--gpu=gfx1100", "--", "sh", "-c", script]);
    assert_eq!(finished.success().stdout, "gfx950\ngfx1100\n");
}

#[test]
fn the_program_keeps_its_arguments_and_status() {
    let finished = rocprof_sim(&["sh", "-c", "echo \"$0 $1\"; exit 7", "--gpu", "a b"]);
    assert_eq!((finished.stdout.as_str(), finished.status.code()), ("--gpu a b\n", Some(7)));
}

#[test]
fn mistakes_are_named() {
    for (arguments, status, message) in [
        (&["--gpu", "gfx803", "true"][..], 2, "`gfx803` is not a known GPU (gfx90a, "),
        (&["--kernel", "gemm", "true"], 2, "NAME:OPTION"),
        (&["--kernel", "gemm:duration=3", "true"], 2, "`3` is not a duration"),
        (&["--fault", "fire", "true"], 2, "`fire` is not a known fault"),
        (&["--gpus", "true"], 2, "--gpus"),
        (&[], 2, "no program"),
        (&["/no/such/program"], 127, "cannot run /no/such/program"),
    ] {
        let finished = rocprof_sim(arguments);
        assert!(
            finished.status.code() == Some(status) && finished.stderr.contains(message),
            "{finished}"
        );
    }
}
