//! Collection through the real runtime, on the virtual GPU.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock};

use rocprof_att::collect::{Error, Settings, Trace, TraceThreads};
use rocprof_att::{CodeObject, CodeObjects, Event, Pc, Totals, decode};
use rocprof_core::{
    Agent, AgentKind, Context, ContextHandle, Error as CoreError, Filter, Profiler,
};
use rocprof_testkit::hsa::{self, Hsa, Packet};
use rocprof_testkit::sim::{Call, Count, Device, Fault, Gpu, Machine};
use rocprof_testkit::{Process, on_virtual_gpu, programs};

const MIB: u64 = 1 << 20;

#[derive(Clone, Default)]
struct Traces(Arc<Mutex<Vec<Trace>>>);

impl Traces {
    fn keeper(&self) -> impl Fn(Trace) + Send + Sync + use<> {
        let traces = self.clone();
        move |trace| traces.0.lock().unwrap().push(trace)
    }

    fn take(&self) -> Vec<Trace> {
        std::mem::take(&mut self.0.lock().unwrap())
    }

    fn of_every_dispatch(&self, settings: Settings) -> Context {
        profiler()
            .context()
            .trace_dispatches(gpus()[0], settings, |_| Some(0), self.keeper())
            .build()
            .unwrap()
    }
}

fn profiler() -> Profiler {
    Profiler::attach().unwrap()
}

fn gpus() -> Vec<&'static Agent> {
    rocprof_core::agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu).collect()
}

fn count(count: Count) -> u64 {
    Device::current().unwrap().count(count)
}

/// The virtual GPU deals waves out to all its engines in turn.
fn small(engine_mask: u64) -> Settings {
    Settings::new().buffer_size(2 * MIB).shader_engine_mask(engine_mask)
}

/// A launch with so many waves on each engine.
fn launch(kernel: &hsa::Kernel, gpu: &Agent, waves: u32) -> Packet {
    kernel.packet().workgroup([gpu.wave_size() as u16, 1, 1]).grid([
        waves * gpu.shader_engines() * gpu.wave_size(),
        1,
        1,
    ])
}

/// The code is known by id alone, so only the stream's load markers can place it.
fn code(agent: &Agent, ids: impl IntoIterator<Item = u64>) -> CodeObjects {
    let (mut code, elf) =
        (CodeObjects::new(), std::fs::read(programs::kernels(agent.name())).unwrap());
    ids.into_iter().for_each(|id| code.insert(id, CodeObject::parse(elf.clone()).unwrap()));
    code
}

fn totals(trace: &Trace, ids: impl IntoIterator<Item = u64>) -> Vec<Totals> {
    let code = code(trace.agent, ids);
    trace.engines.iter().map(|engine| Totals::of(&engine.bytes, &code).unwrap()).collect()
}

fn entry(kernel: rocprof_core::Kernel, object: rocprof_core::CodeObject) -> Pc {
    Pc { code_object: object.id(), address: kernel.address() - object.load_delta() as u64 }
}

