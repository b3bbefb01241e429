//! The argument structures of KFD's ioctls, up to the last field that we use.
#![allow(unsafe_code)]

use crate::memory::Plain;

macro_rules! arguments {
    ($($name:ident { $($field:ident: $type:ty),* })*) => {$(
        #[derive(Clone, Copy, Default)]
        #[repr(C)]
        pub(crate) struct $name {
            $(pub(crate) $field: $type),*
        }

        impl Plain for $name {}
    )*};
}

arguments! {
    Version { major: u32, minor: u32 }
    List { pointer: u64, count: u32 }
    Apertures { lds: [u64; 2], scratch: [u64; 2], gpuvm: [u64; 2], gpu_id: u32 }
    Clocks { gpu: u64, cpu: u64, system: u64, system_frequency: u64, gpu_id: u32 }
    Allocate { address: u64, size: u64, handle: u64, mmap_offset: u64, gpu_id: u32, flags: u32 }
    Map { handle: u64, gpu_ids: u64, count: u32, done: u32 }
    Export { handle: u64, flags: u32, descriptor: i32 }
    Share { handle: u64, name: [u64; 2] }
    Available { bytes: u64, gpu_id: u32 }
    CreateQueue {
        ring: u64, write_pointer: u64, read_pointer: u64, doorbell_offset: u64,
        ring_size: u32, gpu_id: u32, kind: u32, percentage: u32, priority: u32, id: u32,
        end_of_pipe: [u64; 2], save_area: u64
    }
    UpdateQueue { ring: u64, id: u32, ring_size: u32, percentage: u32 }
    CreateEvent { page_offset: u64, trigger_data: u32, kind: u32, auto_reset: u32, node: u32, id: u32, slot: u32 }
    WaitEvents { events: u64, count: u32, all: u32, timeout_ms: u32, result: u32 }
    // `data` begins with a signal event's age; for a memory event it is the failure, address and GPU id.
    EventData { data: [u64; 4], extension: u64, id: u32 }
    TileConfig { tables: [u64; 2], lengths: [u32; 2], gpu_id: u32, address_config: u32, banks_and_ranks: [u32; 2] }
    TrapHandler { code: u64, memory: u64, gpu_id: u32 }
    Sampling { configurations: u64, count: u32, operation: u32, gpu_id: u32, trace_id: u32, flags: u32, version: u32 }
    SamplingConfiguration { interval: u64, minimum: u64, maximum: u64, flags: u64, method: u32, unit: u32 }
    Profiler { operation: u32, padding: u32, gpu_id_or_version: u32, lock: u32, all_queues_count: u32 }
}

/// The array that an argument points at.
///
/// # Safety
///
/// Unless it is null, `pointer` leads to `count` values that nothing else uses meanwhile.
pub(crate) unsafe fn array<'a, T: Plain>(pointer: u64, count: u32) -> &'a mut [T] {
    if pointer == 0 {
        return &mut [];
    }
    // SAFETY: as the caller says.
    unsafe { std::slice::from_raw_parts_mut(pointer as *mut T, count as usize) }
}

/// The error is an `errno`.
pub(crate) type Status<T = ()> = Result<T, i32>;
