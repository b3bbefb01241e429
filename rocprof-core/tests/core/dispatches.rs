//! Kernel dispatches.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use rocprof_core::{AgentKind, Domains, Filter, Phase, Record, thread_id, timestamp};
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::sim::{Device, Fault, Gpu, Kernel, Machine};
use rocprof_testkit::{Process, on_gpu, on_virtual_gpu};

use crate::support::{Log, builder, dispatch, logging, names, tracing_dispatches};

#[test]
fn four_threads_by_four_queues_by_ten_thousand_give_one_record_each() {
    const KERNELS: [&str; 4] = ["empty", "vector_add", "reduce", "gemm"];
    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx90a]), || {
        let (context, log) = tracing_dispatches();
        let gpus = Hsa::init().gpus();
        let code: Vec<_> = gpus.iter().map(|gpu| gpu.load_kernels()).collect();
        let queues: Vec<_> = (0..4).map(|index| gpus[index % 2].queue(1024)).collect();
        let launch = |thread: usize| {
            let kernels = [0, 1].map(|gpu| code[gpu].kernel(KERNELS[thread]));
            for round in 0..40_000 {
                queues[round % 4].dispatch(&kernels[round % 2]);
            }
            (thread_id(), KERNELS[thread])
        };
        let kernel_of: HashMap<_, _> = std::thread::scope(|scope| {
            [0, 1, 2, 3]
                .map(|thread| scope.spawn(move || launch(thread)))
                .map(|thread| thread.join().unwrap())
                .into()
        });
        queues.iter().for_each(|queue| queue.finish());
        context.flush().unwrap();

        let records = log.take();
        let mut counts = HashMap::<_, usize>::new();
        for record in &records {
            assert_eq!(record.kernel().name(), kernel_of[&record.thread_id()]);
            *counts
                .entry((record.thread_id(), record.info().queue_id(), record.agent().name()))
                .or_default() += 1;
        }
        for thread in kernel_of.keys() {
            for (index, queue) in queues.iter().enumerate() {
                // SAFETY: the queue is alive.
                let id = unsafe { (*queue.raw()).id };
                assert_eq!(counts[&(*thread, id, ["gfx942", "gfx90a"][index % 2])], 10_000);
            }
        }
        let ids: HashSet<_> = records.iter().map(|record| record.info().dispatch_id()).collect();
        assert_eq!((records.len(), ids.len(), context.dropped()), (160_000, 160_000, 0));
    });
}

#[test]
fn one_flush_delivers_every_finished_kernel() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(512));
        for _ in 0..20 {
            queue.submit(&[code.kernel("empty").packet(); 300]);
            queue.finish();
            context.flush().unwrap();
            assert_eq!(log.take().len(), 300);
        }
    });
}

#[test]
fn a_record_says_what_ran_where_and_when() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        let before = timestamp();
        queue.run(code.kernel("reduce").packet().grid([256, 4, 2]).workgroup([64, 2, 1]));
        context.flush().unwrap();

        let [record] = log.take()[..] else { panic!("one record was expected") };
        let (info, kernel) = (record.info(), record.kernel());
        assert_eq!(
            (info.grid(), info.workgroup(), info.lds_bytes()),
            ([256, 4, 2], [64, 2, 1], 256)
        );
        assert_eq!(
            (kernel.name(), kernel.id(), kernel.lds_bytes()),
            ("reduce", info.kernel_id(), 256)
        );
        assert_eq!((record.agent().kind(), record.agent().name()), (AgentKind::Gpu, &*gpu.name()));
        assert!(
            before <= record.start()
                && record.start() < record.end()
                && record.end() <= timestamp()
        );
    });
}

#[test]
fn batches_of_any_length_cross_the_ring_in_order() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(2048));
        for length in [1, 256, 257, 2000, 2000] {
            // With a signal each, the rewritten batch is larger than the ring.
            let left = hsa.signal(length.into());
            let packet =
                |index| code.kernel("empty").packet().grid([64 * (index + 1), 1, 1]).signal(&left);
            queue.submit(&(0..length).map(packet).collect::<Vec<_>>());
            left.wait();
            context.flush().unwrap();
            let grids: Vec<_> =
                log.take().iter().map(|record| record.info().grid()[0] / 64).collect();
            assert_eq!(grids, (1..=length).collect::<Vec<_>>());
        }
    });
}

