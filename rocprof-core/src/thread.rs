//! What the profiler keeps for each thread.
//!
//! Calls arrive after a thread's destructors have run, so the thread-local is a bare pointer and a
//! pthread key frees what it points to. A call after that makes a new state, freed in the next round.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::ptr;
use std::sync::OnceLock;

use crate::Kernel;
use crate::buffer::Lanes;
use crate::context::OpenRanges;
use crate::correlation::ThreadCorrelation;
use crate::hsa::{MapView, ThreadQueues};
use crate::os::revocable::OwnMarker;
use crate::os::{self, clock::Clock};

/// Whose thread this is, which decides what it may wait for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Program,
    /// Runs completions. It waits for deliveries only.
    Completion,
    /// Runs buffer callbacks. It never waits for another thread of ours.
    Delivery,
}

#[derive(Default)]
pub(crate) struct Thread {
    pub(crate) id: Cell<u64>,
    pub(crate) role: Cell<Role>,
    pub(crate) clock: Clock,
    pub(crate) correlation: ThreadCorrelation,
    pub(crate) lanes: Lanes,
    pub(crate) ranges: RefCell<OpenRanges>,
    /// The HIP stream that the call in progress works on, or 0.
    pub(crate) stream: Cell<u64>,
    pub(crate) streams: crate::hip::ThreadStreams,
    pub(crate) markers: crate::roctx::ThreadRanges,
    /// How often this thread has reserved slots of a queue while kernels were traced.
    pub(crate) reservations: Cell<u64>,
    pub(crate) queues: ThreadQueues,
    pub(crate) kernels: MapView<Kernel>,
    pub(crate) marker: OwnMarker,
    /// Set while this thread starts or stops a context's services.
    pub(crate) switching: Cell<bool>,
}

thread_local! {
    static CURRENT: Cell<*const Thread> = const { Cell::new(ptr::null()) };
}

/// The calling thread's state. `Thread` is not `Sync`, so the reference cannot leave the thread; it
/// must not be kept beyond the call that asked for it.
#[inline(always)]
pub(crate) fn current() -> &'static Thread {
    // SAFETY: the state is freed only by the key's destructor, when no call of ours is in progress.
    unsafe { CURRENT.get().as_ref() }.unwrap_or_else(create)
}

#[cold]
fn create() -> &'static Thread {
    unsafe extern "C" fn destroy(state: *mut c_void) {
        CURRENT.set(ptr::null());
        // SAFETY: the key holds the box leaked below, and the pointer to it was just cleared.
        drop(unsafe { Box::from_raw(state.cast::<Thread>()) });
    }
    static KEY: OnceLock<Option<libc::pthread_key_t>> = OnceLock::new();
    let key = KEY.get_or_init(|| {
        os::fork::watch();
        let mut key = 0;
        // SAFETY: the pointer is to a local.
        (unsafe { libc::pthread_key_create(&mut key, Some(destroy)) } == 0).then_some(key)
    });
    let thread = os::leak(Thread::default());
    thread.id.set(os::thread_id());
    CURRENT.set(thread);
    if let Some(key) = key {
        // SAFETY: the key was created above.
        unsafe { libc::pthread_setspecific(*key, ptr::from_ref(thread).cast()) };
    }
    thread
}

/// Makes the one thread of a forked child forget its parent's identity and records.
pub(crate) fn after_fork() {
    if !CURRENT.get().is_null() {
        let thread = current();
        thread.id.set(os::thread_id());
        thread.role.set(Role::Program);
        thread.lanes.abandon();
        thread.queues.after_fork();
        thread.correlation.after_fork();
    }
}

/// The kernel's id of the calling thread, as records carry it.
pub fn thread_id() -> u64 {
    current().id.get()
}

/// Nanoseconds of `CLOCK_BOOTTIME`, the clock of every record. It never goes backwards on a thread.
pub fn timestamp() -> u64 {
    current().clock.now()
}
