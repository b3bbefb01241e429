//! Profiling a program from end to end.

mod chaos;
mod checks;
mod counters;
mod endings;
mod gaps;
mod guest;
mod inputs;
mod launcher;
mod other_tools;
mod processes;
mod runtimes;
mod sampling;
mod signals;
mod thread_trace;
mod tracing;
