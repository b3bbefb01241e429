//! Internal to the `rocprof-*` crates, and free to change in any release.
//!
//! A loaded aqlprofile can serve either one registered GPU, or the GPUs of one architecture in one life
//! of the HSA runtime. So the same file is loaded again for each further use.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;
use rocprof_os::process::memory_file;

use crate::*;

/// Why the library cannot be used now.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Error {
    /// It is not installed.
    #[error(transparent)]
    Load(#[from] LoadError),
    /// A further copy could not be made.
    #[error("cannot load {} a second time, as this GPU needs: {cause}", path.display())]
    Copy { path: PathBuf, cause: io::Error },
    /// It would abort the process on its first question to the runtime.
    #[error(
        "{} does not work with this program's HSA runtime (status {:#x}); put the folder with the \
         libhsa-amd-aqlprofile64.so of that runtime's ROCm on LD_LIBRARY_PATH",
        path.display(), status.0
    )]
    OtherRuntime { path: PathBuf, status: hsa_status_t },
}

/// A copy that nothing has used. Calls that name a GPU registered with it are not thread-safe.
pub fn unused() -> Result<&'static Library, Error> {
    static FIRST_IS_TAKEN: AtomicBool = AtomicBool::new(false);
    let first = Library::get()?;
    Ok(if FIRST_IS_TAKEN.swap(true, Relaxed) { rocprof_os::leak(again(first)?) } else { first })
}

/// A copy for the functions that take an `hsa_agent_t`, which are thread-safe. `agents` has the handle
/// and a lasting id of each agent of the runtime.
///
/// # Safety
/// `runtime` must be the table of a runtime that is up.
pub unsafe fn for_runtime(
    architecture: &str,
    runtime: &CoreApiTable,
    agents: Vec<(hsa_agent_t, u64)>,
) -> Result<&'static Library, Error> {
    // Related architectures overwrite each other's tables. The runtime is asked for its agents only
    // once, and any other handle is a crash.
    type Purpose = (String, Vec<(hsa_agent_t, u64)>);
    static COPIES: Mutex<Vec<(Purpose, &Library)>> = Mutex::new(Vec::new());
    let purpose = (architecture.to_owned(), agents);
    let mut copies = rocprof_os::lock(&COPIES);
    let index = copies.iter().position(|(known, _)| *known == purpose).unwrap_or(copies.len());
    if index == copies.len() {
        copies.push((purpose, unused()?));
    }
    let library = copies[index].1;
    // A call of the runtime may reach a tool's callback, which may come back here.
    drop(copies);
    // SAFETY: as the caller says.
    unsafe { rehearse_first_question(library, runtime) }.map(|()| library)
}

/// The library asks the runtime that it is bound to for its own table, and aborts if that fails: when
/// the runtime cannot find it by name, or is not the one that the program has started.
unsafe fn rehearse_first_question(library: &Library, runtime: &CoreApiTable) -> Result<(), Error> {
    type Ask = unsafe extern "C" fn(u16, u16, usize, *mut c_void) -> hsa_status_t;
    let mut table = hsa_ven_amd_aqlprofile_pfn_t::default();
    let (extension, version) =
        (HSA_EXTENSION_AMD_AQLPROFILE.0, hsa_ven_amd_aqlprofile_VERSION_MAJOR);
    let (size, output) = (size_of_val(&table), (&raw mut table).cast());
    // SAFETY: the function has this type, and fills no more than the size that it is given.
    let status = unsafe {
        let bound = library.import::<Ask>(c"hsa_system_get_major_extension_table");
        match (bound, runtime.hsa_system_get_major_extension_table_fn) {
            (Some(ask), _) => ask(extension as u16, version as u16, size, output),
            (None, Some(ask)) => ask(extension as u16, version as u16, size, output),
            (None, None) => HSA_STATUS_ERROR,
        }
    };
    match status {
        HSA_STATUS_SUCCESS => Ok(()),
        _ => Err(Error::OtherRuntime { path: Library::get()?.path(), status }),
    }
}

/// Loads the same file again, with state of its own.
fn again(library: &Library) -> Result<Library, Error> {
    let in_memory = || Library::open(&memory_file(c"aqlprofile", &std::fs::read(library.path())?)?);
    in_memory().map_err(|cause| Error::Copy { path: library.path(), cause })
}

/// The words of a packet, with the header and the completion signal that the library leaves unset as
/// zeros. That header is a vendor packet's.
pub fn words(mut packet: hsa_ext_amd_aql_pm4_packet_t) -> [u64; 8] {
    (packet.header, packet.completion_signal) = Default::default();
    // SAFETY: both are 64 bytes of plain integers.
    unsafe { std::mem::transmute(packet) }
}

/// The words of a packet that makes the queue which runs it count. Its commands go where `allocate` says.
///
/// # Safety
/// The library must be [`for_runtime`] of `agent`, and `allocate` must give that many bytes of the host's.
pub unsafe fn enabling_packet<E>(
    library: &Library,
    agent: hsa_agent_t,
    allocate: impl FnOnce(usize) -> Result<*mut u8, E>,
    check: impl Fn(&'static str, hsa_status_t) -> Result<(), E>,
) -> Result<[u64; 8], E> {
    let ask = |profile: &mut hsa_ven_amd_aqlprofile_profile_t, answer: *mut c_void| {
        let (get_info, question) =
            (library.hsa_ven_amd_aqlprofile_get_info, HSA_VEN_AMD_AQLPROFILE_INFO_ENABLE_CMD);
        // SAFETY: without a command buffer it only stores the size that it needs, and else a packet.
        let status = get_info.map(|get_info| unsafe { get_info(profile, question, answer) });
        check("hsa_ven_amd_aqlprofile_get_info", status.unwrap_or(HSA_STATUS_ERROR))
    };
    let mut profile = hsa_ven_amd_aqlprofile_profile_t { agent, ..Default::default() };
    ask(&mut profile, std::ptr::null_mut())?;
    profile.command_buffer.ptr = allocate(profile.command_buffer.size as usize)?.cast();
    let mut packet = hsa_ext_amd_aql_pm4_packet_t::default();
    ask(&mut profile, (&raw mut packet).cast()).map(|()| words(packet))
}

/// Frees nothing. Buffers stay with their allocator, since the library keeps some when a call fails.
pub extern "C" fn keep(_buffer: *mut c_void, _user: *mut c_void) {}
