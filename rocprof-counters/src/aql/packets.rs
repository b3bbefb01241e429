//! Has the library build packets in our memory, and learns where each sample will be written.

use std::collections::HashMap;
use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Arc;

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_ERROR, HSA_STATUS_SUCCESS, hsa_agent_t, hsa_status_t};

use rocprof_core::internal::service::{GpuMemory, Launch, Packet};

use super::{Aql, check, event};
use crate::hardware::LOW_RESOLUTION_ACCUMULATOR;
use crate::{Accumulation, Error, Gpu, Input, Result};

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

/// The library leaves the header to us. Each packet waits for the work before it.
fn finished(mut packet: hsa_ext_amd_aql_pm4_packet_t) -> Packet {
    (packet.header, packet.completion_signal) = Default::default();
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { std::mem::transmute::<hsa_ext_amd_aql_pm4_packet_t, Packet>(packet) }
        .after_earlier_packets()
}

/// The events to program, in order, and where their values go.
pub(crate) struct Selection {
    events: Vec<aqlprofile_pmc_event_t>,
    /// For each event, its input's values in the program's array, unless it only feeds an accumulator.
    targets: Vec<Option<std::ops::Range<usize>>>,
    values: usize,
}

impl Selection {
    pub(crate) fn new(gpu: &Gpu, inputs: &[Input]) -> Result<Self> {
        let mut selection = Self { events: Vec::new(), targets: Vec::new(), values: 0 };
        let same_event = |a: &Input, b: &Input| (a.block.id, a.number) == (b.block.id, b.number);
        let mut plain: Vec<_> =
            inputs.iter().filter(|input| input.accumulation.is_none()).collect();
        // An accumulator adds up the counter before it. The library's own flag would misplace it when
        // one event is accumulated both ways.
        for input in inputs {
            let accumulator = match (input.accumulation, gpu.generation()) {
                (None, _) => continue,
                (Some(_), None) => {
                    return Err(Error::UnknownArchitecture {
                        architecture: gpu.architecture().into(),
                    });
                }
                (Some(Accumulation::LowResolution), _) => LOW_RESOLUTION_ACCUMULATOR,
                (Some(Accumulation::HighResolution), Some(generation)) => {
                    generation.high_resolution_accumulator()
                }
            };
            let level = plain
                .iter()
                .position(|level| same_event(level, input))
                .map(|index| plain.remove(index));
            selection.add(input.block, input.number, level);
            selection.add(input.block, accumulator, Some(input));
        }
        plain.into_iter().for_each(|input| selection.add(input.block, input.number, Some(input)));
        Ok(selection)
    }

    fn add(&mut self, block: crate::Block, number: u32, input: Option<&Input>) {
        self.values += input.map_or(0, |input| input.values.range().len());
        for instance in 0..block.instances() {
            self.events.push(event(block.id, instance, number));
            self.targets.push(input.map(|input| input.values.range()));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.events.is_empty()
    }
}

/// The packets of a set of counters, and the buffers that they use. They can be run again and again.
pub(crate) struct Packets<M> {
    pub(crate) start: Packet,
    pub(crate) read: Packet,
    pub(crate) stop: Packet,
    results: *const u64,
    /// A slot of the results, and the place in the program's array that it goes to.
    routes: Vec<(u32, u32)>,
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
        for &(slot, place) in &self.routes {
            // SAFETY: `build` found the slot within the results. The GPU writes them, hence volatile.
            array[place as usize] =
                unsafe { self.results.add(slot as usize).read_volatile() } as f64;
        }
    }
}

pub(super) struct Sample {
    event: aqlprofile_pmc_event_t,
    id: u64,
    /// As the library reports it, this is the slot's mark.
    slot: u64,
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
        let Built { mut packets, samples } = self.build(&selection.events, allocate)?;
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (event, target) in selection.events.iter().zip(&selection.targets) {
            places.entry(event).or_default().push(target);
        }
        // An event that is programmed twice reports each sample twice, in the same order.
        let mut repeats: HashMap<_, usize> = HashMap::new();
        for Sample { event, id, slot } in samples {
            let repeat = repeats.entry((event, id)).or_default();
            let target = places
                .get(&event)
                .and_then(|targets| targets.get(*repeat))
                .ok_or(Error::UnknownLayout)?;
            *repeat += 1;
            if let Some(values) = target {
                // Ids follow the order of reading, as shapes do. The library's coordinates do not always.
                let place = values.clone().nth(id as usize).ok_or(Error::UnknownLayout)?;
                packets.routes.push((slot as u32, place as u32));
            }
        }
        if packets.routes.len() == selection.values {
            Ok(packets)
        } else {
            Err(Error::UnknownLayout)
        }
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
                Some(keep),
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

    /// The packet that makes the work of the queue it runs on count, and its commands.
    pub(crate) fn enabling_packet<M: Memory>(
        &self,
        agent: hsa_agent_t,
        allocate: impl FnOnce(usize) -> Result<M>,
    ) -> Result<(Packet, M)> {
        const FUNCTION: &str = "hsa_ven_amd_aqlprofile_get_info";
        let missing = Error::Aqlprofile { function: FUNCTION, status: HSA_STATUS_ERROR.0 };
        let get_info = self.library.hsa_ven_amd_aqlprofile_get_info.ok_or(missing)?;
        let mut profile = hsa_ven_amd_aqlprofile_profile_t { agent, ..Default::default() };
        let question = HSA_VEN_AMD_AQLPROFILE_INFO_ENABLE_CMD;
        // SAFETY: without a command buffer, the library only stores the size that it needs.
        check(FUNCTION, unsafe { get_info(&mut profile, question, std::ptr::null_mut()) })?;
        let mut commands = allocate(profile.command_buffer.size as usize)?;
        profile.command_buffer.ptr = commands.address().cast();
        let mut packet = hsa_ext_amd_aql_pm4_packet_t::default();
        // SAFETY: the buffer has that size, and the answer is a packet.
        check(FUNCTION, unsafe { get_info(&mut profile, question, (&raw mut packet).cast()) })?;
        Ok((finished(packet), commands))
    }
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

/// The buffers outlive the library's handle.
extern "C" fn keep(_buffer: *mut c_void, _user: *mut c_void) {}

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
    id: u64,
    slot: u64,
    user: *mut c_void,
) -> hsa_status_t {
    // SAFETY: `build` passed its list.
    unsafe { &mut *user.cast::<Vec<Sample>>() }.push(Sample { event, id, slot });
    HSA_STATUS_SUCCESS
}
