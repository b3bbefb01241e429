//! Evaluation takes no memory, and kernels in flight take none of the GPU's.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use rocprof_counters::Counter;
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::on_virtual_gpu;
use rocprof_testkit::sim::{Call, Device, Fault, Gpu};

use crate::builtin;
use crate::rig::{counting, machine, waves};

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: every call is forwarded to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the contract is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the contract is the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn evaluating_a_whole_catalogue_allocates_nothing() {
    let mut counters = builtin("gfx942");
    let formula = "reduce(select(TA_TA_BUSY,[DIMENSION_XCC=[1:3]]),avr,[DIMENSION_INSTANCE])";
    counters.define("BY_ENGINE", formula, "").unwrap();
    let mut evaluator = counters.compile(counters.iter().map(Counter::name)).unwrap();
    let before = ALLOCATIONS.get();
    assert!(before > 0);
    evaluator.set_inputs(|_, values| values.fill(3.0));
    assert_eq!(evaluator.evaluate().count(), counters.iter().len());
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn kernels_in_flight_share_their_packets() {
    on_virtual_gpu(machine(&[Gpu::Gfx942]), || {
        let (context, log) = counting(&["SQ_WAVES"]);
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (kernels, queue, gate) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(1024), hsa.signal(1));
        let kernel = kernels.kernel("empty");
        queue.submit(&[Packet::barrier(&[&gate]), waves(&kernel, 1)]);
        // Enough for the runtime's blocks of signals, but not for packets of each kernel's own.
        Device::current().unwrap().inject(Fault::Fail(Call::AllocateMemory, 40));
        (2..=100).for_each(|count| queue.submit(&[waves(&kernel, count)]));
        gate.store(0);
        queue.finish();
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 100);
    });
}
