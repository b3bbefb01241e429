//! From a kernel's counters to its FLOPs, bytes, shares of peak and verdict.

use std::collections::HashMap;

use crate::chip::Chip;
use crate::results::{Metrics, Rate, Verdict};

const PRECISIONS: [&str; 3] = ["F16", "F32", "F64"];
/// Kinds of vector instruction, with the operations that each lane does.
const ARITHMETIC: [(&str, f64); 4] =
    [("ADD", 64.0), ("MUL", 64.0), ("TRANS", 64.0), ("FMA", 128.0)];
pub(crate) const MATRIX: [(&str, &str); 7] = [
    ("F16", "matrix F16"),
    ("BF16", "matrix BF16"),
    ("F32", "matrix F32"),
    ("F64", "matrix F64"),
    ("F8", "matrix F8"),
    ("F6F4", "matrix F6F4"),
    ("I8", "matrix I8"),
];

/// Whether anything here reads the counter of that name.
pub(crate) fn is_read(name: &str) -> bool {
    let starts = [
        "SQ_INSTS_",
        "SQ_LDS_",
        "SQC_LDS_",
        "SQ_ACTIVE_INST_VALU",
        "SQ_THREAD",
        "SQ_VALU_",
        "TCC_",
        "TCP_TOTAL_C",
        "GRBM_GUI",
        "FETCH_",
        "WRITE_",
    ];
    starts.iter().any(|start| name.starts_with(start)) && !name.contains('[')
}

pub(crate) fn vector_flops() -> impl Iterator<Item = (String, f64)> {
    PRECISIONS.into_iter().flat_map(|numbers| {
        ARITHMETIC.map(|(kind, each)| (format!("SQ_INSTS_VALU_{kind}_{numbers}"), each))
    })
}

/// One counter's values for one kernel.
#[derive(Clone, Copy, Default)]
pub(crate) struct Readings {
    count: f64,
    total: f64,
    /// Of each value over its launch's time.
    rates: f64,
    timed: f64,
}

impl Readings {
    pub(crate) fn add(&mut self, value: f64, duration: u64) {
        (self.count, self.total) = (self.count + 1.0, self.total + value);
        if duration > 0 {
            (self.timed, self.rates) = (self.timed + 1.0, self.rates + value / duration as f64);
        }
    }
}

/// Each formula is linear, so it gives amounts from mean values, and mean rates from mean rates.
struct Formulas<'a, F> {
    chip: &'a Chip,
    get: F,
}

impl<F: Fn(&str) -> Option<f64>> Formulas<'_, F> {
    fn vector(&self) -> Option<f64> {
        vector_flops().map(|(name, each)| Some(each * (self.get)(&name)?)).sum()
    }

    fn integer(&self) -> Option<f64> {
        Some(64.0 * ((self.get)("SQ_INSTS_VALU_INT32")? + (self.get)("SQ_INSTS_VALU_INT64")?))
    }

    fn matrix(&self, numbers: &str) -> Option<f64> {
        Some(512.0 * (self.get)(&format!("SQ_INSTS_VALU_MFMA_MOPS_{numbers}"))?)
    }

    fn flops(&self) -> Option<f64> {
        let matrix = MATRIX.iter().filter(|it| it.0 != "I8").filter_map(|it| self.matrix(it.0));
        Some(self.vector()? + matrix.sum::<f64>())
    }

    fn requests(&self, kind: &str) -> Option<f64> {
        (self.get)(&format!("TCC_EA0_{kind}")).or_else(|| (self.get)(&format!("TCC_EA_{kind}")))
    }

    fn read(&self) -> Option<f64> {
        let bubbles = || if self.chip.is_cdna_3() { (self.get)("TCC_BUBBLE") } else { Some(0.0) };
        let counted = || {
            let large = self.requests("RDREQ_128B").or_else(bubbles)?;
            Some(64.0 * (self.requests("RDREQ")? + large) - 32.0 * self.requests("RDREQ_32B")?)
        };
        counted().or_else(|| Some(1024.0 * (self.get)("FETCH_SIZE")?))
    }

    fn written(&self) -> Option<f64> {
        let counted = || Some(32.0 * (self.requests("WRREQ")? + self.requests("WRREQ_64B")?));
        counted().or_else(|| Some(1024.0 * (self.get)("WRITE_SIZE")?))
    }

    fn hbm(&self) -> Option<f64> {
        Some(self.read()? + self.written()?)
    }

    fn l1(&self) -> Option<f64> {
        Some(self.chip.line_bytes()[0] * (self.get)("TCP_TOTAL_CACHE_ACCESSES")?)
    }

    fn l2(&self) -> Option<f64> {
        Some(self.chip.line_bytes()[1] * (self.get)("TCC_REQ")?)
    }
}

