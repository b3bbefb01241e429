//! The steps of a launch, one at a time.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use hsa_sys::*;
use rocprof_testkit::hsa::{Packet, Queue};
use rocprof_testkit::hsa_fn;

pub(crate) trait Producer {
    fn fields(&self) -> *mut amd_queue_t;

    fn reserve(&self, count: u64) -> u64 {
        // SAFETY: the queue is alive.
        unsafe {
            hsa_fn!(CoreApiTable.hsa_queue_add_write_index_relaxed_fn)(self.fields().cast(), count)
        }
    }

    /// Reserves as code on the GPU does.
    fn reserve_unseen(&self, count: u64) -> u64 {
        // SAFETY: the queue is alive.
        unsafe { AtomicU64::from_ptr(&raw mut (*self.fields()).write_dispatch_id) }
            .fetch_add(count, AcqRel)
    }

    /// The words of a slot, once it is free.
    fn slot(&self, index: u64) -> *mut u32 {
        // SAFETY: the queue is alive.
        unsafe {
            let hsa_queue_t { base_address, size, .. } = (*self.fields()).hsa_queue;
            let read = AtomicU64::from_ptr(&raw mut (*self.fields()).read_dispatch_id);
            while index >= read.load(Acquire) + u64::from(size) {
                std::thread::yield_now();
            }
            base_address.cast::<u32>().add((index % u64::from(size)) as usize * 16)
        }
    }

    fn write(&self, index: u64, packet: Packet) {
        // SAFETY: the caller has reserved the slot.
        unsafe { self.slot(index).add(1).copy_from_nonoverlapping(packet.0[1..].as_ptr(), 15) };
        self.write_header(index, packet);
    }

    fn write_header(&self, index: u64, packet: Packet) {
        // SAFETY: as above.
        unsafe { AtomicU32::from_ptr(self.slot(index)) }.store(packet.0[0], Release);
    }

    fn signal_in(&self, index: u64) -> u64 {
        // SAFETY: the word lies in the ring.
        unsafe { self.slot(index).cast::<u64>().add(7).read_volatile() }
    }

    fn doorbell(&self) -> hsa_signal_t {
        // SAFETY: the queue is alive.
        unsafe { (*self.fields()).hsa_queue.doorbell_signal }
    }

    fn ring(&self, value: u64) {
        // SAFETY: the queue is alive.
        unsafe {
            hsa_fn!(CoreApiTable.hsa_signal_store_screlease_fn)(self.doorbell(), value as i64)
        };
    }

    /// Reserves a slot and fills it, but does not ring.
    fn put(&self, packet: Packet) -> u64 {
        let index = self.reserve(1);
        self.write(index, packet);
        index
    }
}

impl Producer for Queue {
    fn fields(&self) -> *mut amd_queue_t {
        self.raw().cast()
    }
}
