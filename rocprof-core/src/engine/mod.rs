//! Contexts, listeners, correlation and buffers. It names no runtime: those are its [sources](source),
//! and what other crates add to a context are its [components](component).

pub(crate) mod api;
pub(crate) mod buffer;
pub(crate) mod component;
pub(crate) mod context;
pub(crate) mod correlation;
pub(crate) mod event;
pub(crate) mod exit;
pub(crate) mod fault;
pub(crate) mod loss;
pub(crate) mod scope;
pub(crate) mod source;
pub(crate) mod thread;
