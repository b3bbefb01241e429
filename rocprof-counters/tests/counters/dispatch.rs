//! Dispatch counting, on the real runtime.

use std::sync::mpsc;
use std::time::Duration;

use rocprof_core::{Buffer, Filter, Profiler};
use rocprof_counters::{
    Catalogue, Count, CountIntoBuffer, CountedDispatch, CounterSet, Definition, Dimension, Gpu,
    Value,
};
use rocprof_testkit::hsa::{Hsa, Packet};
use rocprof_testkit::sim::Gpu::*;
use rocprof_testkit::sim::{self, Device, Fault, Machine};
use rocprof_testkit::{Process, on_virtual_gpu};

use crate::builtin;
use crate::rig::{Log, counting, gpus, machine, set, total, values_of, waves, waves_of};

/// Three queues on each GPU, each with its own thread and its own sizes of kernel.
fn run_on_all_queues(hsa: &Hsa, launches: u32) {
    // Loading code runs the runtime's own copy kernels, which are not serialized.
    let loaded: Vec<_> = hsa.gpus().into_iter().map(|gpu| (gpu.load_kernels(), gpu)).collect();
    std::thread::scope(|scope| {
        for (number, (kernels, gpu)) in (1..).zip(loaded.iter().flat_map(|loaded| [loaded; 3])) {
            scope.spawn(move || {
                let (kernel, queue) = (kernels.kernel("empty"), gpu.queue(64));
                (0..launches).for_each(|launch| {
                    queue.submit(&[waves(&kernel, 100 * number + launch).unordered()])
                });
                queue.finish();
            });
        }
    });
}

#[test]
fn every_dispatch_on_every_queue_gets_its_own_waves() {
    for pair in [[Gfx942, Gfx942], [Gfx90a, Gfx1100], [Gfx1201, Gfx942]] {
        let slow = sim::Kernel::new().duration(Duration::from_micros(100));
        on_virtual_gpu(machine(&pair).kernel("empty", slow), || {
            let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
            let sets = [set(0, &["SQ_WAVES"]), set(1, &["SQ_WAVES", "GRBM_COUNT"])];
            let choose = move |dispatch: &rocprof_core::DispatchRecord| {
                Some(sets[dispatch.agent().index() as usize].clone())
            };
            let context =
                profiler.context().count_dispatches(choose, log.writer()).build().unwrap();
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            run_on_all_queues(&hsa, 40);
            running.stop().unwrap();
            assert_eq!(log.take_exact(), 240);
            assert_eq!(Device::current().unwrap().count(sim::Count::KernelsOverlapped), 0);
        });
    }
}

#[test]
fn a_buffer_gets_each_header_directly_before_its_values() {
    on_virtual_gpu(machine(&[Gfx942, Gfx90a]), || {
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let (sets, write) = ([set(0, &["SQ_WAVES"]), set(1, &["SQ_WAVES"])], log.writer());
        let context = profiler
            .context()
            .buffer(Buffer::lossless(1024), move |records| {
                let mut records = records.iter();
                while let Some(first) = records.next() {
                    let header = CountedDispatch::from_record(&first).unwrap();
                    let values = records.by_ref().take(header.value_count());
                    let values: Vec<_> =
                        values.map(|record| *Value::from_record(&record).unwrap()).collect();
                    assert_eq!(values.len(), [32, 8][header.dispatch().agent().index() as usize]);
                    write(header.dispatch(), &values);
                }
            })
            .record_dispatch_counters(move |dispatch| {
                Some(sets[dispatch.agent().index() as usize].clone())
            })
            .build()
            .unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        run_on_all_queues(&hsa, 20);
        running.stop().unwrap();
        assert_eq!((log.take_exact(), context.dropped()), (120, 0));
    });
}

#[test]
fn each_value_comes_from_its_own_event_unit_and_gpu() {
    check_each_value(Machine::new());
    check_each_value(Machine::new().fault(Fault::OldAqlprofile));
}

