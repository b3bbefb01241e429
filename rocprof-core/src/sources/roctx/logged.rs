//! The short way through pushed ranges, for a sole listener that has a log.

use std::cell::{Cell, RefCell};
use std::ffi::c_int;
use std::mem::ManuallyDrop;

use rocprof_os::fork;

use crate::engine::api::PlainCall;
use crate::engine::context::{Listener, Listeners};
use crate::engine::correlation::Frame;
use crate::engine::thread::Thread;

struct Range {
    call: ManuallyDrop<PlainCall<'static>>,
    depth: c_int,
    /// Where its message begins among all.
    text: usize,
    /// A range that is open at a fork is the parent's.
    generation: u64,
}

#[derive(Default)]
struct Stack {
    ranges: Vec<Range>,
    /// The program may reuse its string long before the range ends.
    texts: Vec<u8>,
}

/// One thread's open ranges, innermost last. No other call or range is in progress around or between them.
#[derive(Default)]
pub(super) struct Logged {
    stack: RefCell<Stack>,
    innermost: Cell<u64>,
}

impl Logged {
    /// The id of the innermost, or 0.
    #[inline(always)]
    pub(super) fn innermost(&self) -> u64 {
        self.innermost.get()
    }

    /// The thread must be busy. False if the range has to take the general way.
    #[inline(always)]
    pub(super) fn push(
        &self,
        thread: &'static Thread,
        (listeners, listener): (&'static Listeners, &'static Listener),
        depth: c_int,
        text: &[u8],
    ) -> bool {
        let Ok(mut stack) = self.stack.try_borrow_mut() else { return false };
        if thread.correlation.current() != self.innermost() {
            return false;
        }
        let call = ManuallyDrop::new(PlainCall::open::<true>(thread, listeners, listener, text));
        self.innermost.set(call.correlation().internal);
        let range = Range { call, depth, text: stack.texts.len(), generation: fork::generation() };
        stack.ranges.push(range);
        stack.texts.extend_from_slice(text);
        true
    }

    /// Ends the innermost if it was pushed at `depth` or deeper, and gives its frame to be left.
    #[inline(always)]
    pub(super) fn pop(&self, depth: c_int) -> Option<Frame<'static>> {
        let Stack { ranges, texts } = &mut *self.stack.try_borrow_mut().ok()?;
        let range = ranges.pop_if(|range| range.depth >= depth)?;
        self.innermost.set(ranges.last().map_or(0, |outer| outer.call.correlation().internal));
        if fork::is_current(range.generation) {
            range.call.close(0, texts.get(range.text..).unwrap_or_default());
        }
        texts.truncate(range.text);
        Some(ManuallyDrop::into_inner(range.call).into_frame())
    }
}
