//! The protocol by which kernels are traced on the program's own queues: hold back the doorbell,
//! never the write index.
//!
//! A thread claims the slots that it reserves, and looks at their packets when it rings. Until then
//! no doorbell passes them, whoever rings it. The runtime's write index stays the only one, so there
//! is nothing to hand over at a start or a stop, and a race costs one record at most.
#![forbid(unsafe_code)]

use std::collections::VecDeque;
use std::ops::Range;

/// The owner of slots whose reservation was not seen.
pub(super) const NOBODY: u64 = 0;

/// Slots whose packets have not been looked at. `L` describes the thread that reserved them.
pub(super) struct Claim<L> {
    pub(super) slots: Range<u64>,
    pub(super) owner: u64,
    pub(super) launcher: L,
    /// A thread is busy with the first slot, outside the queue's lock.
    pub(super) in_hand: bool,
    holds_doorbell: bool,
}

/// One queue's claims. The queue's lock guards them, and also every reservation and doorbell.
pub(super) struct Claims<L> {
    armed: bool,
    /// Usually there is at most one, which is not in hand. Then it lies here, and `open` is empty.
    sole: Option<Claim<L>>,
    /// In the order of their slots.
    open: VecDeque<Claim<L>>,
    /// While armed, every slot before this has been claimed, or was reserved before the arming.
    frontier: u64,
    /// The highest doorbell value that has been asked for and not rung.
    held: Option<u64>,
}

impl<L> Default for Claims<L> {
    fn default() -> Self {
        Self { armed: false, sole: None, open: VecDeque::new(), frontier: 0, held: None }
    }
}

impl<L> Claims<L> {
    #[inline(always)]
    fn all(&self) -> impl Iterator<Item = &Claim<L>> {
        self.sole.iter().chain(&self.open)
    }

    fn all_mut(&mut self) -> &mut VecDeque<Claim<L>> {
        if let Some(sole) = self.sole.take() {
            self.open.push_back(sole);
        }
        &mut self.open
    }

    #[inline(always)]
    pub(super) fn is_armed(&self) -> bool {
        self.armed
    }

    /// Whether reservations and doorbells may go past us.
    pub(super) fn is_idle(&self) -> bool {
        !self.armed && self.all().next().is_none()
    }

    /// Doorbells must come to us before this is called, or a claim would never be given up.
    pub(super) fn arm(&mut self, write_index: u64) {
        if !std::mem::replace(&mut self.armed, true) {
            self.frontier = write_index;
        }
    }

    /// Gives up all slots but those in hand. Call [`ring`](Self::ring) next.
    pub(super) fn disarm(&mut self) -> Vec<Claim<L>> {
        self.armed = false;
        let (in_hand, given_up): (Vec<_>, _) =
            self.all_mut().drain(..).partition(|claim| claim.in_hand);
        self.open.extend(in_hand);
        self.open.iter_mut().for_each(|claim| claim.slots.end = claim.slots.start + 1);
        given_up
    }

    /// Whether slots before `end` were reserved unseen. They are to be claimed for [`NOBODY`].
    #[inline(always)]
    pub(super) fn unseen_before(&self, end: u64) -> Option<Range<u64>> {
        (self.armed && self.frontier < end).then_some(self.frontier..end)
    }

    /// The queue must be armed.
    #[inline(always)]
    pub(super) fn claim(&mut self, slots: Range<u64>, owner: u64, launcher: impl FnOnce() -> L) {
        self.frontier = slots.end;
        let claim =
            || Claim { slots, owner, launcher: launcher(), in_hand: false, holds_doorbell: true };
        if self.sole.is_none() && self.open.is_empty() {
            self.sole.get_or_insert_with(claim);
        } else {
            std::hint::cold_path();
            self.all_mut().push_back(claim());
        }
    }

    /// Whose packets a thread looks at when it rings `value`: its own or, if it has none, those that
    /// it rings for.
    #[inline(always)]
    pub(super) fn rung_for(&self, thread: u64, value: u64) -> u64 {
        if self.all().any(|claim| claim.owner == thread && !claim.in_hand) {
            return thread;
        }
        let holder = self.all().find(|claim| claim.slots.contains(&value));
        holder.map_or(thread, |claim| claim.owner)
    }

    /// The claim, if there is just one. Its first slots may be taken off, while the queue's lock is held.
    #[inline(always)]
    pub(super) fn sole(&mut self) -> Option<&mut Claim<L>> {
        self.sole.as_mut()
    }

    /// That has no slots left. `needs_drop` is false if its launcher owns nothing.
    #[inline(always)]
    pub(super) fn finish_sole(&mut self, needs_drop: bool) {
        if needs_drop { self.sole = None } else { std::mem::forget(self.sole.take()) }
    }

    /// Whether, after that, a doorbell with this value needs nothing more.
    #[inline(always)]
    pub(super) fn is_clear_for(&self, value: u64) -> bool {
        self.held.is_none() && value < self.frontier
    }

    /// The first claim of which `look` makes something. Its first slot is then in hand, until
    /// [`finish`](Self::finish).
    #[inline(always)]
    pub(super) fn take<T>(
        &mut self,
        look: impl Fn(&Claim<L>) -> Option<T>,
    ) -> Option<(&Claim<L>, T)> {
        let mut free = self.all_mut().iter_mut().filter(|claim| !claim.in_hand);
        let (claim, seen) = free.find_map(|claim| look(claim).map(|seen| (claim, seen)))?;
        claim.in_hand = true;
        Some((claim, seen))
    }

    /// Lets doorbells pass a slot that was in hand. Returns its claim, if that was the last slot.
    #[inline(always)]
    pub(super) fn finish(&mut self, slot: u64) -> Option<Claim<L>> {
        let position = self.open.iter().position(|c| c.in_hand && c.slots.start == slot)?;
        let claim = &mut self.open[position];
        (claim.in_hand, claim.slots.start) = (false, slot + 1);
        let spent = claim.slots.is_empty().then(|| self.open.remove(position)).flatten();
        if self.open.len() == 1 {
            self.sole = self.open.pop_front_if(|claim| !claim.in_hand);
        }
        spent
    }

    /// The first slot that the GPU must not be told of.
    #[inline(always)]
    pub(super) fn blocker(&self) -> Option<u64> {
        self.all().find(|claim| claim.holds_doorbell).map(|claim| claim.slots.start)
    }

    /// The first slot that may yet be claimed or edited, if there is one.
    pub(super) fn limit(&self) -> Option<u64> {
        self.blocker().or(self.armed.then_some(self.frontier))
    }

    /// Notes a value that the program rings, if any, and returns the value to ring now.
    #[inline(always)]
    pub(super) fn ring(&mut self, asked: Option<u64>) -> Option<u64> {
        let wanted = self.held.take().max(asked)?;
        match self.blocker() {
            Some(blocker) if blocker <= wanted => {
                self.held = Some(wanted);
                blocker.checked_sub(1)
            }
            _ => Some(wanted),
        }
    }

    #[inline(always)]
    pub(super) fn held(&self) -> Option<u64> {
        self.held
    }

    /// Lets doorbells pass the claim that has been in their way for too long.
    pub(super) fn stop_waiting(&mut self) {
        if let Some(claim) = self.all_mut().iter_mut().find(|claim| claim.holds_doorbell) {
            claim.holds_doorbell = false;
        }
    }
}
