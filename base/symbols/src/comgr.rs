//! Instruction text from comgr, which is loaded on first use and never unloaded.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::sync::OnceLock;

use rocprof_os::library::{Library, RTLD_LOCAL};

use super::Instruction;

const NAMES: [&str; 3] = ["libamd_comgr.so.3", "libamd_comgr.so.2", "libamd_comgr.so"];
const SUCCESS: c_int = 0;

type ReadMemory =
    unsafe extern "C" fn(from: u64, to: *mut c_char, size: u64, request: *mut c_void) -> u64;
type PrintInstruction = unsafe extern "C" fn(text: *const c_char, request: *mut c_void);
type PrintAddress = unsafe extern "C" fn(address: u64, request: *mut c_void);

/// `amd_comgr_disassembly_info_t`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Handle(u64);

struct Comgr {
    create: unsafe extern "C" fn(
        *const c_char,
        ReadMemory,
        PrintInstruction,
        PrintAddress,
        *mut Handle,
    ) -> c_int,
    disassemble: unsafe extern "C" fn(Handle, u64, *mut c_void, *mut u64) -> c_int,
    destroy: unsafe extern "C" fn(Handle) -> c_int,
}

impl Comgr {
    fn get() -> Result<&'static Self, String> {
        static COMGR: OnceLock<Result<Comgr, String>> = OnceLock::new();
        COMGR.get_or_init(Self::find).as_ref().map_err(String::clone)
    }

    fn find() -> Result<Self, String> {
        let paths = rocprof_os::rocm::library_paths(&NAMES);
        let loaded = NAMES.into_iter().filter_map(Library::loaded);
        // It stays local because its LLVM would displace any other in the process, such as Triton's.
        let opened = paths.iter().filter_map(|path| Library::open(path, RTLD_LOCAL).ok());
        loaded.chain(opened).find_map(Self::of).ok_or_else(|| {
            let tried: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
            format!("comgr was not found; install it or set ROCM_PATH (tried {})", tried.join(", "))
        })
    }

    fn of(library: Library) -> Option<Self> {
        // SAFETY: the types are those of amd_comgr.h.
        unsafe {
            Some(Self {
                create: library.function(c"amd_comgr_create_disassembly_info")?,
                disassemble: library.function(c"amd_comgr_disassemble_instruction")?,
                destroy: library.function(c"amd_comgr_destroy_disassembly_info")?,
            })
        }
    }
}

pub(super) struct Disassembler {
    comgr: &'static Comgr,
    handle: Handle,
}

/// What the callbacks of one call share.
struct Request<'a> {
    address: u64,
    code: &'a [u8],
    text: String,
}

impl Disassembler {
    pub(super) fn new(architecture: &str) -> Result<Self, String> {
        let comgr = Comgr::get()?;
        let isa = CString::new(format!("amdgcn-amd-amdhsa--{architecture}"))
            .map_err(|error| error.to_string())?;
        let mut handle = Handle(0);
        // SAFETY: the name is terminated, and the callbacks have the types that comgr expects.
        match unsafe {
            (comgr.create)(isa.as_ptr(), read_memory, keep_text, ignore_address, &mut handle)
        } {
            SUCCESS => Ok(Self { comgr, handle }),
            // gfx950 only adds to gfx942, so an older comgr can print all but the new instructions.
            _ if architecture == "gfx950" => Self::new("gfx942"),
            _ => Err(format!(
                "the installed comgr does not know {architecture}; set ROCM_PATH to a newer ROCm"
            )),
        }
    }

    /// `code` starts at `address`.
    pub(super) fn disassemble(&mut self, address: u64, code: &[u8]) -> Option<Instruction> {
        let mut request = Request { address, code, text: String::new() };
        let mut size = 0;
        // SAFETY: the handle is live and ours alone; the request outlives the call, which alone uses it.
        let status = unsafe {
            (self.comgr.disassemble)(self.handle, address, (&raw mut request).cast(), &mut size)
        };
        (status == SUCCESS && size > 0).then_some(Instruction { text: request.text, size })
    }
}

impl Drop for Disassembler {
    fn drop(&mut self) {
        // SAFETY: the handle came from `create` and is not used again.
        unsafe { (self.comgr.destroy)(self.handle) };
    }
}

unsafe extern "C" fn read_memory(
    from: u64,
    to: *mut c_char,
    size: u64,
    request: *mut c_void,
) -> u64 {
    // SAFETY: comgr passes back the pointer that `disassemble` gave it.
    let request = unsafe { &*request.cast::<Request<'_>>() };
    let rest = request.code.get(from.wrapping_sub(request.address) as usize..).unwrap_or_default();
    let count = rest.len().min(size as usize);
    // SAFETY: `to` has room for `size` bytes.
    unsafe { std::ptr::copy_nonoverlapping(rest.as_ptr(), to.cast(), count) };
    count as u64
}

unsafe extern "C" fn keep_text(text: *const c_char, request: *mut c_void) {
    // SAFETY: comgr passes a terminated string, and the pointer that `disassemble` gave it.
    let (text, request) = unsafe { (CStr::from_ptr(text), &mut *request.cast::<Request<'_>>()) };
    request.text = text.to_string_lossy().trim().to_owned();
}

extern "C" fn ignore_address(_address: u64, _request: *mut c_void) {}