#[test]
fn each_chosen_dispatch_delivers_its_own_engines_on_several_gpus_and_queues() {
    for gpu in [Gpu::Gfx90a, Gpu::Gfx942, Gpu::Gfx1100, Gpu::Gfx1201] {
        on_virtual_gpu(Machine::new().gpus([gpu, gpu]).fault(Fault::Reorder(1)), || {
            const MASKS: [u64; 2] = [0b0101, 0b1110];
            let traces = Traces::default();
            let waves_of_gemm = |dispatch: &rocprof_core::DispatchRecord| {
                let waves = dispatch.info().grid()[0]
                    / dispatch.agent().wave_size()
                    / dispatch.agent().shader_engines();
                (dispatch.kernel().name() == "gemm").then_some(waves.into())
            };
            let [first, second] = MASKS.map(|mask| small(mask).serialize_all(true));
            let builder = profiler().context().trace_dispatches(
                gpus()[0],
                first,
                waves_of_gemm,
                traces.keeper(),
            );
            let context = builder
                .trace_dispatches(gpus()[1], second, waves_of_gemm, traces.keeper())
                .build()
                .unwrap();
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            let executables: Vec<_> = hsa.gpus().iter().map(hsa::Agent::load_kernels).collect();
            let mut queues = Vec::new();
            for ((device, agent), executable) in hsa.gpus().iter().zip(gpus()).zip(&executables) {
                for first_size in [1, 6] {
                    let sized = |waves| {
                        ["gemm", "reduce"]
                            .map(|name| launch(&executable.kernel(name), agent, waves))
                    };
                    let packets: Vec<_> = (first_size..first_size + 5)
                        .flat_map(sized)
                        .map(Packet::unordered)
                        .collect();
                    queues.push(device.queue(64));
                    queues.last().unwrap().submit(&packets);
                }
            }
            queues.iter().for_each(hsa::Queue::finish);
            running.stop().unwrap();

            let traces = traces.take();
            let traced: BTreeSet<_> =
                traces.iter().map(|trace| (trace.agent.index(), trace.tag)).collect();
            assert_eq!((traces.len(), traced.len(), count(Count::KernelsOverlapped)), (20, 20, 0));
            for trace in &traces {
                let mask = trace.engines.iter().map(|engine| 1 << engine.index).sum::<u64>();
                assert_eq!((mask, trace.buffer_full), (MASKS[trace.agent.index() as usize], false));
                let kernel = trace.dispatch.unwrap().kernel();
                let object = *rocprof_core::code_objects()
                    .iter()
                    .find(|object| object.id() == kernel.code_object_id())
                    .unwrap();
                for totals in totals(trace, [object.id()]) {
                    assert_eq!(
                        (totals.waves_started(), totals.waves_ended()),
                        (trace.tag, trace.tag)
                    );
                    assert_eq!(totals.entries(), &BTreeSet::from([entry(kernel, object)]));
                    assert_eq!(totals.notices(), []);
                }
            }
        });
    }
}

#[test]
fn a_device_trace_covers_each_period_and_follows_code_that_comes_and_goes() {
    for gpu in [Gpu::Gfx942, Gpu::Gfx1100, Gpu::Gfx1201] {
        on_virtual_gpu(Machine::new().gpu(gpu), || {
            let (traces, agent) = (Traces::default(), gpus()[0]);
            let context = profiler()
                .context()
                .trace_device(agent, small(0b11), traces.keeper())
                .build()
                .unwrap();
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            let (queue, mut entries) = (hsa.gpu().queue(64), BTreeSet::new());
            for waves in [2, 3] {
                let executable = hsa.gpu().load_kernels();
                let object = *rocprof_core::code_objects().last().unwrap();
                entries.insert(entry(
                    object.kernels().find(|kernel| kernel.name() == "gemm").unwrap(),
                    object,
                ));
                queue.run(launch(&executable.kernel("gemm"), agent, waves));
            }
            running.stop().unwrap();
            let executable = hsa.gpu().load_kernels();
            queue.run(launch(&executable.kernel("gemm"), agent, 100));
            let running = context.start().unwrap();
            queue.run(launch(&executable.kernel("reduce"), agent, 7));
            running.stop().unwrap();

            let [first, second] = &traces.take()[..] else {
                panic!("each stop delivers one trace")
            };
            assert_eq!(
                (first.engines.len(), second.engines.len(), first.dispatch.is_none()),
                (2, 2, true)
            );
            for totals in totals(first, entries.iter().map(|entry| entry.code_object)) {
                assert_eq!(
                    (totals.waves_started(), totals.waves_ended(), totals.entries()),
                    (5, 5, &entries)
                );
            }
            for totals in
                totals(second, rocprof_core::code_objects().iter().map(|object| object.id()))
            {
                assert_eq!(
                    (totals.waves_started(), totals.waves_ended(), totals.notices()),
                    (7, 7, &[][..])
                );
            }
        });
    }
}

