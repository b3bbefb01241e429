//! Profiling a program from end to end.

mod checks;
mod counters;
mod endings;
mod inputs;
mod launcher;
mod other_tools;
mod processes;
mod sampling;
mod signals;
mod thread_trace;
mod tracing;
