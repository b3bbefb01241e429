//! Tests of PC sampling through its public interface.

mod correlation;
mod parser;
mod raw;
