//! ROCTx: the one implementation of its functions, to which every copy of its library is sent.

mod legacy;
mod ranges;
mod span;
pub(crate) mod table;

use rocprof_os::image::Image;
use rocprof_schema::{Domains, Result};

use crate::engine::source::{Offer, Source};

pub(super) struct Roctx;

impl Source for Roctx {
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>> {
        // SAFETY: the caller vouches for the tables.
        (offer.name == c"roctx").then(|| Ok(unsafe { table::accept(offer) }))
    }

    fn attached(&self) {
        table::attach();
    }

    fn library_loading(&self, library: &Image) {
        if library.is_called(legacy::FILE) {
            legacy::listen_to(library);
        }
    }

    /// One that was there before us may have another tracer's callback, which is left unless we need it.
    fn context_added(&self, domains: Domains) {
        if domains.intersects(table::MARKERS) {
            Image::loaded(legacy::FILE).inspect(legacy::listen_to);
        }
    }

    fn listeners_changed(&self, heard: Domains) {
        table::listeners_changed(heard);
    }
}
