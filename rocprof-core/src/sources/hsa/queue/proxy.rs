//! A queue whose packets we copy to the GPU's, so that services can add their own.
//!
//! The runtime's intercept queue serves only as a shell: it gives the program a ring in host memory
//! and a handle that every queue function takes. Its doorbell is replaced, so the runtime never copies
//! a packet. Its own copying overruns a buffer, aborts or stalls once the program is far ahead.

use std::collections::{BTreeMap, VecDeque};
use std::ptr::null_mut;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;

use super::ring::Ring;
use crate::runtime::{Packet, Runtime};
use crate::sources::hsa::launch::Packets;
use crate::sources::hsa::timings;

pub(super) struct Proxy {
    hardware: Ring,
    /// The doorbell that the runtime gave the shell.
    pub(super) original_doorbell: hsa_signal_t,
    /// The rest of a replacement for which the GPU's ring had no room.
    unsent: VecDeque<Packet>,
}

impl Proxy {
    /// Finds the queue beneath `shell`, which the runtime shows only to a callback packet.
    ///
    /// # Safety
    /// `shell` must be the ring of a new intercept queue, which nobody else knows.
    pub(super) unsafe fn beneath(runtime: &'static Runtime, shell: &Ring) -> Option<Self> {
        unsafe extern "C-unwind" fn note(
            packet: *const amd_aql_intercept_marker_t,
            hardware: *mut hsa_queue_t,
            _: u64,
        ) {
            // SAFETY: the packet is the one below, and its cell is freed only after this call.
            unsafe {
                (*((*packet).user_data[0] as *const AtomicPtr<_>)).store(hardware, Relaxed);
            }
        }

        let found = Box::new(AtomicPtr::<hsa_queue_t>::new(null_mut()));
        shell.write(0, Packet::callback(note, [&raw const *found as u64, 0, 0, 0, 0, 0]));
        shell.set_write_index(1);
        shell.ring(0);
        let hardware = found.load(Relaxed);
        if hardware.is_null() {
            // Inside another tool's interceptor, the runtime leaves the packet to a thread of its own.
            rocprof_os::leak(found);
            return None;
        }
        shell.set_write_index(0);
        shell.set_read_index(0);
        // SAFETY: the shell owns the queue beneath, and is alive.
        let (hardware, original_doorbell) =
            unsafe { (Ring::new(runtime, hardware), (*shell.raw()).doorbell_signal) };
        Some(Self { hardware, original_doorbell, unsent: VecDeque::new() })
    }

    /// Copies the written packets of `shell` before the slot `limit`. Returns whether some have to
    /// wait for room; they stay in the shell, whose producers then wait as they would for the GPU.
    pub(super) fn pump(
        &mut self,
        shell: &Ring,
        replacements: &mut BTreeMap<u64, Packets>,
        limit: u64,
    ) -> bool {
        let (first, mut next) = (self.hardware.write_index(), shell.read_index());
        let (mut written, full) = (first, self.hardware.read_index() + self.hardware.size() - 1);
        let Self { hardware, unsent, .. } = self;
        // It returns false if there is no room.
        let mut send = |packet: &Packet| {
            let has_room = written < full;
            // SAFETY: whoever made a callback packet vouched for it.
            if has_room && !unsafe { packet.run_if_callback(hardware.raw(), written) } {
                hardware.write(written, *packet);
                written += 1;
            }
            has_room
        };
        while unsent.pop_front_if(|packet| send(packet)).is_some() {}
        let is_waiting = loop {
            if !unsent.is_empty() {
                break true;
            }
            let Some((packet, true)) = (next < limit).then(|| shell.read(next)) else {
                break false;
            };
            let replacement = replacements.get(&next);
            if replacement.is_none() {
                timings::forget(packet.completion_signal());
            }
            let packets = replacement.map_or(std::slice::from_ref(&packet), Vec::as_slice);
            match packets.iter().take_while(|packet| send(packet)).count() {
                0 => break true,
                sent => unsent.extend(&packets[sent..]),
            }
            replacements.remove(&next);
            shell.invalidate(next);
            next += 1;
        };
        shell.set_read_index(next);
        if written > first {
            self.hardware.set_write_index(written);
            self.hardware.ring(written - 1);
        }
        is_waiting
    }
}
