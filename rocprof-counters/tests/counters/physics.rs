//! Metrics against what must be so: the work of known kernels, and the bounds of each unit.

use std::collections::BTreeSet;
use std::rc::Rc;

use rocprof_counters::{Definition, Gpu};

use crate::builtin;
use crate::captures::{self, Dispatch};

const COPIED_KIB: f64 = 8192.0;

/// Ratios of two times that are nearly equal, where the capture has each from another run of the kernel.
const RULED_OUT_BY_PASSES: [(&str, &str); 2] = [("gfx90a", "WaveDepWait"), ("gfx950", "GPU_UTIL")];

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64, what: &str) {
    assert!((value - expected).abs() <= tolerance * expected, "{what}: {value}, not {expected}");
}

/// No capture of gfx950 counts reads by size, so there they are all given this one.
fn with_reads_of(bytes: u32, dispatch: &Dispatch) -> Dispatch {
    let mut dispatch = dispatch.clone();
    if dispatch.architecture() == "gfx950" {
        let reads = dispatch.totals["TCC_EA0_RDREQ"];
        for size in [64, 128] {
            let count = if size == bytes { reads } else { 0.0 };
            dispatch.totals.insert(format!("TCC_EA0_RDREQ_{size}B"), count);
        }
    }
    dispatch
}

/// The most that a metric can be.
fn ceiling(dispatch: &Dispatch, name: &str) -> f64 {
    let constant = |name| dispatch.value(name);
    match dispatch.counters.get(name).unwrap().unit().unwrap() {
        _ if RULED_OUT_BY_PASSES.contains(&(dispatch.architecture(), name)) => f64::INFINITY,
        "%" => 100.0,
        // That one is of lost cycles to useful ones, not of a part to the whole.
        "ratio" if name != "LdsBankConflict" => 1.0,
        "lanes" if !name.ends_with("_sum") => constant("wave_front_size"),
        "waves/CU" => constant("max_waves_per_simd") * constant("simd_per_cu"),
        "cycles" if name.ends_with("Latency") || name == "WaveDuration" => {
            dispatch.totals["GRBM_GUI_ACTIVE"] / constant("num_xcc")
        }
        _ => f64::INFINITY,
    }
}

#[test]
fn no_metric_is_negative_or_above_what_its_unit_allows() {
    let Some(mut runs) = captures::small_kernels() else { return };
    runs.extend(captures::copies().unwrap());
    runs.extend(captures::matrix_kernels().unwrap());
    runs.extend([captures::mixbench().unwrap(), captures::language_model().unwrap()]);

    let (mut computed, mut nonzero) = (BTreeSet::new(), BTreeSet::new());
    for run in &runs {
        let counters = &run[0].counters;
        let metrics =
            counters.iter().filter(|it| matches!(it.definition(), Definition::Formula(_)));
        let names: Vec<_> = metrics.map(|it| it.name()).collect();
        let mut evaluator = counters.compile(&names).unwrap();
        for dispatch in run {
            let values = names.iter().zip(dispatch.evaluate(&mut evaluator));
            for (&name, value) in values.filter(|(_, value)| !value.is_nan()) {
                // Spreading a total over instances rounds it.
                let range = -1e-9..=ceiling(dispatch, name) * (1.0 + 1e-9);
                let (architecture, kernel) = (dispatch.architecture(), &dispatch.kernel);
                assert!(range.contains(&value), "{name} is {value} on {architecture} for {kernel}");
                computed.insert(name);
                nonzero.extend((value > 1e-9).then_some(name));
            }
        }
    }
    let sums = computed.iter().filter(|name| name.ends_with("_sum")).count();
    nonzero.retain(|name| !name.ends_with("_sum"));
    // So that a column which is no longer found cannot empty the test.
    assert_eq!((sums, computed.len() - sums, nonzero.len()), (124, 97, 77));
}

#[test]
fn a_copy_of_8_mib_reads_and_writes_8_mib() {
    let Some(runs) = captures::copies() else { return };
    for run in runs {
        let architecture = run[0].architecture();
        // On gfx950 it took 65,640 reads, which cannot hold 8 MiB unless nearly all are of 128 bytes.
        for copy in run.iter().map(|it| with_reads_of(128, it)) {
            // The kernel's code and arguments are read too.
            let extra = copy.value("FETCH_SIZE") - COPIED_KIB;
            assert!((0.0..32.0).contains(&extra), "{extra} KiB more on {architecture}");
            assert_eq!(copy.value("WRITE_REQ_32B") * 32.0, copy.value("WRITE_SIZE") * 1024.0);
            assert_near(copy.value("VALUUtilization"), 100.0, 1e-9, architecture);
        }
        // Some of what a copy writes may stay in the cache.
        let written = run.iter().map(|copy| copy.value("WRITE_SIZE")).fold(0.0, f64::max);
        assert_eq!(written, COPIED_KIB, "{architecture}");
    }
}

#[test]
fn each_wave_of_a_copy_loads_once_and_stores_once() {
    let Some([_, gfx90a, ..]) = captures::copies() else { return };
    for copy in gfx90a {
        let names = ["Wavefronts", "FlatVMemInsts", "VFetchInsts", "VWriteInsts", "LDSInsts"];
        let expected = [copy.totals["Grid_Size"] / 64.0, 2.0, 0.0, 0.0, 0.0];
        for (name, expected) in names.into_iter().zip(expected) {
            assert!((copy.value(name) - expected).abs() < 1e-9, "{name}: {}", copy.value(name));
        }
    }
}

