//! A rocpd database: SQLite, with rocprofv3's tables and views. Text reaches it only as bound
//! parameters.

/// Inserts one row, given as `column: value` pairs, and returns its id.
macro_rules! insert {
    ($database:expr, $table:literal, $($column:ident: $value:expr),+ $(,)?) => {{
        let columns = concat!($table, $(" ", stringify!($column)),+);
        $database.insert(columns, &[$(&$value),+])
    }};
}

/// The same for a table with many rows, which go in by batches. The id holds only if nothing else fills that table.
macro_rules! append {
    ($database:expr, $table:literal, $($column:ident: $value:expr),+ $(,)?) => {{
        let columns = concat!($table, $(" ", stringify!($column)),+);
        $database.append(columns, &[$(Cell::from($value)),+])
    }};
}

mod batch;
mod definitions;
mod events;

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use anyhow::Result;
use batch::{Batch, Cell};
use rusqlite::{Connection, Statement, ToSql};

use crate::files::FileSet;
use crate::interner::Interner;
use crate::parallel::{self, Shard};
use crate::row::CLOCK;
use crate::source::Source;

/// The file is renamed into place when whole, so it needs no journal.
const SETTINGS: &str = "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF;";
const TABLES: &str = include_str!("tables.sql");

/// Each core fills a database of its own, and the first then takes the rows of the others.
pub(crate) fn write(sources: &[Source], files: &mut FileSet) -> Result<()> {
    let guid = new_guid();
    let mut pieces = parallel::map(Shard::divide(sources), |shard| {
        let file = files.temporary()?;
        let connection = Connection::open(&file)?;
        connection.execute_batch(&format!("{SETTINGS} BEGIN"))?;
        let mut database =
            Database::create(&connection, &guid, (shard.earlier.len() as i64) << 36)?;
        for (index, source) in shard.sources() {
            if index > 0 {
                database.begin_process();
            }
            let scope = definitions::write(&mut database, source, index)?;
            events::write(&mut database, source, &scope)?;
            database.flush()?;
        }
        drop(database);
        connection.execute_batch("COMMIT")?;
        connection.close().map_err(|(_, error)| error)?;
        Ok(file)
    })?;
    let whole = pieces.remove(0);
    let connection = Connection::open(&whole)?;
    connection.execute_batch(SETTINGS)?;
    for piece in pieces {
        connection
            .execute("ATTACH CAST(? AS TEXT) AS piece", [piece.as_os_str().as_encoded_bytes()])?;
        for table in tables().filter(|table| *table != "rocpd_metadata_UUID") {
            let table = table.replace("_UUID", &suffix_of(&guid));
            connection
                .execute(&format!("INSERT INTO main.{table} SELECT * FROM piece.{table}"), ())?;
        }
        connection.execute("DETACH piece", ())?;
    }
    connection.close().map_err(|(_, error)| error)?;
    files.keep(whole, "results.db");
    Ok(())
}

fn tables() -> impl Iterator<Item = &'static str> {
    TABLES.lines().filter_map(|line| line.strip_prefix("CREATE TABLE ")?.strip_suffix(" ("))
}

fn suffix_of(guid: &str) -> String {
    format!("_{}", guid.replace('-', "_"))
}

struct Database<'c> {
    connection: &'c Connection,
    /// What ends the name of each of rocpd's tables.
    suffix: String,
    /// That of the process whose rows are being written. AMD's queries join only rows that agree in it.
    guid: String,
    /// A dozen or so, known by the address of their text.
    inserts: Vec<(&'static str, Statement<'c>)>,
    batches: Vec<(&'static str, Batch<'c>)>,
    /// Where the ids begin that SQLite chooses.
    first_row: i64,
    strings: Interner,
    find_string: Statement<'c>,
}

