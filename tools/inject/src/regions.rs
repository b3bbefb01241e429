//! `--kernel-rename`: the ROCTx range in which a kernel is launched.
//!
//! A launch carries its range's number as the external correlation id. Only names under which
//! something was launched are kept.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;

#[derive(Default)]
struct Names {
    ids: HashMap<&'static [u8], u64>,
    in_order: Vec<&'static [u8]>,
}

static NAMES: PerProcess<Mutex<Names>> = PerProcess::new();

/// An open range's name and, once it has one, its id.
type Range = (Box<[u8]>, Option<u64>);

thread_local! {
    static OPEN: RefCell<Vec<Range>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn push(name: &[u8]) {
    // A thread that is being torn down has no ranges.
    let _ = OPEN.try_with(|open| open.borrow_mut().push((name.into(), None)));
}

pub(crate) fn pop() {
    let _ = OPEN.try_with(|open| open.borrow_mut().pop());
}

/// The id of this thread's innermost range, or 0.
pub(crate) fn innermost_id() -> u64 {
    let of_last = |open: &RefCell<Vec<Range>>| {
        open.borrow_mut().last_mut().map(|(name, id)| *id.get_or_insert_with(|| intern(name)))
    };
    OPEN.try_with(of_last).ok().flatten().unwrap_or(0)
}

fn intern(name: &[u8]) -> u64 {
    let names = &mut *lock(NAMES.get());
    if let Some(&id) = names.ids.get(name) {
        return id;
    }
    let kept: &[u8] = Box::leak(name.into());
    names.in_order.push(kept);
    *names.ids.entry(kept).or_insert(names.in_order.len() as u64)
}

/// The name with this id, which for 0 is empty.
pub(crate) fn name(id: u64) -> &'static [u8] {
    let find = |index| lock(NAMES.get()).in_order.get(index).copied();
    (id as usize).checked_sub(1).and_then(find).unwrap_or_default()
}
