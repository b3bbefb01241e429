//! OTF2's files: chunks of one size, each a header and then whole records.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

/// The least that OTF2 allows.
pub(super) const EVENT_CHUNK: usize = 256 << 10;
/// It has room for the longest name.
pub(super) const DEFINITION_CHUNK: usize = 4 << 20;
/// What stands for no reference.
pub(super) const UNDEFINED: u64 = u64::MAX;

const HEADER: usize = 18;
/// The marks of a chunk's start and of little-endian numbers.
pub(super) const START: [u8; 2] = [0x03, 0x42];
pub(super) const END: [u8; 2] = [0x02, 0x01];

/// The fields of a record.
#[derive(Default)]
pub(super) struct Fields(pub(super) Vec<u8>);

impl Fields {
    /// Each is its length and then that many bytes.
    pub(super) fn numbers(mut self, numbers: &[u64]) -> Self {
        for &number in numbers {
            let length = 8 - number.leading_zeros() as usize / 8;
            if number == UNDEFINED {
                self.0.push(0xff);
            } else {
                self.0.push(length as u8);
                self.0.extend(&number.to_le_bytes()[..length]);
            }
        }
        self
    }

    pub(super) fn bytes(mut self, bytes: &[u8]) -> Self {
        self.0.extend(bytes);
        self
    }

    /// Adds a whole record that states its length.
    pub(super) fn record(self, tag: u8, Self(body): Self) -> Self {
        match u8::try_from(body.len()) {
            Ok(length @ ..=0xfe) => self.bytes(&[tag, length]),
            _ => self.bytes(&[tag, 0xff]).bytes(&(body.len() as u64).to_le_bytes()),
        }
        .bytes(&body)
    }
}

/// A file that is open only while a chunk is written, since there may be thousands.
pub(super) struct Chunks {
    path: PathBuf,
    size: usize,
    records: Vec<u8>,
    /// How many events lie in earlier chunks, and how many in all.
    earlier: u64,
    pub(super) events: u64,
}

impl Chunks {
    pub(super) fn new(path: PathBuf, size: usize) -> Self {
        Self { path, size, records: Vec::new(), earlier: 0, events: 0 }
    }

    pub(super) fn push(&mut self, Fields(record): &Fields, is_event: bool) -> io::Result<()> {
        if HEADER + self.records.len() + record.len() + END.len() > self.size {
            self.records.resize(self.size - HEADER, 0);
            self.write()?;
        }
        self.records.extend(record);
        self.events += u64::from(is_event);
        Ok(())
    }

    fn write(&mut self) -> io::Result<()> {
        let numbers = [self.earlier + 1, self.events].map(u64::to_le_bytes);
        let mut file = File::options().append(true).open(&self.path)?;
        file.write_all(&[&START, numbers.as_flattened()].concat())?;
        file.write_all(&self.records)?;
        self.records.clear();
        self.earlier = self.events;
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        self.records.extend(END);
        self.write()
    }
}
