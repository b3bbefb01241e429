//! Runs a program, and prints the name and duration of each of its kernels.
//!
//! ```text
//! hipcc -g -shared -fPIC app.hip -o app.so
//! cargo run -p rocprof-core --example kernel_times -- ./app.so
//! ```
//!
//! With no AMD GPU, put `rocprof-sim --` in front. The figures are then made up.

use rocprof_core::{Buffer, Domains, Profiler, Record};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let program = std::env::args().nth(1).ok_or("usage: kernel_times PROGRAM.so")?;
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
    run(&program)?;
    running.stop()?; // every finished kernel has been delivered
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
