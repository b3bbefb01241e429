//! A tool that samples every GPU and keeps all that it is given, and a workload for it.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rocprof_core::internal::service::{Configure, ContextSpec};
use rocprof_core::{AgentKind, Buffer, Context, DispatchRecord, Domain, Domains, Profiler, Record};
use rocprof_pcs::{Method, Sample, SamplePcs, Sampling, Unit};
use rocprof_testkit::hsa::Agent;
use rocprof_testkit::sim::{Count, Device, Kernel};

use crate::kernels::{self, SECOND, sleep_address};

/// With [`set_kernels`], `first` gives three samples and `second` five.
pub(crate) fn every_10_us() -> Sampling {
    Sampling::new(Method::HostTrap, Unit::Time, 10)
}

pub(crate) fn gpus() -> Vec<&'static rocprof_core::Agent> {
    rocprof_core::agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu).collect()
}

pub(crate) fn device() -> Device {
    Device::current().expect("the test runs on a virtual GPU")
}

/// Makes the marked instruction of each kernel its hot one.
pub(crate) fn set_kernels(gpu: &Agent) {
    let symbols = kernels::symbols(&gpu.name());
    for (name, operand, microseconds) in [("first", 11, 30), (SECOND, 22, 50)] {
        let hot = sleep_address(&symbols, operand);
        let entry = symbols.function_at(hot).unwrap().range().start;
        device().set_kernel(
            name,
            Kernel::new().duration(Duration::from_micros(microseconds)).hot_offset(hot - entry),
        );
    }
}

#[derive(Default)]
pub(crate) struct Seen {
    pub(crate) samples: Vec<Sample>,
    pub(crate) dispatches: BTreeMap<u64, DispatchRecord>,
    pub(crate) retired: HashSet<u64>,
    pub(crate) samples_after_retirement: u64,
}

pub(crate) struct Tool {
    pub(crate) context: Context,
    seen: Arc<Mutex<Seen>>,
}

impl Tool {
    pub(crate) fn new(sampling: Sampling) -> Self {
        Self::try_new(sampling).unwrap()
    }

    pub(crate) fn try_new(sampling: Sampling) -> rocprof_core::Result<Self> {
        let (profiler, seen) = (Profiler::attach()?, Arc::<Mutex<Seen>>::default());
        let shared = Arc::clone(&seen);
        let builder = profiler.context().buffer(Buffer::lossless(1 << 16), move |records| {
            let mut seen = shared.lock().unwrap();
            for record in records {
                match (record, Sample::from_record(&record)) {
                    (Record::Dispatch(dispatch), _) => {
                        _ = seen.dispatches.insert(dispatch.info().dispatch_id(), *dispatch)
                    }
                    (Record::Retirement(retirement), _) => _ = seen.retired.insert(retirement.id()),
                    (_, Some(sample)) => {
                        seen.samples_after_retirement +=
                            u64::from(seen.retired.contains(&sample.dispatch.correlation_id));
                        seen.samples.push(sample);
                    }
                    _ => {}
                }
            }
        });
        // Ids retire to the contexts that are active at the time, so one that never stops watches for that.
        let mut watcher = ContextSpec::default();
        let watch = |spec: &mut ContextSpec| {
            watcher.record(Domain::Retirement, &[], spec.buffer().unwrap())
        };
        let builder = builder.trace(Domains::DISPATCH).configure(watch);
        let context = gpus()
            .into_iter()
            .fold(builder, |builder, gpu| builder.sample_pcs(gpu, sampling))
            .build()?;
        watcher.build().start()?;
        Ok(Self { context, seen })
    }

    pub(crate) fn seen(&self) -> MutexGuard<'_, Seen> {
        self.seen.lock().unwrap()
    }

    /// Checks what holds of every run whose kernels have all finished and been flushed.
    #[track_caller]
    pub(crate) fn check_books(&self) {
        let (seen, lost) = (self.seen(), self.context.dropped());
        assert_eq!(seen.samples.len() as u64 + lost, device().count(Count::SamplesProduced));
        assert_eq!(lost, device().count(Count::SamplesLost));
        assert_eq!(seen.samples_after_retirement, 0);
        assert!(
            seen.dispatches
                .values()
                .all(|dispatch| seen.retired.contains(&dispatch.correlation().internal()))
        );
    }
}
