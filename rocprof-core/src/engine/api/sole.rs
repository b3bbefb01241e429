//! The short ways through a call that has one listener with one wish. They give what the general way would.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use rocprof_schema::Operation;

use super::{Payload, write_record};
use crate::engine::context::{Listener, Listeners};
use crate::engine::correlation::Frame;
use crate::engine::event::{Event, Phase};
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::{Origin, refreshed_external_id};
use crate::engine::thread::{self, Thread};
use crate::record::call::ApiRecord;
use crate::record::{CATEGORY_TRACING, CorrelationId};

/// Takes the place of a context's callback for calls that no other context traces, with no event being made.
/// A signal's handler that interrupts it is not traced.
pub trait CallLog: Sync {
    /// Gives the call's [ticket](PlainCall::ticket). `text` is a range's message.
    fn open(&self, call: &PlainCall<'_>, text: &[u8]) -> u64;

    /// `result` is the low half of what the call has returned.
    fn close(&self, call: &PlainCall<'_>, end: u64, result: u32, text: &[u8]);
}

/// A call or a range in progress.
pub struct PlainCall<'a> {
    frame: Frame<'a>,
    listeners: &'static Listeners,
    listener: &'static Listener,
    ancestor: u64,
    start: u64,
    ticket: u64,
}

#[allow(missing_docs, reason = "they are those of an event")]
impl PlainCall<'_> {
    #[inline(always)]
    pub fn operation(&self) -> Operation {
        self.listeners.operation
    }

    #[inline(always)]
    pub fn thread_id(&self) -> u64 {
        self.frame.thread().id.get()
    }

    #[inline(always)]
    pub fn correlation(&self) -> CorrelationId {
        CorrelationId { internal: self.frame.id(), external: 0, ancestor: self.ancestor }
    }

    #[inline(always)]
    pub fn start(&self) -> u64 {
        self.start
    }

    #[inline(always)]
    pub fn ticket(&self) -> u64 {
        self.ticket
    }

    /// A word of the calling thread's, which saves a log the lookup of a thread-local. It begins as null.
    #[inline(always)]
    pub fn place(&self) -> &Cell<*const c_void> {
        &self.frame.thread().log_place
    }
}

/// Makes the calling thread's [`PlainCall::place`] null.
pub fn clear_log_place() {
    rocprof_os::local::existing::<Thread>()
        .inspect(|thread| thread.log_place.set(std::ptr::null()));
}

/// The sole listener of a short way, if a call can take that now.
#[inline(always)]
pub(crate) fn listener(listeners: &Listeners) -> Option<&'static Listener> {
    Some(listeners.first()).filter(|listener| listener.context.is_plain())
}

/// `None` if the call is not to be traced. `Caller` gives each a guard of its own, since one that two share is not inlined.
#[inline(always)]
#[allow(clippy::extra_unused_type_parameters)]
pub(crate) fn begin<const LOGGED: bool, Caller>(
    thread: &'static Thread,
    listeners: &'static Listeners,
    listener: &'static Listener,
) -> Option<PlainCall<'static>> {
    let begun = guard(thread, || PlainCall::open::<LOGGED>(thread, listeners, listener, &[]));
    if begun.is_none() {
        listeners.refuse(thread);
    }
    begun
}

impl<'a> PlainCall<'a> {
    /// The thread must be busy.
    #[inline(always)]
    pub(crate) fn open<const LOGGED: bool>(
        thread: &'a Thread,
        listeners: &'static Listeners,
        listener: &'static Listener,
        text: &[u8],
    ) -> Self {
        let (frame, ancestor) = Frame::enter_alone(thread, listener);
        let start = thread.clock.now();
        let mut call = Self { frame, listeners, listener, ancestor, start, ticket: 0 };
        if LOGGED && let Some(log) = listener.log {
            call.ticket = log.open(&call, text);
        }
        call
    }

    /// Tells the log that it ends now. The thread must be busy.
    #[inline(always)]
    pub(crate) fn close(&self, result: u32, text: &[u8]) {
        let end = self.frame.thread().clock.now();
        self.listener.log.inspect(|log| log.close(self, end, result, text));
    }

    #[inline(always)]
    pub(crate) fn into_frame(self) -> Frame<'a> {
        self.frame
    }

    #[inline(always)]
    fn record(&self, size: u64, kind: u32, end: u64) -> ApiRecord {
        let (operation, correlation) = (self.operation().number(), self.correlation());
        ApiRecord {
            size,
            kind,
            operation,
            correlation,
            start: self.start,
            end,
            thread_id: self.thread_id(),
        }
    }

    #[inline(always)]
    #[allow(clippy::extra_unused_type_parameters)]
    pub(crate) fn end<const LOGGED: bool, Caller>(self, result: u32) {
        let thread = self.frame.thread();
        guard_rest(thread, move || {
            if LOGGED {
                self.close(result, &[]);
            } else if let (end, Some(buffer)) = (thread.clock.now(), self.listener.buffer) {
                let (size, kind) = (size_of::<ApiRecord>() as u64, self.listeners.buffer_kind);
                buffer.write_on(thread, CATEGORY_TRACING, kind, || self.record(size, kind, end));
            }
            self.frame.leave();
        });
    }

    /// Ends it with a record that has its arguments.
    #[inline(always)]
    #[allow(clippy::extra_unused_type_parameters)]
    pub(crate) fn end_with<Caller>(self, payload: &Payload) {
        let thread = self.frame.thread();
        guard_rest(thread, move || {
            let ((size, kind), end) = (self.listeners.with_arguments, thread.clock.now());
            if let Some(buffer) = self.listener.argument_buffer {
                write_record(thread, buffer, self.record(size, kind, end), self.listeners, payload);
            }
            self.frame.leave();
        });
    }
}

/// Shows the call that `forward` makes to the listener's callback, before and after.
#[inline(always)]
pub(super) fn show<R: Copy>(
    listeners: &'static Listeners,
    listener: &'static Listener,
    payload: &mut Payload,
    forward: impl FnOnce() -> R,
) -> R {
    let thread = thread::current();
    let begun = guard(thread, || Frame::enter_alone(thread, listener));
    let (Some((frame, ancestor)), Some(callback)) = (begun, listener.callback) else {
        listeners.refuse(thread);
        return forward();
    };
    let origin = Origin { operation: listeners.operation, thread_id: thread.id.get() };
    let ids = CorrelationId { internal: frame.id(), external: 0, ancestor };
    let (shown, data) = (ptr::from_mut(payload).cast(), Cell::new(0));
    let mut event = Event::new(listener.context, origin, ids, Phase::Enter, shown, None, &data);
    callback(&event);
    if !listener.context.is_plain() {
        event.set_external_id(refreshed_external_id(thread, listener).unwrap_or(0));
    }
    let result = forward();
    payload.set_result(listeners.shape, result);
    event.turn_to_exit(ptr::from_mut(payload).cast());
    callback(&event);
    result
}
