//! The calls of libdrm with which a runtime gives an address to memory that was allocated without one,
//! and looks at memory that it has exported.
//!
//! libdrm's handle for a buffer is its export id, shifted past the position of the GPU that imported it.

use std::ffi::{c_int, c_ulong, c_void};
use std::fs::File;
use std::mem::ManuallyDrop;
use std::os::fd::FromRawFd;

use crate::device::Device;
use crate::memory::Memory;

/// The id of memory without an address, or else 0, which is none.
fn id(buffer: u64) -> u32 {
    u32::try_from(buffer >> 8).unwrap_or(0)
}

fn with_memory(act: impl FnOnce(&mut Memory) -> Option<()>) -> c_int {
    Device::existing()
        .and_then(|device| act(&mut device.lock().hardware.memory))
        .map_or(-libc::EINVAL, |()| 0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amdgpu_bo_import(
    device: u64,
    _kind: c_int,
    descriptor: c_int,
    result: *mut [u64; 2],
) -> c_int {
    if descriptor < 0 {
        return -libc::EBADF;
    }
    // SAFETY: the descriptor stays the caller's.
    let exported = ManuallyDrop::new(unsafe { File::from_raw_fd(descriptor) });
    with_memory(|memory| {
        let id = exported.metadata().ok()?.len();
        let size = memory.exported_size(id)?;
        // SAFETY: the caller passes a place for the handle and the size.
        unsafe { result.write([id << 8 | device.checked_sub(1)?, size]) };
        Some(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn amdgpu_bo_free(_buffer: u64) -> c_int {
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amdgpu_bo_query_info(buffer: u64, info: *mut [u64; 39]) -> c_int {
    with_memory(|memory| {
        let mut words = [0; _];
        words[0] = memory.exported_size(buffer >> 8)?;
        // SAFETY: the caller passes an `amdgpu_bo_info`, which has this size.
        unsafe { info.write(words) };
        Some(())
    })
}

/// Metadata is for the process that imports the memory, and none can.
#[unsafe(no_mangle)]
extern "C" fn amdgpu_bo_set_metadata(_buffer: u64, _metadata: *const c_void) -> c_int {
    0
}

#[unsafe(no_mangle)]
unsafe extern "C" fn amdgpu_bo_export(buffer: u64, _kind: c_int, handle: *mut u32) -> c_int {
    // SAFETY: the caller passes a place for the handle.
    unsafe { handle.write(id(buffer)) };
    0
}

/// Only the command that turns a buffer's id into the offset at which the host can map it.
#[unsafe(no_mangle)]
unsafe extern "C" fn drmCommandWriteRead(
    _descriptor: c_int,
    command: c_ulong,
    argument: *mut u64,
    _size: c_ulong,
) -> c_int {
    const GEM_MMAP: c_ulong = 1;
    with_memory(|memory| {
        // SAFETY: that command's argument is one word, in and out.
        let argument = (command == GEM_MMAP).then(|| unsafe { &mut *argument })?;
        *argument = memory.buffers.get(&(*argument as u32))?.file_offset;
        Some(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn amdgpu_bo_va_op(
    buffer: u64,
    offset: u64,
    size: u64,
    address: u64,
    _flags: u64,
    operation: u32,
) -> c_int {
    const MAP: u32 = 1;
    const UNMAP: u32 = 2;
    let gpu = buffer as u8 as usize;
    with_memory(|memory| match operation {
        MAP if offset == 0 => memory.map_buffer(id(buffer), address, size, gpu),
        UNMAP => memory.unmap_buffer(address, gpu),
        _ => None,
    })
}
