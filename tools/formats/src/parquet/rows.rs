//! The columns of each table.

use anyhow::Result;
use rocprof_recording::{
    Activity, CallDetails, CopyDirection, Dispatch, Marker, MarkerKind, Meaning, MemoryCopy,
    PcSample,
};
use rocprof_schema::Domain;
use serde_json::{Map, Value};

use super::table::Table;
use super::{PROCESSES, Part, SCHEMA_VERSION};
use crate::category::Category;
use crate::job::{self, Collective};
use crate::row::{Event, Row, gpu_of, wave_state};
use crate::source::counter_sums;
use crate::text::fold;

fn activity(table: &mut Table, run: Activity) {
    cells!(table, start_ns: run.start, duration_ns: run.end.saturating_sub(run.start));
    cells!(table, thread: run.thread, correlation: run.correlation);
}

impl Part<'_> {
    /// A query of a table that has no file fails, so these are written even if they are empty.
    pub(super) fn declare_queried_tables(&mut self) -> Result<()> {
        self.kernel(&Dispatch::default(), [0; 2])?;
        self.call("", "", Activity::default(), 0, None)?;
        self.copy("", &MemoryCopy::default())?;
        self.range(&Marker::default(), Activity::default())?;
        self.collective(&Collective::default())?;
        self.tables.values_mut().try_for_each(Table::discard_rows)
    }

    pub(super) fn event(&mut self, row: &Row) -> Result<()> {
        let (source, run) = (self.source, row.activity);
        let name = || source.operation_name(row);
        match row.event {
            Event::Call(details) => {
                self.call(row.category.name(), name(), run, row.ancestor, details)
            }
            Event::Marker(marker) => self.range(marker, run),
            Event::Dispatch(dispatch) => self.kernel(dispatch, row.graph),
            Event::Copy(copy) => self.copy(name(), copy),
            Event::Allocation(it) => {
                let table = self.row("allocations")?;
                cells!(table, name: name(), gpu: source.gpu(it.agent));
                activity(table, run);
                cells!(table, stream: run.stream, address: it.address, bytes: it.bytes);
                table.end_row()
            }
            Event::Scratch(it) => {
                let table = self.row("scratch")?;
                cells!(table, name: name(), gpu: source.gpu(it.agent));
                activity(table, run);
                cells!(table, queue: it.queue, flags: it.flags, bytes: it.bytes);
                table.end_row()
            }
            Event::Counters(it) => {
                if !source.has(Category::KERNELS) {
                    self.kernel(&it.dispatch, row.graph)?;
                }
                let Dispatch { agent, id, .. } = it.dispatch;
                counter_sums(it).into_iter().try_for_each(|(counter, sum)| {
                    let table = self.row("counters")?;
                    cells!(table, name: source.counter_name(agent, counter), value: sum);
                    cells!(table, kernel: &*source.dispatch_name(&it.dispatch), gpu: source.gpu(agent), dispatch: id);
                    table.end_row()
                })
            }
            Event::Sample(sample) => self.sample(sample),
            // These wait for their kernels.
            Event::Other(_) if job::is_collective(row) => Ok(()),
            Event::Other(fields) => {
                let table = self.row(row.category.lower_case())?;
                cells!(table, name: name());
                activity(table, run);
                cells!(table, stream: run.stream);
                for field in fields {
                    let name = || String::from_utf8_lossy(field.name);
                    match field.meaning {
                        Meaning::Agent => {
                            let name = || {
                                name().replace("agent_id", "agent").replace("agent", "gpu").into()
                            };
                            table.cell(name, source.gpu(field.value));
                        }
                        Meaning::Unsigned | Meaning::Signed | Meaning::Address => {
                            table.cell(name, field.value)
                        }
                    }
                }
                table.end_row()
            }
        }
    }

    fn kernel(&mut self, it: &Dispatch, [graph, node]: [u64; 2]) -> Result<()> {
        let (source, table) = (self.source, self.row("kernels")?);
        let symbol = source.kernel(it.kernel).map(|it| [it.vgprs, it.accum_vgprs, it.sgprs]);
        let ([vgprs, accum_vgprs, sgprs], grid, group) =
            (symbol.unwrap_or_default(), it.grid, it.workgroup);
        cells!(table, name: &*source.dispatch_name(it), role: source.role(it.kernel).name(), gpu: source.gpu(it.agent));
        activity(table, it.activity);
        cells!(table, dispatch: it.id, stream: it.activity.stream, queue: it.queue);
        cells!(table, grid_x: grid[0], grid_y: grid[1], grid_z: grid[2]);
        cells!(table, workgroup_x: group[0], workgroup_y: group[1], workgroup_z: group[2]);
        cells!(table, lds_bytes: it.lds_size, scratch_bytes: it.scratch_size);
        cells!(table, vgprs: vgprs, accum_vgprs: accum_vgprs, sgprs: sgprs);
        cells!(table, graph: (graph != 0).then_some(graph), graph_node: (graph != 0).then_some(node));
        table.end_row()
    }

    fn call(
        &mut self,
        api: &str,
        name: &str,
        run: Activity,
        ancestor: u64,
        details: Option<&CallDetails>,
    ) -> Result<()> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let arguments = details.map(|it| {
            let members = it.arguments.iter().map(|it| (text(it.name), text(it.value).into()));
            Value::Object(Map::from_iter(members)).to_string()
        });
        let table = self.row("calls")?;
        cells!(table, name: name, api: api);
        activity(table, run);
        cells!(table, ancestor: ancestor, result: details.map(|it| it.result), arguments: arguments.as_deref());
        table.end_row()
    }

    fn copy(&mut self, name: &str, it: &MemoryCopy) -> Result<()> {
        let (source, table) = (self.source, self.row("copies")?);
        cells!(table, name: name, gpu: source.gpu(gpu_of(it)).filter(|_| it.direction != CopyDirection::HostToHost));
        activity(table, it.activity);
        cells!(table, stream: it.activity.stream, bytes: it.bytes);
        cells!(table, source_gpu: source.gpu(it.source_agent), destination_gpu: source.gpu(it.destination_agent));
        table.end_row()
    }

    fn range(&mut self, it: &Marker, run: Activity) -> Result<()> {
        let (name, mut pattern) =
            (String::from_utf8_lossy(it.message), std::mem::take(&mut self.pattern));
        fold(&name, 'N', &mut pattern);
        let kind = match it.kind {
            MarkerKind::Mark => "mark",
            MarkerKind::ThreadRange => "thread",
            MarkerKind::ProcessRange => "process",
        };
        let table = self.row("ranges")?;
        cells!(table, name: &*name, pattern: &*pattern, kind: kind);
        activity(table, run);
        cells!(table, ancestor: it.ancestor);
        table.end_row().map(|()| self.pattern = pattern)
    }

    pub(super) fn collective(&mut self, it: &Collective) -> Result<()> {
        let (source, table) = (self.source, self.row("collectives")?);
        let name = source.operations.get(&(Domain::Collective.buffer_kind(), it.operation as u16));
        let ([start, end], ran) = (it.times, Some(it.gpu_times).filter(|[_, end]| *end != 0));
        cells!(table, name: name.map_or("", String::as_str), gpu: ran.and(source.gpu(it.agent)));
        activity(
            table,
            Activity {
                thread: it.thread as u32,
                correlation: it.correlation,
                stream: 0,
                start,
                end,
            },
        );
        cells!(table, stream: it.stream, communicator: it.communicator, sequence: it.sequence);
        cells!(table, communicator_rank: it.rank, communicator_size: it.size);
        cells!(table, peer: (it.peer != u64::MAX).then_some(it.peer), bytes: it.bytes);
        cells!(table, dispatch: (it.first_dispatch != 0).then_some(it.first_dispatch));
        cells!(table, gpu_start_ns: ran.map(|it| it[0]), gpu_duration_ns: ran.map(|it| it[1] - it[0]));
        cells!(table, launch_bytes: it.launch_bytes());
        table.end_row()
    }

    fn sample(&mut self, it: &PcSample) -> Result<()> {
        let (site, table) = (self.source.sites.of(it)?, self.row("samples")?);
        let (wave, state) = (it.stochastic, it.stochastic.as_ref().map(wave_state));
        cells!(table, time_ns: it.time, dispatch: it.dispatch, correlation: it.correlation);
        cells!(table, code_object: it.code_object, code_offset: it.offset, exec_mask: it.exec_mask);
        cells!(table, function: &*site.function, line: &*site.line, instruction: &*site.instruction);
        cells!(table, issued: wave.map(|it| it.issued), instruction_type: state.map(|it| it[0]));
        cells!(table, stall_reason: state.map(|it| it[1]), wave_count: wave.map(|it| it.wave_count));
        table.end_row()
    }

    /// The tables that have no events.
    pub(super) fn describe_process(&mut self) -> Result<()> {
        let (source, process) = (self.source, &self.source.process);
        for gpu in source.agents.values().filter(|it| it.is_gpu) {
            let table = self.row("gpus")?;
            cells!(table, gpu: gpu.type_index, name: &*gpu.name, product: &*gpu.product, node: gpu.node);
            cells!(table, compute_units: gpu.property("cu_count"), location_id: gpu.property("location_id"));
            table.end_row()?;
        }
        for ((what, why), count) in &source.losses {
            let table = self.row("losses")?;
            cells!(table, what: &**what, why: &**why, lost: *count);
            table.end_row()?;
        }
        for (kind, name, it) in source.unfinished() {
            let table = self.row("unfinished")?;
            cells!(table, name: &*name, kind: kind, start_ns: it.start, thread: it.thread, correlation: it.correlation);
            table.end_row()?;
        }
        let (table, [monotonic, realtime]) = (self.row(PROCESSES)?, source.clock_offsets());
        cells!(table, host: &*process.host.name, boot_id: &*process.host.boot_id, pid: process.pid);
        cells!(table, parent_pid: process.parent_pid, command: &*process.command.join(" "), world_size: source.ranks);
        cells!(table, start_ns: source.start(), duration_ns: source.end().saturating_sub(source.start()));
        cells!(table, realtime_offset_ns: realtime, monotonic_offset_ns: monotonic, cut_short: source.cut.is_some());
        cells!(table, lost: source.losses.values().copied().fold(0, u64::saturating_add));
        cells!(table, forgotten: source.retention.as_ref().map_or(0, |it| it.forgotten), schema_version: SCHEMA_VERSION);
        table.end_row()
    }
}
