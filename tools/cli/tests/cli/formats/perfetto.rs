//! What Perfetto's trace processor makes of our traces.

use rocprof_recording::{ApiCall, Marker, MarkerKind, MemoryCopy};
use serde_json::{Value, json};

use super::Job;
use super::fixture::{self, GEMM, HOUR, activity, at, call, dispatch, marker, process, recording};

#[test]
fn slices_arrows_counters_and_clocks_are_right() {
    let job = Job::new(&[fixture::everything(&process())]);
    job.convert("-f pftrace");
    let [slices, arrows, counters, details, clocks] = job.perfetto([
        &format!(
            "SELECT coalesce(track.name, thread.name), slice.name, ts - {}, dur, depth FROM slice \
             JOIN track ON track.id = track_id LEFT JOIN thread_track ON thread_track.id = track_id \
             LEFT JOIN thread USING (utid) WHERE category != 'rocprof-rs' ORDER BY ts",
            at(0)
        ),
        "SELECT a.name, b.name FROM flow JOIN slice a ON a.id = slice_out \
         JOIN slice b ON b.id = slice_in ORDER BY b.ts",
        &format!(
            "SELECT name, ts - {}, value FROM counter \
             JOIN counter_track ON counter_track.id = track_id ORDER BY name, ts",
            at(0)
        ),
        &format!(
            "SELECT {} FROM slice WHERE name = 'fill' AND category = 'kernel_dispatch'",
            ["grid", "grid_size", "dispatch_id", "agent", "delta_ns"]
                .map(|name| format!("extract_arg(arg_set_id, 'debug.{name}') AS {name}"))
                .join(", ")
        ),
        "SELECT extract_arg(arg_set_id, 'debug.clock'), to_monotonic(ts), to_realtime(ts) \
         FROM slice WHERE name = 'Recording began'",
    ]);
    let expected = json!([
        ["Memory operations", "MEMORY_ALLOCATION_ALLOCATE", 10, 10, 0],
        ["Markers", "forward", 50, 450, 0],
        ["worker", "hipLaunchKernel", 100, 100, 0],
        ["worker", "hsa_signal_store", 120, 10, 1],
        ["worker", "hipLaunchKernel", 300, 50, 0],
        ["worker", "hipMemcpy", 400, 70, 0],
        ["Markers", "here", 480, 0, 1],
        ["Memory operations", "SCRATCH_MEMORY_ALLOC", 900, 50, 0],
        ["Agent 3: Stream 12", GEMM, 1000, 3000, 0],
        ["Agent 3: Queue 11", "fill", 4000, 1000, 0],
        ["Agent 3: Stream 12", "MEMORY_COPY_HOST_TO_DEVICE", 6000, 2000, 0],
        ["Memory operations", "MEMORY_ALLOCATION_FREE", 9000, 100, 0],
    ]);
    assert_eq!(slices, expected);
    let copy = ["hipMemcpy", "MEMORY_COPY_HOST_TO_DEVICE"];
    assert_eq!(arrows, json!([["hipLaunchKernel", GEMM], ["hipLaunchKernel", "fill"], copy]));
    let expected = json!([
        ["ALLOCATE BYTES on Agent [3] (GPU)", 20, 8192.0],
        ["ALLOCATE BYTES on Agent [3] (GPU)", 9100, 0.0],
        ["Agent [3] PMC Busy", 1000, 0.25],
        ["Agent [3] PMC Busy", 4000, 0.0],
        ["Agent [3] PMC SQ_WAVES", 1000, 41.0],
        ["Agent [3] PMC SQ_WAVES", 4000, 0.0],
        ["COPY BYTES to Agent [3] (GPU)", 6000, 4096.0],
        ["COPY BYTES to Agent [3] (GPU)", 8000, 0.0],
        ["SCRATCH MEMORY on Agent [3] (GPU)", 950, 256.0],
    ]);
    assert_eq!(counters, expected);
    assert_eq!(details, json!([["1024x6x5", 30720, 2, "Agent-3", 1000]]));
    assert_eq!(clocks, json!([["CLOCK_BOOTTIME", HOUR, 1000 * HOUR]]));
}

#[test]
fn slices_keep_their_times_however_they_overlap_or_tie() {
    let mut state = 1_u64;
    let mut random = |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % below
    };
    let mut expected = Vec::new();
    let job = Job::new(&[recording(&process(), |writer| {
        for id in 1..=2000 {
            // Mostly in order of their ends, as real ones are, and crowded enough to tie often.
            let end = 20 + id / 4 + random(3);
            let start = end - if random(4) == 0 { random(20) } else { random(2) };
            match random(4) {
                0 => writer.push(&call(7, id, start, end)),
                1 => writer.push(&marker(b"range", id, start, end)),
                2 => writer.push(&dispatch(id, 4, activity(id, start, end))),
                _ => {
                    let kind = MarkerKind::ProcessRange;
                    writer.push(&Marker { kind, ..marker(b"range", id, start, end) });
                }
            }
            expected.push(json!([id, at(start), end - start]));
        }
    })]);
    job.convert("-f pftrace --group-by-queue");
    let [slices, rows] = job.perfetto([
        "SELECT extract_arg(arg_set_id, 'debug.corr_id') AS corr, ts, dur FROM slice \
         WHERE category != 'rocprof-rs' ORDER BY corr",
        "SELECT DISTINCT track.name FROM slice JOIN track ON track.id = track_id \
         WHERE slice.name = 'fill'",
    ]);
    assert_eq!(slices, Value::from(expected));
    assert_eq!(rows, json!([["Agent 3: Queue 11"]]));
}

#[test]
fn copies_that_overlap_add_up() {
    let job = Job::new(&[recording(&process(), |writer| {
        for (id, start, end, bytes) in [(1, 20, 30, 7), (2, 10, 40, 100)] {
            let copy =
                MemoryCopy { destination_agent: fixture::GPU, bytes, ..MemoryCopy::default() };
            writer.push(&MemoryCopy { activity: activity(id, start, end), ..copy });
        }
    })]);
    job.convert("-f pftrace");
    let [values] = job.perfetto(["SELECT ts, CAST(value AS INT) FROM counter ORDER BY ts"]);
    assert_eq!(values, json!([[at(10), 100], [at(20), 107], [at(30), 100], [at(40), 0]]));
}

#[test]
fn ranges_are_drawn_where_the_gpu_did_their_work() {
    let job = Job::new(&[recording(&process(), |writer| {
        writer.push(&marker(b"step", 1, 0, 100));
        writer.push(&Marker { ancestor: 1, ..marker(b"forward", 2, 10, 50) });
        writer.push(&ApiCall { ancestor: 2, ..call(7, 3, 20, 30) });
        writer.push(&marker(b"idle", 4, 200, 300));
        for (id, launch, start) in [(1, 3, 1000), (2, 3, 2000), (3, 1, 3000), (4, 9, 4000)] {
            writer.push(&dispatch(id, 4, activity(launch, start, start + 500)));
        }
    })]);
    job.convert("-f pftrace");
    let [slices] = job.perfetto([
        "SELECT slice.name, ts, dur, track.name FROM slice JOIN track ON track.id = track_id \
        WHERE category = 'gpu_range' ORDER BY dur",
    ]);
    assert_eq!(
        slices,
        json!([
            ["forward", at(1000), 1500, "Agent 3: Ranges"],
            ["step", at(1000), 2500, "Agent 3: Ranges"]
        ])
    );
}
