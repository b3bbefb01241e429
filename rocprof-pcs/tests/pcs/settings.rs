//! What is refused, how it is explained, and what an unused service costs.

use rocprof_core::internal::service::{Claim, Configure, Needs, Service};
use rocprof_core::{Buffer, Error as CoreError, Profiler};
use rocprof_pcs::{Error, Method, SamplePcs, Sampling, Unit, configurations};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Call, Count, Fault, Gpu, Machine};
use rocprof_testkit::{Finished, Process, on_virtual_gpu};

use crate::kernels;
use crate::tool::{Tool, device, every_10_us, gpus};

fn cause(error: CoreError) -> Error {
    let CoreError::Service(cause) = error else { panic!("{error}") };
    *cause.downcast().unwrap()
}

fn refusal(sampling: Sampling) -> Error {
    cause(Tool::try_new(sampling).err().expect("the setting is refused"))
}

/// Users were told only that no agent supports their setting, and the largest valid interval was refused.
#[test]
fn both_ends_of_a_range_are_accepted_and_a_refusal_lists_what_would_work() {
    on_virtual_gpu(Machine::new(), || {
        let offers = configurations(gpus()[0]).unwrap();
        assert_eq!(
            offers.iter().map(|offer| offer.method).collect::<Vec<_>>(),
            [Method::HostTrap, Method::Stochastic]
        );
        for offer in &offers {
            let (shortest, longest) = (*offer.intervals.start(), *offer.intervals.end());
            let at = |interval| Sampling::new(offer.method, offer.unit, interval);
            assert!(Tool::try_new(at(shortest)).is_ok() && Tool::try_new(at(longest)).is_ok());
            let mut wrong = vec![at(shortest - 1), at(shortest / 2), at(longest.wrapping_add(1))];
            wrong.push(Sampling::new(offer.method, Unit::Instructions, shortest));
            wrong.extend(
                offer
                    .power_of_two
                    .then(|| [at(shortest + 1), at(2 * longest)])
                    .into_iter()
                    .flatten(),
            );
            for sampling in wrong {
                let message = refusal(sampling).to_string();
                assert!(
                    message.contains("gfx942") && message.contains(&sampling.to_string()),
                    "{message}"
                );
                assert!(
                    offers.iter().all(|offer| message.contains(&offer.to_string())),
                    "{message}"
                );
            }
        }
        let _hsa = Hsa::init();
        for interval in [*offers[0].intervals.start(), *offers[0].intervals.end()] {
            Tool::new(Sampling::new(Method::HostTrap, Unit::Time, interval))
                .context
                .start()
                .unwrap()
                .stop()
                .unwrap();
        }
    });
}

#[test]
fn a_gpu_or_driver_that_cannot_sample_says_why() {
    let stochastic = Sampling::new(Method::Stochastic, Unit::Cycles, 1 << 20);
    for (machine, reason) in [
        (Machine::new().gpu(Gpu::Gfx90a), "use method host_trap, unit time, interval 1 to"),
        (Machine::new().gpu(Gpu::Gfx1100), "has no PC sampling"),
        (Machine::new().fault(Fault::OldDriver), "needs 1.16; update it"),
        (Machine::new().fault(Fault::NoDeviceAccess), "render group"),
    ] {
        on_virtual_gpu(machine, || {
            let message = refusal(stochastic).to_string();
            assert!(message.contains(reason), "{message}");
        });
    }
}

#[test]
fn a_start_that_fails_can_be_tried_again() {
    on_virtual_gpu(Machine::new(), || {
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        device().inject(Fault::ProfilerBusy);
        assert!(matches!(cause(tool.context.start().unwrap_err()), Error::Busy { .. }));
        device().clear_faults();
        device().inject(Fault::Fail(Call::StartSampling, 0));
        assert!(tool.context.start().is_err() && !tool.context.is_active());
        device().clear_faults();

        let running = tool.context.start().unwrap();
        let executable = hsa.gpu().load_file(kernels::path("gfx942"));
        hsa.gpu().queue(64).run(executable.kernel("first").packet());
        running.stop().unwrap();
        assert_eq!(tool.seen().samples.len(), 1);
    });
}

