//! The short summary for a terminal: where the time went.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use indicatif::{HumanBytes, HumanCount};
use rocprof_schema::sampling::StallReason;

use crate::category::Category;
use crate::source::{Hits, Site, Source};
use crate::statistics::{Statistics, Table};
use crate::text::{BAR_WIDTH, columns, fit, gpu_model, printable, share, shorten_function, time};

const TOP_ROWS: usize = 10;
const COUNTER_ROWS: usize = 30;

pub(crate) fn render(
    text: &mut String,
    sources: &[Source],
    all: &Statistics,
    lead: &str,
) -> fmt::Result {
    heading(text, sources)?;
    *text += lead;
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
    let ranks = BTreeSet::from_iter(sources.iter().filter_map(|source| source.process.rank));
    match sources {
        [only] => write!(text, "rocprof-rs: {}", printable(&only.title()))?,
        _ if ranks.len() == sources.len() => write!(text, "rocprof-rs: {} ranks", ranks.len())?,
        _ => write!(text, "rocprof-rs: {} processes", sources.len())?,
    }
    if hosts.len() > 1 {
        write!(text, " on {} hosts", hosts.len())?;
    }
    let longest = sources.iter().map(Source::duration).max();
    writeln!(text, ", {}", time(longest.unwrap_or(0) as f64))?;
    let gpus = sources.iter().flat_map(|source| source.agents.values()).filter(|a| a.is_gpu);
    for gpu in BTreeSet::from_iter(gpus.map(|gpu| gpu_model(&gpu.product, &gpu.name))) {
        writeln!(text, "GPU: {}", printable(&gpu))?;
    }
    Ok(())
}

fn durations(
    text: &mut String,
    domain: Category,
    table: &Table,
    sources: &[Source],
) -> fmt::Result {
    let heading = format!("{:>10} {:>9} {:>10}  name", "total", "count", "mean");
    // A long title takes some of the room before the first column's.
    let width = (BAR_WIDTH + 9 + heading.len()).saturating_sub(domain.title().len() + 1);
    writeln!(text, "\n{} {:>width$}", domain.title(), heading.trim_start())?;
    let rows = table.rows();
    for &(name, row) in rows.iter().take(TOP_ROWS) {
        let (total, mean) = (time(row.total as f64), time(row.mean()));
        let (share, count) = (share(row.percent_of(&table.all)), HumanCount(row.count).to_string());
        let start = format!("{share} {total:>10} {count:>9} {mean:>10}  ");
        *text += &if domain == Category::COPIES {
            let bytes: u128 = sources.iter().filter_map(|source| source.copied.get(name)).sum();
            let direction =
                name.trim_start_matches("MEMORY_COPY_").replace('_', " ").to_lowercase();
            let speed = (row.total > 0)
                .then(|| format!(" at\u{a0}{:.1}\u{a0}GB/s", bytes as f64 / row.total as f64));
            columns(
                &start,
                &format!("{direction}, {}{}", HumanBytes(bytes as u64), speed.unwrap_or_default()),
            )
            .replace('\u{a0}', " ")
        } else {
            fit(&start, name)
        };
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
    writeln!(text, "\n{:<30} {:>16} {:>10}  kernel", "Counters", "mean", "dispatches")?;
    for ([kernel, counter], (sum, count)) in rows.iter().take(COUNTER_ROWS) {
        let (mean, count) = (sum / *count as f64, HumanCount(*count).to_string());
        *text += &fit(&format!("  {:<28} {mean:>16.3} {count:>10}  ", printable(counter)), kernel);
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
    writeln!(
        text,
        "\n{title} {:>width$}",
        "samples",
        width = (BAR_WIDTH + 22).saturating_sub(title.len())
    )?;
    for (name, hits) in rows.iter().take(TOP_ROWS) {
        let share = share(100.0 * hits.samples as f64 / total as f64);
        let worst =
            hits.stalls.into_iter().zip(StallReason::ALL).skip(1).max().filter(|it| it.0 > 0);
        let stalls = worst.map(|(stalls, reason)| {
            format!("  ({}% stalled: {reason})", 100 * stalls / hits.samples)
        });
        let start = format!("{share} {:>14}  ", HumanCount(hits.samples).to_string());
        *text += &columns(&start, &(name.clone() + &stalls.unwrap_or_default()));
    }
    Ok(())
}

fn more(text: &mut String, rows: usize, shown: usize, hint: &str) -> fmt::Result {
    if rows > shown {
        writeln!(text, "  and {} more; {hint}", rows - shown)?;
    }
    Ok(())
}
