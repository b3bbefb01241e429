//! Finds the tables of a runtime that came up before we did.

use std::mem::offset_of;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Acquire;

use hsa_sys::*;
use rocprof_os::image::Image;
use rocprof_os::library::{Library, is_inside, is_inside_loader};
use rocprof_os::process::is_bare_fork;
use rocprof_schema::Domain;

use super::lifecycle;
use crate::runtime::runtime;
use crate::sources::tables::first_call;
use crate::sources::tables::locate::{self, ProbeCall};

const WORD: usize = size_of::<usize>();

fn library() -> Option<Library> {
    Library::loaded("libhsa-runtime64.so.1")
}

/// Whether the runtime is up, or on its way up, without our having its tables.
pub(crate) fn missed_the_runtime() -> bool {
    type GetInfo = unsafe extern "C" fn(hsa_system_info_t, *mut u64) -> hsa_status_t;
    // SAFETY: that is the function's signature. The attribute is a small number, which unlike most
    // may be asked for while the runtime starts.
    let is_running = |library: Library| unsafe {
        library
            .function::<GetInfo>(c"hsa_system_get_info")
            .is_some_and(|get| get(HSA_SYSTEM_INFO_VERSION_MAJOR, &mut 0) == HSA_STATUS_SUCCESS)
    };
    runtime().is_none() && library().is_some_and(|it| is_running(it) && !is_an_ancestors(it))
}

/// A forked child has a copy of the runtime's variables, but not the memory that they point to. The
/// runtime then no longer asks the driver anything, such as how much memory is free.
fn is_an_ancestors(library: Library) -> bool {
    type GetInfo = unsafe extern "C" fn(hsa_agent_t, u32, *mut u64) -> hsa_status_t;
    type Visit = extern "C" fn(hsa_agent_t, &GetInfo) -> hsa_status_t;
    extern "C" fn ask(agent: hsa_agent_t, get: &GetInfo) -> hsa_status_t {
        // SAFETY: the agent is the runtime's, and the attribute is a 64-bit number. A CPU has none.
        let status = unsafe { get(agent, HSA_AMD_AGENT_INFO_MEMORY_AVAIL.0, &mut 0) };
        if status == HSA_STATUS_SUCCESS { HSA_STATUS_INFO_BREAK } else { HSA_STATUS_SUCCESS }
    }
    // SAFETY: those are the functions' signatures.
    let answers = || unsafe {
        let each = library
            .function::<extern "C" fn(Visit, &GetInfo) -> hsa_status_t>(c"hsa_iterate_agents")?;
        Some(each(ask, &library.function(c"hsa_agent_get_info")?) == HSA_STATUS_INFO_BREAK)
    };
    is_bare_fork("/proc/self".as_ref()) && answers() == Some(false)
}

/// Returns false if the runtime is up, and its tables cannot be found.
pub(super) fn take_over() -> bool {
    let Some(library) = library().filter(|_| missed_the_runtime()) else { return true };
    // SAFETY: that is the function's signature.
    let init = unsafe { library.function::<extern "C" fn() -> hsa_status_t>(c"hsa_init") };
    let Some((init, image)) = init.and_then(|it| Some((it, Image::of_code(it as usize)?))) else {
        return false;
    };
    // This waits for a start that is under way, and keeps the runtime up. That start may be our own
    // caller, or be waiting for the loader.
    if !is_inside(&image) && !is_inside_loader() && init() == HSA_STATUS_SUCCESS {
        lifecycle::count_own_use();
    }
    let Some(root) = root_table(&image, library) else { return false };
    // Without its extensions it is still starting, and has yet to look for tools.
    if root[offset_of!(HsaApiTable, image_ext_) / WORD].load(Acquire) != 0 {
        let (version, root) = (HSA_API_TABLE_MAJOR_VERSION, root.as_ptr().cast_mut().cast());
        // SAFETY: the table is proven.
        unsafe { first_call::hand_over(c"hsa", u64::from(version) * 10_000, &[root]) };
    }
    true
}

/// The table that begins at `position`, if it has this major version. Its minor version is its size.
fn table_at(
    words: &'static [AtomicUsize],
    position: usize,
    major: u32,
) -> Option<&'static [AtomicUsize]> {
    let version = words.get(position)?.load(Acquire);
    words[position..].get(..(version >> 32) / WORD).filter(|_| version as u32 == major)
}

/// The runtime keeps a second set of tables for itself, through which its exports do not go.
fn root_table(image: &Image, library: Library) -> Option<&'static [AtomicUsize]> {
    let probe_call = ProbeCall("hsa_system_get_info", 0);
    locate::variables(image).find_map(|words| {
        let roots = (0..words.len())
            .filter_map(|position| table_at(words, position, HSA_API_TABLE_MAJOR_VERSION));
        roots.filter(|root| root.len() > offset_of!(HsaApiTable, image_ext_) / WORD).find(|root| {
            let address = root[offset_of!(HsaApiTable, core_) / WORD].load(Acquire);
            let position = address.wrapping_sub(words.as_ptr() as usize) / WORD;
            let core = table_at(words, position, HSA_CORE_API_TABLE_MAJOR_VERSION);
            // A probe call passes over one word before the slots, and a version has two.
            let core = core.filter(|core| core.len() > Domain::HsaCore.operation_count());
            core.is_some_and(|core| probe_call.uses(&core[1..], library, Domain::HsaCore))
        })
    })
}
