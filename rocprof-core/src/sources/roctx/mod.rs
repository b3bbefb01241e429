//! ROCTx: the one implementation of its functions, to which every copy of its library is sent.

mod ranges;
mod span;
pub(crate) mod table;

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

    fn listeners_changed(&self, heard: Domains) {
        table::listeners_changed(heard);
    }
}