fn check_each_value(machine: Machine) {
    let pair = [Gfx942, Gfx1100, Gfx1201, Gfx90a];
    on_virtual_gpu(machine.gpus(pair), || {
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let names = |gpu| {
            let cache = if matches!(gpu, Gfx1100 | Gfx1201) { "GL2C_HIT" } else { "TCC_HIT" };
            ["SQ_INSTS_VALU", "TA_TA_BUSY", cache, "GRBM_COUNT", "SQ_WAVES", "GRBM_GUI_ACTIVE"]
        };
        let sets: Vec<_> =
            pair.iter().enumerate().map(|(index, &gpu)| set(index, &names(gpu))).collect();
        let first = profiler.context().count_dispatches_with(&sets[0], log.writer());
        let builder = sets[1..]
            .iter()
            .fold(first, |builder, set| builder.count_dispatches_with(set, log.writer()));
        let context = builder.build().unwrap();
        let (_running, hsa) = (context.start().unwrap(), Hsa::init());
        for (index, (gpu, model)) in hsa.gpus().into_iter().zip(pair).enumerate() {
            gpu.queue(64).run(waves(&gpu.load_kernels().kernel("empty"), 1_000_003));
            context.flush().unwrap();
            let [(_, values)] = &log.take()[..] else { panic!("not one dispatch") };
            assert_eq!(values.len(), sets[index].value_count());
            for name in names(model) {
                let counters = builtin(model.name());
                let Definition::Event { block, number, .. } =
                    counters.get(name).unwrap().definition()
                else {
                    unreachable!()
                };
                let expected = model
                    .counter_values(index, block, *number, 1_000_003)
                    .unwrap()
                    .into_iter()
                    .map(|(at, count)| {
                        (
                            [at.xcc, at.instance, at.engine, at.array, at.wgp]
                                .map(|it| it as usize)
                                .to_vec(),
                            count as f64,
                        )
                    });
                let ours =
                    values.iter().filter(|value| value.counter().name() == name).map(|value| {
                        (
                            Dimension::ALL.iter().map(|&axis| value.position().get(axis)).collect(),
                            value.value().unwrap(),
                        )
                    });
                assert_eq!(
                    ours.collect::<Vec<(Vec<_>, _)>>(),
                    expected.collect::<Vec<_>>(),
                    "{name} on {model}"
                );
            }
        }
    });
}

/// Users got half of a known read, because cache channels or a term of the formula were left out.
#[test]
fn fetch_size_of_a_dispatch_has_every_channel_and_every_size_of_read() {
    // The bytes that each event adds. On gfx9 event 38 is any read, and the others correct its size.
    let cases: [(_, _, &[(u32, f64)]); 4] = [
        (Gfx90a, "TCC", &[(38, 64.0), (39, -32.0)]),
        (Gfx942, "TCC", &[(38, 64.0), (39, -32.0), (56, 64.0)]),
        (Gfx1100, "GL2C", &[(99, 32.0), (100, 64.0), (101, 96.0), (102, 128.0)]),
        (Gfx1201, "GL2C", &[(146, 32.0), (147, 64.0), (148, 128.0), (149, 256.0)]),
    ];
    for (model, block, events) in cases {
        on_virtual_gpu(machine(&[model]), || {
            let (context, log) = counting(&["FETCH_SIZE"]);
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            hsa.gpu().queue(64).run(waves(&hsa.gpu().load_kernels().kernel("empty"), 77));
            running.stop().unwrap();
            let bytes = events.iter().flat_map(|&(event, bytes)| {
                let channels = model.counter_values(0, block, event, 77).unwrap();
                channels.into_iter().map(move |(_, reads)| reads as f64 * bytes)
            });
            let kib = bytes.sum::<f64>() / 1024.0;
            assert_eq!(values_of(&log.take()[0].1, "FETCH_SIZE"), [Some(kib)], "{model}");
        });
    }
}

