//! A journal is a file that a profiled process maps and writes its events to, so that they outlive it.
//! The process copies them on to its recording. If it dies first, the launcher does.
//!
//! It is made of blocks, the first of which is a [`Header`]. Each of the others begins with a [`Head`].

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed};

use rocprof_recording::{Loss, Recordable, Recovered, Unfinished, encode_into};

use crate::ring;

/// The extension of a journal's name.
pub const EXTENSION: &str = "journal";
/// The size of a block.
pub const BLOCK_BYTES: usize = 16 << 10;
/// The same in words.
pub const BLOCK_WORDS: usize = BLOCK_BYTES / 8;
/// The size of a [`Slot`], and the room for a header or a head.
pub const SLOT_WORDS: usize = 16;
/// The most bytes of a range's message that its slot holds.
pub const TEXT_BYTES: usize = 8 * (SLOT_WORDS - Slot::Text as usize);

/// The words of the first block. The path of the recording follows them, and ends in a NUL.
#[derive(Clone, Copy)]
pub enum Header {
    /// The length of the recording, or of its ring's stream, after its last whole write. 0 if there is none.
    Committed,
    /// How many calls signal handlers made while their thread was in the profiler.
    Reentered,
    /// How many things are open that have no slot.
    Unlisted,
    /// How many kernels and copies are in flight.
    InFlight,
    /// A position in [`ENDINGS`].
    Ending,
    /// How many blocks after this one have memory.
    Blocks,
}

/// What can end a process before its exit handlers have run.
pub const ENDINGS: [&str; 3] = ["a signal or a crash", "_exit", "exec"];

/// The words that begin any other block.
#[derive(Clone, Copy)]
pub enum Head {
    /// [`EVENTS`], [`SLOTS`], or 0 while it is free.
    Kind,
    /// Orders the blocks of events.
    Sequence,
    /// So many bytes of whole records follow the head.
    Published,
    /// Its thread will add no more.
    Sealed,
    /// So many have been copied, if the recording has grown past `Since`.
    Copied,
    /// And otherwise so many.
    CopiedBefore,
    /// The committed length when the last copying began.
    Since,
}

/// A block of records, encoded as in a recording.
pub const EVENTS: u64 = 1;
/// A block of [`Slot`]s.
pub const SLOTS: u64 = 2;

/// The words that describe something which has begun.
#[derive(Clone, Copy)]
pub enum Slot {
    /// From the low end: 16 bits of kind, 16 of operation and 32 of thread. It is 0 in a free slot.
    Tag,
    /// Its correlation id.
    Correlation,
    /// When it began.
    Start,
    /// A kernel's id, a copy's bytes or a message's length.
    Subject,
    /// A message, to the end of the slot; or the ids of an agent and a queue.
    Text,
}

fn bytes_of(words: &[AtomicU64]) -> impl Iterator<Item = u8> {
    words.iter().flat_map(|word| word.load(Relaxed).to_ne_bytes())
}

fn blocks_of(journal: &[AtomicU64], kind: u64) -> impl Iterator<Item = &[AtomicU64]> {
    let blocks = journal.chunks_exact(BLOCK_WORDS).skip(1);
    blocks.filter(move |block| block[Head::Kind as usize].load(Acquire) == kind)
}

/// The bytes of a short record.
pub fn encoded<'a>(record: &impl Recordable<'a>) -> Vec<u8> {
    let mut room = vec![0; 512];
    let size = encode_into(record, &mut room).unwrap_or(0);
    room.truncate(size);
    room
}

/// What has begun and not ended. A kernel or a copy comes with its agent and its queue.
pub fn open_slots(journal: &[AtomicU64]) -> impl Iterator<Item = (Unfinished, [u64; 2])> {
    let slots = blocks_of(journal, SLOTS).flat_map(|block| block.chunks_exact(SLOT_WORDS).skip(1));
    slots.filter_map(|slot| {
        Some((unfinished(slot)?, [0, 1].map(|at| slot[Slot::Text as usize + at].load(Relaxed))))
    })
}

/// The records that a recording ends with: what is unfinished, and what the header has counted.
pub fn last_records(journal: &[AtomicU64]) -> Vec<u8> {
    let mut records = Vec::from_iter(open_slots(journal).flat_map(|(it, _)| encoded(&it)));
    for (counter, what, why) in [
        (
            Header::Reentered,
            "calls",
            "a signal handler made them while its thread was in the profiler",
        ),
        (Header::Unlisted, "unfinished operations", "there was no room to list them"),
    ] {
        if let count @ 1.. = journal[counter as usize].load(Relaxed) {
            records.extend(encoded(&Loss { what: what.into(), count, why: why.into() }));
        }
    }
    records
}

fn unfinished(slot: &[AtomicU64]) -> Option<Unfinished> {
    let word = |which: Slot| slot[which as usize].load(Acquire);
    let (tag, subject) = (Some(word(Slot::Tag)).filter(|tag| *tag != 0)?, word(Slot::Subject));
    let is_range = Some(u32::from(tag as u16)) == rocprof_schema::Domain::MarkerRange.kind().buffer;
    let text =
        bytes_of(&slot[Slot::Text as usize..]).take(if is_range { subject as usize } else { 0 });
    Some(Unfinished {
        kind: tag as u16,
        operation: (tag >> 16) as u16,
        thread: (tag >> 32) as u32,
        correlation: word(Slot::Correlation),
        start: word(Slot::Start),
        subject: if is_range { 0 } else { subject },
        text: String::from_utf8_lossy(&Vec::from_iter(text)).into(),
    })
}

