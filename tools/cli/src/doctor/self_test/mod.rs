//! `doctor --self-test`: tries each service on each GPU, and prints a table for a bug report.
#![allow(unsafe_code)]

mod checks;
mod kernel;
mod program;
mod versions;

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitCode, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use checks::{CHECKS, Check};
use rocprof_core::Agent;
use serde::{Deserialize, Serialize};

use super::{Findings, check_driver, check_gpus};
use crate::survey::gpus;

/// A preloaded library may print something too.
const VERDICT_MARK: &str = "verdict: ";

#[derive(Serialize, Deserialize)]
enum Verdict {
    Passed(String),
    /// This machine does not have what is checked.
    Skipped(String),
    Failed(String),
}

#[derive(clap::Args)]
pub(crate) struct Args {
    check: String,
    gpu: u32,
}

fn arguments(check: &Check, gpu: &Agent) -> [String; 3] {
    ["self-check".into(), check.name.into(), gpu.index().to_string()]
}

/// The hidden `self-check` command, which each child process runs.
pub(crate) fn answer(args: Args) -> Result<()> {
    let check = CHECKS.iter().find(|check| check.name == args.check).context("no such check")?;
    let gpu = gpus().find(|gpu| gpu.index() == args.gpu).context("no such GPU")?;
    let verdict = (check.run)(gpu).unwrap_or_else(|error| Verdict::Failed(format!("{error:#}")));
    crate::print(&format!("\n{VERDICT_MARK}{}\n", serde_json::to_string(&verdict)?))
}

pub(super) fn run(limit: Duration) -> Result<ExitCode> {
    let mut findings = Findings { is_for_others: true, ..Findings::default() };
    versions::of_software(&findings);
    if !(check_driver(&mut findings) && check_gpus(&mut findings)) {
        return Ok(ExitCode::FAILURE);
    }
    let [mut passed, mut skipped, mut failed] = [0; 3];
    for gpu in gpus().filter(|gpu| gpu.hsa_index().is_some()) {
        crate::print(&format!("\n{}\n", versions::of_gpu(gpu)))?;
        for (index, check) in CHECKS.iter().enumerate() {
            let (verdict, said) = match kernel::code_object(gpu.name()) {
                Some(_) => attempt(check, gpu, limit)?,
                None => {
                    (Verdict::Skipped("no kernel is built in for this chip".into()), String::new())
                }
            };
            let (mark, count, finding) = match &verdict {
                Verdict::Passed(finding) => ("ok", &mut passed, finding),
                Verdict::Skipped(finding) => ("skip", &mut skipped, finding),
                Verdict::Failed(finding) => ("FAIL", &mut failed, finding),
            };
            *count += 1;
            findings.show(mark, check.name, finding);
            said.lines().take(10).for_each(|line| findings.show("", "", line));
            if index == 0 && !matches!(verdict, Verdict::Passed(_)) {
                findings.show("", "", "so the profiler is not tried on this GPU");
                break;
            }
        }
    }
    crate::print(&format!("\n{passed} passed, {skipped} skipped, {failed} failed\n"))?;
    Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Runs a check in a process of its own. Gives also what that wrote to standard error.
fn attempt(check: &Check, gpu: &Agent, limit: Duration) -> Result<(Verdict, String)> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    let mut command = Command::new(std::env::current_exe()?);
    command.args(arguments(check, gpu)).stdin(Stdio::null()).process_group(0);
    command.env("ROCPROFILER_QUEUE_INTERPOSITION", u8::from(check.in_place).to_string());
    // In a group of its own it would not get our Ctrl-C.
    // SAFETY: the call is safe after a fork.
    unsafe {
        command.pre_exec(|| {
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            Ok(())
        })
    };
    let child = command.stdout(output.try_clone()?).stderr(errors.try_clone()?).spawn();
    let status = wait(child.context("cannot start a check")?, limit)?;
    let (output, errors) = (text_of(output)?, text_of(errors)?);
    let verdict = output.lines().find_map(|line| line.strip_prefix(VERDICT_MARK));
    let verdict = match (status, verdict.map(serde_json::from_str).transpose()?) {
        (_, Some(verdict @ Verdict::Failed(_))) => verdict,
        (Some(status), Some(verdict)) if status.success() => verdict,
        (Some(status), _) => Verdict::Failed(format!("its process ended with {status}")),
        (None, _) => {
            Verdict::Failed(format!("it hung, and was killed after {} s", limit.as_secs()))
        }
    };
    Ok((verdict, errors))
}

/// `None` if it had to be killed. A process that is stuck in the driver does not die, so it is not waited for.
fn wait(mut child: Child, limit: Duration) -> Result<Option<ExitStatus>> {
    let began = Instant::now();
    while began.elapsed() < limit {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    // SAFETY: the group is that of our child, which has not been waited for.
    unsafe { libc::killpg(child.id() as i32, libc::SIGKILL) };
    Ok(None)
}

fn text_of(mut file: File) -> Result<String> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
