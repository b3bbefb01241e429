//! Reservations and doorbells in every order, on both routes, and a GPU that does not wait for them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Barrier, mpsc};

use hsa_sys::*;
use rocprof_core::{Buffer, Domain, Domains, Phase, Record, thread_id};
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::layer::{layered, real};
use rocprof_testkit::sim::{Count, Device, Fault, Machine};
use rocprof_testkit::{Finished, Process};

use crate::producer::Producer;
use crate::support::{Log, Route, builder, dispatch, logging, names, tracing_dispatches};

fn in_place(fault: Fault) -> Process {
    Route::InPlace.on(Machine::new().fault(fault))
}

fn assert_warns(finished: Option<Finished>, text: &str) {
    finished.map(Finished::success).inspect(|run| assert!(run.stderr.contains(text), "{run}"));
}

fn wait_until_finished(kernels: u64) {
    while Device::current().unwrap().count(Count::KernelsFinished) < kernels {
        std::thread::yield_now();
    }
}

#[test]
fn a_stopped_context_leaves_the_queue_as_the_program_made_it() {
    Route::InPlace.on(Machine::new()).run(|| {
        let (builder, log) = logging(dispatch);
        let context = builder.trace(Domains::DISPATCH).build().unwrap();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        queue.dispatch(&code.kernel("empty"));
        queue.finish();
        // SAFETY: the queue and its doorbell are alive.
        let (properties, doorbell) = unsafe {
            ((*queue.fields()).queue_properties, *(queue.doorbell().handle as *const amd_signal_t))
        };
        assert_eq!(properties & AMD_QUEUE_PROPERTIES_ENABLE_PROFILING.0 as u32, 0);
        assert_eq!((doorbell.kind, queue.signal_in(64)), (AMD_SIGNAL_KIND_DOORBELL.0.into(), 0));

        let running = context.start().unwrap();
        queue.dispatch(&code.kernel("gemm"));
        queue.finish();
        running.stop().unwrap();
        queue.dispatch(&code.kernel("reduce"));
        queue.finish();
        context.flush().unwrap();
        assert_eq!((names(&log.take()), queue.signal_in(64 + 4)), (vec!["gemm"], 0));
    });
}

#[test]
fn a_queue_that_ran_before_any_context_is_adopted_though_its_profiling_bit_is_latched() {
    in_place(Fault::LatchedProfiling).run(|| {
        let _attached = builder();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        queue.run(code.kernel("empty").packet());
        let (context, log) = tracing_dispatches();
        queue.dispatch(&code.kernel("gemm"));
        queue.run(code.kernel("reduce").packet());
        context.stop().unwrap();
        let records = log.take();
        assert_eq!((names(&records), context.dropped()), (vec!["gemm", "reduce"], 0));
        assert!(records.iter().all(|record| record.start() < record.end()));
    });
}

#[test]
fn a_queue_that_cannot_be_mapped_anew_has_its_untimed_kernels_counted() {
    unsafe extern "C-unwind" fn refuse(
        _: *mut hsa_queue_t,
        _: hsa_amd_queue_priority_t,
    ) -> hsa_status_t {
        HSA_STATUS_ERROR_INVALID_QUEUE
    }
    // SAFETY: the root leads to the runtime's tables.
    let change = |root: &mut HsaApiTable| unsafe {
        (*root.amd_ext_).hsa_amd_queue_set_priority_fn = Some(refuse)
    };
    let finished = layered(in_place(Fault::LatchedProfiling), change, || {
        let _attached = builder();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        queue.run(code.kernel("empty").packet());
        let (context, log) = tracing_dispatches();
        queue.dispatch(&code.kernel("gemm"));
        queue.run(code.kernel("reduce").packet());
        context.stop().unwrap();
        assert_eq!((log.take().len(), context.dropped()), (0, 2));
    });
    assert_warns(finished, "2 kernels left no times");
}

