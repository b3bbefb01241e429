//! Gives each collective of a process the times of its kernels.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use rocprof_recording::{Activity, Dispatch, Field};
use rocprof_schema::CollectiveOperation;

use crate::row::field;
use crate::sort::Sorter;

/// One rank's part in a collective, or a send or a receive. Its fields begin in the order for sorting.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(C)]
#[allow(missing_docs, reason = "most are those of the record")]
pub struct Collective {
    pub first_dispatch: u64,
    pub communicator: u64,
    pub sequence: u64,
    pub last_dispatch: u64,
    pub operation: u64,
    pub rank: u64,
    pub size: u64,
    pub peer: u64,
    pub bytes: u64,
    pub thread: u64,
    pub stream: u64,
    pub correlation: u64,
    /// Of the call.
    pub times: [u64; 2],
    pub agent: u64,
    /// Of its kernels. The end is 0 if they were not recorded.
    pub gpu_times: [u64; 2],
    /// One more than [`Self::launch_bytes`], or 0.
    launched: u64,
}

impl Collective {
    /// The collectives of a group share their kernels, so the first stands for all, with all their bytes.
    /// `None` for the others, for sends and receives, and if the kernels were not recorded.
    pub fn launch_bytes(&self) -> Option<u64> {
        self.launched.checked_sub(1)
    }

    fn is_between_two(&self) -> bool {
        [CollectiveOperation::Send, CollectiveOperation::Recv]
            .map(|it| it as u64)
            .contains(&self.operation)
    }
}

/// Takes a process's kernels and collectives, in any order.
pub struct Launches {
    /// The dispatch id, the agent, the start and the end.
    kernels: Sorter<[u64; 4]>,
    collectives: Sorter<Collective>,
}

impl Launches {
    /// It sorts in `folder`.
    pub fn new(folder: PathBuf) -> Self {
        Self { kernels: Sorter::new(folder.clone()), collectives: Sorter::new(folder) }
    }

    /// Adds a kernel.
    pub fn kernel(&mut self, it: &Dispatch) -> Result<()> {
        Ok(self.kernels.push([it.id, it.agent, it.activity.start, it.activity.end])?)
    }

    /// Adds the record of a collective.
    pub fn collective(&mut self, operation: u16, call: Activity, fields: &[Field]) -> Result<()> {
        Ok(self.collectives.push(Collective {
            first_dispatch: field(fields, "first_dispatch_id"),
            communicator: field(fields, "communicator"),
            sequence: field(fields, "sequence"),
            last_dispatch: field(fields, "last_dispatch_id"),
            operation: operation.into(),
            rank: field(fields, "communicator_rank"),
            size: field(fields, "communicator_size"),
            peer: field(fields, "peer"),
            bytes: field(fields, "bytes"),
            thread: call.thread.into(),
            stream: call.stream,
            correlation: call.correlation,
            times: [call.start, call.end],
            ..Collective::default()
        })?)
    }

    /// Calls `visit` with each collective.
    pub fn finish(mut self, mut visit: impl FnMut(&Collective) -> Result<()>) -> Result<()> {
        // After this one, nothing is left waiting.
        self.kernels.push([u64::MAX, 0, 0, 0])?;
        let (mut collectives, mut by_last) =
            (self.collectives.sorted()?, BTreeMap::<u64, Vec<_>>::new());
        self.kernels.finish(|[id, agent, start, end]| {
            while let Some(it) = collectives.next_if(|it| it.first_dispatch <= id)? {
                if it.first_dispatch == id {
                    let begun = Collective { agent, gpu_times: [start, 0], ..it };
                    by_last.entry(it.last_dispatch).or_default().push(begun);
                } else {
                    visit(&it)?;
                }
            }
            while let Some(entry) = by_last.first_entry().filter(|entry| *entry.key() <= id) {
                let (last, mut ended) = entry.remove_entry();
                if last == id && end != 0 {
                    let launch = |it: &Collective| (it.first_dispatch, it.communicator);
                    ended
                        .chunk_by_mut(|a, b| launch(a) == launch(b))
                        .for_each(|group| close(group, end));
                }
                ended.iter().try_for_each(&mut visit)?;
            }
            Ok(())
        })
    }
}

fn close(group: &mut [Collective], end: u64) {
    group.iter_mut().for_each(|it| it.gpu_times[1] = end.max(it.gpu_times[0]));
    let mut members = group.iter_mut().filter(|it| !it.is_between_two());
    if let Some(first) = members.next() {
        first.launched =
            members.map(|it| it.bytes).chain([first.bytes]).fold(1, u64::saturating_add);
    }
}
