//! From the core's records to the recording's.

use rocprof_core::{AgentId, DispatchRecord, Domain, Domains, Event, Record, Value};
use rocprof_recording::{
    Activity, Allocation, AllocationOperation, ApiCall, ApiDomain, Argument, CallDetails,
    CopyDirection, Dispatch, GraphNode, Loss, Marker, MarkerKind, MemoryCopy, Operation,
    OtherEvent, Scratch, ScratchOperation,
};

use crate::producer::Producer;
use crate::recording::Recording;
use crate::regions::{Purpose, Regions};
use crate::{fields, streams};

#[inline]
fn activity(record: &(impl rocprof_core::Activity + ?Sized), stream: u64) -> Activity {
    let (thread, correlation) = (record.thread_id() as u32, record.correlation().internal());
    Activity { thread, correlation, stream, start: record.start(), end: record.end() }
}

/// The recording numbers its domains, and the operations of its events, as the core does.
#[inline]
fn api_domain(domain: Domain) -> Option<ApiDomain> {
    ApiDomain::from_number(domain as u8)
}

pub(crate) fn name_operations(recording: &mut Recording, traced: Domains) {
    if traced.contains(Domains::HIP_RUNTIME) {
        recording.writer.push(&rocprof_recording::CallFacts::default());
    }
    for operation in traced.domains().flat_map(Domain::operations) {
        if let Some(domain) = api_domain(operation.domain()) {
            let (id, name) = (operation.number() as u16, operation.name().into());
            recording.writer.push(&Operation { domain, id, name });
        }
    }
}

/// Writes anything that has ended, but for a call. With `regions`, kernels are renamed.
pub(crate) fn write_work(producer: &Producer, record: Record<'_>, regions: Option<&Regions>) {
    #[deny(clippy::wildcard_enum_match_arm)]
    match record {
        Record::Dispatch(kernel) => {
            let region = regions.and_then(|regions| regions.take(Purpose::Tracing, kernel));
            write_kernel(producer, kernel, region.as_deref());
        }
        // It was refused, or has been counted as lost.
        Record::MemoryCopy(copy) if copy.end() == 0 => {}
        Record::MemoryCopy(copy) => producer.push(&MemoryCopy {
            activity: activity(copy, copy.stream_id()),
            direction: CopyDirection::from_number(copy.direction() as u8).unwrap_or_default(),
            source_agent: copy.source_agent().get(),
            destination_agent: copy.destination_agent().get(),
            source_address: copy.source(),
            destination_address: copy.destination(),
            bytes: copy.bytes(),
        }),
        Record::Allocation(memory) => producer.push(&Allocation {
            activity: activity(memory, memory.stream_id()),
            operation: AllocationOperation::from_number(memory.action() as u8).unwrap_or_default(),
            agent: memory.agent_id().map_or(0, AgentId::get),
            address: memory.address(),
            bytes: memory.bytes() + memory.freed_bytes(),
        }),
        Record::Scratch(scratch) => producer.push(&Scratch {
            activity: activity(scratch, 0),
            operation: ScratchOperation::from_number(scratch.action() as u8).unwrap_or_default(),
            agent: scratch.agent_id().get(),
            queue: scratch.queue_id(),
            flags: scratch.flags(),
            bytes: scratch.bytes(),
        }),
        Record::Graph(_)
        | Record::HipEvent(_)
        | Record::Collective(_)
        | Record::Migration(_)
        | Record::Fault(_)
        | Record::Eviction(_)
        | Record::Unmap(_)
        | Record::DroppedEvents(_)
        | Record::DeviceEvent(_) => write_other(producer, record),
        // They do not come here.
        Record::OpenMp(_)
        | Record::MigrationEvent(_)
        | Record::FaultEvent(_)
        | Record::QueueEvent(_)
        | Record::Call(_)
        | Record::Other(_)
        | Record::Retirement(_)
        | Record::Stream(_)
        | Record::CodeObject(_)
        | Record::Kernel(_)
        | Record::HostFunction(_)
        | Record::RuntimeInit(_) => {}
        _ => producer.push(&Loss {
            what: "records".into(),
            count: 1,
            why: "their kind is not known".into(),
        }),
    }
}

#[inline(always)]
pub(crate) fn write_kernel(producer: &Producer, kernel: &DispatchRecord, region: Option<&[u8]>) {
    if let Some((graph, node)) = kernel.graph_node() {
        producer.push_with(move || GraphNode {
            dispatch: kernel.info().dispatch_id(),
            graph,
            node,
        });
    }
    producer.push_with(
        #[inline(always)]
        move || dispatch(kernel, region),
    );
}

