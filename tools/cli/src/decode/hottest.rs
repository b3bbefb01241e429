//! The summary of all traces: where their waves spent their cycles.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use indicatif::HumanCount;
use rocprof_att::{Cost, Totals};
use rocprof_formats::internal::{columns, printable, share, shorten_function};

use super::listing::{Listing, Row};

const TOP_ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Hottest {
    traces: u64,
    waves: u64,
    all: Cost,
    unmatched_hits: u64,
    lines: BTreeMap<String, Cost>,
    instructions: BTreeMap<String, Cost>,
}

impl Hottest {
    pub(super) fn add(&mut self, totals: &Totals, listing: &Listing) {
        self.traces += 1;
        self.unmatched_hits += totals.unmatched().hits;
        self.waves += totals.waves_started();
        for Row { pc, line, cost, .. } in listing.rows.iter().filter(|row| row.cost.hits > 0) {
            self.all += *cost;
            if let Some(frame) = line.frames.first() {
                *self.lines.entry(printable(&frame.to_string())).or_default() += *cost;
            }
            let name = match (&*line.function, pc.code_object) {
                ("", 0) => "(unknown code)".to_owned(),
                ("", _) => format!("{}  at {pc}", line.text),
                (function, _) => {
                    format!("{}  at {:#x} in {}", line.text, pc.address, shorten_function(function))
                }
            };
            *self.instructions.entry(name).or_default() += *cost;
        }
    }

    fn table(
        &self,
        f: &mut fmt::Formatter,
        title: &str,
        costs: &BTreeMap<String, Cost>,
    ) -> fmt::Result {
        let mut rows = Vec::from_iter(costs);
        rows.sort_by_key(|(_, cost)| Reverse(cost.latency));
        writeln!(f, "\n{title:<20} {:>6} {:>11} {:>7}", "cycles", "hits", "stalled")?;
        let percent = |part: u64, whole: u64| 100.0 * part as f64 / whole.max(1) as f64;
        for (name, cost) in rows.into_iter().take(TOP_ROWS) {
            let [cycles, hits] =
                [cost.latency, cost.hits].map(|count| HumanCount(count).to_string());
            let share = share(percent(cost.latency, self.all.latency));
            let stalled = percent(cost.stall, cost.latency);
            f.write_str(&columns(
                &format!("{share} {cycles:>13} {hits:>11} {stalled:>6.0}%  "),
                name,
            ))?;
        }
        Ok(())
    }
}

impl fmt::Display for Hottest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [traces, waves, hits] = [self.traces, self.waves, self.all.hits].map(HumanCount);
        writeln!(f, "Thread traces: {traces}; waves: {waves}; instructions traced: {hits}")?;
        match (self.waves, self.all.hits) {
            (0, 0) if self.traces == 0 => return Ok(()),
            (0, 0) => return writeln!(f, "No wave ran there: try --att-shader-engine-mask."),
            (_, 0) => {
                return writeln!(f, "No wave was on the traced unit: try another --att-target-cu.");
            }
            _ => {}
        }
        if !self.lines.is_empty() {
            self.table(f, "Hottest source lines", &self.lines)?;
        }
        self.table(f, "Hottest instructions", &self.instructions)?;
        if self.lines.is_empty() && self.unmatched_hits < self.all.hits {
            writeln!(f, "\nThe traced code has no source lines: compile it with -g.")?;
        }
        Ok(())
    }
}
