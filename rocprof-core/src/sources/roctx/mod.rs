//! ROCTx: the one implementation of its functions, to which every copy of its library is sent.

mod legacy;
mod ranges;
pub(super) mod relay;
mod span;
pub(crate) mod table;

use std::ffi::c_void;

use rocprof_os::image::Image;
use rocprof_os::library::Library;
use rocprof_schema::{Domains, Result};

use super::tables::first_call;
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

    /// Our own library offers its tables once, and gives them to whoever asks later.
    fn look_for_missed_tables(&self) -> Result<()> {
        type Tables = extern "C" fn(&mut [*mut c_void; 3]) -> u64;
        let library = Library::loaded(table::LIBRARY);
        // SAFETY: that is the function's type, and it gives ROCTx's tables.
        unsafe {
            let give = library.and_then(|it| it.function::<Tables>(c"rocprof_rs_roctx_tables"));
            let mut tables = [std::ptr::null_mut(); 3];
            if let Some(version @ 1..) = give.map(|give| give(&mut tables)) {
                first_call::hand_over(c"roctx", version, &tables);
            }
        }
        Ok(())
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
