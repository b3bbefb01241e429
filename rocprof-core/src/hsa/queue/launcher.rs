//! A thread as it was when it reserved slots.
//!
//! Nearly always it rings for them next, and is then asked afresh. This is for the other times: it
//! reserves again first, or another thread rings for it.

use super::DISPATCH;
use super::claims::NOBODY;
use crate::Domain;
use crate::context::{Listeners, listeners_cell};
use crate::correlation::Hold;
use crate::record::DispatchRecord;
use crate::scope::{Attendee, Attendees};
use crate::thread::Thread;

#[derive(Clone)]
pub(in crate::hsa) struct Launcher {
    pub(in crate::hsa) thread_id: u64,
    pub(in crate::hsa) stream: u64,
    /// Which of the thread's reservations it was.
    serial: u64,
    pub(in crate::hsa) listeners: Option<&'static Listeners>,
    /// With the ids of the calls that it was in, its pushed ids, and what range filters said.
    pub(in crate::hsa) attendees: Attendees,
    pub(in crate::hsa) hold: Hold,
}

impl Launcher {
    #[inline(always)]
    pub(super) fn of(thread: &Thread) -> Self {
        let listeners = listeners_cell(DISPATCH).get();
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        let hold = Hold::of_calls(thread, &attendees);
        for attendee in attendees.iter().filter(|each| !each.listener.context.is_plain()) {
            let context = attendee.listener.context;
            if !context.admits(thread, Domain::Dispatch) {
                attendee.turn_down();
            }
            attendee.set_external_id(context.pushed_external_id(thread));
        }
        let serial = thread.reservations.get() + 1;
        thread.reservations.set(serial);
        let (thread_id, stream) = (thread.id.get(), thread.stream.get());
        Self { thread_id, stream, serial, listeners, attendees, hold }
    }

    /// For slots whose reservation was not seen.
    #[cold]
    pub(super) fn unknown() -> Self {
        let listeners = listeners_cell(DISPATCH).get();
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        Self {
            thread_id: NOBODY,
            stream: 0,
            serial: 0,
            listeners,
            attendees,
            hold: Hold::default(),
        }
    }

    /// Whether this is the latest reservation of `thread`.
    #[inline(always)]
    pub(super) fn is_current(&self, thread: &Thread) -> bool {
        (self.thread_id, self.serial) == (thread.id.get(), thread.reservations.get())
    }

    /// Gives a copy of its attendees the ids that each kernel needs for itself.
    #[cold]
    pub(in crate::hsa) fn resume(self: Box<Self>, thread: &Thread, attendees: &[Attendee]) -> Hold {
        let Self { thread_id, mut hold, .. } = *self;
        hold.fill_in(thread, attendees);
        for attendee in attendees.iter().filter(|attendee| attendee.is_admitted()) {
            let (context, operation) = (attendee.listener.context, DispatchRecord::ENQUEUE);
            if let Some(id) = context.requested_external_id(thread_id, operation, attendee.id()) {
                attendee.set_external_id(id);
            }
        }
        hold
    }
}
