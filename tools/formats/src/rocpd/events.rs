//! The rows of events.

use anyhow::Result;
use rocprof_recording::{
    Allocation, AllocationOperation, CallDetails, Dispatch, Field, Marker, MarkerKind, MemoryCopy,
    PcSample, Scratch, ScratchOperation,
};
use rocprof_schema::kinds;
use rusqlite::OptionalExtension;
use serde_json::json;

use super::batch::Cell;
use super::{Database, Scope};
use crate::category::Category;
use crate::row::{Event, Row, wave_state};
use crate::source::{Source, number_of};

pub(super) fn write(database: &mut Database, source: &Source, scope: &Scope) -> Result<()> {
    let mut rows = Rows { database, source, scope };
    source.scan("writing rocpd", |row| match row.event {
        Event::Call(details) => rows.call(row, details),
        Event::Marker(marker) => rows.marker(row, marker),
        Event::Dispatch(dispatch) => rows.dispatch(row, dispatch).map(drop),
        Event::Copy(copy) => rows.copy(row, copy).map(drop),
        Event::Allocation(allocation) => rows.allocation(row, allocation).map(drop),
        Event::Scratch(scratch) => rows.scratch(row, scratch).map(drop),
        Event::Counters(_) => Ok(()),
        Event::Sample(sample) => rows.sample(row, sample).map(drop),
        Event::Other(_) if row.kind.buffer == kinds::HIP_GRAPH.buffer => {
            rows.graph_launch(row).map(drop)
        }
        Event::Other(_) if row.kind.buffer == kinds::HIP_EVENT.buffer => {
            rows.hip_event(row).map(drop)
        }
        Event::Other(fields) => rows.other(row, fields),
    })?;
    if source.has(Category::COUNTERS) { rows.counters() } else { Ok(()) }
}

struct Rows<'a, 'c> {
    database: &'a mut Database<'c>,
    source: &'a Source,
    scope: &'a Scope,
}

impl Rows<'_, '_> {
    fn event(&mut self, row: &Row, parent: u64, extdata: Option<&str>) -> Result<i64> {
        let category = self.database.string(row.kind_name())?;
        // Ids of the whole database, so that a join on them never crosses processes.
        let [id, parent] =
            [row.activity.correlation, parent].map(|id| self.scope.optional_id(id).unwrap_or(0));
        append!(self.database, "rocpd_event_UUID",
            category_id: category, stack_id: id, parent_stack_id: parent, correlation_id: id,
            extdata: extdata,
        )
    }

    /// The parent of GPU work is the call that launched it.
    fn work_event(&mut self, row: &Row) -> Result<i64> {
        self.event(row, row.activity.correlation, None)
    }

    /// Returns the id of its event.
    fn region(&mut self, row: &Row, name: &str, extdata: Option<&str>) -> Result<i64> {
        let event = self.event(row, row.ancestor, extdata)?;
        let (scope, run, name) = (self.scope, row.activity, self.database.string(name)?);
        append!(self.database, "rocpd_region_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread), start: run.start as i64,
            end: run.end as i64, name_id: name, event_id: event,
        )?;
        Ok(event)
    }

    fn other(&mut self, row: &Row, fields: &[Field]) -> Result<()> {
        let event = self.region(row, self.source.operation_name(row), None)?;
        for (position, field) in (0_u32..).zip(fields) {
            let value = self.source.text_of(field);
            append!(self.database, "rocpd_arg_UUID",
                event_id: event, position: position, type: &*format!("{:?}", field.meaning),
                name: &*String::from_utf8_lossy(field.name),
                value: &*value.unwrap_or_else(|| number_of(field).to_string().into()),
            )?;
        }
        Ok(())
    }

    fn graph_launch(&mut self, row: &Row) -> Result<i64> {
        let (scope, run, event) = (self.scope, row.activity, self.work_event(row)?);
        insert!(self.database, "rocpd_graph_launch_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread),
            agent_id: scope.optional_id(row.field("agent_id")), start: run.start as i64, end: run.end as i64,
            graph_exec_id: row.field("graph_exec_id") as i64,
            kernel_dispatch_count: row.field("kernel_dispatch_count") as i64, event_id: event,
        )
    }

