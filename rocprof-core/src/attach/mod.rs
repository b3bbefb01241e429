//! Becoming the process's profiler, and getting the runtimes' tables.
#![allow(unsafe_code)]

mod shim;

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};

use hsa_sys::HsaApiTable;
use rocprof_os::library::{Library, RTLD_GLOBAL, object_at};
use rocprof_os::process::memory_file;
use rocprof_os::shield::Shield;
use rocprof_os::{lock, warn};
use rocprof_schema::{Domains, Error, Result};
use shim::Export;

use crate::agent::Agent;
use crate::context::ContextBuilder;
use crate::engine::exit;
use crate::engine::fault::contain;
use crate::engine::source::{self, Offer};
use crate::sources;
use crate::sources::hsa::missed_the_runtime;
use crate::sources::owner::Candidate;

/// The profiler of this process.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Profiler {}

/// Whether this core will be given the tables.
static ATTACHED: Mutex<bool> = Mutex::new(false);
/// Whether the runtime was running then, and its tables were not found.
static MISSED: AtomicBool = AtomicBool::new(false);
static SHIM: OnceLock<PathBuf> = OnceLock::new();
/// The fields of [`Error::UnknownTable`], once tables have been refused.
static REFUSAL: Mutex<Option<(&'static str, u32, u32)>> = Mutex::new(None);

impl Profiler {
    /// Takes the tables of the runtimes that are running, and arranges for the others to hand theirs
    /// over when they start. Calling it again gives the same profiler.
    ///
    /// It needs no preload, variable or link flag, and succeeds without a GPU or a runtime. Where another
    /// library [owns](Self::owner) the runtimes, the profiler becomes its guest.
    ///
    /// # Errors
    /// [`Error::TooLate`] if the runtime is running and its tables cannot be found, and [`Error::AlreadyOwned`] if
    /// their owner takes no guest. Once the runtime has started, [`Error::UnknownTable`] if it is not understood.
    pub fn attach() -> Result<Self> {
        let (_shield, mut attached) = (Shield::raise(), lock(&ATTACHED));
        if !*attached {
            match owner() {
                Some(owner) => owner.join()?,
                None => load_shim(&exports())?,
            }
            *attached = true;
            prepare();
            MISSED.store(source::owner().is_none() && catch_up().is_err(), Relaxed);
        }
        if MISSED.load(Relaxed) && missed_the_runtime() {
            return Err(Error::TooLate);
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

    /// The path of the library whose guest this profiler is, if it does not own the runtimes itself.
    ///
    /// A guest has no counters, sampling or thread trace: asking gives [`Error::Unavailable`].
    pub fn owner(&self) -> Option<&'static str> {
        source::owner().map(|(path, _)| path)
    }

    /// What can be traced, which is everything unless this profiler is a guest.
    pub fn domains(&self) -> Domains {
        source::owner().map_or(Domains::all(), |(_, domains)| domains)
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

/// Takes the tables of the runtimes that started before anybody listened.
pub fn catch_up() -> Result<()> {
    let _shield = Shield::raise();
    sources::tables::replay();
    source::all().map(|source| source.look_for_missed_tables()).fold(Ok(()), Result::and)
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

fn owner() -> Option<Candidate> {
    Candidate::find().filter(|candidate| !candidate.has_stood_by())
}

/// The library that has or would be handed the tables, unless it is the one that holds this code.
pub fn other_owner() -> Option<String> {
    owner().map(|owner| owner.path)
}

/// Has rocprofiler-register hand its tables to this library, though the process has no tool for it to
/// find. Its other way, a variable, would be inherited by the program's children.
pub fn pose_as_tool() -> Result<()> {
    if SHIM.get().is_some() {
        return Ok(());
    }
    Library::pin(configure as *const c_void, RTLD_GLOBAL);
    load_shim(&[("rocprofiler_configure", Export::Function(configure as *const () as usize))])
}

/// Whether `function` is the `rocprofiler_configure` of that pose.
pub fn is_pose(function: *const c_void) -> bool {
    object_at(function).is_some_and(|(path, _)| SHIM.get() == Some(&path))
}

fn exports() -> Vec<(&'static str, Export)> {
    vec![
        ("HSA_AMD_TOOL_PRIORITY", Export::Word(50)),
        ("OnLoad", Export::Function(on_load as *const () as usize)),
        #[cfg(target_arch = "x86_64")]
        ("__gmon_start__", Export::Function(library_loading as *const () as usize)),
        ("ompt_start_tool", Export::Function(sources::openmp::entry as *const () as usize)),
        ("rocprofiler_configure", Export::Function(configure as *const () as usize)),
        ("rocprofiler_set_api_table", Export::Function(set_api_table as *const () as usize)),
    ]
}

fn load_shim(exports: &[(&str, Export)]) -> Result<()> {
    let load = || {
        if !cfg!(target_arch = "x86_64") {
            return Err(io::Error::other("only x86-64 is supported"));
        }
        // The shim and the runtime's tables point into this code for good.
        Library::pin(load_shim as *const c_void, libc::RTLD_NODELETE);
        // The runtime opens the library again by this path.
        let path = memory_file(c"rocprof-rs", &shim::build(exports))?;
        Library::open(&path, RTLD_GLOBAL).map(|_| _ = SHIM.set(path))
    };
    load().map_err(|source| Error::System {
        action: "load the profiler's hook for the runtime",
        source,
    })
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
