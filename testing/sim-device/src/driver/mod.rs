//! Answers the ioctls of `/dev/kfd`.
#![allow(unsafe_code)]

mod allocations;
mod profiling;
mod sampling;

use std::ffi::c_void;

use libc::{EFAULT, EINVAL, ENOMEM, ENOTTY};
use rocprof_os::kfd::layout::{amd, linux};
use rocprof_sim_model::{Call, Fault, Generation};

use crate::abi::{self, Status};
use crate::device::Device;
use crate::engine::{self, Queue, Ring, State};
use crate::{clock, reports, topology};

/// # Safety
///
/// `argument` is null or the structure that belongs to `number`, and the pointers in it are valid.
pub(crate) unsafe fn ioctl(device: &'static Device, number: u8, argument: *mut c_void) -> Status {
    if argument.is_null() {
        return Err(EFAULT);
    }
    macro_rules! argument {
        ($type:ty) => {
            // SAFETY: as the caller says.
            unsafe { &mut *argument.cast::<$type>() }
        };
    }
    macro_rules! array {
        ($pointer:expr, $count:expr) => {{
            let (pointer, count) = ($pointer, $count);
            // SAFETY: as the caller says.
            unsafe { abi::array(pointer, count) }
        }};
    }
    match number {
        linux::GET_VERSION => {
            *argument!(abi::Version) = abi::Version { major: 1, minor: minor_version(device) };
        }
        linux::CREATE_QUEUE => create_queue(device, argument!(abi::CreateQueue))?,
        linux::DESTROY_QUEUE => destroy_queue(device, *argument!(u32))?,
        linux::GET_CLOCK_COUNTERS => read_clocks(device, argument!(abi::Clocks)),
        linux::UPDATE_QUEUE => update_queue(device, argument!(abi::UpdateQueue))?,
        linux::CREATE_EVENT => {
            let limit = {
                let faults = &mut device.lock().hardware.faults;
                faults.permit(Call::CreateEvent)?;
                faults.event_limit
            };
            device.events.create(argument!(abi::CreateEvent), limit)?;
        }
        linux::DESTROY_EVENT => device.events.destroy(*argument!(u32))?,
        linux::SET_EVENT => device.events.set(*argument!(u32))?,
        linux::RESET_EVENT => device.events.reset(*argument!(u32))?,
        linux::WAIT_EVENTS => {
            // Whoever waits has probably just rung a doorbell.
            device.wake_engine();
            let wait = argument!(abi::WaitEvents);
            device.events.wait(array!(wait.events, wait.count), wait)?;
        }
        linux::GET_TILE_CONFIG => {
            let request = argument!(abi::TileConfig);
            // SAFETY: as the caller says.
            unsafe { describe_tiling(device, request) }?;
        }
        linux::SET_TRAP_HANDLER => {
            let handler = argument!(abi::TrapHandler);
            let gpu = find_gpu(device, handler.gpu_id)?;
            device.lock().hardware.gpus[gpu].trap_memory = handler.memory;
        }
        linux::GET_PROCESS_APERTURES_NEW => {
            let list = argument!(abi::List);
            list.count = describe_apertures(device, array!(list.pointer, list.count));
        }
        linux::ALLOC_MEMORY_OF_GPU => allocations::allocate(device, argument!(abi::Allocate))?,
        linux::FREE_MEMORY_OF_GPU => allocations::free(device, *argument!(u64))?,
        linux::MAP_MEMORY_TO_GPU | linux::UNMAP_MEMORY_FROM_GPU => {
            let map = argument!(abi::Map);
            allocations::set_mapped(
                device,
                map.handle,
                array!(map.gpu_ids, map.count),
                number == linux::MAP_MEMORY_TO_GPU,
            )?;
            map.done = map.count;
        }
        // XNACK cannot be turned on; a negative mode is a query.
        linux::SET_XNACK_MODE if *argument!(i32) > 0 => return Err(libc::EPERM),
        linux::SET_XNACK_MODE => *argument!(i32) = 0,
        linux::SMI_EVENTS => {
            let request = argument!(abi::Subscribe);
            let gpu = find_gpu(device, request.gpu_id)?;
            request.descriptor = reports::subscribe(&mut device.lock().hardware.subscribers, gpu)?;
        }
        linux::AVAILABLE_MEMORY => allocations::available(device, argument!(abi::Available))?,
        linux::EXPORT_DMABUF => allocations::export(device, argument!(abi::Export))?,
        amd::IPC_EXPORT_HANDLE => allocations::share(device, argument!(abi::Share))?,
        amd::PC_SAMPLE | amd::PROFILER if device.has(Fault::OldDriver) => return Err(EINVAL),
        amd::PC_SAMPLE if !device.has(Fault::NewDriver) => {
            let request = argument!(abi::Sampling);
            sampling::answer(device, array!(request.configurations, request.count), request)?;
        }
        linux::PROFILER | amd::PROFILER
            if (number == linux::PROFILER) == (minor_version(device) >= 23) =>
        {
            let operation = *argument!(u32);
            let union = match device.has(Fault::NewDriver) {
                true => linux::kfd_ioctl_profiler_args::pmc.start,
                false => amd::kfd_ioctl_profiler_args::pmc.start,
            };
            let union = argument.wrapping_byte_add(union);
            // SAFETY: as the caller says, and the operation says what the union holds.
            unsafe {
                match operation {
                    0 => profiling::lock(device, &*union.cast())?,
                    2 => union.cast::<u32>().write(1),
                    3 => profiling::limit(device, &*union.cast())?,
                    _ => return Err(EINVAL),
                }
            }
        }
        linux::SET_MEMORY_POLICY | linux::SET_SCRATCH_BACKING_VA | linux::ACQUIRE_VM => {}
        linux::SET_CU_MASK | linux::ALLOC_QUEUE_GWS | linux::RUNTIME_ENABLE => {}
        _ => return Err(ENOTTY),
    }
    Ok(())
}

