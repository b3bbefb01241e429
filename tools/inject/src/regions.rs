//! `--kernel-rename`: the ROCTx range in which a kernel is launched. A name is kept only while it is needed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rocprof_core::DispatchRecord;
use rocprof_os::fork::PerProcess;
use rocprof_os::{local, lock};

type Name = Arc<[u8]>;

/// The names of a thread's open ranges.
#[derive(Default)]
struct Open(RefCell<Vec<Name>>);

rocprof_os::thread_state!(Open);

/// A signal's handler that interrupts this gets nothing done, neither its push nor its pop.
fn with_open<T>(work: impl FnOnce(&mut Vec<Name>) -> Option<T>) -> Option<T> {
    work(&mut *local::current::<Open>().0.try_borrow_mut().ok()?)
}

pub(crate) fn push(name: &[u8]) {
    with_open(|open| Some(open.push_mut(name.into()).len()));
}

pub(crate) fn pop() {
    with_open(Vec::pop);
}

/// The ranges of kernels in flight, by dispatch id.
pub(crate) struct Regions(PerProcess<Mutex<HashMap<u64, Name>>>);

pub(crate) static OF_TRACED: Regions = Regions(PerProcess::new());
pub(crate) static OF_COUNTED: Regions = Regions(PerProcess::new());

impl Regions {
    pub(crate) fn note_launch(&self, kernel: &DispatchRecord) {
        if let Some(name) = with_open(|open| open.last().cloned()) {
            lock(self.0.get()).insert(kernel.info().dispatch_id(), name);
        }
    }

    pub(crate) fn take(&self, kernel: &DispatchRecord) -> Option<Name> {
        lock(self.0.get()).remove(&kernel.info().dispatch_id())
    }
}
