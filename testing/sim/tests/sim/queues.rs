//! Compute and copy queues.

use rocprof_sim::{Count, Machine};
use rocprof_testkit::hsa::sys::HSA_STATUS_SUCCESS;
use rocprof_testkit::hsa::{Hsa, Packet, check};
use rocprof_testkit::{Process, hsa_fn, on_virtual_gpu, skip};

use crate::{COMPILED, device};

#[test]
fn many_producers_lose_no_packet() {
    on_virtual_gpu(Machine::new(), || {
        let gpu = Hsa::init().gpu();
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(1024));
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..2500).for_each(|_| queue.dispatch(&kernels.kernel("empty"))));
            }
        });
        queue.finish();
        assert_eq!(device().count(Count::KernelsFinished), 10_000);
    });
}

#[test]
fn barriers_and_copies_wait_for_their_signals() {
    on_virtual_gpu(Machine::new(), || {
        let hsa = Hsa::init();
        let (gate, copied, passed) = (hsa.signal(1), hsa.signal(1), hsa.signal(1));
        let (host, memory, queue) =
            (hsa.cpu().allocate(64), hsa.gpu().allocate(64), hsa.gpu().queue(64));
        memory.start_copy_from(&host, &[&gate], &copied);
        queue.submit(&[Packet::barrier(&[&copied]).signal(&passed)]);
        // By the second round trip on another queue, the device has looked at both.
        let other = hsa.gpu().queue(64);
        (0..2).for_each(|_| other.finish());
        assert_eq!((copied.load(), passed.load()), (1, 1));
        gate.store(0);
        passed.wait();
        assert_eq!(copied.load(), 0);
    });
}

#[test]
fn bytes_survive_a_tour_of_every_gpu() {
    const SIZE: usize = (1 << 20) + 4;
    // Without copy engines the runtime uses its own kernels for everything.
    for engines in ["1", "0"] {
        Process::virtual_gpu(Machine::new().gpus(COMPILED)).env("HSA_ENABLE_SDMA", engines).run(
            || {
                let hsa = Hsa::init();
                let mut bytes: Vec<u8> = (0..SIZE).map(|index| (index % 251) as u8).collect();
                let mut last = hsa.cpu().allocate(SIZE);
                last.write(&bytes);
                for (gpu, words) in hsa.gpus().iter().flat_map(|gpu| [gpu, gpu]).zip((1..=8).rev())
                {
                    let next = gpu.allocate(SIZE);
                    next.copy_from(&last);
                    // SAFETY: the block is larger than that.
                    check(unsafe {
                        hsa_fn!(AmdExtTable.hsa_amd_memory_fill_fn)(
                            next.pointer(),
                            words as u32 * 0x0101_0101,
                            words,
                        )
                    });
                    bytes[..4 * words].fill(words as u8);
                    last = next;
                }
                let result = hsa.cpu().allocate(SIZE);
                result.copy_from(&last);
                assert!(result.read() == bytes);
                assert_eq!(device().count(Count::KernelsStarted), 0);
            },
        );
    }
}

#[test]
fn the_runtime_is_asked_for_scratch_memory() {
    // With a low limit, the memory is only lent for one kernel.
    for (limit, kept) in [("1073741824", true), ("4096", false)] {
        Process::virtual_gpu(Machine::new().gpus(COMPILED))
            .env("HSA_SCRATCH_SINGLE_LIMIT", limit)
            .env("HSA_SCRATCH_SINGLE_LIMIT_ASYNC", limit)
            .run(|| {
                for gpu in Hsa::init().gpus() {
                    let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
                    // SAFETY: every queue is an `amd_queue_t`.
                    let lane_bytes =
                        || unsafe { queue.raw().byte_add(176).cast::<u32>().read_volatile() };
                    assert_eq!(lane_bytes(), 0);
                    let hold = device().hold("spill");
                    let started = device().count_for(Count::KernelsStarted, "spill");
                    queue.submit(&[kernels.kernel("spill").packet(); 3]);
                    device().wait_until_started("spill", started + 1);
                    assert_ne!(lane_bytes(), 0);
                    drop(hold);
                    queue.finish();
                    while !kept && lane_bytes() != 0 {
                        std::thread::yield_now();
                    }
                    assert_eq!(lane_bytes() != 0, kept);
                }
            });
    }
}

#[test]
fn scratch_memory_is_reclaimed_only_after_the_kernel_that_uses_it() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let gpu = Hsa::init().gpu();
        let set_limit = hsa_fn!(AmdExtTable.hsa_amd_agent_set_async_scratch_limit_fn);
        // SAFETY: the agent is alive.
        let set_limit = |bytes| unsafe { set_limit(gpu.raw(), bytes) };
        if set_limit(1 << 30) != HSA_STATUS_SUCCESS {
            return print!("refused");
        }
        let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
        // SAFETY: every queue is an `amd_queue_t`.
        let field = |offset| unsafe { queue.raw().byte_add(offset).cast::<u32>().read_volatile() };
        let (lane_bytes, last_allowed) = (|| field(176), || field(184));
        queue.finish();
        let hold = device().hold("spill");
        queue.dispatch(&kernels.kernel("spill"));
        device().wait_until_started("spill", 1);
        std::thread::scope(|scope| {
            scope.spawn(|| check(set_limit(4096)));
            while last_allowed() == u32::MAX {
                std::thread::yield_now();
            }
            assert!(last_allowed() == 1 && lane_bytes() != 0);
            drop(hold);
        });
        assert_eq!(lane_bytes(), 0);
        queue.run(kernels.kernel("spill").packet());
    });
    if finished.is_some_and(|finished| finished.success().stdout == "refused") {
        skip("this ROCr cannot take scratch memory back from a running queue");
    }
}

#[test]
fn unmapped_memory_is_a_gpu_fault() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let (queue, on_the_heap) = (Hsa::init().gpu().queue(64), Box::new([0u64; 8]));
        let (mut packet, address) = (Packet::barrier(&[]), on_the_heap.as_ptr() as u64);
        [packet.0[2], packet.0[3]] = [address as u32, (address >> 32) as u32];
        queue.run(packet);
    });
    if let Some(finished) = finished {
        let said = |text| finished.stderr.contains(text);
        assert!(
            !finished.status.success()
                && said("is not mapped to it")
                && said("Memory access fault"),
            "{finished}"
        );
    }
}

#[test]
fn an_invalid_packet_is_a_queue_error() {
    let finished = Process::virtual_gpu(Machine::new())
        .output(|| Hsa::init().gpu().queue(64).run(Packet([9; 16])));
    if let Some(finished) = finished {
        let said = |text| finished.stderr.contains(text);
        assert!(
            !finished.status.success()
                && said("invalid AQL packet")
                && said("INVALID_PACKET_FORMAT"),
            "{finished}"
        );
    }
}
