//! The URIs by which the runtime says where a loaded code object came from.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::PathBuf;
#[cfg(unix)]
use std::{ffi::OsString, os::unix::ffi::OsStringExt};

use percent_encoding::percent_decode_str;

use super::Error;

const MAX_SIZE: u64 = 4 << 30;

/// Reads the bytes of a code object, of 4 GiB at most.
///
/// | URI | Names |
/// |---|---|
/// | `file:///path` | a whole file |
/// | `file:///path#offset=N&size=N` | part of a file, as in a fat binary |
/// | `memory://PID#offset=ADDRESS&size=N` | memory of this process |
///
/// A program may free the memory once the code object is loaded, so read such a URI when the load
/// is reported. Reading memory that is no longer mapped is an error, not a crash.
pub fn read_uri(uri: &str) -> Result<Vec<u8>, Error> {
    let place = Place::parse(uri).map_err(|reason| Error::Uri { uri: uri.to_owned(), reason })?;
    place.read().map_err(|cause| Error::Read { uri: uri.to_owned(), cause })
}

struct Place {
    path: PathBuf,
    offset: u64,
    size: Option<u64>,
}

impl Place {
    fn parse(uri: &str) -> Result<Self, &'static str> {
        let (scheme, rest) = uri.trim().split_once("://").unwrap_or_default();
        let (name, range) = rest.split_once(['#', '?']).unwrap_or((rest, ""));
        let (mut offset, mut size) = (0, None);
        for parameter in range.split('&').filter(|parameter| !parameter.is_empty()) {
            match parameter.split_once('=') {
                Some(("offset", text)) => offset = number(text)?,
                Some(("size", text)) => size = Some(number(text)?),
                _ => return Err("only offset=N and size=N may follow the name"),
            }
        }
        let path = match &*scheme.to_ascii_lowercase() {
            #[cfg(unix)]
            "file" => OsString::from_vec(percent_decode_str(name).collect()).into(),
            #[cfg(not(unix))]
            "file" => percent_decode_str(name).decode_utf8_lossy().into_owned().into(),
            "memory" if name.parse() != Ok(std::process::id()) => {
                return Err(
                    "it is in the memory of another process; save its bytes while that process runs",
                );
            }
            "memory" if size.is_none() => return Err("a code object in memory needs a size"),
            "memory" => PathBuf::from("/proc/self/mem"),
            _ => return Err("it must begin with file:// or memory://"),
        };
        Ok(Self { path, offset, size })
    }

    fn read(&self) -> io::Result<Vec<u8>> {
        // Checked before opening, since opening a pipe would wait for a writer.
        let metadata = self.path.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        let size = self.size.unwrap_or(metadata.len().saturating_sub(self.offset));
        if size > MAX_SIZE {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                "it is larger than the limit of 4 GiB",
            ));
        }
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let mut bytes = Vec::new();
        match file.take(size).read_to_end(&mut bytes)? as u64 {
            read if read == size => Ok(bytes),
            read => Err(io::Error::new(
                io::ErrorKind::UnexpectedEof,
                format!(
                    "only {read} of its {size} bytes are there; has the file changed since it was loaded?"
                ),
            )),
        }
    }
}

fn number(text: &str) -> Result<u64, &'static str> {
    match text.strip_prefix("0x").or(text.strip_prefix("0X")) {
        Some(hex) => u64::from_str_radix(hex, 16),
        None => text.parse(),
    }
    .map_err(|_| "offset and size must be decimal or 0x numbers")
}
