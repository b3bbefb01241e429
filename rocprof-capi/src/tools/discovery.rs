//! Finds the `rocprofiler_configure` functions of the process.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Configure;
use crate::boundary::warn;
use crate::loader::{open, symbol};

const ENTRY: &CStr = c"rocprofiler_configure";

// A linker exports a program's own `rocprofiler_configure` only if a library refers to it.
// Stable Rust has no weak references.
std::arch::global_asm!(
    ".weak rocprofiler_configure",
    ".pushsection .data.rel.ro.rocprof_linked_configure,\"aw\"",
    ".balign 8",
    ".globl rocprof_linked_configure",
    ".hidden rocprof_linked_configure",
    "rocprof_linked_configure: .quad rocprofiler_configure",
    ".popsection",
);

unsafe extern "C" {
    /// The first definition in the global scope, as of when this library was loaded.
    safe static rocprof_linked_configure: Option<Configure>;
}

/// The tools in the order of their priority: those listed in `ROCP_TOOL_LIBRARIES`, and then those of the
/// loaded objects. One may come more than once.
pub(super) fn find() -> Vec<Configure> {
    static SEARCHED: AtomicBool = AtomicBool::new(false);
    let is_first_search = !SEARCHED.swap(true, Ordering::Relaxed);
    let complain = |reason: String| {
        if is_first_search {
            warn(format_args!("skipping a tool of ROCP_TOOL_LIBRARIES: {reason}"));
        }
    };
    let list = std::env::var_os("ROCP_TOOL_LIBRARIES").unwrap_or_default();
    let names = list
        .as_bytes()
        .split(|byte| *byte == b':')
        .map(<[u8]>::trim_ascii)
        .filter(|name| !name.is_empty());
    let mut tools: Vec<_> = names
        .filter_map(|name| load_listed(&CString::new(name).ok()?).map_err(complain).ok())
        .collect();
    tools.extend(rocprof_linked_configure);
    tools.extend(candidates().iter().filter_map(|path| entry_of(open(path, libc::RTLD_NOLOAD)?)));
    tools
}

fn load_listed(path: &CStr) -> Result<Configure, String> {
    let Some(library) = open(path, libc::RTLD_LOCAL) else {
        // SAFETY: `dlerror` gives null, or a string that lives until the next call.
        let reason = unsafe { libc::dlerror().as_ref().map_or(path, |text| CStr::from_ptr(text)) };
        return Err(reason.to_string_lossy().into());
    };
    entry_of(library).ok_or_else(|| format!("{path:?} does not export {ENTRY:?}"))
}

fn entry_of(library: *mut c_void) -> Option<Configure> {
    // SAFETY: this is the type of the function of that name.
    symbol(library, ENTRY)
        .map(|entry| unsafe { std::mem::transmute::<*mut c_void, Configure>(entry) })
}

/// The loaded objects that mention the entry. Opening the others could run their constructors early.
fn candidates() -> Vec<CString> {
    unsafe extern "C" fn visit(
        object: *mut libc::dl_phdr_info,
        _: usize,
        paths: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes a mapped object, and `paths` is the vector below.
        unsafe {
            let (names, wanted) = (symbol_names(&*object), ENTRY.to_bytes_with_nul());
            if !libc::memmem(
                names.as_ptr().cast(),
                names.len(),
                wanted.as_ptr().cast(),
                wanted.len(),
            )
            .is_null()
            {
                (*paths.cast::<Vec<CString>>()).push(CStr::from_ptr((*object).dlpi_name).into());
            }
        }
        0
    }
    let mut paths = Vec::new();
    // SAFETY: `visit` is given the argument that it expects.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut paths).cast()) };
    paths
}

/// An object's dynamic string table.
///
/// # Safety
/// `object` is the loader's description of an object that stays mapped while the result is used.
unsafe fn symbol_names(object: &libc::dl_phdr_info) -> &[c_char] {
    const DT_STRTAB: u64 = 5;
    const DT_STRSZ: u64 = 10;
    // SAFETY: the program headers, the dynamic section up to its null entry, and the table are all mapped.
    unsafe {
        let headers = std::slice::from_raw_parts(object.dlpi_phdr, object.dlpi_phnum.into());
        let Some(dynamic) = headers.iter().find(|header| header.p_type == libc::PT_DYNAMIC) else {
            return &[];
        };
        let first = object.dlpi_addr.wrapping_add(dynamic.p_vaddr) as *const [u64; 2];
        let entries = (0..).map(|index| first.add(index).read()).take_while(|[tag, _]| *tag != 0);
        let value =
            |wanted| entries.clone().find_map(|[tag, value]| (tag == wanted).then_some(value));
        let Some((address, size)) = value(DT_STRTAB).zip(value(DT_STRSZ)) else { return &[] };
        // The loader relocates the entry only where the section is writable.
        let base = if dynamic.p_flags & libc::PF_W == 0 { object.dlpi_addr } else { 0 };
        std::slice::from_raw_parts(base.wrapping_add(address) as *const c_char, size as usize)
    }
}
