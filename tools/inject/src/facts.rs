//! What an analysis needs to know of a HIP call, besides its times.
#![allow(unsafe_code)]

use rocprof_core::internal::host::hip_result;
use rocprof_core::internal::service::runtime;
use rocprof_core::{Call, Domain, Event, Operation, Phase, Value};
use rocprof_recording::CallFacts;
use rocprof_schema::role::Role;

use crate::recorder::Recorder;
use crate::{producer, stacks};

const FUNCTIONS: usize = Domain::HipRuntime.operation_count();

pub(crate) struct Facts {
    recorder: &'static Recorder,
    with_stacks: bool,
    /// For each function, its role if all its calls are to be looked at.
    roles: [Option<Role>; FUNCTIONS],
}

/// What a call's arguments say of the memory that it works on.
#[derive(Default)]
struct Memory {
    first: u64,
    size: Option<u64>,
    width: u64,
    height: u64,
    /// A `hipMemcpyKind`.
    kind: Option<u64>,
    /// Those sides of a copy that may be the host's.
    source: Option<u64>,
    destination: Option<u64>,
}

impl Memory {
    fn of(call: &Call<'_>) -> Self {
        let mut memory = Self::default();
        for (position, argument) in call.arguments().enumerate() {
            let (word, is_pointer) = match argument.value() {
                Value::Signed(number) => (number as u64, false),
                Value::Unsigned(number) => (number, false),
                Value::Address(address) => (address, true),
                _ => continue,
            };
            let side = || argument.c_type().to_bytes().ends_with(b"void*").then_some(word);
            match argument.c_name().to_bytes() {
                b"size" | b"sizeBytes" | b"count" | b"ByteCount" => {
                    _ = memory.size.get_or_insert(word)
                }
                b"width" | b"widthInBytes" => memory.width = word,
                b"height" => memory.height = word,
                b"kind" => memory.kind = Some(word),
                b"src" | b"srcHost" => memory.source = side(),
                b"dst" | b"dstHost" => memory.destination = side(),
                _ => {}
            }
            if position == 0 && is_pointer {
                memory.first = word;
            }
        }
        memory
    }

    fn bytes(&self) -> u64 {
        self.size.unwrap_or(self.width.saturating_mul(self.height))
    }

    /// The side of a copy that is in pageable memory.
    fn pageable(&self) -> Option<u64> {
        let sides = match self.kind {
            Some(0 | 3) => return None,
            Some(1) => [self.source, None],
            Some(2) => [self.destination, None],
            _ => [self.destination, self.source],
        };
        let runtime = runtime()?;
        sides.into_iter().flatten().find(|address| runtime.is_pageable(*address))
    }

    /// What a call that has succeeded has taken or freed, and how much it took.
    fn changed(&self, operation: Operation) -> Option<[u64; 2]> {
        match (self.first, self.bytes()) {
            (0, _) => None,
            (address, 0) => operation.name().contains("Free").then_some([address, 0]),
            // SAFETY: the call has written an address there.
            (output, bytes) => Some([unsafe { (output as *const u64).read_unaligned() }, bytes]),
        }
    }
}

/// For a call of one of [`Facts::plain_functions`].
#[cold]
pub(crate) fn note_result(
    recorder: &'static Recorder,
    operation: Operation,
    correlation: u64,
    result: u32,
) {
    if let Some(status) = Role::failure(operation.name(), result.into()) {
        let time = rocprof_core::timestamp();
        producer::with(recorder, |producer| {
            producer.push(&CallFacts { correlation, time, status, ..CallFacts::default() })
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
                if is_entering
                    && let memory = Memory::of(&call)
                    && let Some(address) = memory.pageable() =>
            {
                (facts.is_pageable, facts.address, facts.bytes) = (true, address, memory.bytes());
            }
            Some(Role::Allocate | Role::Free | Role::Pool) if !is_entering && result == 0 => {
                [facts.address, facts.bytes] =
                    Memory::of(&call).changed(event.operation()).unwrap_or_default();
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
            producer::with(self.recorder, |producer| {
                producer.push(&CallFacts { correlation, time, ..facts })
            });
        }
    }
}
