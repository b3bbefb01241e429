//! Thread trace: collection and decoding.

/// cbindgen:ignore
mod callback;
mod collect;
mod decode;
