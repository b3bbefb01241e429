//! Appends records. It runs inside the profiled process, so it never panics.

use std::io::{self, ErrorKind, IoSlice, Write};

use crate::wire::Wire;
use crate::{CodeBytes, Loss, MAGIC, MAX_RECORD_BYTES, Process, Recordable, VERSION};

const BUFFER_BYTES: usize = 128 << 10;
/// Nearly every event is smaller than this.
const SMALL_BYTES: usize = 256;

/// Encodes records into a buffer, which goes to the sink when it is full and at each
/// [`flush`](Self::flush).
///
/// After the sink's first error, later records are discarded and `flush` reports the error. What
/// was written stays readable. Dropping a writer writes nothing, so a forked child may drop its
/// parent's.
#[derive(Debug)]
pub struct Writer<W> {
    sink: W,
    buffer: Box<[u8]>,
    used: usize,
    error: Option<io::Error>,
}

impl<W: Write> Writer<W> {
    /// Begins the recording of `process`, and writes that beginning to `sink` at once.
    pub fn new(sink: W, process: &Process) -> Self {
        let mut writer = Self { sink, buffer: vec![0; BUFFER_BYTES].into(), used: 0, error: None };
        writer.send(&[&MAGIC[..], &VERSION.to_le_bytes()].concat());
        writer.push(process);
        writer.drain();
        writer
    }

    /// Appends a record. One larger than [`MAX_RECORD_BYTES`] is recorded as a [`Loss`].
    #[inline(always)]
    pub fn push<'a, R: Recordable<'a>>(&mut self, record: &R) {
        let size = 4 + record.size();
        // Room of a constant size lets the compiler drop the bounds check of each field.
        match self.buffer.get_mut(self.used..).and_then(<[u8]>::first_chunk_mut::<SMALL_BYTES>) {
            Some(room) if size <= SMALL_BYTES => {
                encode(record, size, room);
                self.used += size;
            }
            _ => self.push_large(record, size),
        }
    }

    #[inline(never)]
    fn push_large<'a, R: Recordable<'a>>(&mut self, record: &R, size: usize) {
        if size - 4 > MAX_RECORD_BYTES {
            let why = "a record may hold at most 16 MiB".into();
            return self.push(&Loss { what: "records".into(), count: 1, why });
        }
        if self.used + size > BUFFER_BYTES {
            self.drain();
        }
        if let Some(room) = self.buffer.get_mut(self.used..self.used + size) {
            encode(record, size, room);
            self.used += size;
        } else {
            let mut frame = vec![0; size];
            encode(record, size, &mut frame);
            self.send(&frame);
        }
    }

    /// Appends the ELF image of a code object, of any size, as [`CodeBytes`] records.
    pub fn push_code(&mut self, code_object: u64, image: &[u8]) {
        for bytes in image.chunks(BUFFER_BYTES / 2) {
            self.push(&CodeBytes { code_object, bytes });
        }
    }

    /// Appends whole records that [`encode_into`] has made.
    #[doc(hidden)]
    pub fn push_encoded(&mut self, records: &[u8]) {
        for part in records.chunks(BUFFER_BYTES) {
            if self.used + part.len() > BUFFER_BYTES {
                self.drain();
            }
            self.buffer[self.used..][..part.len()].copy_from_slice(part);
            self.used += part.len();
        }
    }

    /// The same for many, which go to the sink at once without being copied.
    #[doc(hidden)]
    pub fn send_encoded(&mut self, mut parts: &mut [IoSlice<'_>]) {
        self.drain();
        while !parts.is_empty() && self.error.is_none() {
            match self.sink.write_vectored(parts) {
                Ok(0) => self.error = Some(ErrorKind::WriteZero.into()),
                Ok(written) => IoSlice::advance_slices(&mut parts, written),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => self.error = Some(error),
            }
        }
    }

    /// Hands every record so far to the sink. In a file they then outlive the process.
    ///
    /// # Errors
    /// The sink's first error, whenever it happened.
    pub fn flush(&mut self) -> Result<(), &io::Error> {
        self.drain();
        if self.error.is_none() {
            self.error = self.sink.flush().err();
        }
        self.error.as_ref().map_or(Ok(()), Err)
    }

    /// Flushes, and gives the sink back.
    ///
    /// # Errors
    /// The sink's first error, whenever it happened.
    pub fn into_inner(mut self) -> io::Result<W> {
        let _ = self.flush();
        self.error.map_or(Ok(self.sink), Err)
    }

    fn drain(&mut self) {
        let buffer = std::mem::take(&mut self.buffer);
        self.send(buffer.get(..self.used).unwrap_or_default());
        (self.buffer, self.used) = (buffer, 0);
    }

    /// Nothing may follow a failed write: it would be read as the rest of a torn record.
    fn send(&mut self, bytes: &[u8]) {
        if self.error.is_none() {
            self.error = self.sink.write_all(bytes).err();
        }
    }
}

/// Puts a record at the start of `room` if it fits there, and gives the bytes that it takes.
#[doc(hidden)]
#[inline(always)]
pub fn encode_into<'a, R: Recordable<'a>>(record: &R, room: &mut [u8]) -> Option<usize> {
    let size = 4 + record.size();
    match room.first_chunk_mut::<SMALL_BYTES>() {
        Some(room) if size <= SMALL_BYTES => encode(record, size, room),
        _ => encode(record, size, room.get_mut(..size).filter(|_| size <= MAX_RECORD_BYTES)?),
    }
    Some(size)
}

#[inline(always)]
fn encode<'a, R: Recordable<'a>>(record: &R, size: usize, mut frame: &mut [u8]) {
    let length = size as u32 - 4;
    (length << 8 | u32::from(R::TAG)).put(&mut frame);
    record.put(&mut frame);
}
