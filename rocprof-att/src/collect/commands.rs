//! The packets that aqlprofile builds, and the memory that they use.

use std::ffi::c_void;
use std::sync::{Arc, Mutex};

use aqlprofile_sys::*;
use hsa_sys::*;
use rocprof_core::internal::service::{
    Completion, GpuMemory, Launch, OncePerQueue, OwnQueue, Packet, Placement, Runtime,
};
use rocprof_core::{Agent, CodeObject, Result};

use super::{Engine, Error, lock};

/// What a missing function counts as, though [`check_library`] has seen that none is missing.
const ABSENT: hsa_status_t = HSA_STATUS_ERROR_NOT_INITIALIZED;

/// Succeeds if aqlprofile is installed and has thread trace.
pub(super) fn check_library() -> Result<(), Error> {
    let library = Library::get().map_err(unusable)?;
    let is_complete = library.aqlprofile_att_create_packets.is_some()
        && library.aqlprofile_att_delete_packets.is_some()
        && library.aqlprofile_att_iterate_data.is_some()
        && library.aqlprofile_att_codeobj_marker.is_some();
    let too_old = || unusable("this aqlprofile has no thread trace; install that of a newer ROCm");
    is_complete.then_some(()).ok_or_else(too_old)
}

fn unusable(cause: impl ToString) -> Error {
    Error::NoLibrary(cause.to_string())
}

fn check(function: &'static str, status: hsa_status_t) -> Result<()> {
    match status {
        HSA_STATUS_SUCCESS => Ok(()),
        _ => Err(rocprof_core::Error::Runtime { function, status: status.0 }),
    }
}

/// A GPU in one life of the runtime.
#[derive(Clone, Copy)]
pub(super) struct Gpu {
    runtime: &'static Runtime,
    agent: &'static Agent,
    handle: hsa_agent_t,
    library: &'static Library,
}

impl Gpu {
    /// `None` for a GPU that is hidden from the runtime, and so runs none of this process's kernels.
    pub(super) fn new(runtime: &'static Runtime, agent: &'static Agent) -> Result<Option<Self>> {
        let Some(handle) = runtime.handle(agent.id()) else { return Ok(None) };
        // SAFETY: services are only given a runtime that is up.
        let library =
            unsafe { internal::for_runtime(agent.name(), runtime.core(), runtime.handles()) };
        let library = library.map_err(unusable)?;
        // The last traces must be read before the library's destructors run.
        rocprof_core::internal::host::finalize_before_the_runtime();
        Ok(Some(Self { runtime, agent, handle, library }))
    }

    /// Makes queues count. A start packet does that only for the queue that runs it.
    pub(super) fn enable_counting(self) -> Result<OncePerQueue> {
        let Self { runtime, agent, handle, library } = self;
        let allocate =
            |bytes| Ok(rocprof_os::leak(runtime.allocate(agent, Placement::Host, bytes)?).as_ptr());
        // SAFETY: the library is that agent's, and the memory is the host's and never freed.
        unsafe {
            let words = internal::enabling_packet(library, handle, allocate, check)?;
            Ok(OncePerQueue::new(Packet(words).after_earlier_packets()))
        }
    }
}

/// What the library's callbacks are given.
struct Allocator {
    gpu: Gpu,
    buffers: Mutex<Vec<GpuMemory>>,
    /// The library ignores the status of a copy, and loses the cause of a failed allocation.
    failure: Mutex<Option<rocprof_core::Error>>,
}

impl Allocator {
    fn take_failure(&self) -> Result<()> {
        lock(&self.failure).take().map_or(Ok(()), Err)
    }
}

/// Something that the library has built. The GPU must be done with it when it is dropped.
struct Built {
    handle: aqlprofile_handle_t,
    /// Boxed, because the library keeps its address.
    allocator: Box<Allocator>,
}

impl Built {
    fn new(
        gpu: Gpu,
        function: &'static str,
        build: impl FnOnce(&mut aqlprofile_handle_t, *mut c_void) -> Option<hsa_status_t>,
    ) -> Result<Self> {
        let allocator =
            Box::new(Allocator { gpu, buffers: Mutex::default(), failure: Mutex::default() });
        let mut handle = aqlprofile_handle_t::default();
        let status = build(&mut handle, std::ptr::from_ref(&*allocator).cast_mut().cast());
        allocator.take_failure()?;
        check(function, status.unwrap_or(ABSENT))?;
        Ok(Self { handle, allocator })
    }
}

