//! `report` and `convert` on generated jobs.

use std::fs;

use rocprof_testkit::run;
use serde_json::{Value, json};

use super::{damaged_job, generated, parts, report};
use crate::session::{Session, assert_says, peak_of_converting};
use rocprof_testkit::job::{END_JITTER, RECORDS_IN_A_STEP, host_of, skew, straggler};

#[test]
fn the_straggler_is_named_though_clocks_are_further_apart_than_it_is_late() {
    let (session, slow) = (generated(32, 20), straggler(32));
    let report = report(&session, "in");
    assert_eq!(report["findings"][0]["id"], "straggler");
    assert_eq!(report["findings"][0]["place"]["subject"], "GPU 5 of rank 21 on node0002");
    let member = json!({"rank": slow, "host": host_of(slow), "gpu": slow % 8});
    let (compute, gpu) = (&report["job"]["time"][0], &report["gpus"][slow as usize]);
    assert_eq!([&compute["outlier"], &compute["max_ns"]], [&member, &gpu["compute_ns"]]);
    assert_eq!([&gpu["last_count"], &gpu["collectives"], &gpu["wait_ns"]], [38, 38, 0]);
    // 3 ms within its host, and twice that for all.
    assert!(gpu["late_ns"].as_u64().unwrap().abs_diff(19 * 9_000_000) < 2_000_000, "{gpu}");

    let world = &report["collectives"][0];
    assert_eq!([&world["ranks"], &world["count"], &world["bytes"]], [32, 20, 256 << 20]);
    let seconds = world["latency_ns"].as_f64().unwrap() / 20e9;
    assert!(
        (world["bus_gb_per_s"].as_f64().unwrap() - 0.268_435_456 * 62.0 / 32.0 / seconds).abs()
            < 1e-6
    );

    for (first, clock) in (0..).step_by(8).zip(report["clocks"].as_array().unwrap()) {
        let miss = clock["correction_ns"].as_i64().unwrap().abs_diff(skew(0) - skew(first));
        assert!(
            miss <= clock["error_ns"].as_u64().unwrap_or(0) && miss < END_JITTER / 4,
            "{clock}"
        );
    }
    let text = run(&mut session.plain("report in")).success().stdout;
    assert_says(
        &text,
        &[
            "32 ranks on 4 hosts",
            "Across ranks",
            "Rank 21 is GPU 5 on node0002.",
            "set the clocks of 4 hosts",
        ],
    );
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    run(&mut session.plain("report in -f html -o job")).success();
    assert_says(
        &fs::read_to_string(session.path("job_report.html")).unwrap(),
        &["<td>rank 21, GPU 5 on node0002</td>"],
    );
}

#[test]
fn more_ranks_do_not_add_up_to_more_findings() {
    let [few, many] = [8, 64].map(|ranks| report(&generated(ranks, 10), "in")["findings"].clone());
    let ids =
        |all: &Value| Vec::from_iter(all.as_array().unwrap().iter().map(|it| it["id"].clone()));
    assert_eq!([ids(&few), ids(&many)], [["straggler"]; 2]);
}

#[test]
fn a_slower_run_in_the_same_folder_is_no_straggler() {
    let session = Session::new();
    for (name, start) in [("short", 10_000_000), ("long", 40_000_000)] {
        let events =
            format!("Kernel_Name,Start_Timestamp,End_Timestamp\nk,{start},{}\n", 2 * start);
        fs::write(session.path(format!("{name}_kernel_trace.csv")), events).unwrap();
    }
    let report = report(&session, ".");
    assert_eq!(
        [&report["gpus"][1]["name"], &report["findings"]],
        [&json!("GPU 0 of input 2"), &json!([])]
    );
}

#[test]
fn a_merged_timeline_is_on_the_clock_of_the_collectives() {
    let session = generated(16, 12);
    let summary = run(&mut session.plain("convert in -f csv")).success().stderr;
    assert_says(&summary, &["16 ranks on 2 hosts", "Rank 11 is GPU 3 on node0001."]);
    let kernels = session.csv("merged_kernel_trace.csv");
    let last = kernels.iter().filter(|row| row["Dispatch_Id"] == "168");
    let ends = Vec::from_iter(last.map(|row| row["End_Timestamp"].parse::<u64>().unwrap()));
    assert!(
        ends.len() == 16 && ends.iter().all(|end| end.abs_diff(ends[0]) < 2 * END_JITTER),
        "{ends:?}"
    );
}

#[test]
fn ranks_that_are_missing_or_cut_short_are_named_and_the_rest_counted() {
    let session = damaged_job();
    let report = report(&session, "in");
    assert_eq!(report["job"]["missing_ranks"], json!([[2, 3], [31, 31]]));
    assert_eq!(
        [&report["job"]["ranks"], &report["job"]["cut_short_ranks"]],
        [&json!(29), &json!([9])]
    );
    assert_eq!(report["findings"][0]["place"]["subject"], "GPU 5 of rank 21 on node0002");
    let summary = run(&mut session.plain("convert in -f parquet -d out")).success().stderr;
    assert_says(
        &summary,
        &[
            "missing for ranks 2-3, 31;",
            "(rank 9, pid 1001 on node0001) was cut short",
            "3_recording.rprec",
        ],
    );
    assert_eq!(parts(&session.path("out/processes")).len(), 29);
}

#[test]
fn a_dataset_takes_a_quarter_of_the_bytes_and_flat_memory() {
    let [few, many] = [2, 24].map(|ranks| {
        let session = generated(ranks, 20_000 / RECORDS_IN_A_STEP);
        let peak = peak_of_converting(&session.path("in"), &["parquet"]);
        let [all, recorded] =
            ["", "in"].map(|folder| rocprof_testkit::cost::size(&session.path(folder)));
        assert!(4 * (all - recorded) < recorded);
        peak
    });
    // Keeping 10 bytes for each record would break this, on any number of cores.
    let threads = std::thread::available_parallelism().unwrap().get().clamp(2, 24) as u64;
    assert!(many < few + (4 << 20) + (threads - 2) * (8 << 20), "{few} bytes grew to {many}");
}
