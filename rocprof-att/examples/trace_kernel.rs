//! Traces the first launch of one kernel of a program, and prints its costliest instructions.
//!
//! ```text
//! hipcc -g -shared -fPIC app.hip -o app.so
//! cargo run -p rocprof-att --example trace_kernel -- ./app.so gemm
//! ```
//!
//! With no AMD GPU, put `rocprof-sim --` in front. The figures are then made up.

use std::error::Error;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc;

use rocprof_att::collect::{Settings, TraceThreads};
use rocprof_att::{CodeObject, CodeObjects, Totals};
use rocprof_core::{AgentKind, Profiler};
use rocprof_symbols::Symbols;

fn main() -> Result<(), Box<dyn Error>> {
    let (program, kernel) = (std::env::args().nth(1).zip(std::env::args().nth(2)))
        .ok_or("usage: trace_kernel PROGRAM.so KERNEL")?;
    let profiler = Profiler::attach()?;
    let gpu =
        profiler.agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("no GPU")?;
    let (sender, traces) = mpsc::channel();
    let is_chosen = AtomicBool::new(false);
    let context = profiler
        .context()
        .trace_dispatches(
            gpu,
            Settings::new().shader_engine_mask(0b11),
            move |dispatch| {
                let matches = dispatch.kernel().name().contains(&kernel);
                (matches && !is_chosen.swap(true, Relaxed)).then_some(0)
            },
            move |trace| _ = sender.send(trace),
        )
        .build()?;

    let running = context.start()?;
    run(&program)?;
    running.stop()?;

    let trace = traces.try_recv().map_err(|_| "no such kernel ran")?;
    let mut code = CodeObjects::new();
    for object in rocprof_core::code_objects() {
        let symbols = Symbols::from_uri(&object.uri().to_string_lossy())?;
        code.insert(object.id(), CodeObject::parse(symbols.bytes().to_vec())?);
    }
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

/// Calls the `main` of a program that was built as a shared library.
#[allow(unsafe_code)]
fn run(program: &str) -> Result<(), libloading::Error> {
    // SAFETY: the user vouches for the program, which stays loaded.
    unsafe {
        let library = std::mem::ManuallyDrop::new(libloading::Library::new(program)?);
        library.get::<extern "C" fn(i32, &[*const u8; 1])>("main")?(0, &[std::ptr::null()]);
    }
    Ok(())
}
