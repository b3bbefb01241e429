//! Traces one kernel, decodes the trace and prints its costliest instructions.
//!
//! Without an AMD GPU it runs on the virtual one, whose times are made up.

use std::error::Error;
use std::sync::mpsc;

use rocprof_att::collect::{Settings, TraceThreads};
use rocprof_att::{CodeObject, CodeObjects, Totals};
use rocprof_core::{AgentKind, Profiler};
use rocprof_testkit::hsa::Hsa;
use rocprof_testkit::programs;

fn main() -> Result<(), Box<dyn Error>> {
    rocprof_testkit::ensure_a_gpu(Default::default());
    let profiler = Profiler::attach()?;
    let gpu =
        profiler.agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("no GPU")?;
    let (sender, traces) = mpsc::channel();
    let context = profiler
        .context()
        .trace_dispatches(
            gpu,
            Settings::new().shader_engine_mask(0b11),
            |dispatch| (dispatch.kernel().name() == "gemm").then_some(0),
            move |trace| _ = sender.send(trace),
        )
        .build()?;

    let running = context.start()?;
    let (device, file) = (Hsa::init().gpu(), programs::kernels(gpu.name()));
    let (kernels, queue) = (device.load_file(&file), device.queue(64));
    for name in ["reduce", "gemm"] {
        queue.run(kernels.kernel(name).packet().grid([1 << 16, 1, 1]));
    }
    running.stop()?;

    let trace = traces.try_recv()?;
    let mut code = CodeObjects::new();
    let id = trace.dispatch.ok_or("no dispatch")?.kernel().code_object_id();
    code.insert(id, CodeObject::parse(std::fs::read(file)?)?);
    for engine in &trace.engines {
        let totals = Totals::of(&engine.bytes, &code)?;
        println!("{}, engine {}: {} waves", gpu.product_name(), engine.index, totals.waves_ended());
        let mut instructions: Vec<_> = totals.instructions().iter().collect();
        instructions.sort_by_key(|(_, cost)| std::cmp::Reverse(cost.latency));
        for (pc, cost) in instructions.iter().take(3) {
            println!("  {pc}: {} hits, {} cycles", cost.hits, cost.latency);
        }
    }
    Ok(())
}
