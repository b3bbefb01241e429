//! Samples a program, and prints its hottest kernels, lines and instructions.
//!
//! ```text
//! hipcc -g -shared -fPIC app.hip -o app.so
//! cargo run -p rocprof-pcs --example hot_lines -- ./app.so
//! ```
//!
//! With no AMD GPU, put `rocprof-sim --` in front. The figures are then made up.

use std::error::Error;
use std::sync::{Arc, Mutex};

use rocprof_core::symbols::Symbols;
use rocprof_core::{AgentKind, Buffer, Profiler};
use rocprof_pcs::{Method, Profile, Sample, SamplePcs, Sampling, Unit};

fn main() -> Result<(), Box<dyn Error>> {
    let program = std::env::args().nth(1).ok_or("usage: hot_lines PROGRAM.so")?;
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
        .sample_pcs(gpu, Sampling::new(Method::HostTrap, Unit::Time, 1000))
        .build()?;

    let running = context.start()?;
    run(&program)?;
    running.stop()?;

    // A tool for programs that unload code does this in a callback for `Domains::CODE_OBJECT`.
    let mut profile = profile.lock().unwrap();
    for object in rocprof_core::code_objects() {
        profile.add_code_object(object.id(), Symbols::from_uri(&object.uri().to_string_lossy())?);
    }
    println!("{}: {} lost, {}", gpu.product_name(), context.dropped(), profile.report());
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
