//! What shapes the output. `rocprof-rs` has a flag for each.
#![allow(missing_docs, reason = "a comment on a value would become a part of --help")]

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use regex_lite::Regex;

use crate::window::Window;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum Format {
    Csv,
    Json,
    #[value(alias = "perfetto")]
    Pftrace,
    Rocpd,
    Otf2,
    Parquet,
    // The page of `rocprof-analysis`, which `write` passes over.
    #[doc(hidden)]
    Html,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum AgentIndex {
    Absolute,
    #[default]
    Relative,
    #[value(alias = "type_relative")]
    TypeRelative,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
#[non_exhaustive]
pub enum TimeUnit {
    Sec,
    Msec,
    Usec,
    #[default]
    Nsec,
}

impl TimeUnit {
    /// Its name, and the nanoseconds in it.
    pub(crate) fn definition(self) -> (&'static str, f64) {
        match self {
            Self::Sec => ("sec", 1e9),
            Self::Msec => ("msec", 1e6),
            Self::Usec => ("usec", 1e3),
            Self::Nsec => ("nsec", 1.0),
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Output")]
#[non_exhaustive]
pub struct Options {
    /// Formats to write [default: rocpd]
    #[arg(id = "output_format", short = 'f', long = "output-format", value_name = "FORMAT")]
    #[arg(num_args = 1.., value_delimiter = ',', ignore_case = true)]
    pub formats: Vec<Format>,

    /// Also write the *_stats.csv files
    #[arg(long)]
    pub stats: Option<bool>,

    /// Print a table of every kernel, copy and call; `false` prints only warnings and file names
    #[arg(short = 'S', long)]
    pub summary: Option<bool>,

    /// Print such a table for each domain
    #[arg(short = 'D', long)]
    pub summary_per_domain: Option<bool>,

    /// Print such a table for the domains that each pattern matches, as in 'HIP_API|HSA_API'
    #[arg(long, value_name = "REGEX", num_args = 1..)]
    pub summary_groups: Vec<String>,

    /// Where the tables go: stderr, stdout, or NAME for PREFIX_NAME.txt [default: stderr]
    #[arg(long, value_name = "NAME")]
    pub summary_output_file: Option<String>,

    /// Unit of time in the tables [default: nsec]
    #[arg(short = 'u', long, value_name = "UNIT", ignore_case = true)]
    pub summary_units: Option<TimeUnit>,

    /// Shorten kernel names to the bare function name
    #[arg(short = 'T', long)]
    pub truncate_kernels: Option<bool>,

    /// Do not demangle kernel names
    #[arg(short = 'M', long)]
    pub mangled_kernels: Option<bool>,

    /// Name each kernel after the ROCTx range that it was launched in
    #[arg(long)]
    pub kernel_rename: Option<bool>,

    /// How agents are numbered [default: relative]
    #[arg(short = 'A', long, value_name = "INDEX", ignore_case = true)]
    pub agent_index: Option<AgentIndex>,

    /// In Perfetto, draw kernels on their HSA queues instead of their HIP streams
    #[arg(long)]
    pub group_by_queue: Option<bool>,

    /// Write no files for a process with fewer KiB of events than this
    #[arg(long, value_name = "KB")]
    pub minimum_output_data: Option<u64>,

    #[arg(skip)]
    pub window: Window,

    /// The folder of the Parquet dataset, which all ranks share. By default, that of the first prefix.
    #[arg(skip)]
    pub dataset: Option<PathBuf>,
}

impl Options {
    /// Refuses what would fail later.
    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        ensure!(
            !self.summary_file().is_some_and(|name| name.contains('/')),
            "--summary-output-file takes a name, not a path: the file goes beside the other output"
        );
        self.window.check()?;
        self.groups().map(drop)
    }

    pub(crate) fn writes(&self, format: Format) -> bool {
        self.formats.contains(&format) || self.formats.is_empty() && format == Format::Rocpd
    }

    /// Whether a file is written that holds all the processes of one prefix.
    pub(crate) fn merges(&self) -> bool {
        let merged = [Format::Csv, Format::Json, Format::Pftrace, Format::Rocpd, Format::Otf2];
        merged.into_iter().any(|format| self.writes(format))
            || self.stats == Some(true)
            || self.summary_file().is_some()
    }

    /// Whether so few bytes of events are not to be written.
    pub(crate) fn is_too_little(&self, bytes: u64) -> bool {
        bytes < self.minimum_output_data.unwrap_or(0).saturating_mul(1024)
    }

    /// The patterns of `--summary-groups`, each to match a domain's whole name.
    pub(crate) fn groups(&self) -> Result<Vec<Regex>> {
        let compile = |pattern| {
            Regex::new(&format!("^(?i:{pattern})$"))
                .with_context(|| format!("--summary-groups '{pattern}' is not a valid pattern"))
        };
        self.summary_groups.iter().map(compile).collect()
    }

    pub(crate) fn summary_goes_to(&self, stream: &str) -> bool {
        self.summary_output_file.as_deref().unwrap_or("stderr").eq_ignore_ascii_case(stream)
    }

    /// The end of the name of the file for the tables, if they go to one.
    pub(crate) fn summary_file(&self) -> Option<String> {
        let name = self.summary_output_file.as_deref()?;
        let is_stream = self.summary_goes_to("stderr") || self.summary_goes_to("stdout");
        (!is_stream).then(|| format!("{}.txt", name.strip_suffix(".txt").unwrap_or(name)))
    }
}
