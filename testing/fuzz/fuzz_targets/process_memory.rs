//! Any bytes can stand where an attach looks for glibc in a process. Here they are a file, and no process is
//! touched. The parser is private, so its source is included.
#![no_main]
#![allow(dead_code)]

#[path = "../../../base/remote/src/load/images.rs"]
mod images;

/// Stands where the crate's `process` module does.
mod process {
    pub struct Mapping {
        pub addresses: std::ops::Range<u64>,
        pub offset: u64,
        pub name: String,
    }
}

use std::io::Write;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut memory = tempfile::tempfile().unwrap();
    memory.write_all(bytes).unwrap();
    let mappings =
        [process::Mapping { addresses: 0..1 << 20, offset: 0, name: "libc.so.6".into() }];
    let images = images::Images::read(&memory, &mappings);
    let start = images.function("dlopen").map_or(0, |it| it.start);
    std::hint::black_box((images.can_call_from(start, 1 << 19), images.room_for(&[0xcc; 200])));
});
