//! Which dispatch a sample belongs to.
//!
//! A wave knows only its queue's doorbell and its packet's slot in the ring. A slot is used again
//! each time the ring wraps, maybe before the samples of its last user have been read, or even
//! while that kernel runs. So a slot keeps all its users in order, and time decides between them.

use smallvec::SmallVec;

use crate::DispatchIds;

const DOORBELL_MASK: u64 = (1 << 10) - 1;
const INDEX_MASK: u64 = (1 << 25) - 1;

/// The runtime converts a sample's time and a kernel's end from GPU ticks at different moments, so
/// they may disagree a little. No ring goes round in as short a time as this.
pub(crate) const CLOCK_SLACK_NS: u64 = 2_000;

/// A place in the packet ring of one of a GPU's queues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RingSlot {
    doorbell: u32,
    index: u32,
}

impl RingSlot {
    /// `doorbell` counts the 8-byte doorbells, and `index` is the packet's id modulo the size of
    /// the ring. As in a raw sample, only their low 10 and 25 bits count.
    #[inline]
    pub fn new(doorbell: u64, index: u64) -> Self {
        Self { doorbell: (doorbell & DOORBELL_MASK) as u32, index: (index & INDEX_MASK) as u32 }
    }

    pub(crate) fn doorbell(self) -> u32 {
        self.doorbell
    }

    #[inline]
    pub(super) fn from_sample(word: u64) -> Self {
        Self::new(word >> 32, word)
    }
}

/// The dispatch that a sample belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// This one.
    Known(DispatchIds),
    /// This one if it was still running. Its end is not known yet, and its slot has been used again.
    Undecided(DispatchIds),
    /// None that was announced.
    Unknown,
}

impl Owner {
    /// The best guess, which is all zeros for an unknown dispatch.
    #[inline]
    pub fn ids(self) -> DispatchIds {
        match self {
            Self::Known(ids) | Self::Undecided(ids) => ids,
            Self::Unknown => DispatchIds::default(),
        }
    }

    pub(super) fn is_decided(self) -> bool {
        !matches!(self, Self::Undecided(_))
    }
}

/// The dispatches on one GPU whose samples may still come.
///
/// Memory is in proportion to the rings' sizes and to the dispatches that have not been forgotten.
#[derive(Clone, Debug, Default)]
pub struct Dispatches {
    /// By doorbell, then by index.
    rings: Vec<Vec<Users>>,
}

/// Oldest first.
type Users = SmallVec<[User; 1]>;

#[derive(Clone, Copy, Debug)]
struct User {
    ids: DispatchIds,
    end: Option<u64>,
}

impl Dispatches {
    /// Announces a dispatch, before the GPU can see its packet.
    pub fn submitted(&mut self, slot: RingSlot, ids: DispatchIds) {
        let ring = grown_to(&mut self.rings, slot.doorbell);
        grown_to(ring, slot.index).push(User { ids, end: None });
    }

    /// Tells when a dispatch ended, on the samples' clock.
    pub fn completed(&mut self, slot: RingSlot, dispatch_id: u64, end: u64) {
        let Some(users) = self.users_mut(slot) else { return };
        if let Some(user) = users.iter_mut().rfind(|user| user.ids.dispatch_id == dispatch_id) {
            user.end = Some(end);
        }
    }

    /// Drops a dispatch whose last sample has been parsed.
    ///
    /// Returns `false` and keeps it while an earlier user of the slot has no known end, since
    /// undecided samples may yet prove to be this one's.
    pub fn forget(&mut self, slot: RingSlot, dispatch_id: u64) -> bool {
        let Some(users) = self.users_mut(slot) else { return true };
        let Some(position) = users.iter().position(|user| user.ids.dispatch_id == dispatch_id)
        else {
            return true;
        };
        let decided = users[..position].iter().all(|earlier| earlier.end.is_some());
        if decided {
            users.remove(position);
        }
        decided
    }

    /// The dispatch of a sample that was taken at `timestamp`.
    #[inline]
    pub fn owner(&self, slot: RingSlot, timestamp: u64) -> Owner {
        let Some((newest, earlier)) = self.users(slot).split_last() else { return Owner::Unknown };
        for user in earlier {
            match user.end {
                None => return Owner::Undecided(user.ids),
                Some(end) if timestamp <= end.saturating_add(CLOCK_SLACK_NS) => {
                    return Owner::Known(user.ids);
                }
                Some(_) => {}
            }
        }
        Owner::Known(newest.ids)
    }

    /// The dispatch of every sample in the slot, unless that depends on the sample's time.
    #[inline(always)]
    pub(super) fn only_owner(&self, slot: RingSlot) -> Option<DispatchIds> {
        match self.users(slot) {
            [] => Some(DispatchIds::default()),
            [user] => Some(user.ids),
            _ => None,
        }
    }

    #[inline(always)]
    fn users(&self, slot: RingSlot) -> &[User] {
        let ring = self.rings.get(slot.doorbell as usize);
        ring.and_then(|ring| ring.get(slot.index as usize)).map_or(&[], |users| users)
    }

    fn users_mut(&mut self, slot: RingSlot) -> Option<&mut Users> {
        self.rings.get_mut(slot.doorbell as usize)?.get_mut(slot.index as usize)
    }
}

fn grown_to<T: Default>(items: &mut Vec<T>, index: u32) -> &mut T {
    let index = index as usize;
    if items.len() <= index {
        items.resize_with(index + 1, T::default);
    }
    &mut items[index]
}
