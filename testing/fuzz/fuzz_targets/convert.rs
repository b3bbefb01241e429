//! Any recordings convert to every format, or give an error. The first byte chooses the format and the options.
#![no_main]

mod parts;

use std::fs;

use rocprof_formats::Format::*;
use rocprof_formats::Options;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let folder = tempfile::tempdir().unwrap();
    let mut recordings = Vec::new();
    for (name, part) in ["0.rprec", "1.rprec"].into_iter().zip(parts::split(bytes)) {
        fs::write(recordings.push_mut(folder.path().join(name)), part).unwrap();
    }

    let (mut options, is_set) = (Options::default(), |bit: u8| choice >> bit & 1 == 1);
    let format = [Csv, Json, Pftrace, Rocpd, Otf2, Parquet, Csv, Pftrace][usize::from(choice % 8)];
    options.formats = vec![format];
    [options.stats, options.summary] = [is_set(3).then_some(true); 2];
    [options.kernel_rename, options.truncate_kernels] = [Some(is_set(4)); 2];
    options.window.range = is_set(5).then(|| "step 1".into());
    options.window.from = is_set(6).then(|| "-1ms".parse().unwrap());
    let prefix = folder.path().join("out");
    let Ok(report) = rocprof_formats::write(&recordings, &options, &|_, _| Ok(prefix.clone()))
    else {
        return;
    };
    report.render(&options).unwrap();
    if let Ok(json) = fs::read(folder.path().join("out_results.json")) {
        serde_json::from_slice::<serde::de::IgnoredAny>(&json).unwrap();
    }
});
