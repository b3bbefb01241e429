//! A Parquet dataset: `TABLE/rank=N/PROCESS.parquet`. A process's part depends on its recording alone,
//! so each rank can write its own.

/// Adds cells to a row, each after its column's name.
macro_rules! cells {
    ($table:expr, $($name:ident: $cell:expr),+ $(,)?) => {{
        $($table.cell(|| stringify!($name).into(), $cell);)+
    }};
}

mod rows;
mod table;

use std::collections::btree_map::{BTreeMap, Entry};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rocprof_recording::Process;
use table::Table;

use crate::category::Category;
use crate::files::FileSet;
use crate::job::{self, Launches};
use crate::source::Source;

/// It rises if a column is removed, or changes its type or meaning.
const SCHEMA_VERSION: u32 = 1;

/// The queries count only the parts that are here, so it is written last.
const PROCESSES: &str = "processes";
/// Other kinds have a table that is named after them.
const TABLES: [&str; 12] = [
    "kernels",
    "calls",
    "copies",
    "ranges",
    "collectives",
    "counters",
    "samples",
    "allocations",
    "scratch",
    "gpus",
    "losses",
    "unfinished",
];

/// The same whenever its recording is converted, and positive in a signed column.
fn id_of(Process { pid, rank, host, started, .. }: &Process) -> u64 {
    let identity =
        format!("{}/{}/{pid}/{}/{}", host.name, host.boot_id, rank.unwrap_or(0), started.realtime);
    twox_hash::XxHash64::oneshot(0, identity.as_bytes()) >> 1
}

fn path_of(dataset: &Path, table: &str, process: &Process) -> PathBuf {
    dataset.join(format!(
        "{table}/rank={}/{:016x}.parquet",
        process.rank.unwrap_or(0),
        id_of(process)
    ))
}

/// Removes the files of a process's part, but for those of the tables to `keep`.
pub fn remove_part(dataset: &Path, process: &Process, keep: &[&str]) -> Result<()> {
    let all =
        [PROCESSES].into_iter().chain(TABLES).chain(Category::all().map(Category::lower_case));
    for path in
        all.filter(|table| !keep.contains(table)).map(|table| path_of(dataset, table, process))
    {
        match std::fs::remove_file(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
            removed => removed.with_context(|| format!("cannot remove {}", path.display()))?,
        }
    }
    Ok(())
}

/// The tables of one process.
struct Part<'a> {
    source: &'a Source,
    id: u64,
    files: FileSet,
    tables: BTreeMap<&'static str, Table>,
    /// For its memory.
    pattern: String,
}

impl Part<'_> {
    /// Begins a row.
    fn row(&mut self, name: &'static str) -> Result<&mut Table> {
        let table = match self.tables.entry(name) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Table::new(self.files.temporary()?)),
        };
        cells!(table, process: self.id);
        Ok(table)
    }
}

/// Files are made beside the tables' folders, where no reader looks, and move in when all are whole.
pub(crate) fn write(source: &Source, dataset: &Path) -> Result<()> {
    let (id, files) = (id_of(&source.process), FileSet::new(&dataset.join(PROCESSES))?);
    let mut launches =
        job::has_collectives(source).then(|| Launches::new(files.directory().into()));
    let mut part = Part { source, id, files, tables: BTreeMap::new(), pattern: String::new() };
    part.declare_queried_tables()?;
    source.scan("writing parquet", |row| {
        launches.as_mut().map_or(Ok(()), |launches| launches.add(row))?;
        part.event(row)
    })?;
    launches
        .map_or(Ok(()), |launches| launches.finish(|collective| part.collective(collective)))?;
    part.describe_process()?;

    let Part { mut files, tables, .. } = part;
    let mut tables = Vec::from_iter(tables);
    tables.sort_by_key(|(name, _)| *name == PROCESSES);
    let names = Vec::from_iter(tables.iter().map(|(name, _)| *name));
    for (name, table) in tables {
        files.keep_as(table.finish()?, path_of(dataset, name, &source.process));
    }
    files.commit()?;
    remove_part(dataset, &source.process, &names)
}
