//! A virtual AMD GPU under the real ROCr and HIP runtimes, for testing tools without hardware.
//!
//! A preloaded library stands where the kernel driver would be. Queues, signals, copies and timestamps
//! work; no GPU instruction is run, and counters, PC samples and thread traces are synthetic.
//!
//! Describe a [`Machine`] and start a program on it:
//!
//! ```
//! use std::time::Duration;
//! use rocprof_sim::{Gpu, Kernel, Machine};
//!
//! let output = Machine::new()
//!     .gpus([Gpu::Gfx942, Gpu::Gfx1201])
//!     .kernel("*gemm*", Kernel::new().duration(Duration::from_micros(250)))
//!     .command("cat")?
//!     .arg("/sys/class/kfd/kfd/topology/nodes/2/name")
//!     .output()?;
//! assert_eq!(output.stdout, b"gfx1201\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Inside that program, [`Device`] holds kernels, binds closures to them and reads the device's totals.

mod device;
mod error;
mod libraries;
mod machine;

pub use device::{Device, Dispatch, Hold};
pub use error::Error;
pub use machine::{Machine, has_hardware};
pub use rocprof_sim_model::{Call, Count, Effect, Fault, Gpu, Kernel, ParseError};
