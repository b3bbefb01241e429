//! The tables of HIP and of ROCm's libraries: a size in bytes, and then the functions.

pub(super) mod first_call;
pub(super) mod locate;
mod probe;

use std::ffi::c_int;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

pub use first_call::Registrar;
pub(crate) use first_call::register_with;
use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_os::lock;
use rocprof_schema::{Domain, Domains};

use crate::engine::api::Table;

/// The domains of which a table has been wrapped.
static TAKEN: AtomicU64 = AtomicU64::new(0);

pub(super) fn is_taken(domain: Domain) -> bool {
    Domains::from_bits_retain(TAKEN.load(Relaxed)).contains(domain.into())
}

/// Has `wrap` put its layers in the slots of `table`. Returns false if a table of `domain` was taken
/// before: the wrappers can forward to one library.
///
/// # Safety
/// `table` must be a table of `domain`, which lives as long as its functions are called.
pub(super) unsafe fn take(
    domain: Domain,
    table: *mut usize,
    wrap: impl FnOnce(&[AtomicUsize]),
) -> bool {
    let _changing = lock(first_call::CHANGING.get());
    if is_taken(domain) {
        return false;
    }
    TAKEN.fetch_or(Domains::from(domain).bits(), Relaxed);
    // SAFETY: the caller vouches for the table.
    let slots: &[AtomicUsize] = unsafe {
        let length = (table.read() / size_of::<usize>()).saturating_sub(1);
        std::slice::from_raw_parts(table.add(1).cast(), length)
    };
    // The layers go into a copy, so that no other thread's call meets a slot that has only some.
    let original = |slot: &AtomicUsize| AtomicUsize::new(first_call::behind(slot.load(Relaxed)));
    let staged: Vec<_> = slots.iter().take(domain.operation_count()).map(original).collect();
    wrap(&staged);
    for (slot, wrapped) in slots.iter().zip(staged) {
        slot.store(wrapped.into_inner(), Release);
    }
    true
}

/// Has the calls through `slots` traced.
///
/// # Safety
/// They must hold the functions of the wrappers' domain.
pub(super) unsafe fn trace(wrappers: &Table, slots: &[AtomicUsize]) {
    // SAFETY: by the contract, and atomics may be written through a shared reference.
    unsafe { wrappers.patch(slots.as_ptr().cast_mut().cast(), slots.len()) };
}

/// Puts `layer` in `slot`, to forward to what was there, which is stored in `next`.
pub(super) fn insert(slot: &AtomicUsize, layer: *const (), next: &AtomicUsize) {
    let original = slot.load(Relaxed);
    if original != 0 {
        next.store(original, Relaxed);
        slot.store(layer as usize, Release);
    }
}

/// Whether a library hands over its tables by itself.
///
/// # Safety
/// It must still be loaded.
pub(super) unsafe fn registers(library: &Image) -> bool {
    // SAFETY: by the contract.
    unsafe { library.names(c"rocprofiler_register_library_api_table") }
}

/// Has rocprofiler-register hand over the tables that found no tool, which it keeps from its version 0.5.
pub(crate) fn replay() {
    let name = c"rocprofiler_register_invoke_nonpropagated_registrations";
    let library = Library::loaded("librocprofiler-register.so.0");
    // SAFETY: this is the type of the function of that name.
    let replay =
        library.and_then(|it| unsafe { it.function::<extern "C-unwind" fn() -> c_int>(name) });
    replay.map(|replay| replay());
}
