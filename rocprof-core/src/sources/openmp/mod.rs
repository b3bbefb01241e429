//! OpenMP, through its tool interface, OMPT.
//!
//! A runtime takes one tool, as it starts. We take that place only if some context wants OpenMP, and
//! then act as the runtime towards any other tool that would have had it.

mod other_tool;
mod regions;

use std::ffi::{CStr, c_char, c_int, c_uint, c_void};
use std::mem::transmute;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};

use rocprof_os::image::Image;
use rocprof_os::shield::Shield;
use rocprof_os::warn_once;
use rocprof_schema::{Domain, Domains, Operation, Result, RuntimeName};

use crate::engine::api::Wrapper;
use crate::engine::context::{any_wants, registered};
use crate::engine::fault::contain;
use crate::engine::source::{self, Offer, Source};
use crate::runtime::runtime;

type Lookup = unsafe extern "C" fn(*const c_char) -> usize;
type SetCallback = unsafe extern "C" fn(c_int, usize) -> c_int;

/// An `ompt_start_tool_result_t`.
#[derive(Debug)]
#[repr(C)]
pub struct Tool {
    initialize: Option<unsafe extern "C" fn(Lookup, c_int, *const AtomicU64) -> c_int>,
    finalize: Option<unsafe extern "C" fn(*const AtomicU64)>,
    data: AtomicU64,
}

static OURS: Tool =
    Tool { initialize: Some(initialize), finalize: Some(finalize), data: AtomicU64::new(0) };

/// The `ompt_callbacks_t` of each operation but the last, which is no callback.
const CALLBACKS: [c_int; 30] = [
    1, 2, 3, 4, 5, 6, 7, 12, 13, 14, 16, 17, 18, 19, 20, 21, 23, 24, 25, 26, 27, 28, 29, 30, 31,
    32, 33, 34, 35, 37,
];

/// The functions of that last operation, in the order of its struct.
#[rustfmt::skip]
const INQUIRIES: [&CStr; 16] = [
    c"ompt_enumerate_states", c"ompt_enumerate_mutex_impls", c"ompt_get_thread_data", c"ompt_get_num_places",
    c"ompt_get_place_proc_ids", c"ompt_get_place_num", c"ompt_get_partition_place_nums", c"ompt_get_proc_id",
    c"ompt_get_state", c"ompt_get_parallel_info", c"ompt_get_task_info", c"ompt_get_task_memory",
    c"ompt_get_num_devices", c"ompt_get_num_procs", c"ompt_get_target_info", c"ompt_get_unique_id",
];

static RUNTIME: OnceLock<(Lookup, SetCallback)> = OnceLock::new();
static VERSION: AtomicU64 = AtomicU64::new(0);
static DECLINED: AtomicBool = AtomicBool::new(false);
/// 0 at first, 1 once the runtime has initialized us, and 2 once it has finalized us.
static STAGE: AtomicI32 = AtomicI32::new(0);

pub(super) struct OpenMp;

impl Source for OpenMp {
    unsafe fn accept(&self, _: &Offer<'_>) -> Option<Result<bool>> {
        None
    }

    /// A runtime that offloads has looked for its tool before it starts HSA.
    fn look_for_missed_tables(&self) -> Result<()> {
        let has_started = runtime().is_some() && Image::loaded("libomp").is_some();
        DECLINED.fetch_or(has_started && STAGE.load(SeqCst) == 0, SeqCst);
        Ok(())
    }

    fn context_added(&self, domains: Domains) {
        if domains.contains(Domains::OPENMP) && DECLINED.load(SeqCst) {
            warn_once!(
                "OpenMP is not traced, as its runtime has started without us; start the profiler before it"
            );
        } else if domains.contains(Domains::OPENMP) && STAGE.load(SeqCst) == 1 {
            ask_for_callbacks();
        }
    }

    fn conclude(&self) {
        regions::end_all();
    }
}

/// Answers a runtime's `ompt_start_tool`. If it is asked `directly`, other tools are asked in turn.
///
/// # Safety
/// The arguments must be the runtime's.
pub unsafe fn start_tool(version: c_uint, runtime: *const c_char, directly: bool) -> *const Tool {
    let _shield = Shield::raise();
    let is_wanted = contain(|| any_wants(Domain::OpenMp)) == Some(true);
    VERSION.store(version.into(), Relaxed);
    DECLINED.store(!is_wanted, SeqCst);
    // SAFETY: by the contract.
    let other =
        directly.then(|| unsafe { other_tool::start(version, runtime, is_wanted) }).flatten();
    if !is_wanted {
        return other.map_or(std::ptr::null(), std::ptr::from_ref);
    }
    // It may have no tool of its own, and have asked us.
    other.filter(|other| !std::ptr::eq(*other, &OURS)).inspect(|other| other_tool::adopt(other));
    &OURS
}

/// Whether the runtime has initialized us, and whether it has finalized us.
pub fn stage() -> [bool; 2] {
    [1, 2].map(|stage| STAGE.load(SeqCst) >= stage)
}

unsafe extern "C" fn initialize(
    lookup: Lookup,
    initial_device: c_int,
    _: *const AtomicU64,
) -> c_int {
    // SAFETY: the runtime passes its lookup, which gives functions of the types that their names say.
    unsafe {
        let Some(set) =
            transmute::<usize, Option<SetCallback>>(lookup(c"ompt_set_callback".as_ptr()))
        else {
            return 0;
        };
        RUNTIME.get_or_init(|| (lookup, set));
        other_tool::initialize(initial_device);
        contain(ask_for_callbacks);
        STAGE.store(1, SeqCst);
        source::announce(RuntimeName::OpenMp, VERSION.load(Relaxed), 0);
        regions::show_inquiries(INQUIRIES.map(|name| lookup(name.as_ptr())));
    }
    1
}

unsafe extern "C" fn finalize(_: *const AtomicU64) {
    // SAFETY: the runtime calls this once.
    unsafe { other_tool::finalize() };
    STAGE.store(2, SeqCst);
}

/// Each operation that is a callback, with its number in OMPT and our function for it.
fn callbacks() -> impl Iterator<Item = (Operation, c_int, usize)> {
    let entries = regions::HOOKS.entries.iter().flatten().map(|Wrapper(entry)| *entry as usize);
    Domain::OpenMp
        .operations()
        .zip(CALLBACKS)
        .zip(entries)
        .map(|((it, number), entry)| (it, number, entry))
}

/// Only what is wanted, since each callback slows the runtime down.
fn ask_for_callbacks() {
    let Some((_, set)) = RUNTIME.get() else { return };
    for (operation, number, entry) in callbacks() {
        if registered().any(|context| context.calls_back(operation) || context.buffers(operation))
            && other_tool::allows(number)
        {
            // SAFETY: the function has this callback's signature.
            unsafe { set(number, entry) };
        }
    }
}

/// `ompt_start_tool`, for a library that has no exports of its own.
pub(crate) unsafe extern "C" fn entry(version: c_uint, runtime: *const c_char) -> *const c_void {
    // SAFETY: the runtime calls it.
    unsafe { start_tool(version, runtime, true).cast() }
}
