//! Durations, summed up in bounded memory.

use serde::Serialize;

/// Up to so many are kept. Of more, a uniform sample is.
const KEPT: usize = 256;

#[derive(Clone, Default)]
pub(crate) struct Durations {
    pub(crate) count: u64,
    pub(crate) total: u64,
    pub(crate) longest: u64,
    kept: Vec<u64>,
}

/// How long the runs of something took. Past 256 runs, the median and the quartiles are of a sample.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Timing {
    pub count: u64,
    pub total_ns: u64,
    pub mean_ns: f64,
    pub median_ns: u64,
    pub max_ns: u64,
    /// The first and the third.
    pub quartiles_ns: [u64; 2],
}

impl Durations {
    pub(crate) fn add(&mut self, duration: u64) {
        self.count += 1;
        self.total = self.total.saturating_add(duration);
        self.longest = self.longest.max(duration);
        // A hash of the count chooses the place, so that the same input gives the same result.
        let mixed = self.count.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let place = (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 11;
        if self.kept.len() < KEPT {
            self.kept.push(duration);
        } else if let Some(kept) = self.kept.get_mut((place % self.count) as usize) {
            *kept = duration;
        }
    }

    pub(crate) fn timing(&self) -> Timing {
        let mut sorted = self.kept.clone();
        sorted.sort_unstable();
        let at = |position: usize| sorted.get(position).copied().unwrap_or(0);
        let last = sorted.len().saturating_sub(1);
        Timing {
            count: self.count,
            total_ns: self.total,
            mean_ns: self.total as f64 / self.count.max(1) as f64,
            median_ns: at(last / 2).midpoint(at(last.div_ceil(2))),
            max_ns: self.longest,
            quartiles_ns: [at(last / 4), at(last - last / 4)],
        }
    }
}

/// A damaged input may hold any numbers.
pub(crate) fn total(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, u64::saturating_add)
}

pub(crate) fn grow(sum: &mut u64, more: u64) {
    *sum = sum.saturating_add(more);
}

pub(crate) fn median(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut values = Vec::from_iter(values);
    values.sort_unstable();
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_are_exact_and_many_are_sampled_evenly() {
        let of = |count: u64| {
            let mut durations = Durations::default();
            (1..=count).for_each(|n| durations.add(n * 10));
            durations.timing()
        };
        assert_eq!((of(4).median_ns, of(5).median_ns, of(5).quartiles_ns), (25, 30, [20, 40]));
        assert!((450_000..550_000).contains(&of(100_000).median_ns));
        assert_eq!((of(100_000).max_ns, of(0).median_ns), (1_000_000, 0));
    }
}
