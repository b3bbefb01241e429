//! What the tests of counters and thread trace give to aqlprofile.

use std::ffi::c_void;

use aqlprofile_sys::{aqlprofile_buffer_desc_flags_t, hsa_ext_amd_aql_pm4_packet_t};
use rocprof_testkit::hsa::sys::{HSA_STATUS_SUCCESS, hsa_status_t};
use rocprof_testkit::hsa::{Hsa, Packet};

pub(crate) unsafe extern "C" fn allocate(
    result: *mut *mut c_void,
    size: u64,
    _: aqlprofile_buffer_desc_flags_t,
    _: *mut c_void,
) -> hsa_status_t {
    let memory = std::mem::ManuallyDrop::new(Hsa::init().cpu().allocate(size as usize));
    // SAFETY: aqlprofile passes a place for the result.
    unsafe { *result = memory.pointer() };
    HSA_STATUS_SUCCESS
}

pub(crate) unsafe extern "C" fn keep(_: *mut c_void, _: *mut c_void) {}

pub(crate) unsafe extern "C" fn copy(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    _: *mut c_void,
) -> hsa_status_t {
    // SAFETY: all buffers are host memory.
    unsafe { to.copy_from(from, size) };
    HSA_STATUS_SUCCESS
}

/// Gives a vendor packet the barrier bit.
pub(crate) fn packet(packet: hsa_ext_amd_aql_pm4_packet_t) -> Packet {
    // SAFETY: both are 64 plain bytes.
    Packet(unsafe {
        std::mem::transmute::<hsa_ext_amd_aql_pm4_packet_t, [u32; 16]>(
            hsa_ext_amd_aql_pm4_packet_t { header: 1 << 8, ..packet },
        )
    })
}
