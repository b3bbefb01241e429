//! The sets that `--kernel-iteration-range` and `--profile-mpi-ranks` take.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A set of numbers, written like `[1, 3, [8-12]]`. Brackets are decoration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Numbers(Vec<(u64, u64)>);

impl Numbers {
    /// Reads a set of a kernel's launches.
    pub fn of_launches(text: &str) -> Result<Self, String> {
        let set: Self = text.parse()?;
        if set.0.iter().all(|&(_, last)| last == 0) {
            return Err("it selects no launch: a kernel's launches are counted from 1".into());
        }
        Ok(set)
    }

    /// Whether `number` is in the set.
    pub fn contains(&self, number: u64) -> bool {
        self.0.iter().any(|&(first, last)| (first..=last).contains(&number))
    }
}

impl FromStr for Numbers {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let closed_up = text.split('-').map(str::trim).collect::<Vec<_>>().join("-");
        let ranges = closed_up
            .split(|c: char| "[],".contains(c) || c.is_whitespace())
            .filter(|item| !item.is_empty())
            .map(|item| {
                let (first, last) = item.split_once('-').unwrap_or((item, item));
                match (first.parse(), last.parse()) {
                    (Ok(first), Ok(last)) if first <= last => Ok((first, last)),
                    (Ok(_), Ok(_)) => Err(format!("the range `{item}` runs backwards")),
                    _ => Err(format!("`{item}` is neither a number nor a range such as 8-12")),
                }
            })
            .collect::<Result<Vec<_>, _>>()?;
        if ranges.is_empty() { Err("it holds no number".into()) } else { Ok(Self(ranges)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(text: &str) -> Vec<u64> {
        let set: Numbers = text.parse().unwrap();
        (1..20).filter(|&launch| set.contains(launch)).collect()
    }

    #[test]
    fn brackets_and_spacing_do_not_matter() {
        assert_eq!(members("[1, 3, [8-10]]"), [1, 3, 8, 9, 10]);
        assert_eq!(members("[11-12], [4 - 5]"), [4, 5, 11, 12]);
        assert_eq!(members("[8,9]"), [8, 9]);
        assert_eq!(members("18-18446744073709551615"), [18, 19]);
    }

    #[test]
    fn sets_that_cannot_be_meant_are_refused() {
        for text in ["5-3", "1-", "a", "1:4", "[]", "0", "1-2-3"] {
            assert!(Numbers::of_launches(text).is_err(), "{text}");
        }
    }
}
