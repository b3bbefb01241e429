//! Has the library build packets in our memory, and learns where each sample will be written.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR, HSA_STATUS_SUCCESS, hsa_status_t};
use rocprof_core::Agent;
use rocprof_core::internal::service::{GpuMemory, Launch, Packet, Placement, Runtime};
use rocprof_os::leak;

use super::selection::{Route, Sample};
use super::{Aql, Selection, check, unusable};
use crate::{Error, Result};

/// Written with its index into each slot of the results, to see where the library looks.
const MARK: u64 = 0x5eed << 32;

/// A buffer that the CPU can read and write.
///
/// # Safety
/// The address must be aligned to 8 bytes, and be good for the size asked for until the value is dropped.
pub(crate) unsafe trait Memory {
    fn address(&mut self) -> *mut u8;
}

// SAFETY: the allocation is page-aligned, and only host memory is asked for.
unsafe impl Memory for GpuMemory {
    fn address(&mut self) -> *mut u8 {
        self.as_ptr()
    }
}

/// Each packet waits for the work before it.
fn finished(packet: hsa_ext_amd_aql_pm4_packet_t) -> Packet {
    Packet(internal::words(packet)).after_earlier_packets()
}

/// The packets of a set of counters, and the buffers that they use. They can be run again and again.
pub(crate) struct Packets<M> {
    pub(crate) start: Packet,
    pub(crate) read: Packet,
    pub(crate) stop: Packet,
    results: *const u64,
    routes: Vec<Route>,
    _buffers: Vec<M>,
}

// SAFETY: `results` points into one of the buffers, which go where the value goes.
unsafe impl<M: Send> Send for Packets<M> {}
// SAFETY: through a shared reference the results are only read.
unsafe impl<M: Sync> Sync for Packets<M> {}

impl Packets<GpuMemory> {
    /// Has a kernel counted, and returns what must be kept until its completion. Dropping that frees
    /// nothing, since a completion that is dropped does not say that the GPU is done with the packets.
    pub(crate) fn surround(self: Arc<Self>, launch: &mut Launch) -> ManuallyDrop<Arc<Self>> {
        // SAFETY: the result keeps the buffers alive.
        unsafe {
            launch.before(&[self.start]);
            launch.after(&[self.read, self.stop]);
        }
        ManuallyDrop::new(self)
    }
}

impl<M> Packets<M> {
    /// Copies what the read packet left into a program's array.
    pub(crate) fn read(&self, array: &mut [f64]) {
        for &Route { slot, place } in &self.routes {
            // SAFETY: `build` found the slot within the results. The GPU writes them, hence volatile.
            array[place as usize] =
                unsafe { self.results.add(slot as usize).read_volatile() } as f64;
        }
    }
}

pub(super) struct Built<M> {
    packets: Packets<M>,
    pub(super) samples: Vec<Sample>,
}

struct Allocator<M, A> {
    allocate: A,
    buffers: Vec<M>,
    results: Option<(*mut u64, usize)>,
    error: Option<Error>,
}

impl Aql {
    /// `allocate` is given a size in bytes.
    pub(crate) fn packets<M: Memory>(
        &self,
        selection: &Selection,
        allocate: impl FnMut(usize) -> Result<M>,
    ) -> Result<Packets<M>> {
        let Built { packets, samples } = self.build(selection.events(), allocate)?;
        Ok(Packets { routes: selection.routes(&samples).ok_or(Error::UnknownLayout)?, ..packets })
    }

