//! Each problem is told of, and its mended twin is not.

use serde_json::Value;

use super::{find, texts};
use crate::session::{Session, assert_says};

#[track_caller]
fn check(id: &str, place: &str, evidence: &str) {
    let (faulty, mended) = (Session::new(), Session::new());
    let Some(_) = faulty.record("", id) else { return };
    let analysis = faulty.analysis("run");
    let Some(finding) = find(&analysis["findings"], "id", id) else {
        panic!("{}", faulty.report("run"))
    };
    let [subject, range] =
        ["subject", "range"].map(|key| finding["place"][key].as_str().unwrap_or("-"));
    assert_eq!(format!("{subject} in {range}"), place);
    assert_says(finding["evidence"].as_str().unwrap(), &[evidence]);

    mended.record("", &format!("{id} mended"));
    assert!(
        find(&mended.analysis("run")["findings"], "id", id).is_none(),
        "{}",
        mended.report("run")
    );
}

macro_rules! problems {
    ($($test:ident: $place:literal, $evidence:literal;)*) => {$(
        #[test]
        fn $test() {
            check(&stringify!($test).replace('_', "-"), $place, $evidence);
        }
    )*};
}

problems! {
    blocking_call: "hipStreamSynchronize in step N > forward", "48 calls of hipStreamSynchronize";
    pageable_copy: "hipMemcpyAsync in step N", "48.00 MiB";
    allocation_in_loop: "hipMalloc in step N", "12 allocations and 12 frees";
    tiny_kernels: "vector_add in step N", "600 of";
    small_grid: "step in step N", "8 workgroups for 304 compute units";
    low_occupancy: "tiled in step N", "49152 bytes of LDS for 64 work-items limit occupancy to 3%";
    register_spill: "spill in step N", "bytes of scratch";
    failed_call: "hipSetDevice in step N", "12 calls of hipSetDevice returned hipErrorInvalidDevice (101)";
    slow_step: "step 7 in -", "of 11 took over twice as long";
    memory_growth: "hipMalloc in step N", "11 blocks";
    straggler: "GPU 1 in -", "Of 2 GPUs that do the same work";
}

#[test]
fn gpu_idle() {
    let (faulty, mended) = (Session::new(), Session::new());
    let Some(finished) = faulty.record("", "gpu-idle") else { return };
    let analysis = faulty.analysis("run");
    assert_eq!(
        find(&analysis["findings"], "id", "gpu-idle").unwrap()["place"]["range"],
        "step N > load"
    );
    let gaps = analysis["gpus"][0]["longest_gaps"].as_array().unwrap();
    assert!(
        gaps.iter()
            .any(|gap| gap["cause"] == "host-wait" && gap["place"]["range"] == "step N > load")
    );
    // The run's own summary leads with it.
    let order =
        ["GPU time", "[gpu-idle]", "Kernels"].map(|text| finished.stderr.find(text).unwrap());
    assert!(order.is_sorted(), "{finished}");

    mended.record("", "gpu-idle mended");
    assert_eq!(
        texts(&mended.analysis("run")["findings"], "id"),
        [""; 0],
        "{}",
        mended.report("run")
    );
}

#[test]
fn a_finding_that_lacks_its_data_names_the_flag() {
    let session = Session::new();
    let Some(_) = session.record("--kernel-trace", "failed-call") else { return };
    let unchecked = &session.analysis("run")["unchecked"];
    for (id, flag) in [
        ("failed-call", "--hip-runtime-trace"),
        ("slow-step", "--marker-trace"),
        ("divergence", "--preset divergence"),
    ] {
        assert_says(find(unchecked, "id", id).unwrap()["needs"].as_str().unwrap(), &[flag]);
    }
}

#[test]
fn ranges_fold_into_a_tree_from_any_recording() {
    for flags in ["", "--kernel-trace --marker-trace", "--sys-trace"] {
        let session = Session::new();
        let Some(_) = session.record(flags, "slow-step") else { return };
        let step = &session.analysis("run")["ranges"][0];
        let forward = find(&step["children"], "name", "forward").unwrap();
        assert_eq!(
            (&step["name"], &step["count"], &step["slowest"]),
            (&"step N".into(), &12.into(), &"step 7".into())
        );
        let microseconds = |range: &Value| (range["gpu_ns"].as_f64().unwrap() / 1e3).round();
        assert_eq!(
            (microseconds(forward), &forward["kernel_count"], &forward["top_kernels"][0]),
            (9600.0, &48.into(), &"layer".into()),
            "{flags}"
        );
        assert!(microseconds(step) >= 57_600.0);
    }
}

#[test]
fn warm_up_is_left_out_by_range_or_by_time() {
    let session = Session::new();
    let Some(_) = session.record("", "slow-step") else { return };
    let steps = |flags: &[&str]| {
        let printed =
            rocprof_testkit::run(session.plain("report --json run").args(flags)).success().stdout;
        let analysis: Value = serde_json::from_str(&printed).unwrap();
        find(&analysis["kernels"], "name", "step")
            .map_or(0, |kernel| kernel["count"].as_u64().unwrap())
    };
    assert_eq!(steps(&["--after", "step 7"]), 4);
    assert_eq!(steps(&["--range", "step 3"]), 1);
    assert_eq!(steps(&["--range", "step N"]), 12);
    assert_eq!(steps(&["--range", "forward"]), 0);
    assert_eq!(steps(&["--from", "1h"]), 0);
    assert!((1..=5).contains(&steps(&["--from", "-100ms"])));
    assert_says(
        &rocprof_testkit::run(&mut session.plain("report run --after absent")).stderr,
        &["no range is called"],
    );
}
