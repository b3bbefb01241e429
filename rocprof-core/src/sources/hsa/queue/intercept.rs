//! A queue that another tool has made an intercept queue. The runtime shows us its packets as that
//! tool has rewritten them, on whichever thread rings the doorbell.

use std::ffi::c_void;
use std::sync::Arc;

use hsa_sys::*;
use rocprof_os::warn_once;

use super::registry::Newcomer;
use super::{Queue, Route, Sight};
use crate::engine::fault::contain;
use crate::runtime::{Packet, Runtime, call};
use crate::sources::hsa::completion::Alert;
use crate::sources::hsa::launch::{self, Arrival, Packets};

/// # Safety
/// `raw` must be a new intercept queue.
pub(super) unsafe fn join(runtime: &'static Runtime, agent: hsa_agent_t, raw: *mut hsa_queue_t) {
    // SAFETY: the caller vouches for the queue. Our part of it is registered until the runtime has
    // destroyed it.
    unsafe {
        let Some(queue) = Newcomer::new(raw, agent, Route::Intercepted).register(runtime) else {
            return;
        };
        let (amd, data) = (runtime.amd, Arc::as_ptr(&queue).cast_mut().cast());
        let joined = call!(amd, hsa_amd_profiling_set_profiler_enabled_fn(raw, 1)).and_then(|()| {
            call!(amd, hsa_amd_queue_intercept_register_fn(raw, Some(on_packets), data))
        });
        if let Err(error) = joined {
            warn_once!("kernels on another tool's queue will not be seen: {error}");
        }
    }
}

/// The runtime calls this under a lock of its own for the queue.
unsafe extern "C-unwind" fn on_packets(
    packets: *const c_void,
    count: u64,
    first: u64,
    queue: *mut c_void,
    write: hsa_amd_queue_intercept_packet_writer,
) {
    let Some(write) = write else { return };
    // SAFETY: the runtime passes `count` packets, and the data that `join` gave it.
    let (packets, queue) = unsafe {
        Arc::increment_strong_count(queue.cast::<Queue>());
        let packets = std::slice::from_raw_parts(packets.cast::<Packet>(), count as usize);
        (packets, &Arc::from_raw(queue.cast::<Queue>()))
    };
    let (thread, mut alert, mut output) =
        (crate::engine::thread::current(), Alert::default(), Packets::new());
    for packet in packets {
        let arrival = Arrival { queue, slot: first, packet, sight: Sight::Waiting };
        contain(|| drop(launch::launch(thread, arrival, None, &mut alert)));
        output.extend(
            queue.state.lock().replacements.remove(&first).unwrap_or_else(|| vec![*packet]),
        );
    }
    // SAFETY: these are whole packets. The runtime keeps only one call's overflow, so there is one call.
    unsafe { write(output.as_ptr().cast(), output.len() as u64) };
    contain(|| alert.raise(queue));
}
