//! CSV files whose columns are found by name, as spreadsheets save them too.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use csv::{ByteRecord, ReaderBuilder, Trim};

use crate::chip::Footprint;

pub(super) struct Row<'a> {
    /// By their names in lower case.
    columns: &'a HashMap<String, usize>,
    pub(super) names: &'a [String],
    fields: &'a ByteRecord,
}

pub(super) fn read(path: &Path, mut visit: impl FnMut(&Row) -> Result<()>) -> Result<()> {
    let mut attempt = || {
        ensure!(path.metadata()?.is_file(), "it is not a file");
        let mut reader = ReaderBuilder::new()
            .trim(Trim::All)
            .has_headers(false)
            .flexible(true)
            .from_path(path)?;
        let (mut fields, mut names, mut columns) = (ByteRecord::new(), Vec::new(), HashMap::new());
        while reader.read_byte_record(&mut fields)? {
            if fields.iter().all(<[u8]>::is_empty) {
                continue;
            } else if names.is_empty() {
                names.extend(
                    fields.iter().map(|name| {
                        String::from_utf8_lossy(name).trim().trim_matches('"').to_owned()
                    }),
                );
                columns.extend(
                    names.iter().enumerate().rev().map(|(at, name)| (name.to_lowercase(), at)),
                );
                ensure!(
                    names.len() > 1,
                    "it must begin with the columns' names, with commas between them"
                );
                continue;
            }
            let line = || format!("line {}", fields.position().map_or(0, csv::Position::line));
            ensure!(
                fields.len() == names.len(),
                "{} has {} fields, not {}",
                line(),
                fields.len(),
                names.len()
            );
            visit(&Row { columns: &columns, names: &names, fields: &fields }).with_context(line)?;
        }
        ensure!(!names.is_empty(), "it is empty");
        Ok(())
    };
    attempt().with_context(|| path.file_name().unwrap_or_default().display().to_string())
}

impl Row<'_> {
    pub(super) fn at(&self, column: usize) -> &str {
        str::from_utf8(&self.fields[column]).unwrap_or("?")
    }

    /// Empty if there is no such column. `name` is in lower case.
    pub(super) fn text(&self, name: &str) -> &str {
        self.columns.get(name).map_or("", |column| self.at(*column))
    }

    pub(super) fn real(&self, name: &str) -> Option<f64> {
        self.text(name).parse().ok().filter(|it: &f64| it.is_finite())
    }

    /// 0 if there is none.
    pub(super) fn number(&self, name: &str) -> u64 {
        self.text(name).parse().ok().or_else(|| Some(self.real(name)? as u64)).unwrap_or(0)
    }

    /// The first of these that there is.
    pub(super) fn small(&self, names: &[&str]) -> u32 {
        names.iter().map(|name| self.number(name)).find(|it| *it > 0).unwrap_or(0) as u32
    }

    pub(super) fn times(&self) -> Result<[u64; 2]> {
        let names = if self.columns.contains_key("beginns") {
            ["beginns", "endns"]
        } else {
            ["start_timestamp", "end_timestamp"]
        };
        ensure!(
            names.iter().all(|name| self.real(name).is_some()),
            "Start_Timestamp or End_Timestamp is no number"
        );
        Ok(names.map(|name| self.number(name)))
    }

    pub(super) fn kernel_name(&self) -> Result<&str> {
        Some(self.text("kernel_name"))
            .filter(|name| !name.is_empty())
            .context("it has no Kernel_Name")
    }

    /// Under rocprofv3's names or rocprofiler-compute's.
    pub(super) fn footprint(&self, workgroup_size: u32) -> Footprint {
        Footprint {
            workgroup_size,
            vgprs: self.small(&["vgpr_count", "arch_vgpr"]),
            accum_vgprs: self.small(&["accum_vgpr_count", "accum_vgpr"]),
            sgprs: self.small(&["sgpr_count", "sgpr"]),
            lds_bytes: self.small(&["lds_block_size", "lds_per_workgroup", "group_segment_size"]),
            scratch_bytes: self.small(&[
                "scratch_size",
                "scratch_per_workitem",
                "private_segment_size",
            ]),
        }
    }

    /// The work-items of a workgroup, and how many of those the grid has.
    pub(super) fn workgroups(&self) -> (u32, u64) {
        let sides = |name: &str| match self.number(name) {
            0 => ["x", "y", "z"].map(|axis| self.number(&format!("{name}_{axis}"))),
            all => [all, 1, 1],
        };
        super::workgroups(sides("grid_size"), sides("workgroup_size"))
    }
}
