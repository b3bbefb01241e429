//! Sorts more rows of numbers than memory should hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, Write};
use std::path::PathBuf;

use anyhow::Result;
use bytemuck::Pod;

/// Sorted runs of this size go to temporary files, which are then merged.
const RUN_BYTES: usize = if cfg!(test) { 256 } else { 32 << 20 };

/// Takes rows, and gives them back in order.
pub struct Sorter<T> {
    folder: PathBuf,
    latest: Vec<T>,
    runs: Vec<BufReader<File>>,
}

impl<T: Pod + Ord> Sorter<T> {
    /// Its files lie in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, latest: Vec::new(), runs: Vec::new() }
    }

    /// Adds a row.
    pub fn push(&mut self, row: T) -> io::Result<()> {
        self.latest.push(row);
        if size_of_val(&*self.latest) >= RUN_BYTES {
            self.latest.sort_unstable();
            let explain = |error: io::Error| {
                io::Error::new(
                    error.kind(),
                    format!("no room to sort in {}: {error}", self.folder.display()),
                )
            };
            let mut run = tempfile::tempfile_in(&self.folder).map_err(explain)?;
            run.write_all(bytemuck::cast_slice(&self.latest)).map_err(explain)?;
            run.rewind()?;
            self.runs.push(BufReader::with_capacity(64 << 10, run));
            self.latest.clear();
        }
        Ok(())
    }

    /// Calls `visit` with each row, least first.
    pub fn finish(mut self, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        self.latest.sort_unstable();
        let (count, mut latest) = (self.runs.len(), self.latest.into_iter());
        let mut next = |run: usize| -> io::Result<Option<Reverse<(T, usize)>>> {
            let Some(file) = self.runs.get_mut(run) else {
                return Ok(latest.next().map(|it| Reverse((it, run))));
            };
            let mut row = T::zeroed();
            match file.read_exact(bytemuck::bytes_of_mut(&mut row)) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
                read => read.map(|()| Some(Reverse((row, run)))),
            }
        };
        let mut heads = (0..=count)
            .filter_map(|run| next(run).transpose())
            .collect::<io::Result<BinaryHeap<_>>>()?;
        while let Some(Reverse((row, run))) = heads.pop() {
            visit(row)?;
            heads.extend(next(run)?);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_of_any_number_of_runs_come_in_order() {
        for count in [0, 1, 15, 16, 17, 1000_u64] {
            let mut rows = Vec::from_iter((0..count).map(|n| [n * 7919 % 101, n]));
            let (mut sorter, mut sorted) = (Sorter::new(std::env::temp_dir()), Vec::new());
            rows.iter().for_each(|row| sorter.push(*row).unwrap());
            sorter
                .finish(|row| {
                    sorted.push(row);
                    Ok(())
                })
                .unwrap();
            rows.sort();
            assert_eq!(sorted, rows);
        }
    }
}