/// Users got traces that were short with no word of it, and had no decoder to read them with.
#[test]
fn a_full_buffer_is_reported_and_what_it_holds_is_kept_and_decodes() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        const WAVES: u32 = 100_000;
        let traces = Traces::default();
        let context = traces.of_every_dispatch(small(1).buffer_size(MIB));
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (executable, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        [WAVES, WAVES, 3]
            .into_iter()
            .for_each(|waves| queue.run(launch(&executable.kernel("gemm"), gpus()[0], waves)));
        running.stop().unwrap();

        let (traces, id) = (traces.take(), rocprof_core::code_objects()[0].id());
        assert_eq!(
            traces.iter().map(|trace| trace.buffer_full).collect::<Vec<_>>(),
            [true, true, false]
        );
        assert!(traces[0].engines[0].bytes.len() as u64 > MIB / 2);
        assert!((1000..WAVES.into()).contains(&totals(&traces[0], [id])[0].waves_ended()));
        assert_eq!(totals(&traces[2], [id])[0].waves_ended(), 3);
    });
    if let Some(finished) = finished {
        assert_eq!(
            finished.success().stderr.matches("its buffer filled; raise the buffer size").count(),
            1
        );
    }
}

#[test]
fn an_engine_that_wrote_nothing_is_not_taken_for_a_full_buffer() {
    let machine = Machine::new().gpu(Gpu::Gfx1100).fault(Fault::SilentEngines);
    let finished = Process::virtual_gpu(machine).output(|| {
        let traces = Traces::default();
        let context = traces.of_every_dispatch(small(0b101));
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let executable = hsa.gpu().load_kernels();
        hsa.gpu().queue(64).run(launch(&executable.kernel("gemm"), gpus()[0], 4));
        running.stop().unwrap();
        let trace = &traces.take()[0];
        assert!(!trace.buffer_full && trace.engines.iter().all(|engine| engine.bytes.is_empty()));
    });
    let Some(finished) = finished else { return };
    let stderr = finished.success().stderr;
    assert!(
        stderr.contains("engines [0, 2] wrote little or nothing") && !stderr.contains("raise"),
        "{stderr}"
    );
}

#[test]
fn counters_go_into_a_gfx9_trace_of_a_dispatch_or_of_the_device() {
    for of_device in [false, true] {
        on_virtual_gpu(Machine::new(), || {
            let traces = Traces::default();
            let settings = small(1).counter_period(1).counter("SQ_WAVES", "SQ", 4, 0xf);
            let settings = settings.counter("SQ_INSTS_VALU", "sq", 26, 0xf);
            let context = match of_device {
                true => profiler()
                    .context()
                    .trace_device(gpus()[0], settings, traces.keeper())
                    .build()
                    .unwrap(),
                false => traces.of_every_dispatch(settings),
            };
            let (running, hsa) = (context.start().unwrap(), Hsa::init());
            let executable = hsa.gpu().load_kernels();
            hsa.gpu().queue(64).run(launch(&executable.kernel("gemm"), gpus()[0], 4));
            running.stop().unwrap();
            let mut counted = Vec::new();
            let count = |event: Event| match event {
                Event::Counters(sample) if sample.bank == 0 => counted.push(sample.values),
                _ => {}
            };
            decode(&traces.take()[0].engines[0].bytes, &CodeObjects::<Vec<u8>>::new(), count)
                .unwrap();
            assert_eq!(counted, [[4, 8, 12, 16]]);
        });
    }
}

