//! Looks for each kind of problem. The manual gives every rule, with its thresholds.

mod calls;
mod kernels;
mod timeline;

use std::cmp::Reverse;

use indicatif::HumanCount;

use crate::results::{Analysis, Finding, Place, Unchecked};
use crate::tally::{Site, Sum, Tally};
use crate::text::{percent, time};
use crate::timing::{grow, total};

/// Of one kind, no more are told.
const MOST_ALIKE: usize = 5;
/// Something that happens so often between kernels is in a loop.
const LOOP_ROUNDS: u64 = 8;

const KERNELS: &str = "--kernel-trace";
const TIMELINE: &str = "--kernel-trace, in a run without counters or a thread trace";
const CALLS: &str = "--hip-runtime-trace";
const FACTS: &str = "--hip-runtime-trace, in a recording of rocprof-rs";

/// What each rule looks at.
struct Evidence<'a> {
    tally: &'a Tally,
    analysis: &'a Analysis,
    /// The longest time for which a GPU was in use, without start-up.
    span: u64,
    /// How many have used a GPU. What is at stake is that of one.
    processes: u64,
}

/// The findings, or what would give their data.
type Outcome = Result<Vec<Finding>, &'static str>;

type Rule = fn(&Evidence) -> Outcome;

const RULES: [(&str, Rule); 14] = [
    ("gpu-idle", timeline::gpu_idle),
    ("blocking-call", calls::blocking_call),
    ("pageable-copy", calls::pageable_copy),
    ("allocation-in-loop", calls::allocation_in_loop),
    ("tiny-kernels", timeline::tiny_kernels),
    ("small-grid", kernels::small_grid),
    ("low-occupancy", kernels::low_occupancy),
    ("register-spill", kernels::register_spill),
    ("failed-call", calls::failed_call),
    ("slow-step", timeline::slow_step),
    ("memory-growth", calls::memory_growth),
    ("straggler", timeline::straggler),
    ("lds-conflicts", kernels::lds_conflicts),
    ("divergence", kernels::divergence),
];

pub(crate) fn add(analysis: &mut Analysis, tally: &Tally) {
    let processes = tally.gpus.chunk_by(|a, b| a.process == b.process).count().max(1) as u64;
    let evidence = Evidence { tally, analysis, span: analysis.span(), processes };
    for (id, outcome) in RULES.map(|(id, rule)| (id, rule(&evidence))) {
        match outcome {
            Ok(mut found) => {
                found.sort_by_key(|finding| Reverse(finding.stake_ns));
                analysis
                    .findings
                    .extend(found.into_iter().take(MOST_ALIKE).map(|it| Finding { id, ..it }));
            }
            Err(needs) => analysis.unchecked.push(Unchecked { id, needs: needs.into() }),
        }
    }
    analysis.findings.sort_by_key(|finding| Reverse(finding.stake_ns));
}

fn need(is_there: bool, needs: &'static str) -> Result<(), &'static str> {
    if is_there { Ok(()) } else { Err(needs) }
}

fn finding(title: &str, stake_ns: u64, evidence: String, place: Place, remedy: &str) -> Finding {
    Finding { id: "", title: title.into(), stake_ns, evidence, place, remedy: remedy.into() }
}

/// As in `1 call` or `2,000 calls`.
fn count(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(number), if number == 1 { "" } else { "s" })
}

impl Evidence<'_> {
    /// Whether it is so many percent of the GPU's time.
    fn is_share(&self, time: u64, least: f64) -> bool {
        percent(time, self.span) >= least
    }

    /// The sites that took longest. Only those are given a place, as that reads debug information.
    fn worst(
        &self,
        sites: impl Iterator<Item = (Site, Sum)>,
    ) -> impl Iterator<Item = (Place, Sum)> {
        let mut all = Vec::from_iter(sites);
        all.sort_by_key(|(_, sum)| Reverse((sum.time, sum.amount)));
        all.into_iter().take(MOST_ALIKE).map(|(site, sum)| (self.tally.place(site), sum))
    }
}
