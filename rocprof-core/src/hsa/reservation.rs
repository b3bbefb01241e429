//! Who put each packet into a queue.
//!
//! The runtime shows us a packet on whichever thread rings the doorbell next, or on its own thread
//! once a full queue has room again. So the launcher is noted when it reserves its slots.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::MutexGuard;

use hsa_sys::{AmdExtTable, CoreApiTable, hsa_queue_t};

use super::queue::{self, DISPATCH, Queue};
use crate::context::{Listeners, listeners_cell};
use crate::correlation::{self, Hold};
use crate::diagnostics::contain;
use crate::os::cell::StaticCell;
use crate::os::lock;
use crate::record::DispatchRecord;
use crate::scope::Attendee;
use crate::thread::{self, Thread};
use crate::{ContextHandle, ContextId, Domain};

/// The latest runtime's functions, one load nearer than through that runtime.
pub(super) static CORE: StaticCell<CoreApiTable> = StaticCell::empty();

/// A thread as it was when it reserved some slots.
#[derive(Clone)]
pub(super) struct Launcher {
    pub(super) thread_id: u64,
    pub(super) stream: u64,
    /// The id of the call that it was in, or 0.
    call: u64,
    rare: Option<Box<Rare>>,
}

/// What is needed only if some context counts references, filters by range or has external ids.
#[derive(Clone)]
struct Rare {
    hold: Option<Hold>,
    /// For each context that cares: whether its range filters passed, and the pushed external id.
    contexts: Box<[(ContextId, bool, u64)]>,
}

impl Launcher {
    /// The id that its kernel takes.
    pub(super) fn hold(&self, thread: &Thread) -> Hold {
        match self.rare.as_ref().and_then(|rare| rare.hold.clone()) {
            Some(hold) => hold,
            None if self.call == 0 => Hold::fresh(thread),
            None => Hold::uncounted(self.call),
        }
    }

    /// Does what opening a scope on the launcher's thread would have done. A request for an external
    /// id can only be made on this one.
    pub(super) fn admit(&self, attendees: &[Attendee], id: u64) {
        for attendee in attendees.iter().filter(|attendee| attendee.is_admitted()) {
            let context = attendee.listener.context;
            let noted = self
                .rare
                .iter()
                .flat_map(|rare| &rare.contexts)
                .find(|(known, ..)| *known == context.id());
            match noted.map_or((true, 0), |(_, admitted, pushed)| (*admitted, *pushed)) {
                (false, _) => attendee.turn_down(),
                (true, pushed) => attendee.set_external_id(
                    context
                        .requested_external_id(self.thread_id, DispatchRecord::ENQUEUE, id)
                        .unwrap_or(pushed),
                ),
            }
        }
    }
}

/// The reservations whose packets have not all been seen, in nearly their order.
#[derive(Default)]
pub(super) struct Reservations(VecDeque<(Range<u64>, Launcher)>);

/// The launcher of the packet at `index`, unless that is the calling thread in its latest launch.
/// It must be asked for every packet, in order.
#[inline]
pub(super) fn other_launcher(thread: &Thread, queue: &Queue, index: u64) -> Option<Box<Launcher>> {
    let is_current = |slots: &Range<u64>, launcher: &Launcher| {
        launcher.thread_id == thread.id.get() && thread.latest_reservation.get() == slots.start
    };
    let mut reservations = lock(&queue.reservations);
    match reservations.0.front() {
        Some((slots, launcher))
            if *slots == (index..index + 1)
                && launcher.rare.is_none()
                && is_current(slots, launcher) =>
        {
            std::mem::forget(reservations.0.pop_front());
            None
        }
        _ => search(reservations, index, &is_current),
    }
}

#[inline(never)]
fn search(
    mut reservations: MutexGuard<'_, Reservations>,
    index: u64,
    is_current: &dyn Fn(&Range<u64>, &Launcher) -> bool,
) -> Option<Box<Launcher>> {
    let found = reservations.0.iter().find(|(slots, _)| slots.contains(&index));
    let other = found
        .filter(|(slots, launcher)| !is_current(slots, launcher))
        .map(|(_, launcher)| Box::new(launcher.clone()));
    let seen: Vec<_> =
        std::iter::from_fn(|| reservations.0.pop_front_if(|(slots, _)| slots.end <= index + 1))
            .collect();
    // Dropping a launcher may retire an id, which must not happen under the lock.
    drop(reservations);
    drop(seen);
    other
}

pub(super) fn forget(queue: &Queue) {
    let noted = std::mem::take(&mut *lock(&queue.reservations));
    drop(noted);
}

