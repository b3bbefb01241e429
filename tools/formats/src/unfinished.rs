//! What had not ended when its process did. People kill a job that hangs to see this.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use indicatif::HumanCount;

use crate::source::Source;
use crate::text::{printable, shorten, shorten_function};

const ROWS: usize = 20;
const PROCESSES: usize = 16;

pub(crate) fn render(text: &mut String, sources: &[Source]) -> fmt::Result {
    let mut left = ROWS;
    let mut sources = sources.iter().filter(|source| !source.unfinished.is_empty());
    for source in sources.by_ref().take(PROCESSES) {
        // By kind and name: the position of the oldest, its thread, and how many there are.
        let mut groups = BTreeMap::new();
        for (position, (kind, name, it)) in source.unfinished().enumerate() {
            groups.entry((kind, name)).or_insert((position, it.thread, 0)).2 += 1;
        }
        let mut rows = Vec::from_iter(groups);
        rows.sort_by_key(|(_, (position, ..))| *position);
        writeln!(
            text,
            "Not seen to finish before the recording of {} ended, oldest first:",
            printable(&source.title())
        )?;
        let shown = left.min(rows.len()).max(1);
        for ((kind, name), (_, thread, count)) in &rows[..shown] {
            let name = if *kind == "kernel" { shorten_function(name) } else { shorten(name) };
            writeln!(
                text,
                "  {:>9} {kind:<6}  {name}  (thread {thread})",
                HumanCount(*count).to_string()
            )?;
        }
        if rows.len() > shown {
            writeln!(text, "  and {} more; -f json lists them all", rows.len() - shown)?;
        }
        left = left.saturating_sub(shown);
        text.push('\n');
    }
    if let more @ 1.. = sources.count() {
        writeln!(
            text,
            "So it is with {more} more processes; -f json or parquet lists them all.\n"
        )?;
    }
    Ok(())
}
