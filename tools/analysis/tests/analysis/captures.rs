//! Real timelines against TraceLens, and real counters against rocprofiler-compute.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use rocprof_analysis::{Kernel, Verdict};
use rocprof_testkit::shared;

use crate::{analyze, ids};

type Row = HashMap<String, String>;

fn expected(folder: &Path) -> Vec<Row> {
    csv::Reader::from_path(folder.join("expected.csv"))
        .unwrap()
        .deserialize()
        .map(Result::unwrap)
        .collect()
}

#[test]
fn time_splits_equal_tracelens() {
    for name in ["timeline-bert-mi300", "timeline-gpu-only-mi210"] {
        let Some(folder) = shared(format!("data/analysis/{name}")) else { return };
        let (gpu, rows) = (analyze(folder.join("inputs")).gpus.remove(0), expected(&folder));
        for (kind, ours) in [
            ("computation_time", gpu.compute_ns),
            ("exposed_comm_time", gpu.communication_ns),
            ("exposed_memcpy_time", gpu.copy_ns),
            ("idle_time", gpu.idle_ns),
            ("total_time", gpu.total_ns),
        ] {
            let theirs = rows.iter().find(|row| row["type"] == kind).unwrap()["time ms"]
                .parse::<f64>()
                .unwrap()
                * 1e6;
            println!("{name}, {kind}: {ours} ns against {theirs:.1}");
            assert!((ours as f64 - theirs).abs() <= theirs * 1e-4);
        }
    }
}

/// Our value and share of peak for one of its metrics, if we have that.
fn ours(kernel: &Kernel, metric: &str) -> Option<[Option<f64>; 2]> {
    let name = match metric {
        "flops" => return Some([kernel.metrics.flops, None]),
        "hbm_bytes" => return Some([kernel.metrics.hbm_bytes, None]),
        "ai_hbm" => return Some([kernel.metrics.intensity, None]),
        "VALU Active Threads" => {
            return Some([
                kernel.metrics.active_lanes_percent.map(|it| it * 0.64),
                kernel.metrics.active_lanes_percent,
            ]);
        }
        "VALU Utilization" if kernel.time.count == 1 => "vector busy".into(),
        "VALU FLOPs" => "vector FLOPs".into(),
        "VALU IOPs" => "vector integer".into(),
        "MFMA IOPs (Int8)" => "matrix I8".into(),
        "vL1D Cache BW" => "L1".into(),
        "L2 Cache BW" => "L2".into(),
        "L2-Fabric Read BW" => "HBM reads".into(),
        "L2-Fabric Write BW" => "HBM writes".into(),
        _ => format!("matrix {}", metric.strip_prefix("MFMA FLOPs (")?.strip_suffix(')')?),
    };
    let rate = kernel.metrics.rates.iter().find(|rate| rate.name == name);
    Some([rate.map(|it| it.value), rate.and_then(|it| it.percent_of_peak)])
}

#[test]
fn flops_bytes_and_shares_of_peak_equal_rocprofiler_computes() {
    for (name, least) in [
        ("mixbench-mi200", 800),
        ("vcopy-mi200", 25),
        ("vcopy-mi300x", 25),
        ("vcopy-mi350", 15),
        ("vcopy-mi100", 6),
    ] {
        let Some(folder) = shared(format!("data/analysis/{name}")) else { return };
        let (analysis, mut compared) = (analyze(folder.join("inputs")), 0);
        for row in expected(&folder) {
            let is_named = |kernel: &&Kernel| {
                row["kernel"]
                    .strip_prefix(&kernel.name)
                    .is_some_and(|rest| ["", ".kd", " [clone .kd]", " (.kd)"].contains(&rest))
            };
            let kernel = analysis.kernels.iter().find(is_named).unwrap();
            for (ours, column) in
                ours(kernel, &row["metric"]).into_iter().flatten().zip(["value", "pct_of_peak"])
            {
                let Some(theirs) = row[column].parse::<f64>().ok().filter(|it| it.is_finite())
                else {
                    continue;
                };
                // Its times have half nanoseconds, where two passes disagree.
                assert!(
                    ours.is_some_and(|ours| (ours - theirs).abs() <= 1e-6 + 1e-4 * theirs),
                    "{name}: {ours:?} for {column} of {row:?}"
                );
                compared += 1;
            }
        }
        println!("{name}: {compared} figures");
        assert!(compared >= least);
        assert_eq!(ids(&analysis), [""; 0], "{name}");
    }
}