fn ratio(part: Option<f64>, whole: Option<f64>) -> Option<f64> {
    Some(part? / whole?).filter(|it| it.is_finite())
}

/// `readings` are by the counters' names, without `_sum`.
pub(crate) fn count(chip: &Chip, readings: &HashMap<&str, Readings>) -> Metrics {
    let mean = |name: &str| readings.get(name).map(|it| it.total / it.count);
    let amounts = Formulas { chip, get: &mean };
    let speeds = Formulas {
        chip,
        get: |name: &str| {
            readings.get(name).filter(|it| it.timed > 0.0).map(|it| it.rates / it.timed)
        },
    };
    let rate = |name, value: Option<f64>, peak| {
        Some(Rate { name, value: value?, percent_of_peak: ratio(value.map(|it| 100.0 * it), peak) })
    };
    let cycles = mean("GRBM_GUI_ACTIVE")
        .map(|it| it / f64::from(chip.dies.max(1)) * f64::from(chip.compute_units));
    let busy = |name, counter, each: f64| {
        rate(name, ratio(mean(counter).map(|it| 100.0 * it / each), cycles), Some(100.0))
    };

    let mut compute = vec![
        rate("vector FLOPs", speeds.vector(), chip.vector_peak()),
        rate("vector integer", speeds.integer(), chip.vector_peak()),
        busy("vector busy", "SQ_ACTIVE_INST_VALU", 1.0),
        busy("matrix busy", "SQ_VALU_MFMA_BUSY_CYCLES", 4.0),
    ];
    compute.extend(
        MATRIX.map(|(numbers, name)| rate(name, speeds.matrix(numbers), chip.matrix_peak(numbers))),
    );
    let memory = [
        rate("HBM", speeds.hbm(), chip.hbm_peak()),
        rate("HBM reads", speeds.read(), chip.hbm_peak()),
        rate("HBM writes", speeds.written(), chip.hbm_peak()),
        rate("L2", speeds.l2(), chip.l2_peak()),
        rate("L1", speeds.l1(), chip.peak(chip.line_bytes()[0])),
    ];
    let greatest = |rates: &[Option<Rate>]| {
        rates.iter().flatten().filter_map(|it| it.percent_of_peak).reduce(f64::max)
    };
    let (compute_percent, memory_percent) = (greatest(&compute), greatest(&memory));

    let lds =
        |name: &str| mean(&format!("SQ_LDS_{name}")).or_else(|| mean(&format!("SQC_LDS_{name}")));
    let conflicts = lds("BANK_CONFLICT");
    // An instruction takes a cycle at least, so their number gives an upper bound.
    let useful =
        lds("IDX_ACTIVE").zip(conflicts).map(|(all, lost)| all - lost).or(mean("SQ_INSTS_LDS"));
    Metrics {
        flops: amounts.flops(),
        hbm_bytes: amounts.hbm(),
        l2_bytes: amounts.l2(),
        l1_bytes: amounts.l1(),
        intensity: ratio(amounts.flops(), amounts.hbm()),
        gflops: speeds.flops(),
        rates: compute.into_iter().chain(memory).flatten().collect(),
        compute_percent,
        memory_percent,
        verdict: verdict(compute_percent, memory_percent),
        active_lanes_percent: ratio(
            mean("SQ_THREAD_CYCLES_VALU").map(|it| it * 100.0 / 64.0),
            mean("SQ_ACTIVE_INST_VALU"),
        ),
        lds_conflicts: ratio(conflicts, useful.map(|it| it.max(1.0))),
    }
}

fn verdict(compute: Option<f64>, memory: Option<f64>) -> Option<Verdict> {
    let (known, [compute, memory]) =
        (compute.and(memory).is_some(), [compute, memory].map(|it| it.unwrap_or(0.0)));
    let larger = if compute > memory { Verdict::ComputeBound } else { Verdict::MemoryBound };
    match compute.max(memory) {
        80.0.. => Some(larger),
        _ if !known => None,
        ..60.0 => Some(Verdict::LatencyBound),
        _ if (compute - memory).abs() <= 10.0 => Some(Verdict::Balanced),
        _ => Some(larger),
    }
}
