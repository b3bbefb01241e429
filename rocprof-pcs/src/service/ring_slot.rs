//! Learns which ring slot a kernel gets, which on a proxy is known only as the packet is copied.
//!
//! An intercept marker, a packet of the runtime's that no GPU sees, has us called at that moment.

use hsa_sys::*;
use rocprof_core::internal::service::{Launch, Packet, runtime};

use super::sampler::Sampler;
use crate::DispatchIds;
use crate::parse::RingSlot;

const DOORBELL_BYTES: u64 = 8;

/// Has [`Sampler::submitted`] called before the GPU can see the kernel.
pub(super) fn learn(launch: &mut Launch<'_>, sampler: &'static Sampler, ids: DispatchIds) {
    let sampler = std::ptr::from_ref(sampler).expose_provenance() as u64;
    let DispatchIds { dispatch_id, correlation_id, external_id } = ids;
    let data = [sampler, dispatch_id, correlation_id, external_id, 0, 0];
    // SAFETY: the data is what the callback expects.
    unsafe { launch.callback_packet(Packet::callback(reached, data)) };
}

/// `queue` is the hardware's, and `packet_id` is the index of the packet after the intercept marker.
unsafe extern "C-unwind" fn reached(
    marker: *const amd_aql_intercept_marker_t,
    queue: *mut hsa_queue_t,
    packet_id: u64,
) {
    let Some(get_info) = runtime().and_then(|runtime| runtime.amd().hsa_amd_queue_get_info_fn)
    else {
        return;
    };
    let mut doorbell_address = 0u64;
    // SAFETY: we are given a live queue and the packet that `learn` made, and the attribute is a u64.
    unsafe {
        if get_info(queue, HSA_AMD_QUEUE_INFO_DOORBELL_ID, (&raw mut doorbell_address).cast())
            != HSA_STATUS_SUCCESS
        {
            return;
        }
        let [sampler, dispatch_id, correlation_id, external_id, ..] = (*marker).user_data;
        let slot = RingSlot::new(
            doorbell_address / DOORBELL_BYTES,
            packet_id % u64::from((*queue).size).max(1),
        );
        let sampler = &*std::ptr::with_exposed_provenance::<Sampler>(sampler as usize);
        let ids = DispatchIds { dispatch_id, correlation_id, external_id };
        rocprof_core::internal::service::contain(|| sampler.submitted((*queue).id, slot, ids));
    }
}
