//! Parsers for the values of flags.

use std::str::FromStr;

use rocprof_request::ring::Limits;
use rocprof_request::{Counter, Pattern};

/// Far more than any GPU has instances of counters, and a bound on the time that planning takes.
pub(super) const MOST_COUNTERS: usize = 10_000;
/// Room for the whole names of a few heavily templated kernels.
pub(super) const LONGEST_REGEX: usize = 32 << 10;
/// The longest path that Linux takes.
const LONGEST_PATTERN: usize = 4096;

pub(super) fn within(limit: usize, count: usize, unit: &str) -> Result<(), String> {
    if count > limit { Err(format!("it is over the limit of {limit} {unit}")) } else { Ok(()) }
}

/// A decimal or hexadecimal number.
pub(super) fn integer(text: &str) -> Result<u64, String> {
    let text = text.trim().to_ascii_lowercase();
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => text.parse(),
    }
    .map_err(|_| "expected a whole number, such as 15 or 0xf".into())
}

pub(super) fn small(text: &str) -> Result<u32, String> {
    integer(text)?.try_into().map_err(|_| "it is too large".into())
}

pub(super) fn positive(text: &str) -> Result<u64, String> {
    match integer(text)? {
        0 => Err("it must be at least 1".into()),
        number => Ok(number),
    }
}

pub(super) fn index(text: &str) -> Result<u32, String> {
    text.trim().parse().map_err(|_| format!("`{text}` is not the index of a GPU, such as 0"))
}

/// A number of bytes, perhaps with a unit.
pub(super) fn bytes(text: &str) -> Result<u64, String> {
    let upper = text.trim().to_ascii_uppercase();
    let units = [("KB", 10), ("KIB", 10), ("MB", 20), ("MIB", 20), ("GB", 30), ("GIB", 30)];
    let (number, shift) = units
        .into_iter()
        .find_map(|(unit, shift)| Some((upper.strip_suffix(unit)?, shift)))
        .unwrap_or((&upper, 0));
    positive(number)?.checked_mul(1 << shift).ok_or_else(|| "it is too large".into())
}

/// A time or a size of which `--keep-last` keeps the last.
pub(super) fn limit(text: &str) -> Result<Limits, String> {
    let text = text.trim();
    // Megabytes and minutes are too easily mixed up.
    let limits = match text.chars().last() {
        Some('b' | 'B') => bytes(text).ok().map(|bytes| Limits { bytes: Some(bytes), time: None }),
        Some('M') => None,
        _ => (humantime::parse_duration(&text.to_lowercase()).ok().filter(|time| !time.is_zero()))
            .map(|time| Limits { bytes: None, time: Some(time) }),
    };
    limits.ok_or_else(|| "expected a time such as 30s or 5m, or a size such as 200MB".into())
}

/// A regular expression. An empty one, as input files often have, stands for none.
pub(super) fn regex(text: &str) -> Result<String, String> {
    within(LONGEST_REGEX, text.len(), "bytes")?;
    text.parse::<Pattern>().map(|_| text.to_owned())
}

/// An output path with `%keys%`.
pub(super) fn pattern(text: &str) -> Result<String, String> {
    within(LONGEST_PATTERN, text.len(), "bytes")?;
    match rocprof_request::unknown_key(text) {
        Some(key) => Err(format!(
            "%{key}% is not a key; some that are: %hostname% %pid% %rank% %job% %tag% %env{{NAME}}%"
        )),
        None => Ok(text.to_owned()),
    }
}

/// The items of a list that people separate with spaces, commas or semicolons.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub(super) fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;".contains(c)
}

fn is_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
}

#[derive(Clone, Debug)]
pub(super) struct CounterList(pub(super) Vec<Counter>);

pub(super) fn counters(text: &str) -> Result<CounterList, String> {
    within(MOST_COUNTERS, words(text).count(), "counters")?;
    let list = words(text).map(counter).collect::<Result<Vec<_>, _>>()?;
    if list.is_empty() { Err("it names no counter".into()) } else { Ok(CounterList(list)) }
}

