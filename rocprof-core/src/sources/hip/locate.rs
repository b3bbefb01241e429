//! Finds the function tables of a HIP that does not hand them over.
//!
//! Whether or not HIP tells anybody of its tables, each export jumps through one. A table is a
//! variable that holds its own size and then addresses of HIP's code. Whatever has that shape is
//! only a candidate: it is proven by putting a probe in some slots, one at a time, and seeing that
//! the export which should use each slot arrives there.

use std::cell::Cell;
use std::mem::transmute;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_schema::Domain;

/// The releases whose functions have the signatures that we wrap.
const KNOWN_RELEASES: [&str; 2] = ["libamdhip64.so.6", "libamdhip64.so.7"];

/// Every witness takes at most two words and returns at most one.
type Export = unsafe extern "C-unwind" fn(usize, usize) -> usize;

/// An export that does nothing, and above all does not start the runtime, given `argument` and 0.
struct Witness {
    name: &'static str,
    argument: usize,
    /// Notes its call and forwards it to `original`, since other threads may come that way too.
    probe: Export,
    original: &'static AtomicUsize,
}

thread_local!(static PROBE_CALLED: Cell<bool> = const { Cell::new(false) });

macro_rules! witness {
    ($name:ident($argument:expr)) => {{
        static ORIGINAL: AtomicUsize = AtomicUsize::new(0);
        unsafe extern "C-unwind" fn probe(first: usize, second: usize) -> usize {
            PROBE_CALLED.set(true);
            // SAFETY: the slot's own function was stored before the probe went in.
            unsafe { transmute::<usize, Export>(ORIGINAL.load(Acquire))(first, second) }
        }
        Witness { name: stringify!($name), argument: $argument, probe, original: &ORIGINAL }
    }};
}

impl Witness {
    /// Calls the export, which also makes HIP fill its table.
    fn call(&self, hip: Library, domain: Domain) -> Option<()> {
        let name = domain.operation(self.name).ok()?.c_name();
        // SAFETY: a witness is harmless with these arguments, and ignores one that it does not have.
        unsafe { hip.function::<Export>(name)?(self.argument, 0) };
        Some(())
    }

    /// Whether the export goes through its slot of `table`, which is left as it was.
    fn uses(&self, table: &[AtomicUsize], hip: Library, domain: Domain) -> bool {
        let number = domain.operation(self.name).map(|operation| operation.number() as usize);
        let slot = number.ok().and_then(|number| table.get(1 + number));
        let Some(slot) = slot.filter(|slot| slot.load(Relaxed) != 0) else { return false };
        self.original.store(slot.load(Relaxed), Release);
        PROBE_CALLED.set(false);
        let original = slot.swap(self.probe as usize, Release);
        self.call(hip, domain);
        slot.store(original, Release);
        PROBE_CALLED.get()
    }
}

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
    let witnesses: &[Witness] = match domain {
        // These lie at the start, in the middle and near the end of the table.
        Domain::HipRuntime => &[
            witness!(hipApiName(0)),
            witness!(hipGetErrorString(0)),
            witness!(hipKernelNameRefByPtr(0)),
            witness!(hipGetStreamDeviceId(0)),
        ],
        _ => &[witness!(__hipRegisterFatBinary(NO_FAT_BINARY.as_ptr() as usize))],
    };
    witnesses[0].call(hip, domain);
    candidates(image)
        .find(|table| witnesses.iter().all(|witness| witness.uses(table, hip, domain)))
        .ok_or(Unproven::NoTable)
}

/// Whether HIP seems to have filled its table of `domain`, as it does at the first call through it.
/// This calls nothing.
pub(super) fn is_filled(image: &Image, domain: Domain) -> bool {
    // HIP 6.1 has 437 runtime functions. No release has had other than 9 for the compiler.
    let slots = if domain == Domain::HipRuntime { 400..usize::MAX } else { 9..400 };
    candidates(image).any(|table| slots.contains(&(table.len() - 1)))
}

/// Every run of words that has the shape of a table.
fn candidates(image: &Image) -> impl Iterator<Item = &'static [AtomicUsize]> {
    image.zeroed_variables().flat_map(move |range| {
        let start = range.start.next_multiple_of(size_of::<usize>());
        let length = range.end.saturating_sub(start) / size_of::<usize>();
        // SAFETY: the words are mapped and aligned. HIP may be writing them, hence the atomics.
        let words = unsafe { std::slice::from_raw_parts(start as *const AtomicUsize, length) };
        (0..length).filter_map(move |index| {
            let size = words[index].load(Relaxed);
            let table = words[index..].get(..size / size_of::<usize>())?;
            let mut slots = table.get(1..)?.iter().map(|slot| slot.load(Relaxed));
            let has_shape = size == size_of_val(table)
                && slots.next().is_some_and(|first| image.has_code_at(first))
                && slots.all(|address| address == 0 || image.has_code_at(address));
            has_shape.then_some(table)
        })
    })
}
