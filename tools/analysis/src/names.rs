//! The names of kernels, calls, ranges and counters, each known by a number, in bounded memory.

use indexmap::IndexSet;

/// A program may give every range a name of its own.
const MOST_NAME_BYTES: usize = 64 << 20;
/// What a name costs beside its text, with all that is tallied under it.
const ENTRY_BYTES: usize = 1024;
/// One name may be repeated in many rows of the result.
const LONGEST_NAME: usize = 64 << 10;

/// As much of a name as is kept.
pub(crate) fn cut(name: &str) -> &str {
    &name[..name.floor_char_boundary(LONGEST_NAME)]
}

#[derive(Default)]
pub(crate) struct Names {
    all: IndexSet<Box<str>>,
    bytes: usize,
}

impl Names {
    pub(crate) fn id(&mut self, name: &str) -> u32 {
        let name = cut(name);
        let known = self.all.get_index_of(name);
        known.unwrap_or_else(|| {
            self.bytes += name.len() + ENTRY_BYTES;
            self.all
                .insert_full(
                    if self.bytes > MOST_NAME_BYTES { "(other names)" } else { name }.into(),
                )
                .0
        }) as u32
    }
}

impl std::ops::Index<u32> for Names {
    type Output = str;

    fn index(&self, id: u32) -> &str {
        &self.all[id as usize]
    }
}
