//! rocpd databases, through the views that rocprofv3's have and ours too.

use std::cell::Cell;

use anyhow::{Context, Result, ensure};
use rocprof_schema::role::Role;
use rusqlite::{Connection, OpenFlags, Params, Row};
use serde_json::Value;

use super::{Input, Sink, rocprofv3, title, workgroups};
use crate::chip::{Chip, Footprint};
use crate::tally::{Process, Tally};
use crate::trace::{Facts, Launch, Span, Trace};

/// The GPUs of each process.
const GPUS: &str = "CREATE TEMP VIEW gpus AS \
    SELECT agent.guid, agent.nid, process.pid, absolute_index, type_index, name, product_name, agent.extdata \
    FROM rocpd_info_agent agent JOIN rocpd_info_process process ON process.id = agent.pid AND process.guid = agent.guid \
    WHERE type = 'GPU'";

/// Its views are programs from outside, which need not end.
struct Database {
    connection: Connection,
    /// It begins as the number of bytes in the file.
    rows_left: Cell<u64>,
}

/// The rows of one process.
struct Scope<'a> {
    database: &'a Database,
    key: (String, i64, i64),
    /// Whether the database has other processes too.
    is_merged: bool,
}

impl Database {
    fn open(path: &std::path::Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        connection.execute_batch(GPUS)?;
        Ok(Self { connection, rows_left: Cell::new(path.metadata()?.len()) })
    }

    fn refuse_recursion(&self, query: &str) -> Result<()> {
        let mut plan = self.connection.prepare(&format!("EXPLAIN QUERY PLAN {query}"))?;
        let mut steps = plan.raw_query();
        while let Some(step) = steps.next()? {
            ensure!(text(step, 3) != "RECURSIVE STEP", "one of its views is recursive");
        }
        Ok(())
    }

    fn each(
        &self,
        query: &str,
        parameters: impl Params,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        self.refuse_recursion(query)?;
        let mut query = self.connection.prepare(query)?;
        let mut rows = query.query(parameters)?;
        while let Some(row) = rows.next()? {
            let left = self.rows_left.get().checked_sub(1);
            self.rows_left.set(left.context("its views have more rows than it has bytes")?);
            visit(row)?;
        }
        Ok(())
    }

    /// The name of a copy of a view that has an index by process, which rocpd's tables lack.
    fn indexed(&self, columns: &str, view: &str) -> Result<String> {
        let (copy, most) = (format!("indexed_{view}"), self.rows_left.get() + 1);
        let query = format!("SELECT guid, nid, pid, {columns} FROM {view} LIMIT {most}");
        self.refuse_recursion(&query)?;
        self.connection.execute_batch(&format!(
            "CREATE TEMP TABLE IF NOT EXISTS {copy} AS {query}; \
             CREATE INDEX IF NOT EXISTS temp.{copy}_key ON {copy} (guid, nid, pid)"
        ))?;
        Ok(copy)
    }
}

/// 0 for a null.
fn number(row: &Row, column: usize) -> u64 {
    row.get::<_, i64>(column).unwrap_or(0) as u64
}

fn text(row: &Row, column: usize) -> String {
    String::from_utf8_lossy(
        row.get_ref(column).ok().and_then(|it| it.as_bytes().ok()).unwrap_or_default(),
    )
    .into()
}

fn json(row: &Row, column: usize) -> Value {
    serde_json::from_str(&text(row, column)).unwrap_or_default()
}

/// Every query of events begins with these.
const SPAN: &str = r#"tid, stack_id, start, "end""#;

fn span(row: &Row) -> Span {
    Span {
        thread: number(row, 0) as u32,
        id: number(row, 1),
        start: number(row, 2),
        end: number(row, 3),
    }
}

/// The columns after the span: name, GPU, grid, workgroup, LDS, scratch and registers.
fn launch(trace: &mut Trace, row: &Row) -> Launch {
    let (workgroup_size, workgroups) =
        workgroups([6, 7, 8].map(|it| number(row, it)), [9, 10, 11].map(|it| number(row, it)));
    let [lds_bytes, scratch_bytes, vgprs, accum_vgprs, sgprs] =
        [12, 13, 14, 15, 16].map(|it| number(row, it) as u32);
    let footprint =
        Footprint { workgroup_size, vgprs, accum_vgprs, sgprs, lds_bytes, scratch_bytes };
    Launch {
        kernel: trace.kernel_called(&text(row, 4)),
        gpu: number(row, 5),
        footprint,
        workgroups,
    }
}

