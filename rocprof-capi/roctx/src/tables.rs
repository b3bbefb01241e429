//! The three function tables, in the layout that profilers expect, and what their entries do unwrapped.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicPtr, AtomicU64, Ordering};

use crate::{hsa_agent_s, ihipStream_t, profiler};

/// An entry of function pointer type `F`, which a profiler may replace at any time.
#[repr(transparent)]
pub(crate) struct Slot<F>(AtomicPtr<()>, PhantomData<F>);

impl<F: Copy> Slot<F> {
    /// The entry, once the tables have been offered.
    pub(crate) fn get(&self) -> F {
        profiler::offer_once(all);
        // SAFETY: `table!` stores an `F`, and a profiler replaces it only with another.
        unsafe { std::mem::transmute_copy(&self.0.load(Ordering::Acquire)) }
    }
}

macro_rules! table {
    ($table:ident: $layout:ident { $($name:ident($($argument:ident: $type:ty),*) -> $result:ty $body:block)* }) => {
        #[repr(C)]
        pub(crate) struct $layout {
            size: usize,
            $(pub(crate) $name: Slot<unsafe extern "C-unwind" fn($($type),*) -> $result>,)*
        }

        pub(crate) static $table: $layout = $layout {
            size: size_of::<$layout>(),
            $($name: {
                unsafe extern "C-unwind" fn $name($($argument: $type),*) -> $result $body
                Slot(AtomicPtr::new($name as *mut ()), PhantomData)
            },)*
        };
    };
}

thread_local! {
    static DEPTH: Cell<c_int> = const { Cell::new(0) };
}

static LAST_RANGE: AtomicU64 = AtomicU64::new(0);

table!(CORE: Core {
    mark(_message: *const c_char) -> () {}
    push(_message: *const c_char) -> c_int {
        DEPTH.replace(DEPTH.get().saturating_add(1))
    }
    pop() -> c_int {
        let depth = DEPTH.get() - 1;
        DEPTH.set(depth.max(0));
        depth
    }
    start(_message: *const c_char) -> u64 {
        LAST_RANGE.fetch_add(1, Ordering::Relaxed) + 1
    }
    stop(_id: u64) -> () {}
    thread_id(tid: *mut u64) -> c_int {
        if tid.is_null() {
            return -1;
        }
        // SAFETY: a pointer that is not null is writable, by the function's contract.
        unsafe { tid.write(rocprof_os::process::thread_id()) };
        0
    }
});

table!(CONTROL: Control {
    pause(_tid: u64) -> c_int { 0 }
    resume(_tid: u64) -> c_int { 0 }
});

table!(NAMES: Names {
    thread(_name: *const c_char) -> c_int { 0 }
    agent(_name: *const c_char, _agent: *const hsa_agent_s) -> c_int { 0 }
    device(_name: *const c_char, _device: c_int) -> c_int { 0 }
    stream(_name: *const c_char, _stream: *const ihipStream_t) -> c_int { 0 }
});

/// The tables, in the order in which they are registered.
fn all() -> [*mut c_void; 3] {
    [
        (&raw const CORE).cast_mut().cast(),
        (&raw const CONTROL).cast_mut().cast(),
        (&raw const NAMES).cast_mut().cast(),
    ]
}

/// For a profiler that comes after the offer. Returns the version, or 0 if the offer is yet to be made.
/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn rocprof_rs_roctx_tables(tables: &mut [*mut c_void; 3]) -> u64 {
    *tables = all();
    profiler::offered_version()
}
