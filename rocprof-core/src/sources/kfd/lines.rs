//! The kernel driver's events, as it writes them.
#![forbid(unsafe_code)]

use std::ops::Range;

use rocprof_schema::DeviceOperation;

/// A bit for each event below, by its number less one. Only AMD's own driver has the last.
pub(super) const MASK: u64 = 0x7ff | 1 << 13;

const PAGE: u64 = 4096;

/// A GPU's `gpu_id`; 0 for the host's memory.
pub(super) type Node = u32;

/// What the start and the end of one migration have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Move {
    pub(super) addresses: Range<u64>,
    pub(super) from: Node,
    pub(super) to: Node,
}

#[derive(Debug, PartialEq)]
pub(super) enum Event {
    MigrationStart { pages: Move, prefetch: Node, preferred: Node, trigger: u32 },
    MigrationEnd { pages: Move, error: i32 },
    FaultStart { address: u64, gpu: Node, is_write: bool },
    FaultEnd { address: u64, gpu: Node, is_migrated: bool },
    Eviction { gpu: Node, trigger: u32 },
    Restoration { gpu: Node, is_put_off: bool },
    Unmap { addresses: Range<u64>, gpu: Node, trigger: u32 },
    Dropped(u32),
}

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    OfProcess { time: u64, pid: u32, event: Event },
    OfDevice(DeviceOperation, u64),
}

struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// The next run of letters and digits. The punctuation between them says nothing.
    fn next(&mut self) -> Option<&'a str> {
        let rest = self.0.trim_start_matches(|it: char| !it.is_ascii_alphanumeric());
        let word;
        (word, self.0) =
            rest.split_at(rest.find(|it: char| !it.is_ascii_alphanumeric()).unwrap_or(rest.len()));
        (!word.is_empty()).then_some(word)
    }

    fn number<T: TryFrom<u64>>(&mut self, radix: u32) -> Option<T> {
        u64::from_str_radix(self.next()?, radix).ok()?.try_into().ok()
    }

    /// One of the first `count` numbers.
    fn trigger(&mut self, count: u32) -> Option<u32> {
        self.number(10).filter(|trigger| *trigger < count)
    }

    fn address(&mut self) -> Option<u64> {
        self.number::<u64>(16)?.checked_mul(PAGE)
    }

    fn addresses(&mut self) -> Option<Range<u64>> {
        let start = self.address()?;
        Some(start..start.checked_add(self.address()?)?)
    }

    fn pages(&mut self) -> Option<Move> {
        Some(Move { addresses: self.addresses()?, from: self.number(16)?, to: self.number(16)? })
    }
}

/// `None` if it is not understood.
pub(super) fn parse(line: &[u8]) -> Option<Line> {
    use DeviceOperation::*;
    let line = String::from_utf8_lossy(line);
    let words = &mut Words(&line);
    let number: usize = words.number(16)?;
    if let Some(&action) =
        [MemoryViolation, Throttling, ResetBegin, ResetEnd].get(number.checked_sub(1)?)
    {
        return Some(Line::OfDevice(action, words.number(16)?));
    }
    let (time, pid) = (words.number(10)?, words.number(10)?);
    let event = match number {
        5 => Event::MigrationStart {
            pages: words.pages()?,
            prefetch: words.number(16)?,
            preferred: words.number(16)?,
            trigger: words.trigger(4)?,
        },
        // The error follows the trigger, but not in older drivers.
        6 => Event::MigrationEnd {
            pages: words.pages()?,
            error: words.0.split_whitespace().nth(1).map_or(Some(0), |it| it.parse().ok())?,
        },
        7 => Event::FaultStart {
            address: words.address()?,
            gpu: words.number(16)?,
            is_write: words.next()? == "W",
        },
        8 => Event::FaultEnd {
            address: words.address()?,
            gpu: words.number(16)?,
            is_migrated: words.next()? == "M",
        },
        9 => Event::Eviction { gpu: words.number(16)?, trigger: words.trigger(6)? },
        // In place of the letter there may be a 0, a NUL or nothing.
        10 => Event::Restoration { gpu: words.number(16)?, is_put_off: words.next() == Some("R") },
        11 => Event::Unmap {
            addresses: words.addresses()?,
            gpu: words.number(16)?,
            trigger: words.trigger(3)?,
        },
        14 => Event::Dropped(words.number(10)?),
        _ => return None,
    };
    Some(Line::OfProcess { time, pid, event })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn event(line: &str) -> Event {
        let Some(Line::OfProcess { time: 90, pid: 7, event }) = parse(line.as_bytes()) else {
            panic!("{line}")
        };
        event
    }

    #[test]
    fn each_driver_has_its_own_way_to_end_a_line() {
        let pages = Move { addresses: 0x1f000..0x21000, from: 0, to: 0xa1 };
        for (ending, error) in [("1", 0), ("1 0", 0), ("1 -12", -12)] {
            let expected = Event::MigrationEnd { pages: pages.clone(), error };
            assert_eq!(event(&format!("6 90 -7 @1f(2) 0->a1 {ending}")), expected);
        }
        for (ending, is_put_off) in [("", false), (" 0", false), (" \0", false), (" R", true)] {
            assert_eq!(
                event(&format!("a 90 -7 a1{ending}")),
                Event::Restoration { gpu: 0xa1, is_put_off }
            );
        }
        let undefined =
            Event::MigrationStart { pages, prefetch: u32::MAX, preferred: 0, trigger: 2 };
        assert_eq!(event("5 90 -7 @1f(2) 0->a1 ffffffff:0 2"), undefined);
    }

    #[test]
    fn a_number_out_of_range_is_not_understood() {
        for line in [
            "",
            "0 1",
            "9 90 -7 a1 6",
            "b 90 -7 @ffffffffffffff(1) a1 0",
            "c 90 -7",
            "7 90 -7 @1(a1)",
        ] {
            assert_eq!(parse(line.as_bytes()), None, "{line}");
        }
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(512))]

        #[test]
        fn an_unmapping_reads_back(page in 0..1u64 << 40, pages in 0..1u64 << 20, gpu: u32, trigger in 0..3u32) {
            let addresses = page * PAGE..(page + pages) * PAGE;
            let line = format!("b 90 -7 @{page:x}({pages:x}) {gpu:x} {trigger}");
            prop_assert_eq!(event(&line), Event::Unmap { addresses, gpu, trigger });
        }

        #[test]
        fn what_is_understood_is_a_range(line in "[5-9ab]( [-@(>:é]?[0-9a-f]{1,17}){0,9}") {
            if let Some(Line::OfProcess { event: Event::Unmap { addresses, .. }, .. }) = parse(line.as_bytes()) {
                prop_assert!(addresses.start <= addresses.end);
            }
        }
    }
}
