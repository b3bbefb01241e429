//! Runs a program to count each of its kernels, and again to count them together from outside.
//!
//! ```text
//! hipcc -g -shared -fPIC app.hip -o app.so
//! cargo run -p rocprof-counters --example count_kernels -- ./app.so SQ_WAVES FETCH_SIZE
//! ```
//!
//! With no AMD GPU, put `rocprof-sim --` in front. The figures are then made up.

use rocprof_core::{AgentKind, Profiler, agents};
use rocprof_counters::{Catalogue, Count, CounterSet, Gpu, Sample, Value};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = std::env::args().nth(1).ok_or("usage: count_kernels PROGRAM.so [COUNTER...]")?;
    let profiler = Profiler::attach()?;
    let agent =
        agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).ok_or("there is no GPU")?;
    let counters = Catalogue::from_environment()?.counters(&Gpu::of(agent));
    let mut names: Vec<String> = std::env::args().skip(2).collect();
    if names.is_empty() {
        names = ["SQ_WAVES", "FETCH_SIZE", "GRBM_COUNT"].map(String::from).into();
    }
    println!("{}", agent.product_name());

    for pass in counters.plan(names)? {
        let set = CounterSet::new(agent, &counters, pass)?;

        let each_kernel = profiler
            .context()
            .count_dispatches_with(&set, |dispatch, values| {
                print_totals(dispatch.kernel().name(), values)
            })
            .build()?;
        let running = each_kernel.start()?;
        run(&program)?;
        running.stop()?;

        let whole_device = profiler.context().count_device(&set).build()?;
        let running = whole_device.start()?;
        run(&program)?;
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
