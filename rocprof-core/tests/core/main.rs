//! The core on the real runtime. Each test's body has a process of its own.

mod dispatches;
mod hip;
mod roctx;
mod support;
