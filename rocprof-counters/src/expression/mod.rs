//! Formulas: parsed to steps, compiled for one GPU, and evaluated without allocation.
#![forbid(unsafe_code)]

mod compile;
mod parse;
mod program;

pub(crate) use compile::Compiler;
pub(crate) use parse::is_name;
pub use program::{Evaluator, Input};
pub(crate) use program::{Operand, Output, Program};
