//! External ids: a stack for each thread and context, to which any thread may push.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;

use crate::engine::context::ContextId;
use crate::engine::thread::{self, Thread};

/// One thread's ids of all contexts, oldest first.
type Stack = Mutex<Vec<(ContextId, u64)>>;

#[derive(Default)]
struct Stacks {
    by_thread: Mutex<HashMap<u64, Arc<Stack>>>,
}

static STACKS: PerProcess<Stacks> = PerProcess::new();

fn stack_of(thread_id: u64) -> Arc<Stack> {
    lock(&STACKS.get().by_thread).entry(thread_id).or_default().clone()
}

/// A thread's own way to its stack and to the main thread's, which needs no global lock.
pub(super) struct Registration {
    stale: Cell<bool>,
    thread_id: Cell<u64>,
    stacks: RefCell<[Arc<Stack>; 2]>,
}

impl Registration {
    pub(super) fn mark_stale(&self) {
        self.stale.set(true);
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        lock(&STACKS.get().by_thread).remove(&self.thread_id.get());
    }
}

fn with_own_and_main<T>(thread: &Thread, work: impl FnOnce(&[Arc<Stack>; 2]) -> T) -> T {
    let registration = thread.correlation.external.get_or_init(|| Registration {
        stale: Cell::new(true),
        thread_id: Cell::new(0),
        stacks: RefCell::default(),
    });
    if registration.stale.replace(false) {
        registration.thread_id.set(thread.id.get());
        registration.stacks.replace([thread.id.get(), std::process::id().into()].map(stack_of));
    }
    work(&registration.stacks.borrow())
}

fn with_stack<T>(thread_id: u64, work: impl FnOnce(&mut Vec<(ContextId, u64)>) -> T) -> T {
    let thread = thread::current();
    if thread.id.get() == thread_id {
        with_own_and_main(thread, |[own, _]| work(&mut lock(own)))
    } else {
        work(&mut lock(&stack_of(thread_id)))
    }
}

pub(crate) fn push(context: ContextId, thread_id: u64, id: u64) {
    with_stack(thread_id, |stack| stack.push((context, id)));
}

pub(crate) fn pop(context: ContextId, thread_id: u64) -> Option<u64> {
    with_stack(thread_id, |stack| {
        let position = stack.iter().rposition(|(owner, _)| *owner == context)?;
        Some(stack.remove(position).1)
    })
}

/// The thread's innermost id; failing that the main thread's, if it `inherits`; failing that 0.
pub(crate) fn top(context: ContextId, thread: &Thread, inherits: bool) -> u64 {
    let innermost = |stack: &Arc<Stack>| {
        lock(stack).iter().rfind(|(owner, _)| *owner == context).map(|(_, id)| *id)
    };
    let find = |[own, main]: &[Arc<Stack>; 2]| {
        innermost(own).or_else(|| inherits.then(|| innermost(main))?)
    };
    with_own_and_main(thread, find).unwrap_or(0)
}
