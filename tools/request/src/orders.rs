//! What `rocprof-rs` asks of a process that is running, and the answers. All go as JSON.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::Collection;

/// The file, beside the index, whose one digit tells a process that starts whether to collect.
pub const SWITCH_NAME: &str = "rocprof-rs.switch";

/// A request. Those that are about a recording mean the launcher's, if there is one.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    /// Does nothing.
    Greet,
    /// Records until the client detaches or goes. An empty recording and its folder come with it, and
    /// the journal comes back.
    Attach {
        /// What to collect.
        collection: Box<Collection>,
        /// The last part of the recording's prefix.
        name: OsString,
        /// The rank of the process, and the number of ranks.
        rank: Option<(u32, u32)>,
    },
    /// Completes that recording.
    Detach,
    /// Starts or stops collecting.
    Switch(bool),
    /// Writes out what has finished, and gives a [`Dump`].
    Dump,
    /// Gives a [`Status`].
    Status,
}

/// What it takes to make a whole recording of one that is being written.
#[derive(Debug, Serialize, Deserialize)]
pub struct Dump {
    /// Its path, as the process knows it.
    pub recording: OsString,
    /// The encoded records with which it would end now.
    pub ending: Vec<u8>,
}

/// What a process is doing.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Status {
    /// The launcher's, and that of a client that has attached.
    pub recorders: Vec<Recorder>,
    /// The queues that it knows.
    pub queues: Vec<Queue>,
    /// The work in flight, oldest first: one entry for each queue, and for each direction of copies.
    pub work: Vec<Open>,
    /// The calls and ranges in progress, oldest first.
    pub calls: Vec<Open>,
}

/// One recording in the making.
#[derive(Debug, Serialize, Deserialize)]
pub struct Recorder {
    /// The process that has attached, or `None` for the launcher.
    pub client: Option<u32>,
    /// Whether it collects just now.
    pub is_collecting: bool,
    /// How much it keeps, if not all.
    pub keep_last: Option<crate::ring::Limits>,
}

/// A queue, as its ring shows it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Queue {
    /// Such as `GPU 0 (gfx942), queue 1`.
    pub place: String,
    /// How many packets the GPU has yet to take.
    pub waiting: u64,
    /// The mangled name of the last kernel that it took.
    pub latest: Option<String>,
}

/// Something that has begun and not ended.
#[derive(Debug, Serialize, Deserialize)]
pub struct Open {
    /// Its queue, as in [`Queue`]; its GPU; or its thread.
    pub place: String,
    /// Its function, message, mangled kernel or size.
    pub name: String,
    /// The thread that began it.
    pub thread: u32,
    /// The time since then.
    pub age: Duration,
    /// How much more of its kind has begun in that place since.
    pub behind: u64,
}
