//! AQL packets.

use hsa_sys::*;

const BARRIER_BIT: u64 = 1 << HSA_PACKET_HEADER_BARRIER.0;
const SYSTEM_FENCES: u32 = HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCACQUIRE_FENCE_SCOPE.0
    | HSA_FENCE_SCOPE_SYSTEM.0 << HSA_PACKET_HEADER_SCRELEASE_FENCE_SCOPE.0;

/// ROCr calls a callback packet an intercept marker.
const CALLBACK: u32 = HSA_PACKET_TYPE_VENDOR_SPECIFIC.0 | AMD_AQL_FORMAT_INTERCEPT_MARKER << 16;

type PacketCallback =
    unsafe extern "C-unwind" fn(*const amd_aql_intercept_marker_t, *mut hsa_queue_t, u64);

/// The 64 bytes of an AQL packet, as little-endian words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct Packet(pub [u64; 8]);

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Dispatch,
    NoKernel,
    Unknown,
}

/// The words of a dispatch that hold its sizes.
#[derive(Clone, Copy)]
pub(crate) struct Sizes([u64; 4]);

impl Sizes {
    /// The workgroup and the grid.
    #[inline(always)]
    pub(crate) fn extents(self) -> [[u32; 3]; 2] {
        let [first, second, third, _] = self.0;
        let half = |word: u64, shift: u32| u32::from((word >> shift) as u16);
        let workgroup = [half(first, 32), half(first, 48), half(second, 0)];
        if u32::from(first as u8) != HSA_PACKET_TYPE_VENDOR_SPECIFIC.0 {
            return [workgroup, [(second >> 32) as u32, third as u32, (third >> 32) as u32]];
        }
        std::hint::cold_path();
        // An extended dispatch counts clusters of workgroups.
        let clusters = [(second >> 32) as u32, half(third, 0), half(third, 16)];
        let size = |axis: usize| u32::from((third >> (32 + 8 * axis)) as u8) * workgroup[axis];
        [workgroup, [0, 1, 2].map(|axis| clusters[axis].saturating_mul(size(axis)))]
    }

    /// Scratch bytes for each work-item, and LDS bytes for each workgroup.
    #[inline(always)]
    pub(crate) fn segments(self) -> (u32, u32) {
        (self.0[3] as u32, (self.0[3] >> 32) as u32)
    }
}

impl Packet {
    /// A barrier that waits for all earlier packets of its queue and for `dependency`, then signals
    /// `completion`. Either may be the null signal.
    pub(crate) fn barrier(dependency: hsa_signal_t, completion: hsa_signal_t) -> Self {
        let header = u64::from(HSA_PACKET_TYPE_BARRIER_AND.0) | BARRIER_BIT;
        Self([header, dependency.handle, 0, 0, 0, 0, 0, completion.handle])
    }

    /// The same packet, acquiring and releasing at system scope, so that the host sees what came before.
    /// It must have had no fences.
    #[must_use]
    pub(crate) fn with_system_fences(mut self) -> Self {
        self.0[0] |= u64::from(SYSTEM_FENCES);
        self
    }

    /// The same packet, starting only when all earlier packets of its queue have finished.
    #[must_use]
    pub fn after_earlier_packets(mut self) -> Self {
        self.0[0] |= BARRIER_BIT;
        self
    }

    /// A packet that no GPU sees. Instead `callback` is told the queue and the index of the packet that
    /// follows it, before the GPU can see that.
    pub fn callback(callback: PacketCallback, [a, b, c, d, e, f]: [u64; 6]) -> Self {
        Self([CALLBACK.into(), callback as usize as u64, a, b, c, d, e, f])
    }

    /// Returns whether it is a callback packet.
    ///
    /// # Safety
    /// If so, its callback must be fit to be called with its data and this queue.
    pub(crate) unsafe fn run_if_callback(&self, queue: *mut hsa_queue_t, index: u64) -> bool {
        let is_callback = self.0[0] as u32 & 0x00ff_00ff == CALLBACK;
        let packet = std::ptr::from_ref(self).cast::<amd_aql_intercept_marker_t>();
        // SAFETY: a callback packet has that layout, and the caller vouches for the callback.
        unsafe {
            if is_callback && let Some(callback) = (*packet).callback {
                callback(packet, queue, index);
            }
        }
        is_callback
    }

