//! Becoming the process's profiler, and getting the runtimes' tables.
#![allow(unsafe_code)]

mod shim;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::sync::Mutex;

use hsa_sys::{
    HSA_STATUS_SUCCESS, HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, HsaApiTable, hsa_status_t,
    hsa_system_info_t,
};
use rocprof_os::library::{Library, RTLD_GLOBAL, object_at};
use rocprof_os::process::memory_file;
use rocprof_os::shield::Shield;
use rocprof_os::{lock, warn};
use rocprof_schema::{Error, Result};
use shim::Export;

use crate::agent::Agent;
use crate::context::ContextBuilder;
use crate::engine::exit;
use crate::engine::fault::contain;
use crate::engine::source::{self, Offer};
use crate::sources;

/// The profiler of this process.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Profiler {}

/// Whether this core will be given the tables.
static ATTACHED: Mutex<bool> = Mutex::new(false);
/// The fields of [`Error::UnknownTable`], once tables have been refused.
static REFUSAL: Mutex<Option<(&'static str, u32, u32)>> = Mutex::new(None);

impl Profiler {
    /// Arranges for the runtimes to hand over their tables when they start. Call it before the first
    /// HSA or HIP call; calling it again, at any time, gives the same profiler.
    ///
    /// It needs no preload, variable or link flag, and succeeds without a GPU or a runtime.
    ///
    /// # Errors
    /// [`Error::TooLate`] if the runtime is running already, and [`Error::AlreadyOwned`] if another
    /// profiler is loaded. Once the runtime has started, [`Error::UnknownTable`] if it is not understood.
    pub fn attach() -> Result<Self> {
        let (_shield, mut attached) = (Shield::raise(), lock(&ATTACHED));
        if !*attached {
            if let Some(owner) = other_owner() {
                return Err(Error::AlreadyOwned { owner });
            }
            if runtime_is_running() {
                return Err(Error::TooLate);
            }
            load_shim().map_err(|source| Error::System {
                action: "load the profiler's hook for the runtime",
                source,
            })?;
            *attached = true;
            prepare();
            source::all().for_each(|source| source.look_for_missed_tables());
        }
        match *lock(&REFUSAL) {
            Some((table, found, expected)) => Err(Error::UnknownTable { table, found, expected }),
            None => Ok(Self {}),
        }
    }

    /// Begins a context.
    pub fn context(&self) -> ContextBuilder {
        ContextBuilder::new()
    }

    /// The CPUs and GPUs of this machine.
    pub fn agents(&self) -> &'static [Agent] {
        crate::agent::agents()
    }
}

/// Declares that the caller will pass the tables to [`accept_tables`]. [`Profiler::attach`] then
/// succeeds at any time.
pub fn embed() -> Profiler {
    if !std::mem::replace(&mut *lock(&ATTACHED), true) {
        prepare();
    }
    Profiler {}
}

fn prepare() {
    source::install(sources::ALL);
    rocprof_os::clock::select_source();
    source::all().for_each(|source| source.attached());
    source::look_for_runtimes();
    exit::finalize_before_the_runtime();
}

/// Patches a runtime's tables, given as to `rocprofiler_set_api_table`. Returns false if they were
/// patched already, and `None` for a runtime that is not traced.
///
/// # Safety
/// `tables` must be the writable tables of the runtime that `name` names, and stay valid.
pub unsafe fn accept_tables(
    name: &CStr,
    version: u64,
    instance: u64,
    tables: &[*mut c_void],
) -> Result<Option<bool>> {
    source::install(sources::ALL);
    // SAFETY: the caller vouches for the tables.
    let accepted =
        unsafe { source::accept(&Offer { name, version, instance, tables }) }.transpose();
    if let Err(Error::UnknownTable { table, found, expected }) = accepted {
        *lock(&REFUSAL) = Some((table, found, expected));
    }
    accepted
}

/// Has a library that does not use rocprofiler-register hand each of its tables to `registrar`, at
/// the first call through it. The registrar passes it on to [`accept_tables`], and may be asked by
/// several threads at once.
///
/// Call this from a constructor, so that no call is missed. It starts nothing else.
pub fn watch_for_tables(registrar: sources::tables::Registrar) {
    source::install(sources::ALL);
    sources::tables::register_with(registrar);
    contain(source::look_for_runtimes);
}

