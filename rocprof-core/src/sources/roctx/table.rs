//! ROCTx's functions as a table: ours, or those of a profiler from outside.
//!
//! A process may hold several copies of the ROCTx library besides the Rust functions. All are sent
//! to the one implementation here, so that their ranges nest in each other and have distinct ids.

use std::ffi::{c_char, c_int};
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{LazyLock, Mutex};

use rocprof_os::cell::StaticCell;
use rocprof_os::library::{Library, RTLD_LOCAL};
use rocprof_os::{leak, lock};
use rocprof_schema::{Domain, Domains, RuntimeName};

use super::ranges;
use crate::engine::api::table;
use crate::engine::source::{self, Offer};

pub(super) const LIBRARY: &str = "librocprofiler-sdk-roctx.so.1";

pub(super) type Text = *const c_char;

/// The slots of ROCTx's three tables, one after the other.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Table {
    pub(crate) mark: unsafe extern "C-unwind" fn(Text),
    pub(crate) push: unsafe extern "C-unwind" fn(Text) -> c_int,
    pub(crate) pop: extern "C-unwind" fn() -> c_int,
    pub(crate) start: unsafe extern "C-unwind" fn(Text) -> u64,
    pub(crate) stop: extern "C-unwind" fn(u64),
    pub(crate) thread_id: unsafe extern "C-unwind" fn(*mut u64) -> c_int,
    pub(crate) pause: extern "C-unwind" fn(u64) -> c_int,
    pub(crate) resume: extern "C-unwind" fn(u64) -> c_int,
    pub(crate) name_thread: unsafe extern "C-unwind" fn(Text) -> c_int,
    pub(crate) name_agent: unsafe extern "C-unwind" fn(Text, *const u64) -> c_int,
    pub(crate) name_device: unsafe extern "C-unwind" fn(Text, c_int) -> c_int,
    pub(crate) name_stream: unsafe extern "C-unwind" fn(Text, u64) -> c_int,
}

pub(super) type Slots = [usize; 12];

pub(super) const DOMAINS: [Domain; 3] = [Domain::Marker, Domain::MarkerControl, Domain::MarkerName];

const _: () = assert!(
    DOMAINS[0].operation_count() + DOMAINS[1].operation_count() + DOMAINS[2].operation_count()
        == size_of::<Table>() / size_of::<usize>()
);

/// What the functions do when nobody listens. None of them reads its text.
pub(crate) static UNTRACED: Table = {
    extern "C-unwind" fn mark(_: Text) {}
    extern "C-unwind" fn stop(_: u64) {}
    extern "C-unwind" fn accept<A>(_: A) -> c_int {
        0
    }
    extern "C-unwind" fn accept_two<A>(_: Text, _: A) -> c_int {
        0
    }
    Table {
        mark,
        push: ranges::deepen,
        pop: ranges::surface,
        start: ranges::fresh_id,
        stop,
        thread_id: ranges::store_thread_id,
        pause: accept,
        resume: accept,
        name_thread: accept,
        name_agent: accept_two,
        name_device: accept_two,
        name_stream: accept_two,
    }
};

/// Each call, traced as a call.
pub(super) static CALLS: LazyLock<Table> = LazyLock::new(|| {
    let mut table = UNTRACED;
    let mut first = (&raw mut table).cast::<usize>();
    for part in [
        table!(Marker, marker_core_functions),
        table!(MarkerControl, marker_control_functions),
        table!(MarkerName, marker_name_functions),
    ] {
        // SAFETY: the table holds each domain's functions in turn.
        unsafe {
            part.patch(first, part.wrappers.len());
            first = first.add(part.wrappers.len());
        }
    }
    table
});

/// The same, with whole ranges traced around the calls.
pub(in crate::sources) static OURS: LazyLock<Table> = LazyLock::new(|| {
    use ranges::{mark, pop, push, start, stop, thread_id};
    Table { mark, push, pop, start, stop, thread_id, ..*CALLS }
});

static ATTACHED: StaticCell<Table> = StaticCell::empty();

