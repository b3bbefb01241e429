//! Trace AMD GPU programs from safe Rust.

#[cfg(feature = "symbols")]
pub mod symbols;
