//! Memory that the program allocates and frees through the runtime.

use std::ffi::c_void;
use std::ptr::null;

use hsa_sys::*;

use super::runtime::hooked_runtime;
use super::{Runtime, forward};
use crate::record::{AllocationRecord, Block};
use crate::scope::with_scope;
use crate::{AgentId, Domain, Operation, Phase};

const ALLOCATE: Operation = Operation::new(Domain::Allocation, 1);
const ALLOCATE_VIRTUAL: Operation = Operation::new(Domain::Allocation, 2);
const FREE: Operation = Operation::new(Domain::Allocation, 3);
const FREE_VIRTUAL: Operation = Operation::new(Domain::Allocation, 4);

pub(super) fn hooks(core: &mut CoreApiTable, amd: &mut AmdExtTable) {
    core.hsa_memory_allocate_fn = Some(allocate_in_region);
    core.hsa_memory_free_fn = Some(free);
    amd.hsa_amd_memory_pool_allocate_fn = Some(allocate_in_pool);
    amd.hsa_amd_memory_pool_free_fn = Some(free_in_pool);
    amd.hsa_amd_vmem_handle_create_fn = Some(create_virtual);
    amd.hsa_amd_vmem_handle_release_fn = Some(release_virtual);
}

/// `address` is where a successful call leaves the block's address, if it makes one.
///
/// # Safety
/// `address` must be null, or readable once `call` has succeeded.
#[inline(always)]
unsafe fn trace(
    operation: Operation,
    block: impl FnOnce() -> Block,
    address: *const u64,
    call: impl Fn() -> hsa_status_t,
) -> hsa_status_t {
    let traced = with_scope(operation, |scope| {
        let (mut block, stream) = (block(), scope.thread.stream.get());
        scope.show(Phase::Enter, |ids| {
            AllocationRecord::new(scope.origin, ids, [0, 0], block, stream)
        });
        scope.refresh_external_ids();
        let (start, status, end) = (scope.thread.clock.now(), call(), scope.thread.clock.now());
        if status == HSA_STATUS_SUCCESS && !address.is_null() {
            // SAFETY: the caller vouches for the pointer.
            block.address = unsafe { *address };
        }
        let build = |ids| AllocationRecord::new(scope.origin, ids, [start, end], block, stream);
        scope.show(Phase::Exit, build);
        scope.record(build);
        status
    });
    traced.unwrap_or_else(call)
}

/// A region and a pool are one object in the runtime, and have one handle.
fn in_pool(runtime: &Runtime, handle: u64, bytes: usize) -> Block {
    let pool = runtime.pools.iter().find(|pool| pool.handle.handle == handle);
    Block {
        agent: pool.map_or(AgentId::NONE, |pool| pool.agent.id()),
        address: 0,
        bytes: bytes as u64,
    }
}

fn at(address: u64) -> Block {
    Block { agent: AgentId::NONE, address, bytes: 0 }
}

unsafe extern "C-unwind" fn allocate_in_region(
    region: hsa_region_t,
    bytes: usize,
    out: *mut *mut c_void,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let block = || in_pool(runtime, region.handle, bytes);
    // SAFETY: the program's call is forwarded, and its output read.
    unsafe {
        trace(ALLOCATE, block, out.cast(), || {
            forward!(runtime.core, hsa_memory_allocate_fn(region, bytes, out))
        })
    }
}

unsafe extern "C-unwind" fn allocate_in_pool(
    pool: hsa_amd_memory_pool_t,
    bytes: usize,
    flags: u32,
    out: *mut *mut c_void,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let block = || in_pool(runtime, pool.handle, bytes);
    // SAFETY: as above.
    unsafe {
        trace(ALLOCATE, block, out.cast(), || {
            forward!(runtime.amd, hsa_amd_memory_pool_allocate_fn(pool, bytes, flags, out))
        })
    }
}

unsafe extern "C-unwind" fn create_virtual(
    pool: hsa_amd_memory_pool_t,
    bytes: usize,
    kind: hsa_amd_memory_type_t,
    flags: u64,
    out: *mut hsa_amd_vmem_alloc_handle_t,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let block = || in_pool(runtime, pool.handle, bytes);
    // SAFETY: as above.
    unsafe {
        trace(ALLOCATE_VIRTUAL, block, out.cast(), || {
            forward!(runtime.amd, hsa_amd_vmem_handle_create_fn(pool, bytes, kind, flags, out))
        })
    }
}

unsafe extern "C-unwind" fn free(address: *mut c_void) -> hsa_status_t {
    let core = hooked_runtime!().core;
    // SAFETY: the program's call is forwarded.
    unsafe {
        trace(FREE, || at(address as u64), null(), || forward!(core, hsa_memory_free_fn(address)))
    }
}

unsafe extern "C-unwind" fn free_in_pool(address: *mut c_void) -> hsa_status_t {
    let amd = hooked_runtime!().amd;
    // SAFETY: as above.
    unsafe {
        trace(
            FREE,
            || at(address as u64),
            null(),
            || forward!(amd, hsa_amd_memory_pool_free_fn(address)),
        )
    }
}

unsafe extern "C-unwind" fn release_virtual(handle: hsa_amd_vmem_alloc_handle_t) -> hsa_status_t {
    let amd = hooked_runtime!().amd;
    // SAFETY: as above.
    unsafe {
        trace(
            FREE_VIRTUAL,
            || at(handle.handle),
            null(),
            || forward!(amd, hsa_amd_vmem_handle_release_fn(handle)),
        )
    }
}
