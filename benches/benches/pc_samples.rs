//! Raw PC samples to correlated records in the C layout, on one thread, beside a plain copy of the
//! same bytes. Neighbouring samples belong to different dispatches, queues and code objects.
//! The parser takes them a portion at a time, as it does in the service.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, Format, PORTION, RingSlot};
use rocprof_pcs::{DispatchIds, Method};

/// 4 MiB, the size of the deliveries that AMD's library asks the runtime for.
const SAMPLES: u64 = 1 << 16;
const QUEUES: u64 = 4;
const RING: u64 = 1024;
const CODE_OBJECTS: u64 = 16;
const CODE_BYTES: u64 = 1 << 20;

fn tables() -> (CodeMap, Dispatches) {
    let (mut code, mut dispatches) = (CodeMap::default(), Dispatches::default());
    for id in 1..=CODE_OBJECTS {
        code.insert(id, id * CODE_BYTES..(id + 1) * CODE_BYTES, id * CODE_BYTES);
    }
    for id in 0..QUEUES * RING {
        let ids = DispatchIds { dispatch_id: id + 1, correlation_id: id + 1, external_id: 0 };
        dispatches.submitted(RingSlot::new(id / RING, id % RING), ids);
    }
    (code, dispatches)
}

/// Valid samples from queues that take turns, each running one kernel after another.
fn raw_samples(per_kernel: u64) -> Vec<u8> {
    let sample = |number: u64| {
        let noise = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (queue, packet) = (number % QUEUES, number / QUEUES / per_kernel);
        let address = (1 + (queue + packet) % CODE_OBJECTS) * CODE_BYTES + (noise >> 48) * 4;
        let hardware_id_and_snapshot = noise & !(1 << (32 + 26)) | 1 << 32;
        [address, !0, noise, noise, hardware_id_and_snapshot, noise, number, queue << 32 | packet]
    };
    (0..SAMPLES).flat_map(sample).flat_map(u64::to_le_bytes).collect()
}

fn pc_samples(criterion: &mut Criterion) {
    // AMD's own benchmark has 8,192 samples of each kernel.
    parse(criterion, "long_kernels", &raw_samples(8192));
    parse(criterion, "short_kernels", &raw_samples(SAMPLES / QUEUES / RING));
}

fn parse(criterion: &mut Criterion, name: &str, raw: &[u8]) {
    let (code, dispatches) = tables();
    let mut copy = raw.to_vec();
    let mut group = criterion.benchmark_group(format!("pc_samples/{name}"));
    group.throughput(Throughput::Elements(SAMPLES));
    group.bench_function("plain_copy", |bencher| {
        bencher.iter(|| {
            black_box(&mut copy).copy_from_slice(black_box(raw));
        });
    });
    for (architecture, method) in [
        ("gfx942", Method::HostTrap),
        ("gfx942", Method::Stochastic),
        ("gfx1201", Method::Stochastic),
    ] {
        let mut batch =
            Batch::new(Format::new(architecture, method).expect("these GPUs have samples"));
        group.bench_function(format!("{architecture}_{method}"), |bencher| {
            bencher.iter(|| {
                let parse = |portion| {
                    batch.clear();
                    batch.parse(portion, &code, &dispatches);
                    black_box(&batch).records().count() as u64
                };
                assert_eq!(black_box(raw).chunks(PORTION).map(parse).sum::<u64>(), SAMPLES);
            });
        });
    }
}

criterion_group!(benches, pc_samples);
criterion_main!(benches);
