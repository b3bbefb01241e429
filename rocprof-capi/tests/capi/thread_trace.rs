//! Thread trace through the C interface.
