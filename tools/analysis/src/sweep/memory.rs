//! The memory that a process has in use, as its kernels go by.

use std::collections::BTreeMap;

use crate::tally::{Site, Tally};
use crate::trace::{Event, flag};

/// Memory grows if its least use rises from each such part of the kernels to the next.
const PARTS: usize = 5;
/// Further allocations are not followed.
const MOST_BLOCKS: usize = 1_000_000;

struct Block {
    bytes: u64,
    site: Site,
    /// How many kernels had been launched.
    round: u64,
    is_managed: bool,
}

pub(super) struct Memory {
    blocks: BTreeMap<u64, Block>,
    in_use: u64,
    launches: u64,
    least: [u64; PARTS],
    is_over: bool,
}

impl Memory {
    pub(super) fn new(launches: u64) -> Self {
        Self {
            blocks: BTreeMap::new(),
            in_use: 0,
            launches,
            least: [u64::MAX; _],
            is_over: launches == 0,
        }
    }

    pub(super) fn in_use(&self) -> u64 {
        self.in_use
    }

    /// The runtime knows such memory no better than memory that is pageable.
    pub(super) fn is_managed(&self, address: u64) -> bool {
        self.blocks
            .range(..=address)
            .next_back()
            .is_some_and(|(start, it)| it.is_managed && address - start < it.bytes)
    }

    pub(super) fn change(&mut self, event: &Event, site: Site, round: u64) {
        // The runtime may tell of a block inside the call that tells of it too.
        let known = self.blocks.remove(&event.detail);
        self.in_use = self.in_use.saturating_sub(known.as_ref().map_or(0, |it| it.bytes));
        if event.amount > 0 && self.blocks.len() < MOST_BLOCKS {
            let block = known.unwrap_or(Block {
                bytes: event.amount,
                site,
                round,
                is_managed: event.is(flag::MANAGED),
            });
            self.in_use = self.in_use.saturating_add(block.bytes);
            self.blocks.insert(event.detail, block);
        }
    }

    pub(super) fn note_launch(&mut self, tally: &mut Tally, count: u64) {
        if self.is_over || count == 0 {
            return;
        }
        let least = &mut self.least[((count - 1) * PARTS as u64 / self.launches) as usize];
        *least = self.in_use.min(*least);
        self.is_over = count == self.launches;
        if self.is_over {
            if self.launches >= PARTS as u64 && self.least.is_sorted_by(|a, b| a < b) {
                tally.growth = tally.growth.max(self.in_use - self.least[0]);
            }
            for block in self.blocks.values().filter(|block| block.round > 0) {
                tally.kept.at(block.site).add(0, block.bytes);
            }
        }
    }
}
