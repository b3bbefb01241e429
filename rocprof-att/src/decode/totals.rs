//! Sums for each instruction, in memory proportional to the code.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::ops::AddAssign;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use super::graph::NodeId;
use super::{Category, Change, DecodeError, Event, Executed, Notice, Occupancy, Sink, Wave};
use crate::{Code, Pc};

/// The sums over all executions of an instruction. See [`Executed`] for the terms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cost {
    /// How often it was executed.
    pub hits: u64,
    /// The sum of its durations, in cycles.
    pub latency: u64,
    /// The part of the latency spent stalled or waiting.
    pub stall: u64,
    /// The cycles in which waves did nothing just before it.
    pub idle: u64,
}

impl AddAssign for Cost {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        self.hits = self.hits.saturating_add(other.hits);
        self.latency = self.latency.saturating_add(other.latency);
        self.stall = self.stall.saturating_add(other.stall);
        self.idle = self.idle.saturating_add(other.idle);
    }
}

/// What one or more streams add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    instructions: BTreeMap<Pc, Cost>,
    unmatched: Cost,
    waves_started: u64,
    waves_ended: u64,
    entries: BTreeSet<Pc>,
    notices: Vec<Notice>,
}

impl Totals {
    /// Decodes the stream of one shader engine.
    pub fn of(stream: &[u8], code: &dyn Code) -> Result<Self, DecodeError> {
        let mut adder = Adder::default();
        super::run(stream, code, &mut adder)?;
        let executed = adder.by_node.into_iter().filter(|(_, cost)| cost.hits > 0);
        Ok(Self { instructions: executed.collect(), ..adder.totals })
    }

    /// Decodes several streams in parallel, on up to one thread a core. Results are in their order.
    pub fn of_each<S: AsRef<[u8]> + Sync>(
        streams: &[S],
        code: &(dyn Code + Sync),
    ) -> Vec<Result<Self, DecodeError>> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut results = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(stream) = streams.get(index) else { return results };
                results.push((index, Self::of(stream.as_ref(), code)));
            }
        };
        let threads = thread::available_parallelism().map_or(1, NonZero::get).min(streams.len());
        let mut results = thread::scope(|scope| {
            // The calling thread works too, so a refused thread only costs time.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            let mut results = work();
            for other in others {
                results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        });
        results.sort_unstable_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Adds the totals of another stream of the same process.
    pub fn merge(&mut self, other: Self) {
        for (pc, cost) in other.instructions {
            *self.instructions.entry(pc).or_default() += cost;
        }
        self.unmatched += other.unmatched;
        self.waves_started += other.waves_started;
        self.waves_ended += other.waves_ended;
        self.entries.extend(other.entries);
        self.notices.extend(other.notices);
    }

    /// The cost of each instruction that was executed.
    pub fn instructions(&self) -> &BTreeMap<Pc, Cost> {
        &self.instructions
    }

    /// The cost of what could not be found in the code. A notice says why.
    pub fn unmatched(&self) -> Cost {
        self.unmatched
    }

    /// How many waves started, on all compute units.
    pub fn waves_started(&self) -> u64 {
        self.waves_started
    }

    /// How many waves ended, on all compute units.
    pub fn waves_ended(&self) -> u64 {
        self.waves_ended
    }

    /// The addresses at which waves started.
    pub fn entries(&self) -> &BTreeSet<Pc> {
        &self.entries
    }

    /// What was lost or not understood.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }
}

#[derive(Default)]
struct Adder {
    totals: Totals,
    by_node: Vec<(Pc, Cost)>,
    last_entry: Option<Pc>,
}

impl Sink for Adder {
    #[inline(always)]
    fn instruction(&mut self, _: &mut Wave, executed: Executed, node: Option<NodeId>) {
        let cost = match node.zip(executed.pc) {
            Some((node, pc)) => match self.by_node.get_mut(node as usize) {
                Some((_, cost)) if cost.hits > 0 => cost,
                _ => first_hit(&mut self.by_node, node as usize, pc),
            },
            None if executed.category == Category::Trap => return,
            None => &mut self.totals.unmatched,
        };
        // It would take 2^32 instructions, each as long as can be told, for one to wrap.
        cost.hits += 1;
        cost.latency = cost.latency.wrapping_add(executed.duration.into());
        cost.stall = cost.stall.wrapping_add(executed.stall.into());
        cost.idle = cost.idle.wrapping_add(executed.idle.into());
    }

    fn event(&mut self, event: Event) {
        if let Event::Notice(notice) = event {
            self.totals.notices.push(notice);
        }
    }

    #[inline(always)]
    fn occupancy(&mut self, Occupancy { change, entry, .. }: Occupancy) {
        match change {
            Change::Started => {
                self.totals.waves_started += 1;
                if let Some(entry) = entry.filter(|entry| self.last_entry != Some(*entry)) {
                    std::hint::cold_path();
                    self.totals.entries.insert(*self.last_entry.insert(entry));
                }
            }
            Change::Ended => self.totals.waves_ended += 1,
            Change::AlreadyRunning => {}
        }
    }
}

#[cold]
fn first_hit(by_node: &mut Vec<(Pc, Cost)>, node: usize, pc: Pc) -> &mut Cost {
    by_node.resize(by_node.len().max(node + 1), Default::default());
    by_node[node].0 = pc;
    &mut by_node[node].1
}