fn counter(word: &str) -> Result<Counter, String> {
    let malformed = || format!("`{word}` is not NAME, NAME[n] or NAME:device=N");
    let (name, device) = match word.split_once(':') {
        None => (word, None),
        Some((name, qualifier)) => match qualifier.split_once('=') {
            Some((key, gpu)) if key.eq_ignore_ascii_case("device") => (name, Some(index(gpu)?)),
            _ => return Err(malformed()),
        },
    };
    let well_formed = match name.strip_suffix(']').and_then(|open| open.split_once('[')) {
        Some((base, instance)) => is_name(base) && instance.parse::<u32>().is_ok(),
        None => is_name(name),
    };
    if well_formed { Ok(Counter { name: name.to_owned(), device }) } else { Err(malformed()) }
}

/// Counters for a thread trace, each with its mask of SIMDs.
#[derive(Clone, Debug)]
pub(super) struct StreamedCounters(pub(super) Vec<(String, u8)>);

pub(super) fn streamed_counters(text: &str) -> Result<StreamedCounters, String> {
    let parse = |word: &str| {
        let upper = word.to_ascii_uppercase();
        let (name, mask) = upper.split_once(':').unwrap_or((&upper, "F"));
        match u8::from_str_radix(mask.trim_start_matches("0X"), 16) {
            Ok(mask @ 1..=0xf) if is_name(name) => Ok((name.to_owned(), mask)),
            _ => Err(format!("`{word}` is not NAME, or NAME:MASK with a mask from 0x1 to 0xf")),
        }
    };
    words(text).map(parse).collect::<Result<_, _>>().map(StreamedCounters)
}

/// A collection period whose unit is not yet known.
#[derive(Clone, Copy, Debug)]
pub(super) struct PeriodSpec {
    pub(super) delay: f64,
    pub(super) duration: f64,
    pub(super) repeat: u64,
}

impl FromStr for PeriodSpec {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let malformed = "expected DELAY:DURATION:REPEAT, such as 10:2.5:1";
        let [delay, duration, repeat] = text.split(':').map(str::trim).collect::<Vec<_>>()[..]
        else {
            return Err(malformed);
        };
        match (delay.parse(), duration.parse(), repeat.parse()) {
            (Ok(delay @ 0.0..), Ok(duration), Ok(repeat)) if duration > 0.0 => {
                Ok(Self { delay, duration, repeat })
            }
            (Ok(_), Ok(_), Ok(_)) => Err("the delay must be 0 or more, and the duration above 0"),
            _ => Err(malformed),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_hexadecimal_and_units() {
        assert_eq!(bytes("0x6000000"), Ok(96 << 20));
        assert_eq!(bytes(" 96 mb"), Ok(96 << 20));
        assert_eq!(bytes("0XB"), Ok(11));
        assert!(bytes("99999999999GB").is_err() && bytes("0").is_err() && bytes("1.5MB").is_err());
    }

    #[test]
    fn counters_carry_instances_and_devices() {
        let list = counters("A,TCC_HIT[3]\tB:Device=2;").unwrap().0;
        let seen: Vec<_> = list.iter().map(|c| (c.name.as_str(), c.device)).collect();
        assert_eq!(seen, [("A", None), ("TCC_HIT[3]", None), ("B", Some(2))]);
        for text in ["", "A[", "A[x]", "A:gpu=1", "A:device=", "pmc:", "3"] {
            assert!(counters(text).is_err(), "{text}");
        }
    }

    #[test]
    fn streamed_counters_default_to_every_simd() {
        let list = streamed_counters("sq_waves:0x1, SQ_INSTS_SALU").unwrap().0;
        assert_eq!(list, [("SQ_WAVES".into(), 1), ("SQ_INSTS_SALU".into(), 0xf)]);
        assert!(streamed_counters("SQ_WAVES:0x10").is_err());
    }

    #[test]
    fn periods_have_three_sensible_parts() {
        assert!("0:0.5:0".parse::<PeriodSpec>().is_ok());
        for text in ["1:2", "1:2:3:4", "-1:2:3", "1:0:3", "nan:1:1", "1:2:0.5"] {
            assert!(text.parse::<PeriodSpec>().is_err(), "{text}");
        }
    }
}
