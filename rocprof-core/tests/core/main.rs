//! The core on the real runtime. Each test's body has a process of its own.

mod agents;
mod attach;
mod calls;
mod contexts;
mod dispatches;
mod field;
mod hip;
mod memory;
mod roctx;
mod support;
