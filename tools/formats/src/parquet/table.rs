//! One Parquet file, whose first row also gives its columns.

use std::borrow::Cow;
use std::fs::File;

use anyhow::{Context, Result, ensure};
use arrow_array::RecordBatch;
use arrow_array::builder::{
    ArrayBuilder, BooleanBuilder, Float64Builder, Int64Builder, StringDictionaryBuilder,
};
use arrow_array::types::Int32Type;
use parquet::arrow::ArrowWriter;
use parquet::basic::{Compression, Encoding};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use tempfile::TempPath;

use super::SCHEMA_VERSION;

const BATCH_ROWS: usize = 4096;
/// A batch or a row group ends early if it holds so much.
const MOST_BYTES: usize = 16 << 20;
const MOST_COLUMNS: usize = 100;
/// These rise from row to row, as times do, so their differences are stored.
const RISING: [&str; 4] = ["correlation", "dispatch", "sequence", "ancestor"];

/// Integers are signed and of one width, which is all that every engine reads quickly.
pub(super) enum Values {
    Integers(Int64Builder),
    Reals(Float64Builder),
    Flags(BooleanBuilder),
    Names(Box<StringDictionaryBuilder<Int32Type>>),
}

pub(super) trait Cell: Sized {
    const MAY_BE_NULL: bool = false;

    fn column() -> Values;
    /// Gives the bytes of text in it.
    fn put(cell: Option<Self>, values: &mut Values) -> usize;
}

macro_rules! cells_of {
    ($($type:ty: $variant:ident $(as $stored:ty)?),*) => {$(
        impl Cell for $type {
            fn column() -> Values {
                Values::$variant(Default::default())
            }

            fn put(cell: Option<Self>, values: &mut Values) -> usize {
                if let Values::$variant(values) = values {
                    values.append_option(cell $(.map(|it| it as $stored))?);
                }
                0
            }
        }
    )*};
}
cells_of!(u32: Integers as i64, u64: Integers as i64, i64: Integers, f64: Reals, bool: Flags);

impl Cell for &str {
    fn column() -> Values {
        Values::Names(Default::default())
    }

    fn put(cell: Option<Self>, values: &mut Values) -> usize {
        if let Values::Names(values) = values {
            values.append_option(cell);
        }
        cell.map_or(0, str::len)
    }
}

impl<T: Cell> Cell for Option<T> {
    const MAY_BE_NULL: bool = true;

    fn column() -> Values {
        T::column()
    }

    fn put(cell: Option<Self>, values: &mut Values) -> usize {
        T::put(cell.flatten(), values)
    }
}

struct Column {
    name: String,
    may_be_null: bool,
    values: Values,
}

pub(super) struct Table {
    file: TempPath,
    writer: Option<ArrowWriter<File>>,
    columns: Vec<Column>,
    has_all_columns: bool,
    /// The column of the next cell.
    next: usize,
    /// Of the batch.
    rows: usize,
    text_bytes: usize,
}

impl Table {
    pub(super) fn new(file: TempPath) -> Self {
        Self {
            file,
            writer: None,
            columns: Vec::new(),
            has_all_columns: false,
            next: 0,
            rows: 0,
            text_bytes: 0,
        }
    }

    #[inline]
    pub(super) fn cell<'a, T: Cell>(&mut self, name: impl FnOnce() -> Cow<'a, str>, cell: T) {
        if !self.has_all_columns && self.columns.len() < MOST_COLUMNS {
            self.columns.push(Column {
                name: name().into(),
                may_be_null: T::MAY_BE_NULL,
                values: T::column(),
            });
        }
        if let Some(column) = self.columns.get_mut(self.next) {
            self.text_bytes += T::put(Some(cell), &mut column.values);
        }
        self.next += 1;
    }

    pub(super) fn end_row(&mut self) -> Result<()> {
        ensure!(
            self.next == self.columns.len(),
            "events of one kind differ in their fields, or have too many"
        );
        (self.has_all_columns, self.next, self.rows) = (true, 0, self.rows + 1);
        if self.rows == BATCH_ROWS || self.text_bytes > MOST_BYTES { self.flush() } else { Ok(()) }
    }

    /// For a file that may have no rows: keeps the columns of the row so far, and drops that.
    pub(super) fn discard_rows(&mut self) -> Result<()> {
        self.take_batch().map(drop)
    }

    fn take_batch(&mut self) -> Result<RecordBatch> {
        (self.rows, self.text_bytes) = (0, 0);
        Ok(RecordBatch::try_from_iter_with_nullable(self.columns.iter_mut().map(|column| {
            let builder: &mut dyn ArrayBuilder = match &mut column.values {
                Values::Integers(it) => it,
                Values::Reals(it) => it,
                Values::Flags(it) => it,
                Values::Names(it) => &mut **it,
            };
            (&column.name, builder.finish(), column.may_be_null)
        }))?)
    }

    fn properties(&self) -> WriterProperties {
        let version = KeyValue::new("rocprof_rs.schema_version".into(), SCHEMA_VERSION.to_string());
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::SNAPPY)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_dictionary_page_size_limit(MOST_BYTES)
            .set_key_value_metadata(Some(vec![version]));
        for Column { name, values, .. } in &self.columns {
            if matches!(values, Values::Integers(_))
                && (name.ends_with("_ns") || RISING.contains(&&**name))
            {
                properties = properties
                    .set_column_dictionary_enabled(name.as_str().into(), false)
                    .set_column_encoding(name.as_str().into(), Encoding::DELTA_BINARY_PACKED);
            }
        }
        properties.build()
    }

    fn flush(&mut self) -> Result<()> {
        let batch = self.take_batch()?;
        let writer = match self.writer.take() {
            Some(writer) => writer,
            None => ArrowWriter::try_new(
                File::create(&self.file)?,
                batch.schema(),
                Some(self.properties()),
            )?,
        };
        let writer = self.writer.insert(writer);
        writer.write(&batch)?;
        Ok(if writer.memory_size() > MOST_BYTES { writer.flush() } else { Ok(()) }?)
    }

    pub(super) fn finish(mut self) -> Result<TempPath> {
        self.flush()?;
        self.writer.context("nothing was written")?.close()?;
        Ok(self.file)
    }
}
