//! The `report` and `diff` commands, and the analysis with which a run ends.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use rocprof_analysis::{Analysis, Diff, Options};
use rocprof_formats::internal::shorten_function;
use rocprof_formats::{Format, Report};
use rocprof_recording::{EXTENSION, with_suffix};

use crate::ring::StandIns;
use crate::say;

const PAGE_SUFFIX: &str = "_report.html";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ReportFormat {
    Text,
    Json,
    Html,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Recordings, rocprofv3's databases or CSV files, PyTorch's traces, rocprofiler-compute's workloads, or folders of them
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,

    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,

    /// Text and JSON are printed, and a page is written [default: text]
    #[arg(short = 'f', long, value_name = "FORMAT", value_delimiter = ',', ignore_case = true)]
    output_format: Vec<ReportFormat>,

    /// Folder for the page
    #[arg(short = 'd', long, value_name = "DIR", default_value = ".")]
    output_directory: PathBuf,

    /// The page's name, or its beginning [default: that of the input, then _report.html]
    #[arg(short = 'o', long, value_name = "FILE")]
    output_file: Option<PathBuf>,

    #[command(flatten)]
    options: Options,
}

#[derive(clap::Args)]
pub(crate) struct DiffArgs {
    /// The earlier run: a file or a folder, as for `report`
    before: PathBuf,
    /// The later run
    #[arg(value_name = "AFTER")]
    after_run: PathBuf,

    /// Exit with 1 if all kernels, or a kernel or range that matters, slowed by more than this beyond noise
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    fail_above: Option<f64>,

    /// Print one JSON object instead of text
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    options: Options,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim().trim_end_matches('%').trim().parse().ok();
    number
        .filter(|it: &f64| it.is_finite() && *it >= 0.0)
        .ok_or("expected a percentage, such as 5%")
}

/// A recording that keeps its newest events in a ring is read through a stand-in.
fn analyze(inputs: &[PathBuf], options: &Options) -> Result<Analysis> {
    let (mut stand_ins, mut readable) = (StandIns::default(), Vec::new());
    for input in inputs {
        let recordings = if input.is_dir() { crate::recordings::find(input)? } else { Vec::new() };
        for path in if recordings.is_empty() { vec![input.clone()] } else { recordings } {
            let is_recording = path.extension() == Some(EXTENSION.as_ref());
            readable.push(if is_recording {
                stand_ins.readable(&path, &std::env::temp_dir())?
            } else {
                path
            });
        }
    }
    rocprof_analysis::analyze(&readable, options)
}

fn write_page(analysis: &Analysis, path: &Path) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        anyhow::Ok(fs::write(path, analysis.html()?)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let analysis = analyze(&args.inputs, &args.options)?;
    let wants = |format| args.output_format.contains(&format);
    if args.json || wants(ReportFormat::Json) {
        crate::print(&(serde_json::to_string_pretty(&analysis)? + "\n"))?;
    } else if wants(ReportFormat::Text) || !wants(ReportFormat::Html) {
        crate::print(&analysis.text())?;
    }
    if wants(ReportFormat::Html) {
        let inputs = Vec::from_iter(args.inputs.iter().flat_map(fs::canonicalize));
        let name = args.output_file.unwrap_or_else(|| crate::recordings::default_name(&inputs));
        let is_whole = name.extension().is_some_and(|end| end.eq_ignore_ascii_case("html"));
        let path = args.output_directory.join(if is_whole {
            name
        } else {
            with_suffix(&name, PAGE_SUFFIX)
        });
        write_page(&analysis, &path)?;
        say!("open {} in a browser", path.strip_prefix(".").unwrap_or(&path).display());
    }
    Ok(())
}

pub(crate) fn diff(args: DiffArgs) -> Result<ExitCode> {
    let (before, after) =
        (analyze(&[args.before], &args.options)?, analyze(&[args.after_run], &args.options)?);
    let diff = Diff::new(&before, &after);
    crate::print(&if args.json {
        serde_json::to_string_pretty(&diff)? + "\n"
    } else {
        diff.text()
    })?;
    for warning in before.warnings.iter().chain(&after.warnings) {
        say!("warning: {}", rocprof_formats::internal::printable(warning));
    }
    let regressions = args.fail_above.map(|limit| diff.regressions(limit)).unwrap_or_default();
    for (name, percent) in &regressions {
        say!("{percent:.1}% slower: {}", shorten_function(name));
    }
    Ok(if regressions.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Has a summary lead with the analysis of its recordings, and writes their page if that is asked for.
/// `options` are those that the summary was made with.
pub(crate) fn add_to(
    report: &mut Report,
    recordings: &[PathBuf],
    prefix: &Path,
    options: &rocprof_formats::Options,
    leads: bool,
) -> Result<()> {
    let (leads, has_page) =
        (leads && options.summary != Some(false), options.formats.contains(&Format::Html));
    if recordings.is_empty() || !leads && !has_page {
        return Ok(());
    }
    let mut chosen = Options::default();
    chosen.window = options.window.clone();
    let analysis = match rocprof_analysis::analyze(recordings, &chosen) {
        // The summary says what is wrong with a recording.
        Err(_) if !has_page => return Ok(()),
        outcome => outcome?,
    };
    leads.then(|| report.lead_with(analysis.brief()));
    if has_page {
        write_page(&analysis, &with_suffix(prefix, PAGE_SUFFIX))?;
        report.add_file(with_suffix(prefix, PAGE_SUFFIX));
    }
    Ok(())
}

/// Shows what the passes of a preset say together. `prefix` is that of the first.
pub(crate) fn conclude(
    recordings: &[PathBuf],
    prefix: &Path,
    options: &rocprof_formats::Options,
) -> Result<()> {
    let analysis = rocprof_analysis::analyze(recordings, &Options::default())?;
    if options.summary != Some(false) {
        crate::send(std::io::stderr(), &format!("\nAll passes together: {}", analysis.text()))?;
    }
    if options.formats.contains(&Format::Html) {
        write_page(&analysis, &with_suffix(prefix, PAGE_SUFFIX))?;
        say!("open {} in a browser", with_suffix(prefix, PAGE_SUFFIX).display());
    }
    Ok(())
}
