//! The preloaded library of `rocprof-sim`. Never link it: it replaces functions of the C library.
//!
//! `interpose` catches the calls that would reach the kernel, `driver` answers them as KFD does, and
//! `engine` is the thread that plays the GPUs.

/// Says something on standard error, which may be closed.
macro_rules! report {
    ($($message:tt)*) => {{
        use std::io::Write;
        let _ = std::io::stderr().write_all(format!("rocprof-sim: {}\n", format_args!($($message)*)).as_bytes());
    }};
}

/// Ends a process that has done what would harm a real machine.
macro_rules! broken_rule {
    ($($message:tt)*) => {{
        report!("a rule of the driver is broken: {}", format_args!($($message)*));
        std::process::abort()
    }};
}

mod abi;
mod clock;
mod control;
mod device;
mod driver;
mod engine;
mod events;
mod faults;
mod interpose;
mod memory;
mod reports;
mod topology;
