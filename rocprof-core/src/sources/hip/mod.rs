//! HIP: its function tables, its streams, graphs and events, and the host functions that stand for its kernels.

mod events;
mod graphs;
pub(super) mod host_functions;
mod search;
mod stream_calls;
pub(super) mod streams;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::image::Image;
use rocprof_os::library::{Library, is_inside};
use rocprof_os::warn;
use rocprof_schema::{Domain, Domains, Result, RuntimeName};
pub use streams::stream_id;

use super::tables::{self, first_call, insert};
use crate::engine::api::table;
use crate::engine::scope::Scope;
use crate::engine::source::{self, Offer, Source};
use crate::record::KernelRecord;

const FILE: &str = "libamdhip64";
const TABLES: [Domain; 2] = [Domain::HipRuntime, Domain::HipCompiler];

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
    fn look_for_missed_tables(&self) -> Result<()> {
        let Some((image, hip, true)) = loaded().filter(|(image, ..)| !is_inside(image)) else {
            return Ok(());
        };
        let is_missed =
            |&domain: &Domain| !tables::is_taken(domain) && search::is_filled(&image, domain);
        arm(&image, hip, &TABLES.into_iter().filter(is_missed).collect::<Vec<_>>());
        Ok(())
    }

    /// No probe call needs anything that HIP's constructors make.
    fn library_loading(&self, library: &Image) {
        if library.is_called(FILE) {
            self.look_for_runtime();
        }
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
    // SAFETY: the caller vouches for the table, and this is the one time for it.
    unsafe {
        tables::take(domain, table, |slots| {
            if domain == Domain::HipRuntime {
                graphs::HOOKS.install(slots);
                events::HOOKS.install(slots);
                tables::trace(&table!(HipRuntime, hip_runtime_functions), slots);
                // Outside the wrappers, so that a tool knows the stream by the time it sees the call.
                stream_calls::install(slots);
            } else {
                host_functions::install(slots);
                tables::trace(&table!(HipCompiler, hip_compiler_functions), slots);
            }
        })
    }
}

/// The HIP that the process has loaded, which from now on stays loaded, and whether it registers its tables.
fn loaded() -> Option<(Image, Library, bool)> {
    let image = Image::loaded(FILE).filter(|_| cfg!(target_arch = "x86_64"))?;
    let hip = Library::loaded(image.file())?;
    // SAFETY: the library is loaded.
    let registers = unsafe { tables::registers(&image) };
    Some((image, hip, registers))
}

/// Has each of these tables register itself at its next call or, if one cannot be proven, none.
fn arm(image: &Image, hip: Library, domains: &[Domain]) {
    let find = |&domain: &Domain| Ok((domain, search::table(image, hip, domain)?));
    match domains.iter().map(find).collect::<Result<Vec<_>, search::Unproven>>() {
        Ok(tables) => {
            for (domain, table) in tables {
                first_call::arm(domain, image.version(), table);
            }
        }
        // The search itself may be the first call, at which a HIP that registers does.
        Err(_) if domains.iter().all(|&domain| tables::is_taken(domain)) => {}
        Err(reason) => warn(format_args!(
            "calls to {} are not traced, as {reason}; kernels and copies still are. \
             A HIP built with rocprofiler-register is traced in full if it is first called after attaching",
            image.path.to_string_lossy()
        )),
    }
}
