//! Stands in for `libhsa-amd-aqlprofile64.so` on the virtual GPU. Never link it.
//!
//! It has the v2 interface, block tables and limits of AMD's library, and writes register-level PM4 of the
//! same kind, but only as much of it as the virtual GPU needs: its packets are not fit for hardware.
//!
//! Every exported function takes pointers and callbacks that must be valid as aqlprofile's header says.
#![allow(unsafe_code)]

mod agents;
mod buffers;
mod commands;
mod counters;
mod queries;
mod trace;

use hsa_sys::{HSA_STATUS_ERROR_INVALID_ARGUMENT, HSA_STATUS_SUCCESS, hsa_status_t};

type Result<T = ()> = std::result::Result<T, hsa_status_t>;

const INVALID: hsa_status_t = HSA_STATUS_ERROR_INVALID_ARGUMENT;

fn status(body: impl FnOnce() -> Result) -> hsa_status_t {
    body().err().unwrap_or(HSA_STATUS_SUCCESS)
}

fn check(status: hsa_status_t) -> Result {
    if status == HSA_STATUS_SUCCESS { Ok(()) } else { Err(status) }
}

/// # Safety
///
/// Unless it is null, `pointer` leads to `count` values.
unsafe fn array<'a, T>(pointer: *const T, count: u32) -> &'a [T] {
    if pointer.is_null() {
        return &[];
    }
    // SAFETY: as the caller says.
    unsafe { std::slice::from_raw_parts(pointer, count as usize) }
}
