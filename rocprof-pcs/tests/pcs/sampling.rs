//! Sampling through the real runtime, on the virtual GPU.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rocprof_core::symbols::Symbols;
use rocprof_core::{Buffer, ContextHandle, Profiler};
use rocprof_pcs::{
    Method, Profile, Sample, SamplePcs, Sampling, StallReason, Unit, configurations,
};
use rocprof_testkit::hsa::{Agent, Executable, Hsa};
use rocprof_testkit::sim::{Count, Fault, Gpu, Kernel, Machine};
use rocprof_testkit::{Process, on_virtual_gpu, skip};

use crate::kernels::{self, SECOND, line};
use crate::tool::{Tool, device, every_10_us, gpus, set_kernels};

const RING: u32 = 64;

fn load(gpu: &Agent) -> Executable {
    set_kernels(gpu);
    gpu.load_file(kernels::path(&gpu.name()))
}

fn run_first(hsa: &Hsa, times: usize) {
    let (executable, queue) = (load(&hsa.gpu()), hsa.gpu().queue(RING));
    (0..times).for_each(|_| queue.dispatch(&executable.kernel("first")));
    queue.finish();
}

/// Runs both kernels on three queues of every GPU, round each ring several times, and checks every sample.
fn check_attribution(hsa: &Hsa, tool: &Tool) -> Profile {
    const LAUNCHES: usize = 5 * RING as usize;
    let executables: Vec<_> = hsa.gpus().iter().map(load).collect();
    let objects = rocprof_core::code_objects();
    let symbols_of = |object: &rocprof_core::CodeObject| {
        Symbols::from_uri(object.uri().to_str().unwrap()).unwrap()
    };
    let symbols: HashMap<_, _> =
        objects.iter().map(|object| (object.id(), symbols_of(object))).collect();
    let running = tool.context.start().unwrap();
    std::thread::scope(|scope| {
        for (gpu, executable) in hsa.gpus().iter().zip(&executables) {
            for stride in [2, 3, 5] {
                let (queue, kernels) =
                    (gpu.queue(RING), ["first", SECOND].map(|name| executable.kernel(name)));
                scope.spawn(move || {
                    for launch in 0..LAUNCHES {
                        tool.context.push_external_id((stride * LAUNCHES + launch) as u64);
                        queue.dispatch(&kernels[usize::from(launch % stride == 0)]);
                        tool.context.pop_external_id();
                    }
                    queue.finish();
                });
            }
        }
    });
    running.stop().unwrap();

    tool.check_books();
    let (seen, mut profile, mut sampled) = (tool.seen(), Profile::new(), HashMap::new());
    for sample in &seen.samples {
        let dispatch = &seen.dispatches[&sample.dispatch.dispatch_id];
        assert_eq!(sample.dispatch.correlation_id, dispatch.correlation().internal());
        assert_eq!(sample.dispatch.external_id, dispatch.correlation().external());
        assert_eq!(sample.pc.code_object_id, dispatch.kernel().code_object_id());
        let (symbols, name) = (&symbols[&sample.pc.code_object_id], dispatch.kernel().name());
        assert_eq!(symbols.function_at(sample.pc.offset).unwrap().name(), name);
        let mark = if name == SECOND { "line of second" } else { "line of doze" };
        assert_eq!(symbols.frames(sample.pc.offset)[0].line, Some(line(mark)));
        *sampled.entry(sample.dispatch.dispatch_id).or_insert(0) += 1;
        profile.add(sample);
    }
    assert!(seen.samples.iter().any(|sample| sample.dispatch.external_id != 0));
    // Each launch of a kernel on a GPU gives as many samples as any other, so none went to a neighbour.
    let mut usual = HashMap::new();
    for (id, dispatch) in &seen.dispatches {
        assert_eq!(sampled[id], *usual.entry(dispatch.kernel().id()).or_insert(sampled[id]));
    }
    assert_eq!(
        (seen.dispatches.len(), usual.len()),
        (executables.len() * 3 * LAUNCHES, executables.len() * 2)
    );
    symbols.into_iter().for_each(|(id, symbols)| profile.add_code_object(id, symbols));
    profile
}

#[test]
fn every_sample_has_its_dispatch_kernel_and_line_on_two_gpus_with_wrapped_rings() {
    let two_gpus = Machine::new().gpus([Gpu::Gfx942, Gpu::Gfx942]);
    for machine in
        [two_gpus.clone(), two_gpus.fault(Fault::DelayInterrupts(Duration::from_millis(15)))]
    {
        on_virtual_gpu(machine, || {
            let tool = Tool::new(every_10_us());
            let report = check_attribution(&Hsa::init(), &tool).report();
            assert_eq!(
                report.lines.iter().map(|row| row.line).collect::<Vec<_>>(),
                ["line of doze", "line of second"].map(line)
            );
            assert_eq!(report.total.issued(), None);
        });
    }
}

