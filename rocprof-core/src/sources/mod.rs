//! The runtimes that are traced, each behind [`Source`].
#![allow(unsafe_code)]

pub(crate) mod hip;
pub(crate) mod hsa;
pub(crate) mod roctx;

use crate::engine::source::Source;

pub(crate) static ALL: &[&dyn Source] = &[&hsa::Hsa, &hip::Hip, &roctx::Roctx];
