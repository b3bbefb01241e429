//! The libraries that a process never unloads, read from its memory: their files may have been replaced.

use std::fs::File;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use object::LittleEndian as Le;
use object::elf::{Dyn64, FileHeader64, ProgramHeader64, Sym64};
use object::pod::{Pod, slice_from_all_bytes};

use crate::process::Mapping;

const PAGE: u64 = 4096;
/// Before glibc 2.34, threads and the loader's functions had libraries of their own.
const OF_GLIBC: [&str; 7] =
    ["libc.so", "libc-2", "libpthread", "libdl.", "libdl-", "ld-linux", "ld-2"];
const PERMANENT: [&str; 4] = ["libm.so", "libm-2", "libgcc_s", "libstdc++"];
const DT_STRTAB: u64 = 5;
const DT_SYMTAB: u64 = 6;
const DT_STRSZ: u64 = 10;

struct Image {
    is_glibc: bool,
    /// What is added to the addresses in its file.
    base: u64,
    segments: Vec<ProgramHeader64<Le>>,
}

pub(super) struct Function {
    pub(super) start: u64,
    pub(super) size: u64,
}

pub(super) struct Images<'a> {
    memory: &'a File,
    mappings: &'a [Mapping],
    images: Vec<Image>,
}

pub(super) fn read<T: Pod>(memory: &File, address: u64, count: u64) -> Option<Vec<T>> {
    const MOST_BYTES: u64 = 16 << 20;
    let length = count.checked_mul(size_of::<T>() as u64).filter(|it| *it <= MOST_BYTES)?;
    let mut bytes = vec![0; length as usize];
    memory.read_exact_at(&mut bytes, address).ok()?;
    Some(slice_from_all_bytes(&bytes).ok()?.to_vec())
}

impl Image {
    fn read(memory: &File, mapping: &Mapping) -> Option<Self> {
        let is_among = |names: &[&str]| names.iter().any(|name| mapping.name.starts_with(name));
        let (start, is_glibc) = (mapping.addresses.start, is_among(&OF_GLIBC));
        (mapping.offset == 0 && (is_glibc || is_among(&PERMANENT))).then_some(())?;
        let header = read::<FileHeader64<Le>>(memory, start, 1)?.pop()?;
        let (at, count) = (start.checked_add(header.e_phoff.get(Le))?, header.e_phnum.get(Le));
        let image = Self { is_glibc, base: start, segments: read(memory, at, count.into())? };
        // The same file may also be mapped as data.
        let is_loaded =
            header.e_ident.magic == object::elf::ELFMAG && image.table(memory, DT_STRTAB)? > start;
        is_loaded.then_some(image)
    }

    fn segments(&self, kind: u32, flag: u32) -> impl Iterator<Item = Range<u64>> {
        let is_wanted = move |it: &&ProgramHeader64<Le>| {
            it.p_type.get(Le).0 == kind && it.p_flags.get(Le).0 & flag != 0
        };
        self.segments.iter().filter(is_wanted).map(|it| {
            let start = self.base.wrapping_add(it.p_vaddr.get(Le));
            start..start.saturating_add(it.p_memsz.get(Le))
        })
    }

    fn code(&self) -> impl Iterator<Item = Range<u64>> {
        self.segments(libc::PT_LOAD, libc::PF_X)
    }

    /// An entry of its dynamic section, in which the loader has made addresses of the offsets.
    fn table(&self, memory: &File, tag: u64) -> Option<u64> {
        let Range { start, end } = self.segments(libc::PT_DYNAMIC, libc::PF_R).next()?;
        let words = read::<u64>(memory, start, (end - start) / size_of::<Dyn64<Le>>() as u64 * 2)?;
        words.as_chunks().0.iter().find(|[found, _]| *found == tag).map(|[_, value]| *value)
    }

    fn function(&self, memory: &File, name: &str) -> Option<Function> {
        let [symbols, strings, size] =
            [DT_SYMTAB, DT_STRTAB, DT_STRSZ].map(|tag| self.table(memory, tag));
        // The symbols come just before their names.
        let count = strings?.checked_sub(symbols?)? / size_of::<Sym64<Le>>() as u64;
        let (symbols, strings) =
            (read::<Sym64<Le>>(memory, symbols?, count)?, read::<u8>(memory, strings?, size?)?);
        let is_named = |symbol: &&Sym64<Le>| {
            let text = strings.get(symbol.st_name.get(Le) as usize..).unwrap_or_default();
            matches!(text.strip_prefix(name.as_bytes()), Some([0, ..]))
        };
        let mut places = symbols.iter().filter(is_named).map(|it| Function {
            start: self.base.wrapping_add(it.st_value.get(Le)),
            size: it.st_size.get(Le),
        });
        places.find(|it| it.start != self.base && self.code().any(|code| code.contains(&it.start)))
    }
}

impl<'a> Images<'a> {
    pub(super) fn read(memory: &'a File, mappings: &'a [Mapping]) -> Self {
        Self {
            memory,
            mappings,
            images: mappings.iter().filter_map(|it| Image::read(memory, it)).collect(),
        }
    }

    fn of_glibc(&self) -> impl Iterator<Item = &Image> {
        self.images.iter().filter(|image| image.is_glibc)
    }

    pub(super) fn function(&self, name: &str) -> Option<Function> {
        self.of_glibc().find_map(|image| image.function(self.memory, name))
    }

    /// Whether a thread is glibc's, and has room on its stack to start another.
    pub(super) fn can_call_from(&self, place: u64, stack: u64) -> bool {
        const ROOM: u64 = 32 << 10;
        let has_room =
            |it: &Mapping| (it.addresses.start + ROOM..it.addresses.end).contains(&stack);
        self.of_glibc().flat_map(Image::code).any(|code| code.contains(&place))
            && self.mappings.iter().any(has_room)
    }

    /// An address between the end of some code and the end of its page, which holds nothing or just `bytes`.
    pub(super) fn room_for(&self, bytes: &[u8]) -> Option<u64> {
        let places =
            self.images.iter().flat_map(Image::code).filter(|code| code.end < 1 << 63).flat_map(
                |code| {
                    let last = code.end.next_multiple_of(PAGE).saturating_sub(bytes.len() as u64);
                    (code.end.next_multiple_of(64)..=last).step_by(64)
                },
            );
        let holding = |place: &u64| read::<u8>(self.memory, *place, bytes.len() as u64);
        places.into_iter().find(|place| {
            holding(place)
                .is_some_and(|found| found == bytes || found.iter().all(|byte| *byte == 0))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_segment_that_never_ends_has_no_room_after_it() {
        let header =
            [u64::from(libc::PT_LOAD) | u64::from(libc::PF_X) << 32, 0, 0, 0, 0, u64::MAX, 0];
        let segments = slice_from_all_bytes(object::pod::bytes_of_slice(&header)).unwrap().to_vec();
        let images = vec![Image { is_glibc: true, base: 0, segments }];
        let memory = &tempfile::tempfile().unwrap();
        assert_eq!(Images { memory, mappings: &[], images }.room_for(&[1]), None);
    }
}
