//! The environment in which the program runs.

use std::env;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use anyhow::{Context, ensure};
use rocprof_request::Request;

use super::flags::Flags;
use super::temp_folder::TempFolder;
use crate::target::{injected_library, list};

/// Linux refuses to start a program with a longer environment variable.
const LONGEST_VARIABLE: usize = (128 << 10) - 64;

pub(super) fn command(
    flags: &Flags,
    request: &Request,
    temp: &TempFolder,
) -> anyhow::Result<Command> {
    let (program, arguments) = flags.program.split_first().context("no program to profile")?;
    let mut command = Command::new(program);
    let request = serde_json::to_string(request)?;
    ensure!(
        request.len() < LONGEST_VARIABLE,
        "the counters and filters of one pass are over the limit of 128 KiB"
    );
    command.args(arguments).env(rocprof_request::VARIABLE, request);

    // The loader splits its lists at these. Otherwise the real path is better: other hosts have it.
    let library = Some(injected_library()?)
        .filter(|path| !path.as_os_str().as_bytes().iter().any(|byte| b" :;".contains(byte)))
        .unwrap_or_else(|| temp.library());
    if flags.tracing.kokkos_trace == Some(true) {
        command.env("KOKKOS_TOOLS_LIBS", &library);
    }
    let first = if flags.launch.preload.is_empty() {
        env::var_os("ROCPROF_PRELOAD").into_iter().collect()
    } else {
        flags.launch.preload.clone()
    };
    let mut preload = Vec::from_iter(first.into_iter().chain(env::var_os("LD_PRELOAD")));
    // OpenMP's runtime asks only the first library that offers a tool. Ours asks the next.
    preload.insert(
        if flags.tracing.narrow.names_openmp() { 0 } else { preload.len() },
        library.into(),
    );
    command.env("LD_PRELOAD", list(preload));
    let search = [temp.path().into()].into_iter().chain(env::var_os("LD_LIBRARY_PATH"));
    command.env("LD_LIBRARY_PATH", list(search));
    // The program's own options come later, and so win.
    let rules = [b"suppressions='", temp.sanitizer_rules().as_os_str().as_bytes(), b"'"].concat();
    for (name, ours) in
        [("ASAN_OPTIONS", &b"verify_asan_link_order=0"[..]), ("TSAN_OPTIONS", &rules)]
    {
        command
            .env(name, list([OsStr::from_bytes(ours).into()].into_iter().chain(env::var_os(name))));
    }
    flags.launch.target.apply(&mut command)?;
    Ok(command)
}
