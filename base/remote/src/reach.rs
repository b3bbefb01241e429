//! Asking a process for something, after making it listen if need be.

use std::fs::File;
use std::path::Path;

use crate::{Connection, Error, Message, Process, Verb, ask};

/// The reply to `request`, after loading `library` into the process if no library there takes it.
pub fn reach(
    process: Process,
    library: &Path,
    request: &Message,
) -> Result<(Connection, Message), Error> {
    // One client at a time, so that the second finds what the first has loaded.
    let exclusive = File::open(format!("/proc/{}", process.pid()))?;
    exclusive.lock()?;
    if let Some(answered) = ask(process, request)? {
        return Ok(answered);
    }
    let file = File::open(library)
        .map_err(|error| Error::NotLoaded(format!("{}: {error}", library.display())))?;
    if ask(process, &Message { verb: Verb::Load, body: Vec::new(), files: vec![file] })?.is_none() {
        if !process.has_runtime()? {
            return Err(Error::NoRuntime);
        }
        #[cfg(target_arch = "x86_64")]
        // A process that has ended meanwhile lacks everything.
        crate::load::by_ptrace(process, library)
            .map_err(|it| process.folder().err().unwrap_or(it))?;
    }
    match ask(process, request)? {
        Some(answered) => Ok(answered),
        // It was listening a moment ago.
        None if cfg!(target_arch = "x86_64") && Connection::all(process)?.is_empty() => {
            Err(Error::Gone)
        }
        None => Err(Error::Unsafe("no library of ours in it can do that".into())),
    }
}
