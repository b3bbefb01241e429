//! From RCCL's calls to records of collectives.
//!
//! In a group, a call only takes note: communicators are made and kernels launched at the group's end.

use std::cell::{Cell, RefCell};

use rocprof_schema::{CollectiveOperation, Domain, Operation, RuntimeName};

use super::communicators;
use crate::engine::api::{Hook, Hooks, Payload, hooks};
use crate::engine::context::any_wants;
use crate::engine::fault::{guard, guard_rest};
use crate::engine::scope::Begun;
use crate::engine::thread::{self, SourceState, Thread};
use crate::record::collective::Head;
use crate::record::{Call, CollectiveRecord, CorrelationId, Value};
use crate::sources::hip::stream_id;
use crate::sources::hsa::batch::{self, Purpose};

pub(super) static HOOKS: Hooks = hooks!(Collectives, rccl_functions);

/// The bytes of each `ncclDataType_t`.
const ELEMENT_BYTES: [u64; 12] = [1, 1, 4, 4, 8, 8, 2, 4, 8, 2, 1, 1];

#[derive(Default)]
struct Group {
    /// Set during a call of the program's. RCCL's own calls come through its table too.
    is_inside: Cell<bool>,
    depth: Cell<u32>,
    /// Where RCCL will put each new communicator, and the id for that.
    new: RefCell<Vec<(u64, u64)>>,
    /// Each with its communicator's handle.
    asked: RefCell<Vec<(u64, Begun, CollectiveRecord)>>,
    /// The stream and the dispatch id of each kernel.
    kernels: RefCell<Vec<(u64, u64)>>,
}

// SAFETY: it is this source's one state.
unsafe impl SourceState for Group {
    const RUNTIME: RuntimeName = RuntimeName::Rccl;
}

struct Collectives;

impl Hook for Collectives {
    const DOMAIN: Domain = Domain::Rccl;
    const FUNCTIONS: &[&str] = &[];

    /// Communicators and groups are followed for any context that may come, and the rest is counted
    /// for one that is stopped.
    fn is_needed(operation: Operation) -> bool {
        action_of(operation).is_none() || any_wants(Domain::Collective)
    }

    unsafe fn around(
        operation: Operation,
        payload: &mut Payload,
        forward: &mut dyn FnMut() -> bool,
    ) {
        struct Leave<'a>(&'a Group);
        impl Drop for Leave<'_> {
            fn drop(&mut self) {
                self.0.is_inside.set(false);
            }
        }
        let (thread, call) = (thread::current(), payload.call(operation));
        let group =
            guard(thread, || thread.state::<Group>()).filter(|it| !it.is_inside.replace(true));
        let Some(Leave(group)) = &group.map(Leave) else {
            forward();
            return;
        };

        let start = guard_rest(thread, || {
            group.before(call);
            thread.clock.now()
        });
        let (has_succeeded, launched) =
            match group.depth.get() == 0 && any_wants(Domain::Collective) {
                true => batch::gather(Purpose::Collective, forward),
                false => (forward(), batch::Contents::default()),
            };
        // SAFETY: the caller vouches for the arguments, which RCCL has accepted.
        unsafe {
            if let Some((action, start)) = action_of(operation).zip(start).filter(|_| has_succeeded)
            {
                group.ask(thread, action, call, start);
            }
            guard_rest(thread, || {
                has_succeeded.then(|| group.after(call));
                group.kernels.borrow_mut().extend(launched.dispatches);
                (group.depth.get() == 0).then(|| group.end(thread, has_succeeded));
            });
        }
    }
}

/// The operations that have records are the first of RCCL's table.
fn action_of(operation: Operation) -> Option<CollectiveOperation> {
    const ALL_REDUCE_WITH_BIAS: u32 = 37;
    match operation.number() {
        ALL_REDUCE_WITH_BIAS => Some(CollectiveOperation::AllReduce),
        number => CollectiveOperation::of(Operation::new(Domain::Collective, number)),
    }
}

impl Group {
    fn before(&self, call: Call<'_>) {
        match call.operation().name() {
            "ncclGroupEnd" => self.depth.set(self.depth.get().saturating_sub(1)),
            "ncclCommDestroy" | "ncclCommAbort" => {
                communicators::remove(call.word("comm").unwrap_or(0))
            }
            _ => {}
        }
    }

