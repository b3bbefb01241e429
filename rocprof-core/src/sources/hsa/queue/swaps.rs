//! The signals of ours that stand in a ring.
//!
//! A producer may fill its ring once and then write only headers. Its next packet at a position then
//! inherits the signal that we put there, and has to get its own back.

use std::sync::Arc;

use hsa_sys::hsa_signal_t;

use super::ring::Ring;
use super::{Queue, State, registry};
use crate::runtime::{Packet, Signal};
use crate::sources::hsa::AddressMap;

#[derive(Default)]
pub(in crate::sources::hsa) struct Swaps {
    /// Those that take the place of no signal. They live as long as the queue.
    pooled: AddressMap<()>,
    /// By position in the ring: those that take the place of the program's.
    relayed: AddressMap<Swap>,
}

#[derive(Clone, Copy)]
struct Swap {
    slot: u64,
    ours: hsa_signal_t,
    program: hsa_signal_t,
}

impl Swaps {
    pub(in crate::sources::hsa) fn add_pooled(&mut self, ours: Signal) {
        self.pooled.insert(ours.0.handle, ());
    }

    pub(super) fn is_empty(&self) -> bool {
        self.relayed.is_empty()
    }

    /// Gives the packet that was just found in `slot` the signal that its producer meant, without hints.
    #[inline(always)]
    pub(super) fn undo_inherited(&mut self, ring: &Ring, slot: u64, packet: &mut Packet) {
        #[inline(never)]
        fn undo(swaps: &mut Swaps, ring: &Ring, slot: u64, packet: &mut Packet) {
            let found = packet.completion_signal();
            let swap = swaps.relayed.remove(&ring.position(slot));
            let meant = match swap {
                Some(swap) if swap.ours == found => swap.program,
                _ if swaps.pooled.contains_key(&found.handle) => hsa_signal_t::default(),
                // One of the hints turns the times off.
                _ if found != Signal::without_hints(found) => Signal::without_hints(found),
                _ => return,
            };
            ring.swap_signal(slot, found, meant);
            *packet = packet.signalling(meant);
        }

        if packet.completion_signal().handle != 0 || !self.relayed.is_empty() {
            undo(self, ring, slot, packet);
        }
    }
}

impl State {
    /// Puts `ours` in place of the program's signal in `slot`, unless the GPU has passed that.
    pub(in crate::sources::hsa) fn swap(
        &mut self,
        slot: u64,
        program: hsa_signal_t,
        ours: Signal,
    ) -> bool {
        let ring = self.ring.as_ref().filter(|ring| ring.swap_signal(slot, program, ours.0));
        let swap = Swap { slot, ours: ours.0, program };
        ring.map(|ring| self.swaps.relayed.insert(ring.position(slot), swap)).is_some()
    }
}

impl Queue {
    /// Puts the program's signal back after its kernel. If the position has been reserved again, that
    /// is left to the thread that rings for it.
    pub(in crate::sources::hsa) fn unswap(self: &Arc<Self>, slot: u64) {
        let mut state = self.state.lock();
        let State { ring: Some(ring), swaps, .. } = &mut *state else { return };
        let position = ring.position(slot);
        let swap = swaps.relayed.get(&position).filter(|swap| swap.slot == slot);
        if let Some(&Swap { ours, program, .. }) = swap.filter(|_| !ring.is_lapped(slot)) {
            ring.replace_signal(slot, ours, program);
            swaps.relayed.remove(&position);
        }
        let is_last = swaps.is_empty();
        drop(state);
        if is_last && !registry::is_listening() {
            registry::follow_listeners();
        }
    }
}
