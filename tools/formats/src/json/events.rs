//! Events as JSON. Each `size` is that of the record's struct in the C ABI.

use anyhow::Result;
use rocprof_recording::{
    AllocationOperation, CallDetails, Dispatch, Field, Meaning, PcSample, Stochastic,
};
use rocprof_schema::layout;

use super::List;
use super::text::Text;
use crate::row::{Event, Row, wave_state};
use crate::source::{Source, number_of};

const PIPES: [&str; 10] =
    ["valu", "matrix", "lds", "lds_direct", "scalar", "vmem_tex", "flat", "exp", "misc", "brmsg"];

pub(super) fn write(text: &mut Text, source: &Source, row: &Row) -> Result<()> {
    // A renamed dispatch has the key of its name in `strings.correlation_id.external`.
    let renamed = row.dispatch().filter(|dispatch| source.renamed(dispatch).is_some());
    let (run, external) = (row.activity, renamed.map_or(0, |it| it.id));
    let work = |text: &mut Text| {
        traced(text, row);
        members!(text; correlation_id: { internal: run.correlation, external: external }, stream_id: { handle: run.stream });
    };
    text.raw("{");
    match row.event {
        Event::Call(details) => call(text, row, details)?,
        Event::Marker(_) => call(text, row, None)?,
        Event::Dispatch(it) => {
            work(text);
            dispatch_info(text, it);
            if let [graph @ (1..), node] = row.graph {
                members!(text; graph_exec_id: graph, graph_node_id: node);
            }
        }
        Event::Copy(it) => {
            work(text);
            members!(text; dst_agent_id: { handle: it.destination_agent }, src_agent_id: { handle: it.source_agent }, bytes: it.bytes);
        }
        Event::Allocation(it) => {
            // These mirror the C records, in which a free has no agent and no size.
            let is_free = it.operation == AllocationOperation::Free;
            let (agent, bytes) = if is_free { (0, 0) } else { (it.agent, it.bytes) };
            work(text);
            members!(text; agent_id: { handle: agent }, address: = format!("{:#018x}", it.address), allocation_size: bytes);
        }
        Event::Scratch(it) => {
            work(text);
            members!(text; agent_id: { handle: it.agent }, queue_id: { handle: it.queue }, flags: it.flags, allocation_size: it.bytes);
        }
        Event::Counters(it) => {
            members!(text; thread_id: run.thread);
            text.raw(r#""dispatch_data":{"#);
            members!(text; size: layout::dispatch_counting_service_data_t::SIZE as u64);
            members!(text; correlation_id: { internal: run.correlation, external: external });
            members!(text; start_timestamp: run.start, end_timestamp: run.end);
            dispatch_info(text, &it.dispatch);
            text.close();
            let values = it.values.iter().map(|it| {
                object! { counter_id: object! { handle: it.counter }, instance: it.instance, value: it.value }
            });
            members!(text; records: = List(values), stream_id: { handle: run.stream });
        }
        Event::Sample(it) => {
            text.raw(r#""record":{"#);
            sample(text, it, run.start)?;
            text.close();
            members!(text; inst_index: source.sites.of(it)?.index as u64);
        }
        Event::Other(fields) => {
            work(text);
            fields.iter().try_for_each(|field| member(text, field))?;
        }
    }
    text.close();
    text.0.pop();
    Ok(())
}

/// What all traced records begin with.
fn traced(text: &mut Text, row: &Row) {
    let (kind, run) = (row.filed_kind(), row.activity);
    members!(text; size: kind.record_size.unwrap_or(layout::buffer_tracing_hsa_api_record_t::SIZE as u32));
    members!(text; kind: kind.buffer.unwrap_or(0), operation: row.operation, thread_id: run.thread);
    members!(text; start_timestamp: run.start, end_timestamp: run.end);
}

fn call(text: &mut Text, row: &Row, details: Option<&CallDetails>) -> Result<()> {
    traced(text, row);
    members!(text; correlation_id: { internal: row.activity.correlation, external: 0_u8, ancestor: row.ancestor });
    if let Some(CallDetails { arguments, result, stream }) = details {
        let lossy = String::from_utf8_lossy;
        let arguments = arguments.iter().map(|it| {
            object! { name: lossy(it.name), r#type: lossy(it.type_name), value: lossy(it.value) }
        });
        members!(text; args: = List(arguments), retval: { uint64_t_retval: *result }, stream_id: { handle: stream.unwrap_or(0) });
    } else if row.kind.with_arguments.is_some() {
        // A result that was not recorded must not read as success.
        text.raw(r#""args":[],"retval":{"uint64_t_retval":null},"stream_id":{"handle":0},"#);
    }
    Ok(())
}

fn dispatch_info(text: &mut Text, it: &Dispatch) {
    members!(text; dispatch_info: {
        size: layout::kernel_dispatch_info_t::reserved_padding as u64,
        agent_id: { handle: it.agent },
        queue_id: { handle: it.queue },
        kernel_id: it.kernel,
        dispatch_id: it.id,
        private_segment_size: it.scratch_size,
        group_segment_size: it.lds_size,
        workgroup_size: { x: it.workgroup[0], y: it.workgroup[1], z: it.workgroup[2] },
        grid_size: { x: it.grid[0], y: it.grid[1], z: it.grid[2] },
    });
}

fn member(text: &mut Text, field: &Field) -> Result<()> {
    text.value(String::from_utf8_lossy(field.name))?;
    text.raw(":");
    match field.meaning {
        Meaning::Unsigned | Meaning::Signed => text.value(number_of(field))?,
        Meaning::Address | Meaning::Agent => text.value(object! { handle: field.value })?,
    }
    text.raw(",");
    Ok(())
}

fn sample(text: &mut Text, it: &PcSample, time: u64) -> Result<()> {
    let id = it.hardware;
    members!(text;
        hw_id: {
            chiplet: id.chiplet,
            wave_id: id.wave,
            simd_id: id.simd,
            pipe_id: id.pipe,
            cu_or_wgp_id: id.compute_unit,
            shader_array_id: id.shader_array,
            shader_engine_id: id.shader_engine,
            workgroup_id: id.workgroup,
            vm_id: id.vm,
            queue_id: id.queue,
            microengine_id: id.micro_engine,
        },
        pc: { code_object_id: it.code_object, code_object_offset: it.offset },
        exec_mask: it.exec_mask,
        timestamp: time,
        dispatch_id: it.dispatch,
        corr_id: { internal: it.correlation, external: 0_u8 },
        wrkgrp_id: { x: it.workgroup[0], y: it.workgroup[1], z: it.workgroup[2] },
        wave_in_grp: it.wave_in_group,
    );
    it.stochastic.map_or(Ok(()), |wave| stochastic(text, wave))
}

fn stochastic(text: &mut Text, wave: Stochastic) -> Result<()> {
    let [issued, reason] = wave_state(&wave);
    members!(text; flags: { has_mem_cnt: wave.memory_counters.is_some() }, wave_issued: wave.issued);
    members!(text; inst_type: = issued, wave_cnt: wave.wave_count);
    text.raw(r#""snapshot":{"#);
    members!(text; stall_reason: = reason, dual_issue_valu: wave.dual_issue);
    for (state, pipes) in
        [(r#""arb_state_issue_"#, wave.pipes_issued), (r#""arb_state_stall_"#, wave.pipes_stalled)]
    {
        for (bit, pipe) in PIPES.into_iter().enumerate() {
            [state, pipe, "\":"].into_iter().for_each(|piece| text.raw(piece));
            text.integer(pipes >> bit & 1);
        }
    }
    text.close();
    if let Some([load, store, bvh, sample, ds, km]) = wave.memory_counters {
        members!(text; memory_counters: { load_cnt: load, store_cnt: store, bvh_cnt: bvh, sample_cnt: sample, ds_cnt: ds, km_cnt: km });
    }
    Ok(())
}
