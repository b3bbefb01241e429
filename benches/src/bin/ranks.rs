//! What a job of 1,024 ranks costs to convert and to question, with ten and a hundred million records.
//!
//! Run with `cargo xtask bench --ranks`, which installs the engines. It needs 10 GiB in the temporary folder, and fails
//! if anything names the wrong rank, if memory grows with the records, or if Parquet takes over a quarter of their bytes.

use std::process::Command;

use rocprof_benches::command_line;
use rocprof_testkit::cost::{Cost, measure, size};
use rocprof_testkit::{engines, job};
use serde_json::Value;

const RANKS: u32 = 1024;
const MIB: u64 = 1 << 20;

fn main() {
    println!(
        "| Records | Step | Wall s | CPU s | Peak MiB | Output MiB |\n|--:|---|--:|--:|--:|--:|"
    );
    let [tenth, whole] = [10, 100].map(run);
    assert!(whole < 2 * tenth, "converting took {tenth} bytes, and then {whole}");
}

/// Gives the memory that converting took.
fn run(millions: u64) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let (recordings, dataset) = (folder.path().join("in"), folder.path().join("out"));
    let steps = (millions * 1_000_000).div_ceil(job::RECORDS_IN_A_STEP * u64::from(RANKS));
    job::record(&recordings, RANKS, steps);
    println!("| {millions} M | recordings | | | | {} |", size(&recordings) / MIB);
    let row = |step: &str, cost: &Cost, output: &str| {
        let Cost { wall_seconds, cpu_seconds, peak_bytes, .. } = cost;
        println!(
            "| | {step} | {wall_seconds:.1} | {cpu_seconds:.1} | {} | {output} |",
            peak_bytes / MIB
        );
    };
    let command = |action: &str| {
        let mut command = Command::new(command_line());
        command.arg(action).arg(&recordings);
        command
    };
    let (converting, _) = measure(command("convert").args(["-f", "parquet", "-d"]).arg(&dataset));
    row("`convert -f parquet`", &converting, &(size(&dataset) / MIB).to_string());
    assert!(4 * size(&dataset) <= size(&recordings));

    let slow = job::straggler(RANKS);
    let (cost, report) = measure(&command("report"));
    row("`report`", &cost, "");
    assert!(report.contains(&format!("Where: GPU {} of rank {slow} on", slow % 8)), "{report}");
    for (engine, command) in
        [("DuckDB", engines::duckdb(&dataset)), ("Spark", engines::spark(&[&dataset]))]
    {
        let (cost, answers) = measure(&command);
        row(engine, &cost, "");
        let first = &serde_json::from_str::<Value>(&answers).unwrap()["stragglers"][0];
        assert!(first["rank"] == slow && first["host"] == job::host_of(slow), "{first}");
    }
    converting.peak_bytes
}
