//! CSV files whose columns are found by name, as spreadsheets save them too.

use std::cell::Cell;
use std::collections::HashMap;
use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use csv::{ByteRecord, Reader, ReaderBuilder, StringRecord, Trim};

use super::limited::Limited;
use crate::chip::Footprint;

const HEADER_WITHIN: usize = 100;
/// What pandas and rocprofiler-compute write for no value.
const MISSING: [&str; 4] = ["", "NA", "N/A", "None"];

pub(super) struct Row<'a> {
    /// By their names in lower case.
    columns: &'a HashMap<String, usize>,
    pub(super) names: &'a [String],
    fields: &'a StringRecord,
    /// Where commas are not the delimiter, they may be the decimal mark, and points the thousands'.
    delimiter: u8,
}

/// Gives a reader after the header, the names in that, and the delimiter. The header is the first row that
/// has the column `key`, so titles above it are skipped.
fn find_header<'a>(
    path: &Path,
    key: &str,
    pending: &'a Cell<usize>,
) -> Result<(Reader<Limited<'a, File>>, Vec<String>, u8)> {
    ensure!(path.metadata()?.is_file(), "it is not a file");
    for delimiter in *b",;\t" {
        pending.set(0);
        let mut reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .trim(Trim::All)
            .has_headers(false)
            .flexible(true)
            .from_reader(Limited(File::open(path)?, pending));
        for row in reader.byte_records().take(HEADER_WITHIN) {
            let row = StringRecord::from_byte_record_lossy(row?);
            let names = Vec::from_iter(row.iter().map(|it| it.trim().trim_matches('"').to_owned()));
            if names.iter().any(|name| name.eq_ignore_ascii_case(key)) {
                return Ok((reader, names, delimiter));
            }
        }
    }
    bail!("it is not UTF-8 text with a column {key} in its first {HEADER_WITHIN} rows")
}

/// `key` is a column that the file must have.
pub(super) fn read(
    path: &Path,
    key: &str,
    mut visit: impl FnMut(&Row) -> Result<()>,
) -> Result<()> {
    let mut attempt = || {
        let (pending, mut bytes) = (Cell::new(0), ByteRecord::new());
        let (mut reader, names, delimiter) = find_header(path, key, &pending)?;
        let columns =
            names.iter().enumerate().rev().map(|(at, name)| (name.to_lowercase(), at)).collect();
        while reader.read_byte_record(&mut bytes)? {
            pending.set(0);
            // After a CRLF, the reader's count of lines is one behind.
            let line = bytes.position().map_or(0, |at| at.line().max(at.record() + 1));
            let fields = StringRecord::from_byte_record_lossy(bytes);
            if fields.iter().any(|field| !field.is_empty()) {
                let (found, wanted) = (fields.len(), names.len());
                ensure!(found == wanted, "line {line} has {found} fields, not {wanted}");
                visit(&Row { columns: &columns, names: &names, fields: &fields, delimiter })
                    .with_context(|| format!("line {line}"))?;
            }
            bytes = fields.into_byte_record();
        }
        anyhow::Ok(())
    };
    attempt().with_context(|| path.file_name().unwrap_or_default().display().to_string())
}

