//! What can go wrong, with the remedy.

use crate::Domain;

/// The result of a call into this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure to attach, configure or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The runtime was running before the profiler attached, and its tables cannot be found.
    #[error(
        "the HSA runtime is already running, and its tables were not found; attach the profiler before the first HSA or HIP call"
    )]
    TooLate,
    /// Another profiler core has the runtime's tables, and takes no guest.
    #[error(
        "{owner} already profiles this process, and takes no further tool; attach before it starts, \
         or put the librocprofiler-sdk.so.1 of rocprof-rs in LD_PRELOAD"
    )]
    AlreadyOwned {
        /// The library that holds the other core.
        owner: String,
    },
    /// The profiler is a guest of another library, through which this cannot be had.
    #[error(
        "{what} is not available, as {owner} owns the runtimes of this process; leave it out, or run without that library"
    )]
    #[non_exhaustive]
    Unavailable {
        /// What was asked for.
        what: String,
        /// The library.
        owner: String,
    },
    /// The runtime's tables are laid out in a way that this release does not know.
    #[error(
        "the runtime's {table} has version {found}, not {expected}; use ROCm 6.3 or later, or a newer profiler"
    )]
    UnknownTable {
        /// The table's name.
        table: &'static str,
        /// Its major version.
        found: u32,
        /// The major version that is understood.
        expected: u32,
    },
    /// The operating system refused something.
    #[error("could not {action}: {source}")]
    System {
        /// What was being done.
        action: &'static str,
        /// The system's reason.
        source: std::io::Error,
    },
    /// A call into the HSA runtime failed.
    #[error("{function} failed with HSA status {status:#x}")]
    Runtime {
        /// The function that was called.
        function: &'static str,
        /// Its `hsa_status_t`.
        status: u32,
    },
    /// Two services want something that only one can have.
    #[error(
        "{second} conflicts with {first}: both need {resource}; stop one before starting the other"
    )]
    Conflict {
        /// The side that has it.
        first: String,
        /// The side that asked for it.
        second: String,
        /// What both need.
        resource: String,
    },
    /// A context was given the same job twice.
    #[error(
        "{0} is already configured for this context; configure it once, with all its operations"
    )]
    AlreadyConfigured(String),
    /// A domain has no such operation.
    #[error("{domain:?} has no operation `{operation}`; `Domain::operations` lists them")]
    UnknownOperation {
        /// The domain that was searched.
        domain: Domain,
        /// The name or number that was asked for.
        operation: String,
    },
    /// A setting is outside its limits.
    #[error("{0}")]
    InvalidSetting(String),
    /// The buffer was closed.
    #[error("the buffer is closed; create another")]
    BufferClosed,
    /// A callback has kept one of the profiler's threads for so long that waiting was given up.
    #[error("a callback has not returned; do not flush or stop while holding a lock that it takes")]
    Stalled,
    /// Profiling has ended for this process.
    #[error("profiling has ended: the process is exiting, or an earlier fault turned it off")]
    Finalized,
    /// A service of another crate failed. [`Error::service`] gives its own error.
    #[error(transparent)]
    Service(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    #[doc(hidden)]
    pub fn unavailable(what: String, owner: String) -> Self {
        Self::Unavailable { what, owner }
    }

    /// The error of the service that failed, if it is an `E`, such as `rocprof_counters::Error`.
    pub fn service<E: std::error::Error + 'static>(&self) -> Option<&E> {
        if let Self::Service(error) = self { error.downcast_ref() } else { None }
    }
}
