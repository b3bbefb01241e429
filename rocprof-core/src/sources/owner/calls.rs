//! The calls, markers and streams that the owner tells of.

use std::cell::RefCell;
use std::mem::{ManuallyDrop, MaybeUninit};

use rocprof_schema::{Operation, StreamOperation};

use super::GuestThread;
use super::abi::Notice;
use crate::engine::api::{Payload, Shape};
use crate::engine::context::{Listeners, listeners};
use crate::engine::correlation::Frame;
use crate::engine::event::Phase;
use crate::engine::fault::guard;
use crate::engine::scope::{Attendees, Origin, Scope};
use crate::engine::thread;
use crate::record::hip::StreamData;
use crate::sources::hip::streams;
use crate::sources::roctx::{relay, table};

/// A thread's calls in progress, innermost last.
#[derive(Default)]
pub(super) struct Open(RefCell<Vec<Call>>);

struct Call {
    listeners: &'static Listeners,
    attendees: Attendees,
    /// Leaving it needs the thread's state, which a thread that ends inside a call is freeing.
    frame: ManuallyDrop<Frame<'static>>,
    start: u64,
}

/// `kept` holds how many calls were open once this one was.
///
/// # Safety
/// The notice must be one of `operation`.
pub(super) unsafe fn call(operation: Operation, phase: Phase, notice: &Notice, kept: &mut u64) {
    let (thread, mut place) = (thread::current(), MaybeUninit::uninit());
    let open = &rocprof_os::local::current::<GuestThread>().calls.0;
    // SAFETY: by the contract.
    let payload =
        unsafe { Payload::copy(&mut place, Shape::of(operation.domain()), notice.payload) };
    if phase == Phase::Enter {
        let Some(listeners) = listeners(operation) else { return };
        let begun = guard(thread, || {
            let attendees = listeners.attendees();
            let frame = ManuallyDrop::new(Frame::enter(thread, listeners.each()));
            frame.identify(&attendees);
            let scope = Scope::open(thread, operation, &attendees);
            scope.notify_within_guard(Phase::Enter, payload);
            scope.refresh_external_ids();
            open.borrow_mut().push(Call { listeners, attendees, frame, start: thread.clock.now() });
            *kept = open.borrow().len() as u64;
        });
        return begun.unwrap_or_else(|| listeners.refuse(thread));
    }
    let Some(position) = (*kept as usize).checked_sub(1) else { return };
    guard(thread, || {
        let end = thread.clock.now();
        // Any above it were left by an exception.
        while open.borrow().len() > position {
            let Some(call) = open.borrow_mut().pop() else { break };
            if open.borrow().len() == position {
                let origin = Origin { operation, thread_id: thread.id.get() };
                let scope = Scope { thread, origin, attendees: &call.attendees };
                scope.notify_within_guard(Phase::Exit, payload);
                scope.record_call(call.listeners, [call.start, end], Some(payload));
            }
            drop(ManuallyDrop::into_inner(call.frame));
        }
    });
}

/// The owner is treated as one more ROCTx library.
///
/// # Safety
/// The notice must be one of `operation`.
pub(super) unsafe fn mark(operation: Operation, phase: Phase, notice: &Notice) {
    // A range's id is known only afterwards.
    if (phase == Phase::Exit) == (operation.number() == relay::START) {
        // SAFETY: a marker's payload is a size, 16 bytes of arguments and a result.
        unsafe {
            let [_, argument, _, result] = notice.payload::<[u64; 4]>();
            let id = if operation.number() == relay::START { result } else { argument };
            relay::pass_on(&table::OURS, operation.number(), argument, id);
        }
    }
}

/// `kept` holds the stream that was the thread's before.
///
/// # Safety
/// The notice must be one of `operation`.
pub(super) unsafe fn stream(operation: Operation, phase: Phase, notice: &Notice, kept: &mut u64) {
    // SAFETY: by the contract.
    let StreamData { handle, .. } = unsafe { notice.payload() };
    match StreamOperation::of(operation) {
        Some(StreamOperation::Create) => streams::created(handle),
        Some(StreamOperation::Destroy) => streams::destroy(handle, &mut || true),
        Some(StreamOperation::Use) => streams::pass(phase, handle, kept),
        _ => {}
    }
}
