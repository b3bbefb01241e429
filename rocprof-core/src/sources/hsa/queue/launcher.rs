//! A thread as it was when it reserved slots.
//!
//! Nearly always it rings for them next, and is then asked afresh. This is for the other times: it
//! reserves again first, or another thread rings for it.

use std::sync::Arc;

use rocprof_schema::{DispatchOperation, Domain};

use super::DISPATCH;
use super::claims::NOBODY;
use crate::engine::context::{Listener, Listeners, listeners_cell};
use crate::engine::correlation::{self, CorrelationRef};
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
    pub(in crate::sources::hsa) batch: Option<Arc<Batch>>,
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
    Any(Box<(Attendees, CorrelationRef)>),
}

/// A quiet reservation: it has one listener, and its launches run none of that tool's code.
#[derive(Clone, Copy)]
pub(super) struct Quiet {
    listeners: &'static Listeners,
    listener: &'static Listener,
    external: u64,
}

impl Quiet {
    #[inline(always)]
    pub(super) fn of(thread: &Thread) -> Option<Self> {
        let listeners = listeners_cell(DISPATCH).get();
        let listeners =
            listeners.filter(|it| it.launches_quietly && !correlation::is_counting())?;
        let listener = listeners.first();
        let external = listener.context.quiet_external_id(thread, Domain::Dispatch)?;
        Some(Self { listeners, listener, external })
    }

    /// Dropping it writes no record.
    #[inline(always)]
    pub(super) fn launcher(self, thread: &Thread, own: &HsaThread) -> Launcher {
        let Self { listeners, listener, external } = self;
        let call = correlation::starter(thread, listener);
        Launcher::new(thread, own, Some(listeners), Ids::Quiet { listener, call, external })
    }
}

impl Launcher {
    #[inline(always)]
    fn new(
        thread: &Thread,
        own: &HsaThread,
        listeners: Option<&'static Listeners>,
        ids: Ids,
    ) -> Self {
        let (batch, serial) = (batch::current(thread), own.reservations.get() + 1);
        own.reservations.set(serial);
        Self {
            thread_id: thread.id.get(),
            stream: thread.stream.get(),
            serial,
            listeners,
            batch,
            ids,
        }
    }

    pub(super) fn of(thread: &Thread, own: &HsaThread) -> Self {
        let listeners = listeners_cell(DISPATCH).get();
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        let id_ref = CorrelationRef::of_calls(thread, &attendees);
        for attendee in attendees.iter().filter(|each| !each.listener.context.is_plain()) {
            let context = attendee.listener.context;
            if !context.admits(thread, Domain::Dispatch) {
                attendee.turn_down();
            }
            attendee.set_external_id(context.pushed_external_id(thread));
        }
        Self::new(thread, own, listeners, Ids::Any(Box::new((attendees, id_ref))))
    }

    /// For slots whose reservation was not seen.
    #[cold]
    pub(super) fn unknown() -> Self {
        let listeners = listeners_cell(DISPATCH).get();
        let attendees = listeners.map(Listeners::attendees).unwrap_or_default();
        let ids = Ids::Any(Box::new((attendees, CorrelationRef::default())));
        Self { thread_id: NOBODY, stream: 0, serial: 0, listeners, batch: None, ids }
    }

    /// Whether this is the latest reservation of `thread`.
    #[inline(always)]
    pub(super) fn is_current(&self, thread: &Thread, own: &HsaThread) -> bool {
        (self.thread_id, self.serial) == (thread.id.get(), own.reservations.get())
    }

    /// The one listener and its external id, if a launch runs none of its tool's code.
    #[inline(always)]
    pub(super) fn quiet(&self) -> Option<(&'static Listener, u64)> {
        let Ids::Quiet { listener, external, .. } = self.ids else { return None };
        Some((listener, external))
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
    pub(in crate::sources::hsa) fn resume(
        &self,
        thread: &Thread,
        attendees: &[Attendee],
    ) -> CorrelationRef {
        let mut id_ref =
            if let Ids::Any(any) = &self.ids { any.1.clone() } else { CorrelationRef::default() };
        id_ref.fill_in(thread, attendees);
        for attendee in attendees.iter().filter(|attendee| attendee.is_admitted()) {
            let (context, operation) =
                (attendee.listener.context, DispatchOperation::Enqueue.operation());
            let requested = context.requested_external_id(self.thread_id, operation, attendee.id());
            requested.into_iter().for_each(|id| attendee.set_external_id(id));
        }
        id_ref
    }
}
