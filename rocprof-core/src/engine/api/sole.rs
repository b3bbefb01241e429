//! The short ways through a call that has one listener with one wish. They give what the general way would.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr;

use rocprof_schema::Operation;

use super::Payload;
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
    /// Gives a ticket for [`close`](Self::close), or 0 if there is to be none.
    fn open(&self, call: &PlainCall<'_>) -> u64;

    /// `result` is the low half of what the call has returned.
    fn close(&self, call: &PlainCall<'_>, ticket: u64, end: u64, result: u32);
}

/// A call in progress.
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

/// Whether a call of this sole listener's can take the short way now.
#[inline(always)]
pub(super) fn is_open(listener: &Listener) -> bool {
    listener.context.is_plain()
}

/// `None` if the call is not to be traced. `Caller` gives each a guard of its own, since one that two share is not inlined.
#[inline(always)]
#[allow(clippy::extra_unused_type_parameters)]
pub(super) fn begin<const LOGGED: bool, Caller>(
    listeners: &'static Listeners,
    listener: &'static Listener,
) -> Option<PlainCall<'static>> {
    let thread = thread::current();
    let begun = guard(thread, || {
        let (frame, ancestor) = Frame::enter_alone(thread, listener);
        let mut call = PlainCall {
            frame,
            listeners,
            listener,
            ancestor,
            start: thread.clock.now(),
            ticket: 0,
        };
        if LOGGED && let Some(log) = listener.log {
            call.ticket = log.open(&call);
        }
        call
    });
    if begun.is_none() {
        listeners.refuse(thread);
    }
    begun
}

impl PlainCall<'_> {
    #[inline(always)]
    #[allow(clippy::extra_unused_type_parameters)]
    pub(super) fn end<const LOGGED: bool, Caller>(self, result: u32) {
        let thread = self.frame.thread();
        guard_rest(thread, move || {
            let end = thread.clock.now();
            if LOGGED {
                self.listener.log.inspect(|log| log.close(&self, self.ticket, end, result));
            } else if let Some(buffer) = self.listener.buffer {
                let kind = self.listeners.buffer_kind;
                buffer.write_on(thread, CATEGORY_TRACING, kind, || ApiRecord {
                    size: size_of::<ApiRecord>() as u64,
                    kind,
                    operation: self.operation().number(),
                    correlation: self.correlation(),
                    start: self.start,
                    end,
                    thread_id: self.thread_id(),
                });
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
