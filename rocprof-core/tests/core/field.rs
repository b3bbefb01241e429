//! What happens to profilers in real programs. Nothing may hang, the program's results stand, and
//! whatever is produced is delivered or counted as dropped.

use std::collections::HashSet;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{OnceLock, mpsc};
use std::time::Duration;

use rocprof_core::{Buffer, ContextHandle, Domain, Domains, Record, timestamp};
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::layer::layered;
use rocprof_testkit::sim::{Count, Device, Fault, Machine};
use rocprof_testkit::{Process, on_gpu, on_virtual_gpu};

use crate::signal_count::{count_signals, live_signals};
use crate::support::{Route, builder, logging, tracing_dispatches};

const CLOCK: [&str; 1] = ["hsa_system_get_info"];
static DELIVERED: AtomicU64 = AtomicU64::new(0);

fn counting(buffer: Buffer, domains: Domains) -> ContextHandle {
    let builder =
        builder().buffer(buffer, |records| _ = DELIVERED.fetch_add(records.len() as u64, Relaxed));
    builder.trace_only(Domain::HsaCore, CLOCK).trace(domains).build().unwrap().keep()
}

fn status_number(task: &std::path::Path, name: &str) -> u64 {
    let status = std::fs::read_to_string(task.join("status")).unwrap();
    let value = status.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    value.split_whitespace().nth(1).unwrap().parse().unwrap()
}

fn resident_kib() -> u64 {
    status_number("/proc/self".as_ref(), "VmRSS")
}

/// How often each thread of ours has gone to sleep.
fn sleeps_of_our_threads() -> Vec<u64> {
    let tasks = std::fs::read_dir("/proc/self/task").unwrap().map(|task| task.unwrap().path());
    let is_ours =
        |name: String| name.starts_with("rocprof-deliver") || name.starts_with("rocprof-complet");
    let ours = tasks.filter(|task| std::fs::read_to_string(task.join("comm")).is_ok_and(is_ours));
    ours.map(|task| status_number(&task, "voluntary_ctxt_switches")).collect()
}

#[test]
fn no_record_comes_after_stop_however_late_completions_are() {
    let machine = Machine::new()
        .fault(Fault::DelayInterrupts(Duration::from_millis(20)))
        .fault(Fault::Reorder(7));
    on_virtual_gpu(machine, || {
        let (context, log) = tracing_dispatches();
        let gpu = Hsa::init().gpu();
        let (code, queues) = (gpu.load_kernels(), [(); 4].map(|()| gpu.queue(2048)));
        queues
            .iter()
            .for_each(|queue| queue.submit(&[code.kernel("empty").packet().unordered(); 1600]));
        queues.iter().for_each(|queue| queue.finish());
        context.stop().unwrap();
        assert_eq!(log.take().len(), 6400);
        drop((queues, code, gpu, context));
        assert!(log.take().is_empty());
    });
}

#[test]
fn toggling_on_busy_queues_loses_no_packet_and_no_record() {
    on_virtual_gpu(Machine::new(), || {
        let (context, log) = tracing_dispatches();
        let gpu = Hsa::init().gpu();
        let (code, queues) = (gpu.load_kernels(), [(); 16].map(|()| gpu.queue(64)));
        // Odd while the context is certainly active.
        let (session, done) = (AtomicU64::new(0), AtomicBool::new(false));
        let submit = |thread: u32| {
            let mut within = Vec::new();
            for count in (1..).take_while(|_| !done.load(Relaxed)) {
                let before = session.load(std::sync::atomic::Ordering::SeqCst);
                queues[(thread * 2 + count % 2) as usize]
                    .run(code.kernel("empty").packet().grid([count, thread + 1, 1]));
                within.push((
                    [count, thread + 1, 1],
                    before % 2 == 1 && session.load(Relaxed) == before,
                ));
            }
            within
        };
        let launched: Vec<_> = std::thread::scope(|scope| {
            let threads =
                [0, 1, 2, 3, 4, 5, 6, 7].map(|thread| scope.spawn(move || submit(thread)));
            for toggle in 0..10_000 {
                context.handle().start().unwrap();
                session.fetch_add(1, std::sync::atomic::Ordering::SeqCst);
                if toggle % 500 == 0 {
                    let (device, finished) = (Device::current().unwrap(), Count::KernelsFinished);
                    let enough = device.count(finished) + 32;
                    while device.count(finished) < enough {
                        std::thread::yield_now();
                    }
                }
                session.fetch_add(1, std::sync::atomic::Ordering::SeqCst);
                context.pause().unwrap();
            }
            done.store(true, Relaxed);
            threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
        });
        context.flush().unwrap();
        let records = log.take();
        let recorded: HashSet<_> = records.iter().map(|record| record.info().grid()).collect();
        assert_eq!(
            (recorded.len(), Device::current().unwrap().count(Count::KernelsFinished)),
            (records.len(), launched.len() as u64)
        );
        let within: Vec<_> = launched.iter().filter(|(_, within)| *within).collect();
        assert!(within.len() >= 100 && within.iter().all(|(grid, _)| recorded.contains(grid)));
    });
}

