//! What an analysis needs to know of a HIP call, besides its times.
#![allow(unsafe_code)]

use rocprof_core::internal::host::{PlainCall, hip_result};
use rocprof_core::internal::service::runtime;
use rocprof_core::{Call, Domain, Event, Phase, Value};
use rocprof_recording::CallFacts;
use rocprof_schema::role::Role;

use crate::recorder::Recorder;
use crate::{pen, stacks};

const FUNCTIONS: usize = Domain::HipRuntime.operation_count();

pub(crate) struct Facts {
    recorder: &'static Recorder,
    with_stacks: bool,
    /// For each function, its role if all its calls are to be looked at.
    roles: [Option<Role>; FUNCTIONS],
}

fn word(call: &Call<'_>, names: &[&str]) -> Option<u64> {
    match call.arguments().find(|it| names.contains(&it.name()))?.value() {
        Value::Signed(number) => Some(number as u64),
        Value::Unsigned(number) | Value::Address(number) => Some(number),
        _ => None,
    }
}

fn bytes(call: &Call<'_>) -> u64 {
    let area =
        || Some(word(call, &["width", "widthInBytes"])?.saturating_mul(word(call, &["height"])?));
    word(call, &["size", "sizeBytes", "count", "ByteCount"]).or_else(area).unwrap_or(0)
}

/// The side of a copy that is in pageable memory.
fn pageable(call: &Call<'_>) -> Option<u64> {
    // By its `hipMemcpyKind`.
    let sides: &[&str] = match word(call, &["kind"]) {
        Some(0 | 3) => return None,
        Some(1) => &["src"],
        Some(2) => &["dst"],
        _ => &["src", "dst", "srcHost", "dstHost"],
    };
    let pointers = call
        .arguments()
        .filter(|it| it.c_type().to_bytes().ends_with(b"void*") && sides.contains(&it.name()));
    let runtime = runtime()?;
    pointers.into_iter().find_map(|it| match it.value() {
        Value::Address(address) if runtime.is_pageable(address) => Some(address),
        _ => None,
    })
}

/// The memory that a call has taken or freed, and how much it took.
fn memory(call: &Call<'_>) -> Option<[u64; 2]> {
    let Value::Address(first @ 1..) = call.arguments().next()?.value() else { return None };
    match bytes(call) {
        0 => call.operation().name().contains("Free").then_some([first, 0]),
        // SAFETY: a call that succeeds has written an address there.
        bytes => Some([unsafe { (first as *const u64).read_unaligned() }, bytes]),
    }
}

/// For a call of one of [`Facts::plain_functions`].
#[cold]
pub(crate) fn note_result(recorder: &'static Recorder, call: &PlainCall<'_>, result: u32) {
    if let Some(status) = Role::failure(call.operation().name(), result.into()) {
        let (correlation, time) = (call.correlation().internal(), rocprof_core::timestamp());
        pen::with(recorder, |pen| {
            pen.push(&CallFacts { correlation, time, status, ..CallFacts::default() })
        });
    }
}

impl Facts {
    /// Those of which only the result is looked at, if stacks are not taken.
    pub(crate) fn plain_functions(&self) -> Vec<u32> {
        (0..).zip(self.roles).filter(|(_, role)| role.is_none()).map(|(number, _)| number).collect()
    }

    pub(crate) fn new(recorder: &'static Recorder, with_stacks: bool) -> Self {
        let mut roles = [None; FUNCTIONS];
        for (kept, operation) in roles.iter_mut().zip(Domain::HipRuntime.operations()) {
            *kept = Some(Role::of(operation.name())).filter(|role| match role {
                Role::Copy | Role::BlockingCopy | Role::Allocate | Role::Free | Role::Pool => true,
                Role::Launch | Role::Graph | Role::Wait => with_stacks,
                Role::SetUp | Role::Query | Role::Other | Role::Foreign => false,
            });
        }
        Self { recorder, with_stacks, roles }
    }

    /// For the events of HIP's runtime.
    #[inline(always)]
    pub(crate) fn observe(&self, event: &Event<'_>) {
        let role = self.roles.get(event.operation().number() as usize).copied().flatten();
        let result = hip_result(event);
        if role.is_some() || result != 0 {
            self.note(event, role, result);
        }
    }

    #[cold]
    fn note(&self, event: &Event<'_>, role: Option<Role>, result: u32) {
        let (Some(call), mut facts) = (event.call(), CallFacts::default()) else { return };
        let is_entering = event.phase() == Phase::Enter;
        match role {
            // HIP pins such memory for a while.
            Some(Role::Copy | Role::BlockingCopy)
                if is_entering && let Some(address) = pageable(&call) =>
            {
                (facts.is_pageable, facts.address, facts.bytes) = (true, address, bytes(&call));
            }
            Some(Role::Allocate | Role::Free | Role::Pool) if !is_entering && result == 0 => {
                [facts.address, facts.bytes] = memory(&call).unwrap_or_default();
            }
            _ if result != 0 => {
                facts.status = Role::failure(event.operation().name(), result.into()).unwrap_or(0)
            }
            _ => {}
        }
        if self.with_stacks && (is_entering || role.is_none() && facts.status != 0) {
            facts.stack = stacks::current(self.recorder);
        }
        if facts != CallFacts::default() {
            let (correlation, time) = (event.correlation().internal(), rocprof_core::timestamp());
            pen::with(self.recorder, |pen| pen.push(&CallFacts { correlation, time, ..facts }));
        }
    }
}
