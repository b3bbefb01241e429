//! What changed between two runs.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::results::Analysis;
use crate::timing::Timing;

/// With fewer runs, their spread says nothing.
const ENOUGH_RUNS: u64 = 5;
/// The host's times move by so many nanoseconds for no reason of the program's.
const HOST_JITTER: f64 = 100_000.0;

/// The differences between two analyses. Lists begin with the largest change that is not noise.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Diff {
    pub titles: [String; 2],
    pub is_virtual: bool,
    /// The time of all kernels, before and after.
    pub kernel_ns: [u64; 2],
    /// The longest time for which a GPU was in use, without start-up.
    pub span_ns: [u64; 2],
    pub kernels: Vec<Change>,
    /// By their time on the host.
    pub ranges: Vec<Change>,
    pub calls: Vec<Change>,
}

/// One kernel, range or call, before and after. `by_count_ns` and `by_mean_ns` sum to the change of its total.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Change {
    pub name: String,
    pub before: Timing,
    pub after: Timing,
    /// From running more or less often, at the earlier mean.
    pub by_count_ns: f64,
    pub by_mean_ns: f64,
    /// Whether the two means differ no more than runs do anyway.
    pub is_noise: bool,
}

impl Change {
    fn new(name: String, [before, after]: [Timing; 2], is_on_host: bool) -> Self {
        let mean_before = if before.count > 0 { before.mean_ns } else { after.mean_ns };
        let by_count_ns = (after.count as f64 - before.count as f64) * mean_before;
        let by_mean_ns = after.total_ns as f64 - before.total_ns as f64 - by_count_ns;
        let [first, second] = [before, after].map(|it| it.median_ns as f64);
        let (shift, are_few) =
            ((second - first).abs(), before.count.min(after.count) < ENOUGH_RUNS);
        let least = match (is_on_host, are_few) {
            (false, false) => 0.01 * first,
            (false, true) => 0.04 * first,
            (true, false) => (0.03 * first).max(HOST_JITTER.min(first)),
            (true, true) => (0.5 * first).max(10.0 * HOST_JITTER),
        };
        let [[low, high], [later_low, later_high]] =
            [before, after].map(|it| it.quartiles_ns.map(|time| time as f64));
        // On the GPU, many runs show a shift that is smaller than their spread: three standard errors of the medians.
        let error = |width: f64, count: u64| (0.93 * width).powi(2) / count.min(256) as f64;
        let is_sure = shift
            > 3.0
                * (error(high - low, before.count) + error(later_high - later_low, after.count))
                    .sqrt();
        let are_apart = high < later_low || later_high < low || is_sure && !is_on_host && !are_few;
        let is_change = before.count > 0 && after.count > 0 && shift > least && are_apart;
        Self { name, before, after, by_count_ns, by_mean_ns, is_noise: !is_change }
    }

    /// The change of its total, without noise.
    pub fn real_ns(&self) -> f64 {
        self.by_count_ns + if self.is_noise { 0.0 } else { self.by_mean_ns }
    }
}

fn compare(runs: [Vec<(String, Timing)>; 2], is_on_host: bool) -> Vec<Change> {
    let mut all = BTreeMap::<_, [Timing; 2]>::new();
    for (side, rows) in runs.into_iter().enumerate() {
        // Of one kernel on several kinds of GPU, that which took longest.
        rows.into_iter()
            .rev()
            .for_each(|(name, timing)| all.entry(name).or_default()[side] = timing);
    }
    let mut changes =
        Vec::from_iter(all.into_iter().map(|(name, both)| Change::new(name, both, is_on_host)));
    changes.sort_by(|a, b| {
        b.real_ns()
            .abs()
            .total_cmp(&a.real_ns().abs())
            .then(b.after.total_ns.cmp(&a.after.total_ns))
    });
    changes
}

fn paths(analysis: &Analysis) -> Vec<(String, Timing)> {
    let mut path = Vec::new();
    let each = analysis.all_ranges().into_iter().map(|(depth, range)| {
        let mut folded = String::new();
        // A run with one step has not folded its number.
        rocprof_formats::internal::fold(&range.name, crate::tally::NUMBER, &mut folded);
        path.truncate(depth);
        path.push(folded.replace(crate::tally::NUMBER, "N"));
        (path.join(" > "), range.host)
    });
    each.collect()
}

impl Diff {
    /// From `before` to `after`.
    pub fn new(before: &Analysis, after: &Analysis) -> Self {
        let both = [before, after];
        Self {
            titles: both.map(|it| it.title.clone()),
            is_virtual: before.is_virtual || after.is_virtual,
            kernel_ns: both.map(Analysis::kernel_time),
            span_ns: both.map(Analysis::span),
            kernels: compare(
                both.map(|it| it.kernels.iter().map(|it| (it.name.clone(), it.time)).collect()),
                false,
            ),
            ranges: compare(both.map(paths), true),
            calls: compare(
                both.map(|it| it.calls.iter().map(|it| (it.name.clone(), it.time)).collect()),
                true,
            ),
        }
    }

    /// What has slowed by more than `percent` beyond noise, each with its percentage: all kernels together, and each
    /// kernel or range that both runs have, if that costs a hundredth of the GPU's time.
    pub fn regressions(&self, percent: f64) -> Vec<(&str, f64)> {
        let all: f64 = self.kernels.iter().map(Change::real_ns).sum();
        let least = |whole: [u64; 2]| whole[0] as f64 / 100.0;
        let kernels = self.kernels.iter().filter(|it| it.real_ns() >= least(self.kernel_ns));
        let ranges = self.ranges.iter().filter(|it| it.real_ns() >= least(self.span_ns));
        let rows = kernels.chain(ranges).map(|it| (&*it.name, it.real_ns(), it.before.total_ns));
        let rows =
            [("all kernels", all, self.kernel_ns[0])].into_iter().chain(rows).filter(|it| it.2 > 0);
        rows.map(|(name, more, before)| (name, 100.0 * more / before as f64))
            .filter(|it| it.1 > percent)
            .collect()
    }
}
