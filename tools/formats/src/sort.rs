//! Sorts more rows of numbers than memory should hold.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::binary_heap::PeekMut;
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

    /// The rows, least first.
    pub fn sorted(mut self) -> io::Result<Sorted<T>> {
        self.latest.sort_unstable();
        let mut sorted =
            Sorted { latest: self.latest.into_iter(), runs: self.runs, heads: BinaryHeap::new() };
        (0..=sorted.runs.len()).try_for_each(|run| sorted.advance(run))?;
        Ok(sorted)
    }

    /// Calls `visit` with each of them.
    pub fn finish(mut self, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        if self.runs.is_empty() {
            self.latest.sort_unstable();
            return self.latest.into_iter().try_for_each(visit);
        }
        let mut sorted = self.sorted()?;
        while let Some(row) = sorted.next_if(|_| true)? {
            visit(row)?;
        }
        Ok(())
    }
}

/// Merges the runs of a sorter.
pub struct Sorted<T> {
    latest: std::vec::IntoIter<T>,
    runs: Vec<BufReader<File>>,
    /// The first row of each run.
    heads: BinaryHeap<Reverse<(T, usize)>>,
}

impl<T: Pod + Ord> Sorted<T> {
    fn advance(&mut self, run: usize) -> io::Result<()> {
        let mut row = T::zeroed();
        let row = match self
            .runs
            .get_mut(run)
            .map(|it| it.read_exact(bytemuck::bytes_of_mut(&mut row)))
        {
            None => self.latest.next(),
            Some(Err(error)) if error.kind() == io::ErrorKind::UnexpectedEof => None,
            Some(read) => read.map(|()| Some(row))?,
        };
        self.heads.extend(row.map(|row| Reverse((row, run))));
        Ok(())
    }

    /// Takes the least row, if it is wanted.
    pub fn next_if(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> io::Result<Option<T>> {
        let Some(head) = self.heads.peek_mut().filter(|head| is_wanted(&head.0.0)) else {
            return Ok(None);
        };
        let Reverse((row, run)) = PeekMut::pop(head);
        self.advance(run).map(|()| Some(row))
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
