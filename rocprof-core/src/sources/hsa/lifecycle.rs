//! The runtime coming up and going down, and its code being loaded and unloaded.

use std::ffi::c_char;
use std::sync::Mutex;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};

use hsa_sys::*;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::{leak, lock};
use rocprof_schema::{Error, Result, RuntimeName};

use super::queue::cooperative;
use super::{
    allocation, code, completion, copy, gaps, newer, queue, relay, scratch, switch, timings,
};
use crate::engine::api::{Table, table};
use crate::engine::fault::contain;
use crate::engine::{api, exit, source, thread};
use crate::runtime::{LATEST, Runtime, forward, hooked_runtime, runtime};
use crate::service;

/// Calls of `hsa_init` that `hsa_shut_down` has not undone.
static USERS: AtomicU64 = AtomicU64::new(0);
/// Our own calls, which keep up a runtime that came before us until the program is done with it.
static OWN_USES: AtomicU64 = AtomicU64::new(0);
static LIVES: AtomicU64 = AtomicU64::new(0);
/// The runtime forgets our patches when it shuts down.
static PATCHED: AtomicBool = AtomicBool::new(false);
/// A start of the runtime and our search for it may both come with the tables.
static CHANGING: PerProcess<Mutex<()>> = PerProcess::new();

const VERSION_WORDS: usize = size_of::<ApiTableVersion>() / size_of::<usize>();

/// Patches the tables, and returns false if they were patched already.
///
/// # Safety
/// `root` must be the root table of a runtime that is up.
pub(crate) unsafe fn accept(root: *mut HsaApiTable) -> Result<bool> {
    let changing = lock(CHANGING.get());
    if PATCHED.load(SeqCst) {
        return Ok(false);
    }
    // SAFETY: the caller vouches for the table.
    let (runtime, root) = match unsafe { Runtime::new(root) } {
        // rocprofiler-register offers again the tables of a runtime that has gone.
        Err(Error::Runtime { status, .. }) if status == HSA_STATUS_ERROR_NOT_INITIALIZED.0 => {
            return Ok(false);
        }
        other => other?,
    };
    let runtime = leak(runtime);
    let is_new_library = LATEST.get().is_none_or(|last| !std::ptr::eq(last.core, runtime.core));
    LATEST.set(Some(runtime));
    USERS.store(1, SeqCst);
    cooperative::forget();

    let mut core = CoreApiTable {
        hsa_init_fn: Some(init),
        hsa_shut_down_fn: Some(shut_down),
        hsa_executable_freeze_fn: Some(freeze_executable),
        hsa_executable_destroy_fn: Some(destroy_executable),
        ..Default::default()
    };
    let mut amd = AmdExtTable::default();
    for add_hooks in [queue::hooks, timings::hooks, copy::hooks, allocation::hooks] {
        add_hooks(&mut core, &mut amd);
    }
    // SAFETY: each table is its domain's, and the hooks' types were checked by their tables' fields.
    unsafe {
        newer::hook(root.amd_ext_);
        patch(table!(HsaCore, hsa_core_functions), root.core_, &core);
        patch(table!(HsaAmd, hsa_amd_functions), root.amd_ext_, &amd);
        patch(table!(HsaImage, hsa_image_functions), root.image_ext_, &ImageExtTable::default());
        patch(
            table!(HsaFinalizer, hsa_finalizer_functions),
            root.finalizer_ext_,
            &FinalizerExtTable::default(),
        );
        scratch::hook(root.tools_);
    }
    switch::install(runtime);
    PATCHED.store(true, SeqCst);
    drop(changing);
    is_new_library.then(exit::finalize_before_the_runtime);
    bring_up(runtime);
    source::announce(RuntimeName::Hsa, runtime.version(), LIVES.fetch_add(1, SeqCst));
    code::load_existing(runtime);
    Ok(true)
}

pub(super) fn count_own_use() {
    OWN_USES.fetch_add(1, SeqCst);
}

