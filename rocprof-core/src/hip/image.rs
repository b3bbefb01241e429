//! HIP's library as it lies in memory.

use std::ffi::{CStr, CString, OsStr, c_int, c_void};
use std::ops::Range;
use std::os::unix::ffi::OsStrExt;

const DT_NULL: usize = 0;
const DT_STRTAB: usize = 5;
const DT_STRSZ: usize = 10;

/// The segments of a loaded library.
pub(super) struct Image {
    pub(super) path: CString,
    base: usize,
    segments: Vec<libc::Elf64_Phdr>,
}

impl Image {
    /// The first loaded library whose file name begins with `prefix`.
    pub(super) fn loaded(prefix: &str) -> Option<Self> {
        type Search<'a> = (&'a str, Option<Image>);

        unsafe extern "C" fn visit(
            info: *mut libc::dl_phdr_info,
            _: usize,
            search: *mut c_void,
        ) -> c_int {
            // SAFETY: the loader describes a live object, and `search` is the pair below.
            unsafe {
                let (info, (prefix, found)) = (&*info, &mut *search.cast::<Search>());
                let path = CStr::from_ptr(info.dlpi_name);
                let file = path.to_bytes().rsplit(|byte| *byte == b'/').next();
                if file.is_some_and(|file| file.starts_with(prefix.as_bytes())) {
                    let segments =
                        std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into());
                    *found = Some(Image {
                        path: path.into(),
                        base: info.dlpi_addr as usize,
                        segments: segments.into(),
                    });
                }
                found.is_some().into()
            }
        }

        let mut search: Search = (prefix, None);
        // SAFETY: the callback and its data belong together.
        unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
        search.1
    }

    /// The version in the file's full name, as 10,000 x major + 100 x minor; or 0.
    pub(super) fn version(&self) -> u64 {
        let file =
            std::fs::canonicalize(OsStr::from_bytes(self.path.to_bytes())).unwrap_or_default();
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
    pub(super) fn has_code_at(&self, address: usize) -> bool {
        let mut code = self.segments(libc::PT_LOAD, libc::PF_X);
        code.any(|(start, segment)| (start..start + segment.p_memsz as usize).contains(&address))
    }

    /// Where the variables lie that start out as zero.
    pub(super) fn zeroed_variables(&self) -> impl Iterator<Item = Range<usize>> {
        self.segments(libc::PT_LOAD, libc::PF_W)
            .map(|(start, s)| start + s.p_filesz as usize..start + s.p_memsz as usize)
    }

    /// Whether the library imports or exports `symbol`.
    ///
    /// # Safety
    /// It must still be loaded.
    pub(super) unsafe fn names(&self, symbol: &CStr) -> bool {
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
        // SAFETY: this is the string table that the loader itself reads.
        let strings = unsafe { std::slice::from_raw_parts(strings as *const u8, size) };
        strings.split(|byte| *byte == 0).any(|name| name == symbol.to_bytes())
    }
}
