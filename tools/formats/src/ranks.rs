//! How a time differs from rank to rank, and which ranks are missing.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::{columns, fit, hosts, time};

/// The heading of rows made by [`Across::row`].
pub const ACROSS_HEADING: &str = "    least     median       most  outlier";
const LISTED_GAPS: usize = 12;

/// The least, the median and the most of some times, and whose is furthest from the median.
#[allow(missing_docs, reason = "the names say it all")]
pub struct Across<K> {
    pub times: [u64; 3],
    pub outlier: K,
}

impl<K: Ord + Copy> Across<K> {
    /// `None` of no times.
    pub fn of(all: impl IntoIterator<Item = (u64, K)>) -> Option<Self> {
        let mut all = Vec::from_iter(all);
        all.sort_unstable();
        let times = [all.first()?.0, all[(all.len() - 1) / 2].0, all.last()?.0];
        let (_, outlier) =
            all.into_iter().min_by_key(|(time, key)| (Reverse(time.abs_diff(times[1])), *key))?;
        Some(Self { times, outlier })
    }
}

impl Across<u32> {
    /// Whether the outlier is a tenth off the median.
    pub fn stands_out(&self) -> bool {
        let [least, median, most] = self.times;
        (most - median).max(median - least) > median / 10
    }

    /// A line for a terminal, which names the outlier's rank if that stands out.
    pub fn row(&self, name: &str) -> String {
        let [least, median, most] = self.times.map(|it| time(it as f64));
        let outlier = if self.stands_out() { self.outlier.to_string() } else { "-".into() };
        fit(&format!("{least:>22} {median:>10} {most:>10} {outlier:>8}  "), name)
    }
}

/// Such as `GPU 1 on node2`.
pub fn place_of(host: &str, gpu: Option<u32>) -> String {
    let parts =
        [gpu.map(|gpu| format!("GPU {gpu}")), (!host.is_empty()).then(|| format!("on {host}"))];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

/// The runs of ranks below `size`, or below the last that is there, which are not.
pub fn missing_ranks(present: &BTreeSet<u32>, size: Option<u32>) -> Vec<RangeInclusive<u32>> {
    let (mut next, mut missing) = (0, Vec::new());
    for &rank in present.iter().chain(&size) {
        missing.extend((rank > next).then(|| next..=rank - 1));
        next = next.max(rank.saturating_add(1));
    }
    missing
}

/// The warning about those.
pub fn describe_missing(missing: &[RangeInclusive<u32>]) -> Option<String> {
    let noun = if missing.first()?.start() == missing.last()?.end() { "rank" } else { "ranks" };
    let name = |run: &RangeInclusive<u32>| match run.clone().into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first}-{last}"),
    };
    let listed = Vec::from_iter(missing.iter().take(LISTED_GAPS).map(name)).join(", ");
    let more = if missing.len() > LISTED_GAPS { " and others" } else { "" };
    Some(format!("The recording is missing for {noun} {listed}{more}; the rest are counted."))
}

/// What a job's summary needs of one process.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Totals {
    pub(crate) rank: u32,
    pub(crate) ranks: Option<u32>,
    pub(crate) host: String,
    pub(crate) gpus: BTreeSet<u32>,
    /// By `KernelRole`, with copies among the kernels that copy.
    pub(crate) times: [u64; 3],
}

impl Totals {
    /// Those of each rank's processes together.
    fn by_rank(all: &[Self]) -> BTreeMap<u32, Self> {
        let mut ranks = BTreeMap::<u32, Self>::new();
        for one in all {
            let rank =
                ranks.entry(one.rank).or_insert_with(|| Self { times: [0; 3], ..one.clone() });
            rank.gpus.extend(&one.gpus);
            rank.times = [0, 1, 2].map(|role| rank.times[role].saturating_add(one.times[role]));
        }
        ranks
    }

    /// The warning about ranks that are not among several.
    pub(crate) fn missing(all: &[Self]) -> Option<String> {
        let present =
            Some(BTreeSet::from_iter(all.iter().map(|it| it.rank))).filter(|it| it.len() > 1)?;
        describe_missing(&missing_ranks(&present, all.iter().filter_map(|it| it.ranks).max()))
    }

    /// Such as `8 ranks on 2 hosts`.
    pub(crate) fn title(all: &[Self]) -> String {
        let names = BTreeSet::from_iter(all.iter().map(|it| &it.host));
        format!("{} ranks on {}", Self::by_rank(all).len(), hosts(names.len()))
    }
}

/// The table of a job's summary, if there are several ranks.
pub(crate) fn render(all: &[Totals]) -> String {
    let ranks = Totals::by_rank(all);
    let rows = ["kernels that compute", "kernels of collectives", "copies"].into_iter().enumerate();
    let rows = rows.filter_map(|(role, name)| {
        let across = Across::of(ranks.values().map(|it| (it.times[role], it.rank)))?;
        (across.times[2] > 0 && ranks.len() > 1).then_some((across, name))
    });
    let (mut text, mut outliers) = (String::new(), BTreeSet::new());
    for (across, name) in rows {
        if text.is_empty() {
            text = format!("\nAcross ranks {ACROSS_HEADING}\n");
        }
        text += &across.row(name);
        outliers.extend(across.stands_out().then_some(across.outlier));
    }
    for Totals { rank, host, gpus, .. } in outliers.iter().map(|rank| &ranks[rank]) {
        let gpu = gpus.first().copied().filter(|_| gpus.len() == 1);
        text += &columns("  ", &format!("Rank {rank} is {}.", place_of(host, gpu)));
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_ranks_are_found_at_both_ends_and_between() {
        let of = |present: &[u32], size| missing_ranks(&present.iter().copied().collect(), size);
        assert_eq!(of(&[2, 3, 5], Some(9)), [0..=1, 4..=4, 6..=8]);
        assert_eq!(of(&[0, 1], Some(2)), []);
        assert_eq!(of(&[0, u32::MAX], Some(2)), [1..=u32::MAX - 1]);
    }
}