/// Wraps every function of `table`, and puts those of `hooks` between the wrapper and the runtime.
///
/// # Safety
/// `table` must be null or the runtime's table for those `wrappers`.
unsafe fn patch<T>(wrappers: Table, table: *mut T, hooks: &T) {
    // SAFETY: a table is its version followed by function pointers, and states its size.
    unsafe {
        let Some(version) = table.cast::<ApiTableVersion>().as_ref() else { return };
        let length = (version.minor_id as usize / size_of::<usize>()).saturating_sub(VERSION_WORDS);
        wrappers.patch(table.cast::<usize>().add(VERSION_WORDS), length);
        for (operation, hook) in
            wrappers.domain.operations().zip(slots(hooks)).filter(|(_, hook)| **hook != 0)
        {
            api::redirect(operation, *hook as *const ());
        }
    }
}

/// The addresses of the functions in one of the runtime's kinds of table, with 0 for none.
///
/// # Safety
/// `T` must be such a table.
pub(super) unsafe fn slots<T>(table: &T) -> &[usize] {
    let length = size_of::<T>() / size_of::<usize>();
    // SAFETY: a table is its version followed by function pointers.
    unsafe {
        &std::slice::from_raw_parts(std::ptr::from_ref(table).cast(), length)[VERSION_WORDS..]
    }
}

fn bring_up(runtime: &'static Runtime) {
    runtime.up.store(true, SeqCst);
    service::runtime_up(runtime);
}

/// Finishes all that needs the runtime, which is about to go.
pub(crate) fn wind_down() {
    let Some(runtime) = runtime() else { return };
    queue::count_missed_kernels();
    completion::wait_for_work_in_flight();
    queue::close_all();
    completion::abandon_work_in_flight();
    gaps::report_totals();
    service::all().for_each(|plug| plug.service.flush());
    service::all().for_each(|plug| plug.service.runtime_down(runtime));
    code::unload(None);
    relay::release_signals(runtime);
    copy::forget_timestamps();
    runtime.up.store(false, SeqCst);
}

unsafe extern "C-unwind" fn init() -> hsa_status_t {
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(hooked_runtime!().core, hsa_init_fn()) };
    if status == HSA_STATUS_SUCCESS {
        USERS.fetch_add(1, SeqCst);
        // Another runtime that was loaded after this one came up calls this as it starts.
        let _shield = Shield::raise();
        contain(source::look_for_runtimes);
    }
    status
}

unsafe extern "C-unwind" fn shut_down() -> hsa_status_t {
    let runtime = hooked_runtime!();
    let (last, was_up) = (USERS.fetch_sub(1, SeqCst) == 1, runtime.is_up());
    // SAFETY: the program's call is forwarded.
    let forward = || unsafe { forward!(runtime.core, hsa_shut_down_fn()) };
    if !last {
        return forward();
    }
    // An exit from a signal's handler may have left this thread with our locks, so the runtime stays.
    if thread::current().is_busy() {
        return HSA_STATUS_SUCCESS;
    }
    contain(|| {
        let _shield = Shield::raise();
        wind_down();
    });
    cooperative::give_up(runtime);
    (0..OWN_USES.swap(0, SeqCst)).for_each(|_| _ = forward());
    timings::clear();
    PATCHED.store(false, SeqCst);
    let (mut status, mut is_down) = (HSA_STATUS_SUCCESS, true);
    relay::while_shutting_down(|| {
        queue::while_shutting_down(|| {
            status = forward();
            // Calls of `hsa_init` that came before we did were not counted.
            is_down = runtime.version() == 0 || PATCHED.swap(true, SeqCst);
            is_down
        });
        is_down
    });
    if !is_down {
        USERS.store(1, SeqCst);
        let resume = || {
            let _shield = Shield::raise();
            queue::start_afresh();
            bring_up(runtime);
            code::load_existing(runtime);
        };
        was_up.then(|| contain(resume));
    }
    status
}

unsafe extern "C-unwind" fn freeze_executable(
    executable: hsa_executable_t,
    options: *const c_char,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(runtime.core, hsa_executable_freeze_fn(executable, options)) };
    if status == HSA_STATUS_SUCCESS && runtime.is_up() {
        let _shield = Shield::raise();
        contain(|| code::load(runtime, executable));
    }
    status
}

unsafe extern "C-unwind" fn destroy_executable(executable: hsa_executable_t) -> hsa_status_t {
    let going = (!thread::current().is_busy()).then(code::hold_off_surveys);
    if going.is_some() {
        let _shield = Shield::raise();
        contain(|| code::unload(Some(executable.handle)));
    }
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().core, hsa_executable_destroy_fn(executable)) }
}
