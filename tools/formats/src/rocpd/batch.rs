//! Rows that one statement inserts together. SQLite takes longer to begin and end a statement than to store a row.

use anyhow::Result;
use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, Statement, ToSql};

const ROWS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Cell<'a>(ValueRef<'a>);

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl From<$type> for Cell<'_> {
            fn from(number: $type) -> Self {
                Self(ValueRef::Integer(number.into()))
            }
        }
    )*};
}
integers!(bool, u32, i64);

impl From<f64> for Cell<'_> {
    fn from(number: f64) -> Self {
        Self(ValueRef::Real(number))
    }
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self(text.into())
    }
}

impl<T: Into<Self>> From<Option<T>> for Cell<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self(ValueRef::Null), Into::into)
    }
}

impl ToSql for Cell<'_> {
    #[inline]
    fn to_sql(&self, place: Assign) -> rusqlite::Result<()> {
        self.0.to_sql(place)
    }
}

/// What a parameter is bound to. It stays so from batch to batch, and many values do too.
enum Bound {
    Null,
    Integer(i64),
    Real(f64),
    Text(Vec<u8>),
}

pub(super) struct Batch<'c> {
    connection: &'c Connection,
    /// The table, the columns, and their places for values.
    target: [String; 3],
    statement: Statement<'c>,
    bound: Vec<Bound>,
    filled: usize,
    last_id: i64,
}

fn prepare<'c>(
    connection: &'c Connection,
    [table, columns, holes]: &[String; 3],
    rows: usize,
) -> Result<Statement<'c>> {
    let values = vec![format!("({holes})"); rows].join(",");
    Ok(connection.prepare(&format!("INSERT OR FAIL INTO {table} ({columns}) VALUES {values}"))?)
}

impl<'c> Batch<'c> {
    /// `last_id` is the table's greatest.
    pub(super) fn new(
        connection: &'c Connection,
        target: [String; 3],
        last_id: i64,
    ) -> Result<Self> {
        let statement = prepare(connection, &target, ROWS)?;
        let bound = (0..statement.parameter_count()).map(|_| Bound::Null).collect();
        Ok(Self { connection, target, statement, bound, filled: 0, last_id })
    }

    /// Gives the id that SQLite would choose for the row.
    pub(super) fn push(&mut self, cells: &[Cell]) -> Result<i64> {
        for (position, (cell, bound)) in
            (self.filled + 1..).zip(cells.iter().zip(&mut self.bound[self.filled..]))
        {
            match (cell.0, bound) {
                (ValueRef::Integer(new), Bound::Integer(old)) if new == *old => continue,
                (ValueRef::Text(new), Bound::Text(old)) if new == *old => continue,
                (ValueRef::Null, Bound::Null) => continue,
                (ValueRef::Integer(new), Bound::Integer(old)) => {
                    *old = new;
                    self.statement.raw_bind_parameter(position, new)?;
                    continue;
                }
                (ValueRef::Integer(new), bound) => *bound = Bound::Integer(new),
                (ValueRef::Text(new), bound) => *bound = Bound::Text(new.into()),
                (ValueRef::Real(new), bound) => *bound = Bound::Real(new),
                (ValueRef::Null | ValueRef::Blob(_), bound) => *bound = Bound::Null,
            }
            self.statement.raw_bind_parameter(position, cell)?;
        }
        self.filled += cells.len();
        if self.filled == self.bound.len() {
            self.filled = 0;
            self.statement.raw_execute()?;
        }
        self.last_id += 1;
        Ok(self.last_id)
    }

    pub(super) fn finish(self) -> Result<()> {
        let mut statement = prepare(self.connection, &self.target, 1)?;
        for row in self.bound[..self.filled].chunks(self.bound.len() / ROWS) {
            statement.execute(rusqlite::params_from_iter(row.iter().map(|bound| match bound {
                Bound::Null => Cell(ValueRef::Null),
                Bound::Integer(number) => Cell::from(*number),
                Bound::Real(number) => Cell::from(*number),
                Bound::Text(text) => Cell(ValueRef::Text(text)),
            })))?;
        }
        Ok(())
    }
}