impl Drop for Built {
    fn drop(&mut self) {
        let Gpu { runtime, library, .. } = self.allocator.gpu;
        // A forked child, or a process that is exiting, must leave the library alone.
        if let Some(delete) = library.aqlprofile_att_delete_packets.filter(|_| runtime.is_up()) {
            // SAFETY: the handle is live, and is not used again.
            unsafe { delete(self.handle) };
        }
    }
}

/// Each packet waits for the work before it.
fn finished(packet: hsa_ext_amd_aql_pm4_packet_t) -> Packet {
    Packet(internal::words(packet)).after_earlier_packets()
}

/// A trace buffer, and the packets that start and stop writing to it. They can be run again and again.
pub(super) struct Control {
    built: Built,
    start: Packet,
    stop: Packet,
}

impl Control {
    pub(super) fn new(gpu: Gpu, parameters: &[aqlprofile_att_parameter_t]) -> Result<Self> {
        let parameter_count = parameters.len() as u32;
        let profile = aqlprofile_att_profile_t {
            agent: gpu.handle,
            parameters: parameters.as_ptr(),
            parameter_count,
        };
        let mut packets = aqlprofile_att_control_aql_packets_t::default();
        let built = Built::new(gpu, "aqlprofile_att_create_packets", |handle, allocator| {
            let create = gpu.library.aqlprofile_att_create_packets?;
            // SAFETY: the runtime is up, and the callbacks get the allocator that they expect.
            Some(unsafe {
                create(
                    handle,
                    &mut packets,
                    profile,
                    Some(allocate),
                    Some(internal::keep),
                    Some(copy),
                    allocator,
                )
            })
        })?;
        Ok(Self {
            built,
            start: finished(packets.start_packet),
            stop: finished(packets.stop_packet),
        })
    }

    /// The streams of the last trace, and whether the library takes the buffer to have filled. The stop
    /// packet must have run.
    pub(super) fn read(&self) -> Result<(Vec<Engine>, bool)> {
        let Gpu { runtime, library, .. } = self.built.allocator.gpu;
        let iterate = library.aqlprofile_att_iterate_data.filter(|_| runtime.is_up());
        let mut engines = Vec::<Engine>::new();
        let list = (&raw mut engines).cast();
        // SAFETY: the handle is live, and the callback gets the list that it expects.
        let status = iterate.map(|it| unsafe { it(self.built.handle, Some(keep_stream), list) });
        self.built.allocator.take_failure()?;
        match status.unwrap_or(ABSENT) {
            HSA_STATUS_ERROR_OUT_OF_RESOURCES => Ok((engines, true)),
            status => check("aqlprofile_att_iterate_data", status).map(|()| (engines, false)),
        }
    }
}

/// When a code object came or went, relative to the trace.
#[derive(Clone, Copy)]
pub(super) enum Presence {
    LoadedBefore,
    Loaded,
    Unloaded,
}

/// A packet that writes a code object's id and addresses into a running trace.
pub(super) struct LoadMarker {
    _built: Built,
    packet: Packet,
}

impl LoadMarker {
    pub(super) fn new(gpu: Gpu, object: &CodeObject, presence: Presence) -> Result<Self> {
        let flags = match presence {
            Presence::LoadedBefore => aqlprofile_att_codeobj_data_t::FROM_START,
            Presence::Loaded => 0,
            Presence::Unloaded => aqlprofile_att_codeobj_data_t::IS_UNLOAD,
        };
        // Decoders subtract the load marker's address to get ELF addresses.
        let addr = object.load_delta() as u64;
        let size = object.addresses().end.wrapping_sub(addr);
        let data =
            aqlprofile_att_codeobj_data_t { id: object.id(), addr, size, agent: gpu.handle, flags };
        let mut packet = hsa_ext_amd_aql_pm4_packet_t::default();
        let built = Built::new(gpu, "aqlprofile_att_codeobj_marker", |handle, allocator| {
            let create = gpu.library.aqlprofile_att_codeobj_marker?;
            // SAFETY: the runtime is up, and the callbacks get the allocator that they expect.
            Some(unsafe {
                create(&mut packet, handle, data, Some(allocate), Some(internal::keep), allocator)
            })
        })?;
        Ok(Self { _built: built, packet: finished(packet) })
    }
}