    pub(super) fn build<M: Memory, A: FnMut(usize) -> Result<M>>(
        &self,
        events: &[aqlprofile_pmc_event_t],
        allocate: A,
    ) -> Result<Built<M>> {
        let profile = aqlprofile_pmc_profile_t {
            agent: self.agent,
            events: events.as_ptr(),
            event_count: events.len() as u32,
        };
        let mut allocator = Allocator { allocate, buffers: Vec::new(), results: None, error: None };
        let (mut handle, mut commands) =
            (aqlprofile_handle_t::default(), aqlprofile_pmc_aql_packets_t::default());
        // SAFETY: the callbacks get the allocator that they expect. Only `allocate` uses it, during this call.
        let created = unsafe {
            let (allocate, user) = (allocate_for_library::<M, A>, (&raw mut allocator).cast());
            let create = self.library.aqlprofile_pmc_create_packets;
            create(
                &mut handle,
                &mut commands,
                profile,
                Some(allocate),
                Some(internal::keep),
                Some(copy),
                user,
            )
        };
        allocator.error.map_or_else(|| check("aqlprofile_pmc_create_packets", created), Err)?;

        let (results, slots) = allocator.results.unwrap_or((std::ptr::dangling_mut(), 0));
        let mut samples: Vec<Sample> = Vec::new();
        // SAFETY: the results have `slots` words, which no GPU is using yet, and the handle is live.
        let iterated = unsafe {
            (0..slots).for_each(|slot| results.add(slot).write_volatile(MARK + slot as u64));
            let status = (self.library.aqlprofile_pmc_iterate_data)(
                handle,
                Some(note_sample),
                (&raw mut samples).cast(),
            );
            // Some counters fill only the low half of their slot.
            (0..slots).for_each(|slot| results.add(slot).write_volatile(0));
            (self.library.aqlprofile_pmc_delete_packets)(handle);
            status
        };
        check("aqlprofile_pmc_iterate_data", iterated)?;
        for sample in &mut samples {
            sample.slot = sample
                .slot
                .checked_sub(MARK)
                .filter(|&slot| slot < slots as u64)
                .ok_or(Error::UnknownLayout)?;
        }
        let [start, read, stop] =
            [commands.start_packet, commands.read_packet, commands.stop_packet].map(finished);
        Ok(Built {
            packets: Packets {
                start,
                read,
                stop,
                results,
                routes: Vec::new(),
                _buffers: allocator.buffers,
            },
            samples,
        })
    }
}

/// The packet that makes the work of the queue it runs on count. Its commands last as long as the runtime.
pub(crate) fn enabling_packet(runtime: &'static Runtime, gpu: &Agent) -> Result<Packet> {
    let agent =
        runtime.handle(gpu.id()).ok_or_else(|| Error::HiddenGpu { agent: gpu.to_string() })?;
    // SAFETY: services are only given a runtime that is up.
    let library = unsafe { internal::for_runtime(gpu.name(), runtime.core(), runtime.handles()) };
    // The program's queues may run the packet at any later time.
    let allocate = |bytes| Ok(leak(runtime.allocate(gpu, Placement::Host, bytes)?).as_ptr());
    // SAFETY: the library is that agent's, and the memory is the host's.
    let words =
        unsafe { internal::enabling_packet(library.map_err(unusable)?, agent, allocate, check) };
    Ok(Packet(words?).after_earlier_packets())
}

unsafe extern "C" fn allocate_for_library<M: Memory, A: FnMut(usize) -> Result<M>>(
    address: *mut *mut c_void,
    bytes: u64,
    needs: aqlprofile_buffer_desc_flags_t,
    user: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `build` passed its allocator.
    let allocator = unsafe { &mut *user.cast::<Allocator<M, A>>() };
    let for_results = needs.memory_hint() == AQLPROFILE_MEMORY_HINT_DEVICE_UNCACHED;
    match (allocator.allocate)((bytes as usize).max(1)) {
        Ok(mut buffer) => {
            if for_results {
                allocator.results =
                    Some((buffer.address().cast(), bytes as usize / size_of::<u64>()));
            }
            // SAFETY: the library passes a place for the address.
            unsafe { address.write(buffer.address().cast()) };
            allocator.buffers.push(buffer);
            HSA_STATUS_SUCCESS
        }
        Err(error) => {
            allocator.error = Some(error);
            HSA_STATUS_ERROR
        }
    }
}

unsafe extern "C" fn copy(
    to: *mut c_void,
    from: *const c_void,
    bytes: usize,
    _user: *mut c_void,
) -> hsa_status_t {
    if bytes > 0 {
        // SAFETY: the library copies its commands into a buffer of ours, which the CPU can write.
        unsafe { to.cast::<u8>().copy_from_nonoverlapping(from.cast(), bytes) };
    }
    HSA_STATUS_SUCCESS
}

unsafe extern "C" fn note_sample(
    event: aqlprofile_pmc_event_t,
    _id: u64,
    slot: u64,
    user: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `build` passed its list.
    unsafe { &mut *user.cast::<Vec<Sample>>() }.push(Sample { event, slot });
    HSA_STATUS_SUCCESS
}
