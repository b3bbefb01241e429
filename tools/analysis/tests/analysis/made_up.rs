//! Traces whose answers are known.

use std::fs::File;

use proptest::prelude::*;
use rocprof_analysis::{Analysis, Diff};
use rocprof_recording::*;

use crate::ids;

const NAMES: [&str; 3] = ["gemm", "ncclDevKernel", "__amd_rocclr_copyBuffer"];

/// One recording for each rank, on a GPU of that architecture.
fn job(ranks: u32, architecture: &str, write: impl Fn(u32, &mut Writer<File>)) -> Analysis {
    let folder = tempfile::tempdir().unwrap();
    for rank in 0..ranks {
        let process = Process { rank: Some(rank), ..Process::default() };
        let mut writer = Writer::new(
            File::create(folder.path().join(format!("{rank}.rprec"))).unwrap(),
            &process,
        );
        writer.push(&Agent { id: 1, is_gpu: true, name: architecture.into(), ..Agent::default() });
        (0..).zip(NAMES).for_each(|(id, name)| {
            writer.push(&Kernel { id, name: name.into(), ..Kernel::default() })
        });
        write(rank, &mut writer);
        writer.into_inner().unwrap();
    }
    crate::analyze(folder.path())
}

fn kernel(kernel: u64, start: u64, end: u64) -> Dispatch<'static> {
    Dispatch {
        activity: Activity { start, end, ..Activity::default() },
        agent: 1,
        kernel,
        ..Dispatch::default()
    }
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(64))]

    #[test]
    fn each_nanosecond_goes_to_the_first_kind_that_was_running(work in prop::collection::vec((0..3u64, 0..300u64, 1..40u64), 1..30)) {
        let gpu = job(1, "gfx942", |_, writer| work.iter().for_each(|&(kind, start, length)| writer.push(&kernel(kind, start, start + length)))).gpus.remove(0);
        let mut parts = [0; 4];
        for now in work.iter().map(|it| it.1).min().unwrap()..work.iter().map(|it| it.1 + it.2).max().unwrap() {
            parts[work.iter().filter(|it| (it.1..it.1 + it.2).contains(&now)).map(|it| it.0).min().unwrap_or(3) as usize] += 1;
        }
        prop_assert_eq!([gpu.compute_ns, gpu.communication_ns, gpu.copy_ns, gpu.idle_ns], parts);
        prop_assert_eq!([gpu.total_ns - parts[..3].iter().sum::<u64>(), gpu.idle_by_cause_ns.values().sum()], [parts[3]; 2]);
    }

    #[test]
    fn any_events_have_an_analysis(
        events in prop::collection::vec((0..7u8, 0..6u64, [prop_oneof![0..50u64, Just(u64::MAX), any::<u64>()], prop_oneof![0..50u64, Just(u64::MAX), any::<u64>()]]), 0..60),
    ) {
        let analysis = job(2, "gfx90a", |rank, writer| {
            for (id, name) in (0..).zip(["hipLaunchKernel", "hipMalloc", "hipFree", "hipMemcpy", "hipDeviceSynchronize"]) {
                writer.push(&Operation { domain: ApiDomain::HipRuntime, id, name: name.into() });
            }
            for &(kind, id, [start, end]) in &events[events.len() * rank as usize / 2..] {
                let activity = Activity { correlation: id, start, end, thread: id as u32 % 2, stream: 0 };
                let sizes = [start as u32, end as u32, 1];
                match kind {
                    0 | 1 => writer.push(&Dispatch { activity, grid: sizes, workgroup: sizes, lds_size: end as u32, ..kernel(id, 0, 0) }),
                    2 => writer.push(&Marker { correlation: id, start, end, message: b"step 1", ..Marker::default() }),
                    3 => writer.push(&MemoryCopy { activity, bytes: start, destination_agent: id % 2, ..MemoryCopy::default() }),
                    4 => writer.push(&CallFacts { correlation: id, address: start, bytes: end, is_pageable: end % 2 == 0, ..CallFacts::default() }),
                    _ => writer.push(&ApiCall { domain: ApiDomain::HipRuntime, operation: id as u16, correlation: id, start, end, ..ApiCall::default() }),
                }
            }
        });
        prop_assert!(analysis.text().lines().all(|line| line.chars().count() <= 100));
        prop_assert!(Diff::new(&analysis, &analysis).regressions(0.0).is_empty());
    }
}

