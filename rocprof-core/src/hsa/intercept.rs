//! The packets that the program submits, on their way to the GPU.

use std::ffi::c_void;
use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::packet::Meaning;
use super::queue::{DISPATCH, Queue};
use super::{Packet, launch, reservation, timings};
use crate::context::{Listeners, listeners_cell};
use crate::diagnostics::{contain, warn, warn_once};

static UNKNOWN_PACKETS: AtomicU64 = AtomicU64::new(0);

type Writer = unsafe extern "C-unwind" fn(*const c_void, u64);

/// The runtime calls this under the queue's lock, with packets that the program has submitted.
pub(super) unsafe extern "C-unwind" fn on_packets(
    packets: *const c_void,
    count: u64,
    index: u64,
    queue: *mut c_void,
    write: Option<Writer>,
) {
    let Some(write) = write else { return };
    let listeners = listeners_cell(DISPATCH).get();
    // SAFETY: the runtime passes `count` packets, and the data that `adopt` registered.
    unsafe {
        if listeners.is_none()
            && count == 1
            && !timings::may_know((*packets.cast::<Packet>()).completion_signal())
        {
            return write(packets, count);
        }
        rewrite(packets.cast(), count as usize, index, queue.cast(), write, listeners);
    }
}

#[inline(never)]
unsafe fn rewrite(
    packets: *const Packet,
    count: usize,
    index: u64,
    queue: *const Queue,
    write: Writer,
    listeners: Option<&'static Listeners>,
) {
    // SAFETY: as in `on_packets`. The reference is borrowed, not owned.
    let (packets, queue) = unsafe {
        (std::slice::from_raw_parts(packets, count), ManuallyDrop::new(Arc::from_raw(queue)))
    };
    let (thread, mut output) = (crate::thread::current(), launch::Packets::new());
    for (packet, index) in packets.iter().zip(index..) {
        let length = output.len();
        let launched = listeners.and_then(|listeners| {
            contain(|| {
                let launcher = reservation::other_launcher(thread, &queue, index);
                let Some(sizes) = dispatch_sizes(packet) else { return false };
                let arrival =
                    launch::Arrival { queue: &queue, packet, sizes, launcher: launcher.as_deref() };
                launch::launch(thread, listeners, arrival, &mut output)
            })
        });
        if launched != Some(true) {
            timings::forget(packet.completion_signal());
            output.truncate(length);
            output.push(*packet);
        }
    }
    // SAFETY: these are whole packets. The runtime keeps only one call's overflow, so there is one call.
    unsafe { write(output.as_ptr().cast(), output.len() as u64) };
}

/// The workgroup and the grid, if the packet is a dispatch.
#[inline]
fn dispatch_sizes(packet: &Packet) -> Option<[[u32; 3]; 2]> {
    match packet.meaning() {
        Meaning::Dispatch { workgroup, grid } => Some([workgroup, grid]),
        Meaning::NoKernel => None,
        Meaning::Unknown => {
            UNKNOWN_PACKETS.fetch_add(1, Relaxed);
            let header = packet.0[0] as u32;
            warn_once!(
                "a packet of unknown type ({header:#010x}) is passed on untraced; a newer profiler may know it"
            );
            None
        }
    }
}

pub(super) fn report_unknown_packets() {
    if let count @ 1.. = UNKNOWN_PACKETS.swap(0, Relaxed) {
        warn(format_args!("{count} packets of unknown type were passed on untraced"));
    }
}
