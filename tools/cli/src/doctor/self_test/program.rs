//! The program that the checks watch. It calls the runtime's exports, as any other does, and ends with
//! its process, so it frees nothing.
#![allow(unsafe_code)]

use std::ffi::{CString, c_void};
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering};

use anyhow::{Context, Result, anyhow, ensure};
use hsa_sys::*;
use rocprof_os::library::Library;

pub(super) const COPY_BYTES: usize = 1 << 20;
/// So small that the checks go round it several times.
const RING_PACKETS: u32 = 64;
/// A workgroup of so many is one wave on every chip.
const WORKGROUP: u16 = 32;

/// The export that has the type of `field`, and its name without `_fn`.
fn export<T, F: Copy>(runtime: Library, field: &str, _: fn(&T) -> Option<F>) -> Result<F> {
    let name = CString::new(field.trim_end_matches("_fn"))?;
    // SAFETY: a table's field has the type of the export that it is named after.
    Ok(unsafe { runtime.required::<F>(&name) }?)
}

macro_rules! function {
    ($runtime:expr, $table:ident.$field:ident) => {
        export($runtime, stringify!($field), |table: &$table| table.$field)?
    };
}

/// Calls a function that returns a status, and returns from the caller unless that is a success.
macro_rules! call {
    ($runtime:expr, $table:ident.$field:ident($($argument:expr),*)) => {{
        let status = function!($runtime, $table.$field)($($argument),*);
        let name = stringify!($field).trim_end_matches("_fn");
        ensure!(status == HSA_STATUS_SUCCESS, "{name} failed with status {:#x}", status.0);
    }};
}

unsafe extern "C-unwind" fn collect<T>(item: T, list: *mut c_void) -> hsa_status_t {
    // SAFETY: each caller passes a vector of this type.
    unsafe { (*list.cast::<Vec<T>>()).push(item) };
    HSA_STATUS_SUCCESS
}

pub(super) struct Program {
    runtime: Library,
    gpu: hsa_agent_t,
    cpu: hsa_agent_t,
    queue: *mut hsa_queue_t,
    done: hsa_signal_t,
    kernel: u64,
    arguments: *mut c_void,
}

impl Program {
    /// Starts the runtime, and loads the built-in kernel.
    pub(super) fn start(agent: &rocprof_core::Agent) -> Result<Self> {
        let code =
            super::kernel::code_object(agent.name()).context("no kernel is built in")?.leak();
        let (runtime, _) = crate::rocm::load_hsa().map_err(|cause| anyhow!(cause))?;
        let (gpu, cpu, done, mut agents) = Default::default();
        let mut it =
            Self { runtime, gpu, cpu, queue: null_mut(), done, kernel: 0, arguments: null_mut() };
        let (mut reader, mut executable, mut symbol) = Default::default();
        // SAFETY: every handle is alive, the null pointers are optional, and each output has its attribute's type.
        unsafe {
            call!(runtime, CoreApiTable.hsa_init_fn());
            let list = std::ptr::from_mut::<Vec<hsa_agent_t>>(&mut agents).cast();
            call!(runtime, CoreApiTable.hsa_iterate_agents_fn(Some(collect), list));
            for handle in agents {
                let number = |attribute| {
                    let (attribute, mut value) = (hsa_agent_info_t(attribute), 0u32);
                    call!(
                        runtime,
                        CoreApiTable.hsa_agent_get_info_fn(
                            handle,
                            attribute,
                            (&raw mut value).cast()
                        )
                    );
                    Ok(value)
                };
                match hsa_device_type_t(number(HSA_AGENT_INFO_DEVICE.0)?) {
                    HSA_DEVICE_TYPE_CPU if it.cpu.handle == 0 => it.cpu = handle,
                    HSA_DEVICE_TYPE_GPU
                        if u64::from(number(HSA_AMD_AGENT_INFO_DRIVER_UID.0)?)
                            == agent.gpu_id() =>
                    {
                        it.gpu = handle
                    }
                    _ => {}
                }
            }
            ensure!(
                it.gpu.handle != 0,
                "the runtime does not offer this GPU; install a ROCm that is as new as it"
            );

            let (rounding, kind) =
                (HSA_DEFAULT_FLOAT_ROUNDING_MODE_DEFAULT, HSA_QUEUE_TYPE_MULTI.0);
            let (object, any) = (HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT, u32::MAX);
            call!(
                runtime,
                CoreApiTable.hsa_code_object_reader_create_from_memory_fn(
                    code.as_ptr().cast(),
                    code.len(),
                    &mut reader
                )
            );
            call!(
                runtime,
                CoreApiTable.hsa_executable_create_alt_fn(
                    HSA_PROFILE_FULL,
                    rounding,
                    null(),
                    &mut executable
                )
            );
            call!(
                runtime,
                CoreApiTable.hsa_executable_load_agent_code_object_fn(
                    executable,
                    it.gpu,
                    reader,
                    null(),
                    null_mut()
                )
            );
            call!(runtime, CoreApiTable.hsa_executable_freeze_fn(executable, null()));
            call!(
                runtime,
                CoreApiTable.hsa_executable_get_symbol_by_name_fn(
                    executable,
                    c"spin.kd".as_ptr(),
                    &it.gpu,
                    &mut symbol
                )
            );
            call!(
                runtime,
                CoreApiTable.hsa_executable_symbol_get_info_fn(
                    symbol,
                    object,
                    (&raw mut it.kernel).cast()
                )
            );
            call!(runtime, CoreApiTable.hsa_signal_create_fn(1, 0, null(), &mut it.done));
            call!(
                runtime,
                CoreApiTable.hsa_queue_create_fn(
                    it.gpu,
                    RING_PACKETS,
                    kind,
                    None,
                    null_mut(),
                    any,
                    any,
                    &mut it.queue
                )
            );
        }
        it.arguments = it.allocate(it.cpu, 4096)?;
        Ok(it)
    }

