//! How a running process is reached: the socket on which our library listens, and ptrace for a process
//! that has none.
//!
//! It is for the `rocprof-*` crates, and may change in any release.

mod client;
mod error;
#[cfg(target_arch = "x86_64")]
mod load;
mod message;
mod process;
mod reach;
mod server;
mod socket;

pub use client::{Connection, ask};
pub use error::Error;
pub use message::{Message, Verb};
pub use process::Process;
pub use reach::reach;
pub use server::{Client, Handler, listen};

/// The export that makes a library listen. It returns null, or the reason why it cannot.
pub const ENTRY: &std::ffi::CStr = c"rocprof_rs_listen";

/// How the name of a socket ends.
const SOCKET_SUFFIX: &str = ".rocprof-rs.socket";
