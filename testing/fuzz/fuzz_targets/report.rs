//! Any input of `report` gives an error, or an analysis that can be shown and does not differ from itself.
//! The first byte chooses the reader and the options.
#![no_main]

mod parts;

use rocprof_analysis::{Diff, Options};

/// The names that an input's parts get.
const READERS: [&[&str]; 5] = [
    &["0.rprec", "1.rprec"],
    &["0.json", "1.json"],
    &["results.db"],
    &["pmc_perf.csv", "sysinfo.csv", "roofline.csv"],
    &[
        "kernel_trace.csv",
        "agent_info.csv",
        "counter_collection.csv",
        "hip_api_trace.csv",
        "marker_api_trace.csv",
        "memory_copy_trace.csv",
    ],
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let Some(names) = READERS.get(usize::from(choice % 8)) else { return };
    let folder = tempfile::tempdir().unwrap();
    for (name, part) in names.iter().zip(parts::split(bytes)).filter(|it| !it.1.is_empty()) {
        std::fs::write(folder.path().join(name), part).unwrap();
    }

    let (mut options, is_set) = (Options::default(), |bit: u8| choice >> bit & 1 == 1);
    options.after = is_set(4).then(|| "step 1".into());
    options.window.range = is_set(5).then(|| "step N".into());
    options.window.from = is_set(6).then(|| "-1ms".parse().unwrap());
    let Ok(analysis) = rocprof_analysis::analyze(&[folder.path().into()], &options) else { return };
    for gpu in &analysis.gpus {
        assert_eq!(gpu.compute_ns + gpu.communication_ns + gpu.copy_ns + gpu.idle_ns, gpu.total_ns);
    }
    let diff = Diff::new(&analysis, &analysis);
    assert!(diff.kernels.iter().all(|change| change.is_noise));
    std::hint::black_box((analysis.text(), analysis.brief(), diff.text(), diff.regressions(0.0)));
    serde_json::to_vec(&analysis).unwrap();
    // The page has megabytes of script.
    is_set(3).then(|| analysis.html().unwrap());
});
