//! Markers made through `libroctx64`, the older library, which has one callback in place of tables.
//!
//! We keep tables for it, and so it is treated as one more copy of today's library.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use rocprof_os::image::Image;
use rocprof_os::library::Library;

use super::relay;
use super::table::{self, DOMAINS, Slots, Table};
use crate::sources::tables::first_call;

pub(super) const FILE: &str = "libroctx64.";
const VERSION: u64 = 40_100;

/// Three tables, each a size and as many slots as the longest has.
static TABLES: [[AtomicUsize; 7]; 3] = [const { [const { AtomicUsize::new(0) }; 7] }; 3];

/// Has the library tell us of each call. That needs nothing of its constructors'.
pub(super) fn listen_to(library: &Image) {
    type Register =
        unsafe extern "C" fn(unsafe extern "C-unwind" fn(u32, u32, *const [u64; 2]) -> c_int);
    // SAFETY: that is the function's type.
    unsafe {
        let register = Library::loaded(library.file())
            .and_then(|it| it.function::<Register>(c"roctxRegisterTracerCallback"));
        register.inspect(|register| register(called));
    }
}

/// The functions as they stand in our tables. The first call hands those over, which starts the tools.
fn functions() -> Table {
    static HANDED_OVER: AtomicBool = AtomicBool::new(false);
    // SAFETY: a table is nothing but addresses.
    let mut functions: Slots = unsafe { std::mem::transmute(table::UNTRACED) };
    let parts =
        || TABLES.iter().zip(DOMAINS).map(|(table, domain)| &table[..=domain.operation_count()]);
    let slots = || parts().flat_map(|table| &table[1..]);
    if !HANDED_OVER.load(Acquire) {
        parts().for_each(|table| table[0].store(size_of_val(table), Relaxed));
        for (slot, function) in slots().zip(functions) {
            let _ = slot.compare_exchange(0, function, Relaxed, Relaxed);
        }
        let tables = TABLES.each_ref().map(|table| table.as_ptr().cast_mut().cast::<c_void>());
        // SAFETY: they have the layout of ROCTx's.
        unsafe { first_call::hand_over(c"roctx", VERSION, &tables) };
        HANDED_OVER.store(true, std::sync::atomic::Ordering::Release);
    }
    functions.iter_mut().zip(slots()).for_each(|(function, slot)| *function = slot.load(Acquire));
    // SAFETY: each slot holds its function.
    unsafe { std::mem::transmute(functions) }
}

unsafe extern "C-unwind" fn called(_domain: u32, operation: u32, data: *const [u64; 2]) -> c_int {
    // SAFETY: the library passes a message, if the call has one, and then a range's id.
    unsafe {
        let [message, id] = data.read();
        relay::pass_on(&functions(), operation, message, id);
    }
    0
}
