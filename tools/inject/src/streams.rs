//! HIP's streams: the one that a call works on, and the ids behind the program's handles.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Mutex;

use rocprof_core::{Phase, StreamOperation, StreamRecord};

use crate::lock;
use crate::per_process::PerProcess;

/// By handle, for the streams that exist.
static IDS: PerProcess<Mutex<HashMap<u64, u64>>> = PerProcess::new();

thread_local! {
    static IN_USE: Cell<Option<u64>> = const { Cell::new(None) };
}

pub(crate) fn observe(stream: &StreamRecord, phase: Phase) {
    let (handle, id) = (stream.handle(), stream.id());
    match stream.action() {
        StreamOperation::Create => _ = lock(IDS.get()).insert(handle, id),
        StreamOperation::Destroy => {
            // Another thread may have been given the same address already.
            let mut ids = lock(IDS.get());
            if ids.get(&handle) == Some(&id) {
                ids.remove(&handle);
            }
        }
        _ => IN_USE.set((phase == Phase::Enter).then_some(id)),
    }
}

pub(crate) fn id_of(handle: u64) -> Option<u64> {
    if handle == 0 { Some(0) } else { lock(IDS.get()).get(&handle).copied() }
}

/// The external correlation id with which the call that this thread begins carries its stream.
pub(crate) fn external_id() -> u64 {
    IN_USE.get().map_or(0, |id| id + 1)
}

pub(crate) fn from_external_id(external: u64) -> Option<u64> {
    external.checked_sub(1)
}
