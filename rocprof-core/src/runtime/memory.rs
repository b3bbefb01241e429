//! Memory for services' own use, which a GPU can reach.

use std::ffi::c_void;

use hsa_sys::*;
use rocprof_schema::{Error, Result};

use super::{Runtime, call, query};
use crate::agent::Agent;

/// Where memory lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Placement {
    /// In host memory, uncached by the GPU, so that each side sees the other's writes. The GPU may
    /// execute commands from it.
    Host,
    /// In the GPU's own memory. The host may be unable to touch it: use [`GpuMemory::read`].
    Device,
}

/// Newer runtimes map memory as executable only when asked; older ones ignore this flag.
const EXECUTABLE: u32 = 1 << 2;

/// A page-aligned allocation. It is freed when dropped, unless the runtime has gone and taken it along.
#[derive(Debug)]
pub struct GpuMemory {
    runtime: &'static Runtime,
    address: usize,
    bytes: usize,
}

impl Runtime {
    /// Allocates memory that `gpu` can use. Its contents are unspecified.
    pub fn allocate(
        &'static self,
        gpu: &Agent,
        placement: Placement,
        bytes: usize,
    ) -> Result<GpuMemory> {
        if !self.is_up() {
            return Err(Error::Finalized);
        }
        let (owner, wanted, flags) = match placement {
            Placement::Host => (
                gpu.nearest_cpu().map(Agent::id),
                HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
                EXECUTABLE,
            ),
            Placement::Device => {
                (Some(gpu.id()), HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED, 0)
            }
        };
        let get = self.amd.hsa_amd_memory_pool_get_info_fn;
        let suitable = self.pools.iter().filter(|pool| {
            // SAFETY: these attributes are 32-bit numbers.
            let number =
                |attribute| unsafe { query::<u32, _, _>(get, pool.handle, attribute) }.ok();
            number(HSA_AMD_MEMORY_POOL_INFO_SEGMENT) == Some(HSA_AMD_SEGMENT_GLOBAL.0)
                && number(HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS)
                    .is_some_and(|flags| flags & wanted.0 != 0)
                && (placement == Placement::Host || pool.agent.id() == gpu.id())
        });
        let pool = suitable.min_by_key(|pool| Some(pool.agent.id()) != owner);
        let (Some(pool), Some(handle)) = (pool, self.handle(gpu.id())) else {
            return Err(Error::InvalidSetting(format!(
                "the runtime has no memory for {gpu}; check ROCR_VISIBLE_DEVICES"
            )));
        };
        let mut address = std::ptr::null_mut::<c_void>();
        // SAFETY: the outputs are locals, and the list of agents has one entry.
        unsafe {
            call!(
                self.amd,
                hsa_amd_memory_pool_allocate_fn(pool.handle, bytes, flags, &mut address)
            )?;
            let memory = GpuMemory { runtime: self, address: address as usize, bytes };
            call!(self.amd, hsa_amd_agents_allow_access_fn(1, &handle, std::ptr::null(), address))?;
            Ok(memory)
        }
    }
}

impl GpuMemory {
    /// Its address, which is the same for host and GPU.
    pub fn as_ptr(&self) -> *mut u8 {
        self.address as *mut u8
    }

    /// Its size in bytes.
    pub fn size(&self) -> usize {
        self.bytes
    }

    /// Copies from `offset` into `destination`, wherever the memory lies.
    pub fn read(&self, offset: usize, destination: &mut [u8]) -> Result<()> {
        let length = destination.len();
        if offset.checked_add(length).is_none_or(|end| end > self.bytes) {
            return Err(Error::InvalidSetting(format!(
                "{length} bytes at {offset} lie outside {} bytes",
                self.bytes
            )));
        }
        if !self.runtime.is_up() {
            return Err(Error::Finalized);
        }
        let source = self.as_ptr().wrapping_add(offset).cast();
        // SAFETY: both ranges were just checked.
        unsafe {
            call!(
                self.runtime.core,
                hsa_memory_copy_fn(destination.as_mut_ptr().cast(), source, length)
            )
        }
    }
}

impl Drop for GpuMemory {
    fn drop(&mut self) {
        if self.runtime.is_up() {
            // SAFETY: the allocation is ours.
            let _ = unsafe {
                call!(self.runtime.amd, hsa_amd_memory_pool_free_fn(self.as_ptr().cast()))
            };
        }
    }
}
