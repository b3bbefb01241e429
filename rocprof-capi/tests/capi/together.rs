//! Every service at once. This is the one crate that has them all.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rocprof_att::collect::{Settings, TraceThreads};
use rocprof_core::{AgentKind, Buffer, Domains, Profiler, Record};
use rocprof_counters::{Catalogue, Count, CounterSet, Value};
use rocprof_pcs::{Method, Sample, SamplePcs, Sampling, Unit};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::on_virtual_gpu;
use rocprof_testkit::sim::{self, Device, Gpu, Kernel, Machine};

const LAUNCHES: u64 = 25;
const WAVES: u32 = 16;

#[test]
fn tracing_counting_sampling_and_thread_trace_share_a_process() {
    static TALLY: [AtomicU64; 5] = [const { AtomicU64::new(0) }; 5];
    let [kernels, copies, samples, waves, traces] = TALLY.each_ref();
    let lasting = Kernel::new().duration(Duration::from_micros(100));
    on_virtual_gpu(Machine::new().gpus([Gpu::Gfx942; 2]).kernel("gemm", lasting), || {
        let profiler = Profiler::attach().unwrap();
        let gpus: Vec<_> =
            profiler.agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu).collect();
        let counters =
            Catalogue::from_environment().unwrap().counters(&rocprof_counters::Gpu::of(gpus[0]));
        let pass = counters.plan(["SQ_WAVES"]).unwrap().into_iter().next().unwrap();
        let set = CounterSet::new(gpus[0], &counters, pass).unwrap();
        let tally = move |record: Record<'_>| match record {
            Record::Dispatch(_) => kernels.fetch_add(1, Relaxed),
            Record::MemoryCopy(_) => copies.fetch_add(1, Relaxed),
            _ => samples.fetch_add(Sample::from_record(&record).is_some().into(), Relaxed),
        };
        // Counting and sampling need the same hardware, so each has a GPU.
        let context = profiler
            .context()
            .buffer(Buffer::lossless(1 << 16), move |records| {
                records.iter().for_each(|record| _ = tally(record))
            })
            .trace(Domains::all())
            .count_dispatches_with(&set, move |_, values| {
                waves
                    .fetch_add(values.iter().filter_map(Value::value).sum::<f64>() as u64, Relaxed);
            })
            .trace_dispatches(
                gpus[0],
                Settings::new(),
                |_| Some(0),
                move |_| _ = traces.fetch_add(1, Relaxed),
            )
            .sample_pcs(gpus[1], Sampling::new(Method::HostTrap, Unit::Time, 10))
            .build()
            .unwrap();

        let (running, hsa) = (context.start().unwrap(), Hsa::init());
        let work = |gpu: usize| {
            let gpu = &hsa.gpus()[gpu];
            let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
            let (host, device) = (hsa.cpu().allocate(64), gpu.allocate(64));
            (0..LAUNCHES).for_each(|_| {
                queue.submit(&[code.kernel("gemm").packet().grid([64 * WAVES, 1, 1])])
            });
            device.copy_from(&host);
            queue.finish();
        };
        std::thread::scope(|scope| _ = [0, 0, 1, 1].map(|gpu| scope.spawn(move || work(gpu))));
        running.stop().unwrap();

        let produced = Device::current().unwrap().count(sim::Count::SamplesProduced);
        assert!(produced > 0 && context.dropped() == 0);
        let expected = [4 * LAUNCHES, 4, produced, 2 * LAUNCHES * u64::from(WAVES), 2 * LAUNCHES];
        assert_eq!(TALLY.each_ref().map(|count| count.load(Relaxed)), expected);
    });
}
