//! The analysis, judged on captures from real GPUs and on traces that are made up.

mod captures;
mod inputs;
mod made_up;

use std::path::PathBuf;

use rocprof_analysis::Analysis;

#[track_caller]
fn analyze(input: impl Into<PathBuf>) -> Analysis {
    rocprof_analysis::analyze(&[input.into()], &Default::default()).unwrap()
}

fn ids(analysis: &Analysis) -> Vec<&str> {
    analysis.findings.iter().map(|finding| finding.id).collect()
}
