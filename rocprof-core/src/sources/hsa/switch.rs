//! The hooks on reservations and signals, which are in the calls' way only while they have work.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use hsa_sys::CoreApiTable;
use rocprof_os::cell::StaticCell;
use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{Domain, Operation};

use super::{completion, copy, lifecycle, queue, watch};
use crate::engine::api;
use crate::runtime::Runtime;

/// A function that has such a hook: the runtime's own, and the hook.
type Hook = (Operation, [usize; 2]);

/// The latest runtime's functions, one load nearer than through that runtime.
pub(super) static CORE: StaticCell<CoreApiTable> = StaticCell::empty();
/// Locked for every switch.
static HOOKS: PerProcess<Mutex<Vec<Hook>>> = PerProcess::new();
static ON: AtomicBool = AtomicBool::new(false);

/// The runtime's own function, for one of these hooks. It needs an `unsafe` block: a hook is reached
/// only through a slot that the runtime has filled.
macro_rules! original {
    ($field:ident) => {
        $crate::sources::hsa::switch::CORE.get().and_then(|core| core.$field).unwrap_unchecked()
    };
}
pub(super) use original;

/// Call when the tables of a new life of the runtime have been wrapped.
pub(super) fn install(runtime: &'static Runtime) {
    let mut table = CoreApiTable::default();
    queue::doorbell_hooks(&mut table);
    watch::hooks(&mut table);
    // SAFETY: both are core tables.
    let functions = unsafe { lifecycle::slots(runtime.core).iter().zip(lifecycle::slots(&table)) };
    let all = Domain::HsaCore.operations().zip(functions.map(|(own, hook)| [*own, *hook]));
    let mut hooks = lock(HOOKS.get());
    CORE.set(Some(runtime.core));
    *hooks = all.filter(|(_, pair)| !pair.contains(&0)).collect();
    ON.store(false, SeqCst);
    drop(hooks);
    queue::follow_listeners();
}

fn set(hooks: &[Hook], on: bool) {
    for (operation, pair) in hooks {
        // SAFETY: both functions come from the slot's own field of a table.
        unsafe { api::redirect(*operation, pair[usize::from(on)] as *const ()) };
    }
}

/// Call after making the reason for it visible to [`reconsider`].
#[inline]
pub(super) fn turn_on() {
    if !ON.load(SeqCst) {
        let hooks = lock(HOOKS.get());
        set(&hooks, true);
        ON.store(true, SeqCst);
    }
}

/// Takes the hooks out if nothing needs them.
pub(super) fn reconsider() {
    queue::needs_hooks(|for_queues| {
        let hooks = lock(HOOKS.get());
        if for_queues || copy::anyone_listens() || !ON.swap(false, SeqCst) {
            return;
        }
        // Work that is counted after this finds the flag down, and waits for the lock.
        if completion::is_idle() { set(&hooks, false) } else { ON.store(true, SeqCst) }
    });
}
