//! RCCL: its table, and the collectives that its calls ask for.

mod collectives;
mod communicators;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::image::Image;
use rocprof_os::library::{Library, is_inside};
use rocprof_os::warn_once;
use rocprof_schema::{Domain, Domains, Result, RuntimeName};

use super::tables::locate::{self, ProbeCall};
use super::tables::{self, first_call};
use crate::engine::api::table;
use crate::engine::context::any_wants;
use crate::engine::source::{self, Offer, Source};

const FILE: &str = "librccl.";

static SEARCHED: AtomicBool = AtomicBool::new(false);
static HAS_NO_TABLE: AtomicBool = AtomicBool::new(false);

pub(super) struct Rccl;

impl Source for Rccl {
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>> {
        if offer.name != c"rccl" {
            return None;
        }
        // SAFETY: the caller vouches for the table, and this is the one time for it.
        let is_first = unsafe {
            tables::take(Domain::Rccl, offer.tables[0].cast(), |slots| {
                collectives::HOOKS.install(slots);
                tables::trace(&table!(Rccl, rccl_functions), slots);
            })
        };
        if is_first {
            source::announce(RuntimeName::Rccl, offer.version, offer.instance);
        }
        Some(Ok(is_first))
    }

    fn look_for_runtime(&self) {
        Image::loaded(FILE).inspect(search);
    }

    fn look_for_missed_tables(&self) -> Result<()> {
        let Some(image) = Image::loaded(FILE) else { return Ok(()) };
        let is_missed = |_: &Library| {
            // SAFETY: the library stays loaded once it has been found.
            let registers = unsafe { tables::registers(&image) };
            // It fills its table at the first call, which is when it registers.
            registers
                && !tables::is_taken(Domain::Rccl)
                && !is_inside(&image)
                && locate::candidates(&image).next().is_some()
        };
        Library::loaded(image.file()).filter(is_missed).inspect(|library| arm(&image, *library));
        Ok(())
    }

    fn library_loading(&self, library: &Image) {
        if library.is_called(FILE) {
            search(library);
        }
    }

    fn context_added(&self, domains: Domains) {
        if domains.intersects(Domains::RCCL | Domains::COLLECTIVE) {
            explain_absence();
        }
    }
}

/// Has the table of an RCCL that does not register it do so at its next call.
fn search(image: &Image) {
    if !cfg!(target_arch = "x86_64") || SEARCHED.swap(true, Relaxed) {
        return;
    }
    // SAFETY: the library stays loaded once it has been found.
    let is_passive = |_: &Library| unsafe { !tables::registers(image) };
    Library::loaded(image.file()).filter(is_passive).inspect(|library| arm(image, *library));
}

fn arm(image: &Image, library: Library) {
    // Neither needs anything that RCCL's constructors make.
    let probe_calls = [ProbeCall("ncclGetVersion", 0), ProbeCall("ncclGetErrorString", 0)];
    match locate::table(image, library, Domain::Rccl, &probe_calls) {
        Some(table) => first_call::arm(Domain::Rccl, image.version(), table),
        None => HAS_NO_TABLE.store(!tables::is_taken(Domain::Rccl), Relaxed),
    }
    explain_absence();
}

fn explain_absence() {
    if HAS_NO_TABLE.load(Relaxed) && (any_wants(Domain::Rccl) || any_wants(Domain::Collective)) {
        warn_once!(
            "calls to RCCL are not traced, as it has no function table of the known order; its kernels are. \
             Use the RCCL of ROCm 6.3 or later"
        );
    }
}
