//! One operation as its listeners see it.
//!
//! The listeners are fixed when the operation begins: whoever saw it enter sees it exit, with the
//! same user data, even if its context has stopped meanwhile.

use std::cell::Cell;
use std::ptr;

use rocprof_os::shield::Shield;
use rocprof_schema::Operation;

use crate::engine::api::{self, Payload};
use crate::engine::context::{Listener, Listeners, listeners};
use crate::engine::correlation::CorrelationRef;
use crate::engine::event::{Event, Phase};
use crate::engine::fault::{self, guard};
use crate::engine::loss::{Cause, Loss};
use crate::engine::thread::{self, Role, Thread};
use crate::record::call::ApiRecord;
use crate::record::{CATEGORY_TRACING, CorrelationId, RecordType, Shown};

/// One listener's state in one operation: the ids that it sees, and its callback's user data.
// The ids lie as in a record, to be copied whole.
#[derive(Clone)]
#[repr(C)]
pub(crate) struct Attendee {
    pub(crate) listener: &'static Listener,
    id: Cell<u64>,
    external: Cell<u64>,
    ancestor: Cell<u64>,
    pub(crate) user_data: Cell<u64>,
    /// False if the context's filters turned the operation down.
    admitted: Cell<bool>,
}

impl Attendee {
    #[inline(always)]
    pub(crate) fn new(listener: &'static Listener) -> Self {
        Self {
            listener,
            admitted: Cell::new(true),
            id: Cell::new(0),
            ancestor: Cell::new(0),
            external: Cell::new(0),
            user_data: Cell::new(0),
        }
    }

    #[inline(always)]
    pub(crate) fn with_ids(listener: &'static Listener, id: u64, external: u64) -> Self {
        Self { id: Cell::new(id), external: Cell::new(external), ..Self::new(listener) }
    }

    pub(crate) fn turn_down(&self) {
        self.admitted.set(false);
    }

    #[inline]
    pub(crate) fn hears(&self) -> bool {
        let Listener { buffer, callback, kernel_log, .. } = self.listener;
        self.is_admitted() && (buffer.is_some() || callback.is_some() || kernel_log.is_some())
    }

    pub(crate) fn is_admitted(&self) -> bool {
        self.admitted.get()
    }

    pub(crate) fn set_external_id(&self, id: u64) {
        self.external.set(id);
    }

    #[inline(always)]
    pub(crate) fn set_ids(&self, id: u64, ancestor: u64) {
        self.id.set(id);
        self.ancestor.set(ancestor);
    }

    #[inline(always)]
    pub(crate) fn id(&self) -> u64 {
        self.id.get()
    }

    #[inline(always)]
    pub(crate) fn ids(&self) -> CorrelationId {
        let (external, ancestor) = (self.external.get(), self.ancestor.get());
        CorrelationId { internal: self.id(), external, ancestor }
    }
}

/// What identifies an operation in every callback and record. It may be finished on another thread.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub(crate) operation: Operation,
    pub(crate) thread_id: u64,
}

pub(crate) struct Scope<'a> {
    /// The thread that is running now.
    pub(crate) thread: &'a Thread,
    pub(crate) origin: Origin,
    pub(crate) attendees: &'a [Attendee],
}

impl<'a> Scope<'a> {
    /// Applies each context's filters and finds its external id, on the thread that begins the operation.
    /// The attendees must have their internal ids.
    #[inline(always)]
    pub(crate) fn open(
        thread: &'a Thread,
        operation: Operation,
        attendees: &'a [Attendee],
    ) -> Self {
        fault::chance(std::panic::Location::caller());
        for attendee in attendees {
            let context = attendee.listener.context;
            if context.is_plain() {
                continue;
            }
            attendee
                .admitted
                .set(attendee.admitted.get() && context.admits(thread, operation.domain()));
            if attendee.admitted.get() {
                attendee.external.set(context.external_id(thread, operation, attendee.id()));
            }
        }
        Self { thread, origin: Origin { operation, thread_id: thread.id.get() }, attendees }
    }

    /// Picks up external ids that the enter callbacks pushed.
    #[inline(always)]
    pub(crate) fn refresh_external_ids(&self) {
        for attendee in self.attendees.iter().filter(|each| !each.listener.context.is_plain()) {
            refreshed_external_id(self.thread, attendee.listener)
                .inspect(|id| attendee.external.set(*id));
        }
    }

    #[inline(always)]
    fn admitted(&self) -> impl Iterator<Item = (&Attendee, CorrelationId)> {
        let admitted = self.attendees.iter().filter(|attendee| attendee.admitted.get());
        admitted.map(|attendee| (attendee, attendee.ids()))
    }

    /// Shows a call to the callbacks.
    #[inline(always)]
    pub(crate) fn notify(&self, phase: Phase, payload: &mut Payload) {
        for (attendee, correlation) in self.admitted() {
            let Listener { context, callback: Some(callback), .. } = attendee.listener else {
                continue;
            };
            let payload = ptr::from_mut(payload).cast();
            callback(&Event::new(
                *context,
                self.origin,
                correlation,
                phase,
                payload,
                None,
                &attendee.user_data,
            ));
        }
    }

    /// The same from inside the guard against panics, which a cancellation must not unwind.
    #[inline(always)]
    pub(crate) fn notify_within_guard(&self, phase: Phase, payload: &mut Payload) {
        if self.has_callbacks() {
            let _shield = Shield::raise();
            self.thread.while_busy(false, || self.notify(phase, payload));
        }
    }

    #[inline(always)]
    pub(crate) fn has_callbacks(&self) -> bool {
        self.attendees.iter().any(|attendee| attendee.listener.callback.is_some())
    }

