//! Gives each communicator an id on which all its ranks agree, without their exchanging anything.

use std::collections::HashMap;
use std::mem::transmute;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{CollectiveOperation, Domain};

use crate::engine::api::behind_hook;

#[derive(Default)]
struct Communicator {
    id: u64,
    /// How often it has been split or shrunk.
    children: u64,
    /// The caller's rank and the number of ranks, once they have been asked for.
    place: Option<[u32; 2]>,
    /// How many collectives it has had, and under their peers how many sends and receives.
    counts: HashMap<Option<(CollectiveOperation, u32)>, u64>,
}

static ALL: PerProcess<Mutex<HashMap<u64, Communicator>>> = PerProcess::new();

/// FNV-1a, which is the same in every build. The id fits a signed column, and is not 0.
pub(super) fn id_from(bytes: &[u8]) -> u64 {
    let step = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
    (bytes.iter().fold(0xcbf2_9ce4_8422_2325, step) >> 1).max(1)
}

/// For a communicator whose ranks are all in this process.
pub(super) fn local_id() -> u64 {
    static MADE: AtomicU64 = AtomicU64::new(0);
    let parts =
        [std::process::id().into(), crate::engine::thread::timestamp(), MADE.fetch_add(1, Relaxed)];
    id_from(parts.map(u64::to_le_bytes).as_flattened())
}

/// For the next part of `parent`. Each of its ranks asks, whether or not it will be in one.
pub(super) fn child_id(parent: u64, color: u64) -> u64 {
    let mut all = lock(ALL.get());
    let parent = all.entry(parent).or_default();
    parent.children += 1;
    let parts = [parent.id, parent.children, color].map(u64::to_le_bytes);
    if parent.id == 0 { 0 } else { id_from(parts.as_flattened()) }
}

pub(super) fn add(handle: u64, id: u64) {
    lock(ALL.get()).insert(handle, Communicator { id, ..Communicator::default() });
}

pub(super) fn remove(handle: u64) {
    lock(ALL.get()).remove(&handle);
}

/// Counts an operation, and gives the communicator's id and how many such it has had before.
pub(super) fn count(handle: u64, peer: Option<(CollectiveOperation, u32)>) -> [u64; 2] {
    let mut all = lock(ALL.get());
    let communicator = all.entry(handle).or_default();
    let count = communicator.counts.entry(peer).or_default();
    *count += 1;
    [communicator.id, *count - 1]
}

/// The caller's rank and the number of ranks, or zeros.
///
/// # Safety
/// RCCL must just have accepted `handle`.
pub(super) unsafe fn place(handle: u64) -> [u32; 2] {
    type Query = Option<unsafe extern "C-unwind" fn(u64, *mut u32) -> i32>;
    if let Some(known) = lock(ALL.get()).get(&handle).and_then(|it| it.place) {
        return known;
    }
    let ask = |name| {
        let (mut answer, function) = (0, Domain::Rccl.operation(name).map_or(0, behind_hook));
        // SAFETY: both functions have this type, and only read the communicator.
        unsafe { transmute::<usize, Query>(function).map(|query| query(handle, &mut answer)) };
        answer
    };
    let place = ["ncclCommUserRank", "ncclCommCount"].map(ask);
    lock(ALL.get()).entry(handle).or_default().place = Some(place);
    place
}
