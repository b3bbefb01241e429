//! Any line from the kernel driver is an event or is not understood. The parser is private, so its source is included.
#![no_main]
#![allow(dead_code)]

#[path = "../../../rocprof-core/src/sources/kfd/lines.rs"]
mod lines;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for line in bytes.split(|byte| *byte == b'\n') {
        std::hint::black_box(lines::parse(line));
    }
});
