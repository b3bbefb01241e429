//! Decodes the largest captured thread traces on one core: to totals, and to whole waves.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use rocprof_att::{Totals, decode};
use rocprof_att_captures::captures;

const CAPTURES: [&str; 6] = [
    "gfx950/rocprofv3_fp4_gemm_m128",
    "gfx942/rocprofv2_flash_mla",
    "gfx950/rocprofv3_torch_randn",
    "gfx950/rocprofv3_fp4_gemm_m32",
    "gfx1100/tinygrad_gemm32",
    "gfx1201/tinygrad_gemm32",
];

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for capture in CAPTURES.into_iter().flat_map(captures) {
        let streams = || capture.streams.values();
        let mut group = criterion.benchmark_group(format!("thread_trace/{}", capture.name));
        group.throughput(Throughput::BytesDecimal(streams().map(|it| it.len() as u64).sum()));
        group.bench_function("totals", |bencher| {
            bencher.iter(|| {
                for stream in streams() {
                    black_box(Totals::of(stream, &capture).unwrap());
                }
            });
        });
        group.bench_function("waves", |bencher| {
            bencher.iter(|| {
                for stream in streams() {
                    decode(stream, &capture, |event| drop(black_box(event))).unwrap();
                }
            });
        });
    }
    criterion.final_summary();
}
