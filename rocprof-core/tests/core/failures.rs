//! A driver that refuses. The program fares as it would alone, and what is lost is counted.

use std::ptr::null_mut;

use hsa_sys::*;
use rocprof_core::{Context, Domains, Record};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Call, Count, Device, Fault, Machine};
use rocprof_testkit::{Process, hsa_fn, on_virtual_gpu};

use crate::support::{Log, logging, tracing_dispatches};

fn device() -> Device {
    Device::current().unwrap()
}

fn tracing_copies() -> (Context, Log<u64>) {
    let (builder, log) = logging(|record| match record {
        Record::MemoryCopy(copy) => Some(copy.bytes()),
        _ => None,
    });
    let context = builder.trace(Domains::MEMORY_COPY).build().unwrap();
    context.handle().start().unwrap();
    (context, log)
}

#[test]
fn without_memory_for_our_signals_kernels_run_and_are_counted() {
    for call in [Call::AllocateMemory, Call::MapMemory] {
        on_virtual_gpu(Machine::new(), || {
            const KERNELS: u64 = 20_000;
            let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
            let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(32768));
            // Held, they all need a signal at once, which is more than the runtime has at hand.
            let held = device().hold("gemm");
            device().inject(Fault::Fail(call, 0));
            queue.submit(&vec![code.kernel("gemm").packet(); KERNELS as usize]);
            device().clear_faults();
            drop(held);
            queue.finish();
            context.flush().unwrap();
            let (traced, dropped) = (log.take().len() as u64, context.dropped());
            assert_eq!(device().count_for(Count::KernelsFinished, "gemm"), KERNELS);
            assert!(dropped > 0 && traced + dropped == KERNELS, "{call}: {traced} and {dropped}");

            queue.submit(&[code.kernel("empty").packet(); 100]);
            queue.finish();
            context.stop().unwrap();
            assert_eq!((log.take().len(), context.dropped()), (100, dropped));
        });
    }
}

#[test]
fn a_refused_queue_fails_as_it_would_alone_and_the_next_is_traced() {
    if rocprof_testkit::rocm_release() >= (7, 0) {
        return rocprof_testkit::skip(
            "ROCr 7 crashes when a queue is refused, with no profiler too",
        );
    }
    on_virtual_gpu(Machine::new(), || {
        let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
        let (code, mut queue) = (hsa.gpu().load_kernels(), null_mut());
        device().inject(Fault::Fail(Call::CreateQueue, 0));
        let (create, gpu) = (hsa_fn!(CoreApiTable.hsa_queue_create_fn), hsa.gpu().raw());
        // SAFETY: the agent is alive, and the output is a local.
        let status = unsafe { create(gpu, 64, 0, None, null_mut(), 0, 0, &mut queue) };
        assert_eq!((status, queue), (HSA_STATUS_ERROR_OUT_OF_RESOURCES, null_mut()));
        device().clear_faults();
        hsa.gpu().queue(64).run(code.kernel("empty").packet());
        context.stop().unwrap();
        assert_eq!(log.take().len(), 1);
    });
}

#[test]
fn without_events_kernels_and_copies_are_still_traced() {
    on_virtual_gpu(Machine::new(), || {
        let ((kernels, dispatches), (copies, sizes)) = (tracing_dispatches(), tracing_copies());
        let hsa = Hsa::init();
        let (code, _first) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (mut sent, received) = (hsa.cpu().allocate(4096), hsa.cpu().allocate(4096));
        let between = hsa.gpu().allocate(4096);
        device().inject(Fault::Fail(Call::CreateEvent, 0));
        // These use up the events that the runtime has at hand.
        let _signals: Vec<_> = (0..64).map(|_| hsa.signal(0)).collect();
        sent.write(&[7; 4096]);
        between.copy_from(&sent);
        hsa.gpu().queue(64).run(code.kernel("empty").packet());
        received.copy_from(&between);
        kernels.stop().and_then(|()| copies.stop()).unwrap();
        assert_eq!(received.read(), [7; 4096]);
        assert_eq!((dispatches.take().len(), sizes.take()), (1, vec![4096; 2]));
    });
}

#[test]
fn a_copy_that_outlasts_the_program_is_counted() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let builder = crate::support::builder()
            .buffer(rocprof_core::Buffer::lossless(4096), |all| {
                eprintln!("dropped {}", all.dropped())
            });
        builder.trace(Domains::MEMORY_COPY).build().unwrap().keep().start().unwrap();
        let hsa = Hsa::init();
        let (from, to) = (hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));
        let (never, done) = (hsa.signal(1), hsa.signal(1));
        to.start_copy_from(&from, &[&never], &done);
        std::process::exit(0);
    });
    let Some(finished) = finished.map(|finished| finished.success()) else { return };
    for line in ["1 copies had not finished", "dropped 1\n"] {
        assert!(finished.stderr.contains(line), "{finished}");
    }
}