#[test]
fn a_refusal_names_the_rule_and_each_limit_itself_works() {
    let counting = |count| {
        (0..count).fold(small(1).counter_period(32), |settings, event| {
            settings.counter("C", "SQ", event, 1)
        })
    };
    let eight_engines = |bytes| small(0xff).buffer_size(bytes);
    let gfx942 = [
        (small(1).target_cu(9), ""),
        (small(1).target_cu(10), "target CU must be from 0 to 9"),
        (small(1 << 31 | 1 << 40), ""),
        (small(1 << 32), "must have a bit of 0xffffffff"),
        (small(0), "shader engine mask"),
        (small(1).simd_select(16), "mask up to 0xf"),
        (small(1).buffer_size(MIB), ""),
        (small(1).buffer_size(MIB - 1), "must have 1048576 to"),
        (eight_engines(1_277_952), ""),
        (eight_engines(1_277_951), "must have 1277952 to"),
        (small(1).buffer_size(u64::MAX), "the buffer must have"),
        (counting(8), ""),
        (counting(9), "8 counters at most"),
        (counting(1).counter_period(0), "period from 1 to 32"),
        (counting(1).counter_period(33), "period from 1 to 32"),
        (counting(1).counter("TCC_HIT", "TCC", 17, 1), "of the SQ block, and TCC_HIT is not"),
        (counting(1).counter("X", "SQ", 512, 1), "from 0 to 511"),
        (counting(1).counter("X", "SQ", 1, 16), "SIMD mask of X"),
    ];
    let gfx1100 = [
        (small(1).simd_select(3), ""),
        (small(1).simd_select(4), "one SIMD from 0 to 3"),
        (small(1 << 6), "must have a bit of 0x3f"),
        (small(1).buffer_size(600 * MIB), "the buffer must have"),
        (counting(1), "only gfx9 has counters"),
    ];
    for (gpu, cases) in [(Gpu::Gfx942, &gfx942[..]), (Gpu::Gfx1100, &gfx1100[..])] {
        on_virtual_gpu(Machine::new().gpu(gpu), || {
            let (profiler, _hsa) = (profiler(), Hsa::init());
            for (settings, rule) in cases {
                match profiler.context().trace_device(gpus()[0], settings.clone(), drop).build() {
                    Ok(context) if rule.is_empty() => context.start().unwrap().stop().unwrap(),
                    Err(error) if !rule.is_empty() => {
                        assert!(error.to_string().contains(rule), "{error}")
                    }
                    other => panic!("{settings:?} gave {other:?}"),
                }
            }
        });
    }
}

#[test]
fn what_cannot_be_traced_says_why() {
    let cause = |error| match error {
        CoreError::Service(cause) => *cause.downcast::<Error>().unwrap(),
        other => panic!("{other}"),
    };
    let tracing = |agent, settings| profiler().context().trace_device(agent, settings, drop);
    on_virtual_gpu(Machine::new(), || {
        let (cpu, gpu) = (&profiler().agents()[0], gpus()[0]);
        assert!(matches!(
            cause(tracing(cpu, small(1)).build().unwrap_err()),
            Error::NotAvailable { .. }
        ));
        assert!(matches!(
            cause(tracing(gpu, small(1).serialize_all(true)).build().unwrap_err()),
            Error::Setting { .. }
        ));
        let twice = tracing(gpu, small(1)).trace_dispatches(gpu, small(1), |_| None, drop).build();
        assert!(matches!(twice, Err(CoreError::AlreadyConfigured(_))), "{twice:?}");

        let _hsa = Hsa::init();
        let huge = tracing(gpu, small(!0).buffer_size(400 << 30)).build().unwrap();
        assert!(matches!(cause(huge.start().unwrap_err()), Error::NoMemory { .. }));
        let [first, second] = [(); 2].map(|()| tracing(gpu, small(1)).build().unwrap());
        let _running = first.start().unwrap();
        assert!(matches!(second.start(), Err(CoreError::Conflict { .. })));
    });
    on_virtual_gpu(Machine::new().fault(Fault::NoAqlprofile), || {
        if aqlprofile_sys::Library::get().is_ok() {
            return rocprof_testkit::skip("this machine has AMD's aqlprofile");
        }
        let message = tracing(gpus()[0], small(1)).build().unwrap_err().to_string();
        assert!(message.contains("libhsa-amd-aqlprofile64.so"), "{message}");
    });
}