#[test]
fn launch_callbacks_and_requests_run_on_the_launching_thread_of_a_shared_queue() {
    for route in Route::BOTH {
        route.on(Machine::new()).run(|| {
            static ELSEWHERE: AtomicU64 = AtomicU64::new(0);
            let (builder, log) = logging(dispatch);
            let builder = builder.callback(|event| {
                let is_launch = event.phase() != Phase::Instant;
                ELSEWHERE
                    .fetch_add((is_launch && event.thread_id() != thread_id()).into(), Relaxed);
            });
            let builder = builder.external_ids(Domains::DISPATCH, |_| Some(thread_id()));
            let context = builder.trace(Domains::DISPATCH).build().unwrap();
            let (running, gpu) = (context.start().unwrap(), Hsa::init().gpu());
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            let launch = || (0..5000).for_each(|_| queue.dispatch(&code.kernel("empty")));
            std::thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(launch)));
            queue.finish();
            running.stop().unwrap();

            let (records, device) = (log.take(), Device::current().unwrap());
            assert_eq!((records.len(), context.dropped(), ELSEWHERE.load(Relaxed)), (20_000, 0, 0));
            assert!(records.iter().all(|each| each.correlation().external() == each.thread_id()));
            assert_eq!(device.count(Count::KernelsEarly), 0);
        });
    }
}

#[test]
fn a_packet_whose_thread_never_rings_runs_with_that_threads_ids() {
    for route in Route::BOTH {
        route.on(Machine::new()).run(|| {
            let (context, log) = tracing_dispatches();
            let gpu = Hsa::init().gpu();
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            let mut expected = Vec::new();
            for id in 1..=20 {
                let put = || {
                    context.push_external_id(id);
                    (queue.put(code.kernel("gemm").packet()), thread_id())
                };
                let (index, thread) = std::thread::scope(|scope| scope.spawn(put).join().unwrap());
                expected.push((thread, id));
                // We ring for its packet, or only for a later one.
                if id % 2 == 0 { queue.ring(index) } else { queue.finish() }
            }
            queue.finish();
            context.stop().unwrap();
            let seen = log.take().into_iter().map(|r| (r.thread_id(), r.correlation().external()));
            assert_eq!((seen.collect::<Vec<_>>(), context.dropped()), (expected, 0));
        });
    }
}

#[test]
fn packets_that_share_a_doorbell_keep_the_ids_of_their_reservations() {
    for route in Route::BOTH {
        route.on(Machine::new()).run(|| {
            let (context, log) = tracing_dispatches();
            let gpu = Hsa::init().gpu();
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            for id in 1..=3 {
                context.push_external_id(id);
                queue.put(code.kernel("gemm").packet());
                context.pop_external_id();
            }
            queue.finish();
            context.stop().unwrap();
            let ids: Vec<_> = log.take().iter().map(|each| each.correlation().external()).collect();
            assert_eq!(ids, [1, 2, 3]);
        });
    }
}

/// HIP 7.2 rings a batch with its first slot, and later ones reserve a whole graph at once.
#[test]
fn a_reservation_larger_than_the_ring_is_traced_chunk_by_chunk() {
    for (route, rung) in Route::BOTH.into_iter().flat_map(|route| [(route, 0), (route, 9)]) {
        route.on(Machine::new().fault(Fault::LateReadIndex)).run(|| {
            let (context, log) = tracing_dispatches();
            let gpu = Hsa::init().gpu();
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            let first = queue.reserve(1000);
            for chunk in (0..1000).step_by(10) {
                for offset in chunk..chunk + 10 {
                    let packet = code.kernel("empty").packet().grid([offset + 1, 1, 1]);
                    queue.write(first + u64::from(offset), packet);
                }
                queue.ring(first + u64::from(chunk) + rung);
            }
            queue.finish();
            context.stop().unwrap();
            let grids: Vec<_> = log.take().iter().map(|each| each.info().grid()[0]).collect();
            assert_eq!(grids, (1..=1000).collect::<Vec<_>>());
        });
    }
}

#[test]
fn a_stop_rings_the_doorbell_that_was_held_back() {
    Route::InPlace.on(Machine::new()).run(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue, done) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        let index = queue.reserve(1);
        let later = code.kernel("gemm").packet().signal(&done);
        std::thread::scope(|scope| _ = scope.spawn(|| queue.submit(&[later])));
        context.pause().unwrap();
        queue.write(index, code.kernel("empty").packet());
        queue.ring(index);
        done.wait();
        context.flush().unwrap();
        assert_eq!((names(&log.take()), context.dropped()), (vec!["gemm"], 0));
    });
}

