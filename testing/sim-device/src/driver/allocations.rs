//! The ioctls that allocate memory and map it to GPUs. An allocation's handle is its GPU address.

use std::os::fd::IntoRawFd;
use std::sync::atomic::{AtomicU64, Ordering};

use libc::{EINVAL, ENOMEM};
use rocprof_sim_model::Call;

use super::{Status, abi, find_gpu};
use crate::device::Device;
use crate::engine::Hardware;
use crate::memory::{ADDRESSED, Allocation, Backing, Buffer, Mapping, Memory, sparse_file};

const DEVICE_MEMORY: u32 = 1 << 0;
const PINNED: u32 = 1 << 2;

/// The next unused offset in the device file. Doorbells lie below the first.
static NEXT_OFFSET: AtomicU64 = AtomicU64::new(1 << 40);

/// Marks the handle of memory without an address, whose low half is the buffer's id.
const BUFFER: u64 = 1 << 63;

fn free_bytes(device: &Device, memory: &Memory, gpu: usize) -> u64 {
    (u64::from(device.gpus[gpu].chip().memory_gib) << 30) - memory.used(gpu)
}

pub(super) fn allocate(device: &Device, request: &mut abi::Allocate) -> Status {
    let gpu = find_gpu(device, request.gpu_id)?;
    if !request.address.is_multiple_of(4096)
        || request.size == 0
        || request.address.saturating_add(request.size) > 1 << 48
    {
        return Err(EINVAL);
    }
    let size = request.size.next_multiple_of(4096);
    let resident_on = (request.flags & DEVICE_MEMORY != 0).then_some(gpu);
    let Hardware { memory, faults, .. } = &mut device.lock().hardware;
    faults.permit(Call::AllocateMemory)?;
    if resident_on.is_some() && size > free_bytes(device, memory, gpu) {
        return Err(ENOMEM);
    }
    let backing = if request.flags & PINNED != 0 {
        Backing::Pinned(request.mmap_offset as usize)
    } else {
        request.mmap_offset = NEXT_OFFSET.fetch_add(size, Ordering::Relaxed);
        Backing::File(
            Mapping::new(&device.file, request.mmap_offset, size as usize)
                .map_err(|_| ENOMEM)?
                .into(),
        )
    };
    request.handle = match (request.address, backing) {
        (0, Backing::Pinned(_)) => return Err(EINVAL),
        (0, Backing::File(mapping)) => {
            let id = memory.buffers.last_key_value().map_or(1, |(last, _)| last + 1);
            memory.buffers.insert(
                id,
                Buffer { size, resident_on, file_offset: request.mmap_offset, mapping },
            );
            BUFFER | u64::from(id)
        }
        (address, backing) => {
            memory.insert(address, Allocation { size, backing, resident_on, mapped: 0 });
            address
        }
    };
    Ok(())
}

pub(super) fn free(device: &Device, handle: u64) -> Status {
    let memory = &mut device.lock().hardware.memory;
    let freed = if handle & BUFFER != 0 {
        memory.buffers.remove(&(handle as u32)).is_some()
    } else {
        memory.allocations.remove(&handle).is_some()
    };
    freed.then_some(()).ok_or(EINVAL)
}

/// The descriptor is an empty file whose length is the memory's export id, so it means nothing to another process.
pub(super) fn export(device: &Device, request: &mut abi::Export) -> Status {
    request.descriptor = sparse_file(c"rocprof-sim", export_id(device, request.handle)?)
        .map_err(|_| ENOMEM)?
        .into_raw_fd();
    Ok(())
}

/// The older way to export memory. No process can open the name.
pub(super) fn share(device: &Device, request: &mut abi::Share) -> Status {
    request.name = [std::process::id().into(), export_id(device, request.handle)?];
    Ok(())
}

/// RCCL exports its buffers even to ranks in the same process, which then use them by address.
fn export_id(device: &Device, handle: u64) -> Status<u64> {
    let id = if handle & BUFFER != 0 { handle & !BUFFER } else { handle | ADDRESSED };
    device.lock().hardware.memory.exported_size(id).map(|_| id).ok_or(EINVAL)
}

pub(super) fn set_mapped(device: &Device, handle: u64, gpu_ids: &[u32], mapped: bool) -> Status {
    let gpus = gpu_ids
        .iter()
        .try_fold(0, |gpus, &id| find_gpu(device, id).map(|gpu| gpus | 1u64 << gpu))?;
    let hardware = &mut device.lock().hardware;
    if mapped {
        hardware.faults.permit(Call::MapMemory)?;
    }
    let allocation = hardware.memory.allocations.get_mut(&handle).ok_or(EINVAL)?;
    allocation.mapped = if mapped { allocation.mapped | gpus } else { allocation.mapped & !gpus };
    Ok(())
}

pub(super) fn available(device: &Device, request: &mut abi::Available) -> Status {
    let gpu = find_gpu(device, request.gpu_id)?;
    request.bytes = free_bytes(device, &device.lock().hardware.memory, gpu);
    Ok(())
}
