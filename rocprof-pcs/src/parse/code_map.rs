//! Which code object is at an address.

use std::ops::{Range, RangeInclusive};

use crate::Pc;

/// The code objects that are loaded on one GPU.
///
/// Addresses are reused, so parse the samples that were taken before an unload before telling of it.
#[derive(Clone, Debug, Default)]
pub struct CodeMap {
    /// Disjoint, and in order of address.
    loaded: Vec<Loaded>,
}

#[derive(Clone, Debug)]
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

    /// The code object at `address`, or the gap between two.
    #[inline(always)]
    pub(super) fn region(&self, address: u64) -> Region {
        let (below, rest) = self
            .loaded
            .split_at(self.loaded.partition_point(|loaded| loaded.addresses.end <= address));
        match rest.first() {
            Some(Loaded { id, addresses, load_delta }) if addresses.start <= address => {
                Region::new(*id, addresses.start..=addresses.end - 1, *load_delta)
            }
            above => {
                let first = below.last().map_or(0, |loaded| loaded.addresses.end);
                Region::new(
                    0,
                    first..=above.map_or(u64::MAX, |loaded| loaded.addresses.start - 1),
                    0,
                )
            }
        }
    }
}

/// Addresses that all belong to one code object, or all to none.
#[derive(Clone, Copy)]
pub(super) struct Region {
    first: u64,
    /// From the first address to the last.
    span: u64,
    first_pc: Pc,
}

impl Region {
    #[inline(always)]
    const fn new(code_object_id: u64, addresses: RangeInclusive<u64>, load_delta: u64) -> Self {
        let (first, last) = (*addresses.start(), *addresses.end());
        let first_pc = Pc { code_object_id, offset: first.wrapping_sub(load_delta) };
        Self { first, span: last - first, first_pc }
    }

    #[inline(always)]
    pub(super) fn holds(&self, address: u64) -> bool {
        address.wrapping_sub(self.first) <= self.span
    }

    #[inline(always)]
    pub(super) fn pc(&self, address: u64) -> Pc {
        let offset = address.wrapping_sub(self.first).wrapping_add(self.first_pc.offset);
        Pc { offset, ..self.first_pc }
    }
}
