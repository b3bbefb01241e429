//! What one rank leaves for the summary of its job.

use std::collections::BTreeSet;
use std::path::{self, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use crate::options::{Format, Options};
use crate::ranks::Totals;
use crate::report::Report;

/// Recordings of more bytes than this are not read again while the job holds its nodes.
const MOST_BYTES: u64 = 512 << 20;

/// The report of one rank, as another process can read it.
#[derive(Serialize, Deserialize)]
pub struct Digest {
    recordings: Vec<PathBuf>,
    bytes: u64,
    files: Vec<PathBuf>,
    dataset: Option<PathBuf>,
    totals: Vec<Totals>,
    /// The rank's own, and those that its recordings give.
    warnings: [Vec<String>; 2],
}

impl Digest {
    /// `recordings` are those of the report.
    pub fn of(report: &Report, recordings: &[PathBuf]) -> Self {
        Self {
            recordings: recordings.iter().flat_map(path::absolute).collect(),
            bytes: recordings.iter().flat_map(|path| path.metadata()).map(|it| it.len()).sum(),
            files: report.files.clone(),
            dataset: report.dataset.clone(),
            totals: report.totals.clone(),
            warnings: [report.warnings.clone(), report.gaps()],
        }
    }

    /// The report of the ranks together, and their recordings unless those are too large to be read.
    pub fn join(all: Vec<Self>, options: &Options) -> Result<(Report, Vec<PathBuf>)> {
        let is_small = all.iter().map(|it| it.bytes).fold(0, u64::saturating_add) <= MOST_BYTES;
        let recordings =
            Vec::from_iter(all.iter().flat_map(|it| it.recordings.clone()).filter(|_| is_small));
        // Only the page is no file of `write`'s.
        let formats = vec![Format::Html];
        let no_files =
            Options { formats, stats: None, summary_output_file: None, ..options.clone() };
        let mut report = crate::convert::write(&recordings, &no_files, &|_, _| Ok(PathBuf::new()))?;
        report.is_unread = !is_small;
        let mut said = BTreeSet::new();
        for Self { mut files, dataset, totals, warnings: [own, gaps], .. } in all {
            let warnings = own.into_iter().chain(gaps.into_iter().filter(|_| !is_small));
            report.warnings.extend(warnings.filter(|it| said.insert(it.clone())));
            report.totals.extend(totals.into_iter().filter(|_| !is_small));
            report.dataset = report.dataset.or(dataset);
            if report.files.is_empty() {
                report.files.append(&mut files);
            }
            report.unlisted_files += files.len();
        }
        Ok((report, recordings))
    }
}
