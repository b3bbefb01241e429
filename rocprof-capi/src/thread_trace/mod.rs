//! Thread trace: collection and decoding.

mod decode;
