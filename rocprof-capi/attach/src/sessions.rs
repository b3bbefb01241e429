//! The processes that this one is attached to.

use std::ffi::c_void;
use std::io::{self, BufRead, BufReader};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

use rocprof_os::library::object_at;
use rocprof_os::{lock, warn};
use rocprof_remote::{Connection, Error, Message, Process, Verb, reach};

use crate::Status;

const TOOL_VARIABLE: &str = "ROCPROF_ATTACH_TOOL_LIBRARY";
/// rocprofv3's own tool, for which `rocprof-rs` stands in.
const DEFAULT_TOOL: &[u8] = b"librocprofiler-sdk-tool.so";

pub(crate) struct Session {
    pub(crate) root: i32,
    pub(crate) pid: u32,
    link: Link,
}

enum Link {
    Tools(Connection),
    /// It detaches when its input ends.
    Command(Child),
}

static SESSIONS: Mutex<Vec<Session>> = Mutex::new(Vec::new());

/// A path from the folder of this library.
fn installed(relative: &str) -> PathBuf {
    let (own, _) = object_at(installed as *const c_void).unwrap_or_default();
    own.with_file_name(relative)
}

fn explain(pid: impl std::fmt::Display, error: &Error) -> Status {
    warn(format_args!("process {pid}: {error}"));
    match error {
        Error::Gone => Status::NotFound,
        Error::Foreign | Error::NoPtrace => Status::NotPermitted,
        Error::Unsafe(_) | Error::NoRuntime => Status::NotSupported,
        _ => Status::Error,
    }
}

fn worst(statuses: impl Iterator<Item = Status>) -> Status {
    statuses.filter(|status| *status != Status::Success).last().unwrap_or(Status::Success)
}

pub(crate) fn attach(root: i32, with_descendants: bool) -> Status {
    let process = match Process::find(root as u32) {
        Ok(process) => process,
        Err(error) => return explain(root, &error),
    };
    let mut sessions = lock(&SESSIONS);
    let attach = |process: Process| match process.pid() {
        pid if sessions.iter().any(|session| session.pid == pid) => Status::InvalidArgument,
        pid => match Link::open(process) {
            Ok(link) => {
                sessions.push(Session { root, pid, link });
                Status::Success
            }
            Err(_) if pid != root as u32 && process.folder().is_err() => Status::Success,
            Err(error) => explain(pid, &error),
        },
    };
    worst(if with_descendants { process.workers() } else { vec![process] }.into_iter().map(attach))
}

pub(crate) fn detach(is_chosen: impl Fn(&Session) -> bool, may_be_none: bool) -> Status {
    let chosen = Vec::from_iter(lock(&SESSIONS).extract_if(.., |session| is_chosen(session)));
    if chosen.is_empty() && !may_be_none {
        return Status::InvalidArgument;
    }
    worst(chosen.into_iter().map(|Session { pid, link, .. }| match link.close() {
        // Its tools have been finalized instead.
        Ok(()) | Err(Error::Gone) => Status::Success,
        Err(error) => explain(pid, &error),
    }))
}

impl Link {
    fn open(process: Process) -> Result<Self, Error> {
        let list = std::env::var_os(TOOL_VARIABLE).unwrap_or_default();
        if Path::new(&list).file_name().is_none_or(|name| name.as_bytes().starts_with(DEFAULT_TOOL))
        {
            return Self::command(process);
        }
        let mut body = [list.as_bytes(), b"\0"].concat();
        for (name, value) in
            std::env::vars_os().filter(|(name, _)| name.as_bytes().starts_with(b"ROCP"))
        {
            body.extend([name.as_bytes(), b"=", value.as_bytes(), b"\0"].concat());
        }
        let request = Message::new(Verb::AttachTools, body);
        reach(process, &installed("librocprofiler-sdk.so.1"), &request)
            .map(|(it, _)| Self::Tools(it))
    }

    fn command(process: Process) -> Result<Self, Error> {
        let program = installed("../bin/rocprof-rs");
        let cannot_run = |error: io::Error| {
            Error::Refused(format!(
                "{TOOL_VARIABLE} names no tool, and {} cannot run: {error}",
                program.display()
            ))
        };
        let mut command = Command::new(&program);
        command.arg("preloaded").arg(format!("--attach={}", process.pid()));
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().map_err(cannot_run)?;
        // It says when it has attached.
        let said = child
            .stdout
            .as_mut()
            .map(|output| BufReader::new(output).read_line(&mut String::new()));
        if matches!(said, Some(Ok(1..))) {
            return Ok(Self::Command(child));
        }
        Self::Command(child).close().and(Err(Error::Gone))
    }

    fn close(self) -> Result<(), Error> {
        match self {
            Self::Tools(connection) => {
                connection.ask(&Message::new(Verb::DetachTools, [])).map(drop)
            }
            Self::Command(child) => match child.wait_with_output()?.status {
                status if status.success() => Ok(()),
                status => Err(Error::Refused(format!("rocprof-rs failed ({status})"))),
            },
        }
    }
}
