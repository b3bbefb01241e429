//! Writes each traced operation to the journal as it happens: a slot when it begins, a record when it ends.

use rocprof_core::internal::host::{
    CallLog, KernelLog, LogPlace, Loss, PlainCall, PlainLaunch, REENTERED, UNFINISHED,
};
use rocprof_core::{
    AgentId, CopyDirection, DispatchOperation, DispatchRecord, Domain, Event, Operation, Phase,
    Record,
};
use rocprof_recording::{ApiCall, ApiDomain, Marker, MarkerKind};
use rocprof_request::Collection;
use rocprof_request::journal::{Header, TEXT_BYTES};

use crate::events;
use crate::facts::{self, Facts};
use crate::producer::{self, Opening, Producer};
use crate::recorder::Recorder;
use crate::regions::{Purpose, Regions};

/// The usual event, a call of which only the times are kept. `kind` is the number of its domain's records.
#[inline(always)]
pub(crate) fn observe_plain_call(
    recorder: &'static Recorder,
    domain: ApiDomain,
    kind: u32,
    event: &Event<'_>,
) {
    if event.phase() != Phase::Enter {
        producer::with(recorder, |producer| {
            producer.close(event.user_data().get(), |opened| {
                producer.push(&events::plain_call(
                    domain,
                    event,
                    [opened.start(), rocprof_core::timestamp()],
                ));
            });
        });
    } else if !producer::with(recorder, |producer| open(producer, event, kind, 0, &[])) {
        recorder.count_reentry();
    }
}

/// The fast path for the same, which needs no event. It is taken while no other tool traces those calls.
pub(crate) struct PlainCalls {
    pub(crate) recorder: &'static Recorder,
    pub(crate) domain: ApiDomain,
}

impl CallLog for PlainCalls {
    #[inline(always)]
    fn open(&self, call: &PlainCall<'_>, _: &[u8]) -> (u64, bool) {
        (open_logged(self.recorder, call, self.domain as u32, &[]), false)
    }

    #[inline(always)]
    fn close(&self, call: &PlainCall<'_>, ticket: u64, end: u64, result: u32, _: &[u8]) {
        let (domain, ids) = (self.domain, call.correlation());
        if result != 0 && domain == ApiDomain::HipRuntime {
            facts::note_result(self.recorder, call.operation(), ids.internal(), result);
        }
        let (operation, thread) = (call.operation().number() as u16, call.thread_id() as u32);
        let (correlation, ancestor, start) = (ids.internal(), ids.ancestor(), call.start());
        let record = move || ApiCall {
            domain,
            operation,
            thread,
            correlation,
            ancestor,
            start,
            end,
            details: None,
        };
        producer::at(
            call.place(),
            self.recorder,
            #[inline(always)]
            |producer| {
                producer.close(
                    ticket,
                    #[inline(always)]
                    |_| producer.push_with(record),
                );
            },
        );
    }
}

/// The same for pushed ranges. `first` is what has to be done at every marker.
pub(crate) struct PlainRanges<F> {
    pub(crate) recorder: &'static Recorder,
    pub(crate) first: F,
}

impl<F: Fn(&Recorder) + Sync> CallLog for PlainRanges<F> {
    #[inline(always)]
    fn open(&self, call: &PlainCall<'_>, text: &[u8]) -> (u64, bool) {
        (self.first)(self.recorder);
        let ticket =
            open_logged(self.recorder, call, const { Domain::MarkerRange.buffer_kind() }, text);
        (ticket, text.len() <= TEXT_BYTES && producer::is_listed(ticket))
    }

    #[inline(always)]
    fn close(&self, call: &PlainCall<'_>, ticket: u64, end: u64, _: u32, text: &[u8]) {
        let (kind, thread, ids) =
            (MarkerKind::ThreadRange, call.thread_id() as u32, call.correlation());
        let (correlation, ancestor, start) = (ids.internal(), ids.ancestor(), call.start());
        producer::at(
            call.place(),
            self.recorder,
            #[inline(always)]
            |producer| {
                producer.close(
                    ticket,
                    #[inline(always)]
                    |opened| {
                        let message = if text.is_empty() { opened.text() } else { text };
                        producer.push_with(move || Marker {
                            kind,
                            thread,
                            correlation,
                            ancestor,
                            start,
                            end,
                            message,
                        });
                    },
                );
            },
        );
    }
}

#[inline(always)]
fn open_logged(recorder: &'static Recorder, call: &PlainCall<'_>, kind: u32, text: &[u8]) -> u64 {
    let (tag, mut ticket) = (tag(kind, call.operation(), call.thread_id()), 0);
    let (correlation, start) = (call.correlation().internal(), call.start());
    let opening = Opening { tag, correlation, start, subject: text.len() as u64, text };
    if !producer::at(
        call.place(),
        recorder,
        #[inline(always)]
        |producer| ticket = producer.open(opening),
    ) {
        recorder.count_reentry();
    }
    ticket
}