#[test]
fn every_mixture_of_packets_in_a_batch_keeps_its_kernels_and_signals() {
    const KERNELS: [&str; 3] = ["empty", "reduce", "gemm"];
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let signals = [(); 4].map(|()| hsa.signal(0));
        // Two bits for each of four packets: whether it is a kernel, and whether it has a signal.
        for mixture in 0..256 {
            let (mut packets, mut expected) = (Vec::new(), Vec::new());
            for (position, signal) in signals.iter().enumerate() {
                let [is_kernel, has_signal] = [0, 1].map(|bit| mixture >> (2 * position + bit) & 1);
                let name = (is_kernel == 1).then_some(KERNELS[(mixture + position) % 3]);
                let packet = name.map_or(Packet::barrier(&[]), |name| code.kernel(name).packet());
                signal.store(has_signal as i64);
                packets.push(if has_signal == 1 { packet.signal(signal) } else { packet });
                expected.extend(name);
            }
            queue.submit(&packets);
            signals.iter().for_each(|signal| signal.wait());
            queue.finish();
            context.flush().unwrap();
            let records = log.take();
            assert_eq!(names(&records), expected, "{mixture:08b}");
            assert!(records.is_sorted_by(|a, b| a.info().dispatch_id() < b.info().dispatch_id()));
        }
        assert_eq!(context.dropped(), 0);
    });
}

#[test]
fn the_program_reads_the_same_times_from_its_own_signal() {
    let lasting = |micros| Kernel::new().duration(Duration::from_micros(micros));
    on_virtual_gpu(
        Machine::new().kernel("gemm", lasting(200)).kernel("reduce", lasting(50)),
        || {
            let (context, _log) = tracing_dispatches();
            let hsa = Hsa::init();
            let (gpu, signal) = (hsa.gpu(), hsa.signal(0));
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            queue.enable_profiling();
            let assert_lasts = |kernel, nanoseconds: u64, flush_first| {
                signal.store(1);
                queue.submit(&[code.kernel(kernel).packet().signal(&signal)]);
                signal.wait();
                if flush_first {
                    context.flush().unwrap();
                }
                let time = signal.dispatch_time(&gpu);
                assert!(
                    (time.end - time.start).abs_diff(nanoseconds) < nanoseconds / 20,
                    "{kernel}: {time:?}"
                );
            };
            assert_lasts("gemm", 200_000, false);
            assert_lasts("reduce", 50_000, true);
            assert_lasts("gemm", 200_000, true);
            context.stop().unwrap();
            // The same signal, now untraced, must not give the traced kernel's times.
            assert_lasts("reduce", 50_000, false);
        },
    );
}

#[test]
fn a_long_kernel_does_not_hide_later_ones() {
    on_virtual_gpu(Machine::new().fault(Fault::Reorder(1)), || {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue, device) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(256), Device::current().unwrap());
        let held = device.hold("gemm");
        queue.submit(&[code.kernel("gemm").packet().unordered(); 3]);
        queue.submit(&[code.kernel("empty").packet().unordered(); 5]);
        let mut seen = Vec::new();
        while seen.len() < 5 {
            context.flush().unwrap();
            seen.extend(log.take());
        }
        assert_eq!(names(&seen), ["empty"; 5]);
        drop(held);
        queue.finish();
        context.flush().unwrap();
        assert_eq!(names(&log.take()), ["gemm"; 3]);
    });
}

#[test]
fn a_kernel_launched_before_a_stop_is_still_recorded() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue, gate) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        queue.submit(&[Packet::barrier(&[&gate]), code.kernel("gemm").packet()]);
        context.stop().unwrap();
        queue.dispatch(&code.kernel("empty"));
        assert!(log.take().is_empty());
        gate.store(0);
        queue.finish();
        context.flush().unwrap();
        assert_eq!(names(&log.take()), ["gemm"]);
    });
}

