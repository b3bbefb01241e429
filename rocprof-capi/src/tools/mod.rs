//! The life of C tools: each is configured, initialized and finalized once.
//!
//! Tools start in rounds. A round runs whenever a runtime hands over its tables or a tool forces one,
//! and takes in every tool that has appeared since the last.
#![allow(unsafe_code)]

pub(crate) mod attached;
pub(crate) mod builtin;
mod discovery;

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Mutex, MutexGuard, OnceLock};

pub use builtin::{BuiltinTool, add_builtin_tool};
use rocprof_core::Profiler;
use rocprof_core::internal::host;
use rocprof_os::fork::generation;
use rocprof_os::library::Library;

use crate::abi::*;
use crate::boundary::{Result, ToolData, guard_or, lock, warn};
use crate::tool::{
    CURRENT, Configure, DONE, FIRST_HANDLE, NO_TOOL, NOT_BEGUN, TOOLS, Tool, UNDER_WAY,
};
use crate::{buffers, contexts, register};

/// The version of the interface, not of this crate.
pub(crate) const VERSION: rocprofiler_version_triplet_t =
    rocprofiler_version_triplet_t { major: 1, minor: 0, patch: 0 };
const VERSION_TEXT: &CStr = c"1.0.0";

static INITIALIZATION: AtomicI32 = AtomicI32::new(NOT_BEGUN);

impl Tool {
    /// Calls its `configure`, and returns its `initialize` unless it declines.
    fn configure(
        &'static self,
        priority: usize,
    ) -> Option<(rocprofiler_tool_initialize_t, ToolData)> {
        let size = size_of::<rocprofiler_client_id_t>();
        let client = rocprofiler_client_id_t {
            size,
            name: std::ptr::null(),
            handle: FIRST_HANDLE + priority as u32,
        };
        self.client.store(Box::into_raw(Box::new(client)), Relaxed);
        let version = VERSION.major * 10_000 + VERSION.minor * 100 + VERSION.patch;
        let (text, client) = (VERSION_TEXT.as_ptr(), self.client.load(Relaxed));
        // SAFETY: the tool gets what its function's type promises, and returns null or a result.
        let result =
            unsafe { read_result((self.configure)(version, text, priority as u32, client)) };
        let Some(result) = result else {
            self.finalize();
            return None;
        };
        let for_attaching = discovery::configure_attach_beside(self.configure);
        // SAFETY: as above.
        let given = for_attaching
            .and_then(|it| unsafe { read_result(it(version, text, priority as u32, client)) });
        given.map(|it| {
            self.attachable.set((it.tool_attach, it.tool_detach, ToolData::new(it.tool_data)))
        });
        let data = ToolData::new(result.tool_data);
        self.finalizer.get_or_init(|| (result.finalize, data));
        Some((result.initialize, data))
    }

    fn finalize(&'static self) {
        if self.finalization.compare_exchange(NOT_BEGUN, UNDER_WAY, SeqCst, SeqCst).is_err() {
            return;
        }
        // Whatever went wrong here, the tool must still get to write its output.
        contexts::of(self)
            .filter_map(|context| context.built())
            .for_each(|context| _ = context.stop());
        if let Some((Some(finalizer), data)) = self.finalizer.get() {
            // SAFETY: the tool's function gets the tool's data.
            unsafe { finalizer(data.get()) };
        }
        self.finalization.store(DONE, SeqCst);
        buffers::of(self).for_each(|buffer| buffer.close());
    }
}

/// Copies as much of a tool's result as its `size` covers.
///
/// # Safety
/// `result` is null, or points to a result of that size.
unsafe fn read_result<T: Default>(result: *mut T) -> Option<T> {
    let mut copy = T::default();
    // SAFETY: by the contract. Only whole members are copied.
    unsafe {
        let length = match *result.cast::<usize>().as_ref()? {
            // AMD's library never reads the size, so a tool may have left it out.
            0 => size_of_val(&copy),
            size => size.min(size_of_val(&copy)) / size_of::<usize>() * size_of::<usize>(),
        };
        std::ptr::copy_nonoverlapping(result.cast::<u8>(), (&raw mut copy).cast(), length);
    }
    Some(copy)
}

pub(crate) fn initialization() -> c_int {
    INITIALIZATION.load(SeqCst)
}

/// Refuses what may be done only before tools are initialized, or while they are.
pub(crate) fn check_not_initialized() -> Result {
    if initialization() == DONE {
        Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED)
    } else {
        Ok(())
    }
}

pub(crate) fn finalization() -> c_int {
    let accepted = || TOOLS.all().filter(|tool| tool.finalizer.get().is_some());
    let is_exiting = host::is_finalizing();
    if accepted().all(Tool::is_finalized) && (is_exiting || accepted().next().is_some()) {
        DONE
    } else if is_exiting || accepted().any(|tool| tool.finalization.load(SeqCst) == UNDER_WAY) {
        UNDER_WAY
    } else {
        NOT_BEGUN
    }
}

