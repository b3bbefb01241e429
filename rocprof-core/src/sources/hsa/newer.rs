//! Functions that came after ROCm 7.0, past the end of the table that the bindings know. They make
//! queues, which may need a proxy, and copies, which would otherwise be missing without a word.

use std::mem::transmute;
use std::sync::atomic::Ordering::{Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};

use hsa_sys::newer::*;
use hsa_sys::*;

use super::queue::{self, Request};
use super::{copy, watch};
use crate::engine::fault::contain;
use crate::runtime::{Runtime, call, forward, hooked_runtime};

/// A slot of AMD's extension table, and what it held.
struct Slot {
    offset: usize,
    original: AtomicUsize,
}

static COPY_BATCH: Slot = Slot { offset: COPY_BATCH_OFFSET, original: AtomicUsize::new(0) };
static CREATE_QUEUES: Slot = Slot { offset: CREATE_QUEUES_OFFSET, original: AtomicUsize::new(0) };
/// [`CopyOperation`] is as in the runtimes that have both functions.
static KNOWS_OPERATIONS: AtomicBool = AtomicBool::new(false);

/// Whether the runtime has `hsa_amd_queue_create`, which came with ROCm 10.
pub fn is_rocm_10_or_later() -> bool {
    KNOWS_OPERATIONS.load(Relaxed)
}

/// # Safety
/// `table` must be null or the runtime's extension table.
pub(super) unsafe fn hook(table: *mut AmdExtTable) {
    let hooks = [
        (&COPY_BATCH, copy_batch as CopyBatch as usize),
        (&CREATE_QUEUES, create_queues as CreateQueues as usize),
    ];
    // SAFETY: the table states its size, and each hook has its slot's signature.
    unsafe {
        let version = table.cast::<ApiTableVersion>().as_ref();
        let size = version.map_or(0, |version| version.minor_id as usize);
        KNOWS_OPERATIONS.store(CREATE_QUEUES.offset < size, Relaxed);
        for (slot, hook) in hooks.into_iter().filter(|(slot, _)| slot.offset < size) {
            let entry = AtomicUsize::from_ptr(table.byte_add(slot.offset).cast());
            if let original @ 1.. = entry.load(Relaxed) {
                slot.original.store(original, Relaxed);
                entry.store(hook, Release);
            }
        }
    }
}

const KNOWN_VERSION: u16 = 1;
const COMPUTE_ENGINE: u8 = 0;

/// Takes on the queue that was made from a description, or puts a proxy in its place.
///
/// # Safety
/// The runtime must just have made that queue.
unsafe fn settle(made: &mut QueueDescription, runtime: &'static Runtime, agent: hsa_agent_t) {
    let QueueDescription {
        bytes,
        kind,
        on_error,
        data,
        scratch,
        priority,
        cu_mask,
        cu_mask_bits,
        ..
    } = *made;
    let request = Request { agent, size: bytes / 64, kind, on_error, data, scratch, lds: u32::MAX };
    let amd = runtime.amd;
    // SAFETY: the runtime has accepted these settings, and the program has seen neither queue.
    unsafe {
        if made.engine != COMPUTE_ENGINE {
            return queue::leave_alone(runtime, agent, made.queue);
        }
        made.queue = request.settle(runtime, made.queue, priority, |proxy| {
            (priority == HSA_AMD_QUEUE_PRIORITY_NORMAL
                || call!(amd, hsa_amd_queue_set_priority_fn(proxy, priority)).is_ok())
                && (cu_mask_bits == 0
                    || [HSA_STATUS_SUCCESS.0, HSA_STATUS_CU_MASK_REDUCED.0].contains(
                        &forward!(amd, hsa_amd_queue_cu_set_mask_fn(proxy, cu_mask_bits, cu_mask))
                            .0,
                    ))
        });
    }
}

type CreateQueues =
    unsafe extern "C-unwind" fn(hsa_agent_t, *mut QueueDescription, u32) -> hsa_status_t;

/// `hsa_amd_queue_create`, by which HIP makes all its queues where the runtime has it.
unsafe extern "C-unwind" fn create_queues(
    agent: hsa_agent_t,
    descriptions: *mut QueueDescription,
    count: u32,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let given = if descriptions.is_null() { 0 } else { count as usize };
    // SAFETY: the call is forwarded. Descriptions are touched only up to the first of unknown version.
    unsafe {
        let each = (0..given).map(|position| descriptions.add(position));
        let known = each.take_while(|description| (**description).version == KNOWN_VERSION);
        // A call that fails may have made some of its queues, and not have come to the others.
        known.clone().for_each(|description| (*description).queue = std::ptr::null_mut());
        let original: CreateQueues = transmute(CREATE_QUEUES.original.load(Relaxed));
        let status = original(agent, descriptions, count);
        for description in known.map(|description| &mut *description) {
            if !description.queue.is_null() {
                contain(|| settle(description, runtime, agent));
            }
        }
        status
    }
}

type CopyBatch = unsafe extern "C-unwind" fn(*const CopyOperation, u32, u32, usize) -> hsa_status_t;

/// `hsa_amd_memory_async_batch_copy`. Its copies share signals, and so cannot be timed one by one.
unsafe extern "C-unwind" fn copy_batch(
    operations: *const CopyOperation,
    count: u32,
    wait_count: u32,
    waits: usize,
) -> hsa_status_t {
    let readable = if operations.is_null() || !KNOWS_OPERATIONS.load(Relaxed) { 0 } else { count };
    let mut copies = u64::from(count);
    // SAFETY: the call is forwarded. Operations are read only up to the first of unknown version.
    let status = unsafe {
        let each = (0..readable as usize).map(|position| operations.add(position));
        for operation in each.take_while(|operation| (**operation).version == KNOWN_VERSION) {
            watch::before_reuse((*operation).signal);
            copies += u64::from((*operation).entries.saturating_sub(1));
        }
        let original: CopyBatch = transmute(COPY_BATCH.original.load(Relaxed));
        original(operations, count, wait_count, waits)
    };
    if status == HSA_STATUS_SUCCESS {
        copy::count_batch_as_dropped(copies);
    }
    status
}
