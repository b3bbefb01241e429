//! Loads our library into a process that was not prepared for it.
//!
//! A little code goes into unused bytes after a library's own, and one sleeping thread is pointed at it.
//! That code starts a thread which loads the library, and then lets the sleeper sleep on. A single write
//! of registers sets all this off, so the process comes to no harm at whatever moment we are killed.

mod exit;
mod images;
mod stub;
mod thread;

use std::fs::{self, File, Permissions};
use std::io;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt, PermissionsExt};
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use images::Images;
use thread::{Sleeper, Wait};

use crate::{Connection, Error, Process};

const PAUSE: Duration = Duration::from_millis(2);
/// How long a thread that sleeps in a known place is looked for.
const SEARCH: Duration = Duration::from_secs(10);
/// The loader may be busy with a large library of the program's.
const LOADING: Duration = Duration::from_secs(120);
/// They must know of every thread, and would not of ours.
const SANITIZERS: [&str; 4] = ["libasan", "libtsan", "liblsan", "libclang_rt"];

pub(crate) fn by_ptrace(process: Process, library: &Path) -> Result<(), Error> {
    let library = library.canonicalize()?;
    let identity = |path: &Path| fs::metadata(path).ok().map(|it| (it.dev(), it.ino()));
    if identity(&process.file(&library)?) == identity(&library) {
        match load(process, &library) {
            Err(Error::NotLoaded(reason)) if reason.contains("Permission denied") => {}
            outcome => return outcome,
        }
    }
    // It is in a container, or is another user's.
    let place = |folder: &'static str| -> io::Result<_> {
        let within = process.file(folder.as_ref()).map_err(io::Error::other)?;
        let mut copy =
            tempfile::Builder::new().prefix("librocprof-").suffix(".so").tempfile_in(within)?;
        io::copy(&mut File::open(&library)?, &mut copy)?;
        copy.as_file().set_permissions(Permissions::from_mode(0o555))?;
        Ok((Path::new(folder).join(copy.path().file_name().unwrap_or_default()), copy))
    };
    let (path, _copy) = place("/tmp")
        .or_else(|_| place("/var/tmp"))
        .or_else(|_| place("/dev/shm"))
        .map_err(|error| {
            Error::Unsafe(format!(
                "it cannot see {}, and its /tmp takes no copy ({error})",
                library.display()
            ))
        })?;
    load(process, &path)
}

fn load(process: Process, library: &Path) -> Result<(), Error> {
    let mappings = process.mappings()?;
    if process.is_stopped()? {
        return Err(Error::Stopped);
    }
    if mappings.iter().any(|it| SANITIZERS.iter().any(|name| it.name.starts_with(name))) {
        return Err(Error::Unsafe("it runs under a sanitizer".into()));
    }
    if process.thread_status(process.pid(), "TracerPid")? != "0" {
        return Err(Error::Unsafe("a debugger is attached to it".into()));
    }
    let memory = File::options().read(true).write(true).open(process.folder()?.join("mem"));
    let memory = memory.map_err(thread::explain)?;
    let images = Images::read(&memory, &mappings);
    let functions = stub::FUNCTIONS.map(|name| images.function(name).map_or(0, |it| it.start));
    if functions.contains(&0) {
        return Err(Error::Unsafe("it does not use glibc".into()));
    }
    let code = stub::build(functions, library);
    let place = images
        .room_for(&code)
        .ok_or_else(|| Error::Unsafe("its libraries have no unused bytes".into()))?;

    let sleeper = find_sleeper(process, &images)?;
    // After an exec the file reaches nothing, so this also shows that the addresses still hold.
    memory
        .write_all_at(&code, place)
        .map_err(|it| Error::Unsafe(format!("its code cannot be written to ({it})")))?;
    sleeper.divert(place)?;

    let deadline = Instant::now() + LOADING;
    while Connection::all(process)?.is_empty() {
        if let Some(reason) = failure(process, &memory, place..place + code.len() as u64) {
            return Err(Error::NotLoaded(reason));
        }
        // It has become another program.
        memory.read_exact_at(&mut [0], place)?;
        if Instant::now() > deadline {
            return Err(Error::NotLoaded("its loader is busy, or it may start no thread".into()));
        }
        sleep(PAUSE);
    }
    Ok(())
}

fn find_sleeper(process: Process, images: &Images) -> Result<Sleeper, Error> {
    let began = Instant::now();
    while began.elapsed() < SEARCH {
        // A runtime that is up always has a thread that waits for events.
        let least = if began.elapsed() < 100 * PAUSE { Wait::ForEvent } else { Wait::Other };
        for thread in process.threads()? {
            if let Some(sleeper) = Sleeper::stop(process, thread, least, images)? {
                return Ok(sleeper);
            }
        }
        sleep(PAUSE);
    }
    Err(Error::Unsafe("none of its threads ever sleeps where it is known to hold no lock".into()))
}

/// The reason that the stub's thread holds while it sleeps, if it has failed.
fn failure(process: Process, memory: &File, stub: Range<u64>) -> Option<String> {
    let calls =
        process.threads().ok()?.filter_map(|thread| thread::Call::of(process, thread).ok()?);
    let mut ours =
        calls.filter(|call| stub.contains(&call.place) && call.number == libc::SYS_nanosleep);
    let mut text = [0; 1024];
    memory.read_at(&mut text, ours.next()?.arguments[2]).ok()?;
    Some(String::from_utf8_lossy(text.split(|byte| *byte == 0).next()?).into())
}
