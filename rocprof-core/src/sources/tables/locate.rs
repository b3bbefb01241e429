//! Finds the function tables of a library that does not hand them over.
//!
//! Whether or not it tells anybody of its tables, each export jumps through one. A table is a
//! variable that holds its own size and then addresses of the library's code. Whatever has that shape is
//! only a candidate: it is proven by putting a probe in some slots, one at a time, and seeing that
//! the export which should use each slot arrives there.

use std::cell::Cell;
use std::mem::transmute;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_schema::Domain;

/// Every witness takes at most two words and returns at most one.
pub(in crate::sources) type Export = unsafe extern "C-unwind" fn(usize, usize) -> usize;

/// An export that does nothing, and above all does not start the runtime, given `argument` and 0.
pub(in crate::sources) struct Witness {
    pub(in crate::sources) name: &'static str,
    pub(in crate::sources) argument: usize,
    /// Notes its call and forwards it to `original`, since other threads may come that way too.
    pub(in crate::sources) probe: Export,
    pub(in crate::sources) original: &'static AtomicUsize,
}

thread_local!(static PROBE_CALLED: Cell<bool> = const { Cell::new(false) });

/// What every probe does.
///
/// # Safety
/// `original` must hold the function of the probe's slot.
pub(in crate::sources) unsafe fn note_call(
    original: &AtomicUsize,
    first: usize,
    second: usize,
) -> usize {
    PROBE_CALLED.set(true);
    // SAFETY: by the contract.
    unsafe { transmute::<usize, Export>(original.load(Acquire))(first, second) }
}

macro_rules! witness {
    ($name:ident($argument:expr)) => {{
        use $crate::sources::tables::locate::{Witness, note_call};
        static ORIGINAL: std::sync::atomic::AtomicUsize = std::sync::atomic::AtomicUsize::new(0);
        unsafe extern "C-unwind" fn probe(first: usize, second: usize) -> usize {
            // SAFETY: the slot's own function was stored before the probe went in.
            unsafe { note_call(&ORIGINAL, first, second) }
        }
        Witness { name: stringify!($name), argument: $argument, probe, original: &ORIGINAL }
    }};
}
pub(in crate::sources) use witness;

impl Witness {
    /// Calls the export, which also makes the library fill its table.
    fn call(&self, library: Library, domain: Domain) -> Option<()> {
        let name = domain.operation(self.name).ok()?.c_name();
        // SAFETY: a witness is harmless with these arguments, and ignores one that it does not have.
        unsafe { library.function::<Export>(name)?(self.argument, 0) };
        Some(())
    }

    /// Whether the export goes through its slot of `table`, which is left as it was.
    fn uses(&self, table: &[AtomicUsize], library: Library, domain: Domain) -> bool {
        let number = domain.operation(self.name).map(|operation| operation.number() as usize);
        let slot = number.ok().and_then(|number| table.get(1 + number));
        let Some(slot) = slot.filter(|slot| slot.load(Relaxed) != 0) else { return false };
        self.original.store(slot.load(Relaxed), Release);
        PROBE_CALLED.set(false);
        let original = slot.swap(self.probe as usize, Release);
        self.call(library, domain);
        slot.store(original, Release);
        PROBE_CALLED.get()
    }
}

/// The table of `domain`, beginning with its size. `library` must never be unloaded.
pub(in crate::sources) fn table(
    image: &Image,
    library: Library,
    domain: Domain,
    witnesses: &[Witness],
) -> Option<&'static [AtomicUsize]> {
    witnesses.first()?.call(library, domain);
    candidates(image).find(|table| witnesses.iter().all(|it| it.uses(table, library, domain)))
}

/// Every run of words that has the shape of a table.
pub(in crate::sources) fn candidates(
    image: &Image,
) -> impl Iterator<Item = &'static [AtomicUsize]> {
    image.zeroed_variables().flat_map(move |range| {
        let start = range.start.next_multiple_of(size_of::<usize>());
        let length = range.end.saturating_sub(start) / size_of::<usize>();
        // SAFETY: the words are mapped and aligned. The library may be writing them, hence the atomics.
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