#[test]
fn a_kernel_in_flight_at_the_stop_is_still_delivered_and_filters_apply() {
    on_virtual_gpu(Machine::new(), || {
        let traces = Traces::default();
        let builder = profiler().context().filter(Filter::kernel_name(|name| name == "gemm"));
        let context = builder
            .trace_dispatches(gpus()[0], small(1), |_| Some(9), traces.keeper())
            .build()
            .unwrap();
        let (running, hsa, device) =
            (context.start().unwrap(), Hsa::init(), Device::current().unwrap());
        let (executable, queue, hold) =
            (hsa.gpu().load_kernels(), hsa.gpu().queue(64), device.hold("gemm"));
        ["reduce", "gemm"].into_iter().for_each(|name| queue.dispatch(&executable.kernel(name)));
        device.wait_until_started("gemm", 1);
        running.stop().unwrap();
        assert_eq!(traces.take().len(), 0);
        drop(hold);
        queue.run(executable.kernel("gemm").packet());
        context.flush().unwrap();
        assert_eq!(traces.take().iter().map(|trace| trace.tag).collect::<Vec<_>>(), [9]);
    });
}

#[test]
fn a_callback_that_stops_its_context_or_panics_leaves_the_program_running() {
    on_virtual_gpu(Machine::new(), || {
        static CONTEXT: OnceLock<ContextHandle> = OnceLock::new();
        let stop_and_panic = |_| {
            CONTEXT.get().unwrap().stop().unwrap();
            panic!("a fault of the tool's");
        };
        let context = profiler()
            .context()
            .trace_dispatches(gpus()[0], small(1), |_| Some(0), stop_and_panic)
            .build()
            .unwrap();
        CONTEXT.get_or_init(|| context.handle()).start().unwrap();
        let hsa = Hsa::init();
        let (executable, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
        queue.submit(&[executable.kernel("gemm").packet(); 10]);
        queue.finish();
        context.flush().unwrap();
        assert_eq!((context.is_active(), count(Count::KernelsFinished)), (false, 10));
    });
}

#[test]
fn each_life_of_the_runtime_is_traced() {
    on_virtual_gpu(Machine::new(), || {
        let traces = Traces::default();
        let context = traces.of_every_dispatch(small(1));
        let _running = context.start().unwrap();
        for _ in 0..4 {
            let hsa = Hsa::init();
            let executable = hsa.gpu().load_kernels();
            hsa.gpu().queue(64).run(launch(&executable.kernel("gemm"), gpus()[0], 2));
            context.flush().unwrap();
            assert_eq!(totals(&traces.take()[0], [])[0].waves_ended(), 2);
        }
    });
}

#[test]
fn a_trace_that_runs_until_the_exit_is_delivered() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let (profiler, hsa) = (profiler(), Hsa::init());
        let deliver = |trace| eprintln!("{} waves", totals(&trace, [])[0].waves_ended());
        let context =
            profiler.context().trace_device(gpus()[0], small(1), deliver).build().unwrap();
        let (_running, executable) = (context.start().unwrap(), hsa.gpu().load_kernels());
        hsa.gpu().queue(64).run(launch(&executable.kernel("gemm"), gpus()[0], 7));
        std::process::exit(0);
    });
    let Some(finished) = finished else { return };
    assert!(finished.stderr.contains("7 waves"), "{}", finished.stderr);
}

#[test]
fn kernels_that_had_to_share_the_buffer_give_no_trace() {
    let process = Process::virtual_gpu(Machine::new()).env("ROCPROF_SERIALIZE_TIMEOUT_MS", "20");
    let finished = process.output(|| {
        let (traces, device) = (Traces::default(), Device::current().unwrap());
        let context = traces.of_every_dispatch(small(1));
        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let (executable, queues) =
            (hsa.gpu().load_kernels(), [(); 2].map(|()| hsa.gpu().queue(64)));
        let neither_ends_alone = device.hold("gemm");
        queues.iter().for_each(|queue| queue.dispatch(&executable.kernel("gemm")));
        device.wait_until_started("gemm", 2);
        drop(neither_ends_alone);
        queues.iter().for_each(hsa::Queue::finish);
        running.stop().unwrap();
        assert_eq!(traces.take().len(), 0);
    });
    let Some(finished) = finished else { return };
    assert_eq!(finished.success().stderr.matches("is lost: another kernel").count(), 2);
}