#[inline(never)]
fn write_other(producer: &Producer, record: Record<'_>) {
    if let Some((event, (stream, fields))) = record.activity().zip(fields::of(record)) {
        producer.push(&OtherEvent {
            kind: event.operation().domain().buffer_kind() as u16,
            operation: event.operation().number() as u16,
            activity: activity(event, stream),
            ancestor: event.correlation().ancestor(),
            details: None,
            fields,
        });
    }
}

#[inline(always)]
pub(crate) fn dispatch<'a>(record: &DispatchRecord, region: Option<&'a [u8]>) -> Dispatch<'a> {
    let info = record.info();
    Dispatch {
        activity: activity(record, record.stream_id()),
        id: info.dispatch_id(),
        agent: info.agent_id().get(),
        queue: info.queue_id(),
        kernel: info.kernel_id(),
        grid: info.grid(),
        workgroup: info.workgroup(),
        lds_size: info.lds_bytes(),
        scratch_size: info.scratch_bytes(),
        region: region.unwrap_or_default(),
    }
}

pub(crate) fn text_of<'a>(event: &Event<'a>) -> &'a [u8] {
    event.call().and_then(|call| call.text()).unwrap_or_default().to_bytes()
}

/// A marker's call means little without its arguments.
fn is_detailed(domain: Domain, with_arguments: bool) -> bool {
    with_arguments || matches!(domain, Domain::MarkerControl | Domain::MarkerName)
}

/// The recording's name for `domain`, if its events are calls of which only the times are kept.
pub(crate) fn plain_domain(domain: Domain, with_arguments: bool) -> Option<ApiDomain> {
    api_domain(domain).filter(|_| !is_detailed(domain, with_arguments))
}

#[inline(always)]
pub(crate) fn plain_call(
    domain: ApiDomain,
    event: &Event<'_>,
    [start, end]: [u64; 2],
) -> ApiCall<'static> {
    ApiCall {
        domain,
        operation: event.operation().number() as u16,
        thread: event.thread_id() as u32,
        correlation: event.correlation().internal(),
        ancestor: event.correlation().ancestor(),
        start,
        end: end.max(start),
        details: None,
    }
}

#[inline(always)]
pub(crate) fn write_call(
    producer: &Producer,
    event: &Event<'_>,
    [start, end]: [u64; 2],
    with_arguments: bool,
) {
    let (domain, operation) = (event.operation().domain(), event.operation().number() as u16);
    let (thread, ids) = (event.thread_id() as u32, event.correlation());
    let (correlation, ancestor, end) = (ids.internal(), ids.ancestor(), end.max(start));
    let call = |domain| plain_call(domain, event, [start, end]);
    match api_domain(domain) {
        Some(domain) => {
            with_details(event, |details| producer.push(&ApiCall { details, ..call(domain) }))
        }
        None if domain == Domain::MarkerRange => {
            let Some(kind) = MarkerKind::from_number(operation as u8) else { return };
            producer.push(&Marker {
                kind,
                thread,
                correlation,
                ancestor,
                start,
                end,
                message: text_of(event),
            });
        }
        None => {
            let (kind, activity) = (
                domain.buffer_kind() as u16,
                Activity { thread, correlation, stream: 0, start, end },
            );
            let push = |details: Option<CallDetails>| {
                producer.push(&OtherEvent {
                    kind,
                    operation,
                    activity,
                    ancestor,
                    details,
                    fields: Vec::new(),
                });
            };
            // Offloading has its devices and sizes in its arguments.
            if with_arguments || event.operation().is_offloading() {
                with_details(event, push)
            } else {
                push(None)
            }
        }
    }
}

#[cold]
fn with_details(record: &Event<'_>, push: impl FnOnce(Option<CallDetails>)) {
    let Some(call) = record.call() else { return push(None) };
    let values: Vec<_> = (call.arguments().map(|argument| match argument.value() {
        Value::Text(text) => text.to_bytes().to_vec(),
        value => value.to_string().into_bytes(),
    }))
    .collect();
    let arguments = call.arguments().zip(&values).map(|(argument, value)| Argument {
        type_name: argument.c_type().to_bytes(),
        name: argument.c_name().to_bytes(),
        value,
    });
    let result = match call.result() {
        Value::Signed(number) => number as u64,
        Value::Unsigned(number) | Value::Address(number) => number,
        _ => 0,
    };
    let is_hip = record.operation().domain() == Domain::HipRuntime;
    let stream = streams::from_external_id(record.correlation().external()).filter(|_| is_hip);
    push(Some(CallDetails { result, stream, arguments: arguments.collect() }));
}
