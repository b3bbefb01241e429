//! Queues and their packets.

use std::ptr::null_mut;
use std::sync::atomic::{AtomicU32, Ordering};

use hsa_sys::*;

use super::{Agent, Hsa, Kernel, Memory, Signal, check, output};
use crate::hsa_fn;

/// An AQL packet, as its sixteen words. It has the barrier bit and system-wide fences.
#[derive(Clone, Copy, Debug)]
pub struct Packet(pub [u32; 16]);

impl Packet {
    const BARRIER_BIT: u32 = 1 << HSA_PACKET_HEADER_BARRIER.0;

    fn new(kind: hsa_packet_type_t) -> Self {
        let mut words = [0; 16];
        words[0] = kind.0
            | Self::BARRIER_BIT
            | HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE.0
            | HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE.0;
        Self(words)
    }

    pub(super) fn dispatch(kernel: &Kernel, arguments: u64) -> Self {
        let mut packet = Self::new(HSA_PACKET_TYPE_KERNEL_DISPATCH);
        let three_dimensions = 3 << 16;
        packet.0[0] |= three_dimensions;
        packet.0[6] = kernel.scratch_bytes;
        packet.0[7] = kernel.lds_bytes;
        packet.workgroup([64, 1, 1]).grid([64, 1, 1]).set(8, kernel.object).set(10, arguments)
    }

    /// A barrier that waits until up to five signals are all zero.
    pub fn barrier(after: &[&Signal]) -> Self {
        assert!(after.len() <= 5);
        let empty = Self::new(HSA_PACKET_TYPE_BARRIER_AND);
        (2..).step_by(2).zip(after).fold(empty, |p, (word, s)| p.set(word, s.raw().handle))
    }

    /// Sets the completion signal.
    pub fn signal(self, signal: &Signal) -> Self {
        self.set(14, signal.raw().handle)
    }

    /// Clears the barrier bit, so the packet need not wait for those before it.
    pub fn unordered(mut self) -> Self {
        self.0[0] &= !Self::BARRIER_BIT;
        self
    }

    /// Sets a dispatch's size, in work-items.
    pub fn grid(mut self, size: [u32; 3]) -> Self {
        self.0[3..6].copy_from_slice(&size);
        self
    }

    /// Sets a dispatch's workgroup size.
    pub fn workgroup(mut self, [x, y, z]: [u16; 3]) -> Self {
        self.0[1] = u32::from(x) | u32::from(y) << 16;
        self.0[2] = u32::from(z);
        self
    }

    /// Sets a dispatch's arguments, which lie in host memory.
    pub fn arguments(self, arguments: &Memory) -> Self {
        self.set(10, arguments.address())
    }

    fn set(mut self, word: usize, value: u64) -> Self {
        self.0[word] = value as u32;
        self.0[word + 1] = (value >> 32) as u32;
        self
    }
}

/// A queue that several threads may fill at once.
pub struct Queue {
    address: usize,
    hsa: Hsa,
}

impl Agent {
    /// A new queue with room for `packets`, which is a power of two and at least 64.
    pub fn queue(&self, packets: u32) -> Queue {
        let create = hsa_fn!(CoreApiTable.hsa_queue_create_fn);
        let (kind, any) = (HSA_QUEUE_TYPE_MULTI.0, u32::MAX);
        // SAFETY: the agent is alive, and the call writes the pointer.
        let raw = unsafe {
            output(|queue| create(self.raw, packets, kind, None, null_mut(), any, any, queue))
        };
        Queue { address: raw as usize, hsa: self.hsa.clone() }
    }
}

impl Queue {
    /// The runtime's structure.
    pub fn raw(&self) -> *mut hsa_queue_t {
        self.address as *mut hsa_queue_t
    }

    /// Has the GPU write its times into completion signals, as a program that times itself does.
    pub fn enable_profiling(&self) {
        let enable = hsa_fn!(AmdExtTable.hsa_amd_profiling_set_profiler_enabled_fn);
        // SAFETY: the queue is alive.
        check(unsafe { enable(self.raw(), 1) });
    }

    /// Submits a batch with one ring of the doorbell, once there is room for it.
    pub fn submit(&self, packets: &[Packet]) {
        let reserve = hsa_fn!(CoreApiTable.hsa_queue_add_write_index_relaxed_fn);
        let read_index = hsa_fn!(CoreApiTable.hsa_queue_load_read_index_scacquire_fn);
        let ring_doorbell = hsa_fn!(CoreApiTable.hsa_signal_store_screlease_fn);
        // SAFETY: the queue is alive, and these fields never change.
        let hsa_queue_t { base_address, doorbell_signal, size, .. } = unsafe { *self.raw() };
        let (count, size) = (packets.len() as u64, u64::from(size));
        assert!((1..=size).contains(&count), "a batch of {count} for a queue of {size}");

        // SAFETY: the reserved slots are ours alone once the read index has passed their last use,
        // and until their headers are stored.
        unsafe {
            let first = reserve(self.raw(), count);
            while first + count > read_index(self.raw()) + size {
                std::thread::yield_now();
            }
            for (index, packet) in (first..).zip(packets) {
                let slot = base_address.cast::<u32>().add((index % size) as usize * 16);
                slot.add(1).copy_from_nonoverlapping(packet.0[1..].as_ptr(), 15);
                AtomicU32::from_ptr(slot).store(packet.0[0], Ordering::Release);
            }
            ring_doorbell(doorbell_signal, (first + count - 1) as i64);
        }
    }

    /// Submits one dispatch with no completion signal.
    pub fn dispatch(&self, kernel: &Kernel) {
        self.submit(&[kernel.packet()]);
    }

    /// Submits a packet with a completion signal of its own, and waits for it.
    pub fn run(&self, packet: Packet) {
        let done = self.hsa.signal(1);
        self.submit(&[packet.signal(&done)]);
        done.wait();
    }

    /// Waits for all that was submitted.
    pub fn finish(&self) {
        self.run(Packet::barrier(&[]));
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        // SAFETY: the queue is ours, and is destroyed once.
        check(unsafe { hsa_fn!(CoreApiTable.hsa_queue_destroy_fn)(self.raw()) });
    }
}
