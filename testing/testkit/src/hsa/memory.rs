//! Allocations and asynchronous copies.

use std::ffi::c_void;

use hsa_sys::*;

use super::{Agent, Signal, check, collect, output};
use crate::hsa_fn;

/// An allocation that every GPU can reach.
pub struct Memory {
    owner: Agent,
    address: usize,
    size: usize,
    on_host: bool,
}

impl Agent {
    /// Allocates device memory on a GPU, or on a CPU zeroed host memory fit for kernel arguments.
    pub fn allocate(&self, size: usize) -> Memory {
        let on_host = !self.is_gpu();
        let pool = self.pool(if on_host {
            HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT
        } else {
            HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED
        });
        let gpus: Vec<_> = self.hsa.gpus().iter().map(Agent::raw).collect();
        let allocate = hsa_fn!(AmdExtTable.hsa_amd_memory_pool_allocate_fn);
        let allow = hsa_fn!(AmdExtTable.hsa_amd_agents_allow_access_fn);
        // SAFETY: the pool and agents are alive, and the new block has `size` bytes.
        let pointer = unsafe {
            let pointer = output(|pointer| allocate(pool, size, 0, pointer));
            check(allow(gpus.len() as u32, gpus.as_ptr(), std::ptr::null(), pointer));
            if on_host {
                pointer.write_bytes(0, size);
            }
            pointer
        };
        Memory { owner: self.clone(), address: pointer as usize, size, on_host }
    }

    fn pool(&self, flag: hsa_amd_memory_pool_global_flag_t) -> hsa_amd_memory_pool_t {
        let iterate = hsa_fn!(AmdExtTable.hsa_amd_agent_iterate_memory_pools_fn);
        let get_info = hsa_fn!(AmdExtTable.hsa_amd_memory_pool_get_info_fn);
        // SAFETY: both attributes asked for below are 32 bits wide.
        let info = |pool, attribute| unsafe {
            output(|value: *mut u32| get_info(pool, attribute, value.cast()))
        };
        // SAFETY: the callback and its data come as a pair from `collect`.
        let pools = collect(|each, data| unsafe { iterate(self.raw, Some(each), data) });
        let fits = |&pool: &hsa_amd_memory_pool_t| {
            info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT) == HSA_AMD_SEGMENT_GLOBAL.0
                && info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS) & flag.0 != 0
        };
        pools.into_iter().find(fits).expect("the agent has such a pool")
    }
}

impl Memory {
    /// The address, for a raw call.
    pub fn pointer(&self) -> *mut c_void {
        self.address as *mut c_void
    }

    /// The address, for a kernel argument.
    pub fn address(&self) -> u64 {
        self.address as u64
    }

    /// Overwrites the start of host memory.
    pub fn write(&mut self, bytes: &[u8]) {
        assert!(self.on_host && bytes.len() <= self.size);
        // SAFETY: the host can reach the block, which is large enough.
        unsafe { self.pointer().cast::<u8>().copy_from(bytes.as_ptr(), bytes.len()) };
    }

    /// The contents of host memory.
    pub fn read(&self) -> Vec<u8> {
        assert!(self.on_host);
        // SAFETY: the host can reach the block, which was zeroed when it was allocated.
        unsafe { std::slice::from_raw_parts(self.pointer().cast(), self.size) }.to_vec()
    }

    /// Starts to copy all of `source` here, once the signals in `after` are zero.
    pub fn start_copy_from(&self, source: &Memory, after: &[&Signal], done: &Signal) {
        assert!(source.size <= self.size);
        let after: Vec<_> = after.iter().map(|signal| signal.raw()).collect();
        // SAFETY: both blocks are large enough, and every handle is alive.
        check(unsafe {
            hsa_fn!(AmdExtTable.hsa_amd_memory_async_copy_fn)(
                self.pointer(),
                self.owner.raw,
                source.pointer(),
                source.owner.raw,
                source.size,
                after.len() as u32,
                if after.is_empty() { std::ptr::null() } else { after.as_ptr() },
                done.raw(),
            )
        });
    }

    /// Copies all of `source` here, and waits for that.
    pub fn copy_from(&self, source: &Memory) {
        let done = self.owner.hsa.signal(1);
        self.start_copy_from(source, &[], &done);
        done.wait();
    }
}

impl Drop for Memory {
    fn drop(&mut self) {
        // SAFETY: the block is ours, and is freed once.
        check(unsafe { hsa_fn!(AmdExtTable.hsa_amd_memory_pool_free_fn)(self.pointer()) });
    }
}
