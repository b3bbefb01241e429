//! Keeps apart the slices that Perfetto would pair wrongly.
//!
//! Perfetto sorts a track's begins and ends by time, equal times in file order, and an end closes
//! the latest begin. Slices on one track must therefore nest, and their ties be in the right order.

use std::collections::{BTreeSet, VecDeque};

const MAX_LANES: usize = 256;
const REMEMBERED_SLICES: usize = 256;

/// Parallel tracks for slices that may overlap and come in any order.
#[derive(Default)]
pub(super) struct Lanes {
    /// When each track falls free, and its id.
    free_at: BTreeSet<(u64, u64)>,
}

impl Lanes {
    /// Takes out the track that fell free most recently before `start`.
    pub(super) fn take(&mut self, start: u64) -> Option<u64> {
        let lane = *self.free_at.range(..=(start, u64::MAX)).next_back()?;
        self.free_at.remove(&lane);
        Some(lane.1)
    }

    pub(super) fn give_back(&mut self, track: u64, end: u64) {
        self.free_at.insert((end, track));
        if self.free_at.len() > MAX_LANES {
            self.free_at.pop_last();
        }
    }
}

/// The track of a thread, whose slices come as they end: inner ones first.
#[derive(Default)]
pub(super) struct Nest {
    /// The latest outermost slices, in order.
    outermost: VecDeque<(u64, u64)>,
}

impl Nest {
    /// Whether the slice follows or wholly encloses those admitted before.
    pub(super) fn admit(&mut self, start: u64, end: u64) -> bool {
        let is_before = |&(_, earlier_end): &(u64, u64)| earlier_end <= start;
        let follows = self.outermost.back().is_none_or(is_before);
        let before =
            if follows { self.outermost.len() } else { self.outermost.partition_point(is_before) };
        let first = self.outermost.get(before);
        let encloses = first.is_none_or(|&(inner_start, _)| inner_start > start);
        if !encloses || self.outermost.back().is_some_and(|&(_, last_end)| last_end > end) {
            return false;
        }
        self.outermost.truncate(before);
        self.outermost.push_back((start, end));
        if self.outermost.len() > REMEMBERED_SLICES {
            // The oldest stays: a long slice is likeliest to share its start with its first child.
            self.outermost.swap_remove_front(1);
        }
        true
    }
}