#[test]
fn extended_dispatches_are_traced_and_unknown_packets_counted() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let builder = builder().callback(|event| {
            let Some(Record::Dispatch(dispatch)) = event.record() else { return };
            println!("{} {:?}", dispatch.kernel().name(), dispatch.info().grid());
        });
        builder
            .trace_only(Domain::Dispatch, ["KERNEL_DISPATCH_ENQUEUE"])
            .build()
            .unwrap()
            .keep()
            .start()
            .unwrap();
        let hsa = Hsa::init();
        let (code, queue, never) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        let (mut extended, mut unknown) =
            (code.kernel("gemm").packet(), code.kernel("gemm").packet());
        extended.0[0] = 3 << 16 | 1 << 24;
        extended.0[3..6].copy_from_slice(&[5, 1 | 1 << 16, 2 | 1 << 8 | 1 << 16]);
        unknown.0[0] = 77 << 16;
        // No device of ours knows these packets, so they never get past a barrier.
        queue.submit(&[Packet::barrier(&[&never]), extended, unknown, unknown]);
    });
    let Some(finished) = finished.map(|finished| finished.success()) else { return };
    assert!(finished.stdout.contains("gemm [640, 1, 1]\n"), "{finished}");
    assert!(finished.stderr.contains("2 packets of unknown type"), "{finished}");
}

#[test]
fn with_few_events_left_everything_is_traced_and_our_threads_then_sleep() {
    let machine = Machine::new().fault(Fault::EventLimit(32));
    layered(Process::virtual_gpu(machine), count_signals, || {
        let context = counting(Buffer::lossless(1 << 16), Domains::DISPATCH);
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(1024));
        queue.run(code.kernel("empty").packet());
        assert!(sleeps_of_our_threads().is_empty(), "a stopped context needs no thread");
        let doorbells = i64::from(Route::current() == Route::Proxy);
        assert_eq!(live_signals(), doorbells, "nor any signal");
        context.start().unwrap();
        queue.run(code.kernel("empty").packet());
        assert_eq!(live_signals(), doorbells + 1, "signals are made as they are needed");
        queue.submit(&[code.kernel("empty").packet(); 1000]);
        queue.finish();
        context.flush().unwrap();
        assert_eq!((DELIVERED.load(Relaxed), sleeps_of_our_threads().len()), (1001, 2));
        // A thread that polls would never get through this; the watchdog would end the test.
        let mut before = Vec::new();
        while std::mem::replace(&mut before, sleeps_of_our_threads()) != before {
            std::thread::sleep(Duration::from_millis(200));
        }
    });
}

#[test]
fn memory_and_signals_are_flat_over_many_sessions() {
    layered(Process::any_gpu(), count_signals, || {
        let context = counting(Buffer::lossless(1 << 16), Domains::DISPATCH | Domains::RETIREMENT);
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(2048));
        let sessions = |count| {
            for _ in 0..count {
                context.start().unwrap();
                queue.submit(&[code.kernel("empty").packet(); 999]);
                (0..100).for_each(|_| _ = hsa.timestamp());
                queue.run(code.kernel("empty").packet());
                context.stop().unwrap();
            }
            resident_kib()
        };
        let (warm, later) = (sessions(100), sessions(900));
        // Keeping even 8 bytes of each record would be more than this.
        assert!(later < warm + 1024, "{warm} KiB grew to {later}");
        assert_eq!(DELIVERED.load(Relaxed), 1000 * 2 * 1100);
        let signals = live_signals() - i64::from(Route::current() == Route::Proxy);
        assert!((1..=1000).contains(&signals), "{signals} signals beside a proxy's doorbell");
    });
}

