//! ROCTx: marks, ranges and names that a program leaves for whichever profiler is watching.
//!
//! ```
//! use rocprof_core::roctx;
//!
//! for step in 0..3 {
//!     let _step = roctx::range(format_args!("step {step}"));
//!     roctx::mark("batch loaded");
//! }
//! ```
//!
//! They go to this program's own [`Profiler`](crate::Profiler) once it is attached, and otherwise to
//! a profiler from outside, such as `rocprof-rs`. While nobody listens, a message is not even formatted.
//! A message ends at its first NUL.
#![allow(unsafe_code)]

use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;
use std::marker::PhantomData;

use crate::sources::roctx::table::{Table, UNTRACED, current};

/// Marks an instant on this thread.
#[inline]
pub fn mark(message: impl Display) {
    // SAFETY: the pointer is to a string.
    with_text(&message, |table, text| unsafe { (table.mark)(text) });
}

/// Opens a range on this thread, inside those that are open. It lasts until the result is dropped.
#[inline]
pub fn range(message: impl Display) -> Range {
    // SAFETY: the pointer is to a string.
    let opened = with_text(&message, |table, text| (table, unsafe { (table.push)(text) }));
    Range { table: opened.map(|(table, _)| table), on_this_thread: PhantomData }
}

/// Opens a range that need not nest and may end on any thread, such as one held across an `await`.
#[inline]
pub fn process_range(message: impl Display) -> ProcessRange {
    // SAFETY: the pointer is to a string.
    ProcessRange(with_text(&message, |table, text| (table, unsafe { (table.start)(text) })))
}

/// Asks profilers to pause, on all threads. It is up to each whether it does.
pub fn pause() {
    current().map(|table| (table.pause)(0));
}

/// Asks profilers to resume, on all threads.
pub fn resume() {
    current().map(|table| (table.resume)(0));
}

/// Names this thread in traces.
pub fn name_thread(name: impl Display) {
    // SAFETY: the pointer is to a string.
    with_text(&name, |table, text| unsafe { (table.name_thread)(text) });
}

/// Names in traces the HSA agent that has this handle.
pub fn name_hsa_agent(handle: u64, name: impl Display) {
    // SAFETY: one pointer is to a string, and the other to an `hsa_agent_t`.
    with_text(&name, |table, text| unsafe { (table.name_agent)(text, &handle) });
}

/// Names in traces the HIP device that has this number.
pub fn name_hip_device(device: i32, name: impl Display) {
    // SAFETY: the pointer is to a string.
    with_text(&name, |table, text| unsafe { (table.name_device)(text, device) });
}

/// Names in traces the HIP stream whose `hipStream_t` is this address.
pub fn name_hip_stream(handle: u64, name: impl Display) {
    // SAFETY: the pointer is to a string, and ROCTx does not follow the handle.
    with_text(&name, |table, text| unsafe { (table.name_stream)(text, handle) });
}

#[inline]
fn with_text<T>(
    message: &dyn Display,
    call: impl FnOnce(&'static Table, *const c_char) -> T,
) -> Option<T> {
    let table = current()?;
    if std::ptr::eq(table, &UNTRACED) {
        return Some(call(table, c"".as_ptr()));
    }
    Some(call(table, terminated(message).as_ptr().cast()))
}

fn terminated(message: &dyn Display) -> smallvec::SmallVec<[u8; 128]> {
    let mut text = smallvec::SmallVec::new();
    // Only the message's own `fmt` can fail, and what it wrote until then will do.
    let _ = write!(text, "{message}");
    text.push(0);
    text
}

/// A range from [`range`]. Dropping it closes the thread's innermost range, so drop them in reverse order.
#[must_use = "the range ends when this is dropped"]
#[derive(Debug)]
pub struct Range {
    table: Option<&'static Table>,
    on_this_thread: PhantomData<*const ()>,
}

impl Drop for Range {
    #[inline]
    fn drop(&mut self) {
        self.table.map(|table| (table.pop)());
    }
}

/// A range from [`process_range`].
#[must_use = "the range ends when this is dropped"]
#[derive(Debug)]
pub struct ProcessRange(Option<(&'static Table, u64)>);

impl Drop for ProcessRange {
    #[inline]
    fn drop(&mut self) {
        if let Some((table, id)) = self.0 {
            (table.stop)(id);
        }
    }
}
