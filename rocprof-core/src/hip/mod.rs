//! HIP: its function tables, its streams, and the host functions that stand for its kernels.

mod first_call;
mod host_functions;
mod image;
mod locate;
mod record;
mod stream_calls;
mod streams;

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use first_call::Registrar;
pub(crate) use host_functions::host_functions;
pub use record::{HostFunctionRecord, StreamRecord};
pub(crate) use streams::{ThreadStreams, listeners_changed};

use crate::api;
use crate::diagnostics::warn;
use crate::os::library::Library;
use crate::os::lock;
use crate::record::RuntimeInitRecord;
use crate::{Domain, Operation};
use image::Image;

const HIP_CAME_UP: Operation = Operation::new(Domain::RuntimeInit, 2);

/// Takes the runtime table from a HIP that registers it, and returns false if one was taken before.
///
/// # Safety
/// As for [`install`].
pub(crate) unsafe fn accept(table: *mut usize, version: u64, instance: u64) -> bool {
    // SAFETY: the caller vouches for the table.
    let is_first = unsafe { install(Domain::HipRuntime, table) };
    if is_first {
        RuntimeInitRecord::announce(HIP_CAME_UP, version, instance);
    }
    is_first
}

/// Wraps HIP's runtime table or its compiler table, and returns false if one was taken before: the
/// wrappers can forward to one HIP.
///
/// # Safety
/// `table` must be that table of `domain`: its size in bytes, and then its slots.
pub(crate) unsafe fn install(domain: Domain, table: *mut usize) -> bool {
    static TAKEN: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    let is_runtime = domain == Domain::HipRuntime;
    let _changing = lock(first_call::CHANGING.get());
    if TAKEN[usize::from(is_runtime)].swap(true, Relaxed) {
        return false;
    }
    // SAFETY: the caller vouches for the table, which lives as long as HIP does.
    let slots: &[AtomicUsize] = unsafe {
        let length = (table.read() / size_of::<usize>()).saturating_sub(1);
        std::slice::from_raw_parts(table.add(1).cast(), length)
    };

    // The layers go into a copy, so that no other thread's call meets a slot that has only some.
    let original = |slot: &AtomicUsize| AtomicUsize::new(first_call::behind(slot.load(Relaxed)));
    let staged: Vec<_> = slots.iter().take(domain.operation_count()).map(original).collect();
    // SAFETY: the copy holds the functions of `domain`, and this is the one time for it.
    unsafe {
        let wrap = || api::patch(domain, staged.as_ptr().cast_mut().cast(), staged.len());
        if is_runtime {
            wrap();
            // Outside the wrappers, so that a tool knows the stream by the time it sees the call.
            stream_calls::install(&staged);
        } else {
            host_functions::install(&staged);
            wrap();
        }
    }
    for (slot, wrapped) in slots.iter().zip(staged) {
        slot.store(wrapped.into_inner(), Release);
    }
    true
}

/// If the process has loaded a HIP that will not register its tables, finds them and makes it do so.
pub(crate) fn find_tables() {
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    if !cfg!(target_arch = "x86_64") || SEARCHED.load(Relaxed) {
        return;
    }
    let Some(image) = Image::loaded("libamdhip64") else { return };
    // The handle also keeps the library loaded for good.
    let Some(hip) = Library::loaded(&image.path) else { return };
    // SAFETY: the library is loaded.
    let registers = unsafe { image.names(c"rocprofiler_register_library_api_table") };
    // A HIP that registers may be doing so further up this stack, and must not be called.
    if SEARCHED.swap(true, Relaxed) || registers {
        return;
    }
    match locate::tables(&image, hip) {
        Ok(tables) => first_call::arm(image.version(), tables),
        Err(reason) => warn(format_args!(
            "calls to {} are not traced, as {reason}; kernels and copies still are. \
             A HIP built with rocprofiler-register can be traced in full",
            image.path.to_string_lossy()
        )),
    }
}

/// Puts `layer` in `slot`, to forward to what was there, which is stored in `next`.
fn insert(slot: &AtomicUsize, layer: *const (), next: &AtomicUsize) {
    let original = slot.load(Relaxed);
    if original != 0 {
        next.store(original, Relaxed);
        slot.store(layer as usize, Release);
    }
}
