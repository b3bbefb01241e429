//! Thread trace, judged on captures from real GPUs, on LLVM's output and on hand-made streams.
#![allow(unsafe_code)]

mod amd;
mod collect;
mod damage;
mod decoded;
mod encodings;
mod flow;
mod memory;
mod streams;
mod tinygrad;
