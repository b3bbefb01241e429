//! Profiling a program from end to end.

mod checks;
mod counters;
mod endings;
mod launcher;
mod thread_trace;
