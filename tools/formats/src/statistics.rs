//! Counts and durations by name, in exact integers.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use crate::category::Category;

/// A program may give every marker a name of its own, so one table's names are limited.
const MAX_NAME_BYTES: usize = 16 << 20;
/// What an entry costs beside its name.
const ENTRY_BYTES: usize = 160;
const OTHER_NAMES: &str = "(other names)";

/// The durations of one kind of event, in nanoseconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Durations {
    pub(crate) count: u64,
    pub(crate) total: u128,
    pub(crate) squares: u128,
    pub(crate) min: u64,
    pub(crate) max: u64,
}

impl Durations {
    pub(crate) fn between(start: u64, end: u64) -> Self {
        let time = end.saturating_sub(start);
        let total = u128::from(time);
        Self { count: 1, total, squares: total * total, min: time, max: time }
    }

    #[inline]
    pub(crate) fn add(&mut self, other: Self) {
        self.min = if self.count == 0 { other.min } else { self.min.min(other.min) };
        self.max = self.max.max(other.max);
        self.count += other.count;
        self.total += other.total;
        self.squares = self.squares.saturating_add(other.squares);
    }

    pub(crate) fn mean(&self) -> f64 {
        self.total as f64 / self.count.max(1) as f64
    }

    /// The sample variance. The large terms cancel as integers, where nothing is rounded.
    pub(crate) fn variance(&self) -> f64 {
        if self.count < 2 {
            return 0.0;
        }
        let count = u128::from(self.count);
        let (mean, rest) = (self.total / count, self.total % count);
        let spread = self.squares.saturating_sub(mean.saturating_mul(self.total + rest)) as f64;
        (spread - (rest * rest) as f64 / count as f64).max(0.0) / (count - 1) as f64
    }

    pub(crate) fn percent_of(&self, whole: &Self) -> f64 {
        100.0 * self.total as f64 / whole.total.max(1) as f64
    }
}

/// The durations of one domain, by name.
#[derive(Debug, Default)]
pub(crate) struct Table {
    by_name: HashMap<String, Durations>,
    bytes: usize,
    pub(crate) all: Durations,
}

impl Table {
    fn add(&mut self, name: &str, durations: Durations) {
        self.all.add(durations);
        if let Some(entry) = self.by_name.get_mut(name) {
            return entry.add(durations);
        }
        let name = if self.bytes < MAX_NAME_BYTES { name } else { OTHER_NAMES };
        self.bytes += name.len() + ENTRY_BYTES;
        self.by_name.entry(name.to_owned()).or_default().add(durations);
    }

    /// The longest total first.
    pub(crate) fn rows(&self) -> Vec<(&str, Durations)> {
        let mut rows = Vec::from_iter(self.by_name.iter().map(|(name, row)| (&**name, *row)));
        rows.sort_unstable_by_key(|&(name, row)| (Reverse(row.total), name));
        rows
    }
}

#[derive(Debug, Default)]
pub(crate) struct Statistics {
    pub(crate) tables: BTreeMap<Category, Table>,
}

impl Statistics {
    pub(crate) fn add(&mut self, domain: Category, name: &str, durations: Durations) {
        self.tables.entry(domain).or_default().add(name, durations);
    }

    pub(crate) fn merged<'a>(parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut merged = Self::default();
        parts.for_each(|part| merged.absorb(part));
        merged
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        for (&domain, table) in &other.tables {
            table.rows().into_iter().for_each(|(name, row)| self.add(domain, name, row));
        }
    }

    /// One row for each domain.
    pub(crate) fn domains(&self) -> Table {
        let mut domains = Table::default();
        self.tables.iter().for_each(|(domain, table)| domains.add(domain.name(), table.all));
        domains
    }
}

/// `value` as C's `%.Ne` prints it.
pub(crate) fn scientific(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$e}");
    match text.split_once('e').map(|(digits, exponent)| (digits, exponent.parse::<i32>())) {
        Some((digits, Ok(exponent))) => format!("{digits}e{exponent:+03}"),
        _ => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_spread_of_long_durations_is_not_rounded_away() {
        let mut durations = Durations::default();
        for extra in [1, 2, 4] {
            durations.add(Durations::between(0, 3_600_000_000_000 + extra));
        }
        assert!((durations.variance() - 7.0 / 3.0).abs() < 1e-12);
    }

    #[test]
    fn names_past_the_limit_are_counted_together() {
        let mut table = Table::default();
        for number in 0..20 {
            table.add(&format!("{number}{}", "x".repeat(1 << 20)), Durations::between(0, 1));
        }
        let rows = table.rows();
        assert_eq!((rows.len(), rows[0].0, rows[0].1.count), (17, OTHER_NAMES, 4));
        assert_eq!(table.all.count, 20);
    }
}
