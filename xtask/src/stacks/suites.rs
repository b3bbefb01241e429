//! The integration suites, on a chosen runtime and by a chosen route to the queues.

use std::io::{BufRead, BufReader};
use std::process::Command;

use anyhow::{Result, ensure};

use super::rocm::Rocm;
use crate::shell::cargo;

const SUITES: [&str; 7] = ["att", "capi", "cli", "core", "counters", "pcs", "sim"];

/// These convert and analyse recordings, whichever runtime made them.
const OFFLINE: [&str; 2] = ["--skip=formats::", "--skip=ranks::report"];

#[derive(Clone, Copy)]
pub(super) enum Route {
    InPlace,
    Proxy,
}

/// `cargo test`, whose programs run on `rocm` if one is given. Cargo itself stays outside, so they
/// are the very programs that run on the usual ROCm.
pub(super) fn cargo_test(rocm: Option<&Rocm>) -> Command {
    let mut cargo = cargo("test --workspace");
    match rocm {
        Some(rocm) => {
            let runner = serde_json::json!([rocm.entrance()]);
            cargo.arg("--config").arg(format!("target.'cfg(all())'.runner = {runner}"))
        }
        None => cargo.env("ROCM_PATH", rocprof_testkit::rocm()),
    };
    cargo
}

pub(super) fn run(rocm: Option<&Rocm>, route: Route) -> Result<String> {
    let mut cargo = cargo_test(rocm);
    cargo
        .env(rocprof_testkit::RERUN_VARIABLE, "1")
        .arg("--no-fail-fast")
        .args(SUITES.map(|suite| format!("--test={suite}")));
    match route {
        Route::InPlace => cargo.env_remove("ROCPROFILER_QUEUE_INTERPOSITION"),
        Route::Proxy => cargo.env("ROCPROFILER_QUEUE_INTERPOSITION", "0"),
    };
    let (reader, writer) = std::io::pipe()?;
    let mut child = cargo
        .args(["--", "--quiet"])
        .args(OFFLINE)
        .stderr(writer.try_clone()?)
        .stdout(writer)
        .spawn()?;
    // It holds the pipe open.
    drop(cargo);

    let mut tally = Tally::default();
    for line in BufReader::new(reader).split(b'\n') {
        let line = String::from_utf8_lossy(&line?).into_owned();
        eprintln!("{line}");
        tally.read(&line);
    }
    let Tally { passed, failed, skipped } = tally;
    let findings = format!("{} passed, {skipped} skipped", passed.saturating_sub(skipped));
    ensure!(child.wait()?.success(), "{failed} failed, {findings}");
    Ok(findings)
}

/// The tests that ask the SQL of both engines.
pub(super) fn engines() -> Result<String> {
    crate::setup::engines()?;
    let mut cargo = cargo_test(None);
    crate::shell::run(cargo.env(rocprof_testkit::ENGINES_VARIABLE, "1").args([
        "--test=cli",
        "--",
        "ranks::engines",
    ]))?;
    Ok("they agree with `report`, and pandas and Polars read the dataset".into())
}

#[derive(Default)]
struct Tally {
    /// To the harness, a skipped test has passed.
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Tally {
    fn read(&mut self, line: &str) {
        let result = line.strip_prefix("test result: ").unwrap_or_default();
        let counts =
            Vec::from_iter(result.split(' ').filter_map(|word| word.parse::<usize>().ok()));
        // A failed test shows the result of its own process, which ran no other.
        if let [passed, failed, ..] = counts[..]
            && passed + failed > 1
        {
            (self.passed, self.failed) = (self.passed + passed, self.failed + failed);
        }
        // The harness's marks of progress share the line.
        self.skipped += usize::from(line.trim_start_matches(['.', 'F']).starts_with("skipped "));
    }
}
