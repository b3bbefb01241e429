//! Tests of PC sampling through its public interface.
#![allow(unsafe_code)]

mod correlation;
mod driver;
mod kernels;
mod names;
mod parser;
mod profile;
mod raw;
mod sampling;
mod settings;
mod symbols;
mod tool;
