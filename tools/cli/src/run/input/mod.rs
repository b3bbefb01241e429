//! Input files (`-i`). A file is read into jobs, and a job is a list of flags with their lines.

#![forbid(unsafe_code)]

mod structured;
mod text;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};

const MAX_BYTES: u64 = 1 << 20;
const MAX_JOBS: usize = 1000;

/// What an input file asks for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Input {
    pub(super) jobs: Vec<Vec<Setting>>,
    /// Things in the file that have no effect.
    pub(super) warnings: Vec<Problem>,
    /// The start of the name of each pass's folder.
    pub(super) pass_prefix: &'static str,
}

/// One flag of a job.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Setting {
    /// The flag's long name, without its leading dashes.
    pub(super) flag: String,
    /// Empty if the file left the value out.
    pub(super) values: Vec<String>,
    pub(super) line: u64,
}

/// What is wrong with one line.
#[derive(Debug, PartialEq)]
pub(super) struct Problem {
    pub(super) line: u64,
    pub(super) cause: String,
}

impl Problem {
    pub(super) fn new(line: u64, cause: impl Into<String>) -> Self {
        Self { line, cause: cause.into() }
    }

    pub(super) fn in_file(&self, path: &Path) -> String {
        format!("{}:{}: {}", path.display(), self.line, self.cause)
    }
}

/// Reads `path`. `is_flag` tells a misplaced setting from a key that is meant for another program.
pub(super) fn read(path: &Path, is_flag: &dyn Fn(&str) -> bool) -> anyhow::Result<Input> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{} is over the limit of 1 MiB", path.display());
    // What is pasted from a web page has no-break spaces.
    let text = encoding_rs::UTF_8.decode(&bytes).0.replace('\u{a0}', " ");
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let input = match extension.to_str() {
        Some("json" | "yaml" | "yml") => structured::parse(&text, is_flag),
        _ => text::parse(&text),
    }
    .map_err(|problem| anyhow!(problem.in_file(path)))?;
    ensure!(input.jobs.len() <= MAX_JOBS, "{} has over {MAX_JOBS} jobs", path.display());
    Ok(input)
}

/// The long flag that a key stands for.
fn flag_name(key: &str) -> String {
    key.trim().trim_start_matches("--").to_ascii_lowercase().replace(['_', ' '], "-")
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(256))]

        #[test]
        fn any_text_gives_jobs_or_a_line_within_it(
            text in r"(jobs|pmc|gpu|kernel|SQ_WAVES|[-:#,\[\]{}&*'\x22]| |  |\n|\r\n|\PC){0,40}"
        ) {
            for outcome in [super::text::parse(&text), super::structured::parse(&text, &|_| true)] {
                match outcome {
                    Ok(input) => prop_assert!(!input.jobs.is_empty()),
                    Err(problem) => prop_assert!(problem.line as usize <= text.lines().count() + 1),
                }
            }
        }
    }
}