/// From now on the Rust functions go to this profiler, which has no contexts yet.
pub(crate) fn attach() {
    if ATTACHED.get().is_none() {
        ATTACHED.set(Some(&UNTRACED));
    }
}

/// A guest's markers go to the process's ROCTx library, where all tools see them, if there is one.
pub(crate) fn attach_as_guest() {
    let outside = functions_of(Library::GLOBAL)
        .or_else(|| functions_of(Library::open(LIBRARY, RTLD_LOCAL).ok()?));
    ATTACHED.set(Some(outside.unwrap_or(&OURS)));
}

pub(super) const MARKERS: Domains = Domains::MARKER
    .union(Domains::MARKER_CONTROL)
    .union(Domains::MARKER_NAME)
    .union(Domains::MARKER_RANGE);

/// Notes the domains that anyone listens to now.
pub(crate) fn listeners_changed(heard: Domains) {
    ATTACHED.set(Some(if heard.intersects(MARKERS) { &OURS } else { &UNTRACED }));
}

/// Sends a ROCTx library's calls to this profiler, and returns false if they come here already.
///
/// # Safety
/// `tables` must be the library's, in its order: each a size in bytes, and then slots.
pub(crate) unsafe fn accept(&Offer { tables, version, instance, .. }: &Offer<'_>) -> bool {
    static ACCEPTED: Mutex<Vec<usize>> = Mutex::new(Vec::new());
    let library = tables.first().map_or(0, |table| table.addr());
    let mut accepted = lock(&ACCEPTED);
    if accepted.contains(&library) {
        return false;
    }
    accepted.push(library);
    let is_first = accepted.len() == 1;

    // SAFETY: a table is nothing but addresses.
    let ours: Slots = unsafe { std::mem::transmute(*OURS) };
    let mut ours = ours.as_slice();
    for (table, domain) in tables.iter().zip(DOMAINS) {
        let table = table.cast::<usize>();
        let functions = ours.split_off(..domain.operation_count()).unwrap_or_default();
        // SAFETY: nothing past the table's size is touched. Other threads may be calling through it.
        unsafe {
            for (index, function) in (1..table.read() / size_of::<usize>()).zip(functions) {
                AtomicUsize::from_ptr(table.add(index)).store(*function, Release);
            }
        }
    }
    drop(accepted);
    if is_first {
        source::announce(RuntimeName::Roctx, version, instance);
    }
    true
}

/// Where the Rust functions go, if anywhere.
#[inline]
pub(crate) fn current() -> Option<&'static Table> {
    static OUTSIDE: StaticCell<Table> = StaticCell::empty();
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    ATTACHED.get().or_else(|| {
        // No thread waits for another's search, which takes the loader's lock.
        if !SEARCHED.load(Acquire) {
            OUTSIDE.set(find_outside());
            SEARCHED.store(true, Release);
        }
        OUTSIDE.get()
    })
}

fn functions_of(library: Library) -> Option<&'static Table> {
    let names =
        DOMAINS.into_iter().flat_map(Domain::operations).map(|operation| operation.c_name());
    let addresses: Option<Vec<_>> =
        names.map(|name| Some(library.symbol(name)?.as_ptr() as usize)).collect();
    // SAFETY: each function was found under its name.
    Some(leak(unsafe { std::mem::transmute::<Slots, Table>(addresses?.try_into().ok()?) }))
}

/// The functions of the ROCTx library that the process has, or that a tool's presence calls for.
#[cold]
fn find_outside() -> Option<&'static Table> {
    functions_of(Library::GLOBAL).or_else(|| {
        let has_tool = std::env::var_os("ROCP_TOOL_LIBRARIES").is_some_and(|list| !list.is_empty())
            || Library::GLOBAL.symbol(c"rocprofiler_configure").is_some();
        let library = has_tool.then(|| Library::open(LIBRARY, RTLD_LOCAL))?;
        let warn = |error: &_| {
            rocprof_os::warn_once!(
                "markers are not traced: {error}; add its folder to LD_LIBRARY_PATH"
            )
        };
        functions_of(library.inspect_err(warn).ok()?)
    })
}
