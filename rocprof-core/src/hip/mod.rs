//! HIP: its function tables, its streams, and the host functions that stand for its kernels.

mod first_call;
mod host_functions;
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
use crate::os::image::Image;
use crate::os::library::Library;
use crate::os::lock;
use crate::record::RuntimeInitRecord;
use crate::{Domain, Operation};

const HIP_CAME_UP: Operation = Operation::new(Domain::RuntimeInit, 2);
const TABLES: [Domain; 2] = [Domain::HipRuntime, Domain::HipCompiler];

/// Whether a table of `domain` has been wrapped.
fn taken(domain: Domain) -> &'static AtomicBool {
    static TAKEN: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    &TAKEN[usize::from(domain == Domain::HipRuntime)]
}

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
    let _changing = lock(first_call::CHANGING.get());
    if taken(domain).swap(true, Relaxed) {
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
        if domain == Domain::HipRuntime {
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

/// The HIP that the process has loaded, which from now on stays loaded, and whether it registers its tables.
fn loaded() -> Option<(Image, Library, bool)> {
    let image = Image::loaded("libamdhip64").filter(|_| cfg!(target_arch = "x86_64"))?;
    let hip = Library::loaded(&image.path)?;
    // SAFETY: the library is loaded.
    let registers = unsafe { image.names(c"rocprofiler_register_library_api_table") };
    Some((image, hip, registers))
}

/// If the process has loaded a HIP that will not register its tables, finds them and makes it do so.
pub(crate) fn find_tables() {
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    if SEARCHED.load(Relaxed) {
        return;
    }
    let Some((image, hip, registers)) = loaded() else { return };
    // A HIP that registers may be doing so further up this stack, and must not be called.
    if !SEARCHED.swap(true, Relaxed) && !registers {
        arm(&image, hip, &TABLES);
    }
}

/// Does the same for the tables that HIP registered before anybody listened, which it does not offer again.
/// Any program that holds kernels has used the compiler's table before `main`.
///
/// HIP must not be registering further up this stack.
pub(crate) fn find_missed_tables() {
    let Some((image, hip, true)) = loaded() else { return };
    let is_missed =
        |&domain: &Domain| !taken(domain).load(Relaxed) && locate::is_filled(&image, domain);
    arm(&image, hip, &TABLES.into_iter().filter(is_missed).collect::<Vec<_>>());
}

/// Has each of these tables register itself at its next call or, if one cannot be proven, none.
fn arm(image: &Image, hip: Library, domains: &[Domain]) {
    let find = |&domain: &Domain| Ok((domain, locate::table(image, hip, domain)?));
    match domains.iter().map(find).collect::<Result<Vec<_>, locate::Unproven>>() {
        Ok(tables) => {
            for (domain, table) in tables {
                first_call::arm(domain, image.version(), table);
            }
        }
        // The search itself may be the first call, at which a HIP that registers does.
        Err(_) if domains.iter().all(|&domain| taken(domain).load(Relaxed)) => {}
        Err(reason) => warn(format_args!(
            "calls to {} are not traced, as {reason}; kernels and copies still are. \
             A HIP built with rocprofiler-register is traced in full if it is first called after attaching",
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
