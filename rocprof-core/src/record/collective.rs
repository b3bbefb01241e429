//! Records of communication. The C interface has only the calls.

use std::ops::RangeInclusive;

use rocprof_schema::{CollectiveOperation, getters};

use super::activity::timed;
use super::{CorrelationId, Shown};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Head {
    pub(crate) operation: CollectiveOperation,
}

/// One rank's part in a collective, or a send or a receive. Its times are those of the call, which only
/// asks for the work; the GPU's are in the records of its kernels.
///
/// It is reported when its kernels have been launched: in a group, at the group's end.
#[derive(Clone, Copy, Debug)]
pub struct CollectiveRecord {
    pub(crate) head: Head,
    pub(crate) correlation: CorrelationId,
    pub(crate) thread_id: u64,
    pub(crate) start: u64,
    pub(crate) end: u64,
    pub(crate) bytes: u64,
    pub(crate) communicator: u64,
    pub(crate) sequence: u64,
    pub(crate) rank: u32,
    pub(crate) ranks: u32,
    pub(crate) peer: Option<u32>,
    pub(crate) kernels: u32,
    pub(crate) dispatch_ids: [u64; 2],
    pub(crate) stream_id: u64,
}

timed!(CollectiveRecord);

impl CollectiveRecord {
    getters! {
        /// What kind of communication it is.
        action: CollectiveOperation = head.operation;
        /// The size of the larger of its buffers, which is what rccl-tests divide by the time.
        bytes: u64 = bytes;
        /// The same number on each rank of the communicator, or 0 if its creation was not seen.
        communicator: u64 = communicator;
        /// How many collectives the communicator has had before, which is also the same on each rank.
        /// Sends to one peer are counted apart, and so are receives from one.
        sequence: u64 = sequence;
        /// The caller's rank in the communicator.
        rank: u32 = rank;
        /// The size of the communicator.
        ranks: u32 = ranks;
        /// The root, or the other rank of a send or a receive.
        peer: Option<u32> = peer;
        /// The HIP stream, or 0 for the default stream.
        stream_id: u64 = stream_id;
        /// How many traced kernels do its work. Those of a group may do that of several.
        kernels: u32 = kernels;
    }

    /// The dispatch ids of the first and the last of those kernels, if there are any.
    pub fn dispatch_ids(&self) -> Option<RangeInclusive<u64>> {
        (self.kernels > 0).then(|| self.dispatch_ids[0]..=self.dispatch_ids[1])
    }
}

impl Shown for CollectiveRecord {
    fn for_c(&self) -> impl Sized {}
}
