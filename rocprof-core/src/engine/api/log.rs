//! Logs: sinks that the core calls directly, in place of making an event for a context's callback.
//!
//! The fast paths through a call and a range are compiled anew for each type of log, which makes its
//! methods part of them.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::ffi::{CStr, c_char, c_int, c_void};

use super::PlainCall;
use super::wrapper::Word;
use crate::agent::AgentId;
use crate::engine::context::{Listener, Listeners};
use crate::engine::correlation::Frame;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::thread::{self, Thread};
use crate::record::DispatchRecord;

/// A word of the running thread's, which saves a log the lookup of a thread-local. It begins as null.
pub type LogPlace = Cell<*const c_void>;

/// Makes the calling thread's [`LogPlace`] null.
pub fn clear_log_place() {
    rocprof_os::local::existing::<Thread>()
        .inspect(|thread| thread.log_place.set(std::ptr::null()));
}

/// For the calls and pushed ranges that no other context traces. A signal's handler that interrupts it
/// is not traced.
pub trait CallLog: Sync {
    /// Gives a ticket for the call, and tells whether that stands for `text` too, which is a range's message.
    fn open(&self, call: &PlainCall<'_>, text: &[u8]) -> (u64, bool);

    /// `result` is the low half of what the call has returned. `text` is empty if the ticket stands for it.
    fn close(&self, call: &PlainCall<'_>, ticket: u64, end: u64, result: u32, text: &[u8]);
}

/// For all kernels. A loss has the ticket as its user data.
pub trait KernelLog: Sync {
    /// Gives a ticket for the kernel. Its queue is locked, so this must not wait for a launch.
    fn launched(&self, place: &LogPlace, launch: &PlainLaunch) -> u64;

    /// It has run.
    fn completed(&self, place: &LogPlace, ticket: u64, record: &DispatchRecord);
}

/// A kernel that is about to go to the GPU.
#[allow(missing_docs, reason = "they are those of its record")]
pub struct PlainLaunch {
    pub thread_id: u64,
    pub correlation: u64,
    pub time: u64,
    pub kernel_id: u64,
    pub agent_id: AgentId,
    pub queue_id: u64,
}

/// A [`CallLog`], with the code around it.
pub(crate) trait Logger: Sync {
    /// Calls `forward` once, and gives its result.
    fn call(
        &self,
        listeners: &'static Listeners,
        listener: &'static Listener,
        forward: &mut dyn FnMut() -> Word,
    ) -> Word;

    /// False if the range has to take the general path.
    ///
    /// # Safety
    /// `message` must be null or a string.
    unsafe fn push(
        &self,
        thread: &Thread,
        ranges: &LoggedRanges,
        listeners: &'static Listeners,
        listener: &'static Listener,
        message: *const c_char,
    ) -> bool;

    /// Ends the innermost range if it is the one that is being popped. Gives its id if a later call is in
    /// progress, which its frame has to outstay, and otherwise 0.
    fn pop(&self, thread: &Thread, ranges: &LoggedRanges) -> u64;
}

#[derive(Default)]
struct Range {
    /// The id of the range around it, or 0.
    outer: u64,
    start: u64,
    ticket: u64,
    /// A range that is open at a fork is the parent's.
    generation: u64,
    /// The thread's depth after its push.
    depth: c_int,
    /// The program may reuse its string long before the range ends.
    text: Vec<u8>,
}

/// One thread's open ranges of one listener. No other call or range is in progress around or between them.
#[derive(Default)]
pub(crate) struct LoggedRanges {
    /// How many the thread has pushed, traced or not.
    pub(crate) depth: Cell<c_int>,
    /// Those past the open ones are kept for their texts' room.
    stack: RefCell<Vec<Range>>,
    open: Cell<usize>,
    innermost: Cell<u64>,
    listening: Cell<Option<(&'static Listeners, &'static Listener)>>,
}

impl LoggedRanges {
    /// The id of the innermost, or 0.
    #[inline(always)]
    pub(crate) fn innermost(&self) -> u64 {
        self.innermost.get()
    }

    /// Their log, if any is open.
    #[inline(always)]
    pub(crate) fn log(&self) -> Option<&'static dyn Logger> {
        self.listening.get()?.1.log.copied()
    }
}

impl<L: CallLog> Logger for L {
    fn call(
        &self,
        listeners: &'static Listeners,
        listener: &'static Listener,
        forward: &mut dyn FnMut() -> Word,
    ) -> Word {
        let thread = thread::current();
        let begun = guard(thread, || {
            let (call, frame) = PlainCall::enter(thread, listeners, listener);
            (self.open(&call, &[]).0, call, frame)
        });
        let Some((ticket, call, frame)) = begun else {
            listeners.refuse(thread);
            return forward();
        };
        let word = forward();
        guard_rest(thread, move || {
            // SAFETY: the word was zeroed before the result was put in it.
            let result = unsafe { word.as_ptr().cast::<u32>().read() };
            self.close(&call, ticket, thread.clock.now(), result, &[]);
            frame.leave();
        });
        word
    }

    unsafe fn push(
        &self,
        thread: &Thread,
        ranges: &LoggedRanges,
        listeners: &'static Listeners,
        listener: &'static Listener,
        message: *const c_char,
    ) -> bool {
        let pushed = guard(thread, || {
            let outer = ranges.innermost();
            let is_own = || ranges.listening.get().is_some_and(|it| std::ptr::eq(it.1, listener));
            if thread.correlation.current() != outer || (outer != 0 && !is_own()) {
                return false;
            }
            let (call, frame) = PlainCall::enter(thread, listeners, listener);
            std::mem::forget(frame);
            // SAFETY: the caller vouches for the message.
            let text = if message.is_null() { c"" } else { unsafe { CStr::from_ptr(message) } };
            let text = text.to_bytes();
            let (ticket, has_text) = self.open(&call, text);
            let (mut stack, position) = (ranges.stack.borrow_mut(), ranges.open.get());
            let range =
                if position < stack.len() { &mut stack[position] } else { grow(&mut stack) };
            (range.outer, range.start, range.ticket) = (outer, call.start, ticket);
            (range.generation, range.depth) = (thread.generation(), ranges.depth.get());
            range.text.clear();
            if !has_text {
                range.text.extend_from_slice(text);
            }
            ranges.open.set(position + 1);
            ranges.innermost.set(call.id);
            ranges.listening.set(Some((listeners, listener)));
            true
        });
        // The general path counts what a signal's handler has pushed.
        pushed == Some(true)
    }

    fn pop(&self, thread: &Thread, ranges: &LoggedRanges) -> u64 {
        let outstaying = guard(thread, || {
            let (stack, position) = (ranges.stack.borrow(), ranges.open.get().wrapping_sub(1));
            let range = stack.get(position).filter(|range| range.depth >= ranges.depth.get())?;
            let (&Range { outer, start, .. }, (listeners, _)) = (range, ranges.listening.get()?);
            let id = ranges.innermost.replace(outer);
            ranges.open.set(position);
            if outer == 0 {
                ranges.listening.set(None);
            }
            if range.generation == thread.generation() {
                let call = PlainCall { thread, listeners, id, ancestor: outer, start };
                self.close(&call, range.ticket, thread.clock.now(), 0, &range.text);
            }
            drop(stack);
            if id != thread.correlation.current() {
                return Some(id);
            }
            Frame::recall(thread, id).leave();
            None
        });
        outstaying.flatten().unwrap_or_default()
    }
}

#[cold]
fn grow(stack: &mut Vec<Range>) -> &mut Range {
    stack.push_mut(Range::default())
}
