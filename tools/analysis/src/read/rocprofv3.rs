//! rocprofv3's CSV files. Those of one process share the start of their names.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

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
    Ok(Span { thread: row.small(["thread_id"])?, id: row.number("correlation_id")?, start, end })
}

/// From `Agent 2`, `GPU 0`, or the bare number of older files. `gpus` are those of `agent_info.csv`.
fn agent(row: &Row, column: &str, gpus: &[u64]) -> Result<u64> {
    let text = row.text(column);
    let (label, number) = text.rsplit_once(char::is_whitespace).unwrap_or(("", text));
    let number = if text.is_empty() { Ok(0) } else { number.parse() };
    let number: u64 = number.ok().with_context(|| format!("{column} is not such as `Agent 2`"))?;
    let listed = gpus.get(number as usize).filter(|_| label.eq_ignore_ascii_case("gpu"));
    Ok(listed.copied().unwrap_or(number))
}

fn launch(trace: &mut Trace, row: &Row, gpus: &[u64]) -> Result<Launch> {
    let (size, workgroups) = row.workgroups()?;
    Ok(Launch {
        kernel: trace.kernel_called(row.kernel_name()?),
        gpu: agent(row, "agent_id", gpus)?,
        footprint: row.footprint(size)?,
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
    let each = |end: &str, key: &str, visit: &mut dyn FnMut(&Row) -> Result<()>| {
        let own = Some(input.path.clone())
            .filter(|path| path.to_string_lossy().to_lowercase().ends_with(end));
        let path = own.or_else(|| sibling(&input.path, end));
        path.map_or(Ok(()), |path| table::read(&path, key, visit))
    };
    let mut listed = BTreeMap::new();
    each("agent_info.csv", "Agent_Type", &mut |row| {
        if row.text("agent_type").eq_ignore_ascii_case("gpu") {
            let (name, properties) =
                (row.text("name").to_lowercase(), row.numbers(Chip::PROPERTIES)?);
            let chip = Chip::of_agent(&name, row.text("product_name"), properties);
            listed.insert(row.number("logical_node_id")?, chip);
        }
        Ok(())
    })?;
    let gpus = Vec::from_iter(listed.keys().copied());
    trace.gpus.extend((0..).zip(listed).map(|(number, (id, chip))| (id, (number, chip))));
    each(ANCHORS[0], "Kernel_Name", &mut |row| {
        let launch = launch(&mut trace, row, &gpus)?;
        trace.kernel(span(row)?, &launch)
    })?;
    // A dispatch has a row for each counter, and a sorted file has those apart.
    let mut seen = HashSet::new();
    each(ANCHORS[1], "Counter_Name", &mut |row| {
        let (launch, span) = (launch(&mut trace, row, &gpus)?, span(row)?);
        let value = row.real("counter_value")?.map(|value| (row.text("counter_name"), value));
        if seen.insert(row.numbers(["process_id", "dispatch_id"])?) {
            trace.counted(span, &launch, value)
        } else {
            trace.counters(span, &launch, value)
        }
    })?;
    each("memory_copy_trace.csv", "Direction", &mut |row| {
        let agents =
            [agent(row, "source_agent_id", &gpus)?, agent(row, "destination_agent_id", &gpus)?];
        copy(&mut trace, span(row)?, row.text("direction"), agents, 0)
    })?;
    each("marker_api_trace.csv", "Function", &mut |row| match span(row)? {
        span if span.start < span.end => trace.range(span, row.text("function")),
        _ => Ok(()),
    })?;
    for calls in ["hip_api_trace.csv", "rccl_api_trace.csv"] {
        each(calls, "Function", &mut |row| {
            let name = trace.tally.names.id(row.text("function"));
            trace.call(span(row)?, name, Facts::default())
        })?;
    }
    sink(trace)
}
