//! The runtime coming up and going down, and its code being loaded and unloaded.

use std::ffi::c_char;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};

use hsa_sys::*;

use super::runtime::{LATEST, hooked_runtime};
use super::{
    Runtime, allocation, completion, copy, creation, forward, intercept, newer, queue, reservation,
    runtime, scratch, timings,
};
use crate::diagnostics::{contain, warn};
use crate::os::leak;
use crate::record::RuntimeInitRecord;
use crate::{Domain, Operation, Result, api, code, context};

/// Calls of `hsa_init` that `hsa_shut_down` has not undone.
static USERS: AtomicU64 = AtomicU64::new(0);
static LIVES: AtomicU64 = AtomicU64::new(0);
/// The runtime forgets our patches when it shuts down.
static PATCHED: AtomicBool = AtomicBool::new(false);

const VERSION_WORDS: usize = size_of::<ApiTableVersion>() / size_of::<usize>();

/// Patches the tables, and returns false if they were patched already.
///
/// # Safety
/// `root` must be the root table of a runtime that is up.
pub(crate) unsafe fn accept(root: *mut HsaApiTable) -> Result<bool> {
    if PATCHED.load(SeqCst) {
        return Ok(false);
    }
    // SAFETY: the caller vouches for the table.
    let (runtime, root) = unsafe { Runtime::new(root) }?;
    let runtime = leak(runtime);
    let is_new_library = LATEST.get().is_none_or(|last| !std::ptr::eq(last.core, runtime.core));
    LATEST.set(Some(runtime));
    reservation::CORE.set(Some(runtime.core));
    USERS.store(1, SeqCst);

    let mut core = CoreApiTable {
        hsa_init_fn: Some(init),
        hsa_shut_down_fn: Some(shut_down),
        hsa_executable_freeze_fn: Some(freeze_executable),
        hsa_executable_destroy_fn: Some(destroy_executable),
        ..Default::default()
    };
    let mut amd = AmdExtTable::default();
    for add_hooks in
        [creation::hooks, reservation::hooks, timings::hooks, copy::hooks, allocation::hooks]
    {
        add_hooks(&mut core, &mut amd);
    }
    // SAFETY: each table is its domain's, and the hooks' types were checked by their tables' fields.
    unsafe {
        newer::hook(root.amd_ext_);
        patch(Domain::HsaCore, root.core_, &core);
        patch(Domain::HsaAmd, root.amd_ext_, &amd);
        patch(Domain::HsaImage, root.image_ext_, &ImageExtTable::default());
        patch(Domain::HsaFinalizer, root.finalizer_ext_, &FinalizerExtTable::default());
        scratch::hook(root.tools_);
    }
    PATCHED.store(true, SeqCst);
    is_new_library.then(crate::host::finalize_before_the_runtime);
    bring_up(runtime);
    RuntimeInitRecord::announce(
        Operation::new(Domain::RuntimeInit, 1),
        runtime.version(),
        LIVES.fetch_add(1, SeqCst),
    );
    Ok(true)
}

/// Wraps every function of `table`, and puts those of `hooks` between the wrapper and the runtime.
///
/// # Safety
/// `table` must be null or the runtime's table for `domain`.
unsafe fn patch<T>(domain: Domain, table: *mut T, hooks: &T) {
    // SAFETY: a table is its version followed by function pointers, and states its size.
    unsafe {
        let Some(version) = table.cast::<ApiTableVersion>().as_ref() else { return };
        let length = (version.minor_id as usize / size_of::<usize>()).saturating_sub(VERSION_WORDS);
        api::patch(domain, table.cast::<usize>().add(VERSION_WORDS), length);
        let hooks = std::slice::from_raw_parts(
            std::ptr::from_ref(hooks).cast::<*const ()>(),
            size_of::<T>() / size_of::<usize>(),
        );
        for (operation, hook) in
            domain.operations().zip(&hooks[VERSION_WORDS..]).filter(|(_, hook)| !hook.is_null())
        {
            api::slot(operation).redirect(*hook);
        }
    }
}

fn bring_up(runtime: &'static Runtime) {
    runtime.up.store(true, SeqCst);
    context::services().for_each(|service| service.runtime_up(runtime));
}

/// Finishes all that needs the runtime, which is about to go.
pub(crate) fn wind_down() {
    let Some(runtime) = runtime() else { return };
    completion::wait_for_work_in_flight();
    queue::close_all();
    intercept::report_unknown_packets();
    copy::abandon_unfinished();
    completion::abandon_work_in_flight();
    context::services().for_each(|service| service.flush());
    context::services().for_each(|service| service.runtime_down(runtime));
    code::unload(None);
    copy::release_signals(runtime);
    runtime.up.store(false, SeqCst);
}

unsafe extern "C-unwind" fn init() -> hsa_status_t {
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(hooked_runtime!().core, hsa_init_fn()) };
    if status == HSA_STATUS_SUCCESS {
        USERS.fetch_add(1, SeqCst);
        // A HIP that was loaded after the runtime came up calls this as it starts.
        contain(crate::hip::find_tables);
    }
    status
}

unsafe extern "C-unwind" fn shut_down() -> hsa_status_t {
    let runtime = hooked_runtime!();
    let (last, was_up) = (USERS.fetch_sub(1, SeqCst) == 1, runtime.is_up());
    if last {
        contain(wind_down);
        runtime.cooperative_queues().for_each(|(gpu, queue)| queue.give_up(runtime, gpu));
        timings::clear();
        PATCHED.store(false, SeqCst);
    }
    // SAFETY: the program's call is forwarded.
    let status = unsafe { forward!(runtime.core, hsa_shut_down_fn()) };
    // An `hsa_init` that raced with the first was not counted.
    if last && runtime.version() != 0 && !PATCHED.swap(true, SeqCst) {
        USERS.store(1, SeqCst);
        warn(
            "the runtime outlived what seemed its last shutdown; queues and code from before are no longer traced",
        );
        was_up.then(|| contain(|| bring_up(runtime)));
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
        contain(|| code::load(runtime, executable));
    }
    status
}

unsafe extern "C-unwind" fn destroy_executable(executable: hsa_executable_t) -> hsa_status_t {
    contain(|| code::unload(Some(executable)));
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().core, hsa_executable_destroy_fn(executable)) }
}
