//! The loaded libraries, as they lie in memory.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, OsStr, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;

const DT_NULL: usize = 0;
const DT_STRTAB: usize = 5;
const DT_STRSZ: usize = 10;

/// The segments of a loaded library.
pub struct Image {
    /// As the loader names it.
    pub path: CString,
    base: usize,
    segments: Vec<libc::Elf64_Phdr>,
}

/// Shows `visit` the program and each library in load order, while none can be unloaded.
fn for_each<F: FnMut(Image)>(mut visit: F) {
    unsafe extern "C" fn each<F: FnMut(Image)>(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes a live object, and `visit` is the closure below.
        unsafe {
            let info = &*info;
            (*visit.cast::<F>())(Image {
                path: CStr::from_ptr(info.dlpi_name).into(),
                base: info.dlpi_addr as usize,
                segments: std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()).into(),
            });
        }
        0
    }
    // SAFETY: the callback and its data belong together.
    unsafe { libc::dl_iterate_phdr(Some(each::<F>), (&raw mut visit).cast()) };
}

/// The paths of the loaded objects that may import or export `symbol`, in load order. The program's
/// is empty. None is opened, which could run its constructors early.
pub fn objects_naming(symbol: &CStr) -> Vec<CString> {
    let mut paths = Vec::new();
    // SAFETY: an object stays loaded while it is visited.
    for_each(|image| paths.extend(unsafe { image.names(symbol) }.then_some(image.path)));
    paths
}

impl Image {
    /// The first loaded library whose file name begins with `prefix`.
    pub fn loaded(prefix: &str) -> Option<Self> {
        let mut found = None;
        for_each(|image| {
            let file = image.path.to_bytes().rsplit(|byte| *byte == b'/').next();
            if file.is_some_and(|file| file.starts_with(prefix.as_bytes())) {
                found.get_or_insert(image);
            }
        });
        found
    }

    /// Its path.
    pub fn file(&self) -> std::path::PathBuf {
        OsStr::from_bytes(self.path.to_bytes()).into()
    }

    /// The version in the file's full name, as 10,000 x major + 100 x minor; or 0.
    pub fn version(&self) -> u64 {
        let file = std::fs::canonicalize(self.file()).unwrap_or_default();
        let file = file.to_string_lossy();
        let numbers = file.rsplit_once(".so.").map_or("", |(_, numbers)| numbers).split('.');
        numbers
            .map_while(|number| number.parse::<u16>().ok())
            .zip([10_000, 100])
            .map(|(n, unit)| u64::from(n) * unit)
            .sum()
    }

    fn segments(&self, kind: u32, flag: u32) -> impl Iterator<Item = (usize, &libc::Elf64_Phdr)> {
        let wanted =
            self.segments.iter().filter(move |s| s.p_type == kind && s.p_flags & flag != 0);
        wanted.map(|segment| (self.base.wrapping_add(segment.p_vaddr as usize), segment))
    }

    /// Whether `address` lies in this library's code.
    pub fn has_code_at(&self, address: usize) -> bool {
        let mut code = self.segments(libc::PT_LOAD, libc::PF_X);
        code.any(|(start, segment)| (start..start + segment.p_memsz as usize).contains(&address))
    }

    /// Where the variables lie that start out as zero.
    pub fn zeroed_variables(&self) -> impl Iterator<Item = Range<usize>> {
        self.segments(libc::PT_LOAD, libc::PF_W)
            .map(|(start, s)| start + s.p_filesz as usize..start + s.p_memsz as usize)
    }

    /// Whether the library imports or exports a name that ends in `symbol`.
    ///
    /// # Safety
    /// It must still be loaded.
    pub unsafe fn names(&self, symbol: &CStr) -> bool {
        let Some((start, dynamic)) = self.segments(libc::PT_DYNAMIC, libc::PF_R).next() else {
            return false;
        };
        let length = dynamic.p_memsz as usize / size_of::<[usize; 2]>();
        // SAFETY: the segment is mapped, and holds pairs of a tag and a value.
        let entries = unsafe { std::slice::from_raw_parts(start as *const [usize; 2], length) };
        let value = |tag| {
            entries.iter().take_while(|entry| entry[0] != DT_NULL).find(|entry| entry[0] == tag)
        };
        let (Some(&[_, strings]), Some(&[_, size])) = (value(DT_STRTAB), value(DT_STRSZ)) else {
            return false;
        };
        // The loader turns the offset into an address only if the segment is writable.
        let strings = if strings < self.base { strings + self.base } else { strings };
        let wanted = symbol.to_bytes_with_nul();
        // SAFETY: this is the string table that the loader itself reads.
        !unsafe { libc::memmem(strings as _, size, wanted.as_ptr().cast(), wanted.len()) }.is_null()
    }
}
