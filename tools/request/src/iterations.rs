//! `--kernel-iteration-range`.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A set of launch numbers, written like `[1, 3, [8-12]]`. Brackets are decoration.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Iterations(Vec<(u64, u64)>);

impl Iterations {
    /// Whether the `launch`th launch of a kernel is in the set.
    pub fn contains(&self, launch: u64) -> bool {
        self.0.iter().any(|&(first, last)| (first..=last).contains(&launch))
    }
}

impl FromStr for Iterations {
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
        if ranges.iter().all(|&(_, last)| last == 0) {
            return Err("it selects no launch: a kernel's launches are counted from 1".into());
        }
        Ok(Self(ranges))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(text: &str) -> Vec<u64> {
        let set: Iterations = text.parse().unwrap();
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
            assert!(text.parse::<Iterations>().is_err(), "{text}");
        }
    }
}
