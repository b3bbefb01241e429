//! Any symbol gives a name within the limit, which can be shortened.
#![no_main]

use rocprof_formats::internal::shorten_function;

libfuzzer_sys::fuzz_target!(|symbol: &str| {
    let name = rocprof_symbols::demangle(symbol);
    assert!(name.len() <= symbol.len().max(1 << 20));
    assert!(name.contains(rocprof_symbols::truncate_name(&name)));
    assert!(!shorten_function(&name).contains(char::is_control));
});
