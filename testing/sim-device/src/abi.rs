//! The argument structures of KFD's ioctls, up to the last field that we use.
#![allow(unsafe_code)]

use crate::memory::Plain;

macro_rules! arguments {
    ($($name:ident = $driver:ident::$c_struct:ident { $($fields:tt)* })*) => {$(
        rocprof_os::kfd_struct!($name = $driver::$c_struct { $($fields)* });
        impl Plain for $name {}
    )*};
}

arguments! {
    Version = linux::kfd_ioctl_get_version_args {
        major: u32 = major_version, minor: u32 = minor_version,
    }
    List = linux::kfd_ioctl_get_process_apertures_new_args {
        pointer: u64 = kfd_process_device_apertures_ptr, count: u32 = num_of_nodes,
    }
    Apertures = linux::kfd_process_device_apertures {
        lds: [u64; 2] = lds_base + lds_limit, scratch: [u64; 2] = scratch_base + scratch_limit,
        gpuvm: [u64; 2] = gpuvm_base + gpuvm_limit, gpu_id: u32 = gpu_id,
    }
    Clocks = linux::kfd_ioctl_get_clock_counters_args {
        gpu: u64 = gpu_clock_counter, cpu: u64 = cpu_clock_counter, system: u64 = system_clock_counter,
        system_frequency: u64 = system_clock_freq, gpu_id: u32 = gpu_id,
    }
    Allocate = linux::kfd_ioctl_alloc_memory_of_gpu_args {
        address: u64 = va_addr, size: u64 = size, handle: u64 = handle, mmap_offset: u64 = mmap_offset,
        gpu_id: u32 = gpu_id, flags: u32 = flags,
    }
    Map = linux::kfd_ioctl_map_memory_to_gpu_args {
        handle: u64 = handle, gpu_ids: u64 = device_ids_array_ptr, count: u32 = n_devices,
        done: u32 = n_success,
    }
    Export = linux::kfd_ioctl_export_dmabuf_args {
        handle: u64 = handle, flags: u32 = flags, descriptor: i32 = dmabuf_fd,
    }
    Share = amd::kfd_ioctl_ipc_export_handle_args {
        handle: u64 = handle, name: [u64; 2] = share_handle,
    }
    Subscribe = linux::kfd_ioctl_smi_events_args {
        gpu_id: u32 = gpuid, descriptor: i32 = anon_fd,
    }
    Available = linux::kfd_ioctl_get_available_memory_args {
        bytes: u64 = available, gpu_id: u32 = gpu_id,
    }
    CreateQueue = linux::kfd_ioctl_create_queue_args {
        ring: u64 = ring_base_address, write_pointer: u64 = write_pointer_address,
        read_pointer: u64 = read_pointer_address, doorbell_offset: u64 = doorbell_offset,
        ring_size: u32 = ring_size, gpu_id: u32 = gpu_id, kind: u32 = queue_type,
        percentage: u32 = queue_percentage, priority: u32 = queue_priority, id: u32 = queue_id,
        end_of_pipe: [u64; 2] = eop_buffer_address + eop_buffer_size,
        save_area: u64 = ctx_save_restore_address,
    }
    UpdateQueue = linux::kfd_ioctl_update_queue_args {
        ring: u64 = ring_base_address, id: u32 = queue_id, ring_size: u32 = ring_size,
        percentage: u32 = queue_percentage,
    }
    CreateEvent = linux::kfd_ioctl_create_event_args {
        page_offset: u64 = event_page_offset, trigger_data: u32 = event_trigger_data, kind: u32 = event_type,
        auto_reset: u32 = auto_reset, node: u32 = node_id, id: u32 = event_id, slot: u32 = event_slot_index,
    }
    WaitEvents = linux::kfd_ioctl_wait_events_args {
        events: u64 = events_ptr, count: u32 = num_events, all: u32 = wait_for_all,
        timeout_ms: u32 = timeout, result: u32 = wait_result,
    }
    // `data` begins with a signal event's age; for a memory event it is the failure, address and GPU id.
    EventData = linux::kfd_event_data {
        data: [u64; 4] = memory_exception_data, extension: u64 = kfd_event_data_ext, id: u32 = event_id,
    }
    TileConfig = linux::kfd_ioctl_get_tile_config_args {
        tables: [u64; 2] = tile_config_ptr + macro_tile_config_ptr,
        lengths: [u32; 2] = num_tile_configs + num_macro_tile_configs, gpu_id: u32 = gpu_id,
        address_config: u32 = gb_addr_config, banks_and_ranks: [u32; 2] = num_banks + num_ranks,
    }
    TrapHandler = linux::kfd_ioctl_set_trap_handler_args {
        code: u64 = tba_addr, memory: u64 = tma_addr, gpu_id: u32 = gpu_id,
    }
    Sampling = amd::kfd_ioctl_pc_sample_args {
        configurations: u64 = sample_info_ptr, count: u32 = num_sample_info, operation: u32 = op,
        gpu_id: u32 = gpu_id, trace_id: u32 = trace_id, flags: u32 = flags, version: u32 = version,
    }
    SamplingConfiguration = amd::kfd_pc_sample_info {
        interval: u64 = interval, minimum: u64 = interval_min, maximum: u64 = interval_max,
        flags: u64 = flags, method: u32 = method, unit: u32 = r#type,
    }
    CounterSettings = linux::kfd_ioctl_pmc_settings {
        gpu_id: u32 = gpu_id, lock: u32 = lock, all_queues_count: u32 = perfcount_enable,
    }
    LimiterSettings = linux::kfd_ioctl_ptl_control {
        gpu_id: u32 = gpu_id, enable: u32 = enable,
    }
}

// These come in arrays.
const _: () = {
    use rocprof_os::kfd::layout::{amd, linux};
    assert!(size_of::<Apertures>() == linux::kfd_process_device_apertures::SIZE);
    assert!(size_of::<EventData>() == linux::kfd_event_data::SIZE);
    assert!(size_of::<SamplingConfiguration>() == amd::kfd_pc_sample_info::SIZE);
};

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
