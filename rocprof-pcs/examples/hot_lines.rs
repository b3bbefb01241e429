//! Samples a few kernels and prints the hottest kernels, lines and instructions.
//!
//! Without an AMD GPU it runs on the virtual one, whose samples are made up.

use std::error::Error;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rocprof_core::symbols::Symbols;
use rocprof_core::{AgentKind, Buffer, Profiler};
use rocprof_pcs::{Method, Profile, Sample, SamplePcs, Sampling, Unit};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::sim::{Kernel, Machine};

fn main() -> Result<(), Box<dyn Error>> {
    let lasting = |microseconds| Kernel::new().duration(Duration::from_micros(microseconds));
    rocprof_testkit::ensure_a_gpu(
        Machine::new().kernel("gemm", lasting(200)).kernel("reduce", lasting(50)),
    );
    let profiler = Profiler::attach()?;
    let gpu =
        profiler.agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("no GPU")?;
    let profile = Arc::new(Mutex::new(Profile::new()));
    let filling = Arc::clone(&profile);
    let context = profiler
        .context()
        .buffer(Buffer::lossless(1 << 20), move |records| {
            let mut profile = filling.lock().unwrap();
            records
                .iter()
                .filter_map(|record| Sample::from_record(&record))
                .for_each(|sample| profile.add(&sample));
        })
        .sample_pcs(gpu, Sampling::new(Method::HostTrap, Unit::Time, 10))
        .build()?;

    let running = context.start()?;
    let device = Hsa::init().gpu();
    let (kernels, queue) = (device.load_kernels(), device.queue(256));
    for name in ["gemm", "reduce", "vector_add"].repeat(100) {
        queue.dispatch(&kernels.kernel(name));
    }
    queue.finish();
    running.stop()?;

    // A tool for programs that unload code does this in a callback for `Domains::CODE_OBJECT`.
    let mut profile = profile.lock().unwrap();
    for object in rocprof_core::code_objects() {
        profile.add_code_object(object.id(), Symbols::from_uri(&object.uri().to_string_lossy())?);
    }
    println!("{}: {} lost, {}", gpu.product_name(), context.dropped(), profile.report());
    Ok(())
}
