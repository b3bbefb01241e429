//! Jobs of many ranks: their summary, their report, and the SQL.

mod engines;
mod launcher;
mod report;

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use rocprof_testkit::{job, run};
use serde_json::Value;

use crate::session::Session;

/// The files of a table, by rank.
pub(crate) fn parts(table: &Path) -> Vec<PathBuf> {
    let within = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut parts = Vec::from_iter(within(table).flat_map(|rank| within(&rank)));
    parts.sort();
    parts
}

/// Some columns of each row of a table.
pub(crate) fn rows(table: &Path, columns: &str) -> Value {
    let rows = parts(table)
        .into_iter()
        .flat_map(|part| SerializedFileReader::new(File::open(part).unwrap()).unwrap());
    let cell = |row: &parquet::record::Row, wanted: &str| match row
        .get_column_iter()
        .find(|(name, _)| *name == wanted)
        .unwrap_or_else(|| panic!("{wanted}: {row}"))
        .1
    {
        Field::Null => Value::Null,
        Field::Bool(it) => (*it).into(),
        Field::Long(it) => (*it).into(),
        Field::Double(it) => (*it).into(),
        Field::Str(it) => it.as_str().into(),
        other => panic!("{wanted} is {other:?}"),
    };
    rows.map(Result::unwrap)
        .map(|row| Value::from_iter(columns.split(' ').map(|name| cell(&row, name))))
        .collect()
}

fn report(session: &Session, folder: &str) -> Value {
    serde_json::from_str(&run(session.plain("report --json").arg(folder)).success().stdout).unwrap()
}

/// A generated job in `in/`.
fn generated(ranks: u32, steps: u64) -> Session {
    let session = Session::new();
    job::record(&session.path("in"), ranks, steps);
    session
}

/// Of 32 ranks, two are missing, one is cut short and one cannot be read.
fn damaged_job() -> Session {
    let session = generated(32, 20);
    let path = |rank| session.path(format!("in/{}/{rank}_recording.rprec", job::host_of(rank)));
    [2, 31].into_iter().for_each(|rank| fs::remove_file(path(rank)).unwrap());
    fs::write(path(3), "something else").unwrap();
    let cut = File::options().write(true).open(path(9)).unwrap();
    cut.set_len(cut.metadata().unwrap().len() * 9 / 10).unwrap();
    session
}
