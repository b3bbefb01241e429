//! What it costs to convert one and ten million records to each format, and to analyse them.
//!
//! Run with `cargo bench -p rocprof-cli --bench convert`. It needs 4 GiB in the temporary folder,
//! and fails if a format takes 200 MiB, or over 12 times as long for 10 times the records,
//! or if the page has 10 MB. Arguments after `--` choose formats.

#[path = "../tests/cli/formats/workload.rs"]
mod workload;

use std::fs;
use std::process::ExitCode;

const MIB: u64 = 1 << 20;

fn main() -> ExitCode {
    // `cargo test --all-targets` runs this too, without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return ExitCode::SUCCESS;
    }
    println!("| Format | 1 M: CPU s | 10 M: CPU s | Ratio | 10 M: peak MiB | 10 M: output MiB |");
    println!("|---|--:|--:|--:|--:|--:|");
    let mut within_limits = true;
    let chosen = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let formats = ["csv", "json", "pftrace", "rocpd", "otf2", "parquet", "html"].into_iter();
    for format in formats.filter(|format| chosen.is_empty() || chosen.iter().any(|it| it == format))
    {
        // One short run is too noisy to divide by: take the mean of some before and some after.
        let short_runs = || (0..3).map(|_| measure(format, 1_000_000).0.cpu_seconds).sum::<f64>();
        let (before, (large, written)) = (short_runs(), measure(format, 10_000_000));
        let small = (before + short_runs()) / 6.0;
        let (ratio, peak) = (large.cpu_seconds / small, large.peak_bytes / MIB);
        println!(
            "| {format} | {small:.2} | {:.2} | {ratio:.1} | {peak} | {} |",
            large.cpu_seconds,
            written / MIB
        );
        within_limits &= ratio <= 12.0 && peak < 200 && (format != "html" || written < 10_000_000);
    }
    if within_limits { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The cost, and the bytes written.
fn measure(format: &str, records: u64) -> (workload::Cost, u64) {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("bench.rprec");
    rocprof_testkit::write_recording(&recording, records);
    let cost =
        workload::cost(if format == "html" { "report" } else { "convert" }, &recording, &[format]);
    fs::remove_file(recording).unwrap();
    (cost, workload::size(folder.path()))
}
