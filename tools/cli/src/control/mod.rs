//! The `control` command: starts, stops, dumps or looks at the profiling of a process tree.

mod status;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use rocprof_recording::with_suffix;
use rocprof_remote::{Error, Process};
use rocprof_request::{Dump, Order, RECORDING_SUFFIX, SWITCH_NAME, ring};

use crate::remote::{message, title};
use crate::run::local_time::local_time;
use crate::say;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// `rocprof-rs`, a process that it has started or attached to, or any ancestor of those
    pid: u32,
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Collect, in processes that start later too
    Start,
    /// Stop collecting
    Stop,
    /// Write out what has been recorded so far, and carry on
    Dump(Box<DumpArgs>),
    /// Show what each GPU and thread is doing
    Status,
}

#[derive(clap::Args)]
struct DumpArgs {
    /// Folder for the recordings and other files [default: dump_DATE_TIME]
    #[arg(short = 'd', long, value_name = "DIR")]
    output_directory: Option<PathBuf>,

    /// Beginning of each file's name [default: that of the process's own files]
    #[arg(short = 'o', long, value_name = "PREFIX")]
    output_file: Option<PathBuf>,

    #[command(flatten)]
    output: rocprof_formats::Options,
}

pub(crate) fn run(Args { pid, action }: Args) -> Result<ExitCode> {
    let root = Process::find(pid).with_context(|| format!("process {pid}"))?;
    let named = |process: Process| process.descriptors_named(SWITCH_NAME).unwrap_or_default();
    let switches = Vec::from_iter(root.tree().into_iter().flat_map(named));
    let order = match &action {
        Action::Start | Action::Stop => {
            // First, as a process listens before it reads its switch.
            let on = matches!(action, Action::Start);
            let set =
                |path| File::options().write(true).open(path)?.write_all(&[b'0' + u8::from(on)]);
            switches.iter().try_for_each(set).context("cannot reach its launcher")?;
            Order::Switch(on)
        }
        Action::Dump(args) => args.output.check().map(|()| Order::Dump)?,
        Action::Status => Order::Status,
    };

    let (request, mut replies, mut is_whole) = (message(&order)?, Vec::new(), true);
    for process in root.tree() {
        match rocprof_remote::ask(process, &request) {
            Ok(answered) => replies.extend(answered.map(|(_, reply)| (process, reply.body))),
            // Most of a tree are none of our business.
            Err(Error::Gone | Error::Foreign) => {}
            Err(error) => {
                say!("{}: {error}", title(process));
                is_whole = false;
            }
        }
    }
    ensure!(
        !replies.is_empty() || !switches.is_empty() || !is_whole,
        "neither {} nor any of its descendants is being profiled; start it under `rocprof-rs --dormant`, or use \
         `rocprof-rs --attach {pid}`",
        title(root)
    );
    let count = format!("{} process{}", replies.len(), if replies.len() == 1 { "" } else { "es" });
    match action {
        Action::Start => say!("collecting in {count}"),
        Action::Stop => say!("stopped in {count}"),
        _ if replies.is_empty() && !is_whole => {}
        Action::Status if replies.is_empty() => crate::print("No process has used a GPU yet.\n")?,
        Action::Dump(_) if replies.is_empty() => {
            bail!("no process has used a GPU yet, so there is nothing to dump")
        }
        Action::Dump(args) => is_whole &= dump(&args, replies)?,
        Action::Status => {
            let render = |(process, body): &(_, Vec<u8>)| {
                Ok(status::render(&title(*process), &serde_json::from_slice(body)?))
            };
            crate::print(&replies.iter().map(render).collect::<Result<Vec<_>>>()?.join("\n"))?;
        }
    }
    Ok(if is_whole { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Returns whether each process's recording could be had.
fn dump(args: &DumpArgs, replies: Vec<(Process, Vec<u8>)>) -> Result<bool> {
    let folder =
        args.output_directory.clone().unwrap_or_else(|| local_time("dump_%F_%H.%M.%S").into());
    let save = |process: Process, body: &[u8]| -> Result<_> {
        let Dump { recording, ending } = serde_json::from_slice(body)?;
        let name = args
            .output_file
            .clone()
            .unwrap_or_else(|| crate::recordings::default_name(&[recording.clone().into()]));
        let (prefix, file) = create(&folder.join(name))?;
        let path = with_suffix(&prefix, RECORDING_SUFFIX);
        let assembled =
            ring::assemble(&process.file(recording.as_ref())?, &ending, BufWriter::new(file));
        assembled.inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok((path, prefix))
    };
    let report = |process, error| say!("cannot dump {}: {error:#}", title(process));
    let saved = replies
        .iter()
        .filter_map(|(process, body)| save(*process, body).map_err(|it| report(*process, it)).ok());
    let prefixes = BTreeMap::from_iter(saved);
    let recordings = Vec::from_iter(prefixes.keys().cloned());
    if !recordings.is_empty() {
        let mut report = rocprof_formats::write(&recordings, &args.output, &|path, _| {
            Ok(prefixes[path].clone())
        })?;
        crate::report::add_to(
            &mut report,
            &recordings,
            &prefixes[&recordings[0]],
            &args.output,
            true,
        )?;
        recordings.into_iter().for_each(|recording| report.add_file(recording));
        crate::print_report(&report, &args.output)?;
    }
    Ok(prefixes.len() == replies.len())
}

/// A new recording, whose prefix has a number added if that is taken.
fn create(wanted: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(wanted.parent().unwrap_or(wanted))?;
    let mut prefix = wanted.to_owned();
    for number in 2.. {
        match File::create_new(with_suffix(&prefix, RECORDING_SUFFIX)) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                prefix = with_suffix(wanted, &format!("_{number}"))
            }
            created => return created.map(|file| (prefix, file)),
        }
    }
    Err(ErrorKind::AlreadyExists.into())
}
