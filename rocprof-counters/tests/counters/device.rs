//! Device counting, on the real runtime.

use std::sync::mpsc;

use rocprof_core::{Buffer, Profiler};
use rocprof_counters::{Count, Error, Problem, Sample, Value, diagnose};
use rocprof_testkit::hsa::{Agent, Hsa};
use rocprof_testkit::sim::Fault;
use rocprof_testkit::sim::Gpu::*;
use rocprof_testkit::{Process, on_virtual_gpu};

use crate::rig::{Log, gpus, machine, set, total, waves};

/// Spreads `3 * count` waves over three queues.
pub(crate) fn run_thrice(gpu: &Agent, count: u32) {
    let (kernels, queues) = (gpu.load_kernels(), [(); 3].map(|()| gpu.queue(64)));
    queues.iter().for_each(|queue| queue.submit(&[waves(&kernels.kernel("empty"), count)]));
    queues.iter().for_each(|queue| queue.finish());
}

fn waves_by_gpu(values: &[Value]) -> Vec<Option<f64>> {
    let of = |id| values.iter().copied().filter(|value| value.agent_id() == id).collect::<Vec<_>>();
    gpus().iter().map(|gpu| total(&of(gpu.id()), "SQ_WAVES")).collect()
}

#[test]
fn each_gpu_counts_its_own_waves_since_the_start() {
    for pair in [[Gfx942, Gfx942], [Gfx1100, Gfx90a], [Gfx1201, Gfx942]] {
        on_virtual_gpu(machine(&pair), || {
            let builder = Profiler::attach().unwrap().context();
            let builder = builder
                .count_device(&set(0, &["SQ_WAVES"]))
                .count_device(&set(1, &["SQ_WAVES", "CU_NUM"]));
            let (context, hsa) = (builder.build().unwrap(), Hsa::init());
            for _ in 0..2 {
                run_thrice(&hsa.gpus()[0], 999);
                let running = context.start().unwrap();
                assert_eq!(waves_by_gpu(&context.sample_counters(0).unwrap()), [Some(0.0); 2]);
                run_thrice(&hsa.gpus()[0], 100);
                run_thrice(&hsa.gpus()[1], 7);
                assert_eq!(
                    waves_by_gpu(&context.sample_counters(0).unwrap()),
                    [Some(300.0), Some(21.0)]
                );
                run_thrice(&hsa.gpus()[1], 1);
                let values = context.sample_counters(42).unwrap();
                assert_eq!(waves_by_gpu(&values), [Some(300.0), Some(24.0)]);
                assert!(values.iter().all(|value| (value.tag(), value.dispatch_id()) == (42, 0)));
                running.stop().unwrap();
                assert!(matches!(context.sample_counters(0), Err(Error::NotStarted)));
            }
        });
    }
}

#[test]
fn queues_from_before_the_start_are_counted_and_the_lock_is_had_from_each_driver() {
    let machines = [
        machine(&[Gfx1201, Gfx1201]),
        machine(&[Gfx942, Gfx942]).fault(Fault::NewDriver),
        machine(&[Gfx942, Gfx942]).fault(Fault::NewAmdDriver),
        machine(&[Gfx942, Gfx942]).fault(Fault::SharedLock),
    ];
    for machine in machines {
        let finished = Process::virtual_gpu(machine).output(|| {
            let (profiler, hsa) = (Profiler::attach().unwrap(), Hsa::init());
            let [first, second] = [0, 1].map(|gpu| {
                profiler.context().count_device(&set(gpu, &["SQ_WAVES"])).build().unwrap()
            });
            let (kernels, queue) = (hsa.gpus()[1].load_kernels(), hsa.gpus()[1].queue(64));
            let (first_running, _running) = (first.start().unwrap(), second.start().unwrap());
            queue.run(waves(&kernels.kernel("empty"), 5));
            let mut problems = gpus().into_iter().flat_map(diagnose);
            assert!(problems.all(|problem| matches!(problem, Problem::MissingChannels { .. })));
            first_running.stop().unwrap();
            queue.run(waves(&kernels.kernel("empty"), 6));
            assert_eq!(total(&second.sample_counters(0).unwrap(), "SQ_WAVES"), Some(11.0));
        });
        let Some(finished) = finished else { continue };
        let stderr = finished.success().stderr;
        assert!(!stderr.contains("lock"), "{stderr}");
    }
}

