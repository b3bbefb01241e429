//! The exported functions of registration, contexts, buffers and tracing.

mod status;