#[test]
fn a_trace_that_cannot_be_copied_out_is_not_delivered_as_zeros() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let (traces, device) = (Traces::default(), Device::current().unwrap());
        let context = profiler().context().trace_device(gpus()[0], small(1), traces.keeper());
        let (context, hsa) = (context.build().unwrap(), Hsa::init());
        let (running, executable) = (context.start().unwrap(), hsa.gpu().load_kernels());
        hsa.gpu().queue(64).run(launch(&executable.kernel("gemm"), gpus()[0], 7));
        device.inject(Fault::Fail(Call::AllocateMemory, 0));
        running.stop().unwrap();
        device.clear_faults();
        assert_eq!(traces.take().len(), 0);
    });
    let Some(finished) = finished else { return };
    assert!(finished.success().stderr.contains("is lost: hsa_memory_copy"));
}

#[test]
fn an_aqlprofile_that_the_runtime_cannot_find_is_refused_before_it_aborts() {
    on_virtual_gpu(Machine::new().fault(Fault::NoAqlprofile), || {
        let (profiler, _hsa, root) = (profiler(), Hsa::init(), tempfile::tempdir().unwrap());
        let stand_in =
            std::env::current_exe().unwrap().with_file_name("librocprof_sim_aqlprofile.so");
        let file = root.path().join("lib/libhsa-amd-aqlprofile64.so.1");
        std::fs::create_dir(root.path().join("lib")).unwrap();
        std::fs::copy(stand_in, &file).unwrap();
        // SAFETY: no other thread of this process is reading the environment.
        unsafe { std::env::set_var("ROCM_PATH", root.path()) };
        if aqlprofile_sys::Library::get().unwrap().path() != file {
            return rocprof_testkit::skip("this machine has AMD's aqlprofile");
        }
        let context = profiler.context().trace_device(gpus()[0], small(1), drop).build().unwrap();
        let message = context.start().unwrap_err().to_string();
        assert!(message.contains("ROCm on LD_LIBRARY_PATH"), "{message}");
    });
}

#[test]
fn more_load_markers_than_the_ring_has_slots_reach_the_stream() {
    on_virtual_gpu(Machine::new(), || {
        let traces = Traces::default();
        let (context, hsa) = (traces.of_every_dispatch(small(1)), Hsa::init());
        let executables: Vec<_> = (0..80).map(|_| hsa.gpu().load_kernels()).collect();
        let (running, queue) = (context.start().unwrap(), hsa.gpu().queue(64));
        [0, 79]
            .into_iter()
            .for_each(|index| queue.run(launch(&executables[index].kernel("gemm"), gpus()[0], 1)));
        running.stop().unwrap();
        let traces = traces.take();
        assert_eq!(traces.len(), 2);
        for trace in traces {
            let id = trace.dispatch.unwrap().kernel().code_object_id();
            assert_eq!(
                totals(&trace, [id])[0]
                    .entries()
                    .iter()
                    .map(|entry| entry.code_object)
                    .collect::<Vec<_>>(),
                [id]
            );
        }
    });
}

#[test]
fn dropping_a_context_drops_its_callbacks() {
    on_virtual_gpu(Machine::new(), || {
        let traces = Traces::default();
        let (context, hsa) = (traces.of_every_dispatch(small(1)), Hsa::init());
        let (running, kernels) = (context.start().unwrap(), hsa.gpu().load_kernels());
        hsa.gpu().queue(64).run(launch(&kernels.kernel("gemm"), gpus()[0], 1));
        running.stop().unwrap();
        assert_eq!((traces.take().len(), Arc::strong_count(&traces.0)), (1, 2));
        drop(context);
        assert_eq!(Arc::strong_count(&traces.0), 1);
    });
}
