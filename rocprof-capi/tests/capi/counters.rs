//! Counters through the C interface.
