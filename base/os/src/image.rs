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
fn for_each<F: FnMut(Loaded<'_>)>(mut visit: F) {
    unsafe extern "C" fn each<F: FnMut(Loaded<'_>)>(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader describes a live object, and `visit` is the closure below.
        unsafe {
            let info = &*info;
            (*visit.cast::<F>())(Loaded {
                path: CStr::from_ptr(info.dlpi_name),
                base: info.dlpi_addr as usize,
                segments: std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()),
            });
        }
        0
    }
    // SAFETY: the callback and its data belong together.
    unsafe { libc::dl_iterate_phdr(Some(each::<F>), (&raw mut visit).cast()) };
}

/// An [`Image`] that still borrows from the loader.
struct Loaded<'a> {
    path: &'a CStr,
    base: usize,
    segments: &'a [libc::Elf64_Phdr],
}

impl Loaded<'_> {
    fn copy(&self) -> Image {
        Image { path: self.path.into(), base: self.base, segments: self.segments.into() }
    }
}

fn is_called(path: &CStr, prefix: &str) -> bool {
    let file = path.to_bytes().rsplit(|byte| *byte == b'/').next();
    file.is_some_and(|file| file.starts_with(prefix.as_bytes()))
}

fn has_code_at(base: usize, segments: &[libc::Elf64_Phdr], address: usize) -> bool {
    let mut code =
        segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_X != 0);
    code.any(|it| {
        (it.p_vaddr..it.p_vaddr + it.p_memsz).contains(&(address.wrapping_sub(base) as u64))
    })
}

/// The paths of the loaded objects that may import or export `symbol`, in load order. The program's
/// is empty. None is opened, which could run its constructors early.
pub fn objects_naming(symbol: &CStr) -> Vec<CString> {
    let mut paths = Vec::new();
    // SAFETY: an object stays loaded while it is visited.
    for_each(|it| paths.extend(unsafe { it.copy().names(symbol) }.then(|| it.path.into())));
    paths
}

impl Image {
    /// The first loaded library whose file name begins with `prefix`.
    pub fn loaded(prefix: &str) -> Option<Self> {
        Self::first(|it| is_called(it.path, prefix))
    }

    /// The program or library whose code `address` lies in.
    pub fn of_code(address: usize) -> Option<Self> {
        Self::first(|it| has_code_at(it.base, it.segments, address))
    }

    fn first(is_wanted: impl Fn(&Loaded<'_>) -> bool) -> Option<Self> {
        let mut found = None;
        for_each(|it| _ = is_wanted(&it).then(|| found.get_or_insert_with(|| it.copy())));
        found
    }

    /// Whether its file name begins with `prefix`.
    pub fn is_called(&self, prefix: &str) -> bool {
        is_called(&self.path, prefix)
    }

    /// Its path.
    pub fn file(&self) -> std::path::PathBuf {
        OsStr::from_bytes(self.path.to_bytes()).into()
    }

    /// What has been added to the addresses in its file.
    pub fn base(&self) -> usize {
        self.base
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
        has_code_at(self.base, &self.segments, address)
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