/// Packets, with all that they refer to.
#[derive(Default)]
pub(super) struct Sequence {
    packets: Vec<Packet>,
    owners: Vec<Arc<dyn Send + Sync>>,
}

impl Sequence {
    pub(super) fn start(control: &Arc<Control>) -> Self {
        Self { packets: vec![control.start], owners: vec![control.clone()] }
    }

    pub(super) fn stop(control: &Arc<Control>) -> Self {
        Self { packets: vec![control.stop], owners: vec![control.clone()] }
    }

    pub(super) fn then(mut self, load_marker: Arc<LoadMarker>) -> Self {
        self.packets.push(load_marker.packet);
        self.owners.push(load_marker);
        self
    }

    /// Returns when the GPU has run the packets.
    pub(super) fn run(self, queue: &mut OwnQueue) -> Result<()> {
        // SAFETY: the library built the packets. What they refer to is leaked unless they have run.
        let ran = unsafe { queue.submit(&self.packets) }.and_then(|()| queue.wait());
        ran.inspect_err(|_| std::mem::forget(self))
    }
}

/// Puts `before` and `after` around a kernel, and has `finish` called when all have run.
pub(super) fn surround(
    launch: &mut Launch<'_>,
    [before, after]: [Sequence; 2],
    finish: impl FnOnce(&Completion<'_>) + Send + 'static,
) {
    // SAFETY: the library built the packets. What they refer to is freed only after the completion;
    // without one it is leaked, since the GPU may yet run them.
    unsafe {
        launch.before(&before.packets);
        launch.after(&after.packets);
    }
    let in_use = std::mem::ManuallyDrop::new([before, after]);
    launch.on_completion(move |completion| {
        finish(completion);
        drop(std::mem::ManuallyDrop::into_inner(in_use));
    });
}

unsafe extern "C" fn allocate(
    address: *mut *mut c_void,
    bytes: u64,
    flags: aqlprofile_buffer_desc_flags_t,
    allocator: *mut c_void,
) -> hsa_status_t {
    // SAFETY: the library passes back our allocator.
    let Allocator { gpu, buffers, failure } = unsafe { &*allocator.cast::<Allocator>() };
    let placement = if flags.host_access() { Placement::Host } else { Placement::Device };
    match gpu.runtime.allocate(gpu.agent, placement, bytes as usize) {
        Ok(memory) => {
            // SAFETY: `address` is the library's output, and host memory has `bytes` bytes. It is
            // cleared because the library also reads the status of engines that write none.
            unsafe {
                address.write(memory.as_ptr().cast());
                if placement == Placement::Host {
                    memory.as_ptr().write_bytes(0, memory.size());
                }
            }
            lock(buffers).push(memory);
            HSA_STATUS_SUCCESS
        }
        Err(cause) => {
            *lock(failure) =
                Some(Error::NoMemory { agent: gpu.agent.to_string(), bytes, cause }.into());
            HSA_STATUS_ERROR_OUT_OF_RESOURCES
        }
    }
}

unsafe extern "C" fn copy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    allocator: *mut c_void,
) -> hsa_status_t {
    // SAFETY: the library passes back our allocator.
    let Allocator { gpu, failure, .. } = unsafe { &*allocator.cast::<Allocator>() };
    let copy = gpu.runtime.core().hsa_memory_copy_fn;
    // SAFETY: the library passes two ranges of `bytes` bytes.
    let status = copy.map_or(ABSENT, |copy| unsafe { copy(to, from, bytes) });
    if let Err(error) = check("hsa_memory_copy", status) {
        *lock(failure) = Some(error);
    }
    status
}

/// The stream is copied, because only after the last one does the library say whether they are whole.
unsafe extern "C" fn keep_stream(
    index: u32,
    stream: *mut c_void,
    bytes: u64,
    engines: *mut c_void,
) -> hsa_status_t {
    // SAFETY: the library passes back our list, and a stream of `bytes` bytes.
    unsafe {
        let bytes = if bytes == 0 {
            &[]
        } else {
            std::slice::from_raw_parts(stream.cast::<u8>(), bytes as usize)
        };
        (*engines.cast::<Vec<Engine>>()).push(Engine { index, bytes: bytes.to_vec() });
    }
    HSA_STATUS_SUCCESS
}
