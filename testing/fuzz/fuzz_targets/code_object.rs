//! Any bytes are a code object or an error, and what they name can be looked up.
#![no_main]

use rocprof_core::symbols::Symbols;

libfuzzer_sys::fuzz_target!(|image: &[u8]| {
    let object = rocprof_att::CodeObject::parse(image);
    let Ok(symbols) = Symbols::parse(image) else { return };
    for function in symbols.functions().iter().take(16) {
        let address = function.range().start;
        rocprof_core::symbols::truncate_name(&function.demangled_name());
        assert!(symbols.function_at(address).is_none_or(|found| found.range().contains(&address)));
        symbols.frames(address);
        symbols.code_at(address);
        let _ = object.as_ref().map(|object| object.instruction(address));
    }
});
