//! Tests of PC sampling through its public interface.

mod correlation;
mod kernels;
mod parser;
mod profile;
mod raw;
mod sampling;
mod settings;
mod symbols;
mod tool;