#[test]
fn a_block_outside_the_dies_does_not_displace_the_others() {
    on_virtual_gpu(machine(&[Gfx1201, Gfx942]), || {
        let (profiler, log, mut catalogue) =
            (Profiler::attach().unwrap(), Log::default(), Catalogue::builtin());
        let text = "MINE: {architectures: {gfx12/gfx942: {block: RPB, event: 3}}}";
        catalogue.add_yaml("mine.yaml", text).unwrap();
        let [one_die, several] = [gpus()[0], gpus()[1]].map(|agent| {
            CounterSet::new(agent, &catalogue.counters(&Gpu::of(agent)), ["SQ_WAVES", "MINE"])
        });
        assert!(several.unwrap_err().to_string().contains("no block RPB that can be counted"));
        let builder = profiler.context().count_dispatches_with(&one_die.unwrap(), log.writer());
        let context = builder.build().unwrap();
        let _running = context.start().unwrap();
        crate::device::run_thrice(&Hsa::init().gpu(), 1000);
        assert_eq!(log.take_exact(), 3);
    });
}

#[test]
fn each_dispatch_may_have_other_counters_or_none() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let levels = ["SQ_LEVEL_WAVES_ACCUM", "SQ_LEVEL_WAVES", "SQ_ACCUM_PREV", "SQ_WAVES"];
        let sets = [set(0, &["SQ_WAVES_sum", "TCC_HIT[17]"]), set(0, &["CU_NUM"]), set(0, &levels)];
        let context = profiler
            .context()
            .count_dispatches(
                move |dispatch| sets.get(waves_of(dispatch) as usize - 1).cloned(),
                log.writer(),
            )
            .filter(Filter::kernel_name(|name| name.starts_with("empty")))
            .build()
            .unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        queue.submit(&[waves(&kernels.kernel("gemm"), 1)]);
        queue.submit(&[4, 1, 2, 3].map(|count| waves(&kernels.kernel("empty"), count)));
        queue.finish();
        running.stop().unwrap();

        let [(_, derived), (_, constant), (_, accumulated)] = &log.take()[..] else {
            panic!("not three dispatches")
        };
        let raw = |block, event, waves| {
            let units = Gfx942.counter_values(0, block, event, waves).unwrap();
            units.into_iter().map(|(_, count)| Some(count as f64)).collect::<Vec<_>>()
        };
        assert_eq!(values_of(derived, "SQ_WAVES_sum"), [Some(1.0)]);
        assert_eq!(values_of(derived, "TCC_HIT[17]"), [raw("TCC", 17, 1)[17]]);
        assert_eq!(values_of(constant, "CU_NUM"), [Some(gpus()[0].cu_count().into())]);
        for (name, event) in levels.into_iter().zip([184, 5, 1, 4]) {
            assert_eq!(values_of(accumulated, name), raw("SQ", event, 3), "{name}");
        }
    });
}

#[test]
fn every_order_of_pause_resume_and_completion_drains_both_queues() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        let ((context, log), device) = (counting(&["SQ_WAVES"]), Device::current().unwrap());
        let (context, hsa) = (context.handle(), Hsa::init());
        let (kernels, queues) =
            (hsa.gpu().load_kernels(), [hsa.gpu().queue(64), hsa.gpu().queue(64)]);
        let (held, other) = (kernels.kernel("gemm"), kernels.kernel("empty"));
        let orders = (0..5usize.pow(5))
            .map(|code| std::array::from_fn::<_, 5, _>(|step| code / 5usize.pow(step as u32) % 5));
        let orders: Vec<_> =
            orders.filter(|order| (0..5).all(|step| order.contains(&step))).collect();
        for (round, order) in (1..).zip(orders) {
            context.start().unwrap();
            let mut hold = Some(device.hold("gemm"));
            queues[0].submit(&[waves(&held, 7)]);
            device.wait_until_started("gemm", round);
            let (mut counted, mut all_counted) = (1, true);
            for step in order {
                match step {
                    0 => context.pause().unwrap(),
                    1 => context.start().unwrap(),
                    2 => drop(hold.take()),
                    queue => {
                        queues[queue - 3].submit(&[waves(&other, 10 * queue as u32)]);
                        counted += usize::from(context.is_active());
                        all_counted &= context.is_active();
                    }
                }
            }
            queues.iter().for_each(|queue| queue.finish());
            context.stop().unwrap();
            // A kernel launched during a pause runs freely, and may add to one that is still being counted.
            assert_eq!(
                if all_counted { log.take_exact() } else { log.take().len() },
                counted,
                "{order:?}"
            );
        }
    });
}

