//! The tables about ranks and their collectives.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use indicatif::{HumanBytes, HumanCount};
use rocprof_formats::internal::{ACROSS_HEADING, describe_clocks, place_of};

use super::{Text, time};
use crate::results::{AcrossRanks, Analysis, Gpu, Job};

const ROWS: usize = 8;
const LATE_ROWS: usize = 3;

impl Analysis {
    /// The GPUs that have kept others waiting longest.
    pub(crate) fn latest_gpus(&self, count: usize) -> Vec<&Gpu> {
        let mut late =
            Vec::from_iter(self.gpus.iter().filter(|it| it.collective_waits.late_ns > 0));
        late.sort_by_key(|it| Reverse(it.collective_waits.late_ns));
        late.truncate(count);
        late
    }
}

impl Text {
    fn across(&mut self, title: &str, rows: &[AcrossRanks]) {
        let shown = Vec::from_iter(rows.iter().filter(|it| it.max_ns > 0).take(ROWS));
        if !shown.is_empty() {
            self.heading(&format!("{title:<12} {ACROSS_HEADING}"));
        }
        shown.iter().for_each(|it| self.0 += &it.by_rank().row(&it.name));
        self.more(rows.len(), ROWS);
    }

    /// With `is_whole`, kernels and ranges too.
    pub(super) fn ranks(&mut self, job: &Job, is_whole: bool) {
        let tables =
            [("Across ranks", &job.time), ("Kernels", &job.kernels), ("Ranges", &job.ranges)];
        let tables = &tables[..if is_whole { 3 } else { 1 }];
        tables.iter().for_each(|(title, rows)| self.across(title, rows));
        let (mut named, mut places) = (BTreeSet::new(), Vec::new());
        for row in tables.iter().flat_map(|(_, rows)| rows.iter().take(ROWS)) {
            let (rank, place) = (row.outlier.rank, place_of(&row.outlier.host, row.outlier.gpu));
            if row.by_rank().stands_out() && !place.is_empty() && named.insert(rank) {
                places.push(format!("Rank {rank} is {place}."));
            }
        }
        (!places.is_empty()).then(|| self.wrap("  ", &places.join(" ")));
    }

    pub(super) fn collectives(&mut self, analysis: &Analysis) {
        if !analysis.collectives.is_empty() {
            self.heading("Collectives  count  mean time  mean wait  bus GB/s");
        }
        for it in analysis.collectives.iter().take(ROWS) {
            let [latency, wait] = [it.latency_ns, it.wait_ns / u64::from(it.ranks.max(1))]
                .map(|all| time(all / it.count));
            let start = format!(
                "{:>18} {latency:>10} {wait:>10} {:>9.1}  ",
                HumanCount(it.count).to_string(),
                it.bus_gb_per_s
            );
            self.wrap(&start, &format!("{} {} x {}", it.name, HumanBytes(it.bytes), it.ranks));
        }
        self.more(analysis.collectives.len(), ROWS);
        let late = analysis.latest_gpus(LATE_ROWS);
        if !late.is_empty() {
            self.heading("Came last     times         of  others waited");
        }
        for Gpu { collective_waits: it, member, .. } in late {
            let [last, all] =
                [it.last_count, it.collectives].map(|count| HumanCount(count).to_string());
            self.wrap(
                &format!("{last:>19} {all:>10} {:>14}  ", time(it.late_ns)),
                &member.to_string(),
            );
        }
        if let Some(clocks) =
            describe_clocks(&analysis.clocks).filter(|_| !analysis.collectives.is_empty())
        {
            self.wrap("  ", &clocks);
        }
    }
}