#[test]
fn the_rank_that_others_wait_for_is_named_whatever_their_clocks() {
    for late in [0, 3_000_000] {
        let analysis = job(8, "gfx942", |rank, writer| {
            for step in 0..20 {
                let (start, delay) = (
                    u64::from(rank) * 77_000_000_000 + step * (5_000_000 + late),
                    if rank == 5 { late } else { 0 },
                );
                writer.push(&kernel(0, start + delay, start + delay + 4_000_000));
                writer.push(&kernel(1, start + delay + 4_000_000, start + late + 5_000_000));
            }
        });
        let found = analysis.findings.iter().find(|finding| finding.id == "straggler");
        assert_eq!(
            found.map(|it| (&*it.place.subject, it.stake_ns)),
            (late > 0).then_some(("GPU 0 of rank 5", 19 * late))
        );
        assert!(late > 0 || ids(&analysis).is_empty());
    }
}

/// The waves are those that LLVM works out for such kernels.
#[test]
fn occupancy_names_the_tightest_resource() {
    for (architecture, [vgprs, accum_vgprs, sgprs, lds_size, size], waves, limit) in [
        ("gfx942", [32, 0, 32, 0, 256], 8.0, None),
        ("gfx942", [128, 0, 32, 0, 256], 4.0, Some("VGPRs")),
        ("gfx90a", [128, 128, 32, 0, 256], 2.0, Some("VGPRs")),
        ("gfx942", [32, 0, 112, 0, 256], 7.0, Some("SGPRs")),
        ("gfx942", [32, 0, 32, 32768, 256], 2.0, Some("LDS")),
        ("gfx950", [32, 0, 32, 32768, 256], 5.0, Some("LDS")),
        ("gfx942", [32, 0, 32, 0, 768], 6.0, Some("workgroup size")),
        ("gfx908", [64, 0, 32, 0, 256], 4.0, Some("VGPRs")),
        ("gfx1100", [192, 0, 128, 0, 128], 8.0, Some("VGPRs")),
    ] {
        let analysis = job(1, architecture, |_, writer| {
            writer.push(&Kernel { id: 9, vgprs, accum_vgprs, sgprs, ..Kernel::default() });
            writer.push(&Dispatch { lds_size, workgroup: [size, 1, 1], ..kernel(9, 0, 1) });
        });
        let occupancy = analysis.kernels[0].occupancy.as_ref().unwrap();
        assert_eq!((occupancy.waves_per_simd, occupancy.limit), (waves, limit), "{architecture}");
    }
}

#[test]
fn noise_is_told_from_change() {
    let run = |seed: u64, mean: u64| {
        job(1, "gfx942", |_, writer| {
            for number in 0..400u64 {
                let jitter = (number + seed).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54;
                writer.push(&kernel(0, number << 20, (number << 20) + mean + 20 * jitter));
            }
        })
    };
    let before = run(1, 90_000);
    assert!((2..12).all(|seed| Diff::new(&before, &run(1000 * seed, 90_000)).kernels[0].is_noise));
    assert_eq!(Diff::new(&before, &run(7000, 97_000)).regressions(5.0).len(), 2);
}

#[test]
fn stalls_have_kinds_without_code() {
    let analysis = job(1, "gfx942", |_, writer| {
        let stalled = Stochastic { instruction_type: 15, stall_reason: 3, ..Stochastic::default() };
        for wave in [
            stalled,
            stalled,
            Stochastic { issued: true, instruction_type: 2, ..Stochastic::default() },
        ] {
            writer.push(&PcSample {
                code_object: 4,
                stochastic: Some(wave),
                ..PcSample::default()
            });
        }
    });
    let kinds = Vec::from_iter(
        analysis.hotspots[0].kinds.iter().map(|it| (&*it.name, it.weight, it.stalled)),
    );
    assert_eq!(kinds, [("wait for memory", 2, Some(2)), ("matrix arithmetic", 1, Some(0))]);
}
