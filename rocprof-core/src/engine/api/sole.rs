//! The fast paths through a call that has one listener with one wish. They give what the general path would.

use std::cell::Cell;
use std::mem::offset_of;
use std::ptr;

use rocprof_schema::Operation;

use super::{LogPlace, Payload, Shape, write_record};
use crate::engine::buffer::BufferHandle;
use crate::engine::context::{Listener, Listeners};
use crate::engine::correlation::{self, Frame};
use crate::engine::event::{Event, Phase};
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::{Origin, refreshed_external_id};
use crate::engine::thread::{self, Thread};
use crate::record::CorrelationId;
use crate::record::call::ApiRecord;

/// A call or a range that has begun.
#[derive(Clone, Copy)]
pub struct PlainCall<'a> {
    pub(super) thread: &'a Thread,
    pub(super) listeners: &'static Listeners,
    pub(super) id: u64,
    pub(super) ancestor: u64,
    pub(super) start: u64,
}

#[allow(missing_docs, reason = "they are those of an event")]
impl PlainCall<'_> {
    #[inline(always)]
    pub fn operation(&self) -> Operation {
        self.listeners.operation
    }

    #[inline(always)]
    pub fn thread_id(&self) -> u64 {
        self.thread.id.get()
    }

    #[inline(always)]
    pub fn correlation(&self) -> CorrelationId {
        CorrelationId { internal: self.id, external: 0, ancestor: self.ancestor }
    }

    #[inline(always)]
    pub fn start(&self) -> u64 {
        self.start
    }

    #[inline(always)]
    pub fn place(&self) -> &LogPlace {
        &self.thread.log_place
    }
}

/// The sole listener of a fast path, if a call can take that now.
#[inline(always)]
pub(crate) fn listener(listeners: &Listeners) -> Option<&'static Listener> {
    Some(listeners.first()).filter(|listener| listener.context.is_plain())
}

impl<'a> PlainCall<'a> {
    /// The thread must be busy, here and below.
    #[inline(always)]
    pub(super) fn enter(
        thread: &'a Thread,
        listeners: &'static Listeners,
        listener: &'static Listener,
    ) -> (Self, Frame<'a>) {
        let (frame, ancestor) = Frame::enter_alone(thread, listener);
        (Self { thread, listeners, id: frame.id(), ancestor, start: thread.clock.now() }, frame)
    }

    /// For a call in which nothing else happens, and which therefore needs no frame.
    #[inline(always)]
    pub(crate) fn brief(
        thread: &'a Thread,
        listeners: &'static Listeners,
        listener: &Listener,
    ) -> Self {
        let (id, ancestor) = correlation::unframed(thread, listener);
        Self { thread, listeners, id, ancestor, start: thread.clock.now() }
    }

    /// Records that it ends now.
    #[inline(always)]
    pub(crate) fn record(&self, listener: &Listener) {
        #[derive(Clone, Copy)]
        #[repr(C)]
        struct Rest(CorrelationId, u64, u64, u64);
        const {
            assert!(
                offset_of!(ApiRecord, correlation) == 16
                    && size_of::<ApiRecord>() == 16 + size_of::<Rest>()
            )
        };

        let end = self.thread.clock.now();
        let rest = || Rest(self.correlation(), self.start, end, self.thread_id());
        BufferHandle::write_after(listener.buffer, self.thread, &self.listeners.head, rest);
    }

    /// The same with its arguments, of which `text_words` are strings.
    #[inline(always)]
    pub(crate) fn record_with(
        &self,
        listener: &Listener,
        shape: Shape,
        text_words: u32,
        payload: &Payload,
    ) {
        let Self { thread, listeners, start, .. } = *self;
        if let (end, Some(buffer)) = (thread.clock.now(), listener.argument_buffer) {
            let record = || {
                let ((size, kind), operation) =
                    (listeners.with_arguments, self.operation().number());
                let (correlation, thread_id) = (self.correlation(), self.thread_id());
                ApiRecord { size, kind, operation, correlation, start, end, thread_id }
            };
            write_record(
                thread,
                buffer,
                listeners.with_arguments.1,
                record,
                (shape, text_words),
                payload,
            );
        }
    }
}

/// Times the call that `forward` makes, and has `record` write it. The closures give each caller guards
/// of its own, since one that two share is not inlined.
#[inline(always)]
pub(super) fn time<R: Copy>(
    listeners: &'static Listeners,
    listener: &'static Listener,
    forward: impl FnOnce() -> R,
    record: impl FnOnce(&PlainCall<'_>, R),
) -> R {
    let thread = thread::current();
    let Some((call, frame)) = guard(thread, || PlainCall::enter(thread, listeners, listener))
    else {
        listeners.refuse(thread);
        return forward();
    };
    let result = forward();
    guard_rest(thread, move || {
        record(&call, result);
        frame.leave();
    });
    result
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
