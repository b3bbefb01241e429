//! From the core's records to the recording's.

use rocprof_core::{AgentId, CallRecord, DispatchRecord, Domain, Domains, Record, Records, Value};
use rocprof_pcs::{Issue, Sample};
use rocprof_recording::{
    Activity, Allocation, AllocationOperation, ApiCall, ApiDomain, Argument, CallDetails,
    CopyDirection, Dispatch, HardwareId, Marker, MarkerKind, MemoryCopy, Operation, OtherEvent,
    PcSample, Scratch, ScratchOperation, Stochastic,
};

use crate::recorder::Recording;
use crate::{code, regions, streams};

#[inline]
fn activity(record: &impl rocprof_core::Activity, stream: u64) -> Activity {
    let (thread, correlation) = (record.thread_id() as u32, record.correlation().internal());
    Activity { thread, correlation, stream, start: record.start(), end: record.end() }
}

/// The recording numbers its domains, and the operations of its events, as the core does.
#[inline]
fn api_domain(domain: Domain) -> Option<ApiDomain> {
    ApiDomain::from_number(domain as u8)
}

pub(crate) fn name_operations(recording: &mut Recording, traced: Domains) {
    for operation in traced.domains().flat_map(Domain::operations) {
        if let Some(domain) = api_domain(operation.domain()) {
            let (id, name) = (operation.number() as u16, operation.name().into());
            recording.writer.push(&Operation { domain, id, name });
        }
    }
}

pub(crate) fn record(recording: &mut Recording, records: Records<'_>, is_sampling: bool) {
    let dropped = records.dropped().saturating_sub(recording.dropped);
    recording.dropped += dropped;
    match dropped {
        0 => {}
        _ if is_sampling => recording.lose(
            dropped,
            "PC samples",
            "the GPU's buffer was full; use a longer --pc-sampling-interval",
        ),
        _ => {
            recording.lose(dropped, "records", "the profiler had no memory or thread to take them")
        }
    }

    let mut invalid_samples = 0;
    for record in records {
        #[deny(clippy::wildcard_enum_match_arm)]
        match record {
            Record::Call(call) => record_call(recording, &call),
            Record::Dispatch(kernel) => recording.writer.push(&dispatch(kernel)),
            Record::MemoryCopy(copy) => recording.writer.push(&MemoryCopy {
                activity: activity(copy, copy.stream_id()),
                direction: CopyDirection::from_number(copy.direction() as u8).unwrap_or_default(),
                source_agent: copy.source_agent().get(),
                destination_agent: copy.destination_agent().get(),
                source_address: copy.source(),
                destination_address: copy.destination(),
                bytes: copy.bytes(),
            }),
            Record::Allocation(memory) => recording.writer.push(&Allocation {
                activity: activity(memory, memory.stream_id()),
                operation: AllocationOperation::from_number(memory.action() as u8)
                    .unwrap_or_default(),
                agent: memory.agent_id().map_or(0, AgentId::get),
                address: memory.address(),
                bytes: memory.bytes(),
            }),
            Record::Scratch(scratch) => recording.writer.push(&Scratch {
                activity: activity(scratch, 0),
                operation: ScratchOperation::from_number(scratch.action() as u8)
                    .unwrap_or_default(),
                agent: scratch.agent_id().get(),
                queue: scratch.queue_id(),
                flags: scratch.flags(),
                bytes: scratch.bytes(),
            }),
            Record::Other(_) => match Sample::from_record(&record) {
                Some(sample) => record_sample(recording, &sample),
                None => invalid_samples += u64::from(Sample::is_invalid(&record)),
            },
            // They are not traced into this buffer.
            Record::CodeObject(_) | Record::Kernel(_) | Record::HostFunction(_) => {}
            Record::Stream(_) | Record::RuntimeInit(_) | Record::Retirement(_) => {}
            _ => recording.lose(1, "records", "their kind is not known"),
        }
    }
    if invalid_samples > 0 {
        recording.lose(invalid_samples, "PC samples", "the GPU marked them as invalid");
    }
}

pub(crate) fn dispatch(record: &DispatchRecord) -> Dispatch<'static> {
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
        region: regions::name(record.correlation().external()),
    }
}

#[inline]
fn record_call(recording: &mut Recording, record: &CallRecord<'_>) {
    let (domain, operation) = (record.operation().domain(), record.operation().number() as u16);
    let Activity { thread, correlation, start, end, .. } = activity(record, 0);
    let ancestor = record.correlation().ancestor();
    if domain == Domain::MarkerRange {
        let Some(kind) = MarkerKind::from_number(operation as u8) else { return };
        let message = record.call().and_then(|call| call.text()).unwrap_or_default().to_bytes();
        let marker = Marker { kind, thread, correlation, ancestor, start, end, message };
        return recording.writer.push(&marker);
    }
    let plain = |domain| ApiCall {
        domain,
        operation,
        thread,
        correlation,
        ancestor,
        start,
        end,
        details: None,
    };
    match (api_domain(domain), record.call()) {
        (Some(domain), None) => recording.writer.push(&plain(domain)),
        (Some(domain), Some(_)) => with_details(record, |details| {
            recording.writer.push(&ApiCall { details, ..plain(domain) })
        }),
        (None, _) => with_details(record, |details| {
            let (kind, activity) = (domain.buffer_kind() as u16, activity(record, 0));
            let fields = Vec::new();
            recording.writer.push(&OtherEvent {
                kind,
                operation,
                activity,
                ancestor,
                details,
                fields,
            });
        }),
    }
}

#[cold]
fn with_details(record: &CallRecord<'_>, push: impl FnOnce(Option<CallDetails>)) {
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

fn record_sample(recording: &mut Recording, sample: &Sample) {
    code::save_for_samples(recording, sample.pc.code_object_id);
    let place = sample.hardware_id;
    recording.writer.push(&PcSample {
        time: sample.timestamp,
        code_object: sample.pc.code_object_id,
        offset: sample.pc.offset,
        exec_mask: sample.exec_mask,
        dispatch: sample.dispatch.dispatch_id,
        correlation: sample.dispatch.correlation_id,
        workgroup: sample.workgroup,
        wave_in_group: sample.wave_in_group,
        hardware: HardwareId {
            chiplet: place.chiplet(),
            wave: place.wave_slot(),
            simd: place.simd(),
            pipe: place.pipe(),
            compute_unit: place.compute_unit(),
            shader_array: place.shader_array(),
            shader_engine: place.shader_engine(),
            workgroup: place.workgroup_slot(),
            vm: place.vm(),
            queue: place.queue(),
            micro_engine: place.microengine(),
        },
        stochastic: sample.issue.map(stochastic),
    });
}

fn stochastic(issue: Issue) -> Stochastic {
    Stochastic {
        issued: issue.issued(),
        instruction_type: issue.instruction_type() as u8,
        stall_reason: issue.stall_reason() as u8,
        wave_count: issue.wave_count(),
        pipes_issued: issue.issuing_pipes().bits(),
        pipes_stalled: issue.stalled_pipes().bits(),
        dual_issue: issue.dual_valu(),
        memory_counters: (issue.memory_counters())
            .map(|it| [it.loads, it.stores, it.bvh, it.samples, it.lds, it.scalar]),
    }
}
