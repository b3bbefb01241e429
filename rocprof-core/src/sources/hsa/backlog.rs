//! Work in flight that finishes mostly in order, and is polled at a cost that does not grow with it.
#![forbid(unsafe_code)]

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A quick look goes past this many items that are still running.
pub(super) const LOOK_AHEAD: usize = 16;
/// All items are looked at once in this time for each of them.
const TIME_PER_ITEM: Duration = Duration::from_micros(20);

/// Takes out the items that have finished, looking past up to `limit` that have not. Items that
/// finished in order come in order.
#[inline(always)]
pub(super) fn finished<T>(
    items: &mut VecDeque<T>,
    limit: usize,
    is_over: impl Fn(&T) -> bool,
) -> impl Iterator<Item = T> {
    let mut running = 0;
    std::iter::from_fn(move || {
        let first = items.pop_front_if(|item| running == 0 && limit > 0 && is_over(item));
        first.or_else(|| take_later(items, &mut running, limit, &is_over))
    })
}

/// The first finished item after the `running` that were not.
#[inline(never)]
fn take_later<T>(
    items: &mut VecDeque<T>,
    running: &mut usize,
    limit: usize,
    is_over: impl Fn(&T) -> bool,
) -> Option<T> {
    while !is_over(items.get(*running).filter(|_| *running < limit)?) {
        *running += 1;
    }
    // Earlier ones may have finished since they were looked at.
    while *running > 0 && is_over(&items[*running - 1]) {
        *running -= 1;
    }
    items.remove(*running)
}

pub(super) struct Backlog<T> {
    items: VecDeque<T>,
    searched: Instant,
}

impl<T> Default for Backlog<T> {
    fn default() -> Self {
        Self { items: VecDeque::new(), searched: Instant::now() }
    }
}

impl<T> Backlog<T> {
    pub(super) fn push(&mut self, item: T) {
        self.items.push_back(item);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub(super) fn into_iter(self) -> impl Iterator<Item = T> {
        self.items.into_iter()
    }

    /// Hands over items that have finished: all of them if `thoroughly`, and otherwise sooner or later.
    pub(super) fn collect(
        &mut self,
        thoroughly: bool,
        is_over: impl Fn(&T) -> bool,
        hand_over: impl FnMut(T),
    ) {
        let interval = TIME_PER_ITEM.saturating_mul(self.items.len() as u32);
        let search =
            thoroughly || (self.items.len() > LOOK_AHEAD && self.searched.elapsed() > interval);
        let limit = if search { usize::MAX } else { LOOK_AHEAD };
        finished(&mut self.items, limit, is_over).for_each(hand_over);
        if search {
            self.searched = Instant::now();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn items_that_finish_in_order_during_a_look_come_in_order() {
        for (first_look, limit) in (0..12).flat_map(|look| [(look, 4), (look, usize::MAX)]) {
            let (mut items, mut handed) = ((0..10).collect::<VecDeque<_>>(), Vec::new());
            let looks = Cell::new(0);
            let is_over = |item: &i32| looks.replace(looks.get() + 1) >= first_look && *item < 8;
            for _ in 0..4 {
                handed.extend(finished(&mut items, limit, is_over));
            }
            assert_eq!(handed, [0, 1, 2, 3, 4, 5, 6, 7]);
        }
    }

    #[test]
    fn a_quick_look_does_not_grow_with_the_backlog() {
        let (mut items, looks) = ((0..10_000).collect::<VecDeque<_>>(), Cell::new(0));
        let is_over = |item: &i32| looks.replace(looks.get() + 1) < usize::MAX && *item < 5;
        finished(&mut items, LOOK_AHEAD, is_over).for_each(drop);
        assert_eq!((items.len(), looks.get()), (9_995, 6 + LOOK_AHEAD));
    }
}
