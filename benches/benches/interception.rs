//! The time of each operation on the calling thread, with no tool, the Rust API and the C library.
#![allow(missing_docs, reason = "criterion's macros")]

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use rocprof_benches::{Bench, ROWS, Threads, Tool};

fn interception(criterion: &mut Criterion) {
    let bench = Bench::prepare().unwrap();
    for row in ROWS.iter().filter(|row| matches!(row.threads, Threads::Calling | Threads::All)) {
        let mut group = criterion.benchmark_group(row.name);
        group.sample_size(10).sampling_mode(SamplingMode::Flat);
        group.warm_up_time(Duration::from_millis(1)).measurement_time(Duration::from_millis(200));
        // Starting the process takes far longer than an operation, so a run has a fixed length.
        let count = if row.case.work.contains("call") || row.case.work == "range" {
            1_000_000
        } else {
            4096
        };
        for (name, tool) in [("no tool", Tool::None), ("Rust", Tool::Rust), ("C", bench.shipped())]
        {
            if tool != Tool::Rust || row.case.mode != "counters" {
                let each = || {
                    bench.run(&tool, row.case, count).and_then(|report| report.get("ns")).unwrap()
                };
                let time = |iterations| Duration::from_secs_f64(each() * iterations as f64 / 1e9);
                group.bench_function(name, |bencher| bencher.iter_custom(time));
            }
        }
    }
}

criterion_group!(benches, interception);
criterion_main!(benches);
