//! When a compute queue takes a packet, and what it tells its producers.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use rocprof_sim::{Count, Fault, Machine};
use rocprof_testkit::hsa::sys::*;
use rocprof_testkit::hsa::{Hsa, Packet, Queue, Signal, check};
use rocprof_testkit::{hsa_fn, on_virtual_gpu};

use crate::device;

/// The words of a slot in the ring.
fn slot(queue: &Queue, index: u64) -> *mut u32 {
    // SAFETY: the queue is alive, and the slot lies in its ring.
    unsafe {
        let hsa_queue_t { base_address, size, .. } = *queue.raw();
        base_address.cast::<u32>().add((index % u64::from(size)) as usize * 16)
    }
}

/// Makes a packet valid without ringing, and gives its index.
fn write(queue: &Queue, packet: Packet) -> u64 {
    // SAFETY: the slot is ours, since no test here fills its ring in this way.
    unsafe {
        let index = hsa_fn!(CoreApiTable.hsa_queue_add_write_index_relaxed_fn)(queue.raw(), 1);
        slot(queue, index).add(1).copy_from_nonoverlapping(packet.0[1..].as_ptr(), 15);
        AtomicU32::from_ptr(slot(queue, index)).store(packet.0[0], Ordering::Release);
        index
    }
}

fn ring(queue: &Queue, index: u64) {
    let store = hsa_fn!(CoreApiTable.hsa_signal_store_screlease_fn);
    // SAFETY: the queue is alive.
    unsafe { store((*queue.raw()).doorbell_signal, index as i64) }
}

fn read_index(queue: &Queue) -> &'static AtomicU64 {
    // SAFETY: every queue is an `amd_queue_t`, and the tests use the index only while theirs is alive.
    unsafe { AtomicU64::from_ptr(&raw mut (*queue.raw().cast::<amd_queue_t>()).read_dispatch_id) }
}

fn early_and_recovered() -> [u64; 2] {
    [Count::KernelsEarly, Count::DoorbellsRecovered].map(|count| device().count(count))
}

#[test]
fn a_low_value_does_not_undo_a_high_one() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (kernels, queue, done) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        let hold = device().hold("gemm");
        let first = write(&queue, kernels.kernel("gemm").packet());
        ring(&queue, write(&queue, kernels.kernel("empty").packet().signal(&done)));
        device().wait_until_started("gemm", 1);
        ring(&queue, first);
        drop(hold);
        done.wait();
        assert_eq!(early_and_recovered(), [0, 0]);
    });
}

#[test]
fn a_packet_whose_doorbell_may_have_been_replaced_runs_in_the_end() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (kernels, queue, done) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(3));
        let packet = kernels.kernel("empty").packet().signal(&done);
        let [first, _, _] = [packet; 3].map(|packet| write(&queue, packet));
        ring(&queue, first);
        done.wait();
        assert_eq!(early_and_recovered(), [2, 1]);
    });
}

#[test]
fn a_packet_written_after_the_last_doorbell_waits_for_its_own() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (queue, other, done) = (hsa.gpu().queue(64), hsa.gpu().queue(64), hsa.signal(1));
        queue.finish();
        let index = write(&queue, Packet::barrier(&[]).signal(&done));
        // Twice, the other queue waits for as long as the device ever does.
        for _ in 0..2 {
            let recovered = hsa.signal(2);
            let packets = [Packet::barrier(&[]).signal(&recovered); 2];
            ring(&other, packets.map(|packet| write(&other, packet))[0]);
            recovered.wait();
        }
        assert_eq!(done.load(), 1);
        ring(&queue, index);
        done.wait();
    });
}

#[test]
fn producers_that_wait_for_each_packet_all_finish() {
    on_virtual_gpu(Machine::new(), || {
        let gpu = Hsa::init().gpu();
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
        let packet = kernels.kernel("empty").packet();
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..250).for_each(|_| queue.run(packet)));
            }
        });
        assert_eq!(device().count(Count::KernelsFinished), 1000);
    });
}

#[test]
fn an_early_packet_needs_no_doorbell_and_is_read_once() {
    on_virtual_gpu(Machine::new().fault(Fault::EarlyPackets), || {
        let hsa = Hsa::init();
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (original, substitute, hold) = (hsa.signal(1), hsa.signal(1), device().hold("gemm"));
        let index = write(&queue, kernels.kernel("gemm").packet().signal(&original));
        device().wait_until_started("gemm", 1);
        // SAFETY: the slot is not used again while its kernel is held.
        unsafe { slot(&queue, index).add(14).cast::<hsa_signal_t>().write(substitute.raw()) };
        ring(&queue, index);
        drop(hold);
        queue.finish();
        assert_eq!((original.load(), substitute.load()), (0, 1));
        assert_eq!(early_and_recovered(), [1, 0]);
    });
}

#[test]
fn a_late_read_index_moves_in_steps_and_catches_up() {
    on_virtual_gpu(Machine::new(), || {
        let gpu = Hsa::init().gpu();
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
        let (index, (sender, seen)) = (read_index(&queue), mpsc::channel());
        device().on_kernel("empty", move |_| sender.send(index.load(Ordering::Acquire)).unwrap());
        let lags_in_a_batch = || {
            let first = index.load(Ordering::Acquire);
            queue.submit(&[kernels.kernel("empty").packet(); 60]);
            while index.load(Ordering::Acquire) != first + 60 {
                thread::sleep(Duration::from_millis(1));
            }
            (first..).zip(seen.try_iter()).map(|(own, seen)| own - seen).collect::<Vec<_>>()
        };
        assert_eq!(lags_in_a_batch(), [0; 60]);
        device().inject(Fault::LateReadIndex);
        let lags = lags_in_a_batch();
        let stepped = lags.windows(2).any(|pair| 0 < pair[1] && pair[1] < pair[0]);
        assert!(stepped && lags.iter().all(|&lag| lag < 16), "{lags:?}");

        // The runtime finds the packet that wants scratch memory by the read index.
        queue.submit(&["gemm", "gemm", "spill"].map(|name| kernels.kernel(name).packet()));
        queue.submit(&[kernels.kernel("gemm").packet(); 64]);
        queue.finish();
    });
}

#[test]
fn a_latched_profiling_bit_is_read_again_when_the_queue_is_mapped_anew() {
    on_virtual_gpu(Machine::new().fault(Fault::LatchedProfiling), || {
        let hsa = Hsa::init();
        let (kernels, done) = (hsa.gpu().load_kernels(), hsa.signal(0));
        // SAFETY: a signal's handle is the address of an `amd_signal_t`.
        let end =
            |signal: &Signal| unsafe { (*(signal.raw().handle as *const amd_signal_t)).end_ts };
        let is_timed = |queue: &Queue| {
            let before = end(&done);
            done.store(1);
            queue.submit(&[kernels.kernel("empty").packet().signal(&done)]);
            done.wait();
            end(&done) != before
        };
        let (prompt, late) = (hsa.gpu().queue(64), hsa.gpu().queue(64));
        prompt.finish();
        prompt.enable_profiling();
        assert!(is_timed(&prompt) && !is_timed(&late));
        late.enable_profiling();
        assert!(!is_timed(&late));
        let set_priority = hsa_fn!(AmdExtTable.hsa_amd_queue_set_priority_fn);
        // SAFETY: the queue is alive.
        check(unsafe { set_priority(late.raw(), HSA_AMD_QUEUE_PRIORITY_NORMAL) });
        assert!(is_timed(&late));
    });
}