/// Runs `body` if the runtime is new enough for `method` on `gpu`.
fn if_offered(gpu: Gpu, sampling: Sampling, method: Method, body: impl FnOnce(&Hsa, &Tool)) {
    let finished = Process::virtual_gpu(Machine::new().gpus([gpu, gpu])).output(|| {
        let (_profiler, hsa) = (Profiler::attach().unwrap(), Hsa::init());
        match configurations(gpus()[0]) {
            Ok(offers) if offers.iter().any(|offer| offer.method == method) => {
                body(&hsa, &Tool::new(sampling))
            }
            _ => print!("{}", Tool::try_new(sampling).err().unwrap()),
        }
    });
    match finished.map(|finished| finished.success().stdout) {
        Some(refusal) if refusal.contains("needs the runtime of ROCm 7.0") => {
            assert!(rocprof_testkit::rocm_release() < (7, 0), "{refusal}");
            skip("the runtime is older than ROCm 7.0")
        }
        other => assert_eq!(other.unwrap_or_default(), ""),
    }
}

#[test]
fn stochastic_samples_bring_stall_reasons() {
    if_offered(
        Gpu::Gfx942,
        Sampling::new(Method::Stochastic, Unit::Cycles, 1 << 14),
        Method::Stochastic,
        |hsa, tool| {
            let total = check_attribution(hsa, tool).report().total;
            let issued = total.issued().unwrap();
            assert!(issued > 0);
            assert_eq!(total.stalls(), [(StallReason::WaitCount, total.samples() - issued)]);
        },
    );
}

#[test]
fn gfx12_is_sampled() {
    if_offered(
        Gpu::Gfx1201,
        Sampling::new(Method::HostTrap, Unit::Time, 512),
        Method::HostTrap,
        |hsa, tool| drop(check_attribution(hsa, tool)),
    );
}

#[test]
fn what_the_gpu_has_no_room_for_is_counted_exactly() {
    on_virtual_gpu(Machine::new(), || {
        let tool = Tool::new(Sampling::new(Method::HostTrap, Unit::Time, 1).capacity(16));
        let running = tool.context.start().unwrap();
        run_first(&Hsa::init(), 2000);
        running.stop().unwrap();
        tool.check_books();
        assert!(tool.context.dropped() > 0 && !tool.seen().samples.is_empty());
    });
}

#[test]
fn start_flush_stop_and_restart_lose_nothing_and_add_nothing() {
    on_virtual_gpu(Machine::new().gpu(Gpu::Gfx90a), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (executable, queue) = (load(&hsa.gpu()), hsa.gpu().queue(RING));
        let mut expected = 0;
        for flushes in [0, 1, 2, 3, 0, 1] {
            let running = tool.context.start().unwrap();
            for _ in 0..flushes {
                queue.run(executable.kernel("first").packet());
                tool.context.flush().unwrap();
                expected += 3;
                assert_eq!(tool.seen().samples.len(), expected);
            }
            queue.run(executable.kernel(SECOND).packet());
            running.stop().unwrap();
            expected += 5;
            queue.run(executable.kernel(SECOND).packet());
            assert_eq!(tool.seen().samples.len(), expected);
            tool.check_books();
        }
    });
}

#[test]
fn a_context_started_before_the_runtime_samples_each_time_that_it_is_up() {
    on_virtual_gpu(Machine::new(), || {
        let tool = Tool::new(every_10_us());
        let running = tool.context.start().unwrap();
        run_first(&Hsa::init(), 4);
        run_first(&Hsa::init(), 6);
        running.stop().unwrap();
        assert_eq!(tool.seen().samples.len(), 30);
        tool.check_books();
    });
}

#[test]
fn samples_keep_their_code_object_when_its_addresses_are_reused() {
    on_virtual_gpu(Machine::new(), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (running, mut loaded) = (tool.context.start().unwrap(), Vec::new());
        let queue = hsa.gpu().queue(RING);
        for _ in 0..6 {
            let executable = load(&hsa.gpu());
            loaded.push(*rocprof_core::code_objects().last().unwrap());
            queue.run(executable.kernel("first").packet());
        }
        running.stop().unwrap();
        assert!(loaded.windows(2).any(|pair| pair[0].addresses() == pair[1].addresses()));
        tool.seen().samples.sort_by_key(|sample| sample.timestamp);
        let ids: Vec<_> =
            tool.seen().samples.iter().map(|sample| sample.pc.code_object_id).collect();
        assert_eq!(ids, loaded.iter().flat_map(|object| [object.id(); 3]).collect::<Vec<_>>());
    });
}