#[test]
fn a_kernel_that_the_gpu_takes_before_its_doorbell_is_counted() {
    let finished = in_place(Fault::EarlyPackets).output(|| {
        let (context, log) = tracing_dispatches();
        let (gpu, device) = (Hsa::init().gpu(), Device::current().unwrap());
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));

        // It is over by the time we look.
        let index = queue.put(code.kernel("empty").packet());
        wait_until_finished(1);
        queue.ring(index);

        // It is running, so our signal comes too late. A packet behind it tells when it is over.
        let held = device.hold("gemm");
        let index = queue.put(code.kernel("gemm").packet());
        device.wait_until_started("gemm", 1);
        queue.ring(index);
        queue.dispatch(&code.kernel("reduce"));
        queue.submit(&[Packet::barrier(&[])]);
        drop(held);
        queue.finish();
        context.flush().unwrap();
        assert_eq!((names(&log.take()), context.dropped()), (vec!["reduce"], 2));
    });
    assert_warns(finished, "2 kernels were taken by the GPU before we saw their doorbell");
}

#[test]
fn with_a_gpu_that_runs_ahead_every_kernel_is_delivered_or_counted() {
    for route in Route::BOTH {
        route.on(Machine::new().fault(Fault::EarlyPackets)).run(|| {
            let (context, log) = tracing_dispatches();
            let (hsa, device) = (Hsa::init(), Device::current().unwrap());
            let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(4096));
            let launch = |own_signal: bool| {
                for _ in 0..if own_signal { 500 } else { 10_000 } {
                    let packet = code.kernel("empty").packet();
                    if own_signal { queue.run(packet) } else { queue.submit(&[packet]) }
                }
            };
            std::thread::scope(|scope| {
                [false, false, true]
                    .into_iter()
                    .for_each(|own| _ = scope.spawn(move || launch(own)))
            });
            // The barrier after the last kernel has to be seen, which it is while the GPU waits.
            let gate = hsa.signal(1);
            queue.submit(&[Packet::barrier(&[&gate])]);
            gate.store(0);
            queue.finish();
            context.stop().unwrap();
            assert_eq!(log.take().len() as u64 + context.dropped(), 20_500);
            assert_eq!(device.count(Count::KernelsFinished), 20_500);
            assert!(route == Route::InPlace || context.dropped() == 0);
        });
    }
}

#[test]
fn a_producer_that_goes_past_the_runtime_is_traced_behind_a_proxy_and_counted_elsewhere() {
    for route in Route::BOTH {
        let finished = layered(
            route.on(Machine::new()),
            |_| {},
            || {
                let (context, log) = tracing_dispatches();
                let gpu = Hsa::init().gpu();
                let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
                for _ in 0..100 {
                    let index = queue.reserve_unseen(1);
                    queue.write(index, code.kernel("empty").packet());
                    // SAFETY: the queue is alive.
                    unsafe {
                        real!(core.hsa_signal_store_screlease_fn)(queue.doorbell(), index as i64)
                    };
                    wait_until_finished(index + 1);
                }
                queue.finish();
                context.stop().unwrap();
                let expected = if route == Route::Proxy { (100, 0) } else { (0, 100) };
                assert_eq!((log.take().len(), context.dropped()), expected);
            },
        );
        if route == Route::InPlace {
            assert_warns(finished, "packets had left their queue before we saw their doorbell");
        }
    }
}

#[test]
fn a_producer_that_writes_only_headers_gets_back_the_signals_that_it_meant() {
    for is_signalled in [false, true] {
        Route::InPlace.on(Machine::new()).run(|| {
            let (context, log) = tracing_dispatches();
            let hsa = Hsa::init();
            let (code, queue, left) =
                (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(640));
            let packet = code.kernel("empty").packet();
            let packet = if is_signalled { packet.signal(&left) } else { packet };
            for index in 0..640 {
                if index == 320 {
                    context.pause().unwrap();
                }
                queue.reserve(1);
                if index < 64 {
                    queue.write(index, packet)
                } else {
                    queue.write_header(index, packet)
                }
                queue.ring(index);
            }
            if is_signalled {
                left.wait();
            }
            queue.finish();
            context.flush().unwrap();
            assert_eq!((log.take().len(), context.dropped()), (320, 0));
            assert_eq!(left.load(), if is_signalled { 0 } else { 640 });
        });
    }
}

