//! Passes, against what real GPUs collected at once and against exhaustive search.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rocprof_counters::{Catalogue, Counter, Counters, Definition, Error, Gpu};

use crate::builtin;

fn events_of(counters: &Counters, wanted: &str) -> Vec<String> {
    let in_block = |it: &&Counter| matches!(it.definition(), Definition::Event { block, .. } if block == wanted);
    let names = counters.iter().filter(in_block).map(|counter| counter.name().to_owned());
    names.filter(|name| !name.starts_with("SQ_ACCUM_PREV")).collect()
}

/// Plans, and checks that each pass fits and that nothing is lost.
fn plan(counters: &Counters, names: &[impl AsRef<str>]) -> Vec<Vec<String>> {
    let passes = counters.plan(names).unwrap();
    passes.iter().for_each(|pass| counters.check(pass).unwrap());
    let planned: BTreeSet<_> = passes.iter().flatten().map(String::as_str).collect();
    assert_eq!(planned, names.iter().map(AsRef::as_ref).collect());
    passes
}

#[test]
fn what_real_gpus_collected_at_once_fits_and_needs_no_more_passes() {
    let Some(folder) = rocprof_testkit::shared("data/counters/vcopy") else { return };
    for (capture, amd_passes, our_passes) in
        [("gfx90a_mi210", 24, 14), ("gfx942_mi300x", 23, 14), ("gfx950_mi350", 13, 13)]
    {
        let counters = builtin(capture.split('_').next().unwrap());
        let text = std::fs::read_to_string(folder.join(capture).join("passes.txt")).unwrap();
        let sets: Vec<Vec<_>> =
            text.lines().map(|line| line.split_whitespace().skip(1).collect()).collect();
        assert_eq!(sets.len(), amd_passes);
        for set in &sets {
            counters.check(set).unwrap();
            assert_eq!(plan(&counters, set).len(), usize::from(!set.is_empty()));
        }
        let passes = plan(&counters, &sets.concat()).len();
        assert!(passes <= amd_passes);
        assert_eq!(passes, our_passes, "{capture}");
    }
}

#[test]
fn the_most_events_are_planned_and_too_many_passes_are_refused() {
    let event = |n| format!("E{n}: {{architectures: {{gfx942: {{block: GRBM, event: {n}}}}}}}\n");
    let mut catalogue = Catalogue::empty();
    catalogue.add_yaml("events.yaml", &(0..1025).map(event).collect::<String>()).unwrap();
    let mut counters = catalogue.counters(&Gpu::typical("gfx942").unwrap());
    let events: Vec<_> = (0..1025).map(|number| format!("E{number}")).collect();
    assert_eq!(plan(&counters, &events[..1024]).len(), 512);
    assert!(counters.plan(&events).unwrap_err().to_string().contains("1024 hardware events"));

    let pairs = (0..47).flat_map(|first| (0..first).map(move |second| (first, second)));
    let define = |(first, second)| {
        let name = format!("P{first}_{second}");
        counters.define(&name, &format!("E{first}+E{second}"), "").map(|()| name).unwrap()
    };
    let names: Vec<_> = pairs.map(define).collect();
    assert!(counters.plan(names).unwrap_err().to_string().contains("more than 1024 passes"));
}

#[test]
fn nine_events_of_an_eight_counter_block_are_refused_or_split() {
    for architecture in ["gfx90a", "gfx942", "gfx950", "gfx1100", "gfx1201"] {
        let counters = builtin(architecture);
        let nine = &events_of(&counters, "SQ")[..9];
        counters.check(&nine[..8]).unwrap();
        let error = counters.check(nine).unwrap_err();
        assert!(
            matches!(&error, Error::ExceedsBlock { block, needed: 9, available: 8, .. } if block == "SQ")
        );
        assert!(
            error
                .to_string()
                .ends_with("need 9 counters of block SQ, which has 8; split them into passes")
        );
        assert_eq!(plan(&counters, nine).len(), 2);
    }
}

#[test]
fn the_inputs_of_a_ratio_stay_in_one_pass() {
    let counters = builtin("gfx942");
    let mut names = events_of(&counters, "SQ")[..7].to_vec();
    names.push("VALUUtilization".into());
    let passes = plan(&counters, &names);
    assert_eq!(passes.len(), 2);
    let with_ratio = passes.iter().find(|pass| pass.contains(&names[7])).unwrap();
    let evaluator = counters.compile(with_ratio).unwrap();
    for input in ["SQ_THREAD_CYCLES_VALU", "SQ_ACTIVE_INST_VALU"] {
        assert!(evaluator.inputs().iter().any(|it| it.name() == input));
    }
}