    /// Memory of `owner`'s that the GPU can reach.
    fn allocate(&self, owner: hsa_agent_t, bytes: usize) -> Result<*mut c_void> {
        let wanted = match owner == self.cpu {
            true => HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT,
            false => HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED,
        };
        let (runtime, mut pools, mut address) =
            (self.runtime, Vec::<hsa_amd_memory_pool_t>::new(), null_mut());
        // SAFETY: every handle is alive, and the flags are 32 bits wide.
        unsafe {
            call!(
                runtime,
                AmdExtTable.hsa_amd_agent_iterate_memory_pools_fn(
                    owner,
                    Some(collect),
                    (&raw mut pools).cast()
                )
            );
            let get_info = function!(runtime, AmdExtTable.hsa_amd_memory_pool_get_info_fn);
            let fits = |pool: &hsa_amd_memory_pool_t| {
                let mut flags = 0u32;
                get_info(*pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, (&raw mut flags).cast());
                flags & wanted.0 != 0
            };
            let pool = pools.into_iter().find(fits).context("the runtime offers no memory")?;
            call!(
                runtime,
                AmdExtTable.hsa_amd_memory_pool_allocate_fn(pool, bytes, 0, &mut address)
            );
            call!(
                runtime,
                AmdExtTable.hsa_amd_agents_allow_access_fn(1, &self.gpu, null(), address)
            );
        }
        Ok(address)
    }

    /// Runs `work`, which is given a signal to complete, and waits for that.
    fn wait_for(&self, work: impl FnOnce(hsa_signal_t) -> Result<()>) -> Result<()> {
        let wait = function!(self.runtime, CoreApiTable.hsa_signal_wait_scacquire_fn);
        // SAFETY: the signal is alive.
        unsafe {
            function!(self.runtime, CoreApiTable.hsa_signal_store_screlease_fn)(self.done, 1);
            work(self.done)?;
            while wait(self.done, HSA_SIGNAL_CONDITION_LT, 1, u64::MAX, HSA_WAIT_STATE_BLOCKED) >= 1
            {
            }
        }
        Ok(())
    }

    /// Launches so many kernels of so many waves, and waits for them. Only the last has a signal.
    pub(super) fn run(&self, kernels: u64, waves: u32) -> Result<()> {
        (1..kernels).try_for_each(|_| self.launch(waves, hsa_signal_t::default()))?;
        self.wait_for(|done| self.launch(waves, done))
    }

