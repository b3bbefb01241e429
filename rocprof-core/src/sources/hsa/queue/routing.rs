//! Whether a new queue gets a proxy or is traced in place.
#![forbid(unsafe_code)]

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::warn_once;
use rocprof_schema::Domain;

use super::ring::Ring;
use crate::agent::Agent;
use crate::engine::component::Launches;
use crate::engine::context;
use crate::service;

const ROUTE_VARIABLE: &str = "ROCPROFILER_QUEUE_INTERPOSITION";
/// From this `gfx_target_version` on, a second ring describes each packet again.
const FIRST_WITH_METADATA: u32 = 120_500;

static CONTEXTS_COME_FIRST: AtomicBool = AtomicBool::new(false);
static CONTEXTS_COME_LATER: AtomicBool = AtomicBool::new(false);
static PACKETS_EXPECTED: AtomicBool = AtomicBool::new(false);

/// Promises that every context is registered before the first queue is made, so that no queue needs
/// a proxy for the sake of a later one.
pub fn contexts_precede_queues() {
    CONTEXTS_COME_FIRST.store(true, Relaxed);
}

/// Says that a tool may attach at any time, in spite of that.
pub fn expect_later_contexts() {
    CONTEXTS_COME_LATER.store(true, Relaxed);
}

/// Says that the program holds a service that adds packets, so that every queue gets a proxy.
pub extern "C" fn expect_added_packets() {
    PACKETS_EXPECTED.store(true, Relaxed);
}

/// Whether the user has asked for kernels to be traced in place, or not to be.
fn chosen_in_place() -> Option<bool> {
    let text = std::env::var(ROUTE_VARIABLE).ok()?;
    match text.trim().to_ascii_lowercase().as_str() {
        "" => None,
        "0" | "off" | "false" | "no" | "n" | "f" => Some(false),
        "1" | "on" | "true" | "yes" | "y" | "t" => Some(true),
        _ => {
            warn_once!("{ROUTE_VARIABLE}={text:?} is ignored; set it to 0 or 1");
            None
        }
    }
}

pub(super) fn kernels_may_be_traced() -> bool {
    !CONTEXTS_COME_FIRST.load(Relaxed)
        || CONTEXTS_COME_LATER.load(Relaxed)
        || context::any_wants(Domain::Dispatch)
}

pub(super) fn needs_proxy() -> bool {
    service::all().any(|plug| plug.needs.launches == Launches::Surrounded)
        || match chosen_in_place() {
            Some(in_place) => !in_place && kernels_may_be_traced(),
            None => PACKETS_EXPECTED.load(Relaxed) && !CONTEXTS_COME_FIRST.load(Relaxed),
        }
}

/// Whether editing its packets rests on more than the HSA specification promises.
pub(super) fn is_risky_in_place(gpu: &Agent, ring: &Ring) -> bool {
    (ring.is_on_device() || gpu.target_version() >= FIRST_WITH_METADATA)
        && chosen_in_place().is_none()
        && context::any_wants(Domain::Dispatch)
}
