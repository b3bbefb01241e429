//! Thread trace: collection and decoding.