/// To be exported as `__gmon_start__`. The start-up code of every library calls that, if any library
/// defines it, before its constructors. There is no other way to hear of a `dlopen`.
///
/// # Safety
/// It must be called, or jumped to, by that code.
#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
pub unsafe extern "C" fn library_loading() {
    std::arch::naked_asm!("mov rdi, [rsp]", "jmp {}", sym announce_library)
}

#[cfg(target_arch = "x86_64")]
extern "C" fn announce_library(caller: usize) {
    // Until our own constructor has run there are no sources, and a sanitizer may not be up.
    if source::all().next().is_some() {
        let (_shield, tell) =
            (Shield::raise(), |it: &_| source::all().for_each(|source| source.library_loading(it)));
        contain(|| rocprof_os::image::Image::of_code(caller).inspect(tell));
    }
}

/// Whether the HSA runtime is up without having handed over its tables.
pub fn missed_the_runtime() -> bool {
    crate::runtime::runtime().is_none() && runtime_is_running()
}

fn runtime_is_running() -> bool {
    type GetInfo = unsafe extern "C" fn(hsa_system_info_t, *mut u64) -> hsa_status_t;
    let library = Library::loaded("libhsa-runtime64.so.1");
    // SAFETY: that is the function's signature, and the attribute is a 64-bit number.
    unsafe {
        let get = library.and_then(|library| library.function::<GetInfo>(c"hsa_system_get_info"));
        get.is_some_and(|get| {
            get(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &mut 0) == HSA_STATUS_SUCCESS
        })
    }
}

/// The library that would be handed the tables, unless it is the one that holds this code.
pub fn other_owner() -> Option<String> {
    let ours = object_at(other_owner as *const c_void).map(|(_, base)| base);
    let scopes = [Some(Library::GLOBAL), Library::loaded("librocprofiler-sdk.so.1")];
    let entries =
        scopes.into_iter().flatten().filter_map(|scope| scope.symbol(c"rocprofiler_set_api_table"));
    let (name, base) = entries.filter_map(|entry| object_at(entry.as_ptr())).next()?;
    (Some(base) != ours).then(|| name.display().to_string())
}

fn load_shim() -> io::Result<()> {
    if !cfg!(target_arch = "x86_64") {
        return Err(io::Error::other("only x86-64 is supported"));
    }
    let image = shim::build(&[
        ("HSA_AMD_TOOL_PRIORITY", Export::Word(50)),
        ("OnLoad", Export::Function(on_load as *const () as usize)),
        #[cfg(target_arch = "x86_64")]
        ("__gmon_start__", Export::Function(library_loading as *const () as usize)),
        ("ompt_start_tool", Export::Function(sources::openmp::entry as *const () as usize)),
        ("rocprofiler_configure", Export::Function(configure as *const () as usize)),
        ("rocprofiler_set_api_table", Export::Function(set_api_table as *const () as usize)),
    ]);
    // The shim and the runtime's tables point into this code for good.
    Library::pin(load_shim as *const c_void, libc::RTLD_NODELETE);
    // The runtime opens the library again by this path.
    Library::open(memory_file(c"rocprof-rs", &image)?, RTLD_GLOBAL).map(drop)
}

unsafe extern "C" fn on_load(
    table: *mut HsaApiTable,
    _version: u64,
    _failures: u64,
    _names: *const *const c_char,
) -> bool {
    // SAFETY: the runtime passes its root table.
    unsafe { set_api_table(c"hsa".as_ptr(), 0, 0, [table.cast()].as_ptr(), 1) == 0 }
}

/// rocprofiler-register hands over tables only if it finds this symbol. Nobody calls it.
extern "C" fn configure() -> *mut c_void {
    std::ptr::null_mut()
}

unsafe extern "C" fn set_api_table(
    name: *const c_char,
    version: u64,
    instance: u64,
    tables: *const *mut c_void,
    count: u64,
) -> c_int {
    // SAFETY: the caller passes a runtime's name and its tables.
    contain(|| unsafe {
        let _shield = Shield::raise();
        let (name, tables) =
            (CStr::from_ptr(name), std::slice::from_raw_parts(tables, count as usize));
        if accept_tables(name, version, instance, tables)
            .inspect_err(|error| warn(error))?
            .is_none()
        {
            warn(format_args!(
                "{} is in use, but its calls are not traced",
                name.to_string_lossy()
            ));
        }
        Ok::<_, Error>(())
    });
    // At a refusal, rocprofiler-register would hand over no later runtime's tables either.
    0
}
