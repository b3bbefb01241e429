//! Every 64 bytes give one sample, valid or not, whatever code and dispatches are known.
#![no_main]

use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, Format, RingSlot, SAMPLE_SIZE};
use rocprof_pcs::{DispatchIds, Method};

/// Code objects as start, end and delta; dispatches as ring index and end; and the samples.
type Input<'a> = (Vec<(u64, u64, u64)>, Vec<(u8, Option<u64>)>, &'a [u8]);

libfuzzer_sys::fuzz_target!(|input: Input| {
    let (objects, launches, raw) = input;
    let mut code = CodeMap::default();
    for (id, (start, end, delta)) in (1..).zip(objects) {
        code.insert(id, start..end, delta);
    }
    let mut dispatches = Dispatches::default();
    for (dispatch_id, (index, end)) in (1..).zip(launches) {
        let slot = RingSlot::new(0, index.into());
        dispatches.submitted(slot, DispatchIds { dispatch_id, ..DispatchIds::default() });
        end.into_iter().for_each(|end| dispatches.completed(slot, dispatch_id, end));
    }
    for architecture in ["gfx942", "gfx950", "gfx1201"] {
        for method in [Method::HostTrap, Method::Stochastic] {
            let mut batch = Batch::new(Format::new(architecture, method).unwrap());
            let rest = batch.parse(raw, &code, &dispatches);
            batch.decide(&dispatches, 0);
            let count = batch.samples().count() + batch.invalid() as usize;
            assert_eq!(count * SAMPLE_SIZE + rest.len(), raw.len());
        }
    }
});