#[test]
fn thousands_of_short_lived_threads_lose_nothing_and_keep_nothing() {
    on_gpu(|| {
        let context = counting(Buffer::lossless(1 << 20), Domains::empty());
        let hsa = Hsa::init();
        context.start().unwrap();
        let threads = |count| {
            let call = || (context.push_external_id(1), hsa.timestamp());
            (0..count).for_each(|_| std::thread::scope(|scope| _ = scope.spawn(call).join()));
            context.flush().unwrap();
            resident_kib()
        };
        let (warm, later) = (threads(500), threads(4000));
        assert!(later < warm + 2048, "{warm} KiB grew to {later}");
        assert_eq!(DELIVERED.load(Relaxed), 4500);
    });
}

#[test]
fn exit_with_a_hung_kernel_and_busy_threads_keeps_its_status() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let (builder, _log) =
            logging(|record| matches!(record, Record::Dispatch(_)).then(|| eprintln!("delivered")));
        builder.trace(Domains::DISPATCH | Domains::HSA).build().unwrap().keep().start().unwrap();
        let hsa = Hsa::init();
        let (code, queue, _hung) = (
            hsa.gpu().load_kernels(),
            hsa.gpu().queue(64),
            Device::current().unwrap().hold("gemm"),
        );
        queue.run(code.kernel("empty").packet());
        queue.dispatch(&code.kernel("gemm"));
        std::thread::scope(|scope| {
            for _ in 0..2 {
                scope.spawn(|| {
                    std::iter::repeat_with(|| hsa.timestamp())
                        .for_each(|_| std::thread::yield_now())
                });
            }
            std::process::exit(42);
        });
    });
    let Some(finished) = finished else { return };
    assert_eq!(
        (finished.status.code(), finished.stderr.matches("delivered").count()),
        (Some(42), 1),
        "{finished}"
    );
    assert!(finished.stderr.contains("1 kernels had not finished"), "{finished}");
}

#[test]
fn a_child_forked_at_any_moment_exits_and_repeats_none_of_its_parents_records() {
    if rocprof_testkit::rocm_release() >= (7, 2) {
        return rocprof_testkit::skip(
            "ROCr 7.2 crashes in a forked child that reads a signal, with no profiler too",
        );
    }
    on_gpu(|| {
        let parent = std::process::id();
        let builder = builder().buffer(Buffer::lossless(4096), move |records| {
            let is_own = |record| matches!(record, Record::Call(call) if call.thread_id() == u64::from(std::process::id()));
            if std::process::id() != parent && !records.iter().all(is_own) {
                // SAFETY: it only ends the child.
                unsafe { libc::_exit(3) };
            }
            DELIVERED.fetch_add(records.len() as u64, Relaxed);
        });
        let context = builder
            .trace_only(Domain::HsaCore, ["hsa_signal_load_scacquire", "hsa_signal_load_relaxed"])
            .build()
            .unwrap()
            .keep();
        let (signal, done) = (Hsa::init().signal(1), AtomicBool::new(false));
        context.start().unwrap();
        let started = std::sync::Barrier::new(3);
        let calls: usize = std::thread::scope(|scope| {
            let call = || {
                started.wait();
                (0..).take_while(|_| !done.load(Relaxed)).inspect(|_| _ = signal.load()).count()
            };
            let busy = [(); 2].map(|()| scope.spawn(call));
            // Rust's own start-up of a thread takes a lock that a child would inherit.
            started.wait();
            while DELIVERED.load(Relaxed) == 0 {
                std::thread::yield_now();
            }
            for _ in 0..40 {
                signal.load();
                let mut status = -1;
                // SAFETY: the child makes traced calls, which is what is tested, and exits.
                unsafe {
                    let child = libc::fork();
                    if child == 0 {
                        let before = DELIVERED.load(Relaxed);
                        (0..200).for_each(|_| _ = signal.load());
                        context.flush().unwrap();
                        libc::exit(i32::from(
                            DELIVERED.load(Relaxed) - before + context.dropped() != 200,
                        ));
                    }
                    libc::waitpid(child, &mut status, 0);
                }
                done.store(status != 0, Relaxed);
                assert_eq!(status, 0);
            }
            done.store(true, Relaxed);
            busy.into_iter().map(|thread| thread.join().unwrap()).sum()
        });
        context.stop().unwrap();
        assert_eq!(DELIVERED.load(Relaxed), calls as u64 + 40);
    });
}

