//! How the device describes a dispatch to a host function.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};

/// `rocprof_sim_launch_t` of the C header.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Launch {
    /// The kernel's symbol name, without `.kd`.
    pub name: *const c_char,
    /// The GPU address of its arguments.
    pub arguments: u64,
    /// The size of its arguments, in bytes.
    pub argument_size: u32,
    /// The GPU's position in the machine.
    pub gpu: u32,
    /// Work-items in each dimension.
    pub grid: [u32; 3],
    /// Work-items of a workgroup in each dimension.
    pub workgroup: [u32; 3],
}

/// A host function that plays a kernel.
pub type HostFunction = unsafe extern "C" fn(launch: *const Launch, context: *mut c_void);