#[test]
fn a_ring_in_the_gpus_memory_gets_a_proxy_if_it_can_and_is_traced_either_way() {
    for context_first in [true, false] {
        Route::InPlace.on(Machine::new()).env("HSA_ALLOCATE_QUEUE_DEV_MEM", "1").run(|| {
            let (_attached, early) = (builder(), context_first.then(tracing_dispatches));
            let gpu = Hsa::init().gpu();
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            let (context, log) = early.unwrap_or_else(tracing_dispatches);
            (0..200).for_each(|_| queue.dispatch(&code.kernel("empty")));
            queue.finish();
            context.stop().unwrap();
            // SAFETY: the doorbell is alive.
            let kind = unsafe { (*(queue.doorbell().handle as *const amd_signal_t)).kind };
            assert_eq!(kind == i64::from(AMD_SIGNAL_KIND_USER.0), context_first);
            assert_eq!((log.take().len(), context.dropped()), (200, 0));
        });
    }
}

#[test]
fn a_proxy_takes_any_backlog_while_a_callback_is_blocked_and_the_read_index_lags() {
    Route::Proxy.on(Machine::new().fault(Fault::LateReadIndex)).run(|| {
        let ((release, blocked), delivered) = (mpsc::channel::<()>(), Log::new());
        let sink = delivered.clone();
        let builder = builder().buffer(Buffer::lossless(1024), move |records| {
            let _ = blocked.recv();
            sink.add(records.iter().map(drop));
        });
        let context = builder.trace(Domains::DISPATCH).build().unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(1024));
        let (gate, left) = (hsa.signal(1), hsa.signal(10_000));
        queue.submit(&[Packet::barrier(&[&gate])]);
        for batch in 0..10 {
            queue.submit(&[code.kernel("empty").packet().signal(&left); 1000]);
            if batch == 0 {
                gate.store(0);
            }
        }
        left.wait();
        drop(release);
        running.stop().unwrap();
        assert_eq!(delivered.take().len(), 10_000);
    });
}

#[test]
fn a_hundred_thousand_starts_and_stops_under_four_threads_lose_nothing_unreported() {
    for route in Route::BOTH {
        route.on(Machine::new()).run(|| {
            static PRODUCED: AtomicU64 = AtomicU64::new(0);
            static DELIVERED: AtomicU64 = AtomicU64::new(0);
            let builder = builder().buffer(Buffer::lossless(1 << 20), |records| {
                let kernels = records.iter().filter(|record| matches!(record, Record::Dispatch(_)));
                DELIVERED.fetch_add(kernels.count() as u64, Relaxed);
            });
            let builder = builder.callback(|event| {
                PRODUCED.fetch_add((event.phase() == Phase::Enter).into(), Relaxed);
            });
            let operations = ["KERNEL_DISPATCH_ENQUEUE", "KERNEL_DISPATCH_COMPLETE"];
            let context = builder.trace_only(Domain::Dispatch, operations).build().unwrap().keep();
            let gpu = Hsa::init().gpu();
            let (code, queues) = (gpu.load_kernels(), [(); 2].map(|()| gpu.queue(1024)));
            let (ready, done, kernel) =
                (Barrier::new(5), AtomicBool::new(false), code.kernel("empty"));
            let launch = || {
                ready.wait();
                let rounds = (0..).take_while(|_| !done.load(Relaxed));
                rounds.map(|round: usize| queues[round % 2].dispatch(&kernel)).count() as u64
            };
            let launched: u64 = std::thread::scope(|scope| {
                let threads = [(); 4].map(|()| scope.spawn(launch));
                ready.wait();
                for round in 0..100_000 {
                    let produced = PRODUCED.load(Relaxed);
                    context.start().unwrap();
                    while round % 1000 == 0 && PRODUCED.load(Relaxed) == produced {
                        std::thread::yield_now();
                    }
                    if round % 100 == 0 { context.stop() } else { context.pause() }.unwrap();
                }
                done.store(true, Relaxed);
                threads.into_iter().map(|thread| thread.join().unwrap()).sum()
            });
            context.start().unwrap();
            queues.iter().for_each(|queue| queue.finish());
            context.stop().unwrap();
            assert_eq!(Device::current().unwrap().count(Count::KernelsFinished), launched);
            assert_eq!(DELIVERED.load(Relaxed) + context.dropped(), PRODUCED.load(Relaxed));
            println!("{launched} launched, {PRODUCED:?} traced, {} dropped", context.dropped());
        });
    }
}
