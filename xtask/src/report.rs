//! Runs checks one after another, and ends with a table of how each went.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow, ensure};

/// As the context of an error: what a check needs could not be had. That fails nothing.
#[derive(Debug)]
pub(crate) struct NotRun;

impl fmt::Display for NotRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("not run")
    }
}

#[derive(Default)]
pub(crate) struct Report(Vec<(String, Duration, Result<String>)>);

impl Report {
    pub(crate) fn step(&mut self, name: &str, check: impl FnOnce() -> Result<()>) {
        self.step_with_findings(name, || check().map(|()| String::new()));
    }

    /// What `check` returns is shown beside its verdict.
    pub(crate) fn step_with_findings(
        &mut self,
        name: &str,
        check: impl FnOnce() -> Result<String>,
    ) {
        eprintln!("==> {name}");
        let start = Instant::now();
        // The test kit panics, for instance when a program hangs.
        let outcome = catch_unwind(AssertUnwindSafe(check))
            .unwrap_or_else(|_| Err(anyhow!("it panicked, as shown above")));
        if let Err(error) = &outcome {
            eprintln!("{error:#}");
        }
        self.0.push((name.to_owned(), start.elapsed(), outcome));
    }

    pub(crate) fn finish(self) -> Result<()> {
        eprintln!();
        let width = self.0.iter().map(|(name, ..)| name.len()).max().unwrap_or(0);
        let mut failed = 0;
        for (name, took, outcome) in &self.0 {
            let verdict = match outcome {
                Ok(findings) if findings.is_empty() => "ok".into(),
                Ok(findings) => format!("ok: {findings}"),
                Err(error) if error.is::<NotRun>() => format!("{error:#}"),
                Err(error) => {
                    failed += 1;
                    format!("FAILED: {error:#}")
                }
            };
            let first_line = verdict.lines().next().unwrap_or_default();
            eprintln!("{name:<width$}  {:>4} s  {first_line}", took.as_secs());
        }
        ensure!(failed == 0, "{failed} of {} checks failed", self.0.len());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(check: impl FnOnce() -> Result<()>) -> bool {
        let mut report = Report::default();
        report.step("first", check);
        report.step("second", || Ok(()));
        report.finish().is_ok()
    }

    #[test]
    fn only_a_check_that_ran_can_fail() {
        assert!(passes(|| Ok(())));
        assert!(passes(|| Err(anyhow!("no such package").context(NotRun))));
        assert!(!passes(|| Err(anyhow!("a record is missing"))));
        assert!(!passes(|| panic!("it hung")));
    }
}
