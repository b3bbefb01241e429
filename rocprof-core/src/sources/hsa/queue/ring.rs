//! A queue's packets and indices, in the memory that the host shares with the GPU.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicU16, AtomicU32, AtomicU64, fence};

use hsa_sys::*;

use crate::agent::AgentKind;
use crate::runtime::{Packet, Runtime, Signal};

const INVALID: u16 = HSA_PACKET_TYPE_INVALID.0 as u16;

/// It must be dropped before the runtime frees the queue.
pub(super) struct Ring {
    store_signal: Option<unsafe extern "C-unwind" fn(hsa_signal_t, i64)>,
    queue: *mut amd_queue_t,
    packets: *mut Packet,
    size: u64,
    /// Writes cross the bus and may overtake each other, and no locked instruction may be used.
    on_device: bool,
}

// SAFETY: a queue is made for use from any thread.
unsafe impl Send for Ring {}

/// What a slot was found to hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::sources::hsa) enum Sight {
    /// The packet, which the GPU has not finished with.
    Waiting,
    /// The packet without its header: the GPU did not wait for the doorbell.
    Taken,
    /// Perhaps a later packet.
    Overwritten,
}

impl Ring {
    /// # Safety
    /// `queue` must be a live AQL queue of `runtime`, and outlive the result.
    pub(super) unsafe fn new(runtime: &Runtime, queue: *mut hsa_queue_t) -> Self {
        // SAFETY: the caller vouches for the queue, and these fields never change.
        let (packets, size) = unsafe { ((*queue).base_address, (*queue).size) };
        let on_device = runtime.owner(packets).is_some_and(|owner| owner.kind() == AgentKind::Gpu);
        let store_signal = runtime.core.hsa_signal_store_screlease_fn;
        Self {
            store_signal,
            queue: queue.cast(),
            packets: packets.cast(),
            size: size.into(),
            on_device,
        }
    }

    #[inline(always)]
    pub(super) fn raw(&self) -> *mut hsa_queue_t {
        self.queue.cast()
    }

    #[inline(always)]
    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn is_on_device(&self) -> bool {
        self.on_device
    }

    #[inline(always)]
    fn indices(&self) -> [&AtomicU64; 2] {
        // SAFETY: the queue is alive, and everybody treats these fields as atomic.
        unsafe {
            [&raw mut (*self.queue).read_dispatch_id, &raw mut (*self.queue).write_dispatch_id]
                .map(|index| AtomicU64::from_ptr(index))
        }
    }

    #[inline(always)]
    pub(super) fn read_index(&self) -> u64 {
        self.indices()[0].load(Acquire)
    }

    #[inline(always)]
    pub(super) fn write_index(&self) -> u64 {
        self.indices()[1].load(Acquire)
    }

    /// For a ring of which we are the only producer.
    pub(super) fn set_write_index(&self, index: u64) {
        self.indices()[1].store(index, Release);
    }

    /// For a ring of which we are the only consumer.
    pub(super) fn set_read_index(&self, index: u64) {
        self.indices()[0].store(index, Release);
    }

