//! The ioctls that allocate memory and map it to GPUs. An allocation's handle is its GPU address.

use std::sync::atomic::{AtomicU64, Ordering};

use libc::{EINVAL, ENOMEM};
use rocprof_sim_model::Call;

use super::{Status, abi, find_gpu};
use crate::device::Device;
use crate::memory::{Allocation, Backing, Mapping, Memory};

const DEVICE_MEMORY: u32 = 1 << 0;
const PINNED: u32 = 1 << 2;

/// The next unused offset in the device file. Doorbells lie below the first.
static NEXT_OFFSET: AtomicU64 = AtomicU64::new(1 << 40);

fn free_bytes(device: &Device, memory: &Memory, gpu: usize) -> u64 {
    let used = memory
        .0
        .values()
        .filter(|allocation| allocation.resident_on == Some(gpu))
        .map(|allocation| allocation.size);
    (u64::from(device.gpus[gpu].chip().memory_gib) << 30) - used.sum::<u64>()
}

pub(super) fn allocate(device: &Device, request: &mut abi::Allocate) -> Status {
    let gpu = find_gpu(device, request.gpu_id)?;
    // Memory without an address serves only virtual memory management, which is not modelled.
    if request.address == 0
        || !request.address.is_multiple_of(4096)
        || request.size == 0
        || request.address.saturating_add(request.size) > 1 << 48
    {
        return Err(EINVAL);
    }
    let size = request.size.next_multiple_of(4096);
    let resident_on = (request.flags & DEVICE_MEMORY != 0).then_some(gpu);
    let hardware = &mut device.lock().hardware;
    hardware.faults.permit(Call::AllocateMemory)?;
    if resident_on.is_some() && size > free_bytes(device, &hardware.memory, gpu) {
        return Err(ENOMEM);
    }
    let backing = if request.flags & PINNED != 0 {
        Backing::Pinned(request.mmap_offset as usize)
    } else {
        request.mmap_offset = NEXT_OFFSET.fetch_add(size, Ordering::Relaxed);
        Backing::File(
            Mapping::new(&device.file, request.mmap_offset, size as usize).map_err(|_| ENOMEM)?,
        )
    };
    hardware.memory.insert(request.address, Allocation { size, backing, resident_on, mapped: 0 });
    request.handle = request.address;
    Ok(())
}

pub(super) fn free(device: &Device, handle: u64) -> Status {
    device.lock().hardware.memory.0.remove(&handle).map(drop).ok_or(EINVAL)
}

pub(super) fn set_mapped(device: &Device, handle: u64, gpu_ids: &[u32], mapped: bool) -> Status {
    let gpus = gpu_ids
        .iter()
        .try_fold(0, |gpus, &id| find_gpu(device, id).map(|gpu| gpus | 1u64 << gpu))?;
    let hardware = &mut device.lock().hardware;
    if mapped {
        hardware.faults.permit(Call::MapMemory)?;
    }
    let allocation = hardware.memory.0.get_mut(&handle).ok_or(EINVAL)?;
    allocation.mapped = if mapped { allocation.mapped | gpus } else { allocation.mapped & !gpus };
    Ok(())
}

pub(super) fn available(device: &Device, request: &mut abi::Available) -> Status {
    let gpu = find_gpu(device, request.gpu_id)?;
    request.bytes = free_bytes(device, &device.lock().hardware.memory, gpu);
    Ok(())
}
