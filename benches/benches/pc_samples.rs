//! Raw PC samples to correlated records in the C layout, on one thread, beside a plain copy of the same bytes.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rocprof_benches::samples::*;
use rocprof_pcs::parse::{Batch, Format};

fn pc_samples(criterion: &mut Criterion) {
    for (name, each) in [("long_kernels", OF_A_LONG_KERNEL), ("short_kernels", OF_A_SHORT_KERNEL)] {
        let (tables, raw) = (tables(), raw_samples(each));
        let mut copy = raw.clone();
        let mut group = criterion.benchmark_group(format!("pc_samples/{name}"));
        group.throughput(Throughput::Elements(SAMPLES));
        group.bench_function("plain_copy", |bencher| {
            bencher.iter(|| black_box(&mut copy).copy_from_slice(black_box(&raw)));
        });
        for (architecture, method) in FORMATS {
            let mut batch =
                Batch::new(Format::new(architecture, method).expect("these GPUs have samples"));
            group.bench_function(format!("{architecture}_{method}"), |bencher| {
                bencher.iter(|| parse(&mut batch, &raw, &tables));
            });
        }
    }
}

criterion_group!(benches, pc_samples);
criterion_main!(benches);
