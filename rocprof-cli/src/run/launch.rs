//! The environment in which the program runs.

use std::env;
use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};
use rocprof_request::Request;

use super::flags::Flags;
use crate::target::{append, injected_library};

/// Linux refuses to start a program with a longer environment variable.
const LONGEST_VARIABLE: usize = (128 << 10) - 64;

pub(super) fn command(flags: &Flags, request: &Request) -> anyhow::Result<Command> {
    let (program, arguments) = flags.program.split_first().context("no program to profile")?;
    let mut command = Command::new(program);
    let request = serde_json::to_string(request)?;
    ensure!(
        request.len() < LONGEST_VARIABLE,
        "the counters and filters of one pass are over the limit of 128 KiB"
    );
    command.args(arguments).env(rocprof_request::VARIABLE, request);

    let library = injected_library()?;
    if flags.tracing.kokkos_trace == Some(true) {
        command.env("KOKKOS_TOOLS_LIBS", &library);
    }
    let first = if flags.launch.preload.is_empty() {
        env::var_os("ROCPROF_PRELOAD").into_iter().collect()
    } else {
        flags.launch.preload.clone()
    };
    let ours = preloadable(&mut command, library);
    let preload = first.into_iter().chain(env::var_os("LD_PRELOAD")).chain([ours]);
    let preload: Vec<_> = preload.filter(|entry| !entry.is_empty()).collect();
    command.env("LD_PRELOAD", preload.join(":".as_ref()));
    flags.launch.target.apply(&mut command)?;
    Ok(command)
}

/// `LD_PRELOAD` is split at spaces, so a library in such a folder must be found by its name.
fn preloadable(command: &mut Command, library: PathBuf) -> OsString {
    match (library.parent(), library.file_name()) {
        (Some(folder), Some(name)) if folder.as_os_str().as_bytes().contains(&b' ') => {
            append(command, "LD_LIBRARY_PATH", folder.as_ref());
            name.into()
        }
        _ => library.into(),
    }
}
