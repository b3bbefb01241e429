//! Finds the tables of a HIP that does not hand them over.

use std::sync::atomic::AtomicUsize;

use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_schema::Domain;

use crate::sources::tables::locate::{self, ProbeCall};

/// The releases whose functions have the signatures that we wrap.
const KNOWN_RELEASES: [&str; 2] = ["libamdhip64.so.6", "libamdhip64.so.7"];

/// Why HIP's tables are not to be touched.
#[derive(Debug, thiserror::Error)]
pub(super) enum Unproven {
    #[error("it is not HIP 6 or 7")]
    UnknownRelease,
    #[error("its function table was not found, or does not have the known order")]
    NoTable,
}

/// HIP's table of `domain`, beginning with its size. `hip` must never be unloaded.
pub(super) fn table(
    image: &Image,
    hip: Library,
    domain: Domain,
) -> Result<&'static [AtomicUsize], Unproven> {
    let is_this = |library: Library| library.symbol(c"hipApiName") == hip.symbol(c"hipApiName");
    if !KNOWN_RELEASES.into_iter().filter_map(Library::loaded).any(is_this) {
        return Err(Unproven::UnknownRelease);
    }
    // HIP declines a fat binary that lacks its magic number.
    static NO_FAT_BINARY: [usize; 3] = [0; 3];
    let probe_calls: &[ProbeCall] = match domain {
        // These lie at the start, in the middle and near the end of the table.
        Domain::HipRuntime => &[
            ProbeCall("hipApiName", 0),
            ProbeCall("hipGetErrorString", 0),
            ProbeCall("hipKernelNameRefByPtr", 0),
            ProbeCall("hipGetStreamDeviceId", 0),
        ],
        _ => &[ProbeCall("__hipRegisterFatBinary", NO_FAT_BINARY.as_ptr() as usize)],
    };
    locate::table(image, hip, domain, probe_calls).ok_or(Unproven::NoTable)
}

/// Whether HIP seems to have filled its table of `domain`, as it does at the first call through it.
/// This calls nothing.
pub(super) fn is_filled(image: &Image, domain: Domain) -> bool {
    // HIP 6.1 has 437 runtime functions. No release has had other than 9 for the compiler.
    let slots = if domain == Domain::HipRuntime { 400..usize::MAX } else { 9..400 };
    locate::candidates(image).any(|table| slots.contains(&(table.len() - 1)))
}
