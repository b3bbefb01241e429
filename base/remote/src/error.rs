//! Why a process cannot be reached, and what to change.

use std::io;

const PREPARE: &str = "start it with ROCP_TOOL_ATTACH=1 and our librocprofiler-sdk.so.1 in LD_PRELOAD, or under `rocprof-rs --dormant`";

/// Each message follows the name of the process.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("there is no such process, or it has ended")]
    Gone,
    #[error(
        "it belongs to another user, or has forbidden inspection; run this as its user or as root"
    )]
    Foreign,
    #[error("it is stopped; continue it first, as with `kill -CONT`")]
    Stopped,
    #[error("it does not answer; if it is stopped or under a debugger, continue it")]
    Silent,
    #[error(
        "it has loaded neither HSA nor HIP, and is left untouched; name a process that uses a GPU"
    )]
    NoRuntime,
    #[error(
        "it does not listen, and ptrace is not permitted. Run as root or with CAP_SYS_PTRACE \
         (`--cap-add SYS_PTRACE` for a container), set kernel.yama.ptrace_scope to 0, or {PREPARE}"
    )]
    NoPtrace,
    #[error("it does not listen, and is left untouched as {0}; {PREPARE}")]
    Unsafe(String),
    #[error("it could not load our library: {0}")]
    NotLoaded(String),
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    System(io::Error),
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            NotFound | BrokenPipe | ConnectionReset | ConnectionRefused | UnexpectedEof => {
                Self::Gone
            }
            _ if error.raw_os_error() == Some(libc::ESRCH) => Self::Gone,
            PermissionDenied => Self::Foreign,
            WouldBlock | TimedOut => Self::Silent,
            _ => Self::System(error),
        }
    }
}

impl From<rustix::io::Errno> for Error {
    fn from(error: rustix::io::Errno) -> Self {
        io::Error::from(error).into()
    }
}
