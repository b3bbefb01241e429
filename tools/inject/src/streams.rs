//! The HIP stream that a call works on, which travels with the call as its external id.

use std::cell::Cell;

use rocprof_core::{Phase, StreamRecord};

thread_local! {
    static IN_USE: Cell<Option<u64>> = const { Cell::new(None) };
}

pub(crate) fn observe_use(stream: &StreamRecord, phase: Phase) {
    IN_USE.set((phase == Phase::Enter).then_some(stream.id()));
}

pub(crate) fn external_id() -> u64 {
    IN_USE.get().map_or(0, |id| id + 1)
}

pub(crate) fn from_external_id(external: u64) -> Option<u64> {
    external.checked_sub(1)
}