/// The same for kernels that keep their own names.
pub(crate) struct PlainKernels(pub(crate) &'static Recorder);

impl KernelLog for PlainKernels {
    fn launched(&self, place: &LogPlace, launch: &PlainLaunch) -> u64 {
        const KIND: u32 = Domain::Dispatch.buffer_kind();
        let tag = tag(KIND, DispatchOperation::Enqueue.operation(), launch.thread_id);
        let (correlation, start, subject) = (launch.correlation, launch.time, launch.kernel_id);
        let (queue, mut ticket) = (place_of(launch.agent_id, launch.queue_id), 0);
        let is_written = producer::at(place, self.0, |producer| {
            ticket = producer.open(Opening {
                tag,
                correlation,
                start,
                subject,
                text: queue.as_flattened(),
            });
            producer.count(Header::InFlight, 1);
        });
        if !is_written {
            self.0.count_reentry();
        }
        ticket
    }

    fn completed(&self, place: &LogPlace, ticket: u64, record: &DispatchRecord) {
        producer::at(place, self.0, |producer| {
            events::write_kernel(producer, record, None);
            end_work(producer, ticket, true);
        });
    }
}

/// The text of a kernel's or a copy's slot.
#[inline(always)]
fn place_of(agent: AgentId, queue: u64) -> [[u8; 8]; 2] {
    [agent.get(), queue].map(u64::to_ne_bytes)
}

/// Facts are noted before the call's record, and a stack is taken before its start.
#[inline(always)]
pub(crate) fn observe_hip_call(
    recorder: &'static Recorder,
    collection: &Collection,
    facts: &Facts,
    event: &Event<'_>,
) {
    facts.observe(event);
    if collection.api_arguments {
        observe_with_arguments(recorder, collection, event);
    } else {
        observe_plain_call(recorder, ApiDomain::HipRuntime, ApiDomain::HipRuntime as u32, event);
    }
}

#[cold]
fn observe_with_arguments(recorder: &'static Recorder, collection: &Collection, event: &Event<'_>) {
    observe(recorder, collection, event);
}

#[inline(always)]
pub(crate) fn observe(recorder: &'static Recorder, collection: &Collection, event: &Event<'_>) {
    let kind = event.operation().domain().buffer_kind();
    let is_written = producer::with(recorder, |producer| match (event.record(), event.phase()) {
        (None, Phase::Enter) => {
            let is_range = event.operation().domain() == Domain::MarkerRange;
            let text = if is_range { events::text_of(event) } else { &[] };
            open(producer, event, kind, text.len() as u64, text);
        }
        (None, Phase::Instant) => {
            events::write_call(
                producer,
                event,
                [rocprof_core::timestamp(); 2],
                collection.api_arguments,
            );
        }
        (None, _) => producer.close(event.user_data().get(), |opened| {
            events::write_call(
                producer,
                event,
                [opened.start(), rocprof_core::timestamp()],
                collection.api_arguments,
            );
        }),
        (Some(record), _) => observe_work(
            producer,
            collection.kernel_rename.then(|| Regions::of(recorder)),
            event,
            record,
        ),
    });
    if !is_written && event.phase() == Phase::Enter {
        recorder.count_reentry();
    }
}

#[inline(always)]
fn open(producer: &Producer, event: &Event<'_>, kind: u32, subject: u64, text: &[u8]) {
    let (tag, start) = (tag(kind, event.operation(), event.thread_id()), rocprof_core::timestamp());
    let correlation = event.correlation().internal();
    event.user_data().set(producer.open(Opening { tag, correlation, start, subject, text }));
}

#[inline(always)]
fn tag(kind: u32, operation: Operation, thread_id: u64) -> u64 {
    u64::from(kind) | u64::from(operation.number()) << 16 | thread_id << 32
}

#[inline(never)]
fn observe_work(
    producer: &Producer,
    regions: Option<&Regions>,
    event: &Event<'_>,
    record: Record<'_>,
) {
    let launch = |subject, agent: AgentId, queue: u64| {
        let place = place_of(agent, queue);
        open(
            producer,
            event,
            event.operation().domain().buffer_kind(),
            subject,
            place.as_flattened(),
        );
        producer.count(Header::InFlight, 1);
    };
    match (record, event.phase()) {
        (Record::Dispatch(kernel), Phase::Enter) => {
            regions.inspect(|regions| regions.note_launch(Purpose::Tracing, kernel));
            launch(kernel.info().kernel_id(), kernel.info().agent_id(), kernel.info().queue_id());
        }
        (Record::MemoryCopy(copy), Phase::Enter) => {
            let is_to_host = copy.direction() == CopyDirection::DeviceToHost;
            launch(
                copy.bytes(),
                if is_to_host { copy.source_agent() } else { copy.destination_agent() },
                0,
            );
        }
        (Record::Dispatch(_), Phase::Exit) | (_, Phase::Enter) => {}
        (Record::Dispatch(_) | Record::MemoryCopy(_), _) => {
            events::write_work(producer, record, regions);
            end_work(producer, event.user_data().take(), true);
        }
        _ => events::write_work(producer, record, None),
    }
}

/// A kernel or copy is no longer in flight.
#[inline(always)]
fn end_work(producer: &Producer, ticket: u64, has_ended: bool) {
    if ticket != 0 {
        has_ended.then(|| producer.close(ticket, |_| ()));
        producer.count(Header::InFlight, -1);
    }
}

pub(crate) fn note_loss(recorder: &'static Recorder, loss: &Loss<'_>) {
    if std::ptr::eq(loss.cause, &REENTERED) {
        return recorder.count_reentry();
    }
    producer::with(recorder, |producer| {
        let why = loss.cause.why.split(", and are counted").next().unwrap_or_default();
        let (what, why) = (loss.cause.what.into(), format!("they {why}"));
        producer.push(&rocprof_recording::Loss { what, count: loss.count, why });
        let ticket = loss.user_data.map_or(0, std::cell::Cell::take);
        end_work(producer, ticket, !std::ptr::eq(loss.cause, &UNFINISHED));
    });
}
