//! From the core's records to the recording's.

use rocprof_core::{AgentId, CallRecord, DispatchRecord, Domain, Domains, Record, Records, Value};
use rocprof_pcs::{Issue, Sample};
use rocprof_recording::{
    Activity, Allocation, AllocationOperation, ApiCall, ApiDomain, Argument, CallDetails,
    CopyDirection, Dispatch, HardwareId, Marker, MarkerKind, MemoryCopy, Operation, PcSample,
    Scratch, ScratchOperation, Stochastic,
};

use crate::recorder::Recording;
use crate::{code, regions, streams};

/// The core's records share these accessors, but no trait.
macro_rules! activity {
    ($record:expr, $stream:expr) => {
        Activity {
            thread: $record.thread_id() as u32,
            correlation: $record.correlation().internal(),
            stream: $stream,
            start: $record.start(),
            end: $record.end(),
        }
    };
}

#[inline]
fn api_domain(domain: Domain) -> Option<ApiDomain> {
    Some(match domain {
        Domain::HsaCore => ApiDomain::HsaCore,
        Domain::HsaAmd => ApiDomain::HsaAmd,
        Domain::HsaImage => ApiDomain::HsaImage,
        Domain::HsaFinalizer => ApiDomain::HsaFinalizer,
        Domain::HipRuntime => ApiDomain::HipRuntime,
        Domain::HipCompiler => ApiDomain::HipCompiler,
        Domain::MarkerControl => ApiDomain::MarkerControl,
        Domain::MarkerName => ApiDomain::MarkerName,
        _ => return None,
    })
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
        match record {
            Record::Call(call) => record_call(recording, &call),
            Record::Dispatch(kernel) => recording.writer.push(&dispatch(kernel)),
            Record::MemoryCopy(copy) => recording.writer.push(&MemoryCopy {
                activity: activity!(copy, copy.stream_id()),
                direction: match copy.direction() {
                    rocprof_core::CopyDirection::HostToHost => CopyDirection::HostToHost,
                    rocprof_core::CopyDirection::HostToDevice => CopyDirection::HostToDevice,
                    rocprof_core::CopyDirection::DeviceToHost => CopyDirection::DeviceToHost,
                    rocprof_core::CopyDirection::DeviceToDevice => CopyDirection::DeviceToDevice,
                    _ => CopyDirection::Unknown,
                },
                source_agent: copy.source_agent().get(),
                destination_agent: copy.destination_agent().get(),
                source_address: copy.source(),
                destination_address: copy.destination(),
                bytes: copy.bytes(),
            }),
            Record::Allocation(memory) => recording.writer.push(&Allocation {
                activity: activity!(memory, memory.stream_id()),
                operation: match memory.operation().number() {
                    1 => AllocationOperation::Allocate,
                    2 => AllocationOperation::VirtualAllocate,
                    3 => AllocationOperation::Free,
                    _ => AllocationOperation::VirtualFree,
                },
                agent: memory.agent_id().map_or(0, AgentId::get),
                address: memory.address(),
                bytes: memory.bytes(),
            }),
            Record::Scratch(scratch) => recording.writer.push(&Scratch {
                activity: activity!(scratch, 0),
                operation: match scratch.operation().number() {
                    1 => ScratchOperation::Allocate,
                    2 => ScratchOperation::Free,
                    _ => ScratchOperation::Reclaim,
                },
                agent: scratch.agent_id().get(),
                queue: scratch.queue_id(),
                flags: scratch.flags(),
                bytes: scratch.bytes(),
            }),
            other => match Sample::from_record(&other) {
                Some(sample) => record_sample(recording, &sample),
                None => invalid_samples += u64::from(Sample::is_invalid(&other)),
            },
        }
    }
    if invalid_samples > 0 {
        recording.lose(invalid_samples, "PC samples", "the GPU marked them as invalid");
    }
}

pub(crate) fn dispatch(record: &DispatchRecord) -> Dispatch<'static> {
    let info = record.info();
    Dispatch {
        activity: activity!(record, record.stream_id()),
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
    let (operation, ids) = (record.operation(), record.correlation());
    let (thread, start, end) = (record.thread_id() as u32, record.start(), record.end());
    let (correlation, ancestor) = (ids.internal(), ids.ancestor());
    let Some(domain) = api_domain(operation.domain()) else {
        let kind = match operation.number() {
            0 => MarkerKind::Mark,
            1 => MarkerKind::ThreadRange,
            2 => MarkerKind::ProcessRange,
            _ => return,
        };
        let message = record.call().and_then(|call| call.text()).unwrap_or_default().to_bytes();
        return recording.writer.push(&Marker {
            kind,
            thread,
            correlation,
            ancestor,
            start,
            end,
            message,
        });
    };
    let operation = operation.number() as u16;
    let plain =
        ApiCall { domain, operation, thread, correlation, ancestor, start, end, details: None };
    match record.call() {
        None => recording.writer.push(&plain),
        Some(call) => record_with_arguments(recording, plain, &call, ids.external()),
    }
}

#[cold]
fn record_with_arguments(
    recording: &mut Recording,
    plain: ApiCall<'_>,
    call: &rocprof_core::Call<'_>,
    external_id: u64,
) {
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
    let is_hip = plain.domain == ApiDomain::HipRuntime;
    let stream = streams::from_external_id(external_id).filter(|_| is_hip);
    let details = CallDetails { result, stream, arguments: arguments.collect() };
    recording.writer.push(&ApiCall { details: Some(details), ..plain });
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