#[test]
fn kernels_that_wait_for_each_other_are_let_through_with_a_warning() {
    let process =
        Process::virtual_gpu(machine(&[Gfx942])).env("ROCPROF_SERIALIZE_TIMEOUT_MS", "20");
    let finished = process.output(|| {
        let ((context, log), device) = (counting(&["SQ_WAVES"]), Device::current().unwrap());
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (kernels, queues) =
            (hsa.gpu().load_kernels(), [hsa.gpu().queue(64), hsa.gpu().queue(64)]);
        let neither_ends_alone = device.hold("gemm");
        queues.iter().for_each(|queue| queue.submit(&[waves(&kernels.kernel("gemm"), 5)]));
        device.wait_until_started("gemm", 2);
        drop(neither_ends_alone);
        queues.iter().for_each(|queue| queue.finish());
        running.stop().unwrap();
        let totals: Vec<_> =
            log.take().iter().map(|(_, values)| total(values, "SQ_WAVES")).collect();
        assert_eq!(totals, [None, None]);
    });
    let Some(finished) = finished else { return };
    assert!(finished.success().stderr.contains("may be waiting for another"));
}

#[test]
fn queues_that_depend_on_each_other_and_a_stop_in_between_do_not_hang() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        let (context, log) = counting(&["SQ_WAVES"]);
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (kernels, first, second) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(64), hsa.gpu().queue(64));
        let (kernel, gate, second_done) = (kernels.kernel("empty"), hsa.signal(1), hsa.signal(1));
        first.submit(&[Packet::barrier(&[&second_done]), waves(&kernel, 1)]);
        second.submit(&[Packet::barrier(&[&gate]), waves(&kernel, 2).signal(&second_done)]);
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 0);
        gate.store(0);
        first.finish();
        context.flush().unwrap();
        assert_eq!(log.take_exact(), 2);
    });
}

#[test]
fn a_set_outlives_the_runtime_and_works_in_the_next() {
    on_virtual_gpu(machine(&[Gfx90a]), || {
        let (context, log) = counting(&["SQ_WAVES"]);
        let _running = context.start().unwrap();
        for _ in 0..2 {
            run_on_all_queues(&Hsa::init(), 2);
            assert_eq!(log.take_exact(), 6);
        }
    });
}

#[test]
fn a_tools_mistakes_do_not_harm_the_program() {
    let finished = Process::virtual_gpu(machine(&[Gfx942, Gfx90a])).output(|| {
        let (profiler, first_only) = (Profiler::attach().unwrap(), set(0, &["SQ_WAVES"]));
        let (called, calls) = mpsc::channel();
        let deliver = move |_: &_, _: &_| {
            called.send(()).unwrap();
            panic!("the tool's own fault");
        };
        let context = profiler
            .context()
            .count_dispatches(move |_| Some(first_only.clone()), deliver)
            .build()
            .unwrap();
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        for gpu in hsa.gpus().iter().rev() {
            let (kernels, queue) = (gpu.load_kernels(), gpu.queue(64));
            queue.submit(&[waves(&kernels.kernel("empty"), 1); 3]);
            queue.finish();
        }
        running.stop().unwrap();
        assert_eq!(
            (
                calls.try_iter().count(),
                Device::current().unwrap().count(sim::Count::KernelsFinished)
            ),
            (1, 6)
        );
    });
    let Some(finished) = finished else { return };
    let stderr = finished.success().stderr;
    assert_eq!(stderr.matches("were given counters made for").count(), 1, "{stderr}");
    assert!(stderr.contains("callback panicked"), "{stderr}");
}

