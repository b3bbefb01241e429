use proptest::prelude::*;
use rocprof_pcs::parse::{Batch, CodeMap, Dispatches, Owner, RingSlot};
use rocprof_pcs::{DispatchIds, Method, Pc};

use crate::raw::{Raw, parse};

fn ids(dispatch_id: u64) -> DispatchIds {
    DispatchIds { dispatch_id, correlation_id: dispatch_id + 100, external_id: dispatch_id + 200 }
}

fn locate(code: &CodeMap, address: u64) -> (u64, u64) {
    let Pc { code_object_id, offset } =
        Raw { address, ..Raw::default() }.sample("gfx942", Method::HostTrap, code).pc;
    (code_object_id, offset)
}

#[test]
fn reused_addresses_belong_to_the_code_object_loaded_now() {
    let mut code = CodeMap::default();
    code.insert(1, 0x5000..0x6000, 0x5000);
    code.insert(2, 0x6000..0x7000, 0x4000);
    assert_eq!(
        [0x4fff, 0x5000, 0x5fff].map(|at| locate(&code, at)),
        [(0, 0x4fff), (1, 0), (1, 0xfff)]
    );
    assert_eq!([0x6000, 0x7000].map(|at| locate(&code, at)), [(2, 0x2000), (0, 0x7000)]);
    code.remove(1);
    assert_eq!(locate(&code, 0x5800), (0, 0x5800));
    code.insert(3, 0x5800..0x6800, 0x5800);
    assert_eq!(
        [0x5800, 0x6400, 0x6900].map(|at| locate(&code, at)),
        [(3, 0), (3, 0xc00), (0, 0x6900)]
    );
}

#[test]
fn a_slot_reused_under_a_running_kernel_waits_for_its_end() {
    let (slot, mut table) = (RingSlot::new(3, 9), Dispatches::default());
    table.submitted(slot, ids(1));
    table.submitted(slot, ids(2));
    let raw = Raw { doorbell: 3, index: 9, timestamp: 90_000, ..Raw::default() }.bytes();
    let mut batch = parse("gfx942", Method::HostTrap, &raw.repeat(3), &CodeMap::default(), &table);
    let dispatch_ids = |batch: &Batch| {
        batch.samples().map(|sample| sample.dispatch.dispatch_id).collect::<Vec<_>>()
    };
    batch.decide(&table, 3);
    assert_eq!(dispatch_ids(&batch), []);
    batch.decide(&table, 2);
    assert_eq!(
        dispatch_ids(&batch),
        [1],
        "past the limit, a sample goes to the kernel that still seems to run"
    );
    batch.clear();

    table.completed(slot, 2, 100_000);
    assert!(!table.forget(slot, 2), "the undecided sample may be its own");
    table.completed(slot, 1, 50_000);
    assert_eq!(table.owner(slot, 50_000), Owner::Known(ids(1)));
    batch.decide(&table, 3);
    assert_eq!(dispatch_ids(&batch), [2, 2]);
    assert!(table.forget(slot, 2) && table.forget(slot, 1));
    assert_eq!(table.owner(slot, 90_000), Owner::Unknown);
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(64))]

    /// The parser remembers each queue's last sample, and reuses a batch's records. Neither may show.
    #[test]
    fn a_sample_does_not_depend_on_those_before_it(
        samples in prop::collection::vec((0..12u64, 0..10u32, 0..3u32, 0..20_000u64, any::<[u32; 3]>()), 100),
        architecture in prop::sample::select(&["gfx942", "gfx950", "gfx1200"][..]),
    ) {
        let (mut code, mut table) = (CodeMap::default(), Dispatches::default());
        for (id, addresses) in (1..).zip([2..4, 4..5, 8..10]) {
            code.insert(id, addresses, id);
        }
        for (id, (doorbell, index)) in (1..).zip([(0, 0), (0, 1), (1, 0), (8, 0), (9, 1), (9, 1)]) {
            table.submitted(RingSlot::new(doorbell, index), ids(id));
            table.completed(RingSlot::new(doorbell, index), id, 10_000);
        }
        let raws: Vec<_> = samples.into_iter().map(|(address, doorbell, index, timestamp, snapshots)| {
            Raw { address, doorbell, index, timestamp, snapshots, hardware_id: snapshots[2] }.bytes()
        }).collect();
        let alone = |raw: &Vec<u8>| parse(architecture, Method::Stochastic, raw, &code, &table);
        let mut together = alone(&raws[50..].concat());
        together.clear();
        together.parse(&raws.concat(), &code, &table);
        let each: Vec<_> = raws.iter().map(alone).collect();
        prop_assert!(together.records().eq(each.iter().flat_map(Batch::records)));
        prop_assert_eq!(together.invalid(), each.iter().map(Batch::invalid).sum::<u64>());
    }

    /// Completions come in any order, and a sample is never given to the wrong dispatch meanwhile.
    #[test]
    fn wrapped_rings_never_give_a_wrong_answer(
        doorbells in prop::collection::vec(0..3u64, 60),
        order in Just((0..60usize).collect::<Vec<_>>()).prop_shuffle(),
        phase in 0..=5_000u64,
    ) {
        const RING: u64 = 4;
        let (mut table, mut packets) = (Dispatches::default(), [0; 3]);
        let dispatches: Vec<_> = (1..).zip(doorbells).map(|(id, doorbell)| {
            let packet = &mut packets[doorbell as usize];
            *packet += 1;
            let slot = RingSlot::new(doorbell, *packet % RING);
            table.submitted(slot, ids(id));
            (id, slot, *packet * 5_000)
        }).collect();
        for (done, &next) in order.iter().enumerate() {
            let (id, slot, start) = dispatches[next];
            table.completed(slot, id, start + 5_000);
            for &(id, slot, start) in &dispatches {
                match table.owner(slot, start + phase) {
                    Owner::Undecided(_) => prop_assert!(done + 1 < order.len()),
                    owner => prop_assert_eq!(owner, Owner::Known(ids(id))),
                }
            }
        }
    }
}
