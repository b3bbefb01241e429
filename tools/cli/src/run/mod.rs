//! `rocprof-rs [flags] -- PROGRAM`: check, plan, run each pass, and write the results.

mod absence;
mod attach;
mod capabilities;
mod collection;
mod counter_plan;
mod destination;
mod flags;
mod input;
mod interrupt;
mod job;
mod launch;
pub(crate) mod local_time;
mod passes;
mod peers;
mod refused;
mod results;
mod signal_probe;
mod supervise;
mod temp_folder;
mod traces;
mod values;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::ensure;
use destination::Folder;
pub(crate) use flags::Flags;
use flags::LogLevel;
use passes::Pass;
use peers::Peers;
pub(crate) use refused::complete;
use rocprof_request::{Process, Request};
use temp_folder::TempFolder;

use crate::say;

/// Runs the command line `arguments`, and gives the program's exit status.
pub(crate) fn run(arguments: &[OsString]) -> anyhow::Result<ExitCode> {
    let job::Jobs { mut jobs, mut warnings, pass_prefix } = job::read(arguments)?;
    let quiet = jobs
        .iter()
        .all(|job| job.flags.launch.log_level.is_some_and(|level| level < LogLevel::Warning));

    if let Some(job) = jobs.iter().find(|job| job.flags.counters.list_avail == Some(true)) {
        crate::avail::list_all(
            &job.flags.launch.target,
            job.flags.counters.extra_counters.as_deref(),
        )?;
        if job.flags.program.is_empty() {
            return Ok(ExitCode::SUCCESS);
        }
    }
    for job in &jobs {
        ensure!(
            !job.flags.program.is_empty() || job.echoes() || job.flags.attach.pid.is_some(),
            "no program to profile; name it after two dashes: rocprof-rs [flags] -- PROGRAM"
        );
        attach::check(&job.flags)?;
        job.flags.output.check()?;
    }

    let passes = passes::plan(&mut jobs, pass_prefix, &mut warnings)?;
    let launches = passes.iter().all(|pass| pass.job.flags.attach.pid.is_none());
    let temp =
        launches.then(|| TempFolder::new(&crate::target::injected_library()?)).transpose()?;
    let index = temp.as_ref().map(TempFolder::index).unwrap_or_default();
    let requests = passes
        .iter()
        .map(|pass| request(pass, index.clone()))
        .collect::<anyhow::Result<Vec<_>>>()?;
    if !quiet {
        let mut said = std::collections::HashSet::new();
        for warning in warnings.iter().filter(|&warning| said.insert(warning)) {
            say!("warning: {warning}");
        }
    }
    let Some(temp) = temp else { return attach::run(&passes, requests) };
    passes::show(&passes);

    let mut counted = BTreeMap::new();
    for (number, (pass, request)) in (1..).zip(passes.iter().zip(requests)) {
        if passes.len() > 1 && !pass.job.echoes() {
            say!("pass {number} of {}", passes.len());
        }
        if let Some(code) = run_pass(pass, request, &temp, &mut counted)? {
            if number < passes.len() {
                say!(
                    "stopping after pass {number} of {}, as the program did not end well",
                    passes.len()
                );
            }
            return Ok(code.into());
        }
    }
    if let Some((prefix, pass)) = counted.values().next().zip(passes.last()) {
        crate::report::conclude(
            &Vec::from_iter(counted.keys().cloned()),
            prefix,
            &pass.job.flags.output,
        )?;
    }
    Ok(ExitCode::SUCCESS)
}

fn request(pass: &Pass, index: PathBuf) -> anyhow::Result<(Request, Folder)> {
    let (destination, folder) = destination::prepare(pass, index)?;
    Ok((Request { collection: pass.collection.clone(), destination }, folder))
}

/// Gives the exit status if no further pass should run. The recordings of a preset are added to `counted`.
fn run_pass(
    pass: &Pass,
    (request, folder): (Request, Folder),
    temp: &TempFolder,
    counted: &mut BTreeMap<PathBuf, PathBuf>,
) -> anyhow::Result<Option<u8>> {
    let flags = &pass.job.flags;
    if flags.launch.log_level.is_some_and(|level| level > LogLevel::Warning) {
        say!("output: {}", request.destination.pattern);
        say!("collection: {}", serde_json::to_string(&request.collection)?);
    }
    if pass.job.echoes() {
        let words: Vec<_> =
            flags.program.iter().map(|word| format!("'{}'", word.display())).collect();
        crate::print(&format!("command: [{}]\n", words.join(", ")))?;
        return Ok(None);
    }

    temp.set_switch(!request.collection.dormant)?;
    if request.collection.dormant {
        say!("dormant until `rocprof-rs control {} start`", std::process::id());
    }
    let peers = Peers::join(pass, &request, &folder);
    let exit = match supervise::run(&mut launch::command(flags, &request, temp)?) {
        Ok(exit) => exit,
        Err(error) => {
            say!("cannot run {}: {error}", flags.program[0].display());
            return Ok(Some(if error.kind() == ErrorKind::NotFound { 127 } else { 126 }));
        }
    };
    if exit.status.code().is_none() {
        say!("the program ended by {}", exit.status);
    }
    let is_left_out = !request.collection.includes(&Process::new(&request.destination));
    temp.recover_journals();
    // The job launcher may kill the other ranks before any of them can tell of this one's failure.
    let speaks_for_itself = exit.code() != 0 && !exit.interrupted;
    let peers = peers.map(|peers| (peers, speaks_for_itself));
    let written =
        temp.take_prefixes().and_then(|claimed| match is_left_out && claimed.is_empty() {
            true => Ok(()),
            false => results::write(pass, claimed, &folder.path, peers).map(|written| {
                counted.extend(written.into_iter().filter(|_| !flags.counters.preset.is_empty()));
            }),
        });
    let code = match written {
        Ok(()) => exit.code(),
        Err(error) => {
            say!("{error:#}");
            exit.code().max(1)
        }
    };
    Ok((code != 0 || exit.interrupted).then_some(code))
}
