//! Memory that the program allocates and frees through the runtime.

use std::ffi::c_void;
use std::ptr::null;

use hsa_sys::*;
use rocprof_schema::AllocationOperation::{self, Allocate, Free, VirtualAllocate, VirtualFree};

use crate::agent::AgentId;
use crate::engine::event::Phase;
use crate::engine::scope::Begun;
use crate::record::{AllocationRecord, CorrelationId, Head};
use crate::runtime::{Runtime, forward, hooked_runtime};

/// Whose memory it is, its address and its size, as far as they are known before the call.
struct Block {
    agent: AgentId,
    address: u64,
    bytes: u64,
}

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
    operation: AllocationOperation,
    block: impl FnOnce() -> Block,
    address: *const u64,
    call: impl Fn() -> hsa_status_t,
) -> hsa_status_t {
    let begun = Begun::new(operation.into(), |scope| {
        let (block, thread) = (block(), scope.thread);
        let (none, known) = ((AgentId::NONE, 0), (block.agent, block.bytes));
        let (taken, freed) = if operation == Free { (none, known) } else { (known, none) };
        let record = AllocationRecord {
            head: Head::new(operation),
            correlation: CorrelationId::default(),
            thread_id: thread.id.get(),
            start: 0,
            end: 0,
            agent: taken.0,
            address: block.address,
            bytes: taken.1,
            stream_id: thread.stream.get(),
            freed_from: freed.0,
            freed_bytes: freed.1,
        };
        scope.show(Phase::Enter, |ids| record.with_ids(ids));
        scope.refresh_external_ids();
        (record, thread.clock.now())
    });
    let status = call();
    let Some((begun, (mut record, start))) = begun else { return status };
    begun.end(|scope| {
        let end = scope.thread.clock.now();
        if status == HSA_STATUS_SUCCESS && !address.is_null() {
            // SAFETY: the caller vouches for the pointer.
            record.address = unsafe { *address };
        }
        let build = |ids| record.with_ids(ids).with_times([start, end]);
        scope.show(Phase::Exit, build);
        scope.record(build);
    });
    status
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

/// The runtime is asked, so that this holds for memory that was allocated before tracing began.
fn at(runtime: &Runtime, address: *mut c_void) -> Block {
    let known = runtime.block_at(address).map(|(agent, bytes)| (agent.id(), bytes));
    let (agent, bytes) = known.unwrap_or((AgentId::NONE, 0));
    Block { agent, address: address as u64, bytes }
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
        trace(Allocate, block, out.cast(), || {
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
        trace(Allocate, block, out.cast(), || {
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
        trace(VirtualAllocate, block, out.cast(), || {
            forward!(runtime.amd, hsa_amd_vmem_handle_create_fn(pool, bytes, kind, flags, out))
        })
    }
}

unsafe extern "C-unwind" fn free(address: *mut c_void) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let block = || at(runtime, address);
    // SAFETY: the program's call is forwarded.
    unsafe { trace(Free, block, null(), || forward!(runtime.core, hsa_memory_free_fn(address))) }
}

unsafe extern "C-unwind" fn free_in_pool(address: *mut c_void) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let block = || at(runtime, address);
    // SAFETY: as above.
    unsafe {
        trace(Free, block, null(), || forward!(runtime.amd, hsa_amd_memory_pool_free_fn(address)))
    }
}

unsafe extern "C-unwind" fn release_virtual(handle: hsa_amd_vmem_alloc_handle_t) -> hsa_status_t {
    let amd = hooked_runtime!().amd;
    // SAFETY: as above.
    unsafe {
        trace(
            VirtualFree,
            || Block { agent: AgentId::NONE, address: handle.handle, bytes: 0 },
            null(),
            || forward!(amd, hsa_amd_vmem_handle_release_fn(handle)),
        )
    }
}