#[test]
fn bandwidth_is_the_bytes_read_and_written_in_a_cycle() {
    let Some(copies) = captures::copies() else { return };
    let matrices = captures::matrix_kernels().unwrap();
    for dispatch in copies[1..].iter().chain(&matrices).flatten() {
        for dispatch in [64, 128].map(|bytes| with_reads_of(bytes, dispatch)) {
            let bytes = (dispatch.value("FETCH_SIZE") + dispatch.value("WRITE_SIZE")) * 1024.0;
            let cycles = dispatch.totals["GRBM_GUI_ACTIVE"] / dispatch.value("num_xcc");
            assert_near(dispatch.value("BANDWIDTH_EA"), bytes / cycles, 1e-9, &dispatch.kernel);
        }
    }
}

#[test]
fn a_kernel_of_known_arithmetic_has_its_operations_and_bytes() {
    let Some(run) = captures::mixbench() else { return };
    let elements = f64::from(1 << 25);
    for rounds in [0, 8, 64, 512] {
        let name = format!("<double, 256, 8u, {rounds}u>");
        let kernel = run.iter().find(|it| it.kernel.contains(&name)).unwrap();
        let on_addresses = kernel.totals["SQ_INSTS_VALU_INT64"] * 64.0;
        let operations = elements * f64::from(2 * rounds + 1);
        assert_near(kernel.value("TOTAL_64_OPS") - on_addresses, operations, 1e-9, &name);
        assert_near(kernel.value("FETCH_SIZE") * 1024.0, elements * 8.0, 1e-4, &name);
    }
}

#[test]
fn a_busy_matrix_unit_does_arithmetic() {
    let Some(runs) = captures::matrix_kernels() else { return };
    for mut dispatch in runs.into_iter().flatten() {
        // These were not captured, and can only add.
        let unknown = ["F6F4", "XF32"].map(|it| (format!("SQ_INSTS_VALU_MFMA_MOPS_{it}"), 0.0));
        dispatch.totals.extend(unknown);
        // A unit does 512 operations a cycle on gfx942's bfloat16, and up to 2,048 on gfx950's 8-bit floats.
        let rate = dispatch.value("MfmaFlops") / dispatch.totals["SQ_VALU_MFMA_BUSY_CYCLES"];
        assert!([512.0, 1024.0, 2048.0].contains(&rate), "{rate} for {}", dispatch.kernel);
    }
}

#[test]
fn an_active_compute_unit_holds_no_fewer_waves_than_the_average_one() {
    let Some(mixbench) = captures::mixbench() else { return };
    // On gfx90a their cycles are from one pass and their level from another, which both share.
    for run in [mixbench, captures::language_model().unwrap()] {
        for dispatch in run {
            let active = dispatch.value("MeanOccupancyPerActiveCU");
            let average = dispatch.value("MeanOccupancyPerCU");
            assert!(active >= average, "{active} < {average} for {}", dispatch.kernel);
        }
    }
}

/// A GPU that was active for 1,000 cycles, with these totals of other events.
fn imagined(architecture: &str, totals: &[(&str, f64)]) -> Dispatch {
    let totals = totals.iter().map(|&(name, total)| (name.to_owned(), total)).collect();
    let counters = Rc::new(builtin(architecture));
    let mut dispatch = Dispatch { counters, kernel: String::new(), totals };
    dispatch.totals.insert("GRBM_GUI_ACTIVE".into(), 1000.0 * dispatch.value("num_xcc"));
    dispatch
}

/// No capture has these events, or has them by instance.
#[test]
fn what_lasts_the_whole_time_is_100_percent() {
    let mut checked = 0;
    for architecture in Gpu::architectures() {
        let gpu = imagined(architecture, &[]);
        let is_gfx9 = architecture.starts_with("gfx9");
        let (simds, life) = (gpu.value("simd_count"), if is_gfx9 { 250.0 } else { 1000.0 });
        let waves = simds * gpu.value("max_waves_per_simd");
        let caches = gpu.counters.gpu().block("TCP").map_or(0, |it| it.shape().count()) as f64;
        let full = imagined(
            architecture,
            &[
                ("SQ_WAVES", waves),
                ("SQ_WAVE_CYCLES", waves * life),
                ("SQ_WAIT_INST_LDS", waves * life),
                (if is_gfx9 { "SQ_ACTIVE_INST_VALU" } else { "SQ_INST_CYCLES_VALU" }, simds * life),
                ("TCP_TCP_TA_DATA_STALL_CYCLES", caches * 1000.0),
            ],
        );
        let names = [
            "OccupancyPercent",
            "ALUStalledByLDS",
            "VALUBusy",
            "ValuPipeIssueUtil",
            "MemUnitStalled",
        ];
        for name in names.into_iter().filter(|name| full.counters.get(name).is_some()) {
            assert_near(full.value(name), 100.0, 1e-9, &format!("{name} on {architecture}"));
            checked += 1;
        }
    }
    assert_eq!(checked, 67);
}

#[test]
fn operations_of_every_width_count_the_same_kinds_of_instruction() {
    for bits in [16, 32, 64] {
        let mut evaluator = builtin("gfx942").compile([format!("TOTAL_{bits}_OPS")]).unwrap();
        evaluator.set_inputs(|input, values| values.fill(input.name().contains("TRANS").into()));
        assert_eq!(evaluator.evaluate().next().unwrap().2[0], 64.0, "{bits} bits");
    }
}
