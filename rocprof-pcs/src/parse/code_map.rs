//! Which code object is at an address.

use std::ops::Range;

use crate::Pc;

/// The code objects that are loaded on one GPU.
///
/// Addresses are reused, so parse the samples that were taken before an unload before telling of it.
#[derive(Clone, Debug, Default)]
pub struct CodeMap {
    /// Disjoint, and in order of address.
    loaded: Vec<Loaded>,
}

#[derive(Clone, Debug, Default)]
struct Loaded {
    id: u64,
    addresses: Range<u64>,
    load_delta: u64,
}

impl CodeMap {
    /// Adds a code object, in place of any that it overlaps. `load_delta` is an address at run time
    /// less the ELF virtual address of the same byte.
    pub fn insert(&mut self, id: u64, addresses: Range<u64>, load_delta: u64) {
        if addresses.is_empty() {
            return;
        }
        let first = self.loaded.partition_point(|other| other.addresses.end <= addresses.start);
        let after = self.loaded.partition_point(|other| other.addresses.start < addresses.end);
        self.loaded.splice(first..after, [Loaded { id, addresses, load_delta }]);
    }

    /// Forgets a code object.
    pub fn remove(&mut self, id: u64) {
        self.loaded.retain(|loaded| loaded.id != id);
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor { loaded: &self.loaded, last: Loaded::default() }
    }
}

/// Remembers the last hit, since neighbouring samples are nearly always of one kernel.
pub(super) struct Cursor<'a> {
    loaded: &'a [Loaded],
    last: Loaded,
}

impl Cursor<'_> {
    #[inline(always)]
    pub(super) fn locate(&mut self, address: u64) -> Pc {
        if !self.last.addresses.contains(&address) {
            self.last = search(self.loaded, address).cloned().unwrap_or_default();
        }
        Pc { code_object_id: self.last.id, offset: address.wrapping_sub(self.last.load_delta) }
    }
}

fn search(loaded: &[Loaded], address: u64) -> Option<&Loaded> {
    let candidate = loaded.get(loaded.partition_point(|loaded| loaded.addresses.end <= address))?;
    (candidate.addresses.start <= address).then_some(candidate)
}
