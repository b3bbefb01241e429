//! Decodes the largest captured thread traces on one core: to totals, and to whole waves.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::time::Duration;

use criterion::{Bencher, Criterion, Throughput};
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

fn thread_time() -> Duration {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is writable.
    assert_eq!(unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut now) }, 0);
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}

/// Counts this thread's CPU time, so that other work on the machine matters less.
fn measure<'a>(
    bencher: &mut Bencher,
    streams: impl Iterator<Item = &'a Vec<u8>> + Clone,
    work: impl Fn(&[u8]),
) {
    bencher.iter_custom(|rounds| {
        let start = thread_time();
        (0..rounds).flat_map(|_| streams.clone()).for_each(|stream| work(stream));
        thread_time() - start
    });
}

fn main() {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for capture in CAPTURES.into_iter().flat_map(captures) {
        let streams = || capture.streams.values();
        let mut group = criterion.benchmark_group(format!("thread_trace/{}", capture.name));
        group.throughput(Throughput::BytesDecimal(streams().map(|it| it.len() as u64).sum()));
        group.bench_function("totals", |bencher| {
            measure(bencher, streams(), |stream| {
                drop(black_box(Totals::of(stream, &capture).unwrap()))
            });
        });
        group.bench_function("waves", |bencher| {
            measure(bencher, streams(), |stream| {
                decode(stream, &capture, |event| drop(black_box(event))).unwrap()
            });
        });
    }
    criterion.final_summary();
}
