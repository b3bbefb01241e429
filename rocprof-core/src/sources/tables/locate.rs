//! Finds the function tables of a library that does not hand them over.
//!
//! Whether or not it tells anybody of its tables, each export jumps through one. A table is a
//! variable that holds its own size and then addresses of the library's code. Whatever has that shape is
//! only a candidate: it is proven by putting a probe in some slots, one at a time, and seeing that
//! the export which should use each slot arrives there.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_schema::Domain;

use super::probe;

/// An export that does nothing, and above all does not start the runtime, given this argument and 0.
pub(in crate::sources) struct ProbeCall(
    pub(in crate::sources) &'static str,
    pub(in crate::sources) usize,
);

impl ProbeCall {
    /// Calls the export, which also makes the library fill its table.
    fn call(&self, library: Library, domain: Domain) -> Option<()> {
        let name = domain.operation(self.0).ok()?.c_name();
        // SAFETY: a probe call is harmless with these arguments, and ignores one that it does not have.
        unsafe {
            library.function::<extern "C-unwind" fn(usize, usize) -> usize>(name)?(self.1, 0)
        };
        Some(())
    }

    /// Whether the export goes through its slot of `table`, which is left as it was.
    pub(in crate::sources) fn uses(
        &self,
        table: &[AtomicUsize],
        library: Library,
        domain: Domain,
    ) -> bool {
        let number = domain.operation(self.0).map(|operation| operation.number() as usize);
        let slot = number.ok().and_then(|number| table.get(1 + number));
        slot.is_some_and(|slot| probe::goes_through(slot, || _ = self.call(library, domain)))
    }
}

/// The table of `domain`, beginning with its size. `library` must never be unloaded.
pub(in crate::sources) fn table(
    image: &Image,
    library: Library,
    domain: Domain,
    probe_calls: &[ProbeCall],
) -> Option<&'static [AtomicUsize]> {
    probe_calls.first()?.call(library, domain);
    candidates(image).find(|table| probe_calls.iter().all(|it| it.uses(table, library, domain)))
}

/// The library's variables that start out as zero, where all tables lie.
pub(in crate::sources) fn variables(image: &Image) -> impl Iterator<Item = &'static [AtomicUsize]> {
    image.zeroed_variables().map(|range| {
        let start = range.start.next_multiple_of(size_of::<usize>());
        let length = range.end.saturating_sub(start) / size_of::<usize>();
        // SAFETY: the words are mapped and aligned. The library may be writing them, hence the atomics.
        unsafe { std::slice::from_raw_parts(start as *const AtomicUsize, length) }
    })
}

/// Every run of words that has the shape of a table.
pub(in crate::sources) fn candidates(
    image: &Image,
) -> impl Iterator<Item = &'static [AtomicUsize]> {
    variables(image).flat_map(move |words| {
        (0..words.len()).filter_map(move |index| {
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
