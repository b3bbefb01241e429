//! Presets, samples and thread traces.

use std::fs;

use rocprof_testkit::run;
use rocprof_testkit::sim::{Gpu, Machine};

use super::{find, lasting, line_with, texts};
use crate::session::{Session, assert_says, program};

#[test]
fn a_preset_chooses_each_gpus_counters_and_its_passes_count_once() {
    for (gpu, has_flops) in [(Gpu::Gfx942, true), (Gpu::Gfx1201, false)] {
        let session = Session::new();
        let Some(mut command) =
            session.recorder(Machine::new().gpu(gpu), "--preset roofline", "run")
        else {
            return;
        };
        let finished = run(command.arg(program("scripted.hip")).arg("reduce=3")).success();
        assert_says(&finished.stderr, &["All passes together", "nominal", "virtual"]);
        let analysis = session.analysis("run");
        let kernel = &analysis["kernels"][0];
        assert_eq!((&kernel["count"], analysis["gpus"].as_array().unwrap().len()), (&3.into(), 1));
        assert_eq!(kernel["flops"].is_number(), has_flops);
        assert_eq!(
            find(&kernel["rates"], "name", "HBM reads").unwrap()["value"]
                .as_f64()
                .map(|it| it > 0.0),
            Some(true)
        );
        assert!(find(&analysis["unchecked"], "id", "gpu-idle").is_some());
    }
}

#[test]
fn a_thread_trace_gives_kinds_and_both_lines_and_kinds_without_its_code() {
    let session = Session::new();
    let Some(mut command) = session.recorder(Machine::new(), "--att", "run") else { return };
    run(command.arg(program("inlined.hip"))).success();
    let spots = &session.analysis("run")["hotspots"][0];
    assert_eq!(spots["unit"], "cycles");
    let call = find(&spots["lines"], "name", &line_with("inlined.hip", "// the call")).unwrap();
    assert_eq!(call["text"], "sync_group(); // the call");
    assert!(
        texts(&call["instructions"], "name").iter().any(|it| it.starts_with("s_barrier")),
        "{call}"
    );
    assert!(
        texts(&spots["inlined_lines"], "name").iter().any(|it| it.contains("mini_hip.h:")),
        "{spots}"
    );
    assert!(texts(&spots["lines"], "name").iter().all(|it| it.contains("inlined.hip:")), "{spots}");

    session.files(".out").iter().for_each(|name| fs::remove_file(session.path(name)).unwrap());
    let spots = &session.analysis("run")["hotspots"][0];
    assert!(
        texts(&spots["kinds"], "name").contains(&"vector memory")
            && texts(&spots["lines"], "name").is_empty(),
        "{spots}"
    );
}

#[test]
fn samples_give_kinds_and_lines() {
    let (session, machine) = (Session::new(), Machine::new().kernel("fenced", lasting(30_000)));
    let Some(mut command) = session.recorder(machine, "--pc-sampling-interval 1000", "run") else {
        return;
    };
    run(command.arg(program("inlined.hip"))).success();
    let spots = &session.analysis("run")["hotspots"][0];
    assert_eq!(
        (&spots["unit"], &spots["kinds"][0]["weight"]),
        (&"samples".into(), &spots["total"])
    );
    assert_ne!(spots["kinds"][0]["name"], "unknown");
    assert_says(&session.report("run"), &["by source line", "inlined.hip:"]);
}
