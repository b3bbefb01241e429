//! Counts each of three kernels, then all of them together from outside.
//!
//! It takes the names of counters. Without an AMD GPU it runs on the virtual one, whose counts are made up.

use rocprof_core::{AgentKind, Profiler, agents};
use rocprof_counters::{Catalogue, Count, CounterSet, Gpu, Sample, Value};
use rocprof_testkit::hsa::Hsa;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rocprof_testkit::ensure_a_gpu(Default::default());
    let profiler = Profiler::attach()?;
    let agent =
        agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("there is no GPU")?;
    let counters = Catalogue::from_environment()?.counters(&Gpu::of(agent));
    let mut names: Vec<String> = std::env::args().skip(1).collect();
    if names.is_empty() {
        names = ["SQ_WAVES", "FETCH_SIZE", "GRBM_COUNT"].map(String::from).into();
    }
    println!("{}", agent.product_name());

    let hsa = Hsa::init();
    for pass in counters.plan(names)? {
        let set = CounterSet::new(agent, &counters, pass)?;

        let each_kernel = profiler
            .context()
            .count_dispatches_with(&set, |dispatch, values| {
                print_totals(dispatch.kernel().name(), values)
            })
            .build()?;
        let running = each_kernel.start()?;
        run_kernels(&hsa);
        running.stop()?;

        let whole_device = profiler.context().count_device(&set).build()?;
        let running = whole_device.start()?;
        run_kernels(&hsa);
        print_totals("whole device", &whole_device.sample_counters(0)?);
        running.stop()?;
    }
    Ok(())
}

fn print_totals(subject: &str, values: &[Value]) {
    for instances in values.chunk_by(|a, b| a.counter() == b.counter()) {
        let total: Option<f64> = instances.iter().map(Value::value).sum();
        let total = total.map_or("unavailable".into(), |total| total.to_string());
        println!("{subject:<16}{:<24}{total:>16}", instances[0].counter().name());
    }
}

fn run_kernels(hsa: &Hsa) {
    let (kernels, queue) = (hsa.gpu().load_kernels(), hsa.gpu().queue(64));
    for (name, items) in [("vector_add", 1 << 16), ("reduce", 1 << 12), ("gemm", 1 << 14)] {
        queue.run(kernels.kernel(name).packet().grid([items, 1, 1]));
    }
}
