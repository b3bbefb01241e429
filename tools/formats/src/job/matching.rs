//! Brings together the ranks' parts in each collective, in memory that grows only with the ranks.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use rocprof_recording::Process;
use rocprof_schema::{CollectiveOperation, Domain, Operation};

use super::clocks::{Clock, Gaps};
use super::launches::Collective;
use crate::sort::Sorter;

/// One GPU's part in a collective.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Arrival {
    communicator: u64,
    pub sequence: u64,
    /// The caller's number for the GPU.
    pub member: u32,
    host: u32,
    operation: u32,
    pub ranks: u32,
    pub bytes: u64,
    /// On the job's clock.
    pub start: i64,
    pub duration: u64,
}

#[allow(missing_docs, reason = "the names say it all")]
impl Arrival {
    pub fn operation(&self) -> Option<CollectiveOperation> {
        CollectiveOperation::of(Operation::new(Domain::Collective, self.operation))
    }

    /// Whether no rank can end it before all have given their data.
    fn ends_everywhere_at_once(&self) -> bool {
        use CollectiveOperation::*;
        matches!(self.operation(), Some(AllGather | AllReduce | AllToAll | ReduceScatter))
    }
}

/// Takes the processes of a job, and their collectives.
pub struct Matcher {
    folder: PathBuf,
    /// Positions among the clocks, by name and boot.
    hosts: HashMap<[String; 2], usize>,
    clocks: Vec<Clock>,
    arrivals: Sorter<Arrival>,
}

/// The collectives of a job, and the clocks of its hosts.
pub struct Matched {
    /// In the order of [`Matcher::host_of`].
    pub clocks: Vec<Clock>,
    arrivals: Sorter<Arrival>,
}

impl Default for Matcher {
    fn default() -> Self {
        Self::new(std::env::temp_dir())
    }
}

impl Matcher {
    /// It sorts in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        Self {
            arrivals: Sorter::new(folder.clone()),
            folder,
            hosts: HashMap::new(),
            clocks: Vec::new(),
        }
    }

    /// Adds a process, and gives the number of its host.
    pub fn host_of(&mut self, process: &Process) -> usize {
        let (own, key) =
            (Clock::of(process), [process.host.name.clone(), process.host.boot_id.clone()]);
        let host = *self.hosts.entry(key).or_insert(self.clocks.len());
        match self.clocks.get_mut(host) {
            Some(clock) => clock.share_with(&own),
            None => self.clocks.push(own),
        }
        host
    }

    /// Adds a collective, unless it cannot be told on other ranks.
    pub fn add(&mut self, host: usize, member: usize, it: &Collective) -> Result<()> {
        let Some(bytes) = it.launch_bytes().filter(|_| it.communicator != 0) else { return Ok(()) };
        Ok(self.arrivals.push(Arrival {
            communicator: it.communicator,
            sequence: it.sequence,
            member: member as u32,
            host: host as u32,
            operation: it.operation as u32,
            ranks: it.size as u32,
            bytes,
            start: it.gpu_times[0] as i64,
            duration: it.gpu_times[1] - it.gpu_times[0],
        })?)
    }

    /// Sets the hosts' clocks by the ends of their collectives.
    pub fn finish(mut self) -> Result<Matched> {
        if self.clocks.len() < 2 {
            return Ok(Matched { clocks: self.clocks, arrivals: self.arrivals });
        }
        let (mut gaps, mut arrivals) =
            (Gaps::new(&self.clocks, self.folder.clone()), Sorter::new(self.folder));
        each_collective(self.arrivals, |parts| {
            let ends = parts.iter().filter(|it| it.ends_everywhere_at_once());
            gaps.add(
                ends.map(|it| (it.host as usize, it.start.wrapping_add_unsigned(it.duration))),
            )?;
            Ok(parts.iter().try_for_each(|part| arrivals.push(*part))?)
        })?;
        gaps.correct(&mut self.clocks)?;
        Ok(Matched { clocks: self.clocks, arrivals })
    }
}

impl Matched {
    /// Calls `visit` with the parts of each collective that two or more GPUs have recorded.
    pub fn each(self, mut visit: impl FnMut(&mut [Arrival])) -> Result<Vec<Clock>> {
        each_collective(self.arrivals, |parts| {
            for part in parts.iter_mut() {
                part.start = part.start.wrapping_add(self.clocks[part.host as usize].offset());
            }
            visit(parts);
            Ok(())
        })?;
        Ok(self.clocks)
    }
}

fn each_collective(
    all: Sorter<Arrival>,
    mut visit: impl FnMut(&mut [Arrival]) -> Result<()>,
) -> Result<()> {
    let (mut all, mut parts) = (all.sorted()?, Vec::new());
    let key = |it: &Arrival| (it.communicator, it.sequence);
    while let Some(first) = all.next_if(|_| true)? {
        parts.push(first);
        while let Some(part) = all.next_if(|it| key(it) == key(&first))? {
            parts.push(part);
        }
        if parts.len() > 1 {
            visit(&mut parts)?;
        }
        parts.clear();
    }
    Ok(())
}
