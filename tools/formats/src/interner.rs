//! Numbers for strings that recur, in bounded memory.

use anyhow::Result;
use foldhash::HashMap;

const MAX_BYTES: usize = 8 << 20;
/// What an entry costs beside its text.
const ENTRY_BYTES: usize = 64;

#[derive(Default)]
pub(crate) struct Interner {
    ids: HashMap<String, u64>,
    bytes: usize,
}

impl Interner {
    /// The number of `text`, from `define` if it is new. A full table is emptied, so `define` may
    /// see the same text again.
    #[inline]
    pub(crate) fn id(&mut self, text: &str, define: impl FnOnce() -> Result<u64>) -> Result<u64> {
        if let Some(&id) = self.ids.get(text) {
            return Ok(id);
        }
        if self.bytes > MAX_BYTES {
            self.ids.clear();
            self.bytes = 0;
        }
        let id = define()?;
        self.bytes += text.len() + ENTRY_BYTES;
        self.ids.insert(text.to_owned(), id);
        Ok(id)
    }
}