#[test]
fn requested_samples_reach_the_buffer_in_order_by_themselves_or_by_a_stop() {
    on_virtual_gpu(machine(&[Gfx942, Gfx90a]), || {
        let (send, received) = mpsc::channel();
        let context = Profiler::attach()
            .unwrap()
            .context()
            .buffer(Buffer::lossless(256).watermark(1), move |records| {
                records
                    .iter()
                    .for_each(|record| send.send(*Value::from_record(&record).unwrap()).unwrap());
            })
            .count_device(&set(0, &["SQ_WAVES_sum"]))
            .count_device(&set(1, &["SQ_WAVES_sum"]))
            .build()
            .unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        run_thrice(&hsa.gpus()[1], 5);
        context.request_counter_sample(0).unwrap();
        assert_eq!(total(&received.iter().take(2).collect::<Vec<_>>(), "SQ_WAVES_sum"), Some(15.0));

        (1..=100).for_each(|tag| context.request_counter_sample(tag).unwrap());
        context.sample_counters(101).unwrap();
        context.request_counter_sample(102).unwrap();
        running.stop().unwrap();
        let values: Vec<_> = received.try_iter().collect();
        for (gpu, count) in gpus().into_iter().zip([0.0, 15.0]) {
            let own = values.iter().filter(|value| value.agent_id() == gpu.id());
            let expected = (1..=102).map(|tag| (tag, Some(count)));
            assert_eq!(
                own.map(|value| (value.tag(), value.value())).collect::<Vec<_>>(),
                expected.collect::<Vec<_>>()
            );
        }
    });
}

#[test]
fn a_buffer_callback_may_take_samples_while_the_buffer_is_full() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        static CONTEXT: std::sync::OnceLock<rocprof_core::ContextHandle> =
            std::sync::OnceLock::new();
        let ((send, received), mut own_samples) = (mpsc::channel(), 0..5);
        let deliver = move |records: rocprof_core::Records<'_>| {
            if own_samples.next().is_some() {
                CONTEXT.get().unwrap().sample_counters(0).unwrap();
            }
            records.iter().for_each(|_| send.send(()).unwrap());
        };
        let builder = Profiler::attach().unwrap().context().buffer(Buffer::lossless(256), deliver);
        let (context, _hsa) =
            (builder.count_device(&set(0, &["SQ_WAVES"])).build().unwrap(), Hsa::init());
        CONTEXT.set(context.handle()).unwrap();
        let _running = context.start().unwrap();
        (0..30).for_each(|_| context.request_counter_sample(0).unwrap());
        context.flush().unwrap();
        assert_eq!(received.iter().take(35 * 32).count(), 35 * 32);
    });
}

#[test]
fn a_context_may_start_before_the_runtime_and_outlive_it() {
    on_virtual_gpu(machine(&[Gfx90a]), || {
        let context = Profiler::attach()
            .unwrap()
            .context()
            .count_device(&set(0, &["SQ_WAVES"]))
            .build()
            .unwrap();
        let _running = context.start().unwrap();
        for _ in 0..2 {
            assert!(matches!(context.sample_counters(0), Err(Error::NoRuntime)));
            let hsa = Hsa::init();
            run_thrice(&hsa.gpu(), 4);
            assert_eq!(waves_by_gpu(&context.sample_counters(0).unwrap()), [Some(12.0)]);
            assert!(matches!(context.request_counter_sample(0), Err(Error::NoBuffer)));
        }
    });
}

#[test]
fn a_context_may_be_made_in_each_life_of_the_runtime() {
    on_virtual_gpu(machine(&[Gfx90a]), || {
        let (profiler, counters) = (Profiler::attach().unwrap(), set(0, &["SQ_WAVES"]));
        for _ in 0..4 {
            let hsa = Hsa::init();
            let context = profiler.context().count_device(&counters).build().unwrap();
            let _running = context.start().unwrap();
            run_thrice(&hsa.gpu(), 4);
            assert_eq!(waves_by_gpu(&context.sample_counters(0).unwrap()), [Some(12.0)]);
        }
    });
}

