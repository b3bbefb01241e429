//! The C interface, as C programs see it.

mod clients;
mod contract;
mod counters;
mod kinds;
mod loading;
mod pc_sampling;
mod scenarios;
mod support;
mod thread_trace;
mod together;
mod trace_decoder;
