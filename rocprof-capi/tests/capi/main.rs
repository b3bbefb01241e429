//! The C interface, as C programs see it.

mod contract;
mod counters;
mod pc_sampling;
#[allow(unused)]
mod support;
mod thread_trace;
mod trace_decoder;
