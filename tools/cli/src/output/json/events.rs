//! Events as JSON. There are millions, so they are formatted directly, with no tree in between.
//! Each `size` is that of the record's struct in the C ABI.

use std::fmt::{self, Display};
use std::io::Write;

use anyhow::Result;
use rocprof_recording::{
    Activity, ApiCall, CallDetails, Dispatch, DispatchCounters, PcSample, Record, Stochastic,
};
use serde_json::{Value, json};

use crate::output::files::Output;
use crate::output::names::{self, Domain};
use crate::output::source::Source;

const PIPES: [&str; 10] =
    ["valu", "matrix", "lds", "lds_direct", "scalar", "vmem_tex", "flat", "exp", "misc", "brmsg"];

/// Formats members, `"key":value` with commas between. Each value must display as JSON.
macro_rules! members {
    ($first:literal: $value:expr $(, $key:literal: $rest:expr)* $(,)?) => {
        format_args!(concat!("\"", $first, "\":{}" $(, ",\"", $key, "\":{}")*), $value $(, $rest)*)
    };
}

macro_rules! object {
    ($($members:tt)*) => { format_args!("{{{}}}", members!($($members)*)) };
}

fn handle(id: u64) -> impl Display {
    fmt::from_fn(move |f| f.write_fmt(object!("handle": id)))
}

fn triple([x, y, z]: [u32; 3]) -> impl Display {
    fmt::from_fn(move |f| f.write_fmt(object!("x": x, "y": y, "z": z)))
}

fn correlation(internal: u64, external: u64) -> impl Display {
    fmt::from_fn(move |f| f.write_fmt(object!("internal": internal, "external": external)))
}

/// The members that begin every record of GPU work.
fn activity(size: u32, kind: usize, operation: u8, run: Activity, external: u64) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_fmt(members!(
            "size": size,
            "kind": kind,
            "operation": operation,
            "thread_id": run.thread,
            "correlation_id": correlation(run.correlation, external),
            "start_timestamp": run.start,
            "end_timestamp": run.end,
            "stream_id": handle(run.stream),
        ))
    })
}

/// The members of a call or a marker.
fn call_members(size: u32, kind: usize, call: &ApiCall) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_fmt(members!(
            "size": size,
            "kind": kind,
            "operation": call.operation,
            "correlation_id":
                object!("internal": call.correlation, "external": 0, "ancestor": call.ancestor),
            "start_timestamp": call.start,
            "end_timestamp": call.end,
            "thread_id": call.thread,
        ))
    })
}

fn dispatch_info(dispatch: &Dispatch) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_fmt(object!(
            "size": 72,
            "agent_id": handle(dispatch.agent),
            "queue_id": handle(dispatch.queue),
            "kernel_id": dispatch.kernel,
            "dispatch_id": dispatch.id,
            "private_segment_size": dispatch.scratch_size,
            "group_segment_size": dispatch.lds_size,
            "workgroup_size": triple(dispatch.workgroup),
            "grid_size": triple(dispatch.grid),
        ))
    })
}

/// The key of a renamed dispatch's name in `strings.correlation_id.external`, else 0.
fn external_id(source: &Source, dispatch: &Dispatch) -> u64 {
    source.renamed(dispatch).map_or(0, |_| dispatch.id)
}

fn join(out: &mut Output, first: impl Display, second: fmt::Arguments) -> Result<()> {
    Ok(write!(out, "{{{first},{second}}}")?)
}

pub(super) fn write(out: &mut Output, source: &Source, record: &Record) -> Result<()> {
    match record {
        Record::ApiCall(call) => write_call(out, call),
        Record::Marker(marker) => {
            let call = ApiCall {
                operation: marker.kind as u16,
                thread: marker.thread,
                correlation: marker.correlation,
                ancestor: marker.ancestor,
                start: marker.start,
                end: marker.end,
                ..ApiCall::default()
            };
            Ok(write!(out, "{{{}}}", call_members(64, names::MARKER_KIND, &call))?)
        }
        Record::Dispatch(dispatch) => join(
            out,
            activity(
                184,
                names::DISPATCH_KIND,
                2,
                dispatch.activity,
                external_id(source, dispatch),
            ),
            members!("dispatch_info": dispatch_info(dispatch)),
        ),
        Record::MemoryCopy(copy) => join(
            out,
            activity(96, names::COPY_KIND, copy.direction as u8, copy.activity, 0),
            members!(
                "dst_agent_id": handle(copy.destination_agent),
                "src_agent_id": handle(copy.source_agent),
                "bytes": copy.bytes,
            ),
        ),
        Record::Allocation(memory) => join(
            out,
            activity(88, names::ALLOCATION_KIND, memory.operation as u8, memory.activity, 0),
            members!(
                "agent_id": handle(memory.agent),
                "address": handle(memory.address),
                "allocation_size": memory.bytes,
            ),
        ),
        Record::Scratch(scratch) => join(
            out,
            activity(96, names::SCRATCH_KIND, scratch.operation as u8, scratch.activity, 0),
            members!(
                "agent_id": handle(scratch.agent),
                "queue_id": handle(scratch.queue),
                "flags": scratch.flags,
                "allocation_size": scratch.bytes,
            ),
        ),
        Record::DispatchCounters(counters) => write_counters(out, source, counters),
        Record::PcSample(sample) => write_sample(out, sample, source.sites.of(sample)?.index),
        _ => Ok(()),
    }
}

