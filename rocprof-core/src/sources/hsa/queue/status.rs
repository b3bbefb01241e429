//! What the queues hold just now, whether or not anybody traces them.

use super::registry;
use crate::agent::Agent;
use crate::code::Kernel;
use crate::engine::thread;
use crate::sources::hsa::code;

/// A look at one queue.
#[derive(Clone, Copy, Debug)]
pub struct QueueStatus {
    /// Its GPU.
    pub agent: &'static Agent,
    /// The runtime's id of it.
    pub id: u64,
    /// Whether packets can be added to it.
    pub is_proxy: bool,
    /// How many packets the GPU has yet to take.
    pub waiting: u64,
    /// The last kernel that the GPU took, which may have finished.
    pub latest: Option<Kernel>,
}

/// The queues that were made since we came, or have been traced.
pub fn queues() -> Vec<QueueStatus> {
    /// How many barriers and other packets are passed over.
    const LOOK_BACK: u64 = 8;
    let status = |queue: &std::sync::Arc<super::Queue>| {
        let state = queue.state.lock();
        let ring = state.ring.as_ref()?;
        let read = ring.read_index();
        let taken = (read.saturating_sub(LOOK_BACK)..read).rev().filter(|it| !ring.is_lapped(*it));
        let mut addresses = taken.map(|slot| ring.read(slot).0.kernel_object());
        let latest = addresses.find_map(|address| code::find(thread::current(), address));
        let waiting = ring.write_index().saturating_sub(read);
        Some(QueueStatus {
            agent: queue.agent,
            id: queue.id,
            is_proxy: state.proxy.is_some(),
            waiting,
            latest,
        })
    };
    thread::occupy(|| registry::all().iter().filter_map(status).collect())
}