#[test]
fn a_kernel_that_outlives_the_stop_keeps_its_samples_and_then_retires() {
    on_virtual_gpu(Machine::new(), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (executable, queue) = (load(&hsa.gpu()), hsa.gpu().queue(RING));
        let (running, hold) = (tool.context.start().unwrap(), device().hold("first"));
        queue.dispatch(&executable.kernel("first"));
        device().wait_until_started("first", 1);
        while device().count(Count::SamplesProduced) == 0 {
            std::thread::yield_now();
        }
        running.stop().unwrap();
        let ids = tool.seen().samples[0].dispatch;
        assert!(ids.dispatch_id != 0 && !tool.seen().retired.contains(&ids.correlation_id));
        drop(hold);
        queue.finish();
        tool.context.flush().unwrap();
        assert_eq!(tool.seen().dispatches.len(), 1);
        tool.check_books();
    });
}

#[test]
fn exit_delivers_the_samples_of_a_context_that_was_never_stopped() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let profiler = Profiler::attach().unwrap();
        let print = |records: rocprof_core::Records<'_>| {
            records
                .iter()
                .filter_map(|record| Sample::from_record(&record))
                .for_each(|_| println!("sample"));
        };
        let builder = profiler.context().buffer(Buffer::lossless(1 << 20), print);
        builder.sample_pcs(gpus()[0], every_10_us()).build().unwrap().keep().start().unwrap();
        let hsa = Hsa::init();
        let (executable, queue) = (load(&hsa.gpu()), hsa.gpu().queue(RING));
        queue.run(executable.kernel(SECOND).packet());
        std::process::exit(0);
    });
    if let Some(finished) = finished {
        assert_eq!(finished.success().stdout, "sample\n".repeat(5));
    }
}

#[test]
fn a_buffer_callback_may_flush_and_stop_while_its_buffer_is_full() {
    on_virtual_gpu(
        Machine::new().kernel("first", Kernel::new().duration(Duration::from_millis(1))),
        || {
            static CONTEXT: OnceLock<ContextHandle> = OnceLock::new();
            let (profiler, samples) = (Profiler::attach().unwrap(), Arc::new(AtomicU64::new(0)));
            let delivered = Arc::clone(&samples);
            let builder = profiler.context().buffer(Buffer::lossless(1024), move |records| {
                let context = CONTEXT.get().unwrap();
                let so_far = delivered.fetch_add(records.len() as u64, Relaxed);
                if so_far < 1000 { context.flush() } else { context.stop() }.unwrap();
            });
            let sampling = Sampling::new(Method::HostTrap, Unit::Time, 1);
            let context = builder.sample_pcs(gpus()[0], sampling).build().unwrap();
            CONTEXT.get_or_init(|| context.handle()).start().unwrap();
            let hsa = Hsa::init();
            let (executable, queue) =
                (hsa.gpu().load_file(kernels::path("gfx942")), hsa.gpu().queue(RING));
            while context.is_active() {
                queue.run(executable.kernel("first").packet());
            }
            context.stop().unwrap();
            assert_eq!(samples.load(Relaxed), device().count(Count::SamplesProduced));
        },
    );
}

#[test]
fn a_forked_child_leaves_its_parents_sampling_alone() {
    on_virtual_gpu(Machine::new(), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (executable, queue) = (load(&hsa.gpu()), hsa.gpu().queue(RING));
        let (running, mut status) = (tool.context.start().unwrap(), -1);
        queue.run(executable.kernel("first").packet());
        // SAFETY: the child only stops the context and exits, and the status is a local.
        unsafe {
            match libc::fork() {
                0 => libc::_exit(tool.context.pause().is_err().into()),
                child => libc::waitpid(child, &mut status, 0),
            }
        };
        queue.run(executable.kernel("first").packet());
        running.stop().unwrap();
        assert_eq!((status, tool.seen().samples.len()), (0, 6));
    });
}

#[test]
fn a_queue_that_is_destroyed_under_a_kernel_does_not_confuse_the_next_one() {
    on_virtual_gpu(Machine::new(), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (executable, running) = (load(&hsa.gpu()), tool.context.start().unwrap());
        let (queue, _hold) = (hsa.gpu().queue(RING), device().hold("first"));
        queue.dispatch(&executable.kernel("first"));
        while device().count(Count::SamplesProduced) == 0 {
            std::thread::yield_now();
        }
        drop(queue);
        hsa.gpu().queue(RING).run(executable.kernel(SECOND).packet());
        running.stop().unwrap();

        let (seen, symbols) = (tool.seen(), kernels::symbols("gfx942"));
        let owners: BTreeSet<_> = seen
            .samples
            .iter()
            .map(|sample| {
                (sample.dispatch.dispatch_id, symbols.function_at(sample.pc.offset).unwrap().name())
            })
            .collect();
        assert_eq!(owners, BTreeSet::from([(1, "first"), (2, SECOND)]));
        assert_eq!((seen.retired.len(), seen.samples_after_retirement), (2, 0));
    });
}