fn write_call(out: &mut Output, call: &ApiCall) -> Result<()> {
    let kind = names::api_kind(call.domain);
    let is_hip = Domain::of_api(call.domain) == Domain::Hip;
    if !is_hip && call.details.is_none() {
        return Ok(write!(out, "{{{}}}", call_members(64, kind, call))?);
    }
    let none = CallDetails::default();
    let details = call.details.as_ref().unwrap_or(&none);
    let text = String::from_utf8_lossy;
    let arguments = Value::from_iter(details.arguments.iter().map(|argument| {
        let (name, value) = (text(argument.name), text(argument.value));
        json!({"type": text(argument.type_name), "name": name, "value": value})
    }));
    // A result that was not recorded must not read as success.
    let result = Value::from(call.details.as_ref().map(|details| details.result));
    join(
        out,
        call_members(if is_hip { 176 } else { 64 }, kind, call),
        members!(
            "args": arguments,
            "retval": object!("uint64_t_retval": result),
            "stream_id": handle(details.stream.unwrap_or(0)),
        ),
    )
}

fn write_counters(out: &mut Output, source: &Source, counters: &DispatchCounters) -> Result<()> {
    let (dispatch, run) = (&counters.dispatch, counters.dispatch.activity);
    let records = fmt::from_fn(|f| {
        for (index, value) in counters.values.iter().enumerate() {
            f.write_str(if index > 0 { "," } else { "" })?;
            f.write_fmt(object!(
                "counter_id": handle(value.counter),
                "instance": value.instance,
                "value": Value::from(value.value),
            ))?;
        }
        Ok(())
    });
    Ok(out.write_fmt(object!(
        "thread_id": run.thread,
        "dispatch_data": object!(
            "size": 168,
            "correlation_id": correlation(run.correlation, external_id(source, dispatch)),
            "start_timestamp": run.start,
            "end_timestamp": run.end,
            "dispatch_info": dispatch_info(dispatch),
        ),
        "records": format_args!("[{records}]"),
        "stream_id": handle(run.stream),
    ))?)
}

fn write_sample(out: &mut Output, sample: &PcSample, site: usize) -> Result<()> {
    let id = sample.hardware;
    let record = fmt::from_fn(|f| {
        f.write_fmt(members!(
            "hw_id": object!(
                "chiplet": id.chiplet,
                "wave_id": id.wave,
                "simd_id": id.simd,
                "pipe_id": id.pipe,
                "cu_or_wgp_id": id.compute_unit,
                "shader_array_id": id.shader_array,
                "shader_engine_id": id.shader_engine,
                "workgroup_id": id.workgroup,
                "vm_id": id.vm,
                "queue_id": id.queue,
                "microengine_id": id.micro_engine,
            ),
            "pc": object!("code_object_id": sample.code_object, "code_object_offset": sample.offset),
            "exec_mask": sample.exec_mask,
            "timestamp": sample.time,
            "dispatch_id": sample.dispatch,
            "corr_id": correlation(sample.correlation, 0),
            "wrkgrp_id": triple(sample.workgroup),
            "wave_in_grp": sample.wave_in_group,
        ))?;
        sample.stochastic.as_ref().map_or(Ok(()), |wave| stochastic_members(f, wave))
    });
    Ok(out.write_fmt(object!("record": format_args!("{{{record}}}"), "inst_index": site))?)
}

fn stochastic_members(f: &mut fmt::Formatter, wave: &Stochastic) -> fmt::Result {
    let snapshot = fmt::from_fn(|f| {
        f.write_fmt(members!(
            "stall_reason": Value::from(names::stall_reason(wave)),
            "dual_issue_valu": u8::from(wave.dual_issue),
        ))?;
        for (state, pipes) in [("issue", wave.pipes_issued), ("stall", wave.pipes_stalled)] {
            for (bit, pipe) in PIPES.iter().enumerate() {
                write!(f, ",\"arb_state_{state}_{pipe}\":{}", pipes >> bit & 1)?;
            }
        }
        Ok(())
    });
    f.write_str(",")?;
    f.write_fmt(members!(
        "flags": object!("has_mem_cnt": u8::from(wave.memory_counters.is_some())),
        "wave_issued": u8::from(wave.issued),
        "inst_type": Value::from(names::instruction_type(wave)),
        "wave_cnt": wave.wave_count,
        "snapshot": format_args!("{{{snapshot}}}"),
    ))?;
    let Some([load, store, bvh, sample, lds, scalar]) = wave.memory_counters else { return Ok(()) };
    f.write_str(",")?;
    f.write_fmt(members!("memory_counters": object!(
        "load_cnt": load,
        "store_cnt": store,
        "bvh_cnt": bvh,
        "sample_cnt": sample,
        "ds_cnt": lds,
        "km_cnt": scalar,
    )))
}
