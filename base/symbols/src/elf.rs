//! Where a code object keeps its functions, code and debug information.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use object::read::elf::{ElfFile64, FileHeader};
use object::{
    CompressionFormat, LittleEndian, Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind,
};

/// Values of the low byte of `e_flags`, from LLVM's "User Guide for AMDGPU Backend".
#[rustfmt::skip]
const PROCESSORS: &[(u8, &str)] = &[
    (0x2a, "gfx803"), (0x2c, "gfx900"), (0x2d, "gfx902"), (0x2e, "gfx904"), (0x2f, "gfx906"),
    (0x30, "gfx908"), (0x31, "gfx909"), (0x3f, "gfx90a"), (0x32, "gfx90c"),
    (0x40, "gfx940"), (0x4b, "gfx941"), (0x4c, "gfx942"), (0x4f, "gfx950"),
    (0x33, "gfx1010"), (0x34, "gfx1011"), (0x35, "gfx1012"), (0x42, "gfx1013"),
    (0x36, "gfx1030"), (0x37, "gfx1031"), (0x38, "gfx1032"), (0x39, "gfx1033"), (0x3e, "gfx1034"),
    (0x3d, "gfx1035"), (0x45, "gfx1036"),
    (0x41, "gfx1100"), (0x46, "gfx1101"), (0x47, "gfx1102"), (0x44, "gfx1103"),
    (0x43, "gfx1150"), (0x4a, "gfx1151"), (0x55, "gfx1152"), (0x58, "gfx1153"),
    (0x48, "gfx1200"), (0x4e, "gfx1201"), (0x49, "gfx1250"),
    (0x51, "gfx9-generic"), (0x5f, "gfx9-4-generic"), (0x52, "gfx10-1-generic"), (0x53, "gfx10-3-generic"),
    (0x54, "gfx11-generic"), (0x59, "gfx12-generic"),
];

/// The low byte of `e_flags` in a code object for `architecture`.
#[doc(hidden)]
pub fn processor_number(architecture: &str) -> Option<u8> {
    PROCESSORS.iter().find(|(_, name)| *name == architecture).map(|(number, _)| *number)
}

const NAME_BYTES_PER_BYTE: usize = 16;

/// A kernel or a device function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    name: String,
    range: Range<u64>,
    is_kernel: bool,
}

impl Function {
    /// The symbol, as the linker knows it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name as the programmer wrote it.
    pub fn demangled_name(&self) -> Cow<'_, str> {
        super::demangle(&self.name)
    }

    /// The addresses of its code.
    pub fn range(&self) -> Range<u64> {
        self.range.clone()
    }

    /// Whether it can be launched, and not only called.
    pub fn is_kernel(&self) -> bool {
        self.is_kernel
    }
}

pub(super) struct CodeSection {
    pub(super) address: u64,
    pub(super) in_file: Range<usize>,
}

/// Every range of file offsets here lies within the image that was parsed.
pub(super) struct Layout {
    pub(super) processor: u8,
    pub(super) functions: Vec<Function>,
    pub(super) code: Vec<CodeSection>,
    pub(super) debug_sections: HashMap<String, Range<usize>>,
}

type Elf<'a> = ElfFile64<'a, LittleEndian>;

impl Layout {
    pub(super) fn parse(bytes: &[u8]) -> Result<Self, String> {
        let elf = Elf::parse(bytes).map_err(|error| error.to_string())?;
        if elf.elf_header().e_machine(LittleEndian) != object::elf::EM_AMDGPU {
            return Err(format!("it is an ELF file for {:?}", elf.architecture()));
        }
        check_names(&elf, bytes.len())?;
        let (mut code, mut debug_sections) = (Vec::new(), HashMap::new());
        for section in elf.sections() {
            let Ok(stored) = section.compressed_file_range() else { continue };
            let end = stored.offset.saturating_add(stored.compressed_size);
            if stored.format != CompressionFormat::None || end > bytes.len() as u64 {
                continue;
            }
            let in_file = stored.offset as usize..end as usize;
            if section.kind() == SectionKind::Text {
                code.push(CodeSection { address: section.address(), in_file });
            } else if let Some(name) =
                section.name().ok().filter(|name| name.starts_with(".debug_"))
            {
                debug_sections.insert(name.to_owned(), in_file);
            }
        }
        let processor = elf.elf_header().e_flags(LittleEndian).0 as u8;
        Ok(Self { processor, functions: functions(&elf), code, debug_sections })
    }

    pub(super) fn architecture(&self) -> Option<&'static str> {
        PROCESSORS.iter().find(|(number, _)| *number == self.processor).map(|(_, name)| *name)
    }
}

/// Entries can share a name, so that a small file could take very long to read.
fn check_names(elf: &Elf<'_>, file_size: usize) -> Result<(), String> {
    let sections = elf.sections().map(|section| section.name_bytes());
    let symbols = elf.symbols().chain(elf.dynamic_symbols()).map(|symbol| symbol.name_bytes());
    // A name with no end has been searched to the end of its table.
    let mut lengths = sections.chain(symbols).map(|name| name.map_or(file_size, <[u8]>::len));
    match lengths.try_fold(NAME_BYTES_PER_BYTE * file_size, usize::checked_sub) {
        Some(_) => Ok(()),
        None => Err(format!("its names are damaged, or over {NAME_BYTES_PER_BYTE} times its size")),
    }
}

fn functions(elf: &Elf<'_>) -> Vec<Function> {
    let symbols = || elf.symbols().chain(elf.dynamic_symbols());
    let kernels: HashSet<&[u8]> =
        symbols().filter_map(|symbol| symbol.name_bytes().ok()?.strip_suffix(b".kd")).collect();
    let mut functions: Vec<Function> = symbols()
        .filter_map(|symbol| {
            let name = symbol.name_bytes().ok()?;
            let is_kernel = kernels.contains(name);
            if symbol.kind() != SymbolKind::Text && !is_kernel {
                return None;
            }
            let section = elf.section_by_index(symbol.section_index()?).ok()?;
            // Hand-written assembly often gives no size: such a function ends where the next begins.
            let end = match symbol.size() {
                0 => section.address().saturating_add(section.size()),
                size => symbol.address().saturating_add(size),
            };
            Some(Function {
                name: String::from_utf8_lossy(name).into_owned(),
                range: symbol.address()..end,
                is_kernel,
            })
        })
        .collect();
    functions.sort_by_key(|function| (function.range.start, !function.is_kernel));
    functions.dedup_by_key(|function| function.range.start);
    for next in 1..functions.len() {
        functions[next - 1].range.end =
            functions[next - 1].range.end.min(functions[next].range.start);
    }
    functions
}
