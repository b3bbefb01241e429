//! ROCm's libraries of which only the calls are traced. Each hands over one table.

use rocprof_schema::{Result, RuntimeName};

use super::tables;
use crate::engine::api::table;
use crate::engine::source::{self, Offer, Source};

pub(super) struct Libraries;

impl Source for Libraries {
    unsafe fn accept(&self, offer: &Offer<'_>) -> Option<Result<bool>> {
        let (name, wrappers) = match offer.name.to_bytes() {
            b"rocdecode" => (RuntimeName::RocDecode, table!(RocDecode, rocdecode_functions)),
            b"rocjpeg" => (RuntimeName::RocJpeg, table!(RocJpeg, rocjpeg_functions)),
            b"rocshmem" => (RuntimeName::RocShmem, table!(RocShmem, rocshmem_functions)),
            b"hipFile" => (RuntimeName::HipFile, table!(HipFile, hipfile_functions)),
            _ => return None,
        };
        // SAFETY: the caller vouches for the table.
        let is_first = unsafe {
            tables::take(wrappers.domain, offer.tables[0].cast(), |slots| {
                tables::trace(&wrappers, slots)
            })
        };
        if is_first {
            source::announce(name, offer.version, offer.instance);
        }
        Some(Ok(is_first))
    }
}
