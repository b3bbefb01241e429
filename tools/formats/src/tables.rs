//! The full tables of `-S`, `-D` and `--summary-groups`, laid out as rocprofv3's are.
//! Scripts find them by their headings, so those are rocprofv3's too.

use std::cmp::Reverse;
use std::fmt::Write;

use anyhow::Result;

use crate::category::Category;
use crate::options::{Options, TimeUnit};
use crate::statistics::{Durations, Statistics, scientific};
use crate::text::printable;

/// One long name should not widen every row without limit.
const MAX_NAME_WIDTH: usize = 200;

/// Empty if no table was asked for.
pub(crate) fn render(statistics: &Statistics, options: &Options) -> Result<String> {
    let domains = Vec::from_iter(statistics.tables.keys().copied());
    let mut groups = Vec::new();
    if options.summary_per_domain == Some(true) {
        groups.extend(domains.iter().map(|&domain| vec![domain]));
    }
    let mut text = String::new();
    for (pattern, given) in options.groups()?.iter().zip(&options.summary_groups) {
        let matched = domains.iter().filter(|domain| pattern.is_match(domain.name()));
        match Vec::from_iter(matched.copied()) {
            none if none.is_empty() => {
                writeln!(
                    text,
                    "\nNo recorded domain matches '{given}': {}.",
                    join(&domains, ", ")
                )?;
            }
            group => groups.push(group),
        }
    }
    let unit = options.summary_units.unwrap_or_default();
    for group in &groups {
        writeln!(text, "\nROCPROFV3 {} SUMMARY:\n", join(group, " + "))?;
        table(&mut text, statistics, group, unit)?;
    }
    let only_a_destination = groups.is_empty() && options.summary_output_file.is_some();
    if options.summary.unwrap_or(only_a_destination) && !domains.is_empty() {
        writeln!(text, "\nROCPROFV3 SUMMARY:\n")?;
        table(&mut text, statistics, &domains, unit)?;
    }
    Ok(text)
}

fn join(domains: &[Category], separator: &str) -> String {
    Vec::from_iter(domains.iter().map(|domain| domain.name())).join(separator)
}

fn table(text: &mut String, all: &Statistics, domains: &[Category], unit: TimeUnit) -> Result<()> {
    let mut whole = Durations::default();
    let mut rows = Vec::new();
    for (domain, table) in all.tables.iter().filter(|(domain, _)| domains.contains(domain)) {
        whole.add(table.all);
        rows.extend(table.rows().into_iter().map(|(name, row)| (printable(name), domain, row)));
    }
    rows.sort_by_key(|(_, _, row)| Reverse(row.total));
    let longest = rows.iter().map(|(name, ..)| name.chars().count()).max();
    let width = longest.unwrap_or(0).clamp(4, MAX_NAME_WIDTH);

    let (unit_name, nanoseconds) = unit.definition();
    let timed = |heading| format!("{heading} ({unit_name})");
    let [duration, average, min, max] = ["DURATION", "AVERAGE", "MIN", "MAX"].map(timed);
    let headings = ["CALLS", &duration, &average, "PERCENT (INC)", &min, &max, "STDDEV"];
    write!(text, "| {:^width$} | {:^17} |", "NAME", "DOMAIN")?;
    headings.iter().try_for_each(|heading| write!(text, " {heading:^15} |"))?;
    let rule = format!("{:-<17}|", "").repeat(headings.len());
    writeln!(text, "\n|-{:-<width$}-|{:-<19}|{rule}", "", "")?;

    let exact = |time: u128| match unit {
        TimeUnit::Nsec => time.to_string(),
        _ => format!("{:.6}", time as f64 / nanoseconds),
    };
    for (name, domain, row) in rows {
        let cells = [
            row.count.to_string(),
            exact(row.total),
            scientific(row.mean() / nanoseconds, 3),
            format!("{:.6}", row.percent_of(&whole)),
            exact(row.min.into()),
            exact(row.max.into()),
            scientific(row.variance().sqrt() / nanoseconds, 3),
        ];
        write!(text, "| {name:<width$} | {:<17} |", domain.name())?;
        cells.iter().try_for_each(|cell| write!(text, " {cell:>15} |"))?;
        text.push('\n');
    }
    Ok(())
}
