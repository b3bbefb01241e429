//! Copies, allocations, scratch memory and code objects.

use rocprof_core::{AgentKind, CopyDirection, Domains, Phase, Record, code_objects};
use rocprof_testkit::hsa::{Hsa, check};
use rocprof_testkit::{hsa_fn, on_gpu};

use crate::support::{Log, builder, logging};

#[test]
fn copies_have_direction_and_bytes_and_still_move_the_data() {
    on_gpu(|| {
        let (builder, log) =
            logging(
                |record| if let Record::MemoryCopy(copy) = record { Some(*copy) } else { None },
            );
        let context = builder.trace(Domains::MEMORY_COPY).build().unwrap();
        let (hsa, running) = (Hsa::init(), context.start().unwrap());
        let (mut sent, received) = (hsa.cpu().allocate(4096), hsa.cpu().allocate(4096));
        let (first, second) = (hsa.gpu().allocate(4096), hsa.gpu().allocate(4096));
        sent.write(&[7; 4096]);
        // The second waits for the first's signal, which we complete on its behalf.
        let (up, across) = (hsa.signal(1), hsa.signal(1));
        first.start_copy_from(&sent, &[], &up);
        second.start_copy_from(&first, &[&up], &across);
        across.wait();
        received.copy_from(&second);
        running.stop().unwrap();

        assert_eq!(received.read(), [7; 4096]);
        let copies = log.take();
        let seen: Vec<_> = copies
            .iter()
            .map(|copy| (copy.direction(), copy.bytes(), copy.source(), copy.destination()))
            .collect();
        let expected = [
            (CopyDirection::HostToDevice, 4096, sent.address(), first.address()),
            (CopyDirection::DeviceToDevice, 4096, first.address(), second.address()),
            (CopyDirection::DeviceToHost, 4096, second.address(), received.address()),
        ];
        assert_eq!(seen, expected);
        let kinds = [copies[0].source_agent(), copies[0].destination_agent()]
            .map(|id| id.agent().unwrap().kind());
        assert_eq!(kinds, [AgentKind::Cpu, AgentKind::Gpu]);

        let mut time = Default::default();
        // SAFETY: the signal is alive and the output is a local.
        check(unsafe {
            hsa_fn!(AmdExtTable.hsa_amd_profiling_get_async_copy_time_fn)(up.raw(), &mut time)
        });
        // The runtime may match its clocks anew between the two readings.
        let recorded = copies[0].end() - copies[0].start();
        assert!((time.end - time.start).abs_diff(recorded) <= recorded / 20 + 2, "{time:?}");
        assert_ne!(time.start, 0);
    });
}

#[test]
fn allocations_have_agent_address_and_size() {
    on_gpu(|| {
        let (builder, log) = logging(|record| {
            let Record::Allocation(block) = record else { return None };
            let owner = block.agent_id().map(|id| id.agent().unwrap().kind());
            let sizes = [block.bytes(), block.freed_bytes()];
            Some((block.operation().name(), owner, block.address(), sizes))
        });
        let context = builder.trace(Domains::ALLOCATION).build().unwrap();
        let (hsa, running) = (Hsa::init(), context.start().unwrap());
        let address = hsa.gpu().allocate(12_288).address();
        running.stop().unwrap();
        let expected = [
            ("MEMORY_ALLOCATION_ALLOCATE", Some(AgentKind::Gpu), address, [12_288, 0]),
            ("MEMORY_ALLOCATION_FREE", Some(AgentKind::Gpu), address, [0, 12_288]),
        ];
        assert_eq!(log.take(), expected);
    });
}

#[test]
fn a_kernel_that_spills_is_given_scratch_memory() {
    on_gpu(|| {
        let (builder, log) =
            logging(
                |record| if let Record::Scratch(scratch) = record { Some(*scratch) } else { None },
            );
        let context = builder.trace(Domains::SCRATCH).build().unwrap();
        let (gpu, running) = (Hsa::init().gpu(), context.start().unwrap());
        let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
        queue.run(code.kernel("spill").packet());
        // The runtime tells of the end after it has let the kernel go.
        let scratch = std::iter::repeat_with(|| {
            context.flush().map(|()| log.take().first().copied()).unwrap()
        })
        .flatten()
        .next()
        .unwrap();
        running.stop().unwrap();
        assert_eq!(
            (scratch.operation().name(), scratch.agent_id().agent().unwrap().name()),
            ("SCRATCH_MEMORY_ALLOC", &*gpu.name())
        );
        assert!(scratch.bytes() >= 64 * 1024);
    });
}

#[test]
fn code_is_announced_before_its_kernels_and_withdrawn_after_them() {
    on_gpu(|| {
        let log = Log::new();
        let sink = log.clone();
        let context = builder().callback(move |event| {
            let what = match event.record() {
                Some(Record::CodeObject(record)) => {
                    record.code_object().uri().to_str().unwrap().split(':').next().unwrap()
                }
                Some(Record::Kernel(record)) if record.kernel().name() == "reduce" => "reduce",
                _ => return,
            };
            sink.add([(what, event.phase(), event.user_data().replace(5))]);
        });
        let context = context.trace(Domains::CODE_OBJECT).build().unwrap();
        let gpu = Hsa::init().gpu();
        // Loaded before the start, which must catch up.
        let code =
            gpu.load(&std::fs::read(rocprof_testkit::programs::kernels(&gpu.name())).unwrap());
        let _running = context.start().unwrap();

        let [object] = code_objects()[..] else { panic!("one code object was expected") };
        let kernel = |name| object.kernels().find(|kernel| kernel.name() == name).unwrap();
        assert_eq!(
            (kernel("reduce").lds_bytes(), kernel("spill").scratch_bytes()),
            (256, code.kernel("spill").scratch_bytes)
        );
        assert!(
            object
                .kernels()
                .all(|kernel| object.addresses().contains(&kernel.address()) && kernel.sgprs() > 0)
        );
        assert!(kernel("gemm").arch_vgprs() > kernel("empty").arch_vgprs());
        drop(code);
        let expected = [
            ("memory", Phase::Enter, 0),
            ("reduce", Phase::Enter, 0),
            ("reduce", Phase::Exit, 5),
            ("memory", Phase::Exit, 5),
        ];
        assert_eq!((log.take(), code_objects().len()), (expected.into(), 0));
    });
}

#[test]
fn a_buffer_has_code_too_and_names_outlive_it() {
    on_gpu(|| {
        let (builder, log) = logging(|record| match record {
            Record::Kernel(record) if record.kernel().name() == "gemm" => {
                Some(if record.is_load() { "load" } else { "unload" })
            }
            Record::Dispatch(dispatch) => Some(dispatch.kernel().name()),
            _ => None,
        });
        let context = builder.trace(Domains::CODE_OBJECT | Domains::DISPATCH).build().unwrap();
        let (gpu, running) = (Hsa::init().gpu(), context.start().unwrap());
        gpu.queue(64).run(gpu.load_kernels().kernel("gemm").packet());
        running.stop().unwrap();
        let mut seen = log.take();
        seen.sort();
        assert_eq!(seen, ["gemm", "load", "unload"]);
    });
}