#[test]
fn a_metric_too_large_for_any_pass_is_refused_by_name() {
    let mut counters = builtin("gfx942");
    counters.define("TRAFFIC", "FETCH_SIZE+WRITE_SIZE", "").unwrap();
    let error = counters.plan(["SQ_WAVES", "TRAFFIC"]).unwrap_err().to_string();
    assert_eq!(
        error,
        "TRAFFIC needs 5 counters of block TCC, which has 4; collect its inputs separately"
    );
}

#[test]
fn shared_events_and_instances_take_one_counter() {
    let counters = builtin("gfx942");
    counters
        .check(["TCC_HIT", "TCC_HIT_sum", "TCC_HIT[3]", "TCC_HIT", "FETCH_SIZE", "TCC_BUBBLE"])
        .unwrap();
    assert_eq!(plan(&counters, &["CU_NUM", "simd_count"]).len(), 1);
    assert_eq!(plan(&counters, &[""; 0]).len(), 0);
}

#[test]
fn an_accumulator_takes_a_counter_beside_its_level() {
    let counters = builtin("gfx942");
    let with = |others: usize, more: &[&str]| {
        counters.check(
            events_of(&counters, "SQ")[..others]
                .iter()
                .map(String::as_str)
                .chain(more.iter().copied()),
        )
    };
    assert!(with(6, &["SQ_LEVEL_WAVES_ACCUM", "SQ_LEVEL_WAVES"]).is_ok());
    assert!(with(7, &["SQ_LEVEL_WAVES_ACCUM"]).is_err());
    assert!(with(4, &["SQ_LEVEL_WAVES_ACCUM", "SQ_LEVEL_WAVES", "SQ_ACCUM_PREV"]).is_ok());
    assert!(with(5, &["SQ_LEVEL_WAVES_ACCUM", "SQ_LEVEL_WAVES", "SQ_ACCUM_PREV"]).is_err());

    let pairs =
        [["SQ_INST_LEVEL_LDS", "SQ_ACCUM_PREV_HIRES"], ["SQ_IFETCH_LEVEL", "SQ_ACCUM_PREV_HIRES"]];
    let passes = plan(&counters, &pairs.concat());
    assert!(
        passes.len() == 2
            && passes.iter().zip(pairs).all(|(pass, pair)| pass.ends_with(&pair.map(String::from)))
    );
}

#[test]
fn a_whole_catalogue_can_be_planned() {
    for architecture in ["gfx90a", "gfx950", "gfx1100"] {
        let counters = builtin(architecture);
        let names: Vec<_> = counters
            .iter()
            .map(Counter::name)
            .filter(|name| counters.check([name]).is_ok())
            .collect();
        assert!(plan(&counters, &names).len() > 1);
    }
}

/// Tries every assignment of metrics, as sets of 8 TCC and 4 GRBM events, to passes.
fn fewest_passes(metrics: &[u16], passes: &mut Vec<u16>) -> usize {
    let Some((&metric, rest)) = metrics.split_first() else { return passes.len() };
    passes.push(metric);
    let mut best = fewest_passes(rest, passes);
    passes.pop();
    for index in 0..passes.len() {
        let (before, joined) = (passes[index], passes[index] | metric);
        if (joined & 0xff).count_ones() <= 4 && (joined >> 8).count_ones() <= 2 {
            passes[index] = joined;
            best = best.min(fewest_passes(rest, passes));
            passes[index] = before;
        }
    }
    best
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(200))]

    #[test]
    fn plans_are_as_short_as_exhaustive_search_finds(
        metrics in prop::collection::vec((prop::bits::u16::sampled(1..=3, 0..8), prop::bits::u16::sampled(0..=1, 8..12)), 1..9)
    ) {
        thread_local!(static GFX942: Counters = builtin("gfx942"));
        let mut counters = GFX942.with(Clone::clone);
        let events = [&events_of(&counters, "TCC")[..8], &events_of(&counters, "GRBM")[..4]].concat();
        let metrics: Vec<u16> = metrics.into_iter().map(|(tcc, grbm)| tcc | grbm).collect();
        let names: Vec<_> = (0..metrics.len()).map(|index| format!("M{index}")).collect();
        for (name, metric) in names.iter().zip(&metrics) {
            let terms = (0..12).filter(|bit| metric >> bit & 1 == 1).map(|bit| format!("reduce({},sum)", events[bit]));
            counters.define(name, &terms.collect::<Vec<_>>().join("+"), "").unwrap();
        }
        prop_assert_eq!(plan(&counters, &names).len(), fewest_passes(&metrics, &mut Vec::new()));
    }
}
