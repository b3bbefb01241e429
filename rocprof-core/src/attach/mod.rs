//! Getting the runtimes' tables from inside an executable.

mod shim;

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{FromRawFd, IntoRawFd};
use std::sync::Mutex;

use hsa_sys::{
    HSA_STATUS_SUCCESS, HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, HsaApiTable, hsa_status_t,
    hsa_system_info_t,
};

use crate::diagnostics::{contain, warn};
use crate::os::library::{Library, object_at};
use crate::os::lock;
use crate::{Agent, ContextBuilder, Error, Result, host};
use shim::Export;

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
        let mut attached = lock(&ATTACHED);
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
            host::prepare();
            crate::hip::find_missed_tables();
        }
        match *lock(&REFUSAL) {
            Some((table, found, expected)) => Err(Error::UnknownTable { table, found, expected }),
            None => Ok(Self {}),
        }
    }

    pub(crate) fn embedded() -> Self {
        if !std::mem::replace(&mut *lock(&ATTACHED), true) {
            host::prepare();
        }
        Self {}
    }

    /// Begins a context.
    pub fn context(&self) -> ContextBuilder {
        ContextBuilder::new()
    }

    /// The CPUs and GPUs of this machine.
    pub fn agents(&self) -> &'static [Agent] {
        crate::agents()
    }
}

pub(crate) fn note_refusal(error: &Error) {
    if let Error::UnknownTable { table, found, expected } = error {
        *lock(&REFUSAL) = Some((table, *found, *expected));
    }
}

pub(crate) fn runtime_is_running() -> bool {
    type GetInfo = unsafe extern "C" fn(hsa_system_info_t, *mut u64) -> hsa_status_t;
    let library = Library::loaded(c"libhsa-runtime64.so.1");
    // SAFETY: that is the function's signature, and the attribute is a 64-bit number.
    unsafe {
        let get = library.and_then(|library| library.function::<GetInfo>(c"hsa_system_get_info"));
        get.is_some_and(|get| {
            get(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, &mut 0) == HSA_STATUS_SUCCESS
        })
    }
}

/// The library that would be handed the tables, unless it is the one that holds this code.
pub(crate) fn other_owner() -> Option<String> {
    let ours = object_at(other_owner as *const c_void).map(|(_, base)| base);
    let scopes = [Some(Library::GLOBAL), Library::loaded(c"librocprofiler-sdk.so.1")];
    let entries =
        scopes.into_iter().flatten().filter_map(|scope| scope.symbol(c"rocprofiler_set_api_table"));
    let (name, base) = entries.filter_map(|entry| object_at(entry.as_ptr())).next()?;
    (Some(base) != ours).then_some(name)
}

fn load_shim() -> io::Result<()> {
    if !cfg!(target_arch = "x86_64") {
        return Err(io::Error::other("only x86-64 is supported"));
    }
    let image = shim::build(&[
        ("HSA_AMD_TOOL_PRIORITY", Export::Word(50)),
        ("OnLoad", Export::Function(on_load as *const () as usize)),
        ("rocprofiler_configure", Export::Function(configure as *const () as usize)),
        ("rocprofiler_set_api_table", Export::Function(set_api_table as *const () as usize)),
    ]);
    // SAFETY: the name is terminated, and a new descriptor has no other owner.
    let mut file = unsafe {
        match libc::memfd_create(c"rocprof-rs".as_ptr(), libc::MFD_CLOEXEC) {
            -1 => return Err(io::Error::last_os_error()),
            descriptor => File::from_raw_fd(descriptor),
        }
    };
    file.write_all(&image)?;
    // The descriptor stays open: the runtime opens the library again by this name.
    let path = CString::new(format!("/proc/self/fd/{}", file.into_raw_fd()))?;
    Library::open(&path, libc::RTLD_GLOBAL).map(drop)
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
    let accepted = contain(|| unsafe {
        host::accept_tables(
            CStr::from_ptr(name),
            version,
            instance,
            std::slice::from_raw_parts(tables, count as usize),
        )
    });
    match accepted {
        Some(Ok(_)) => return 0,
        Some(Err(error)) => warn(error),
        None => {}
    }
    1
}
