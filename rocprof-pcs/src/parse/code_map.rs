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
pub(super) struct Loaded {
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

    /// The code object at `address`, or the default, which has id 0 and leaves addresses as they are.
    pub(super) fn find(&self, address: u64) -> Loaded {
        let candidate =
            self.loaded.get(self.loaded.partition_point(|loaded| loaded.addresses.end <= address));
        candidate.filter(|loaded| loaded.holds(address)).cloned().unwrap_or_default()
    }
}

impl Loaded {
    #[inline(always)]
    pub(super) fn holds(&self, address: u64) -> bool {
        self.addresses.contains(&address)
    }

    #[inline(always)]
    pub(super) fn pc(&self, address: u64) -> Pc {
        Pc { code_object_id: self.id, offset: address.wrapping_sub(self.load_delta) }
    }
}
