//! Writes each traced operation to the journal as it happens: a slot when it begins, a record when it ends.

use rocprof_core::internal::host::{CallLog, Loss, PlainCall, REENTERED, UNFINISHED};
use rocprof_core::{AgentId, CopyDirection, Domain, Event, Operation, Phase, Record};
use rocprof_recording::{ApiCall, ApiDomain, Marker, MarkerKind};
use rocprof_request::Collection;
use rocprof_request::journal::Header;

use crate::events;
use crate::facts::{self, Facts};
use crate::pen::{self, Opening, Pen};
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
        pen::with(recorder, |pen| {
            pen.close(event.user_data().get(), |start| {
                pen.push(&events::plain_call(domain, event, [start, rocprof_core::timestamp()]));
            });
        });
    } else if !pen::with(recorder, |pen| open(pen, event, kind, 0, &[])) {
        recorder.count_reentry();
    }
}

/// Does the same with no event, while no other tool traces those calls.
pub(crate) struct PlainCalls {
    pub(crate) recorder: &'static Recorder,
    pub(crate) domain: ApiDomain,
}

impl CallLog for PlainCalls {
    fn open(&self, call: &PlainCall<'_>, _: &[u8]) -> u64 {
        open_logged(self.recorder, call, self.domain as u32, &[])
    }

    fn close(&self, call: &PlainCall<'_>, end: u64, result: u32, _: &[u8]) {
        let (domain, ids) = (self.domain, call.correlation());
        if domain == ApiDomain::HipRuntime && result != 0 {
            facts::note_result(self.recorder, call, result);
        }
        pen::during(call, self.recorder, |pen| {
            pen.close(call.ticket(), |start| {
                pen.push_with(|| ApiCall {
                    domain,
                    operation: call.operation().number() as u16,
                    thread: call.thread_id() as u32,
                    correlation: ids.internal(),
                    ancestor: ids.ancestor(),
                    start,
                    end,
                    details: None,
                });
            });
        });
    }
}

/// The same for pushed ranges.
pub(crate) struct PlainRanges {
    pub(crate) recorder: &'static Recorder,
    /// What has to be done at every marker.
    pub(crate) first: fn(&Recorder),
}

impl CallLog for PlainRanges {
    fn open(&self, call: &PlainCall<'_>, text: &[u8]) -> u64 {
        (self.first)(self.recorder);
        open_logged(self.recorder, call, const { Domain::MarkerRange.buffer_kind() }, text)
    }

    fn close(&self, call: &PlainCall<'_>, end: u64, _: u32, message: &[u8]) {
        let (thread, ids) = (call.thread_id() as u32, call.correlation());
        let (correlation, ancestor) = (ids.internal(), ids.ancestor());
        pen::during(call, self.recorder, |pen| {
            pen.close(call.ticket(), |start| {
                let kind = MarkerKind::ThreadRange;
                pen.push_with(|| Marker {
                    kind,
                    thread,
                    correlation,
                    ancestor,
                    start,
                    end,
                    message,
                });
            });
        });
    }
}

#[inline(always)]
fn open_logged(recorder: &'static Recorder, call: &PlainCall<'_>, kind: u32, text: &[u8]) -> u64 {
    let (tag, mut ticket) = (tag(kind, call.operation(), call.thread_id()), 0);
    let (correlation, start) = (call.correlation().internal(), call.start());
    let opening = Opening { tag, correlation, start, subject: text.len() as u64, text };
    if !pen::during(call, recorder, |pen| ticket = pen.open(opening)) {
        recorder.count_reentry();
    }
    ticket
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
    let is_written = pen::with(recorder, |pen| match (event.record(), event.phase()) {
        (None, Phase::Enter) => {
            let is_range = event.operation().domain() == Domain::MarkerRange;
            let text = if is_range { events::text_of(event) } else { &[] };
            open(pen, event, kind, text.len() as u64, text);
        }
        (None, Phase::Instant) => {
            events::write_call(
                pen,
                event,
                [rocprof_core::timestamp(); 2],
                collection.api_arguments,
            );
        }
        (None, _) => pen.close(event.user_data().get(), |start| {
            events::write_call(
                pen,
                event,
                [start, rocprof_core::timestamp()],
                collection.api_arguments,
            );
        }),
        (Some(record), _) => observe_work(
            pen,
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
fn open(pen: &Pen, event: &Event<'_>, kind: u32, subject: u64, text: &[u8]) {
    let (tag, start) = (tag(kind, event.operation(), event.thread_id()), rocprof_core::timestamp());
    let correlation = event.correlation().internal();
    event.user_data().set(pen.open(Opening { tag, correlation, start, subject, text }));
}

#[inline(always)]
fn tag(kind: u32, operation: Operation, thread_id: u64) -> u64 {
    u64::from(kind) | u64::from(operation.number()) << 16 | thread_id << 32
}

#[inline(never)]
fn observe_work(pen: &Pen, regions: Option<&Regions>, event: &Event<'_>, record: Record<'_>) {
    let launch = |subject, agent: AgentId, queue: u64| {
        let place = [agent.get(), queue].map(u64::to_ne_bytes);
        open(pen, event, event.operation().domain().buffer_kind(), subject, place.as_flattened());
        pen.count(Header::InFlight, 1);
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
            events::write_work(pen, record, regions);
            land(pen, event.user_data().take(), true);
        }
        _ => events::write_work(pen, record, None),
    }
}

/// A kernel or copy is in flight no more.
fn land(pen: &Pen, ticket: u64, has_ended: bool) {
    if ticket != 0 {
        has_ended.then(|| pen.close(ticket, |_| ()));
        pen.count(Header::InFlight, -1);
    }
}

pub(crate) fn note_loss(recorder: &'static Recorder, loss: &Loss<'_>) {
    if std::ptr::eq(loss.cause, &REENTERED) {
        return recorder.count_reentry();
    }
    pen::with(recorder, |pen| {
        let why = loss.cause.why.split(", and are counted").next().unwrap_or_default();
        let (what, why) = (loss.cause.what.into(), format!("they {why}"));
        pen.push(&rocprof_recording::Loss { what, count: loss.count, why });
        let ticket = loss.user_data.map_or(0, std::cell::Cell::take);
        land(pen, ticket, !std::ptr::eq(loss.cause, &UNFINISHED));
    });
}
