//! rocprofv3's CSV files. Those of one process share the start of their names.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::table::{self, Row};
use super::{Input, Sink};
use crate::chip::Chip;
use crate::tally::{Process, Tally};
use crate::trace::{Facts, Launch, Span, Trace};

/// A process has one of these at least.
pub(super) const ANCHORS: [&str; 2] = ["kernel_trace.csv", "counter_collection.csv"];

fn sibling(path: &Path, end: &str) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let anchor = ANCHORS.iter().find(|anchor| name.to_lowercase().ends_with(**anchor))?;
    Some(path.with_file_name(name.get(..name.len() - anchor.len())?.to_owned() + end))
        .filter(|it| it.exists())
}

/// The file that stands for all those of the same process.
pub(super) fn anchor(path: PathBuf) -> PathBuf {
    sibling(&path, ANCHORS[0]).unwrap_or(path)
}

fn span(row: &Row) -> Result<Span> {
    let [start, end] = row.times()?;
    Ok(Span { thread: row.small(&["thread_id"]), id: row.number("correlation_id"), start, end })
}

/// From `Agent 2`, or from the bare number of older files.
fn agent(row: &Row, column: &str) -> u64 {
    row.text(column).rsplit(' ').next().and_then(|number| number.parse().ok()).unwrap_or(0)
}

fn launch(trace: &mut Trace, row: &Row) -> Result<Launch> {
    let (size, workgroups) = row.workgroups();
    Ok(Launch {
        kernel: trace.kernel_called(row.kernel_name()?),
        gpu: agent(row, "agent_id"),
        footprint: row.footprint(size),
        workgroups,
    })
}

/// `name` is such as `MEMORY_COPY_HOST_TO_DEVICE`, and `agents` are the source and the destination.
pub(super) fn copy(
    trace: &mut Trace,
    span: Span,
    name: &str,
    agents: [u64; 2],
    bytes: u64,
) -> Result<()> {
    match &*name.to_lowercase().replace("memory_copy_", "").replace('_', " ") {
        "host to host" => Ok(()),
        name => trace.copy(span, agents[usize::from(name != "device to host")], name, bytes),
    }
}

pub(super) fn read(input: &Input, tally: &mut Tally, sink: Sink) -> Result<()> {
    let title = input.path.file_name().unwrap_or_default().to_string_lossy().into();
    let mut trace = Trace::new(tally, Process { title, ..Process::default() }, input.is_repeat);
    let each = |end: &str, visit: &mut dyn FnMut(&Row) -> Result<()>| {
        let own = Some(input.path.clone())
            .filter(|path| path.to_string_lossy().to_lowercase().ends_with(end));
        own.or_else(|| sibling(&input.path, end)).map_or(Ok(()), |path| table::read(&path, visit))
    };
    each("agent_info.csv", &mut |row| {
        if row.text("agent_type").eq_ignore_ascii_case("gpu") {
            let chip = Chip::of_agent(
                &row.text("name").to_lowercase(),
                row.text("product_name"),
                |name| Some(row.number(name)),
            );
            trace.gpus.insert(row.number("logical_node_id"), (trace.gpus.len() as u32, chip));
        }
        Ok(())
    })?;
    each(ANCHORS[0], &mut |row| {
        let launch = launch(&mut trace, row)?;
        trace.kernel(span(row)?, &launch)
    })?;
    // The rows of a dispatch follow each other.
    let mut last = None;
    each(ANCHORS[1], &mut |row| {
        let (launch, span, id) =
            (launch(&mut trace, row)?, span(row)?, Some(row.number("dispatch_id")));
        let value = row.real("counter_value").map(|value| (row.text("counter_name"), value));
        if std::mem::replace(&mut last, id) == id {
            trace.counters(span, &launch, value)
        } else {
            trace.counted(span, &launch, value)
        }
    })?;
    each("memory_copy_trace.csv", &mut |row| {
        let agents = ["source_agent_id", "destination_agent_id"].map(|column| agent(row, column));
        copy(&mut trace, span(row)?, row.text("direction"), agents, 0)
    })?;
    each("marker_api_trace.csv", &mut |row| match span(row)? {
        span if span.start < span.end => trace.range(span, row.text("function")),
        _ => Ok(()),
    })?;
    for calls in ["hip_api_trace.csv", "rccl_api_trace.csv"] {
        each(calls, &mut |row| {
            let name = trace.tally.names.id(row.text("function"));
            trace.call(span(row)?, name, Facts::default())
        })?;
    }
    sink(trace)
}
