//! The OMPT tool that the runtime would have taken without us. It gets every callback that it asks for.

use std::cell::Cell;
use std::ffi::{CStr, OsStr, c_char, c_int, c_uint};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_os::cell::StaticCell;
use rocprof_os::library::{Library, RTLD_LOCAL};
use rocprof_os::warn_once;

use super::{RUNTIME, Tool, callbacks};
use crate::engine::api::{behind_hook, forward_to};

/// The runtime makes each of these callbacks only if nobody has asked for its later form, the second.
const SUPERSEDED: [(c_int, c_int); 3] = [(8, 33), (9, 34), (10, 35)];

static TOOL: StaticCell<Tool> = StaticCell::empty();
/// A bit for each callback that it has asked for and that we have no function for.
static DIRECT: AtomicU64 = AtomicU64::new(0);

/// Asks the tools that follow us among the loaded libraries. If we are to stay, the runtime will not
/// go on to those that it would load itself, so they are asked too.
///
/// # Safety
/// The arguments must be the runtime's.
pub(super) unsafe fn start(
    version: c_uint,
    runtime: *const c_char,
    will_stay: bool,
) -> Option<&'static Tool> {
    thread_local!(static IS_ASKING: Cell<bool> = const { Cell::new(false) });
    type Start = unsafe extern "C" fn(c_uint, *const c_char) -> Option<&'static Tool>;
    // The runtime's own definition looks further, and may come back to us.
    if IS_ASKING.replace(true) {
        return None;
    }
    let listed = std::env::var_os("OMP_TOOL_LIBRARIES").unwrap_or_default();
    // The last tells ThreadSanitizer of OpenMP's synchronization, and declines without it.
    let paths = listed.as_bytes().split(|byte| *byte == b':').chain([&b"libarcher.so"[..]]);
    let paths = paths.filter(|path| will_stay && !path.is_empty());
    let loaded = paths.filter_map(|path| Library::open(OsStr::from_bytes(path), RTLD_LOCAL).ok());
    // SAFETY: that is the function's type, and these are its arguments.
    let ask = |library: Library| unsafe {
        library.function::<Start>(c"ompt_start_tool")?(version, runtime)
    };
    let tool = std::iter::once(Library::NEXT).chain(loaded).find_map(ask);
    IS_ASKING.set(false);
    tool
}

pub(super) fn adopt(tool: &'static Tool) {
    TOOL.set(Some(tool));
}

/// Whether there is one. The runtime's words for a tool's data are then its own.
pub(super) fn exists() -> bool {
    TOOL.get().is_some()
}

/// Whether our asking for a callback takes none away from it.
pub(super) fn allows(callback: c_int) -> bool {
    let is_displaced = |(older, later)| later == callback && DIRECT.load(SeqCst) >> older & 1 == 1;
    let is_allowed = !SUPERSEDED.into_iter().any(is_displaced);
    if !is_allowed {
        warn_once!(
            "OpenMP's offloading is not traced, as another OMPT tool uses its older callbacks; run without that tool"
        );
    }
    is_allowed
}

/// # Safety
/// The runtime must be initializing us.
pub(super) unsafe fn initialize(initial_device: c_int) {
    let Some((Tool { initialize: Some(initialize), data, .. }, (_, set))) =
        TOOL.get().zip(RUNTIME.get())
    else {
        return;
    };
    // SAFETY: the tool gets what the runtime would give it. One that declines is called no more.
    unsafe {
        if initialize(lookup, initial_device, data) == 0 {
            TOOL.set(None);
            callbacks().for_each(|(operation, ..)| forward_to(operation, 0));
            let direct = DIRECT.swap(0, SeqCst);
            (0..64)
                .filter(|number| direct >> number & 1 == 1)
                .for_each(|number| _ = set(number, 0));
        }
    }
}

/// # Safety
/// The runtime must be finalizing us.
pub(super) unsafe fn finalize() {
    if let Some(Tool { finalize: Some(finalize), data, .. }) = TOOL.get() {
        // SAFETY: the tool gets its own word.
        unsafe { finalize(data) };
    }
}

unsafe extern "C" fn lookup(name: *const c_char) -> usize {
    // SAFETY: the tool passes a name, as it would to the runtime.
    unsafe {
        match CStr::from_ptr(name).to_bytes() {
            b"ompt_set_callback" => set_callback as *const () as usize,
            b"ompt_get_callback" => get_callback as *const () as usize,
            _ => RUNTIME.get().map_or(0, |(lookup, _)| lookup(name)),
        }
    }
}

unsafe extern "C" fn set_callback(callback: c_int, function: usize) -> c_int {
    let Some((_, set)) = RUNTIME.get() else { return 0 };
    // SAFETY: the tool's function has this callback's signature, as has ours.
    unsafe {
        if let Some((operation, _, ours)) = callbacks().find(|(_, number, _)| *number == callback) {
            forward_to(operation, function);
            return set(callback, ours);
        }
        DIRECT.fetch_or(1u64.checked_shl(callback as u32).unwrap_or(0), SeqCst);
        set(callback, function)
    }
}

unsafe extern "C" fn get_callback(callback: c_int, function: *mut usize) -> c_int {
    type Get = Option<unsafe extern "C" fn(c_int, *mut usize) -> c_int>;
    // SAFETY: the tool passes a place for the answer, and that is the type of the runtime's function.
    unsafe {
        if let Some((operation, ..)) = callbacks().find(|(_, number, _)| *number == callback) {
            function.write(behind_hook(operation));
            return (function.read() != 0).into();
        }
        let get = RUNTIME.get().map_or(0, |(lookup, _)| lookup(c"ompt_get_callback".as_ptr()));
        std::mem::transmute::<usize, Get>(get).map_or(0, |get| get(callback, function))
    }
}