#[test]
fn callbacks_that_panic_harm_only_themselves() {
    on_gpu(|| {
        let builder = builder()
            .buffer(Buffer::lossless(4096), |_| panic!("in a buffer callback"))
            .callback(|_| panic!("in a callback"));
        let panicking = builder
            .trace_only(Domain::HsaCore, CLOCK)
            .trace(Domains::DISPATCH)
            .build()
            .unwrap()
            .keep();
        let sound = counting(Buffer::lossless(4096), Domains::DISPATCH);
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        [panicking, sound].iter().for_each(|context| context.start().unwrap());
        (0..999).for_each(|_| _ = hsa.timestamp());
        queue.run(code.kernel("empty").packet());
        [panicking, sound].iter().for_each(|context| context.stop().unwrap());
        assert_eq!((panicking.dropped(), DELIVERED.load(Relaxed)), (1000, 1000));
    });
}

#[test]
fn a_blocked_callback_delays_no_writer_of_a_discarding_buffer() {
    on_gpu(|| {
        let (release, blocked) = mpsc::channel::<()>();
        let builder = builder().buffer(Buffer::discarding(8192), move |records| {
            let _ = blocked.recv();
            DELIVERED.fetch_add(records.len() as u64, Relaxed);
        });
        let context =
            builder.trace_only(Domain::HsaCore, CLOCK).trace(Domains::DISPATCH).build().unwrap();
        let hsa = Hsa::init();
        let (code, queue, running) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(64), context.start().unwrap());
        (0..9000).for_each(|_| _ = hsa.timestamp());
        (0..1000).for_each(|_| queue.dispatch(&code.kernel("empty")));
        queue.finish();
        drop(release);
        running.stop().unwrap();
        assert_eq!(DELIVERED.load(Relaxed) + context.dropped(), 10_000);
        // The calls were all made while the callback was blocked, and the buffer holds about 120.
        assert!(DELIVERED.load(Relaxed) >= 100 && context.dropped() >= 8800, "{DELIVERED:?}");
    });
}

#[test]
fn callbacks_may_flush_stop_and_call_the_runtime() {
    on_gpu(|| {
        static CONTEXT: OnceLock<(ContextHandle, Hsa)> = OnceLock::new();
        static CALLS: AtomicU64 = AtomicU64::new(0);
        fn meddle(calls: u64) {
            let (context, hsa) = CONTEXT.wait();
            (0..calls).for_each(|_| _ = (hsa.timestamp(), CALLS.fetch_add(1, Relaxed)));
            context.flush().unwrap();
            context.start().unwrap();
        }
        let builder = builder().buffer(Buffer::lossless(1024), |records| {
            let kernels =
                records.iter().filter(|record| matches!(record, Record::Dispatch(_))).count()
                    as u64;
            DELIVERED.fetch_add(records.len() as u64, Relaxed);
            // More than the buffer holds.
            if kernels > 0 {
                meddle(30 * kernels);
            }
        });
        let builder = builder.callback(|event| {
            _ = (event.operation().domain() == Domain::Dispatch).then(|| meddle(1))
        });
        let context = builder
            .trace_only(Domain::HsaCore, CLOCK)
            .trace(Domains::DISPATCH)
            .build()
            .unwrap()
            .keep();
        let (_, hsa) = CONTEXT.get_or_init(|| (context, Hsa::init()));
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        context.start().unwrap();
        (0..200).for_each(|_| queue.dispatch(&code.kernel("empty")));
        queue.finish();
        // The second flush has the records that the first one's callback made.
        context.flush().and_then(|()| context.flush()).unwrap();
        assert_eq!((DELIVERED.load(Relaxed), CALLS.load(Relaxed)), (200 + 200 * 33, 200 * 33));
    });
}

#[test]
fn each_kernel_lies_after_its_launch_on_the_boot_clock() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        let launch = |_| (timestamp(), queue.dispatch(&code.kernel("empty"))).0;
        let launches: Vec<_> = (0..2000).map(launch).collect();
        queue.finish();
        context.stop().unwrap();
        let uptime: f64 = std::fs::read_to_string("/proc/uptime")
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        let records = log.take();
        assert!(launches.is_sorted() && records.len() == 2000);
        assert!(records.iter().zip(launches).all(|(record, launch)| launch <= record.start()
            && record.end() as f64 / 1e9 < uptime + 0.011));
    });
}
