//! Kernels and copies that complete a signal of the program's.

use std::time::Duration;

use hsa_sys::*;
use rocprof_core::{Buffer, Context, CopyDirection, CopyRecord, DispatchRecord, Domains, Record};
use rocprof_testkit::hsa::{Hsa, Packet, check};
use rocprof_testkit::layer::layered;
use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Process, hsa_fn, on_gpu};

use crate::producer::Producer;
use crate::support::{Log, Route, builder, logging, tracing_dispatches};

const LENGTHS: [(&str, u64); 2] = [("gemm", 200), ("reduce", 50)];

fn with_lengths() -> Machine {
    let lasting = |micros| Kernel::new().duration(Duration::from_micros(micros));
    LENGTHS
        .iter()
        .fold(Machine::new(), |machine, (name, micros)| machine.kernel(name, lasting(*micros)))
}

/// The kernels alternate, and each has its own length.
fn assert_own_lengths(records: &[DispatchRecord], count: usize) {
    assert_eq!(records.len(), count);
    for (record, (name, micros)) in records.iter().zip(LENGTHS.iter().cycle()) {
        let length = record.duration().as_micros() as u64;
        assert!(
            record.kernel().name() == *name && length.abs_diff(*micros) <= micros / 20,
            "{record:?}"
        );
    }
}

fn tracing_copies() -> (Context, Log<CopyRecord>) {
    let (builder, log) =
        logging(|record| if let Record::MemoryCopy(copy) = record { Some(*copy) } else { None });
    let context = builder.trace(Domains::MEMORY_COPY).build().unwrap();
    context.handle().start().unwrap();
    (context, log)
}

#[test]
fn a_kernel_with_a_signal_of_its_own_is_left_as_it_is() {
    Route::InPlace.on(with_lengths()).run(|| {
        let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
        let (code, queue, done) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        queue.submit(&[code.kernel("gemm").packet().signal(&done)]);
        done.wait();
        assert_eq!((queue.signal_in(64), queue.reserve(0)), (done.raw().handle, 1));
        context.stop().unwrap();
        assert_own_lengths(&log.take(), 1);
    });
}

#[test]
fn times_are_read_before_a_signal_is_used_again_or_destroyed() {
    for (route, way) in
        Route::BOTH.into_iter().flat_map(|route| (0..4).map(move |way| (route, way)))
    {
        route.on(with_lengths()).run(|| {
            let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
            let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
            let mut done = hsa.signal(1);
            for (count, (name, _)) in LENGTHS.iter().cycle().take(60).enumerate() {
                if count == 50 {
                    context.pause().unwrap();
                }
                queue.submit(&[code.kernel(name).packet().signal(&done)]);
                done.wait();
                // SAFETY: the signal is alive.
                unsafe {
                    match way {
                        0 => {
                            hsa_fn!(CoreApiTable.hsa_signal_silent_store_relaxed_fn)(done.raw(), 1)
                        }
                        1 => hsa_fn!(CoreApiTable.hsa_signal_add_relaxed_fn)(done.raw(), 1),
                        2 => {
                            _ = hsa_fn!(CoreApiTable.hsa_signal_exchange_relaxed_fn)(done.raw(), 1)
                        }
                        _ => done = hsa.signal(1),
                    }
                }
            }
            context.flush().unwrap();
            assert_own_lengths(&log.take(), 50);
        });
    }
}

#[test]
fn kernels_that_share_a_signal_have_their_own_times_and_wait_for_no_callback() {
    for route in Route::BOTH {
        route.on(with_lengths()).run(|| {
            let ((release, blocked), log) = (std::sync::mpsc::channel::<()>(), Log::new());
            let sink = log.clone();
            let builder = builder().buffer(Buffer::lossless(1024), move |records| {
                let _ = blocked.recv();
                sink.add(records.iter().filter_map(crate::support::dispatch));
            });
            let context = builder.trace(Domains::DISPATCH).build().unwrap();
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            let (code, queue, left) =
                (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(500));
            for (name, _) in LENGTHS.iter().cycle().take(500) {
                queue.submit(&[code.kernel(name).packet().signal(&left)]);
            }
            left.wait();
            drop(release);
            running.stop().unwrap();
            assert_own_lengths(&log.take(), 500);

            // Untraced, the signal holds times of its own again.
            left.store(1);
            queue.submit(&[code.kernel("gemm").packet().signal(&left)]);
            left.wait();
            let time = left.dispatch_time(&hsa.gpu());
            assert!((time.end - time.start).abs_diff(200_000) < 10_000, "{time:?}");
        });
    }
}

#[test]
fn a_kernel_whose_signal_is_taken_for_other_work_is_counted() {
    let finished = Route::InPlace.on(Machine::new()).output(|| {
        let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (gate, done) = (hsa.signal(1), hsa.signal(1));
        let kernel = code.kernel("gemm").packet().signal(&done);
        queue.submit(&[Packet::barrier(&[&gate]), kernel, Packet::barrier(&[]).signal(&done)]);
        gate.store(0);
        queue.finish();
        context.stop().unwrap();
        assert_eq!((log.take().len(), context.dropped(), done.load()), (0, 1, -1));
    });
    finished.inspect(|run| {
        assert!(run.status.success() && run.stderr.contains("1 kernels left no times"), "{run}")
    });
}

