//! Reads records back, one at a time, in memory that does not grow with the recording.

use std::io::{self, Read};

use crate::{MAGIC, Process, Record, VERSION};

const READ_BYTES: usize = 128 << 10;

/// Why a recording could not be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are something else.
    #[error("this is not a rocprof-rs recording")]
    NotARecording,
    /// The layout is from another release.
    #[error(
        "this recording has layout version {0} and only version {VERSION} can be read; \
         use the rocprof-rs that made it, or a later one"
    )]
    Version(u32),
    /// The bytes end before the process is described.
    #[error("the recording was cut before its first record")]
    Empty,
}

/// How a recording ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The process ended in good order.
    Complete,
    /// The process was killed, crashed, called `_exit` or `exec`, could not write, or still runs.
    CutShort,
    /// A record makes no sense, so nothing after it was read.
    Damaged {
        /// The position of that record.
        offset: u64,
    },
}

/// Yields every whole record of a recording, up to its end, a cut or damage.
#[derive(Debug)]
pub struct Reader<R> {
    input: Input<R>,
    process: Process,
    ending: Ending,
}

impl<R: Read> Reader<R> {
    /// Reads the header and the process. The source needs no buffering.
    ///
    /// # Errors
    /// If the source fails, or does not begin as a recording of this version does.
    pub fn new(source: R) -> Result<Self, Error> {
        let mut input = Input { source, buffer: Vec::new(), start: 0, end: 0, position: 0 };
        let whole = input.fill(MAGIC.len() + 4)?;
        if !input.buffer[..input.end].iter().zip(&MAGIC).all(|(found, expected)| found == expected)
        {
            return Err(Error::NotARecording);
        }
        if !whole {
            return Err(Error::Empty);
        }
        input.consume(MAGIC.len());
        match input.word() {
            VERSION => input.consume(4),
            other => return Err(Error::Version(other)),
        };
        let (tag, length) = input.frame()?.ok_or(Error::Empty)?;
        let Some(Record::Process(process)) = Record::decode(tag, &input.consume(length)[4..])
        else {
            return Err(Error::NotARecording);
        };
        Ok(Self { input, process, ending: Ending::CutShort })
    }

    /// The recorded process.
    pub fn process(&self) -> &Process {
        &self.process
    }

    /// The next record, or `None` when there are no more: [`ending`](Self::ending) says why.
    ///
    /// # Errors
    /// If the source fails.
    #[inline]
    pub fn next_record(&mut self) -> Result<Option<Record<'_>>, Error> {
        Ok(self.next_encoded()?.map(|(record, _)| record))
    }

    /// The same, with its encoding.
    #[doc(hidden)]
    #[inline(always)]
    pub fn next_encoded(&mut self) -> Result<Option<(Record<'_>, &[u8])>, Error> {
        if matches!(self.ending, Ending::Damaged { .. }) {
            return Ok(None);
        }
        let Some((tag, length)) = self.input.frame()? else {
            if self.input.start < self.input.end {
                self.ending = Ending::CutShort;
            }
            return Ok(None);
        };
        let offset = self.input.position;
        let frame = self.input.consume(length);
        let record = Record::decode(tag, &frame[4..]);
        match record {
            Some(Record::End(_)) => self.ending = Ending::Complete,
            None | Some(Record::Process(_)) => {
                self.ending = Ending::Damaged { offset };
                return Ok(None);
            }
            Some(_) => {}
        }
        Ok(record.map(|record| (record, frame)))
    }

    /// Passes over records, unread, up to the next whose tag has its bit in `tags`.
    #[doc(hidden)]
    #[inline]
    pub fn skip_to(&mut self, tags: u64) -> io::Result<()> {
        while let Some((tag, length)) = self.input.frame()?
            && tags.unbounded_shr(tag.into()) & 1 == 0
        {
            self.input.consume(length);
        }
        Ok(())
    }

    /// How the recording ends, once [`next_record`](Self::next_record) has returned `None`.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The bytes read so far, up to the end of the last record.
    pub fn position(&self) -> u64 {
        self.input.position
    }
}

#[derive(Debug)]
struct Input<R> {
    source: R,
    buffer: Vec<u8>,
    /// Of its unread bytes.
    start: usize,
    end: usize,
    position: u64,
}

impl<R: Read> Input<R> {
    /// The tag and whole length of the next record, if all of it is there.
    #[inline(always)]
    fn frame(&mut self) -> io::Result<Option<(u8, usize)>> {
        if !self.fill(4)? {
            return Ok(None);
        }
        let (tag, length) = (self.word() as u8, 4 + (self.word() >> 8) as usize);
        // A host that loses power can leave zeros where the end of a file should be.
        Ok((tag != 0 && self.fill(length)?).then_some((tag, length)))
    }

    /// Whether `count` unread bytes could be had.
    #[inline]
    fn fill(&mut self, count: usize) -> io::Result<bool> {
        if self.end - self.start >= count { Ok(true) } else { self.read_more(count) }
    }

    #[cold]
    fn read_more(&mut self, count: usize) -> io::Result<bool> {
        self.buffer.copy_within(self.start..self.end, 0);
        (self.start, self.end) = (0, self.end - self.start);
        while self.end < count {
            // It grows only as bytes come, so that a false length reserves nothing.
            if self.end == self.buffer.len() {
                self.buffer.resize((2 * self.end).max(READ_BYTES), 0);
            }
            match self.source.read(&mut self.buffer[self.end..]) {
                Ok(0) => return Ok(false),
                Ok(bytes) => self.end += bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }

    #[inline]
    fn word(&self) -> u32 {
        self.buffer[self.start..].first_chunk().map_or(0, |bytes| u32::from_le_bytes(*bytes))
    }

    #[inline]
    fn consume(&mut self, count: usize) -> &[u8] {
        self.start += count;
        self.position += count as u64;
        &self.buffer[self.start - count..self.start]
    }
}