/// A journal whose process has gone.
pub struct Abandoned(Vec<AtomicU64>);

impl Abandoned {
    /// `None` if the process ended before it had a header.
    pub fn read(mut source: impl Read) -> io::Result<Option<Self>> {
        let mut bytes = Vec::new();
        (&mut source).take(BLOCK_BYTES as u64).read_to_end(&mut bytes)?;
        let blocks = bytes
            .as_chunks()
            .0
            .get(Header::Blocks as usize)
            .map_or(0, |it| u64::from_ne_bytes(*it));
        source.take(blocks.saturating_mul(BLOCK_BYTES as u64)).read_to_end(&mut bytes)?;
        let words = bytes.as_chunks().0.iter().map(|word| u64::from_ne_bytes(*word).into());
        let journal = Self(words.collect());
        Ok(Some(journal).filter(|it| it.0.len() >= BLOCK_WORDS && it.word(Header::Committed) > 0))
    }

    fn word(&self, which: Header) -> u64 {
        self.0[which as usize].load(Relaxed)
    }

    /// The path of its recording.
    pub fn recording(&self) -> Vec<u8> {
        bytes_of(&self.0[SLOT_WORDS..BLOCK_WORDS]).take_while(|byte| *byte != 0).collect()
    }

    /// Gives `recording` each event that it lacks, once, and what was unfinished.
    pub fn recover(&self, recording: &Path) -> io::Result<()> {
        let (committed, mut segments) = (self.word(Header::Committed), ring::segments(recording)?);
        while let Some((_, begun)) = segments.pop_if(|(position, _)| *position > committed) {
            fs::remove_file(begun)?;
        }
        let (position, path) = segments.pop().unwrap_or((0, recording.into()));
        let (committed, mut recording) =
            (committed - position, File::options().write(true).open(path)?);
        if recording.metadata()?.len() < committed {
            return Err(io::Error::other("it is shorter than its process left it"));
        }
        let mut records = self.uncopied();
        records.extend(last_records(&self.0));
        let cause = ENDINGS.get(self.word(Header::Ending) as usize).unwrap_or(&ENDINGS[0]);
        records.extend(encoded(&Recovered { cause: (*cause).into() }));
        // A write may have been torn.
        recording.set_len(committed)?;
        recording.seek(SeekFrom::End(0))?;
        recording.write_all(&records)
    }

    fn uncopied(&self) -> Vec<u8> {
        let word = |block: &[AtomicU64], which: Head| block[which as usize].load(Relaxed);
        let mut blocks = Vec::from_iter(blocks_of(&self.0, EVENTS));
        blocks.sort_by_key(|block| word(block, Head::Sequence));
        let each = blocks.into_iter().flat_map(|block| {
            let is_committed = self.word(Header::Committed) > word(block, Head::Since);
            let copied = word(block, if is_committed { Head::Copied } else { Head::CopiedBefore });
            let published =
                bytes_of(&block[SLOT_WORDS..]).take(word(block, Head::Published) as usize);
            published.skip(copied as usize)
        });
        each.collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn journal(words: &[(usize, u64)]) -> Abandoned {
        let journal = Abandoned((0..3 * BLOCK_WORDS).map(|_| AtomicU64::new(0)).collect());
        words.iter().for_each(|(at, value)| journal.0[*at].store(*value, Relaxed));
        journal
    }

    #[test]
    fn a_death_at_any_step_of_copying_neither_loses_nor_doubles_an_event() {
        let head = |which: Head| BLOCK_WORDS + which as usize;
        let before = [
            (Header::Committed as usize, 100),
            (head(Head::Kind), EVENTS),
            (head(Head::Published), 8),
            (head(Head::Copied), 3),
            (head(Head::Since), 50),
            (BLOCK_WORDS + SLOT_WORDS, u64::from_ne_bytes(*b"abcdefgh")),
        ];
        let steps = [
            (head(Head::CopiedBefore), 3),
            (head(Head::Since), 100),
            (head(Head::Copied), 8),
            (Header::Committed as usize, 105),
        ];
        for done in 0..=steps.len() {
            let expected = if done == steps.len() { "" } else { "defgh" };
            assert_eq!(
                journal(&[&before, &steps[..done]].concat()).uncopied(),
                expected.as_bytes()
            );
        }
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(64))]

        /// A crashing program may have written anywhere.
        #[test]
        fn any_words_give_no_more_than_the_journal_holds(
            words in prop::collection::vec((0..3usize, 0..48usize, prop_oneof![0..30u64, any::<u64>()]), 0..200),
        ) {
            let words = words.into_iter().map(|(block, at, value)| (block * BLOCK_WORDS + at, value));
            let journal = journal(&Vec::from_iter(words));
            prop_assert!(journal.uncopied().len() + last_records(&journal.0).len() < 3 * BLOCK_BYTES);
        }
    }
}