/// With nobody listening, packets pass unseen, and what was noted for them would stay.
pub(crate) fn forget_if_unheard() {
    if listeners_cell(DISPATCH).get().is_none() {
        queue::for_each(forget);
    }
}

#[inline(never)]
fn note(listeners: &Listeners, raw: *const hsa_queue_t, slots: Range<u64>) {
    #[cold]
    fn rare(thread: &Thread, listeners: &Listeners) -> Box<Rare> {
        let contexts = listeners.each().iter().map(|listener| listener.context);
        let setting = |context: ContextHandle| {
            (
                context.id(),
                context.admits(thread, Domain::Dispatch),
                context.pushed_external_id(thread),
            )
        };
        let contexts = contexts.filter(|context| !context.is_plain()).map(setting).collect();
        Box::new(Rare { hold: Hold::of_current_call(thread), contexts })
    }
    contain(|| {
        let thread = thread::current();
        let all_plain = listeners.each().iter().all(|listener| listener.context.is_plain());
        let rare = (!all_plain || correlation::is_counting()).then(|| rare(thread, listeners));
        thread.latest_reservation.set(slots.start);
        thread.queues.with(&queue::QUEUES, raw as u64, |queue| {
            let launcher = Launcher {
                thread_id: thread.id.get(),
                stream: thread.stream.get(),
                call: thread.correlation.current(),
                rare,
            };
            lock(&queue.reservations).0.push_back((slots, launcher));
        });
    });
}

/// Each hook calls the runtime and, if anyone listens, notes the slots that `$slots` works out.
macro_rules! hook {
    ($core:ident, [$($field:ident),*], $signature:tt, $body:tt) => { $(hook!(@one $core, $field, $signature, $body);)* };
    (@one $core:ident, $field:ident, ($queue:ident $(, $argument:ident)*) , { $result:ty, $before:ident = $read:expr, |$returned:ident| $slots:expr }) => {{
        unsafe extern "C-unwind" fn hook($queue: *const hsa_queue_t $(, $argument: u64)*) -> $result {
            #[inline(never)]
            unsafe extern "C-unwind" fn noting($queue: *const hsa_queue_t $(, $argument: u64)*, listeners: &Listeners) -> $result {
                let $before = $read;
                // SAFETY: the program's call is forwarded.
                let $returned = unsafe { forward($queue $(, $argument)*) };
                let slots: Range<u64> = $slots;
                if !slots.is_empty() {
                    note(listeners, $queue, slots);
                }
                $returned
            }
            #[inline(always)]
            unsafe fn forward($queue: *const hsa_queue_t $(, $argument: u64)*) -> $result {
                // SAFETY: a hook is reached only through a table that the runtime has filled.
                unsafe { CORE.get().and_then(|core| core.$field).unwrap_unchecked()($queue $(, $argument)*) }
            }
            // SAFETY: the program's call is forwarded.
            unsafe {
                match listeners_cell(DISPATCH).get() {
                    None => forward($queue $(, $argument)*),
                    Some(listeners) => noting($queue $(, $argument)*, listeners),
                }
            }
        }
        $core.$field = Some(hook);
    }};
}

pub(super) fn hooks(core: &mut CoreApiTable, _: &mut AmdExtTable) {
    hook!(
        core,
        [hsa_queue_add_write_index_relaxed_fn, hsa_queue_add_write_index_scacquire_fn, hsa_queue_add_write_index_screlease_fn, hsa_queue_add_write_index_scacq_screl_fn],
        (queue, count),
        { u64, _unused = 0, |first| first..first.saturating_add(count) }
    );
    hook!(
        core,
        [hsa_queue_cas_write_index_relaxed_fn, hsa_queue_cas_write_index_scacquire_fn, hsa_queue_cas_write_index_screlease_fn, hsa_queue_cas_write_index_scacq_screl_fn],
        (queue, expected, end),
        { u64, _unused = 0, |found| if found == expected { found..end } else { 0..0 } }
    );
    hook!(
        core,
        [hsa_queue_store_write_index_relaxed_fn, hsa_queue_store_write_index_screlease_fn],
        (queue, end),
        { (), first = write_index(queue), |_returned| first..end }
    );
}

fn write_index(queue: *const hsa_queue_t) -> u64 {
    let load = CORE.get().and_then(|core| core.hsa_queue_load_write_index_relaxed_fn);
    // SAFETY: the queue is the program's own argument to a like call.
    load.map_or(u64::MAX, |load| unsafe { load(queue) })
}
