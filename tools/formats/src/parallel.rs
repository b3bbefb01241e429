//! Spreads work over the cores. The threads end with it, so none is left to take a program's signals.

use std::sync::{Mutex, PoisonError};
use std::thread;

use anyhow::Result;

use crate::source::Source;

/// Each may have some files open.
const MOST_THREADS: usize = 64;

fn threads() -> usize {
    thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS)
}

pub(crate) fn lock<T>(shared: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The result of `work` on each item, in order, or the first error.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let items = Vec::from_iter(items);
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let (count, queue) =
        (items.len().min(threads()), Mutex::new(items.into_iter().zip(&mut results)));
    let next = || lock(&queue).next();
    let drain = || {
        while let Some((item, result)) = next() {
            if result.insert(work(item)).is_err() {
                lock(&queue).by_ref().for_each(drop);
            }
        }
    };
    thread::scope(|scope| {
        // This thread does the work of one that cannot be started.
        (1..count).for_each(|_| _ = thread::Builder::new().spawn_scoped(scope, drain));
        drain();
    });
    drop(queue);
    results.into_iter().flatten().collect()
}

/// The processes of a job that one thread writes.
#[derive(Clone, Copy)]
pub(crate) struct Shard<'a> {
    /// Those before them.
    pub(crate) earlier: &'a [Source],
    own: &'a [Source],
}

impl<'a> Shard<'a> {
    /// At most one for each core, with about as many events in each.
    pub(crate) fn divide(sources: &'a [Source]) -> Vec<Self> {
        let (total, count) =
            (sources.iter().map(|it| it.event_bytes).sum::<u64>(), threads() as u64);
        let (mut before, mut shards) = (0, Vec::<(u64, usize)>::new());
        for (index, source) in sources.iter().enumerate() {
            shards.push(((before + source.event_bytes / 2) * count / (total + 1), index));
            before += source.event_bytes;
        }
        let runs = shards.chunk_by(|a, b| a.0 == b.0);
        runs.map(|run| Self {
            earlier: &sources[..run[0].1],
            own: &sources[run[0].1..][..run.len()],
        })
        .collect()
    }

    /// Each with its position in the job.
    pub(crate) fn sources(self) -> impl Iterator<Item = (usize, &'a Source)> {
        (self.earlier.len()..).zip(self.own)
    }
}
