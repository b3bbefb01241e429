//! HIP: its function tables, its streams, and the host functions that stand for its kernels.

mod first_call;
mod host_functions;
mod locate;
mod stream_calls;
mod streams;

use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use first_call::Registrar;
pub(crate) use first_call::register_with;
use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_os::{lock, warn};
use rocprof_schema::{Domain, Domains, Result, RuntimeName};
pub use streams::stream_id;

use crate::engine::api::table;
use crate::engine::scope::Scope;
use crate::engine::source::{self, Offer, Source};
use crate::record::KernelRecord;

const TABLES: [Domain; 2] = [Domain::HipRuntime, Domain::HipCompiler];

/// Whether a table of `domain` has been wrapped.
fn taken(domain: Domain) -> &'static AtomicBool {
    static TAKEN: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    &TAKEN[usize::from(domain == Domain::HipRuntime)]
}

pub(super) struct Hip;

impl Source for Hip {
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>> {
        let domain = match offer.name.to_bytes() {
            b"hip" => Domain::HipRuntime,
            b"hip_compiler" => Domain::HipCompiler,
            // It holds hooks for tools, and no calls of the program's.
            b"hip_tools" => return Some(Ok(false)),
            _ => return None,
        };
        // SAFETY: the caller vouches for the table.
        let is_first = unsafe { install(domain, offer.tables[0].cast()) };
        if is_first && domain == Domain::HipRuntime {
            source::announce(RuntimeName::Hip, offer.version, offer.instance);
        }
        Some(Ok(is_first))
    }

    fn look_for_runtime(&self) {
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

    /// HIP does not offer a table again, and any program that holds kernels has used the compiler's before `main`.
    fn look_for_missed_tables(&self) {
        let Some((image, hip, true)) = loaded() else { return };
        let is_missed =
            |&domain: &Domain| !taken(domain).load(Relaxed) && locate::is_filled(&image, domain);
        arm(&image, hip, &TABLES.into_iter().filter(is_missed).collect::<Vec<_>>());
    }

    fn listeners_changed(&self, heard: Domains) {
        streams::listeners_changed(heard);
    }

    fn kernel_announced(&self, scope: &Scope<'_>, kernel: &KernelRecord) {
        host_functions::announce(scope, kernel);
    }
}

/// Wraps HIP's runtime table or its compiler table, and returns false if one was taken before: the
/// wrappers can forward to one HIP.
///
/// # Safety
/// `table` must be that table of `domain`: its size in bytes, and then its slots.
unsafe fn install(domain: Domain, table: *mut usize) -> bool {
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
        let (first, length) = (staged.as_ptr().cast_mut().cast(), staged.len());
        if domain == Domain::HipRuntime {
            table!(HipRuntime, hip_runtime_functions).patch(first, length);
            // Outside the wrappers, so that a tool knows the stream by the time it sees the call.
            stream_calls::install(&staged);
        } else {
            host_functions::install(&staged);
            table!(HipCompiler, hip_compiler_functions).patch(first, length);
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
    let hip = Library::loaded(image.file())?;
    // SAFETY: the library is loaded.
    let registers = unsafe { image.names(c"rocprofiler_register_library_api_table") };
    Some((image, hip, registers))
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
