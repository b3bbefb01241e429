//! What a synchronous callback is shown.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::c_void;

use rocprof_schema::Operation;

use crate::engine::context::{ContextHandle, ContextId};
use crate::engine::scope::Origin;
use crate::record::{Call, CorrelationId, Record, view_call};

/// When a callback runs, relative to its operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Phase {
    /// The operation has no duration on this thread, as with a kernel's completion.
    Instant = 0,
    /// Before the operation; for a code object or kernel, when it is loaded.
    Enter = 1,
    /// After the operation; for a code object or kernel, when it is unloaded.
    Exit = 2,
}

/// One phase of one operation.
///
/// It begins with a `rocprofiler_callback_tracing_record_t`.
#[repr(C)]
pub struct Event<'a> {
    context_id: ContextId,
    thread_id: u64,
    correlation: CorrelationId,
    operation: Operation,
    phase: Phase,
    padding: u32,
    payload: *mut c_void,
    context: ContextHandle,
    user_data: &'a Cell<u64>,
    record: Option<Record<'a>>,
}

const _: () = {
    use std::mem::offset_of;

    use rocprof_schema::layout::callback_tracing_record_t as c;
    assert!(
        offset_of!(Event, thread_id) == c::thread_id
            && offset_of!(Event, correlation) == c::correlation_id
    );
    assert!(offset_of!(Event, operation) == c::kind && offset_of!(Event, phase) == c::phase);
    assert!(offset_of!(Event, payload) == c::payload && offset_of!(Event, context) == c::SIZE);
};

impl<'a> Event<'a> {
    /// Without a `record`, `payload` must be an [`crate::engine::api::Payload`].
    #[inline(always)]
    pub(crate) fn new(
        context: ContextHandle,
        Origin { operation, thread_id }: Origin,
        correlation: CorrelationId,
        phase: Phase,
        payload: *mut c_void,
        record: Option<Record<'a>>,
        user_data: &'a Cell<u64>,
    ) -> Self {
        let context_id = context.id();
        Self {
            context_id,
            thread_id,
            correlation,
            operation,
            phase,
            padding: 0,
            payload,
            context,
            user_data,
            record,
        }
    }

    pub(crate) fn set_external_id(&mut self, id: u64) {
        self.correlation.external = id;
    }

    #[inline(always)]
    pub(crate) fn turn_to_exit(&mut self, payload: *mut c_void) {
        (self.phase, self.payload) = (Phase::Exit, payload);
    }

    /// The context whose callback this is. It may be started, stopped or flushed from here.
    pub fn context(&self) -> ContextHandle {
        self.context
    }

    /// The thread that began the operation, which need not be the one running now.
    pub fn thread_id(&self) -> u64 {
        self.thread_id
    }

    /// The operation's ids.
    pub fn correlation(&self) -> CorrelationId {
        self.correlation
    }

    /// What is happening.
    pub fn operation(&self) -> Operation {
        self.operation
    }

    /// Whether it is about to happen or has happened.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// A word that starts at 0 and is kept for this callback through the phases of this operation.
    #[inline]
    pub fn user_data(&self) -> &'a Cell<u64> {
        self.user_data
    }

    /// The arguments and result, if the operation is a function call or a marker range.
    pub fn call(&self) -> Option<Call<'a>> {
        // SAFETY: without a record the payload is a call's, whose unions follow its size.
        self.record
            .is_none()
            .then(|| unsafe { view_call(self.operation, self.payload.cast::<u8>().add(8)) })
    }

    /// What is known so far, if the operation is not a call. Times are 0 until it has ended.
    pub fn record(&self) -> Option<Record<'a>> {
        self.record
    }
}

impl std::fmt::Debug for Event<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { operation, phase, correlation, thread_id, .. } = self;
        write!(formatter, "{phase:?} {operation:?} on thread {thread_id}, {correlation:?}")
    }
}

/// The low half of what a function of HIP's runtime has returned, or 0 for any other event. It costs
/// less than `call().result()`.
#[inline(always)]
pub fn hip_result(event: &Event<'_>) -> u32 {
    const OFFSET: usize =
        8 + rocprof_schema::Domain::HipRuntime.kind().api().unwrap().argument_bytes;
    let has_returned = event.phase == Phase::Exit
        && event.operation.domain() == rocprof_schema::Domain::HipRuntime;
    // SAFETY: its payload has a size, the arguments, and a result that was zeroed before the call.
    if has_returned { unsafe { event.payload.byte_add(OFFSET).cast::<u32>().read() } } else { 0 }
}
