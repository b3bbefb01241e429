//! A limit on one row or event of a file that may itself be of any length.

use std::cell::Cell;
use std::io::{self, Read};

const MOST_BYTES: usize = 16 << 20;

/// Fails once its count is over the limit. Its owner sets that to 0 after each row or event.
pub(super) struct Limited<'a, R>(pub(super) R, pub(super) &'a Cell<usize>);

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.get() > MOST_BYTES {
            return Err(io::Error::other("a row or an event is over the limit of 16 MiB"));
        }
        self.0.read(buffer).inspect(|length| self.1.update(|count| count + length))
    }
}
