//! Events as JSON. Each `size` is that of the record's struct in the C ABI.

use rocprof_recording::{
    AllocationOperation, CallDetails, Dispatch, Field, Meaning, PcSample, Stochastic,
};
use rocprof_schema::layout;
use serde::ser::Error;
use serde::{Serialize, Serializer};

use super::{List, Map};
use crate::row::{Event, Row, wave_state};
use crate::source::{Source, number_of};

const PIPES: [&str; 10] =
    ["valu", "matrix", "lds", "lds_direct", "scalar", "vmem_tex", "flat", "exp", "misc", "brmsg"];

fn handle(id: u64) -> impl Serialize {
    object! { handle: id }
}

fn triple([x, y, z]: [u32; 3]) -> impl Serialize {
    object! { x: x, y: y, z: z }
}

fn dispatch_info(dispatch: &Dispatch) -> impl Serialize {
    object! {
        size: layout::kernel_dispatch_info_t::reserved_padding,
        agent_id: handle(dispatch.agent),
        queue_id: handle(dispatch.queue),
        kernel_id: dispatch.kernel,
        dispatch_id: dispatch.id,
        private_segment_size: dispatch.scratch_size,
        group_segment_size: dispatch.lds_size,
        workgroup_size: triple(dispatch.workgroup),
        grid_size: triple(dispatch.grid),
    }
}

pub(super) struct Record<'a>(pub(super) &'a Source, pub(super) &'a Row<'a>);

impl Record<'_> {
    /// A renamed dispatch has the key of its name in `strings.correlation_id.external`.
    fn correlation(&self) -> impl Serialize {
        let renamed = self.1.dispatch().filter(|dispatch| self.0.renamed(dispatch).is_some());
        object! { internal: self.1.activity.correlation, external: renamed.map_or(0, |it| it.id) }
    }

    /// What all traced records begin with, and then `rest`.
    fn traced(&self, rest: impl Serialize) -> impl Serialize {
        let (row, kind) = (self.1, self.1.filed_kind());
        object! {
            size: kind.record_size.unwrap_or(layout::buffer_tracing_hsa_api_record_t::SIZE as u32),
            kind: kind.buffer,
            operation: row.operation,
            thread_id: row.activity.thread,
            start_timestamp: row.activity.start,
            end_timestamp: row.activity.end,
            #[serde(flatten)] rest: rest,
        }
    }

    fn work(&self, rest: impl Serialize) -> impl Serialize {
        self.traced(object! {
            correlation_id: self.correlation(),
            stream_id: handle(self.1.activity.stream),
            #[serde(flatten)] rest: rest,
        })
    }

    fn call(&self, details: Option<&CallDetails>) -> impl Serialize {
        let (row, text) = (self.1, String::from_utf8_lossy);
        let arguments = details.map_or(&[][..], |details| &details.arguments);
        let has_arguments = details.is_some() || row.kind.with_arguments.is_some();
        self.traced(object! {
            correlation_id:
                object! { internal: row.activity.correlation, external: 0, ancestor: row.ancestor },
            #[serde(flatten)] details: has_arguments.then(|| object! {
                args: List(arguments.iter().map(move |it| {
                    object! { name: text(it.name), r#type: text(it.type_name), value: text(it.value) }
                })),
                // A result that was not recorded must not read as success.
                retval: object! { uint64_t_retval: details.map(|details| details.result) },
                stream_id: handle(details.and_then(|details| details.stream).unwrap_or(0)),
            }),
        })
    }

    fn sample(&self, sample: &PcSample) -> impl Serialize {
        let id = sample.hardware;
        object! {
            hw_id: object! {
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
            pc: object! { code_object_id: sample.code_object, code_object_offset: sample.offset },
            exec_mask: sample.exec_mask,
            timestamp: self.1.activity.start,
            dispatch_id: sample.dispatch,
            corr_id: self.correlation(),
            wrkgrp_id: triple(sample.workgroup),
            wave_in_grp: sample.wave_in_group,
            #[serde(flatten)] wave: sample.stochastic.map(stochastic),
        }
    }
}

