//! The short summary for a terminal: where the time went.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use indicatif::{HumanBytes, HumanCount};
use rocprof_recording::Agent;
use rocprof_schema::sampling::StallReason;

use crate::category::Category;
use crate::source::{Hits, Site, Source};
use crate::statistics::{Statistics, Table};
use crate::text::{BAR_WIDTH, printable, share, shorten, shorten_function};

const TOP_ROWS: usize = 10;
const COUNTER_ROWS: usize = 30;

pub(crate) fn render(text: &mut String, sources: &[Source], all: &Statistics) -> fmt::Result {
    heading(text, sources)?;
    for (&domain, table) in &all.tables {
        durations(text, domain, table, sources)?;
    }
    counters(text, sources)?;
    let function = |site: &Site| shorten_function(&site.function);
    hottest(text, "Hottest functions", sources, |_, site| function(site))?;
    hottest(text, "Hottest source lines", sources, |_, site| printable(&site.line))?;
    hottest(text, "Hottest instructions", sources, |offset, site| match &*site.function {
        "" => site.instruction.clone(),
        _ => format!("{}  at {offset:#x} in {}", site.instruction, function(site)),
    })?;
    let mut sites = sources.iter().flat_map(|source| source.sites.iter()).peekable();
    if sites.peek().is_some() && sites.all(|(_, site)| site.line.is_empty()) {
        writeln!(text, "\nThe sampled code has no source lines: compile it with -g.")?;
    }
    Ok(())
}

fn heading(text: &mut String, sources: &[Source]) -> fmt::Result {
    let hosts = BTreeSet::from_iter(sources.iter().map(|source| &source.process.host.name));
    match sources {
        [only] => write!(text, "rocprof-rs: {}", printable(&only.title()))?,
        _ => write!(text, "rocprof-rs: {} processes", sources.len())?,
    }
    if hosts.len() > 1 {
        write!(text, " on {} hosts", hosts.len())?;
    }
    let longest = sources.iter().map(Source::duration).max();
    writeln!(text, ", {}", time(longest.unwrap_or(0) as f64))?;
    let gpus = sources.iter().flat_map(|source| source.agents.values()).filter(|a| a.is_gpu);
    for gpu in BTreeSet::from_iter(gpus.map(gpu_title)) {
        writeln!(text, "GPU: {}", printable(&gpu))?;
    }
    Ok(())
}

/// The product's name and the architecture, which some names hold already.
fn gpu_title(Agent { product, name, .. }: &Agent) -> String {
    match product.trim() {
        "" => name.clone(),
        product if product.contains(name) => product.to_owned(),
        product => format!("{product} ({name})"),
    }
}

fn durations(
    text: &mut String,
    domain: Category,
    table: &Table,
    sources: &[Source],
) -> fmt::Result {
    let (title, width) = (domain.title(), BAR_WIDTH + 9);
    writeln!(text, "\n{title:<width$} {:>10} {:>11} {:>10}  name", "total", "count", "mean")?;
    let rows = table.rows();
    for &(name, row) in rows.iter().take(TOP_ROWS) {
        let (total, mean) = (time(row.total as f64), time(row.mean()));
        let (share, count) = (share(row.percent_of(&table.all)), HumanCount(row.count).to_string());
        write!(text, "{share} {total:>10} {count:>11} {mean:>10}  ")?;
        if domain == Category::COPIES {
            let bytes: u128 = sources.iter().filter_map(|source| source.copied.get(name)).sum();
            let direction = name.trim_start_matches("MEMORY_COPY_").replace('_', " ");
            write!(text, "{}, {}", direction.to_lowercase(), HumanBytes(bytes as u64))?;
            if row.total > 0 {
                write!(text, " at {:.1} GB/s", bytes as f64 / row.total as f64)?;
            }
            text.push('\n');
        } else if domain == Category::KERNELS {
            writeln!(text, "{}", shorten_function(name))?;
        } else {
            writeln!(text, "{}", shorten(name))?;
        }
    }
    more(text, rows.len(), TOP_ROWS, "-S lists them all")
}

fn counters(text: &mut String, sources: &[Source]) -> fmt::Result {
    let mut totals = BTreeMap::<_, (f64, u64)>::new();
    for (names, (sum, count)) in sources.iter().flat_map(|source| &source.counter_totals) {
        let total = totals.entry(names).or_default();
        *total = (total.0 + sum, total.1 + count);
    }
    if totals.is_empty() {
        return Ok(());
    }
    let mut rows = Vec::from_iter(totals);
    rows.sort_by_key(|&(_, (_, count))| Reverse(count));
    writeln!(text, "\n{:<30} {:>16} {:>11}  kernel", "Counters", "mean", "dispatches")?;
    for ([kernel, counter], (sum, count)) in rows.iter().take(COUNTER_ROWS) {
        let (mean, count) = (sum / *count as f64, HumanCount(*count).to_string());
        let counter = printable(counter);
        writeln!(text, "  {counter:<28} {mean:>16.3} {count:>11}  {}", shorten_function(kernel))?;
    }
    more(text, rows.len(), COUNTER_ROWS, "the files have them all")
}

/// Samples grouped by `name`. A site whose name is empty counts only towards the total.
fn hottest(
    text: &mut String,
    title: &str,
    sources: &[Source],
    name: impl Fn(u64, &Site) -> String,
) -> fmt::Result {
    let mut groups = BTreeMap::<String, Hits>::new();
    for (&(_, offset), site) in sources.iter().flat_map(|source| source.sites.iter()) {
        groups.entry(name(offset, site)).or_default().add(&site.hits);
    }
    let total: u64 = groups.values().map(|hits| hits.samples).sum();
    groups.remove("");
    if groups.is_empty() {
        return Ok(());
    }
    let mut rows = Vec::from_iter(groups);
    rows.sort_by_key(|(_, hits)| Reverse(hits.samples));
    writeln!(text, "\n{title:<width$} {:>10}", "samples", width = BAR_WIDTH + 9)?;
    for (name, hits) in rows.iter().take(TOP_ROWS) {
        let share = share(100.0 * hits.samples as f64 / total as f64);
        write!(text, "{share} {:>10}  {name}", HumanCount(hits.samples).to_string())?;
        let worst = hits.stalls.into_iter().zip(StallReason::ALL).skip(1).max();
        if let Some((stalls @ 1.., reason)) = worst {
            write!(text, "  ({}% stalled: {})", 100 * stalls / hits.samples, reason)?;
        }
        text.push('\n');
    }
    Ok(())
}

fn more(text: &mut String, rows: usize, shown: usize, hint: &str) -> fmt::Result {
    if rows > shown {
        writeln!(text, "  and {} more; {hint}", rows - shown)?;
    }
    Ok(())
}

/// Nanoseconds, as people read them.
pub fn time(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "us")];
    match units.into_iter().find(|&(size, _)| nanoseconds >= size) {
        Some((size, unit)) => format!("{:.2} {unit}", nanoseconds / size),
        None => format!("{nanoseconds:.0} ns"),
    }
}