    fn after(&self, call: Call<'_>) {
        let (word, mut new) = (|name| call.word(name).unwrap_or(0), self.new.borrow_mut());
        match (call.operation().name(), call.argument("commId")) {
            ("ncclGroupStart", _) => self.depth.set(self.depth.get() + 1),
            (_, Some(Value::Bytes(unique))) => {
                new.push((
                    call.word("newcomm").unwrap_or(word("comm")),
                    communicators::id_from(unique),
                ));
            }
            ("ncclCommInitAll", _) => {
                let id = communicators::local_id();
                new.extend((0..word("ndev")).map(|rank| (word("comms") + 8 * rank, id)));
            }
            ("ncclCommSplit" | "ncclCommShrink", _) => {
                new.push((word("newcomm"), communicators::child_id(word("comm"), word("color"))));
            }
            _ => {}
        }
    }

    /// # Safety
    /// RCCL must just have accepted `call`.
    unsafe fn ask(&self, thread: &Thread, action: CollectiveOperation, call: Call<'_>, start: u64) {
        use CollectiveOperation::*;
        let (handle, peer) =
            (call.word("comm").unwrap_or(0), call.word("peer").map(|it| it as u32));
        let counted =
            guard_rest(thread, || communicators::count(handle, peer.map(|it| (action, it))));
        let Some([communicator, sequence]) = counted else { return };
        let begun = Begun::new(action.into(), |scope| {
            // SAFETY: by the contract.
            let [rank, ranks] = unsafe { communicators::place(handle) };
            let count =
                ["count", "sendcount", "recvcount"].into_iter().find_map(|it| call.word(it));
            let sum = |name| {
                let counts = call.word(name).unwrap_or(0) as *const u64;
                // SAFETY: RCCL has just read a count for each rank there.
                (0..ranks as usize)
                    .map(|rank| unsafe { counts.add(rank).read() })
                    .fold(0, u64::saturating_add)
            };
            let elements = match (action, count.unwrap_or(0)) {
                (AllToAllv, _) => sum("sendcounts").max(sum("recvcounts")),
                (AllGather | AllToAll | Gather | ReduceScatter | Scatter, each) => {
                    each.saturating_mul(ranks.into())
                }
                (_, count) => count,
            };
            let element = call.word("datatype").and_then(|it| ELEMENT_BYTES.get(it as usize));
            CollectiveRecord {
                head: Head { operation: action },
                correlation: CorrelationId::default(),
                thread_id: scope.origin.thread_id,
                start,
                end: thread.clock.now(),
                bytes: elements.saturating_mul(element.copied().unwrap_or(0)),
                communicator,
                sequence,
                rank,
                ranks,
                peer: peer.or(call.word("root").map(|it| it as u32)),
                kernels: 0,
                dispatch_ids: [0; 2],
                stream_id: stream_id(call.word("stream").unwrap_or(0)),
            }
        });
        guard_rest(thread, || {
            self.asked.borrow_mut().extend(begun.map(|(it, record)| (handle, it, record)))
        });
    }

    /// # Safety
    /// If the group has succeeded, the places for new communicators must still be there.
    unsafe fn end(&self, thread: &Thread, has_succeeded: bool) {
        for (place, id) in self.new.take().into_iter().filter(|_| has_succeeded) {
            // SAFETY: by the contract.
            if let Some(&handle @ 1..) = unsafe { (place as *const u64).as_ref() } {
                communicators::add(handle, id);
            }
        }
        let (asked, kernels) = (self.asked.take(), self.kernels.take());
        // A communicator's kernels go to one of the streams that the group has named for it.
        let mut streams =
            Vec::from_iter(asked.iter().map(|(handle, _, it)| (*handle, it.stream_id)));
        streams.sort_unstable();
        streams.dedup();
        let is_alone = streams.first().map(|it| it.0) == streams.last().map(|it| it.0);
        for (handle, begun, record) in asked {
            let own = kernels
                .iter()
                .filter(|(stream, _)| is_alone || streams.contains(&(handle, *stream)));
            let mut ids = own.map(|(_, id)| *id);
            let (kernels, first) = (ids.clone().count() as u32, ids.clone().next().unwrap_or(0));
            let record = CollectiveRecord {
                kernels,
                dispatch_ids: [first, ids.next_back().unwrap_or(0)],
                ..record
            };
            begun.scope(thread).report(|ids| record.with_ids(ids));
        }
    }
}
