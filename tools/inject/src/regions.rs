//! `--kernel-rename`: the ROCTx range in which a kernel is launched. A name is kept only while it is needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rocprof_core::DispatchRecord;
use rocprof_os::fork::PerProcess;
use rocprof_os::{local, lock};

use crate::recorder::{RECORDERS, Recorder};

type Name = Arc<[u8]>;

/// For each recorder: the names of a thread's open ranges, and the round in which they were pushed.
#[derive(Default)]
struct Open([RefCell<(u64, Vec<Name>)>; RECORDERS]);

rocprof_os::thread_state!(Open);

/// What the name of a kernel in flight is kept for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Tracing,
    Counting,
}

pub(crate) struct Regions {
    index: usize,
    round: AtomicU64,
    /// By dispatch id.
    in_flight: PerProcess<Mutex<HashMap<(Purpose, u64), Name>>>,
}

impl Regions {
    pub(crate) fn of(recorder: &Recorder) -> &'static Self {
        const fn new(index: usize) -> Regions {
            Regions { index, round: AtomicU64::new(0), in_flight: PerProcess::new() }
        }
        static ALL: [Regions; RECORDERS] = [new(0), new(1)];
        &ALL[recorder.index % RECORDERS]
    }

    /// Ranges may have closed unseen.
    pub(crate) fn forget_open(&self) {
        self.round.fetch_add(1, Relaxed);
    }

    /// A signal's handler that interrupts this gets nothing done, neither its push nor its pop.
    fn with_open<T>(&self, work: impl FnOnce(&mut Vec<Name>) -> Option<T>) -> Option<T> {
        let (round, open) = &mut *local::current::<Open>().0[self.index].try_borrow_mut().ok()?;
        if std::mem::replace(round, self.round.load(Relaxed)) != *round {
            open.clear();
        }
        work(open)
    }

    pub(crate) fn push(&self, name: &[u8]) {
        self.with_open(|open| Some(open.push_mut(name.into()).len()));
    }

    pub(crate) fn pop(&self) {
        self.with_open(Vec::pop);
    }

    pub(crate) fn note_launch(&self, purpose: Purpose, kernel: &DispatchRecord) {
        if let Some(name) = self.with_open(|open| open.last().cloned()) {
            lock(self.in_flight.get()).insert((purpose, kernel.info().dispatch_id()), name);
        }
    }

    pub(crate) fn take(&self, purpose: Purpose, kernel: &DispatchRecord) -> Option<Name> {
        lock(self.in_flight.get()).remove(&(purpose, kernel.info().dispatch_id()))
    }
}