    #[inline(always)]
    pub(super) fn ring(&self, value: u64) {
        if let Some(store) = self.store_signal {
            // SAFETY: the queue is alive.
            unsafe { store((*self.raw()).doorbell_signal, value as i64) };
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        // SAFETY: the queue is alive.
        let properties = unsafe { (&raw const (*self.queue).queue_properties).read_volatile() };
        properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING.0 as u32 != 0
    }

    #[inline(always)]
    pub(super) fn position(&self, slot: u64) -> u64 {
        slot & (self.size - 1)
    }

    #[inline(always)]
    fn at(&self, slot: u64) -> *mut Packet {
        self.packets.wrapping_add(self.position(slot) as usize)
    }

    /// The packet at the position of `slot`, and whether its header is valid.
    #[inline(always)]
    pub(super) fn read(&self, slot: u64) -> (Packet, bool) {
        if self.on_device {
            fence(SeqCst);
        }
        // SAFETY: the slot lies in the ring. Its header is read first, and counts even if the GPU
        // clears it meanwhile.
        unsafe {
            let header = AtomicU32::from_ptr(self.at(slot).cast()).load(Acquire);
            let mut packet = self.at(slot).read_volatile();
            packet.0[0] = packet.0[0] & !u64::from(u32::MAX) | u64::from(header);
            (packet, header as u8 != INVALID as u8)
        }
    }

    /// The packet of a claimed slot, unless it may not have been written yet. `is_rung` says that its
    /// producer has rung the doorbell for it.
    #[inline(always)]
    pub(super) fn look(&self, slot: u64, is_rung: bool) -> Option<(Packet, Sight)> {
        let read = self.read_index();
        if slot >= read + self.size {
            return None;
        }
        let (packet, is_valid) = self.read(slot);
        let sight = match self.read_index() > slot {
            false if is_valid => Sight::Waiting,
            false if !is_rung => return None,
            true if self.is_lapped(slot) => Sight::Overwritten,
            _ => Sight::Taken,
        };
        Some((packet, sight))
    }

    /// What tracing needs of that packet, if the GPU had not reached it a moment ago. Attaching a signal
    /// tells for certain.
    #[inline(always)]
    pub(super) fn peek(&self, slot: u64) -> Option<Packet> {
        if slot.wrapping_sub(self.read_index()) >= self.size {
            return None;
        }
        if self.on_device {
            fence(SeqCst);
        }
        // SAFETY: the slot lies in the ring. Its first word is read first, and whole.
        let word = |index| unsafe { AtomicU64::from_ptr(self.at(slot).cast::<u64>().add(index)) };
        let first = word(0).load(Acquire);
        let [second, third, segments, kernel, signal] =
            [1, 2, 3, 4, 7].map(|it| word(it).load(Relaxed));
        (first as u8 != INVALID as u8)
            .then_some(Packet([first, second, third, segments, kernel, 0, 0, signal]))
    }

    /// Whether the position of `slot` has been reserved again.
    #[inline(always)]
    pub(super) fn is_lapped(&self, slot: u64) -> bool {
        self.write_index() > slot + self.size
    }

    /// Gives the packet in `slot`, which has no completion signal, one of ours. If that fails the GPU
    /// may have the signal all the same, for a later packet.
    #[inline(always)]
    pub(super) fn attach(&self, slot: u64, ours: Signal) -> bool {
        self.swap_signal(slot, hsa_signal_t::default(), ours.0)
            && !(self.is_lapped(slot) && self.read_index() > slot)
    }

    /// Puts `new` in place of the completion signal `old`, unless the GPU has passed the slot or it has
    /// another signal by now.
    #[inline(always)]
    pub(super) fn swap_signal(&self, slot: u64, old: hsa_signal_t, new: hsa_signal_t) -> bool {
        self.read_index() <= slot && self.replace_signal(slot, old, new)
    }

    /// The same wherever the GPU is.
    #[inline(always)]
    pub(super) fn replace_signal(&self, slot: u64, old: hsa_signal_t, new: hsa_signal_t) -> bool {
        // SAFETY: the word lies in the ring.
        let word = unsafe { AtomicU64::from_ptr(&raw mut (*self.at(slot)).0[7]) };
        if !self.on_device {
            return word.compare_exchange(old.handle, new.handle, AcqRel, Relaxed).is_ok();
        }
        // A plain store could hit the next packet at this position, and take its signal from the program.
        let is_safe = !self.is_lapped(slot) && word.load(Relaxed) == old.handle;
        if is_safe {
            word.store(new.handle, Relaxed);
            fence(SeqCst);
        }
        is_safe
    }

    /// Fills a free slot of a ring of which we are the only producer.
    pub(super) fn write(&self, slot: u64, Packet([first, body @ ..]): Packet) {
        let words = self.at(slot).cast::<u64>();
        // SAFETY: the slot lies in the ring, and is ours until it has its header.
        unsafe {
            words.add(1).cast::<[u64; 7]>().write_volatile(body);
            if self.on_device {
                fence(SeqCst);
            }
            AtomicU64::from_ptr(words).store(first, Release);
        }
    }

    /// Frees a slot of a ring of which we are the only consumer.
    pub(super) fn invalidate(&self, slot: u64) {
        // SAFETY: the header lies in the ring.
        unsafe { AtomicU16::from_ptr(self.at(slot).cast()) }.store(INVALID, Release);
    }
}
