//! The file that a profiled process appends to, and from which every output format is made.
//!
//! A recording is a header followed by length-prefixed records, so it can be cut at any byte and
//! still gives every whole record before the cut.
//!
//! Each struct and enum of a record is its layout in the file, and so never grows. What a later
//! release adds is a new variant of [`Record`].
//!
//! ```
//! use rocprof_recording::{End, Ending, Marker, Process, Reader, Record, Writer};
//!
//! let mut writer = Writer::new(Vec::new(), &Process::current());
//! writer.push(&Marker { message: b"epoch 1", start: 10, end: 90, ..Marker::default() });
//! writer.push(&End { time: 100 });
//! let bytes = writer.into_inner()?;
//!
//! let mut reader = Reader::new(&bytes[..])?;
//! assert!(matches!(reader.next_record()?, Some(Record::Marker(m)) if m.message == b"epoch 1"));
//! while reader.next_record()?.is_some() {}
//! assert_eq!(reader.ending(), Ending::Complete);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod definitions;
mod events;
#[cfg(target_os = "linux")]
mod host;
#[cfg(test)]
mod layout;
mod reader;
mod record;
mod wire;
mod writer;

pub use definitions::*;
pub use events::*;
pub use reader::{Ending, Error, Reader};
pub use record::{Record, Recordable};
pub use writer::{Writer, encode_into};

/// The extension of a recording's file name.
pub const EXTENSION: &str = "rprec";

/// The version of the layout. New kinds of record leave it unchanged; existing kinds never change.
pub const VERSION: u32 = 1;

/// The most bytes in one record's body.
pub const MAX_RECORD_BYTES: usize = (1 << 24) - 1;

/// The line ending makes a transfer in text mode fail at once.
const MAGIC: [u8; 8] = *b"RPREC\r\n\0";

/// The bytes before the first record.
#[doc(hidden)]
pub const HEADER_BYTES: usize = MAGIC.len() + 4;

/// `prefix` with `suffix` added to its last component, as the files of a run are named.
#[doc(hidden)]
pub fn with_suffix(prefix: &std::path::Path, suffix: &str) -> std::path::PathBuf {
    let mut path = prefix.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}
