//! A thread as it was when it reserved slots.
//!
//! Nearly always it rings for them next, and is then asked afresh. This is for the other times: it
//! reserves again first, or another thread rings for it.

use std::sync::Arc;

use rocprof_schema::{DispatchOperation, Domain};

use super::DISPATCH;
use super::claims::NOBODY;
use crate::engine::context::{Listener, Listeners, listeners_cell};
use crate::engine::correlation::{self, Hold};
use crate::engine::scope::{Attendee, Attendees};
use crate::engine::thread::Thread;
use crate::sources::hsa::HsaThread;
use crate::sources::hsa::batch::{self, Batch};

#[derive(Clone)]
pub(in crate::sources::hsa) struct Launcher {
    pub(in crate::sources::hsa) thread_id: u64,
    pub(in crate::sources::hsa) stream: u64,
    /// Which of the thread's reservations it was.
    serial: u64,
    pub(in crate::sources::hsa) listeners: Option<&'static Listeners>,
    ids: Ids,
}

/// The ids of the calls that it was in and those that it had pushed.
#[derive(Clone)]
enum Ids {
    /// There is one listener, and no code of its tool's has a say in a launch.
    Quiet {
        listener: &'static Listener,
        call: u64,
        external: u64,
    },
    Any(Box<(Attendees, Hold, Option<Arc<Batch>>)>),
}

impl Ids {
    #[inline(always)]
    fn of(thread: &Thread, listeners: Option<&'static Listeners>) -> Self {
        if let Some(listeners) = listeners
            && let [listener] = listeners.each()
            && !(listeners.wants_launches || listeners.filters_dispatches)
            && !(correlation::is_counting() || thread.in_batch.get())
            && let Some(external) = listener.context.quiet_external_id(thread, Domain::Dispatch)
        {
            return Self::Quiet {
                listener,
                call: correlation::starter(thread, listener),
                external,
            };
        }
        Self::any(thread, listeners)
    }

    #[inline(never)]
    fn any(thread: &Thread, listeners: Option<&'static Listeners>) -> Self {
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        let hold = Hold::of_calls(thread, &attendees);
        for attendee in attendees.iter().filter(|each| !each.listener.context.is_plain()) {
            let context = attendee.listener.context;
            if !context.admits(thread, Domain::Dispatch) {
                attendee.turn_down();
            }
            attendee.set_external_id(context.pushed_external_id(thread));
        }
        Self::Any(Box::new((attendees, hold, batch::current(thread))))
    }
}

impl Launcher {
    #[inline(always)]
    pub(super) fn of(thread: &Thread) -> Self {
        let reservations = &thread.state::<HsaThread>().reservations;
        let (listeners, serial) = (listeners_cell(DISPATCH).get(), reservations.get() + 1);
        reservations.set(serial);
        let (thread_id, stream) = (thread.id.get(), thread.stream.get());
        Self { thread_id, stream, serial, listeners, ids: Ids::of(thread, listeners) }
    }

    /// For slots whose reservation was not seen.
    #[cold]
    pub(super) fn unknown() -> Self {
        let listeners = listeners_cell(DISPATCH).get();
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        let ids = Ids::Any(Box::new((attendees, Hold::default(), None)));
        Self { thread_id: NOBODY, stream: 0, serial: 0, listeners, ids }
    }

    /// Whether this is the latest reservation of `thread`.
    #[inline(always)]
    pub(super) fn is_current(&self, thread: &Thread) -> bool {
        (self.thread_id, self.serial)
            == (thread.id.get(), thread.state::<HsaThread>().reservations.get())
    }

    /// The one listener and its external id, if a launch runs none of its tool's code.
    #[inline(always)]
    pub(super) fn quiet(&self) -> Option<(&'static Listener, u64)> {
        let Ids::Quiet { listener, external, .. } = self.ids else { return None };
        Some((listener, external))
    }

    pub(in crate::sources::hsa) fn batch(&self) -> Option<Arc<Batch>> {
        if let Ids::Any(any) = &self.ids { any.2.clone() } else { None }
    }

    /// Whether dropping it may write a record.
    pub(super) fn holds_ids(&self) -> bool {
        matches!(&self.ids, Ids::Any(any) if !any.1.is_empty())
    }

    pub(in crate::sources::hsa) fn attendees(&self) -> Attendees {
        match &self.ids {
            Ids::Any(any) => any.0.clone(),
            &Ids::Quiet { listener, call, external } => {
                Attendees::from_buf([Attendee::with_ids(listener, call, external)])
            }
        }
    }

    /// Gives its attendees the ids that each kernel needs for itself.
    #[cold]
    pub(in crate::sources::hsa) fn resume(&self, thread: &Thread, attendees: &[Attendee]) -> Hold {
        let mut hold = if let Ids::Any(any) = &self.ids { any.1.clone() } else { Hold::default() };
        hold.fill_in(thread, attendees);
        for attendee in attendees.iter().filter(|attendee| attendee.is_admitted()) {
            let (context, operation) =
                (attendee.listener.context, DispatchOperation::Enqueue.operation());
            let requested = context.requested_external_id(self.thread_id, operation, attendee.id());
            requested.into_iter().for_each(|id| attendee.set_external_id(id));
        }
        hold
    }
}