/// The runtime looks at all of its handlers whenever one signal changes.
#[test]
fn copies_in_flight_give_the_runtime_no_handlers() {
    unsafe extern "C-unwind" fn refuse(
        _: hsa_signal_t,
        _: hsa_signal_condition_t,
        _: i64,
        _: hsa_amd_signal_handler,
        _: *mut std::ffi::c_void,
    ) -> hsa_status_t {
        std::process::abort()
    }
    // SAFETY: the root leads to the runtime's tables.
    let change = |root: &mut HsaApiTable| unsafe {
        (*root.amd_ext_).hsa_amd_signal_async_handler_fn = Some(refuse)
    };
    layered(Process::any_gpu(), change, || {
        let ((context, log), hsa) = (tracing_copies(), Hsa::init());
        let (source, destination) = (hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));
        let (gate, shared) = (hsa.signal(1), hsa.signal(1500));
        let own: Vec<_> = (0..1500).map(|_| hsa.signal(1)).collect();
        for done in &own {
            destination.start_copy_from(&source, &[&gate], done);
            destination.start_copy_from(&source, &[], &shared);
        }
        gate.store(0);
        own.iter().chain([&shared]).for_each(|done| done.wait());
        context.stop().unwrap();
        let copies = log.take();
        assert_eq!((copies.len(), context.dropped(), shared.load()), (3000, 0, 0));
        assert!(copies.iter().all(|copy| 0 < copy.start() && copy.start() <= copy.end()));
    });
}

#[test]
fn a_shared_signal_is_completed_behind_any_number_of_copies_that_wait_for_it() {
    on_gpu(|| {
        let ((context, log), hsa) = (tracing_copies(), Hsa::init());
        let (host, device) = (hsa.cpu().allocate(4096), hsa.gpu().allocate(4096));
        let (first, rest) = (hsa.signal(2), hsa.signal(100));
        (0..100).for_each(|_| device.start_copy_from(&host, &[&first], &rest));
        (0..2).for_each(|_| host.start_copy_from(&device, &[], &first));
        rest.wait();
        context.stop().unwrap();
        assert_eq!((log.take().len(), context.dropped()), (102, 0));
    });
}

/// OpenMP copies this way.
#[test]
fn a_copy_that_names_the_gpu_twice_has_the_direction_of_its_memory() {
    on_gpu(|| {
        let ((context, log), hsa) = (tracing_copies(), Hsa::init());
        let (host, gpu) = (hsa.cpu().allocate(4096), hsa.gpu().raw());
        let [first, second] = [(); 2].map(|()| hsa.gpu().allocate(4096));
        let (mut pageable, mut locked) = (vec![0u8; 4096], std::ptr::null_mut());
        let lock = hsa_fn!(AmdExtTable.hsa_amd_memory_lock_fn);
        // SAFETY: the block is that large, and the output is a local.
        check(unsafe {
            lock(pageable.as_mut_ptr().cast(), 4096, std::ptr::null_mut(), 0, &mut locked)
        });
        let [host, first, second] = [&host, &first, &second].map(|block| block.pointer());
        for (from, to) in [(host, first), (first, second), (second, host), (locked, first)] {
            let (copy, done) = (hsa_fn!(AmdExtTable.hsa_amd_memory_async_copy_fn), hsa.signal(1));
            // SAFETY: the blocks are that large, and the GPU can reach them.
            check(unsafe { copy(to, gpu, from, gpu, 4096, 0, std::ptr::null(), done.raw()) });
            done.wait();
        }
        context.stop().unwrap();
        let directions: Vec<_> = log.take().iter().map(CopyRecord::direction).collect();
        use CopyDirection::*;
        assert_eq!(directions, [HostToDevice, DeviceToDevice, DeviceToHost, HostToDevice]);
    });
}

#[test]
fn a_signal_whose_handle_carries_hints_is_completed_and_gives_times() {
    const NO_TIMES: u32 = 0x20;
    for route in [Route::InPlace, Route::Proxy] {
        route.on(with_lengths()).run(|| {
            let ((context, log), hsa) = (tracing_dispatches(), Hsa::init());
            let (code, queue, done) =
                (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
            for (name, _) in LENGTHS.repeat(3) {
                let mut packet = code.kernel(name).packet().signal(&done);
                packet.0[14] |= NO_TIMES;
                queue.submit(&[packet]);
                done.wait();
                let ticks = done.dispatch_time(&hsa.gpu());
                assert!(ticks.end - ticks.start > 40_000, "{ticks:?}");
                done.store(1);
            }
            context.stop().unwrap();
            assert_own_lengths(&log.take(), 6);
        });
    }
}