impl Row<'_> {
    /// Empty if there is no such column. `name` is in lower case.
    pub(super) fn text(&self, name: &str) -> &str {
        self.columns.get(name).map_or("", |column| self.fields[*column].trim())
    }

    /// `None` if the cell has no value, or one that is not finite.
    pub(super) fn real_at(&self, column: usize) -> Result<Option<f64>> {
        let text = self.fields[column].trim();
        let may_be_thousands = |(whole, rest): (&str, &str)| whole.len() <= 3 && rest.len() == 3;
        ensure!(
            self.delimiter == b',' || !text.split_once('.').is_some_and(may_be_thousands),
            "the point in {text}, under {}, may mark thousands; save the file with commas between the columns",
            self.names[column]
        );
        match text.parse::<f64>() {
            Ok(value) => Ok(value.is_finite().then_some(value)),
            Err(_) if MISSING.contains(&text) => Ok(None),
            Err(_) => bail!(
                "{} is {:?}; write numbers as in 1234.5, with no separators or units",
                self.names[column],
                &text[..text.floor_char_boundary(40)]
            ),
        }
    }

    pub(super) fn real(&self, name: &str) -> Result<Option<f64>> {
        self.columns.get(name).map_or(Ok(None), |column| self.real_at(*column))
    }

    /// 0 if there is none.
    pub(super) fn number(&self, name: &str) -> Result<u64> {
        self.text(name).parse().or_else(|_| Ok(self.real(name)?.unwrap_or(0.0) as u64))
    }

    pub(super) fn numbers<const N: usize>(&self, names: [&str; N]) -> Result<[u64; N]> {
        let mut numbers = [0; N];
        for (number, name) in numbers.iter_mut().zip(names) {
            *number = self.number(name)?;
        }
        Ok(numbers)
    }

    /// The first of these that there is.
    pub(super) fn small<const N: usize>(&self, names: [&str; N]) -> Result<u32> {
        let found = self.numbers(names)?.into_iter().find(|it| *it > 0);
        Ok(found.unwrap_or(0).try_into().unwrap_or(u32::MAX))
    }

    fn time_columns(&self) -> [&'static str; 2] {
        if self.columns.contains_key("beginns") {
            ["beginns", "endns"]
        } else {
            ["start_timestamp", "end_timestamp"]
        }
    }

    /// A timestamp that has lost digits. pandas also writes large numbers with an exponent, but with all of them.
    pub(super) fn rounded_time(&self) -> Option<&str> {
        let times = self.time_columns().map(|name| self.text(name));
        times.into_iter().find(|text| text.find(['e', 'E']).is_some_and(|digits| digits <= 12))
    }

    pub(super) fn times(&self) -> Result<[u64; 2]> {
        for name in self.time_columns() {
            ensure!(
                self.real(name)?.is_some_and(|time| time >= 0.0),
                "Start_Timestamp or End_Timestamp is missing or negative"
            );
        }
        if let Some(text) = self.rounded_time() {
            bail!(
                "the time {text} has been rounded, as by a spreadsheet; use the file as it was written"
            );
        }
        self.numbers(self.time_columns())
    }

    pub(super) fn kernel_name(&self) -> Result<&str> {
        Some(self.text("kernel_name"))
            .filter(|name| !name.is_empty())
            .context("it has no Kernel_Name")
    }

    /// Under rocprofv3's names or rocprofiler-compute's.
    pub(super) fn footprint(&self, workgroup_size: u32) -> Result<Footprint> {
        Ok(Footprint {
            workgroup_size,
            vgprs: self.small(["vgpr_count", "arch_vgpr"])?,
            accum_vgprs: self.small(["accum_vgpr_count", "accum_vgpr"])?,
            sgprs: self.small(["sgpr_count", "sgpr"])?,
            lds_bytes: self.small(["lds_block_size", "lds_per_workgroup", "group_segment_size"])?,
            scratch_bytes: self.small([
                "scratch_size",
                "scratch_per_workitem",
                "private_segment_size",
            ])?,
        })
    }

    /// The work-items of a workgroup, and how many of those the grid has.
    pub(super) fn workgroups(&self) -> Result<(u32, u64)> {
        let sides = |whole, axes| match self.number(whole)? {
            0 => self.numbers(axes),
            all => Ok([all, 1, 1]),
        };
        Ok(super::workgroups(
            sides("grid_size", ["grid_size_x", "grid_size_y", "grid_size_z"])?,
            sides("workgroup_size", ["workgroup_size_x", "workgroup_size_y", "workgroup_size_z"])?,
        ))
    }
}
