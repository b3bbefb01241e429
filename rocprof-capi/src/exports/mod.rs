//! The exported functions of registration, contexts, buffers and tracing.
#![allow(unsafe_code)]

mod arguments;
mod buffers;
mod contexts;
mod correlation;
mod names;
mod notifications;
mod process;
mod registration;
mod runtimes;
mod status;
mod tracing;
