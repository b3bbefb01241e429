//! Parts of AMD's extension that came after the headers from which the bindings are made.
#![allow(unsafe_code)]
#![allow(missing_docs, reason = "the names say it all")]

use core::ffi::c_void;

use crate::{
    hsa_amd_queue_priority_t, hsa_queue_t, hsa_queue_type32_t, hsa_signal_t, hsa_status_t,
};

/// Where `hsa_amd_counted_queue_acquire`, the first function after ROCm 7.2, lies in the extension's table.
pub const ACQUIRE_COUNTED_OFFSET: usize = 624;
/// Where `hsa_amd_memory_async_batch_copy` lies in the extension's table.
pub const COPY_BATCH_OFFSET: usize = 640;
/// Where `hsa_amd_queue_create` lies in it.
pub const CREATE_QUEUES_OFFSET: usize = 704;

/// `hsa_amd_queue_create_desc_t`, for a compute queue.
#[repr(C)]
pub struct QueueDescription {
    pub version: u16,
    _placement: u16,
    pub engine: u8,
    pub bytes: u32,
    pub priority: hsa_amd_queue_priority_t,
    pub on_error: Option<unsafe extern "C-unwind" fn(hsa_status_t, *mut hsa_queue_t, *mut c_void)>,
    pub data: *mut c_void,
    pub queue: *mut hsa_queue_t,
    pub cu_mask: *const u32,
    pub kind: hsa_queue_type32_t,
    pub scratch: u32,
    pub cu_mask_bits: u32,
    _rest: [u32; 9],
}

/// `hsa_amd_memory_copy_op_t`.
#[repr(C)]
pub struct CopyOperation {
    pub version: u16,
    _kind: u16,
    /// How many copies it lists; 0 if it is one.
    pub entries: u16,
    pub signal: hsa_signal_t,
    _rest: [u64; 14],
}

const _: () = assert!(size_of::<QueueDescription>() == 96 && size_of::<CopyOperation>() == 128);