#[test]
fn callbacks_see_launch_and_completion_with_one_word_of_their_own() {
    on_gpu(|| {
        let log = Log::new();
        let sink = log.clone();
        let context = builder().callback(move |event| {
            let Some(Record::Dispatch(record)) = event.record() else {
                panic!("a dispatch was expected")
            };
            let step = event.user_data().replace(event.user_data().get() + 1);
            sink.add([(
                event.operation().name(),
                event.phase(),
                step,
                record.end() > 0,
                event.thread_id(),
            )]);
        });
        let context = context.trace(Domains::DISPATCH).build().unwrap();
        let running = context.start().unwrap();
        let gpu = Hsa::init().gpu();
        let code = gpu.load_kernels();
        gpu.queue(64).run(code.kernel("empty").packet());
        running.stop().unwrap();
        let expected = [
            ("KERNEL_DISPATCH_ENQUEUE", Phase::Enter, 0, false, thread_id()),
            ("KERNEL_DISPATCH_ENQUEUE", Phase::Exit, 1, false, thread_id()),
            ("KERNEL_DISPATCH_COMPLETE", Phase::Instant, 2, true, thread_id()),
        ];
        assert_eq!(log.take(), expected);
    });
}

#[test]
fn each_context_has_its_own_filters() {
    on_gpu(|| {
        let filtered = |filters: Vec<Filter>| {
            let (builder, log) = logging(dispatch);
            let builder =
                filters.into_iter().fold(builder, |builder, filter| builder.filter(filter));
            (builder.trace(Domains::DISPATCH).build().unwrap().keep(), log)
        };
        let by_name = || Filter::kernel_name(|name| name.contains("gemm"));
        let contexts = [
            vec![by_name()],
            vec![Filter::dispatch_ids(2..4)],
            vec![by_name(), Filter::dispatch_ids(2..)],
        ]
        .map(filtered);
        contexts.iter().for_each(|(context, _)| context.start().unwrap());
        let gpu = Hsa::init().gpu();
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        ["gemm", "empty", "gemm", "reduce", "gemm"]
            .iter()
            .for_each(|name| queue.run(code.kernel(name).packet()));
        let ids = contexts.map(|(context, log)| {
            context.stop().unwrap();
            log.take().iter().map(|record| record.info().dispatch_id()).collect::<Vec<_>>()
        });
        assert_eq!(ids, [vec![1, 3, 5], vec![2, 3], vec![3, 5]]);
    });
}

#[test]
fn kernels_that_never_finish_are_counted_as_dropped() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue, gate) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.signal(1));
        queue.run(code.kernel("empty").packet());
        queue.submit(&[
            Packet::barrier(&[&gate]),
            code.kernel("gemm").packet(),
            code.kernel("gemm").packet(),
        ]);
        drop(queue);
        context.flush().unwrap();
        assert_eq!((names(&log.take()), context.dropped()), (vec!["empty"], 2));
    });
    finished.inspect(|finished| {
        assert!(
            finished.status.success() && finished.stderr.contains("2 kernels had not finished"),
            "{finished}"
        )
    });
}

#[test]
fn a_packet_that_waits_for_room_keeps_its_thread_and_ids() {
    on_gpu(|| {
        let (context, log) = tracing_dispatches();
        let hsa = Hsa::init();
        let (code, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        let (gate, left) = (hsa.signal(1), hsa.signal(60));
        queue.submit(&[Packet::barrier(&[&gate])]);
        // Each takes two slots of the GPU's ring, so the runtime's own thread shows us the later ones.
        for id in 1..=60 {
            context.push_external_id(id);
            queue.submit(&[code.kernel("empty").packet().signal(&left)]);
            context.pop_external_id();
        }
        gate.store(0);
        left.wait();
        context.flush().unwrap();
        let seen: Vec<_> = log
            .take()
            .iter()
            .map(|record| (record.thread_id(), record.correlation().external()))
            .collect();
        assert_eq!(seen, (1..=60).map(|id| (thread_id(), id)).collect::<Vec<_>>());
    });
}
