//! The runtimes that are traced, each behind [`Source`].
#![allow(unsafe_code)]

pub(crate) mod hip;
pub(crate) mod hsa;
mod kfd;
mod libraries;
pub(crate) mod openmp;
pub(crate) mod owner;
mod rccl;
pub(crate) mod roctx;
pub(crate) mod tables;

use crate::engine::source::Source;

pub(crate) static ALL: &[&dyn Source] = &[
    &hsa::Hsa,
    &hip::Hip,
    &roctx::Roctx,
    &rccl::Rccl,
    &libraries::Libraries,
    &openmp::OpenMp,
    &kfd::Driver,
];