    /// Shows anything else to the callbacks that want this operation.
    #[inline]
    pub(crate) fn show<R: Shown>(&self, phase: Phase, build: impl Fn(CorrelationId) -> R) {
        for (attendee, correlation) in self.admitted() {
            let Listener { context, callback: Some(callback), .. } = attendee.listener else {
                continue;
            };
            if context.calls_back(self.origin.operation) {
                let record = build(correlation);
                let (mut payload, view) = (record.for_c(), Some(record.view()));
                let payload = ptr::from_mut(&mut payload).cast();
                let (origin, data) = (self.origin, &attendee.user_data);
                let event = Event::new(*context, origin, correlation, phase, payload, view, data);
                // It runs inside the guard against panics, which a cancellation must not unwind.
                let _shield = (self.thread.role.get() == Role::Program).then(Shield::raise);
                self.thread.while_busy(false, || callback(&event));
            }
        }
    }

    /// Shows and records something that has no ids, for each listener that wants this very operation.
    pub(crate) fn tell<R: RecordType + Shown>(&self, phase: Phase, record: R) {
        self.show(phase, |_| record);
        for attendee in self.attendees {
            if attendee.listener.context.buffers(self.origin.operation) {
                Scope { attendees: std::slice::from_ref(attendee), ..*self }.record(|_| record);
            }
        }
    }

    /// Shows and records something whose one moment is now.
    pub(crate) fn report<R: RecordType + Shown>(&self, build: impl Fn(CorrelationId) -> R) {
        self.show(Phase::Instant, &build);
        self.record(build);
    }

    /// Counts the operation as lost for each listener.
    pub(crate) fn lose(&self, cause: &'static Cause) {
        for (attendee, _) in self.admitted() {
            attendee.listener.lose(&Loss { cause, count: 1, user_data: Some(&attendee.user_data) });
        }
    }

    /// Writes a record to each listener's buffer.
    #[inline(always)]
    pub(crate) fn record<R: RecordType>(&self, build: impl Fn(CorrelationId) -> R) {
        for (attendee, correlation) in self.admitted() {
            if let Some(buffer) = attendee.listener.buffer {
                buffer.write_on(self.thread, R::CATEGORY, R::KIND, || build(correlation));
            }
        }
    }

    /// Writes the record of a call, with its arguments for those who asked.
    #[inline(always)]
    pub(crate) fn record_call(
        &self,
        listeners: &Listeners,
        [start, end]: [u64; 2],
        payload: Option<&Payload>,
    ) {
        let Origin { operation, thread_id } = self.origin;
        for (attendee, correlation) in self.admitted() {
            let (size, kind) = (size_of::<ApiRecord>() as u64, listeners.buffer_kind);
            let record = ApiRecord {
                size,
                kind,
                operation: operation.number(),
                correlation,
                start,
                end,
                thread_id,
            };
            if let Some(buffer) = attendee.listener.buffer {
                buffer.write_on(self.thread, CATEGORY_TRACING, kind, || record);
            }
            if let (Some(buffer), Some(payload)) = (attendee.listener.argument_buffer, payload) {
                let (size, kind) = listeners.with_arguments;
                api::write_record(
                    self.thread,
                    buffer,
                    kind,
                    || ApiRecord { size, kind, ..record },
                    (listeners.shape, listeners.text_words),
                    payload,
                );
            }
        }
    }
}

/// The id that is pushed now, unless the listener is asked for its ids.
#[inline(never)]
pub(crate) fn refreshed_external_id(thread: &Thread, listener: &Listener) -> Option<u64> {
    let Listener { context, domain, .. } = listener;
    let pushed = || thread.while_busy(true, || context.pushed_external_id(thread));
    (!context.requests_external_id(*domain)).then(pushed)
}

/// The attendees of an operation that is kept beyond one function's frame.
pub(crate) type Attendees = smallvec::SmallVec<[Attendee; 1]>;

/// An operation that has begun, and takes the correlation id of the call in progress.
pub(crate) struct Begun {
    origin: Origin,
    attendees: Attendees,
    _id_ref: CorrelationRef,
}

impl Begun {
    /// Also runs `first` in its scope. Gives `None` if nobody listens, or it cannot be traced.
    pub(crate) fn new<T>(
        operation: Operation,
        first: impl FnOnce(&Scope<'_>) -> T,
    ) -> Option<(Self, T)> {
        Self::among(listeners(operation)?, operation, |_| (), first)
    }

    /// The same for these listeners, some of which `filter` may turn down.
    pub(crate) fn among<T>(
        listeners: &Listeners,
        operation: Operation,
        filter: impl FnOnce(&[Attendee]),
        first: impl FnOnce(&Scope<'_>) -> T,
    ) -> Option<(Self, T)> {
        let thread = thread::current();
        let begun = guard(thread, || {
            let attendees = listeners.attendees();
            filter(&attendees);
            let id_ref = CorrelationRef::inherit(thread, &attendees);
            let scope = Scope::open(thread, operation, &attendees);
            let (origin, outcome) = (scope.origin, first(&scope));
            (Self { origin, attendees, _id_ref: id_ref }, outcome)
        });
        if begun.is_none() {
            listeners.refuse(thread);
        }
        begun
    }

    pub(crate) fn origin(&self) -> Origin {
        self.origin
    }

    pub(crate) fn scope<'a>(&'a self, thread: &'a Thread) -> Scope<'a> {
        Scope { thread, origin: self.origin, attendees: &self.attendees }
    }

    /// Runs `last` in its scope.
    pub(crate) fn end(self, last: impl FnOnce(&Scope<'_>)) {
        let thread = thread::current();
        guard(thread, move || {
            last(&self.scope(thread));
            drop(self);
        });
    }
}
