//! The program's queues, and the routes by which we come to see their packets.

mod claims;
pub(super) mod cooperative;
mod creation;
mod doorbell;
mod fast_path;
mod intercept;
mod launcher;
mod patience;
mod proxy;
mod registry;
mod ring;
mod routing;
mod status;
mod swaps;

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicU64;

use claims::Claims;
pub(super) use creation::{Request, hooks};
pub(crate) use doorbell::count_missed_kernels;
pub(super) use doorbell::hooks as doorbell_hooks;
use hsa_sys::*;
pub(super) use launcher::Launcher;
use patience::Patience;
use proxy::Proxy;
pub(crate) use registry::{ThreadQueues, follow_listeners};
pub(super) use registry::{
    close_all, identify, leave_alone, needs_hooks, start_afresh, while_shutting_down,
};
use ring::Ring;
pub(super) use ring::Sight;
use rocprof_schema::Domain;
pub use routing::{contexts_precede_queues, expect_added_packets, expect_later_contexts};
use rustix_futex_sync::Mutex;
pub use status::{QueueStatus, queues};
use swaps::Swaps;

use super::completion::Hub;
use super::in_flight::InFlight;
use super::launch::Packets;
use crate::agent::Agent;
use crate::runtime::{Packet, Runtime, Signal, forward};

pub(super) const DISPATCH: usize = Domain::Dispatch.first_index();

pub(super) struct Queue {
    pub(super) runtime: &'static Runtime,
    pub(super) agent: &'static Agent,
    pub(super) hub: &'static Hub,
    pub(super) handle: hsa_agent_t,
    pub(super) id: u64,
    pub(super) size: u32,
    pub(super) route: Route,
    address: usize,
    doorbell: hsa_signal_t,
    /// The doorbell's handle, until another queue may have that.
    published_as: AtomicU64,
    /// No tool's code runs under this lock, and no buffer is written. Each launch takes it twice, and
    /// the standard library's would spend most of that time on poisoning.
    pub(super) state: Mutex<State>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Route {
    /// The GPU reads the program's ring, in which we replace completion signals.
    InPlace,
    /// We copy the program's packets to the GPU's ring.
    Proxy,
    /// Another tool has made it an intercept queue, and the runtime shows us what that tool passes on.
    Intercepted,
    /// It holds no AQL packets.
    LeftAlone,
}

#[derive(Default)]
pub(super) struct State {
    pub(super) exchange: Exchange,
    /// The ring that the program writes to, if we read it and the runtime is not freeing it.
    ring: Option<Ring>,
    proxy: Option<Proxy>,
    /// Where packets are copied to the GPU: what goes in place of the packet of a slot.
    replacements: BTreeMap<u64, Packets>,
    claims: Claims<Launcher>,
    patience: Patience,
    pub(super) swaps: Swaps,
    /// Whether the forwarding thread has it on its list.
    tended: bool,
    /// The last slot that was seen to wait for all before it.
    last_barrier: u64,
    /// It is known if we saw the queue made.
    priority: Option<hsa_amd_queue_priority_t>,
    /// Whether we rely on its timestamps.
    timed: bool,
}

/// Where the launching threads and the completion thread hand dispatches to each other.
#[derive(Default)]
#[allow(clippy::vec_box, reason = "they are large, and move often")]
pub(super) struct Exchange {
    pub(super) launched: Vec<Box<InFlight>>,
    pub(super) spare: Vec<Box<InFlight>>,
    /// The highest slot of any dispatch, and whether a lower one has been launched after it.
    pub(super) highest_slot: u64,
    pub(super) disordered: bool,
    pub(super) watched: bool,
    pub(super) closed: bool,
    /// Those whose signal the GPU may have been given without our knowing, oldest first.
    pub(super) suspect: VecDeque<Box<InFlight>>,
}

impl Exchange {
    /// Keeps the dispatch from being used again until many more have come here.
    #[cold]
    pub(super) fn quarantine(&mut self, dispatch: Box<InFlight>) {
        const LENGTH: usize = 1024;
        self.suspect.push_back(dispatch);
        let is_full = self.suspect.len() > LENGTH;
        self.spare.extend(self.suspect.pop_front_if(|_| is_full));
    }
}

impl State {
    /// On a queue that is traced in place: its read index, and the last slot that waits for all before it.
    pub(super) fn progress(&self) -> Option<(u64, u64)> {
        let ring = self.ring.as_ref().filter(|_| self.proxy.is_none())?;
        Some((ring.read_index(), self.last_barrier))
    }

    /// Whether the packet of `slot` has yet to be copied to the GPU.
    pub(super) fn is_unsent(&self, slot: u64) -> bool {
        self.ring.as_ref().is_none_or(|ring| ring.read_index() <= slot)
    }

    /// Has `packets` copied in place of that of `slot`.
    pub(super) fn replace(&mut self, slot: u64, packets: Packets) {
        self.replacements.insert(slot, packets);
    }

    /// See [`Ring::attach`].
    pub(super) fn attach(&self, slot: u64, ours: Signal) -> bool {
        self.ring.as_ref().is_some_and(|ring| ring.attach(slot, ours))
    }

    /// Tells the owners of callback packets which slot their kernel has.
    pub(super) fn run_callbacks(&self, callbacks: &[Packet], slot: u64) {
        let Some(ring) = &self.ring else { return };
        for packet in callbacks {
            // SAFETY: whoever made a callback packet vouched for it.
            unsafe { packet.run_if_callback(ring.raw(), slot) };
        }
    }

    /// Passes on a doorbell that the program rings, if any, and what was held back, as far as claims
    /// allow. Returns whether something is left for the forwarding thread.
    #[inline(always)]
    fn release(&mut self, asked: Option<u64>) -> bool {
        let (Some(ring), value) = (&self.ring, self.claims.ring(asked)) else { return false };
        match (&mut self.proxy, value) {
            (None, None) => {}
            (None, Some(value)) => ring.ring(value),
            (Some(proxy), _) => {
                let limit = self.claims.limit().unwrap_or_else(|| ring.write_index());
                if proxy.pump(ring, &mut self.replacements, limit) {
                    return true;
                }
            }
        }
        self.claims.held().is_some()
    }

    fn arm(&mut self, runtime: &Runtime) {
        let Some(ring) = self.ring.as_ref().filter(|_| !self.exchange.closed) else { return };
        if !std::mem::replace(&mut self.timed, true) && !ring.is_timed() {
            // SAFETY: the queue is alive.
            unsafe {
                forward!(runtime.amd, hsa_amd_profiling_set_profiler_enabled_fn(ring.raw(), 1));
                // The GPU reads that setting at a queue's first kernel, and again only when the driver
                // maps the queue anew, as it does for any priority.
                if let Some(priority) = self.priority.filter(|_| ring.write_index() > 0) {
                    forward!(runtime.amd, hsa_amd_queue_set_priority_fn(ring.raw(), priority));
                }
            }
        }
        self.claims.arm(ring.write_index());
    }

    /// Returns what must be dropped outside the lock.
    #[must_use]
    fn disarm(&mut self) -> impl Sized + use<> {
        // A producer that does not rewrite its signals must get them back first.
        let given_up =
            (self.swaps.is_empty() || self.exchange.closed).then(|| self.claims.disarm());
        self.release(None);
        given_up
    }
}