#[test]
fn mixbench_turns_from_memory_to_compute_as_its_intensity_rises() {
    let Some(folder) = shared("data/analysis/mixbench-mi200/inputs") else { return };
    let analysis = analyze(folder);
    let roofline = &analysis.rooflines[0];
    assert_eq!((roofline.is_measured, roofline.hbm_gb_per_s), (true, 1404.933));
    for numbers in ["float", "double", "__half2", "int"] {
        let start = format!("void benchmark_func<{numbers}, 256, 8u, ");
        let rounds = |kernel: &Kernel| {
            kernel.name.strip_prefix(&start)?.split('u').next()?.parse::<u32>().ok()
        };
        let mut sweep = Vec::from_iter(
            analysis.kernels.iter().filter_map(|it| Some((rounds(it)?, it.metrics.verdict?))),
        );
        sweep.sort_by_key(|it| it.0);
        let mut verdicts =
            Vec::from_iter(sweep.iter().map(|it| it.1).filter(|it| *it != Verdict::Balanced));
        verdicts.dedup();
        assert_eq!(verdicts, [Verdict::MemoryBound, Verdict::ComputeBound], "{sweep:?}");
    }
}

#[test]
fn a_workload_with_rounded_times_keeps_its_counters() {
    let Some(folder) = shared("data/counters/vcopy/gfx942_mi300x") else { return };
    let analysis = analyze(folder);
    assert_eq!(analysis.kernels[0].time.count, 3);
    assert!(analysis.kernels[0].metrics.hbm_bytes > Some(0.0));
    assert!(analysis.warnings[0].starts_with("3 kernels count as taking no time"));
}

#[test]
fn the_one_real_kernel_with_a_bank_conflict_is_measured_as_such() {
    let Some(folder) = shared("data/rocprofv3/mi355x_lds_counters") else { return };
    let analysis = analyze(folder);
    let conflicts = Vec::from_iter(
        analysis
            .kernels
            .iter()
            .filter(|it| it.metrics.lds_conflicts > Some(0.0))
            .map(|it| &it.name),
    );
    assert_eq!(conflicts, ["micro_tk(micro_globals)"]);
}

/// No capture has such kernels, so the counters of a real one are changed.
#[test]
fn conflicts_and_divergence_are_found_in_a_real_workload() {
    let Some(real) = shared("data/analysis/vcopy-mi200/inputs") else { return };
    for (changes, id) in [
        ([("SQ_LDS_BANK_CONFLICT", "3000"), ("SQ_LDS_IDX_ACTIVE", "4000")], "lds-conflicts"),
        ([("SQ_THREAD_CYCLES_VALU", "1600"), ("SQ_ACTIVE_INST_VALU", "100")], "divergence"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(real.join("sysinfo.csv"), folder.path().join("sysinfo.csv")).unwrap();
        let (mut reader, mut writer) = (
            csv::Reader::from_path(real.join("pmc_perf.csv")).unwrap(),
            csv::Writer::from_path(folder.path().join("pmc_perf.csv")).unwrap(),
        );
        let names = reader.headers().unwrap().clone();
        writer.write_record(&names).unwrap();
        for row in reader.records().map(Result::unwrap) {
            writer
                .write_record(names.iter().zip(&row).map(|(name, value)| {
                    changes.iter().find(|it| it.0 == name).map_or(value, |it| it.1)
                }))
                .unwrap();
        }
        drop(writer);
        let analysis = analyze(folder.path());
        assert_eq!((ids(&analysis), analysis.rooflines[0].is_measured), (vec![id], false));
    }
}

#[test]
fn a_model_that_is_bound_by_its_launches_is_told_so() {
    let Some(folder) = shared("data/analysis/timeline-bert-mi300/inputs") else { return };
    let analysis = analyze(folder);
    assert_eq!(ids(&analysis), ["gpu-idle", "tiny-kernels"]);
    assert_eq!(
        (&*analysis.ranges[0].name, analysis.ranges[0].kernel_count),
        ("ProfilerStep#6", 60)
    );
}