impl Serialize for Record<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let run = self.1.activity;
        match self.1.event {
            Event::Call(details) => self.call(details).serialize(out),
            Event::Marker(_) => self.call(None).serialize(out),
            Event::Dispatch(it) => {
                let [graph, node] = self.1.graph;
                let graph = (graph != 0).then_some(object! { graph_exec_id: graph, graph_node_id: node });
                self.work(object! { dispatch_info: dispatch_info(it), #[serde(flatten)] graph: graph }).serialize(out)
            }
            Event::Copy(it) => {
                let (to, from) = (handle(it.destination_agent), handle(it.source_agent));
                self.work(object! { dst_agent_id: to, src_agent_id: from, bytes: it.bytes }).serialize(out)
            }
            Event::Allocation(it) => {
                // These mirror the C records, in which a free has no agent and no size.
                let is_free = it.operation == AllocationOperation::Free;
                let (agent, bytes) = if is_free { (0, 0) } else { (it.agent, it.bytes) };
                let (agent, address) = (handle(agent), format!("{:#018x}", it.address));
                let rest = object! { agent_id: agent, address: address, allocation_size: bytes };
                self.work(rest).serialize(out)
            }
            Event::Scratch(it) => {
                let (agent, queue) = (handle(it.agent), handle(it.queue));
                let rest = object! {
                    agent_id: agent, queue_id: queue, flags: it.flags, allocation_size: it.bytes,
                };
                self.work(rest).serialize(out)
            }
            Event::Counters(it) => object! {
                thread_id: run.thread,
                dispatch_data: object! {
                    size: layout::dispatch_counting_service_data_t::SIZE,
                    correlation_id: self.correlation(),
                    start_timestamp: run.start,
                    end_timestamp: run.end,
                    dispatch_info: dispatch_info(&it.dispatch),
                },
                records: List(it.values.iter().map(|it| {
                    object! { counter_id: handle(it.counter), instance: it.instance, value: it.value }
                })),
                stream_id: handle(run.stream),
            }
            .serialize(out),
            Event::Sample(it) => {
                let site = self.0.sites.of(it).map_err(S::Error::custom)?;
                object! { record: self.sample(it), inst_index: site.index }.serialize(out)
            }
            Event::Other(fields) => self.work(Map(fields.iter().map(member))).serialize(out),
        }
    }
}

fn member<'a>(field: &Field<'a>) -> (impl Serialize + use<'a>, serde_json::Value) {
    let value = match field.meaning {
        Meaning::Unsigned | Meaning::Signed => serde_json::json!(number_of(field)),
        Meaning::Address | Meaning::Agent => serde_json::json!({"handle": field.value}),
    };
    (String::from_utf8_lossy(field.name), value)
}

fn stochastic(wave: Stochastic) -> impl Serialize {
    let [issued, reason] = wave_state(&wave);
    let states = [("issue", wave.pipes_issued), ("stall", wave.pipes_stalled)].into_iter();
    let arbiter = states.flat_map(|(state, pipes)| {
        let each = PIPES.iter().enumerate();
        each.map(move |(bit, pipe)| (format!("arb_state_{state}_{pipe}"), pipes >> bit & 1))
    });
    object! {
        flags: object! { has_mem_cnt: u8::from(wave.memory_counters.is_some()) },
        wave_issued: u8::from(wave.issued),
        inst_type: issued,
        wave_cnt: wave.wave_count,
        snapshot: object! {
            stall_reason: reason,
            dual_issue_valu: u8::from(wave.dual_issue),
            #[serde(flatten)] arbiter: Map(arbiter),
        },
        #[serde(flatten)] memory: wave.memory_counters.map(|counts| {
            let names = ["load_cnt", "store_cnt", "bvh_cnt", "sample_cnt", "ds_cnt", "km_cnt"];
            object! { memory_counters: Map(names.into_iter().zip(counts)) }
        }),
    }
}
