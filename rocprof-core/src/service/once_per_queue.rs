//! A packet that each of the program's queues has to run once.
#![allow(unsafe_code)]

use std::collections::HashSet;

use super::Launch;
use crate::runtime::Packet;

/// Puts a packet before the first kernel that it sees of each queue.
#[derive(Debug)]
pub struct OncePerQueue {
    packet: Packet,
    served: HashSet<u64>,
}

impl OncePerQueue {
    /// # Safety
    /// The GPU must be able to run `packet` for as long as the runtime is up.
    pub unsafe fn new(packet: Packet) -> Self {
        Self { packet, served: HashSet::new() }
    }

    /// Adds the packet, unless this queue has had it.
    pub fn serve(&mut self, launch: &mut Launch<'_>) {
        if self.served.insert(launch.dispatch().info().queue_id()) {
            // SAFETY: its maker has vouched for the packet.
            unsafe { launch.before(&[self.packet]) };
        }
    }

    /// Whether no queue has had it yet.
    pub fn is_idle(&self) -> bool {
        self.served.is_empty()
    }
}