    fn launch(&self, waves: u32, completion_signal: hsa_signal_t) -> Result<()> {
        let reserve = function!(self.runtime, CoreApiTable.hsa_queue_add_write_index_relaxed_fn);
        let read_index =
            function!(self.runtime, CoreApiTable.hsa_queue_load_read_index_scacquire_fn);
        let ring = function!(self.runtime, CoreApiTable.hsa_signal_store_screlease_fn);
        let one_dimension = 1 << 16;
        let header = HSA_PACKET_TYPE_KERNEL_DISPATCH.0
            | 1 << HSA_PACKET_HEADER_BARRIER.0
            | HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE.0
            | HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE.0
            | one_dimension;
        let packet = hsa_kernel_dispatch_packet_t {
            workgroup_size_x: WORKGROUP,
            workgroup_size_y: 1,
            workgroup_size_z: 1,
            grid_size_x: waves * u32::from(WORKGROUP),
            grid_size_y: 1,
            grid_size_z: 1,
            kernel_object: self.kernel,
            kernarg_address: self.arguments,
            completion_signal,
            ..Default::default()
        };
        // SAFETY: the slot is ours once the read index has passed its last use, and until it has its header.
        unsafe {
            let hsa_queue_t { base_address, doorbell_signal, size, .. } = *self.queue;
            let index = reserve(self.queue, 1);
            while index >= read_index(self.queue) + u64::from(size) {
                std::thread::yield_now();
            }
            let slot = base_address.cast::<u32>().add(16 * (index % u64::from(size)) as usize);
            slot.add(1).copy_from_nonoverlapping((&raw const packet).cast::<u32>().add(1), 15);
            AtomicU32::from_ptr(slot).store(header, Ordering::Release);
            ring(doorbell_signal, index as i64);
        }
        Ok(())
    }

    /// Runs one kernel, and says when it ran as the runtime tells a program that times itself.
    pub(super) fn run_timed(&self, waves: u32) -> Result<Range<u64>> {
        let (runtime, mut time) = (self.runtime, hsa_amd_profiling_dispatch_time_t::default());
        // SAFETY: every handle is alive.
        unsafe {
            call!(runtime, AmdExtTable.hsa_amd_profiling_set_profiler_enabled_fn(self.queue, 1));
            self.run(1, waves)?;
            call!(
                runtime,
                AmdExtTable.hsa_amd_profiling_get_dispatch_time_fn(self.gpu, self.done, &mut time)
            );
        }
        let rate = u128::from(self.ticks_per_second()?.max(1));
        let nanoseconds = |ticks| (u128::from(ticks) * 1_000_000_000 / rate) as u64;
        Ok(nanoseconds(time.start)..nanoseconds(time.end))
    }

    /// One call of `hsa_system_get_info`.
    pub(super) fn ticks_per_second(&self) -> Result<u64> {
        let (attribute, mut rate) = (HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, 0u64);
        // SAFETY: the attribute has this type.
        unsafe {
            call!(
                self.runtime,
                CoreApiTable.hsa_system_get_info_fn(attribute, (&raw mut rate).cast())
            )
        };
        Ok(rate)
    }

    /// Copies [`COPY_BYTES`] to the GPU and back, and sees that they are the same.
    pub(super) fn copy_both_ways(&self) -> Result<()> {
        let sent: Vec<u8> = (0..COPY_BYTES).map(|index| (index % 251) as u8).collect();
        let place = |owner| self.allocate(owner, COPY_BYTES).map(|address| (address, owner));
        let stops = [place(self.cpu)?, place(self.gpu)?, place(self.cpu)?];
        // SAFETY: each block has that size, and the first and the last are the host's.
        unsafe {
            stops[0].0.copy_from(sent.as_ptr().cast(), COPY_BYTES);
            for &[(from, source), (to, destination)] in stops.array_windows() {
                self.wait_for(|done| {
                    call!(
                        self.runtime,
                        AmdExtTable.hsa_amd_memory_async_copy_fn(
                            to,
                            destination,
                            from,
                            source,
                            COPY_BYTES,
                            0,
                            null(),
                            done
                        )
                    );
                    Ok(())
                })?;
            }
            let received = std::slice::from_raw_parts(stops[2].0.cast::<u8>(), COPY_BYTES);
            ensure!(received == sent, "bytes that were copied to the GPU and back have changed");
        }
        Ok(())
    }
}
