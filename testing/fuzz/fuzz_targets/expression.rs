//! Each line is a formula, and may use those before it as `A`, `B` and so on. One that is accepted
//! evaluates to as many values as its shape says.
#![no_main]

use std::sync::LazyLock;

use rocprof_counters::{Catalogue, Counters, Gpu};

/// A few counters of different shapes. Suggesting names from a whole catalogue would be slow.
const DEFINITIONS: &str = "
SQ_WAVES: {architectures: {gfx942: {block: SQ, event: 4}}}
TCC_HIT: {architectures: {gfx942: {block: TCC, event: 17}}}
TA_BUSY: {architectures: {gfx942: {block: TA, event: 13}}}
GRBM_COUNT: {architectures: {gfx942: {block: GRBM, event: 0}}}
";

static COUNTERS: LazyLock<Counters> = LazyLock::new(|| {
    let mut catalogue = Catalogue::empty();
    catalogue.add_yaml("few.yaml", DEFINITIONS).unwrap();
    catalogue.counters(&Gpu::typical("gfx942").unwrap())
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut counters = COUNTERS.clone();
    for (name, formula) in ["A", "B", "C", "D"].into_iter().zip(text.lines()) {
        if let Err(error) = counters.define(name, formula, "") {
            assert!(!error.to_string().is_empty());
            continue;
        }
        let mut evaluator = counters.compile([name]).unwrap();
        evaluator.set_inputs(|_, values| values.fill(3.0));
        for (_, shape, values) in evaluator.evaluate() {
            assert_eq!(shape.count(), values.len());
        }
        let _ = counters.plan([name]);
    }
});