    fn hip_event(&mut self, row: &Row) -> Result<i64> {
        let (scope, run, event) = (self.scope, row.activity, self.work_event(row)?);
        let (name, agent) = (
            self.database.string(self.source.operation_name(row))?,
            scope.optional_id(row.field("agent_id")),
        );
        insert!(self.database, "rocpd_hip_event_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread), start: run.start as i64,
            end: run.end as i64, name_id: name, agent_id: agent,
            queue_id: agent.map(|_| scope.id(row.field("queue_id"))), stream_id: scope.id(run.stream),
            hip_event_handle: row.field("hip_event_handle") as i64,
            source_queue_id: scope.id(row.field("source_queue_id")), event_id: event,
        )
    }

    fn call(&mut self, row: &Row, details: Option<&CallDetails>) -> Result<()> {
        // AMD's converter demands a message wherever a region has any data.
        let result = details.map(|call| json!({"message": "", "retval": call.result}).to_string());
        let name = self.source.operation_name(row);
        let event = self.region(row, name, result.as_deref())?;
        let Some(details) = details else { return Ok(()) };
        let text = String::from_utf8_lossy;
        for (position, argument) in (0_u32..).zip(&details.arguments) {
            let extdata = match (argument.type_name, details.stream) {
                (b"hipStream_t", Some(stream)) => json!({"stream_id": self.scope.id(stream)}),
                _ => json!({}),
            };
            append!(self.database, "rocpd_arg_UUID",
                event_id: event, position: position, type: &*text(argument.type_name),
                name: &*text(argument.name), value: &*text(argument.value),
                extdata: &*extdata.to_string(),
            )?;
        }
        Ok(())
    }

