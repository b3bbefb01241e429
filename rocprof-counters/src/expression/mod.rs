//! Formulas: parsed to steps, and once compiled, evaluated without allocation.
#![forbid(unsafe_code)]

pub(crate) mod parse;
pub(crate) mod program;

pub use program::{Evaluator, Input};
