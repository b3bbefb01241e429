//! Prints the name and duration of every kernel. This is the README's example.
//!
//! Without an AMD GPU it runs on the virtual one, whose times are made up.

use rocprof_core::{Buffer, Domains, Profiler, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    rocprof_testkit::ensure_a_gpu(Default::default());
    let profiler = Profiler::attach()?;
    let context = profiler
        .context()
        .buffer(Buffer::lossless(1 << 20), |records| {
            for record in records {
                if let Record::Dispatch(dispatch) = record {
                    println!("{} {:?}", dispatch.kernel().name(), dispatch.duration());
                }
            }
        })
        .trace(Domains::DISPATCH)
        .build()?;
    let running = context.start()?;
    run_your_gpu_work();
    running.stop()?; // every finished kernel has been delivered
    Ok(())
}

fn run_your_gpu_work() {
    let gpu = rocprof_testkit::hsa::Hsa::init().gpu();
    let (code, queue) = (gpu.load_kernels(), gpu.queue(64));
    for name in ["vector_add", "reduce", "gemm"] {
        queue.run(code.kernel(name).packet());
    }
}