    #[inline(always)]
    pub(crate) fn waits_for_earlier(&self) -> bool {
        self.0[0] & BARRIER_BIT != 0
    }

    /// A dispatch whose header the GPU has cleared, as it must have been.
    pub(crate) fn with_dispatch_header(mut self) -> Self {
        self.0[0] = self.0[0] & !0xff | u64::from(HSA_PACKET_TYPE_KERNEL_DISPATCH.0);
        self
    }

    #[inline(always)]
    pub(crate) fn completion_signal(&self) -> hsa_signal_t {
        hsa_signal_t { handle: self.0[7] }
    }

    pub(crate) fn signalling(mut self, signal: hsa_signal_t) -> Self {
        self.0[7] = signal.handle;
        self
    }

    pub(crate) fn kernel_object(&self) -> u64 {
        self.0[4]
    }

    /// The signal that a dispatch waits for before it starts. Only an extended one can have any.
    pub(crate) fn dependency(&self) -> hsa_signal_t {
        let is_extended = u32::from(self.0[0] as u8) == HSA_PACKET_TYPE_VENDOR_SPECIFIC.0;
        hsa_signal_t { handle: if is_extended { self.0[6] } else { 0 } }
    }

    /// It must be a dispatch.
    #[inline(always)]
    pub(crate) fn sizes(&self) -> Sizes {
        let [first, second, third, segments, ..] = self.0;
        Sizes([first, second, third, segments])
    }

    #[inline]
    pub(crate) fn is_dispatch(&self) -> bool {
        self.meaning() == Meaning::Dispatch
    }

    #[inline(always)]
    pub(crate) fn meaning(&self) -> Meaning {
        let kind = hsa_packet_type_t(u32::from(self.0[0] as u8));
        if kind == HSA_PACKET_TYPE_KERNEL_DISPATCH {
            return Meaning::Dispatch;
        }
        std::hint::cold_path();
        match (kind, (self.0[0] >> 16) as u8) {
            // An extended dispatch.
            (HSA_PACKET_TYPE_VENDOR_SPECIFIC, 3 | 4) => Meaning::Dispatch,
            // A PM4 buffer, a barrier on a value, and another interceptor's callback packet.
            (HSA_PACKET_TYPE_VENDOR_SPECIFIC, 1 | 2 | 0xfe) => Meaning::NoKernel,
            (
                HSA_PACKET_TYPE_BARRIER_AND
                | HSA_PACKET_TYPE_BARRIER_OR
                | HSA_PACKET_TYPE_AGENT_DISPATCH,
                _,
            ) => Meaning::NoKernel,
            _ => Meaning::Unknown,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extended_dispatch_has_its_grid_in_work_items() {
        let packet = Packet([
            3 << 16 | 64 << 32 | 2 << 48,
            1 | 10 << 32,
            3 | 1 << 16 | 4 << 32 | 2 << 40 | 1 << 48,
            0,
            0,
            0,
            0,
            0,
        ]);
        assert_eq!(packet.meaning(), Meaning::Dispatch);
        assert_eq!(packet.sizes().extents(), [[64, 2, 1], [2560, 12, 1]]);
    }

    #[test]
    fn only_an_extended_dispatch_has_a_dependency() {
        let dependency = |header| Packet([header, 0, 0, 0, 0, 0, 77, 0]).dependency().handle;
        assert_eq!([3 << 16, HSA_PACKET_TYPE_KERNEL_DISPATCH.0.into()].map(dependency), [77, 0]);
    }

    #[test]
    fn other_packets_are_told_from_unknown_ones() {
        assert_eq!(
            Packet::barrier(hsa_signal_t::default(), hsa_signal_t::default()).meaning(),
            Meaning::NoKernel
        );
        assert_eq!(Packet([77 << 16, 0, 0, 0, 0, 0, 0, 0]).meaning(), Meaning::Unknown);
    }
}
