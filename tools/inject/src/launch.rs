//! A process that `rocprof-rs` has started: the launcher's request, and the files that the two share.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rocprof_core::{Domains, Profiler};
use rocprof_os::process::check_size;
use rocprof_os::{leak, warn};
use rocprof_recording::{Process, with_suffix};
use rocprof_request::{Claim, Destination, RECORDING_SUFFIX, Request, SWITCH_NAME, claim};

use crate::journal::Journal;
use crate::recorder::LAUNCHED;
use crate::recording::Recording;
use crate::session::Session;
use crate::{Result, events};

pub(crate) fn start(profiler: &Profiler, request: Request) -> Result<()> {
    let request = leak(request);
    // The environment and the rest that `%keys%` need, from before any thread of ours runs.
    let keys = rocprof_request::Process::new(&request.destination);
    if !request.collection.includes(&keys) {
        return Ok(());
    }
    let traced = request.collection.domains();
    LAUNCHED.opener.get_or_init(|| Box::new(move || open(request, &keys, traced)));
    let switch = Path::new(&request.destination.index).with_file_name(SWITCH_NAME);
    let session = Session::new(profiler, &request.collection, &LAUNCHED, Some(switch))?;
    session.schedule.begin();
    session.watch()
}

fn open(
    request: &Request,
    keys: &rocprof_request::Process,
    traced: Domains,
) -> io::Result<Recording> {
    let Request { collection, destination: destination @ Destination { index, .. } } = request;
    let (rank, ranks) = keys.rank().unzip();
    let process = Process { rank, ..Process::current() };
    let (pgid, session) = rocprof_os::process::group_and_session();
    let keys = rocprof_request::Process { pgid, session, ..keys.clone() }.named_after(&process);
    let Claim { prefix, file, replaces } = claim(destination, &keys)?;
    let (path, index) = (with_suffix(&prefix, RECORDING_SUFFIX), Path::new(index));
    let journal =
        LAUNCHED.journal_or(|| Journal::in_folder(index.parent().unwrap_or(index), &path))?;
    if let Err(error) = announce(index, &prefix, replaces) {
        warn(format_args!(
            "the launcher is out of reach ({error}); run `rocprof-rs convert {}` afterwards",
            path.display()
        ));
    }
    let mut recording =
        Recording::new(file, prefix, &process, ranks.unwrap_or(1), collection.keep_last, journal)?;
    events::name_operations(&mut recording, traced);
    Ok(recording)
}

/// Tells the launcher of a recording. One appending write keeps processes' entries apart.
fn announce(index: &Path, prefix: &Path, replaces: bool) -> io::Result<()> {
    let entry = [if replaces { b"1" } else { b"0" }, prefix.as_os_str().as_bytes(), b"\0"].concat();
    let mut index = File::options().append(true).open(index)?;
    check_size(index.metadata()?.len() + entry.len() as u64)?;
    index.write_all(&entry)
}
