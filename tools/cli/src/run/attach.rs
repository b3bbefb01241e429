//! `--attach PID`: profiles processes that are running, for a while.

use std::fs::{self, File};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, anyhow, bail, ensure};
use rocprof_recording::with_suffix;
use rocprof_remote::{Connection, Error, Process, reach};
use rocprof_request::journal::Abandoned;
use rocprof_request::{
    Claim, Destination, EARLIER_SUFFIX, Order, RECORDING_SUFFIX, Request, claim,
};

use super::destination::Folder;
use super::flags::Flags;
use super::interrupt::Interrupts;
use super::passes::Pass;
use super::{results, temp_folder};
use crate::remote::{message, title};
use crate::say;

struct Attachment {
    title: String,
    connection: Connection,
    journal: Option<File>,
    prefix: PathBuf,
    replaces: bool,
}

/// Refuses what only makes sense with or without `--attach`.
pub(super) fn check(Flags { attach, program, tracing, launch, .. }: &Flags) -> anyhow::Result<()> {
    if attach.pid.is_none() {
        ensure!(attach.attach_duration_msec.is_none(), "--attach-duration-msec needs --attach PID");
        return Ok(());
    }
    ensure!(program.is_empty(), "--attach profiles a process that is running; name no program");
    for (flag, is_given) in [
        ("--ompt-trace", tracing.narrow.names_openmp()),
        ("--kokkos-trace", tracing.kokkos_trace == Some(true)),
        ("--preload", !launch.preload.is_empty()),
    ] {
        ensure!(
            !is_given,
            "{flag} must be there when a program starts; use `rocprof-rs --dormant {flag}` in place of --attach"
        );
    }
    Ok(())
}

pub(super) fn run(passes: &[Pass], requests: Vec<(Request, Folder)>) -> anyhow::Result<ExitCode> {
    let ([pass], Ok([(mut request, folder)])) = (passes, <[_; 1]>::try_from(requests)) else {
        bail!(
            "--attach cannot run a program {} times; let counters take turns with --pmc-groups",
            passes.len()
        );
    };
    let flags = &pass.job.flags;
    let pid = flags.attach.pid.unwrap_or_default();
    let root = Process::find(pid).with_context(|| format!("cannot attach to process {pid}"))?;
    if pass.job.echoes() {
        return crate::print(&format!("attach: {pid}\n")).map(|()| ExitCode::SUCCESS);
    }
    if flags.output_file.is_none() {
        // The process keeps its id, and its earlier recordings are kept too.
        request.destination.began = SystemTime::UNIX_EPOCH;
    }

    let (mut attached, mut is_whole) = (Vec::new(), true);
    for process in
        if flags.attach.attach_children == Some(false) { vec![root] } else { root.workers() }
    {
        let title = title(process);
        match Attachment::open(process, &title, &request) {
            Ok(attachment) => attached.extend(attachment),
            // Children come and go.
            Err(_) if process != root && process.folder().is_err() => {}
            Err(error) => {
                say!("cannot attach to {title}: {error:#}");
                is_whole = false;
            }
        }
    }
    if attached.is_empty() {
        ensure!(
            !is_whole,
            "its processes have ended, or none has a rank that is in --profile-mpi-ranks"
        );
        return Ok(ExitCode::FAILURE);
    }
    let interrupts = Interrupts::catch()?;
    let duration = flags.attach.attach_duration_msec.map(Duration::from_millis);
    let until = duration.map_or("until Enter or Ctrl-C".into(), |it| {
        format!("for {}", humantime::format_duration(it))
    });
    match &attached[..] {
        [only] => say!("attached to {} {until}", only.title),
        many => say!("attached to {} processes {until}", many.len()),
    }
    if flags.attach.attach_announce == Some(true) {
        crate::print("attached\n")?;
    }
    let deadline = duration.and_then(|duration| Instant::now().checked_add(duration));
    interrupts.wait(attached.iter().map(|it| it.connection.as_fd()).collect(), deadline)?;
    drop(interrupts);

    // Each may wait for its work in flight.
    let detached = std::thread::scope(|scope| {
        let threads = Vec::from_iter(attached.iter().map(|it| scope.spawn(|| it.close())));
        threads.into_iter().all(|thread| thread.join().unwrap_or(false))
    });
    let claimed = attached.into_iter().map(|it| (it.prefix, it.replaces)).collect();
    let written = results::write(pass, claimed, &folder.path, None)?;
    if let Some(prefix) = written.values().next().filter(|_| !flags.counters.preset.is_empty()) {
        crate::report::conclude(&Vec::from_iter(written.keys().cloned()), prefix, &flags.output)?;
    }
    Ok(if is_whole && detached { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// What the `%keys%` of its files are made from.
fn keys(process: Process, destination: &Destination) -> Result<rocprof_request::Process, Error> {
    let [parent_pid, pgid, session] = process.relatives().ok_or(Error::Gone)?;
    let variables = process.strings("environ")?;
    let environment = variables
        .iter()
        .filter_map(|it| it.split_once('='))
        .map(|(a, b)| (a.into(), b.into()))
        .collect();
    let (pid, command) = (process.pid(), process.strings("cmdline")?);
    let described = rocprof_recording::Process {
        pid,
        parent_pid,
        command,
        ..rocprof_recording::Process::current()
    };
    let keys = rocprof_request::Process {
        environment,
        pgid,
        session,
        ..rocprof_request::Process::new(destination)
    };
    Ok(keys.named_after(&described))
}

impl Attachment {
    /// `None` if its rank is not to be profiled.
    fn open(process: Process, title: &str, request: &Request) -> anyhow::Result<Option<Self>> {
        let keys = keys(process, &request.destination)?;
        if !request.collection.includes(&keys) {
            return Ok(None);
        }
        let (connection, _) =
            reach(process, &crate::target::injected_library()?, &message(&Order::Greet)?)?;

        let Claim { prefix, file, replaces } = claim(&request.destination, &keys)?;
        let ask = || {
            let (folder, name) =
                prefix.parent().zip(prefix.file_name()).context("-o names no file")?;
            let (collection, rank) = (Box::new(request.collection.clone()), keys.rank());
            let mut order = message(&Order::Attach { collection, name: name.into(), rank })?;
            order.files = vec![file, File::open(folder)?];
            connection.ask(&order).map_err(|error| anyhow!(error))
        };
        let mut reply = ask().inspect_err(|_| {
            let recording = with_suffix(&prefix, RECORDING_SUFFIX);
            let _ = fs::remove_dir_all(rocprof_request::ring::folder(&recording));
            let _ = match replaces {
                true => fs::rename(with_suffix(&recording, EARLIER_SUFFIX), recording),
                false => fs::remove_file(recording),
            };
        })?;
        Ok(Some(Self {
            title: title.into(),
            connection,
            journal: reply.files.pop(),
            prefix,
            replaces,
        }))
    }

    /// Returns whether the recording is as whole as it can be.
    fn close(&self) -> bool {
        let Ok(order) = message(&Order::Detach) else { return false };
        match self.connection.ask(&order) {
            Ok(_) => {}
            Err(Error::Gone) => {
                say!("{} has ended", self.title);
                if let Some(Ok(Some(journal))) = self.journal.as_ref().map(Abandoned::read) {
                    temp_folder::recover(&journal, &with_suffix(&self.prefix, RECORDING_SUFFIX));
                }
            }
            Err(error) => {
                say!("{} will complete its recording later: {error}", self.title);
                return false;
            }
        }
        true
    }
}