#[test]
fn a_context_that_is_built_after_the_queues_counts_on_them() {
    on_virtual_gpu(Machine::new(), || {
        let (_attached, gpu) = (Profiler::attach().unwrap(), Hsa::init().gpu());
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        queue.run(waves(&code.kernel("empty"), 3));
        let (context, log) = counting(&["SQ_WAVES"]);
        let running = context.start().unwrap();
        queue.run(waves(&code.kernel("empty"), 5));
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 1);
    });
}

#[test]
fn kernels_on_a_queue_without_a_proxy_run_and_are_reported() {
    let process = Process::virtual_gpu(Machine::new()).env("ROCPROFILER_QUEUE_INTERPOSITION", "1");
    let finished = process.output(|| {
        let (_attached, gpu) = (Profiler::attach().unwrap(), Hsa::init().gpu());
        let (code, early) = (gpu.load_kernels(), gpu.queue(64));
        let (context, log) = counting(&["SQ_WAVES"]);
        let running = context.start().unwrap();
        (0..2).for_each(|_| early.run(waves(&code.kernel("empty"), 3)));
        gpu.queue(64).run(waves(&code.kernel("empty"), 5));
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 1);
    });
    let Some(finished) = finished.map(|finished| finished.success()) else { return };
    assert!(
        finished.stderr.contains("2 kernels were on a queue that takes no added"),
        "{finished}"
    );
}

#[test]
fn a_backlog_many_times_the_ring_is_counted_while_the_read_index_lags() {
    on_virtual_gpu(Machine::new().fault(Fault::LateReadIndex), || {
        let (context, log) = counting(&["SQ_WAVES"]);
        let (running, gpu) = (context.start().unwrap(), Hsa::init().gpu());
        let (code, queue) = (gpu.load_kernels(), gpu.queue(1024));
        (1..=3).for_each(|count| queue.submit(&[waves(&code.kernel("empty"), count); 1000]));
        queue.finish();
        running.stop().unwrap();
        assert_eq!(log.take_exact(), 3000);
    });
}

#[test]
fn dropping_a_context_drops_its_callbacks() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        let (builder, shared) = (Profiler::attach().unwrap().context(), std::sync::Arc::new(()));
        let (set, chooser, receiver) = (set(0, &["SQ_WAVES"]), shared.clone(), shared.clone());
        let choose = move |_: &_| Some((&chooser, set.clone()).1);
        let context = builder.count_dispatches(choose, move |_, _| _ = receiver.clone());
        let (context, hsa) = (context.build().unwrap(), Hsa::init());
        let running = context.start().unwrap();
        crate::device::run_thrice(&hsa.gpu(), 1);
        running.stop().unwrap();
        assert_eq!(std::sync::Arc::strong_count(&shared), 3);
        drop(context);
        assert_eq!(std::sync::Arc::strong_count(&shared), 1);
    });
}

#[test]
fn a_callback_may_wait_for_the_kernels_after_its_own() {
    on_virtual_gpu(machine(&[Gfx942]), || {
        let (profiler, log) = (Profiler::attach().unwrap(), Log::default());
        let (write, device) = (log.writer(), Device::current().unwrap());
        let deliver = move |dispatch: &_, values: &_| {
            Device::current().unwrap().wait_until_started("empty", 40);
            write(dispatch, values);
        };
        let counting = profiler.context().count_dispatches_with(&set(0, &["SQ_WAVES"]), deliver);
        let (context, hsa) = (counting.build().unwrap(), Hsa::init());
        let (running, kernels) = (context.start().unwrap(), hsa.gpu().load_kernels());
        let queues = [(); 2].map(|()| hsa.gpu().queue(64));
        for count in 1..=20 {
            queues.iter().for_each(|queue| queue.submit(&[waves(&kernels.kernel("empty"), count)]));
        }
        queues.iter().for_each(|queue| queue.finish());
        running.stop().unwrap();
        assert_eq!((log.take_exact(), device.count(sim::Count::KernelsOverlapped)), (40, 0));
    });
}