impl Scope<'_> {
    fn each(&self, columns: &str, view: &str, visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let table = if self.is_merged { &self.database.indexed(columns, view)? } else { view };
        let query = format!("SELECT {columns} FROM {table} WHERE guid = ? AND nid = ? AND pid = ?");
        self.database.each(&query, (&self.key.0, self.key.1, self.key.2), visit)
    }

    fn read(&self, trace: &mut Trace) -> Result<()> {
        self.each("absolute_index, type_index, name, product_name, extdata", "gpus", |row| {
            let all = json(row, 4);
            let properties = Chip::PROPERTIES
                .map(|name| all[name].as_u64().or(all["mem_banks"][0][name].as_u64()).unwrap_or(0));
            let chip = Chip::of_agent(&text(row, 2), &text(row, 3), properties);
            trace.gpus.insert(number(row, 0), (number(row, 1) as u32, chip));
            Ok(())
        })?;
        self.each(&format!("{SPAN}, name, category, extdata"), "regions", |row| {
            let (name, category, more) = (text(row, 4), text(row, 5), json(row, 6));
            if category.starts_with("MARKER_CORE") {
                return trace.range(
                    span(row),
                    more["message"].as_str().filter(|it| !it.is_empty()).unwrap_or(&name),
                );
            }
            let result = more["retval"].as_u64().filter(|_| category.starts_with("HIP_RUNTIME"));
            trace.tally.has.results |= result.is_some();
            let status = result.and_then(|result| Role::failure(&name, result)).unwrap_or(0);
            let name = trace.tally.names.id(&name);
            let is_call = category.contains("_API") && !category.starts_with("MARKER");
            if is_call {
                trace.call(span(row), name, Facts { status, ..Facts::default() })
            } else {
                Ok(())
            }
        })?;
        let registers = "scratch_size, vgpr_count, accum_vgpr_count, sgpr_count";
        let sizes = "grid_x, grid_y, grid_z, workgroup_x, workgroup_y, workgroup_z, lds_size";
        self.each(
            &format!("{SPAN}, name, agent_abs_index, {sizes}, {registers}"),
            "kernels",
            |row| {
                let launch = launch(trace, row);
                trace.kernel(span(row), &launch)
            },
        )?;
        let sizes = "grid_size_x, grid_size_y, grid_size_z, workgroup_size_x, workgroup_size_y, workgroup_size_z, lds_block_size";
        self.each(
            &format!(
                "{SPAN}, kernel_name, agent_abs_index, {sizes}, {registers}, counter_name, value"
            ),
            "counters_collection",
            |row| {
                let (launch, name) = (launch(trace, row), text(row, 17));
                trace.is_serialized = true;
                trace.counters(span(row), &launch, row.get(18).ok().map(|value| (&*name, value)))
            },
        )?;
        self.each(
            &format!("{SPAN}, name, src_agent_abs_index, dst_agent_abs_index, size"),
            "memory_copies",
            |row| {
                rocprofv3::copy(
                    trace,
                    span(row),
                    &text(row, 4),
                    [5, 6].map(|it| number(row, it)),
                    number(row, 7),
                )
            },
        )?;
        self.each(
            &format!("{SPAN}, type, level, address, size"),
            "memory_allocations",
            |row| match (&*text(row, 4), &*text(row, 5)) {
                (_, "SCRATCH") => Ok(()),
                (action, _) => trace.memory(
                    span(row),
                    number(row, 6),
                    if action == "ALLOC" { number(row, 7) } else { 0 },
                ),
            },
        )
    }
}

pub(super) fn read(input: &Input, tally: &mut Tally, sink: Sink) -> Result<()> {
    let query = "SELECT DISTINCT shown.guid, shown.nid, shown.pid, shown.command, machine_id, shown.start, stored.extdata, hostname \
        FROM processes shown JOIN rocpd_info_process stored USING (guid, nid, pid)";
    let database = Database::open(&input.path).context("it is no rocpd database")?;
    let mut processes = Vec::new();
    let listed = database.each(query, (), |row| {
        let (pid, rank) =
            (number(row, 2) as u32, json(row, 6)["rank"].as_u64().map(|it| it as u32));
        let title = title(text(row, 3).split(' ').next().unwrap_or_default(), rank, pid);
        let is_cut_short = json(row, 6)["cut_short"] == true;
        let process = Process {
            title,
            pid,
            rank,
            host: text(row, 7),
            boot: text(row, 4),
            is_cut_short,
            ranks: None,
        };
        processes.push(((text(row, 0), row.get(1)?, row.get(2)?), process, number(row, 5)));
        Ok(())
    });
    listed.context("it is no rocpd database")?;
    let is_merged = processes.len() > 1;
    for (key, process, start) in processes {
        let mut trace = Trace::new(tally, process, input.is_repeat);
        trace.times[0] = if start > 0 { start } else { u64::MAX };
        Scope { database: &database, key, is_merged }.read(&mut trace)?;
        sink(trace)?;
    }
    Ok(())
}