impl<'c> Database<'c> {
    fn create(connection: &'c Connection, guid: &str, first_row: i64) -> Result<Self> {
        let suffix = suffix_of(guid);
        connection.execute_batch(&TABLES.replace("_UUID", &suffix).replace("GUID", guid))?;
        for name in tables().filter_map(|table| table.strip_suffix("_UUID")) {
            connection
                .execute_batch(&format!("CREATE VIEW {name} AS SELECT * FROM {name}{suffix}"))?;
        }
        connection.execute_batch(include_str!("views.sql"))?;

        let find_string = connection.prepare(&format!(
            "INSERT INTO rocpd_string{suffix} (id, string, guid) \
             VALUES ((SELECT coalesce(max(id), {first_row}) + 1 FROM rocpd_string{suffix}), ?, ?) \
             ON CONFLICT (string, guid) DO UPDATE SET guid = guid RETURNING id"
        ))?;
        let metadata = [
            ("schema_version", "3.0.4"),
            ("schema_version_major", "3"),
            ("schema_version_minor", "0"),
            ("schema_version_patch", "4"),
            ("uuid", &suffix),
            ("guid", guid),
            ("clock", CLOCK),
        ];
        let (suffix, strings) = (suffix.clone(), Interner::default());
        let mut database = Self {
            connection,
            suffix,
            guid: guid.into(),
            first_row,
            inserts: Vec::new(),
            batches: Vec::new(),
            strings,
            find_string,
        };
        for (tag, value) in metadata {
            insert!(database, "rocpd_metadata_UUID", tag: tag, value: value)?;
        }
        Ok(database)
    }

    fn begin_process(&mut self) {
        (self.guid, self.inserts, self.strings) = (new_guid(), Vec::new(), Interner::default());
    }

    /// The table, the columns and their places for values.
    fn spell(&self, target: &str) -> [String; 3] {
        let (table, columns) = target.split_once(' ').unwrap_or_default();
        // SQLite would copy a bound text for each row.
        let hole = |column| if column == "extdata" { "coalesce(?, '{}')" } else { "?" };
        let mut holes = Vec::from_iter(columns.split(' ').map(hole)).join(",");
        let mut columns = columns.replace(' ', ",");
        if table.ends_with("_UUID") && table != "rocpd_metadata_UUID" {
            columns += ",guid";
            holes += &format!(",'{}'", self.guid);
        }
        [table.replace("_UUID", &self.suffix), columns, holes]
    }

    fn append(&mut self, target: &'static str, cells: &[Cell]) -> Result<i64> {
        if let Some((_, batch)) =
            self.batches.iter_mut().find(|(text, _)| std::ptr::eq(*text, target))
        {
            return batch.push(cells);
        }
        let id =
            self.insert(target, &Vec::from_iter(cells.iter().map(|cell| cell as &dyn ToSql)))?;
        self.batches.push((target, Batch::new(self.connection, self.spell(target), id)?));
        Ok(id)
    }

    fn flush(&mut self) -> Result<()> {
        self.batches.drain(..).try_for_each(|(_, batch)| batch.finish())
    }

    /// `target` is the table and its columns, with spaces between.
    fn insert(&mut self, target: &'static str, values: &[&dyn ToSql]) -> Result<i64> {
        let known = self.inserts.iter().position(|(text, _)| std::ptr::eq(*text, target));
        if let Some(index) = known {
            return Ok(self.inserts[index].1.insert(values)?);
        }
        let ([table, columns, holes], connection) = (self.spell(target), self.connection);
        let has_id = columns.starts_with("id,");
        let prepare = |id: &str, value: &str| {
            connection
                .prepare(&format!("INSERT INTO {table} ({id}{columns}) VALUES ({value}{holes})"))
        };
        self.inserts.push((target, prepare("", "")?));
        // SQLite counts on from the greatest id.
        let next = format!("(SELECT coalesce(max(id), {}) + 1 FROM {table}),", self.first_row);
        Ok(if has_id { prepare("", "") } else { prepare("id,", &next) }?.insert(values)?)
    }

    fn string(&mut self, text: &str) -> Result<i64> {
        let find = || {
            Ok(self.find_string.query_row([text, &self.guid], |row| row.get::<_, i64>(0))? as u64)
        };
        Ok(self.strings.id(text, find)? as i64)
    }
}

fn new_guid() -> String {
    let [a, b] = [0, 1].map(|part| format!("{:016x}", RandomState::new().hash_one(part)));
    [&a[..8], &a[8..12], &a[12..], &b[..4], &b[4..]].join("-")
}

/// Where one process's rows belong.
struct Scope {
    node: i64,
    process: i64,
    first_id: u64,
    /// Row ids, by agent and counter id.
    counters: HashMap<(u64, u64), i64>,
}

impl Scope {
    /// The row id for one of the process's own ids. The first process keeps its ids as they are.
    fn id(&self, own: impl Into<u64>) -> i64 {
        own.into().wrapping_add(self.first_id) as i64
    }

    /// The same, where 0 stands for nothing.
    fn optional_id(&self, own: u64) -> Option<i64> {
        (own != 0).then(|| self.id(own))
    }
}
