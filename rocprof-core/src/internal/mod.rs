//! What the other `rocprof-*` crates need of this one. It may change in any release.

pub mod host;
pub mod service;
