//! Memory that the caller provides, and the handles that own it.

use std::any::Any;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR_OUT_OF_RESOURCES, hsa_status_t};
use rocprof_os::lock;

use crate::commands::Commands;
use crate::{INVALID, Result, check};

/// The caller's memory functions.
#[derive(Clone, Copy)]
pub(crate) struct Callbacks {
    pub(crate) allocate: aqlprofile_memory_alloc_callback_t,
    pub(crate) free: aqlprofile_memory_dealloc_callback_t,
    pub(crate) copy: aqlprofile_memory_copy_t,
    pub(crate) user: usize,
}

/// For buffers that the host writes by itself.
pub(crate) unsafe extern "C" fn plain_copy(
    to: *mut c_void,
    from: *const c_void,
    size: usize,
    _: *mut c_void,
) -> hsa_status_t {
    // SAFETY: both ranges are the host's and hold `size` bytes.
    unsafe { to.copy_from(from, size) };
    hsa_sys::HSA_STATUS_SUCCESS
}

pub(crate) struct Buffer {
    pub(crate) address: u64,
    size: u64,
    host_access: bool,
    callbacks: Callbacks,
}

impl Callbacks {
    pub(crate) fn allocate(
        self,
        size: u64,
        host_access: bool,
        hint: aqlprofile_memory_hint_t,
    ) -> Result<Buffer> {
        let (allocate, flags) = (
            self.allocate.ok_or(INVALID)?,
            aqlprofile_buffer_desc_flags_t::new(true, host_access, hint),
        );
        let mut pointer = std::ptr::null_mut();
        // SAFETY: the callback gets a place for its result, and its own data.
        check(unsafe { allocate(&mut pointer, size, flags, self.user as *mut _) })?;
        if pointer.is_null() {
            return Err(HSA_STATUS_ERROR_OUT_OF_RESOURCES);
        }
        Ok(Buffer { address: pointer as u64, size, host_access, callbacks: self })
    }

    /// A zeroed buffer for the GPU's results.
    pub(crate) fn results(self, size: u64, hint: aqlprofile_memory_hint_t) -> Result<Buffer> {
        let buffer = self.allocate(size, true, hint)?;
        // SAFETY: the buffer is new, has that size, and the host may write it.
        unsafe { (buffer.address as *mut u8).write_bytes(0, size as usize) };
        Ok(buffer)
    }

    /// Puts command streams in one buffer, and makes a packet for each.
    pub(crate) fn upload<const N: usize>(
        self,
        streams: [Commands; N],
        hint: aqlprofile_memory_hint_t,
    ) -> Result<(Buffer, [hsa_ext_amd_aql_pm4_packet_t; N])> {
        let room = |stream: &Commands| size_of_val(stream.words()).next_multiple_of(256) as u64;
        let buffer = self.allocate(streams.iter().map(room).sum(), true, hint)?;
        let (mut packets, mut address) = ([Default::default(); N], buffer.address);
        for (packet, stream) in packets.iter_mut().zip(&streams) {
            self.copy(
                address as *mut _,
                stream.words().as_ptr().cast(),
                size_of_val(stream.words()),
            )?;
            *packet = stream.packet(address);
            address += room(stream);
        }
        Ok((buffer, packets))
    }

    fn copy(self, to: *mut c_void, from: *const c_void, size: usize) -> Result {
        // SAFETY: both callers pass live ranges of that size.
        check(unsafe { self.copy.ok_or(INVALID)?(to, from, size, self.user as *mut _) })
    }
}

impl Buffer {
    /// One of its 64-bit words, which the host reads by itself.
    pub(crate) fn word(&self, index: u64) -> u64 {
        assert!(self.host_access && 8 * index < self.size);
        // SAFETY: as just checked.
        unsafe { (self.address as *const u64).add(index as usize).read_unaligned() }
    }

    /// Appends some of its bytes to `bytes`, through the caller's copy function.
    pub(crate) fn download(&self, offset: u64, length: u64, bytes: &mut Vec<u8>) {
        assert!(offset + length <= self.size);
        let start = bytes.len();
        bytes.resize(start + length as usize, 0);
        let (to, from) = (bytes[start..].as_mut_ptr().cast(), (self.address + offset) as *const _);
        // AMD's library ignores the status too.
        let _ = self.callbacks.copy(to, from, length as usize);
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        if let Some(free) = self.callbacks.free {
            // SAFETY: the pointer came from the matching callback, and is freed once.
            unsafe { free(self.address as *mut _, self.callbacks.user as *mut _) }
        }
    }
}

static OWNERS: Mutex<BTreeMap<u64, Arc<dyn Any + Send + Sync>>> = Mutex::new(BTreeMap::new());

/// AMD's library keeps its handles in a static map, which is destroyed in the order of exit handlers.
#[used]
#[unsafe(link_section = ".init_array")]
static FORGET_HANDLES_AT_EXIT: extern "C" fn() = {
    extern "C" fn forget() {
        if let Ok(mut owners) = OWNERS.try_lock() {
            std::mem::forget(std::mem::take(&mut *owners));
        }
    }
    extern "C" fn register() {
        rocprof_os::process::at_exit(forget);
    }
    register
};

pub(crate) fn keep(owner: impl Any + Send + Sync) -> aqlprofile_handle_t {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    let handle = NEXT.fetch_add(1, Ordering::Relaxed);
    lock(&OWNERS).insert(handle, Arc::new(owner));
    aqlprofile_handle_t { handle }
}

pub(crate) fn find<T: Any + Send + Sync>(handle: aqlprofile_handle_t) -> Result<Arc<T>> {
    let owner = lock(&OWNERS).get(&handle.handle).cloned();
    owner.and_then(|owner| owner.downcast().ok()).ok_or(INVALID)
}

#[unsafe(no_mangle)]
extern "C" fn aqlprofile_pmc_delete_packets(handle: aqlprofile_handle_t) {
    // Dropped after the lock, since that calls back.
    let _owner = lock(&OWNERS).remove(&handle.handle);
}

#[unsafe(no_mangle)]
extern "C" fn aqlprofile_att_delete_packets(handle: aqlprofile_handle_t) {
    aqlprofile_pmc_delete_packets(handle);
}