fn minor_version(device: &Device) -> u32 {
    let is_new = device.has(Fault::NewDriver) || device.has(Fault::NewAmdDriver);
    match (device.has(Fault::OldDriver), is_new) {
        (true, _) => 14,
        (false, false) => 17,
        (false, true) => 23,
    }
}

fn find_gpu(device: &Device, gpu_id: u32) -> Status<usize> {
    Some(topology::position(gpu_id)).filter(|&gpu| gpu < device.gpus.len()).ok_or(EINVAL)
}

fn read_clocks(device: &Device, clocks: &mut abi::Clocks) {
    let now = clock::now();
    let gpu = find_gpu(device, clocks.gpu_id).map_or(0, |gpu| clock::ticks(gpu, now));
    *clocks = abi::Clocks {
        gpu,
        cpu: now,
        system: now,
        system_frequency: 1_000_000_000,
        gpu_id: clocks.gpu_id,
    };
}

/// The runtime's image support asks for this as it starts. Since gfx9 the tables hold only zeros.
///
/// # Safety
///
/// The request's tables have the lengths that it states.
unsafe fn describe_tiling(device: &Device, request: &mut abi::TileConfig) -> Status {
    let chip = device.gpus[find_gpu(device, request.gpu_id)?].chip();
    for ((table, length), most) in request.tables.iter().zip(&mut request.lengths).zip([32, 16]) {
        *length = most.min(*length);
        // SAFETY: as the caller says, and the length has not grown.
        unsafe { abi::array::<u32>(*table, *length) }.fill(0);
    }
    // `GB_ADDR_CONFIG`, with four pipes on CDNA and 32 on RDNA.
    request.address_config = if chip.generation == Generation::Gfx9 { 0x2201_4042 } else { 0x545 };
    request.banks_and_ranks = [0; 2];
    Ok(())
}

/// Fills in as many entries as there is room for; with no room, says how many there are.
fn describe_apertures(device: &Device, entries: &mut [abi::Apertures]) -> u32 {
    let four_gib_at = |base: u64| [base, base + u64::from(u32::MAX)];
    let usable = (0..device.gpus.len()).filter(|&gpu| !device.has(Fault::UnreadableGpu(gpu)));
    if entries.is_empty() {
        return usable.count() as u32;
    }
    let mut count = 0;
    for (entry, gpu) in entries.iter_mut().zip(usable) {
        let (lds, scratch) = (four_gib_at(1 << 48), four_gib_at(2 << 48));
        *entry = abi::Apertures {
            lds,
            scratch,
            gpuvm: [0x10000, (1 << 47) - 1],
            gpu_id: topology::gpu_id(gpu),
        };
        count += 1;
    }
    count
}

fn create_queue(device: &'static Device, request: &mut abi::CreateQueue) -> Status {
    let gpu = find_gpu(device, request.gpu_id)?;
    if !request.ring_size.is_power_of_two() {
        return Err(EINVAL);
    }
    let mut state = device.lock();
    state.hardware.faults.permit(Call::CreateQueue)?;
    let id = state.queues.iter().position(Option::is_none).unwrap_or(state.queues.len());
    if id == engine::DOORBELLS || !device.start_engine() {
        return Err(ENOMEM);
    }
    let ring = Ring {
        gpu,
        doorbell: id,
        base: request.ring,
        size: request.ring_size.into(),
        read_pointer: request.read_pointer,
        write_pointer: request.write_pointer,
        save_area: request.save_area,
    };
    let mut queue = match request.kind {
        2 => Queue::compute(ring, &state.hardware).map_err(|_| EFAULT)?,
        1 | 3 | 4 => Queue::copy(ring, &state.hardware),
        _ => return Err(EINVAL),
    };
    queue.paused = request.percentage == 0;
    let hardware = &mut state.hardware.gpus[gpu];
    hardware.counted_queues[id] = hardware.locked;
    if id == state.queues.len() {
        state.queues.push(None);
    }
    state.queues[id] = Some(queue);
    (request.id, request.doorbell_offset) =
        (id as u32, engine::doorbell_offset(gpu) + 8 * id as u64);
    Ok(())
}

fn update_queue(device: &Device, request: &abi::UpdateQueue) -> Status {
    let mut state = device.lock();
    let State { hardware, queues } = &mut *state;
    let queue = queues.get_mut(request.id as usize).and_then(Option::as_mut).ok_or(EINVAL)?;
    queue.paused = request.percentage & 0xFF == 0;
    queue.remap(hardware).map_err(|_| EFAULT)
}

fn destroy_queue(device: &Device, id: u32) -> Status {
    let mut state = device.lock();
    let queue = state.queues.get_mut(id as usize).and_then(Option::take).ok_or(EINVAL)?;
    queue.abandon(&mut state.hardware);
    Ok(())
}
