//! The processes, ranks and hosts of a job become one timeline.

use rocprof_recording::{Clocks, Host, Process};
use serde_json::json;

use super::fixture::{GEMM, HOUR, at, everything, process};
use super::{ALL_FORMATS, Job};

/// Ranks 0 and 1 share a host, whose wall clock was adjusted between their starts. Rank 2 has the
/// same ids as rank 0, on a host that booted an hour later.
fn ranks() -> Job {
    let started = process().started;
    let adjusted = Clocks { realtime: started.realtime + 777, ..started };
    let later = Clocks { realtime: started.realtime + HOUR, ..started };
    let host = Host { name: "b".into(), boot_id: "boot-b".into(), ..Host::default() };
    Job::new(&[
        everything(&Process { rank: Some(2), host, started: later, ..process() }),
        everything(&Process { rank: Some(0), ..process() }),
        everything(&Process { rank: Some(1), pid: 200, started: adjusted, ..process() }),
    ])
}

#[test]
fn every_record_of_every_rank_is_on_one_clock() {
    let job = ranks();
    let summary = job.convert(ALL_FORMATS);
    assert!(summary.contains("3 ranks on 2 hosts"), "{summary}");
    let starts = [at(1000), at(1000), at(1000) + HOUR];

    let [kernels, calls, statistics] = job.csv([
        ("kernel_trace", "Rank Host Process_Id Start_Timestamp"),
        ("hsa_api_trace", "Rank Process_Id"),
        ("kernel_stats", "Name Calls TotalDurationNs"),
    ]);
    let expected =
        json!([[0, "a", 100, starts[0]], [1, "a", 200, starts[1]], [2, "b", 100, starts[2]]]);
    assert_eq!(json!([kernels[0], kernels[2], kernels[4]]), expected);
    assert_eq!(calls, json!([[0, 100], [1, 200], [2, 100]]));
    assert_eq!(statistics, json!([[GEMM, 3, 9000], ["fill", 3, 3000]]));

    let tool = job.json();
    let start =
        |rank: usize| &tool[rank]["buffer_records"]["kernel_dispatch"][0]["start_timestamp"];
    assert_eq!(json!([0, 1, 2].map(start)), json!(starts));
    assert_eq!(tool[2]["metadata"]["rocprof_rs"]["clock_shift"], HOUR);

    let [launches, counted, dangling] = job.sql([
        "SELECT hostname, kernels.pid, kernels.start FROM kernels JOIN regions USING (stack_id) \
         JOIN rocpd_info_node node ON node.id = kernels.nid WHERE dispatch_id = 1 ORDER BY 1, 2",
        "SELECT value FROM counters_collection WHERE counter_name = 'SQ_WAVES'",
        "PRAGMA foreign_key_check",
    ]);
    let expected = json!([["a", 100, starts[0]], ["a", 200, starts[1]], ["b", 100, starts[2]]]);
    assert_eq!([launches, counted, dangling], [expected, json!(vec![[41.0]; 3]), json!([])]);

    let [arrows, slices] = job.perfetto([
        "SELECT process.name, b.ts, b.ts - a.ts FROM flow JOIN slice a ON a.id = slice_out \
         JOIN slice b ON b.id = slice_in JOIN thread_track ON thread_track.id = a.track_id \
         JOIN thread USING (utid) JOIN process USING (upid) WHERE b.name LIKE '%gemm%' ORDER BY 1",
        "SELECT count(*) FROM slice WHERE category != 'rocprof-rs'",
    ]);
    let expected = json!([
        ["train (rank 0, pid 100 on a)", starts[0], 900],
        ["train (rank 1, pid 200 on a)", starts[1], 900],
        ["train (rank 2, pid 100 on b)", starts[2], 900],
    ]);
    assert_eq!([arrows, slices], [expected, json!([[36]])]);
}

#[test]
fn each_process_of_a_database_has_a_guid_and_of_an_archive_a_group() {
    let job = ranks();
    job.convert("-f rocpd otf2");
    let [kernels, ranks] = job.sql([
        "SELECT count(*), count(DISTINCT pid) FROM kernels GROUP BY guid",
        "SELECT rank, hostname FROM processes ORDER BY rank",
    ]);
    assert_eq!([kernels, ranks], [json!(vec![[2, 1]; 3]), json!([[0, "a"], [1, "a"], [2, "b"]])]);
    let locations = job.otf2();
    let threads = locations
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it[1].as_str().unwrap().starts_with("worker"));
    let groups = [
        "train (rank 0, pid 100 on a)",
        "train (rank 1, pid 200 on a)",
        "train (rank 2, pid 100 on b)",
    ];
    assert_eq!(Vec::from_iter(threads.map(|it| it[0].clone())), groups);
}

#[test]
fn a_recording_named_twice_counts_once() {
    let job = ranks();
    let summary = job.run("in in/0.rprec ./in/../in/1.rprec -d deep/er").success().stderr;
    assert!(summary.contains("3 ranks"), "{summary}");
    assert!(job.path("deep/er/merged_results.db").exists());
}
