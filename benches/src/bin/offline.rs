//! `offline`: prints the instructions that the parsers and conversion take, and fails if a count passes its limit.
//!
//! Each is the difference between two runs of different lengths.

use std::hint::black_box;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rocprof_att::Totals;
use rocprof_att_captures::captures;
use rocprof_benches::{command_line, instructions_of, samples};
use rocprof_pcs::parse::{Batch, Format};
use rocprof_testkit::write_recording;

/// For each of [`samples::FORMATS`].
const SAMPLE_LIMITS: [f64; 3] = [52.0, 66.0, 66.0];
const TRACES: [(&str, f64); 3] = [
    ("gfx950/rocprofv3_fp4_gemm_m32", 34.0),
    ("gfx1100/tinygrad_gemm32", 28.0),
    ("gfx1201/tinygrad_gemm32", 45.0),
];
const FORMATS: [(&str, f64); 6] = [
    ("csv", 2196.0),
    ("json", 2400.0),
    ("pftrace", 3847.0),
    ("rocpd", 8000.0),
    ("otf2", 3300.0),
    ("parquet", 3500.0),
];
const RECORDS: [u64; 2] = [10_000, 40_000];

fn main() -> Result<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => table(),
        ["samples", format, rounds] => {
            let (architecture, method) = samples::FORMATS[format.parse::<usize>()?];
            let mut batch =
                Batch::new(Format::new(architecture, method).context("it has no such samples")?);
            let (tables, raw) =
                (samples::tables(), samples::raw_samples(samples::OF_A_LONG_KERNEL));
            (0..rounds.parse()?).for_each(|_: u32| samples::parse(&mut batch, &raw, &tables));
            Ok(())
        }
        ["trace", name, rounds] => {
            for capture in captures(name) {
                for stream in
                    std::iter::repeat_n(capture.streams.values(), rounds.parse()?).flatten()
                {
                    black_box(Totals::of(stream, &capture)?);
                }
            }
            Ok(())
        }
        _ => bail!("usage: cargo xtask bench"),
    }
}

fn table() -> Result<()> {
    let (folder, own, mut over_limit) =
        (tempfile::tempdir()?, std::env::current_exe()?, Vec::new());
    let count =
        |program: &Path, arguments: &[&str]| instructions_of(program, arguments, folder.path());
    let one_round = |task, subject| {
        anyhow::Ok(count(&own, &[task, subject, "2"])? - count(&own, &[task, subject, "1"])?)
    };
    println!("\n| {:<56} | Instructions | Limit |\n|---|--:|--:|", "Outside the program");
    let mut row = |name: String, instructions: f64, limit: f64| {
        println!("| {name:<56} | {instructions:>12.0} | {limit:>5} |");
        over_limit.extend((instructions > limit).then_some(name));
    };
    for ((number, (architecture, method)), limit) in
        ["0", "1", "2"].into_iter().zip(samples::FORMATS).zip(SAMPLE_LIMITS)
    {
        row(
            format!("A PC sample, {architecture} {method}"),
            one_round("samples", number)? / samples::SAMPLES as f64,
            limit,
        );
    }
    for (name, limit) in TRACES {
        let lengths =
            captures(name).into_iter().map(|it| it.streams.values().map(Vec::len).sum::<usize>());
        // Without the captures, it has said that it was skipped.
        if let bytes @ 1.. = lengths.sum::<usize>() {
            row(
                format!("A byte of thread trace, {name}"),
                one_round("trace", name)? / bytes as f64,
                limit,
            );
        }
    }
    let names = ["few.rprec", "many.rprec"];
    names
        .into_iter()
        .zip(RECORDS)
        .for_each(|(name, records)| write_recording(&folder.path().join(name), records));
    for (format, limit) in FORMATS {
        let [few, many] =
            names.map(|name| count(&command_line(), &["convert", name, "-f", format]));
        row(
            format!("A record converted, {format}"),
            (many? - few?) / (RECORDS[1] - RECORDS[0]) as f64,
            limit,
        );
    }
    ensure!(over_limit.is_empty(), "over the limit: {}", over_limit.join("; "));
    Ok(())
}
