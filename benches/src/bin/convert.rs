//! What it costs to convert one and ten million records to each format, and to analyse them.
//!
//! Run with `cargo xtask bench --convert [FORMAT...]`. It needs 4 GiB in the temporary folder,
//! and fails if a format takes 200 MiB, or over 12 times the user time for 10 times the records,
//! or if the page has 10 MB.

use std::fs;
use std::process::{Command, ExitCode};

use rocprof_testkit::cost;

const MIB: u64 = 1 << 20;

fn main() -> ExitCode {
    println!(
        "| Format | 1 M: user s | 10 M: user s | Ratio | 10 M: system s | 10 M: peak MiB | 10 M: output MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    let mut within_limits = true;
    let chosen = Vec::from_iter(std::env::args().skip(1));
    let formats = ["csv", "json", "pftrace", "rocpd", "otf2", "parquet", "html"].into_iter();
    for format in formats.filter(|format| chosen.is_empty() || chosen.iter().any(|it| it == format))
    {
        // One short run is too noisy to divide by: take the mean of some before and some after.
        let short_runs = || (0..3).map(|_| measure(format, 1_000_000).0.user_seconds).sum::<f64>();
        let (before, (large, written)) = (short_runs(), measure(format, 10_000_000));
        let small = (before + short_runs()) / 6.0;
        let (ratio, peak) = (large.user_seconds / small, large.peak_bytes / MIB);
        println!(
            "| {format} | {small:.2} | {:.2} | {ratio:.1} | {:.2} | {peak} | {} |",
            large.user_seconds,
            large.cpu_seconds - large.user_seconds,
            written / MIB
        );
        within_limits &= ratio <= 12.0 && peak < 200 && (format != "html" || written < 10_000_000);
    }
    if within_limits { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// The cost, and the bytes written.
fn measure(format: &str, records: u64) -> (cost::Cost, u64) {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("bench.rprec");
    rocprof_testkit::write_recording(&recording, records);
    let mut command = Command::new(rocprof_benches::command_line());
    command.arg(if format == "html" { "report" } else { "convert" }).arg(&recording);
    let (cost, _) = cost::measure(command.args(["-f", format]).current_dir(&folder));
    fs::remove_file(recording).unwrap();
    (cost, cost::size(folder.path()))
}