#[test]
fn a_gpu_has_one_active_sampler_and_no_counting_beside_it() {
    struct Counting(Claim);
    impl Service for Counting {
        fn needs(&self) -> Needs {
            Needs { name: "counting", claims: vec![self.0], ..Needs::default() }
        }
    }

    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942; 2]), || {
        let (profiler, _hsa) = (Profiler::attach().unwrap(), Hsa::init());
        let gpus = gpus();
        let sampling = |gpu| {
            profiler.context().buffer(Buffer::lossless(4096), |_| {}).sample_pcs(gpu, every_10_us())
        };
        let twice = sampling(gpus[0]).sample_pcs(gpus[0], every_10_us()).build();
        assert!(matches!(twice, Err(CoreError::AlreadyConfigured(_))), "{twice:?}");
        let counting = Counting(Claim::new(Claim::COUNTERS, Some(gpus[0].id())));
        let both = sampling(gpus[0]).configure(|spec| spec.add_service(counting)).build();
        assert!(matches!(both, Err(CoreError::Conflict { .. })), "{both:?}");

        let [first, rival, neighbour] =
            [gpus[0], gpus[0], gpus[1]].map(|gpu| sampling(gpu).build().unwrap());
        let (running, _beside) = (first.start().unwrap(), neighbour.start().unwrap());
        assert!(matches!(rival.start(), Err(CoreError::Conflict { .. })));
        running.stop().unwrap();
        rival.start().unwrap().stop().unwrap();
    });
}

/// Triton's Proton configures sampling in every process, in case it is wanted later.
#[test]
fn a_service_that_is_configured_and_not_started_costs_nothing() {
    fn threads() -> usize {
        let name = |task: std::fs::DirEntry| std::fs::read_to_string(task.path().join("comm")).ok();
        let names = std::fs::read_dir("/proc/self/task").unwrap().flatten().filter_map(name);
        // A proxy queue that fills has a thread to empty it, whatever the services.
        names.filter(|name| !name.starts_with("rocprof-forward")).count()
    }

    on_virtual_gpu(Machine::new(), || {
        // Any use of the driver's sampling would fail, and so be reported.
        device().inject(Fault::Fail(Call::CreateSampling, 0));
        let (tool, hsa) = (Tool::new(every_10_us()), Hsa::init());
        let (executable, queue) =
            (hsa.gpu().load_file(kernels::path("gfx942")), hsa.gpu().queue(64));
        let threads_at_first = threads();
        (0..200).for_each(|_| queue.dispatch(&executable.kernel("first")));
        queue.finish();
        assert_eq!((threads(), device().count(Count::SamplesProduced)), (threads_at_first, 0));
        let names = std::fs::read_dir("/proc/self/task")
            .unwrap()
            .map(|task| std::fs::read_to_string(task.unwrap().path().join("comm")));
        assert!(!names.flatten().any(|name| name.contains("rocprof-pcs")));

        // The queue was made long before, and no launch on it was given an id or an intercept marker.
        device().clear_faults();
        let running = tool.context.start().unwrap();
        queue.run(executable.kernel("first").packet());
        running.stop().unwrap();
        assert_eq!(
            tool.seen()
                .samples
                .iter()
                .map(|sample| sample.dispatch.dispatch_id)
                .collect::<Vec<_>>(),
            [1]
        );
    });
}

#[test]
fn stochastic_sampling_chosen_before_the_runtime_is_loaded_works_or_says_why_not() {
    let finished = Process::virtual_gpu(Machine::new()).output(|| {
        let tool = Tool::new(Sampling::new(Method::Stochastic, Unit::Cycles, 1 << 20));
        let (running, hsa) = (tool.context.start().unwrap(), Hsa::init());
        let executable = hsa.gpu().load_file(kernels::path("gfx942"));
        hsa.gpu().queue(64).run(executable.kernel("first").packet());
        running.stop().unwrap();
        print!("{}", tool.seen().samples.len());
    });
    let Some(finished) = finished.map(Finished::success) else { return };
    match &*finished.stdout {
        "0" => assert!(
            finished.stderr.contains("ROCm 7.0 or later")
                && finished.stderr.contains("use method host_trap"),
            "{finished}"
        ),
        samples => assert_eq!((samples, &*finished.stderr), ("1", "")),
    }
}
