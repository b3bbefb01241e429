//! Thread trace: collection and decoding.

mod collect;
mod decode;
