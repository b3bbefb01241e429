//! Raw PC samples to parse. Neighbours belong to different dispatches, queues and code objects.

use std::hint::black_box;

use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, PORTION, RingSlot};
use rocprof_pcs::{DispatchIds, Method};

/// The GPUs and methods that have a loop of their own.
pub const FORMATS: [(&str, Method); 3] =
    [("gfx942", Method::HostTrap), ("gfx942", Method::Stochastic), ("gfx1201", Method::Stochastic)];

/// As in AMD's own benchmark.
pub const OF_A_LONG_KERNEL: u64 = 8192;
/// So few that they fill the rings.
pub const OF_A_SHORT_KERNEL: u64 = SAMPLES / QUEUES / RING;

/// 4 MiB, the size of the deliveries that AMD's library asks the runtime for.
pub const SAMPLES: u64 = 1 << 16;
const QUEUES: u64 = 4;
const RING: u64 = 1024;
const CODE_OBJECTS: u64 = 16;
const CODE_BYTES: u64 = 1 << 20;

/// The code and the dispatches that the samples name.
pub fn tables() -> (CodeMap, Dispatches) {
    let (mut code, mut dispatches) = (CodeMap::default(), Dispatches::default());
    for id in 1..=CODE_OBJECTS {
        code.insert(id, id * CODE_BYTES..(id + 1) * CODE_BYTES, id * CODE_BYTES);
    }
    for id in 0..QUEUES * RING {
        let ids = DispatchIds { dispatch_id: id + 1, correlation_id: id + 1, external_id: 0 };
        dispatches.submitted(RingSlot::new(id / RING, id % RING), ids);
    }
    (code, dispatches)
}

/// Valid samples from queues that take turns, each running one kernel after another.
pub fn raw_samples(per_kernel: u64) -> Vec<u8> {
    let sample = |number: u64| {
        let noise = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let (queue, packet) = (number % QUEUES, number / QUEUES / per_kernel);
        let address = (1 + (queue + packet) % CODE_OBJECTS) * CODE_BYTES + (noise >> 48) * 4;
        let hardware_id_and_snapshot = noise & !(1 << (32 + 26)) | 1 << 32;
        [address, !0, noise, noise, hardware_id_and_snapshot, noise, number, queue << 32 | packet]
    };
    (0..SAMPLES).flat_map(sample).flat_map(u64::to_le_bytes).collect()
}

/// Parses them all, a portion at a time as the service does.
pub fn parse(batch: &mut Batch, raw: &[u8], (code, dispatches): &(CodeMap, Dispatches)) {
    let parse = |portion| {
        batch.clear();
        batch.parse(portion, code, dispatches);
        black_box(&batch).records().count() as u64
    };
    assert_eq!(black_box(raw).chunks(PORTION).map(parse).sum::<u64>(), SAMPLES);
}
