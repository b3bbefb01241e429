//! An archive's definitions, each written when it is first needed, and the anchor that counts them.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;

use anyhow::Result;

use super::chunks::{Chunks, DEFINITION_CHUNK, END, EVENT_CHUNK, Fields, START, UNDEFINED};
use crate::files::FileSet;
use crate::interner::Interner;

const CLOCK: u8 = 5;
const STRING: u8 = 10;
const ATTRIBUTE: u8 = 11;
const NODE: u8 = 12;
const GROUP: u8 = 13;
const LOCATION: u8 = 14;
const REGION: u8 = 15;

/// The ids and the types of the two attributes of each event.
pub(super) const CATEGORY: (u64, u8) = (0, 11);
pub(super) const CORRELATION: (u64, u8) = (1, 4);

/// A region's role and paradigm.
pub(super) type Style = [u8; 2];

const LONGEST_STRING: usize = 1 << 20;

pub(super) struct Definitions {
    file: Chunks,
    /// How many there are of each kind, by tag, which is the next one's id.
    counts: [u64; 16],
    strings: Interner,
    regions: Interner,
}

impl Definitions {
    /// `epoch` is the wall clock's time at `start`.
    pub(super) fn new(files: &mut FileSet, [start, end]: [u64; 2], epoch: u64) -> Result<Self> {
        let file = Chunks::new(files.reserve("results.def")?, DEFINITION_CHUNK);
        let mut all = Self {
            file,
            counts: [0; 16],
            strings: Interner::default(),
            regions: Interner::default(),
        };
        let clock = Fields::default().numbers(&[1_000_000_000, start, end - start, epoch]);
        all.file.push(&Fields::default().record(CLOCK, clock), false)?;
        all.counts[CLOCK as usize] = 1;
        let nothing = all.string("")?;
        for (name, (_, kind)) in [("category", CATEGORY), ("correlation_id", CORRELATION)] {
            let name = all.string(name)?;
            all.add(
                ATTRIBUTE,
                Fields::default().numbers(&[name]).bytes(&[kind]).numbers(&[nothing]),
            )?;
        }
        Ok(all)
    }

    /// Returns its id.
    fn add(&mut self, tag: u8, Fields(fields): Fields) -> Result<u64> {
        let id = self.counts[tag as usize];
        self.counts[tag as usize] += 1;
        self.file.push(
            &Fields::default().record(tag, Fields::default().numbers(&[id]).bytes(&fields)),
            false,
        )?;
        Ok(id)
    }

    pub(super) fn string(&mut self, text: &str) -> Result<u64> {
        let mut strings = std::mem::take(&mut self.strings);
        let id = strings.id(text, || {
            let text = text[..text.floor_char_boundary(LONGEST_STRING)].replace('\0', "\u{fffd}");
            self.add(STRING, Fields::default().bytes(text.as_bytes()).bytes(&[0]))
        });
        self.strings = strings;
        id
    }

    pub(super) fn region(&mut self, name: &str, style: Style) -> Result<u64> {
        let mut regions = std::mem::take(&mut self.regions);
        let id = regions.id(name, || {
            let (name, nothing) = (self.string(name)?, self.string("")?);
            // A type that only older readers use, and then no file and no lines.
            let fields = Fields::default()
                .numbers(&[name, nothing])
                .bytes(&[0])
                .numbers(&[UNDEFINED, 0, 0, name]);
            self.add(REGION, fields.bytes(&style).numbers(&[0]))
        });
        self.regions = regions;
        id
    }

    pub(super) fn node(&mut self, name: &str, class: &str, parent: Option<u64>) -> Result<u64> {
        let fields = [self.string(name)?, self.string(class)?, parent.unwrap_or(UNDEFINED)];
        self.add(NODE, Fields::default().numbers(&fields))
    }

    /// That of a process, or of one of its GPUs.
    pub(super) fn group(&mut self, name: &str, node: u64, process: Option<u64>) -> Result<u64> {
        let fields = Fields::default()
            .numbers(&[self.string(name)?])
            .bytes(&[1 + u8::from(process.is_some())]);
        self.add(GROUP, fields.numbers(&[node, process.unwrap_or(UNDEFINED)]))
    }

    pub(super) fn location(
        &mut self,
        name: &str,
        group: u64,
        is_gpu: bool,
        events: u64,
    ) -> Result<u64> {
        let fields =
            Fields::default().numbers(&[self.string(name)?]).bytes(&[1 + u8::from(is_gpu)]);
        self.add(LOCATION, fields.numbers(&[events, group]))
    }

    pub(super) fn finish(self, files: &mut FileSet) -> Result<()> {
        let plain = |numbers: [u64; 2]| numbers.map(u64::to_le_bytes).concat();
        let anchor = [
            &START[..],
            // The versions of the anchor, of the format, and of the library whose layout this is.
            b"OTF2\0\x03\x02\x03\x02\x00",
            &plain([EVENT_CHUNK as u64, DEFINITION_CHUNK as u64]),
            // Plain files, not compressed.
            &[1, 1],
            &plain([self.counts[LOCATION as usize], self.counts.iter().sum()]),
            // The machine, the creator, the description, and no properties.
            b"\0rocprof-rs\0\0\0\0\0\0",
            // Its id, and no snapshots or thumbnails.
            &plain([RandomState::new().hash_one(()), 0]),
            &END,
            &[0],
        ];
        self.file.finish()?;
        let mut file = files.create("results.otf2")?;
        file.write_all(&anchor.concat())?;
        Ok(file.flush()?)
    }
}
