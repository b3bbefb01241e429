//! Any bytes are an input file (`-i`), or an error that names the file. The parsers are private to
//! the `rocprof-rs` binary, so their source is included.
#![no_main]
#![allow(dead_code)]

mod run;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| run::read_as_each_kind(bytes));
