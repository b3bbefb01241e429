//! Runs a program on two different virtual GPUs whose kernels take 100 µs and overtake each other.
//!
//! ```text
//! cargo run -p rocprof-sim --example two_gpus -- ./my-hip-program
//! ```
//!
//! With no program it prints the names of the GPUs' nodes.

use std::time::Duration;

use rocprof_sim::{Fault, Gpu, Kernel, Machine};

const LIST_GPUS: [&str; 3] = ["sh", "-c", "cat /sys/class/kfd/kfd/topology/nodes/[12]/name"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut words: Vec<_> = std::env::args_os().skip(1).collect();
    if words.is_empty() {
        words.extend(LIST_GPUS.map(Into::into));
    }
    let machine = Machine::new()
        .gpus([Gpu::Gfx942, Gpu::Gfx1201])
        .kernel("*", Kernel::new().duration(Duration::from_micros(100)))
        .fault(Fault::Reorder(1));
    println!("{}", machine.command(&words[0])?.args(&words[1..]).status()?);
    Ok(())
}