/// Whether anything in the process wants to be shown the runtimes.
pub(crate) fn any() -> bool {
    builtin::exists() || TOOLS.all().next().is_some()
}

fn is_known(configure: Configure) -> bool {
    TOOLS.all().any(|tool| std::ptr::fn_addr_eq(tool.configure, configure))
}

/// The process's profiler, unless another library has that job.
pub(crate) fn claim() -> Result<&'static Profiler> {
    static PROFILER: OnceLock<Option<Profiler>> = OnceLock::new();
    let profiler = PROFILER.get().unwrap_or_else(|| {
        // The search takes the loader's lock, whose holder may be about to wait for `PROFILER`.
        let other_owner = host::other_owner();
        PROFILER.get_or_init(|| {
            if let Some(owner) = other_owner {
                // The library of `rocprof-rs` becomes a guest instead.
                if builtin::handler().is_none() || builtin::exists() {
                    warn(format_args!(
                        "{owner} already profiles this process, so this second copy of the library stays off"
                    ));
                }
                return None;
            }
            host::contexts_precede_queues();
            host::on_finalize(finalize_all);
            // A C tool must be finalized before its own destructors run.
            host::postpone_finalization(|| builtin::exists() && TOOLS.all().next().is_none());
            Some(host::embed())
        })
    });
    profiler.as_ref().ok_or(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED)
}

thread_local!(static IN_ROUND: Cell<bool> = const { Cell::new(false) });

/// The right to start tools. Dropping it closes configuration, also if a tool's exception ends the round.
struct Round {
    _exclusive: MutexGuard<'static, ()>,
}

impl Round {
    fn begin() -> Self {
        static ROUND: Mutex<()> = Mutex::new(());
        let round = Self { _exclusive: lock(&ROUND) };
        IN_ROUND.set(true);
        round
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        CURRENT.store(NO_TOOL, SeqCst);
        let _ = INITIALIZATION.compare_exchange(UNDER_WAY, DONE, SeqCst, SeqCst);
        IN_ROUND.set(false);
    }
}

/// Runs a round, with `forced` first. It starts no thread and waits for none of ours, since the
/// loader's lock may be held. It catches our panics, but lets a tool's exception through.
pub(crate) fn start(forced: Option<Configure>) -> Result {
    // A tool may start a runtime while it is being initialized.
    if IN_ROUND.get() || host::is_finalizing() || forced.is_some_and(is_known) {
        return forced.map_or(Ok(()), |_| Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED));
    }
    guard_or(Err(ROCPROFILER_STATUS_ERROR), || {
        claim()?;
        if let Some(forced) = forced {
            Library::pin(forced as _, 0);
            // Before the tool runs, since it may start a runtime itself.
            register::invite_tables();
        }
        Ok(())
    })?;
    run_round(forced.as_slice())
}

fn run_round(first: &[Configure]) -> Result {
    // The search takes the loader's lock, whose holder may be about to wait for the round.
    let found = guard_or(None, || Some([first, &discovery::find()].concat()));
    let found = found.ok_or(ROCPROFILER_STATUS_ERROR)?;

    let round = Round::begin();
    builtin::start();
    initialize(found);
    drop(round);

    if any() {
        // Handlers run in reverse, so this one goes before the destructors of all that exists by now.
        rocprof_os::process::at_exit(at_exit);
    }
    Ok(())
}

fn initialize(found: Vec<Configure>) {
    let mut accepted = Vec::new();
    for configure in found.into_iter().filter(|configure| !is_known(*configure)) {
        let (client, finalizer, attachable, finalization, audience) = Default::default();
        let (priority, tool) = TOOLS.add(Tool {
            configure,
            client,
            finalizer,
            attachable,
            finalization,
            generation: generation(),
            audience,
        });
        INITIALIZATION.store(UNDER_WAY, SeqCst);
        CURRENT.store(priority, SeqCst);
        accepted.extend(tool.configure(priority).map(|initializer| (priority, tool, initializer)));
    }
    for (priority, tool, (initializer, data)) in accepted {
        CURRENT.store(priority, SeqCst);
        if let Some(initializer) = initializer {
            // SAFETY: the tool's function gets the tool's data. Tools disagree on what its result means.
            unsafe { initializer(Some(finalize_client), data.get()) };
        }
        guard_or((), || contexts::of(tool).for_each(|context| _ = context.build()));
    }
}

extern "C-unwind" fn finalize_client(client: rocprofiler_client_id_t) {
    guard_or((), || Tool::of(client).into_iter().for_each(Tool::finalize));
}

extern "C" fn at_exit() {
    guard_or((), host::finalize);
}

/// Ends every tool. The core calls it once, at exit.
pub(crate) fn finalize_all() {
    // A forked child holds a copy of its parent's results, which are not its own to write.
    for tool in TOOLS.all().filter(|tool| tool.generation == generation()) {
        guard_or((), || tool.finalize());
    }
    builtin::finish();
}
