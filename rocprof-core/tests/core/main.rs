//! The core on the real runtime. Each test's body has a process of its own.
#![allow(unsafe_code)]

mod agents;
mod attach;
mod calls;
mod contexts;
mod dispatches;
mod doorbells;
mod driver;
mod failures;
mod field;
mod growth;
mod guest;
mod hip;
mod libraries;
mod memory;
mod producer;
mod queues;
mod records;
mod roctx;
mod signal_count;
mod signals;
mod support;
