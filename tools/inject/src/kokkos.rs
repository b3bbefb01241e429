//! `--kokkos-trace`: the Kokkos Tools interface, passed on to ROCTx.
//!
//! Kokkos finds these functions in the library that `KOKKOS_TOOLS_LIBS` names.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int};

// Linking it in is also what makes this library export ROCTx.
use rocprof_roctx as _;

unsafe extern "C-unwind" {
    fn roctxMarkA(message: *const c_char);
    fn roctxRangePushA(message: *const c_char) -> c_int;
    safe fn roctxRangePop() -> c_int;
}

macro_rules! loops {
    ($($begin:ident $end:ident;)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C-unwind" fn $begin(name: *const c_char, _device: u32, _id: *mut u64) {
            // SAFETY: Kokkos passes a terminated string.
            unsafe { roctxRangePushA(name) };
        }

        #[unsafe(no_mangle)]
        extern "C-unwind" fn $end(_id: u64) {
            kokkosp_pop_profile_region();
        }
    )*};
}

loops! {
    kokkosp_begin_parallel_for kokkosp_end_parallel_for;
    kokkosp_begin_parallel_reduce kokkosp_end_parallel_reduce;
    kokkosp_begin_parallel_scan kokkosp_end_parallel_scan;
    kokkosp_begin_fence kokkosp_end_fence;
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn kokkosp_push_profile_region(name: *const c_char) {
    // SAFETY: Kokkos passes a terminated string.
    unsafe { roctxRangePushA(name) };
}

#[unsafe(no_mangle)]
extern "C-unwind" fn kokkosp_pop_profile_region() {
    roctxRangePop();
}

#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn kokkosp_profile_event(name: *const c_char) {
    // SAFETY: Kokkos passes a terminated string.
    unsafe { roctxMarkA(name) };
}

/// Kokkos would otherwise wait for the GPU around every loop, which a trace of kernels does not need.
#[unsafe(no_mangle)]
unsafe extern "C" fn kokkosp_request_tool_settings(count: u32, requires_global_fencing: *mut bool) {
    if count > 0 && !requires_global_fencing.is_null() {
        // SAFETY: the settings begin with this flag.
        unsafe { requires_global_fencing.write(false) };
    }
}