    fn marker(&mut self, row: &Row, marker: &Marker) -> Result<()> {
        let message = String::from_utf8_lossy(marker.message);
        let extdata = format!(r#"{{"message":{}}}"#, serde_json::to_string(&message)?);
        if marker.kind != MarkerKind::Mark {
            return self.region(row, &message, Some(&extdata)).map(drop);
        }
        let event = self.event(row, row.ancestor, Some(&extdata))?;
        let (scope, name) = (self.scope, self.database.string(&message)?);
        let track = insert!(self.database, "rocpd_track_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(marker.thread), name_id: name,
        )?;
        insert!(self.database, "rocpd_sample_UUID",
            track_id: track, timestamp: row.activity.start as i64, event_id: event,
        )?;
        Ok(())
    }

    /// Returns the id of the dispatch's row, which is also that of its event.
    fn dispatch(&mut self, row: &Row, dispatch: &Dispatch) -> Result<i64> {
        let (scope, run) = (self.scope, row.activity);
        let event = self.work_event(row)?;
        let region = self.database.string(&String::from_utf8_lossy(dispatch.region))?;
        let (workgroup, grid) = (dispatch.workgroup, dispatch.grid);
        append!(self.database, "rocpd_kernel_dispatch_UUID",
            id: event, nid: scope.node, pid: scope.process, tid: scope.id(run.thread),
            agent_id: scope.id(dispatch.agent), kernel_id: scope.id(dispatch.kernel),
            dispatch_id: dispatch.id as i64, queue_id: scope.id(dispatch.queue),
            stream_id: scope.id(run.stream), start: run.start as i64, end: run.end as i64,
            private_segment_size: dispatch.scratch_size, group_segment_size: dispatch.lds_size,
            workgroup_size_x: workgroup[0], workgroup_size_y: workgroup[1],
            workgroup_size_z: workgroup[2], grid_size_x: grid[0], grid_size_y: grid[1],
            grid_size_z: grid[2], region_name_id: region, event_id: event,
            graph_exec_id: row.graph[0] as i64, graph_node_id: row.graph[1] as i64,
        )?;
        Ok(event)
    }

    fn copy(&mut self, row: &Row, copy: &MemoryCopy) -> Result<i64> {
        let (scope, run) = (self.scope, row.activity);
        let event = self.work_event(row)?;
        let name = self.database.string(self.source.operation_name(row))?;
        append!(self.database, "rocpd_memory_copy_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread),
            start: run.start as i64, end: run.end as i64, name_id: name,
            dst_agent_id: scope.optional_id(copy.destination_agent),
            dst_address: copy.destination_address as i64,
            src_agent_id: scope.optional_id(copy.source_agent),
            src_address: copy.source_address as i64, size: copy.bytes as i64,
            stream_id: scope.id(run.stream), event_id: event,
        )
    }

    fn allocation(&mut self, row: &Row, memory: &Allocation) -> Result<i64> {
        let (scope, run) = (self.scope, row.activity);
        let (operation, level) = match memory.operation {
            AllocationOperation::Allocate => ("ALLOC", "REAL"),
            AllocationOperation::VirtualAllocate => ("ALLOC", "VIRTUAL"),
            AllocationOperation::Free => ("FREE", "REAL"),
            AllocationOperation::VirtualFree => ("FREE", "VIRTUAL"),
        };
        let event = self.work_event(row)?;
        insert!(self.database, "rocpd_memory_allocate_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread),
            agent_id: scope.optional_id(memory.agent), type: operation, level: level,
            start: run.start as i64, end: run.end as i64, address: memory.address as i64,
            size: memory.bytes as i64, stream_id: scope.id(run.stream), event_id: event,
        )
    }

    fn scratch(&mut self, row: &Row, scratch: &Scratch) -> Result<i64> {
        let (scope, run) = (self.scope, row.activity);
        let operation = match scratch.operation {
            ScratchOperation::Allocate => "ALLOC",
            ScratchOperation::Free => "FREE",
            ScratchOperation::Reclaim => "RECLAIM",
        };
        let event = self.work_event(row)?;
        insert!(self.database, "rocpd_memory_allocate_UUID",
            nid: scope.node, pid: scope.process, tid: scope.id(run.thread),
            agent_id: scope.optional_id(scratch.agent), type: operation, level: "SCRATCH",
            start: run.start as i64, end: run.end as i64, size: scratch.bytes as i64,
            queue_id: scope.id(scratch.queue), stream_id: scope.id(run.stream), event_id: event,
            extdata: json!({"flags": scratch.flags}).to_string(),
        )
    }

    fn sample(&mut self, row: &Row, sample: &PcSample) -> Result<i64> {
        let (scope, wave) = (self.scope, sample.stochastic.as_ref());
        let mut string = |text: Option<&str>| text.map(|t| self.database.string(t)).transpose();
        let kind = string(wave.map(|wave| wave_state(wave)[0]))?;
        let reason = string(wave.map(|wave| wave_state(wave)[1]))?;
        append!(self.database, "rocprof_rs_pc_sample",
            site_id: scope.id(self.source.sites.of(sample)?.index as u64),
            timestamp: row.activity.start as i64, dispatch_id: sample.dispatch as i64,
            correlation_id: scope.optional_id(sample.correlation).unwrap_or(0),
            exec_mask: sample.exec_mask as i64, wave_issued: wave.map(|wave| wave.issued),
            instruction_type_id: kind, stall_reason_id: reason,
            wave_count: wave.map(|wave| wave.wave_count),
        )
    }

    /// Counters hang on their dispatch's row, so they go in after all traced dispatches have.
    fn counters(&mut self) -> Result<()> {
        self.database.flush()?;
        let (connection, scope) = (self.database.connection, self.scope);
        let table = format!("rocpd_kernel_dispatch{}", self.database.suffix);
        connection.execute_batch(&format!(
            "CREATE INDEX IF NOT EXISTS rocprof_rs_dispatch ON {table} (pid, dispatch_id)"
        ))?;
        let mut traced = connection
            .prepare(&format!("SELECT id FROM {table} WHERE pid = ? AND dispatch_id = ?"))?;
        self.source.scan_for("writing counters", &[Category::COUNTERS], |row| {
            let Event::Counters(counters) = row.event else { return Ok(()) };
            let dispatch = &counters.dispatch;
            let found = traced.query_row([scope.process, dispatch.id as i64], |row| row.get(0));
            let event: i64 = found.optional()?.map_or_else(|| self.dispatch(row, dispatch), Ok)?;
            for value in &counters.values {
                append!(self.database, "rocpd_pmc_event_UUID",
                    event_id: event, pmc_id: scope.counters.get(&(dispatch.agent, value.counter)).copied(),
                    value: value.value, extdata: &*format!("{{\"instance\":{}}}", value.instance),
                )?;
            }
            Ok(())
        })
    }
}
