//! Scratch memory, of which the runtime tells tools in pairs of events on one thread.

use std::sync::Mutex;

use hsa_sys::*;
use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::ScratchOperation::{self, Allocate, Free, Reclaim};
use rocprof_schema::layout::CLayout;

use super::queue;
use crate::engine::event::Phase;
use crate::engine::fault::contain;
use crate::engine::scope::{Begun, Origin};
use crate::engine::thread;
use crate::record::ScratchRecord;
use crate::record::memory::ScratchData;
use crate::runtime::{Runtime, hooked_runtime};

/// The operations whose start has been seen, with its time.
static OPEN: PerProcess<Mutex<Vec<(Begun, u64)>>> = PerProcess::new();

/// The slots of the tools table, in order: the start and the end of each operation.
const HANDLERS: [hsa_amd_tool_event; 6] = [
    Some(handle::<0>),
    Some(handle::<1>),
    Some(handle::<2>),
    Some(handle::<3>),
    Some(handle::<4>),
    Some(handle::<5>),
];

fn slots(table: *const ToolsApiTable) -> *const [hsa_amd_tool_event; 6] {
    table.wrapping_byte_add(size_of::<ApiTableVersion>()).cast()
}

/// # Safety
/// `table` must be null or the runtime's tools table.
pub(super) unsafe fn hook(table: *mut ToolsApiTable) {
    // SAFETY: the table states its size, and its slots follow its version.
    unsafe {
        if !table.is_null() && (*table).version.minor_id as usize >= size_of::<ToolsApiTable>() {
            slots(table).cast_mut().write(HANDLERS);
        }
    }
}

unsafe extern "C-unwind" fn handle<const SLOT: usize>(event: hsa_amd_tool_event_t) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let operation = [Allocate, Free, Reclaim][SLOT / 2];
    // SAFETY: the event is the one that belongs to this slot, and an earlier tool's handler takes it too.
    unsafe {
        let data = || describe(runtime, event, SLOT);
        contain(
            || if SLOT.is_multiple_of(2) { begin(operation, data) } else { end(operation, data) },
        );
        (*slots(&runtime.tools))[SLOT].map_or(HSA_STATUS_SUCCESS, |earlier| earlier(event))
    }
}

/// # Safety
/// The event must be the one that belongs to `slot`.
unsafe fn describe(runtime: &Runtime, event: hsa_amd_tool_event_t, slot: usize) -> ScratchData {
    // SAFETY: every scratch event begins as a free's does. A plain queue outlives its events.
    unsafe {
        let hsa_amd_event_scratch_free_start_t { kind, queue, flags } = *event.scratch_free_start;
        let (packet_index, bytes, slots) = match slot {
            0 => ((*event.scratch_alloc_start).dispatch_id, 0, 0),
            1 => {
                let end = &*event.scratch_alloc_end;
                (end.dispatch_id, end.size as u64, end.num_slots as u64)
            }
            _ => (0, 0, 0),
        };
        let (agent_id, queue_id) = queue::identify(runtime, queue);
        ScratchData {
            size: ScratchData::C_SIZE,
            agent_id,
            queue_id,
            flags: flags.0,
            event_kind: kind.0,
            packet_index,
            bytes,
            slots,
        }
    }
}

fn begin(operation: ScratchOperation, data: impl FnOnce() -> ScratchData) {
    let begun = Begun::new(operation.into(), |scope| {
        let record = ScratchRecord::new(operation, scope.origin.thread_id, data());
        scope.show(Phase::Enter, |ids| record.with_ids(ids));
        scope.thread.clock.now()
    });
    lock(OPEN.get()).extend(begun);
}

fn end(operation: ScratchOperation, data: impl FnOnce() -> ScratchData) {
    let (thread_id, mut all) = (thread::thread_id(), lock(OPEN.get()));
    let is_ours =
        |origin: Origin| (origin.thread_id, origin.operation) == (thread_id, operation.into());
    let Some(position) = all.iter().rposition(|(begun, _)| is_ours(begun.origin())) else { return };
    let (begun, start) = all.remove(position);
    drop(all);
    begun.end(|scope| {
        let times = [start, scope.thread.clock.now()];
        let record = ScratchRecord::new(operation, thread_id, data()).with_times(times);
        scope.show(Phase::Exit, |ids| record.with_ids(ids));
        scope.record(|ids| record.with_ids(ids));
    });
}
