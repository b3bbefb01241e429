//! PC sampling through the C interface.
