//! What each queue's last sample led to, which is nearly always right for its next.

use super::code_map::Region;
use super::raw::Raw;
use super::{CodeMap, Dispatches, RingSlot};
use crate::DispatchIds;

/// Queues run different kernels at once, and their samples are mixed.
pub(super) struct Queues<'a> {
    recent: [Recent; 8],
    code: &'a CodeMap,
    dispatches: &'a Dispatches,
}

#[repr(align(64))]
pub(super) struct Recent {
    slot: u64,
    pub(super) dispatch: DispatchIds,
    pub(super) code: Region,
}

impl<'a> Queues<'a> {
    pub(super) fn new(code: &'a CodeMap, dispatches: &'a Dispatches) -> Self {
        // Each begins with a slot of its neighbour, so that it matches nothing.
        let slot = |queue| (queue as u64 + 1) << 32;
        let (dispatch, region) = (DispatchIds::default(), code.region(0));
        let recent =
            std::array::from_fn(|queue| Recent { slot: slot(queue), dispatch, code: region });
        Self { recent, code, dispatches }
    }

    /// `None` if the dispatch depends on the sample's time.
    #[inline(always)]
    pub(super) fn of(&mut self, raw: Raw<'_>, address: impl Fn() -> u64) -> Option<&Recent> {
        let recent = &mut self.recent[usize::from(raw.doorbell()) % self.recent.len()];
        let is_as_before = recent.slot == raw.slot() && recent.code.holds(address());
        (is_as_before || recent.update(raw.slot(), address(), self.code, self.dispatches))
            .then_some(recent)
    }
}

impl Recent {
    #[cold]
    #[inline(never)]
    fn update(&mut self, slot: u64, address: u64, code: &CodeMap, dispatches: &Dispatches) -> bool {
        let Some(dispatch) = dispatches.only_owner(RingSlot::from_sample(slot)) else {
            return false;
        };
        (self.slot, self.dispatch) = (slot, dispatch);
        if !self.code.holds(address) {
            self.code = code.region(address);
        }
        true
    }
}
