//! PC sampling.