#[test]
fn sampling_races_with_starting_and_stopping() {
    on_virtual_gpu(machine(&[Gfx90a]), || {
        let builder = Profiler::attach().unwrap().context().buffer(Buffer::lossless(512), |_| {});
        let (context, _hsa) =
            (builder.count_device(&set(0, &["SQ_WAVES"])).build().unwrap(), Hsa::init());
        std::thread::scope(|scope| {
            let switcher =
                scope.spawn(|| (0..50).for_each(|_| context.start().unwrap().stop().unwrap()));
            while !switcher.is_finished() {
                match context.request_counter_sample(0).and_then(|()| context.sample_counters(0)) {
                    Ok(values) => assert_eq!(values.len(), 8),
                    Err(error) => assert!(matches!(error, Error::NotStarted), "{error}"),
                }
                std::thread::yield_now();
            }
        });
    });
}

#[test]
fn it_conflicts_with_dispatch_counting_on_the_same_gpu_only() {
    on_virtual_gpu(machine(&[Gfx942, Gfx942]), || {
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let sets = [set(0, &["SQ_WAVES"]), set(1, &["SQ_WAVES"])];
        let dispatches =
            || profiler.context().name("kernels").count_dispatches_with(&sets[0], log.writer());
        assert!(matches!(
            dispatches().count_device(&sets[0]).build(),
            Err(rocprof_core::Error::Conflict { .. })
        ));

        let dispatches = dispatches().build().unwrap();
        let [same, other] = [0, 1]
            .map(|gpu| profiler.context().name("meter").count_device(&sets[gpu]).build().unwrap());
        let (running, _other_running, hsa) =
            (dispatches.start().unwrap(), other.start().unwrap(), Hsa::init());
        let message = same.start().unwrap_err().to_string();
        assert!(
            message.starts_with(
                "device counting in meter conflicts with dispatch counting in kernels"
            ),
            "{message}"
        );
        assert!(matches!(dispatches.sample_counters(0), Err(Error::NoDeviceCounting)));
        hsa.gpus().iter().for_each(|gpu| run_thrice(gpu, 2));
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 3);
        assert_eq!(total(&other.sample_counters(0).unwrap(), "SQ_WAVES"), Some(6.0));
        same.start().unwrap().stop().unwrap();
    });
}

#[test]
fn changes_are_those_of_their_span_and_leave_the_totals_alone() {
    on_virtual_gpu(machine(&[Gfx942, Gfx1100]), || {
        let mut builder = Profiler::attach().unwrap().context().dynamic();
        for gpu in 0..2 {
            builder = builder.count_device(&set(gpu, &["SQ_WAVES", "CU_NUM"]));
        }
        let (context, hsa) = (builder.build().unwrap(), Hsa::init());
        for _ in 0..2 {
            let before = rocprof_core::timestamp();
            let _running = context.start().unwrap();
            run_thrice(&hsa.gpus()[0], 100);
            let first = context.sample_changes(0).unwrap();
            run_thrice(&hsa.gpus()[0], 2);
            run_thrice(&hsa.gpus()[1], 7);
            let (totals, second) =
                (context.sample_totals(0).unwrap(), context.sample_changes(0).unwrap());
            assert_eq!(waves_by_gpu(&first.values), [Some(300.0), Some(0.0)]);
            assert_eq!(waves_by_gpu(&totals.values), [Some(306.0), Some(21.0)]);
            assert_eq!(waves_by_gpu(&second.values), [Some(6.0), Some(21.0)]);
            // A constant is no count, so it has no difference.
            assert_eq!(total(&second.values, "CU_NUM"), total(&totals.values, "CU_NUM"));
            assert_eq!(totals.start, first.start);
            let times = [before, first.start, second.start, first.end, totals.end, second.end];
            assert!(times.is_sorted(), "{times:?}");
        }
    });
}
