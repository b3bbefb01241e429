//! Any text is a file of counter definitions or an error that names the file.
#![no_main]

use rocprof_counters::{Catalogue, Gpu};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut catalogue = Catalogue::empty();
    if let Err(error) = catalogue.add_yaml("fuzzed.yaml", text) {
        return assert!(error.to_string().contains("fuzzed.yaml"), "{error}");
    }
    for architecture in ["gfx942", "gfx950", "gfx1201"] {
        let counters = catalogue.counters(&Gpu::typical(architecture).unwrap());
        for counter in counters.search("") {
            let _ = counters.plan([counter.name()]).map_err(|error| error.to_string());
        }
    }
});
