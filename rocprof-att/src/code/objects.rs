//! Code taken from ELF code objects.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use object::read::elf::{ElfFile64, FileHeader};
use object::{LittleEndian, Object, ObjectSection, SectionKind, elf};

use super::{Code, Instruction, Pc, encoding};
use crate::Architecture;

/// Why bytes could not be used as a code object.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeObjectError {
    /// They are not a well-formed 64-bit ELF file.
    #[error("not an ELF code object ({0}); an offload bundle must be unbundled first")]
    Malformed(String),
    /// They are an ELF file for another kind of machine, such as the host.
    #[error("this ELF file holds no AMD GPU code")]
    NotForGpu,
    /// They are for a GPU whose instructions we cannot read. The value is `EF_AMDGPU_MACH`.
    #[error("GPU machine type {0:#x} is not supported; gfx9, gfx11 and gfx12 are")]
    UnsupportedGpu(u8),
}

impl From<object::Error> for CodeObjectError {
    fn from(error: object::Error) -> Self {
        Self::Malformed(error.to_string())
    }
}

/// An ELF code object, in bytes that are owned, borrowed or mapped.
#[derive(Clone)]
pub struct CodeObject<B = Vec<u8>> {
    bytes: B,
    architecture: Architecture,
    /// The file range of each executable section, by virtual address.
    sections: BTreeMap<u64, Range<usize>>,
    loaded: Range<u64>,
}

impl<B: AsRef<[u8]>> CodeObject<B> {
    /// Finds the machine code in an ELF file. Instructions are read later, when they are asked for.
    pub fn parse(bytes: B) -> Result<Self, CodeObjectError> {
        let file = ElfFile64::<LittleEndian>::parse(bytes.as_ref())?;
        let header = file.elf_header();
        if header.e_machine(LittleEndian) != elf::EM_AMDGPU {
            return Err(CodeObjectError::NotForGpu);
        }
        let architecture = architecture_of(header.e_flags(LittleEndian).0 as u8)?;
        let mut sections = BTreeMap::new();
        for section in file.sections().filter(|section| section.kind() == SectionKind::Text) {
            let size = section.data()?.len();
            let start = section.file_range().map_or(0, |(start, _)| start as usize);
            if size > 0 {
                sections.insert(section.address(), start..start + size);
            }
        }
        Ok(Self { bytes, architecture, sections, loaded: 0..0 })
    }

    /// Says where the code object lay in memory, for streams that have no load markers.
    #[must_use]
    pub fn loaded_at(self, address: u64, size: u64) -> Self {
        Self { loaded: address..address.saturating_add(size), ..self }
    }

    /// The ELF file.
    pub fn bytes(&self) -> &[u8] {
        self.bytes.as_ref()
    }

    /// The instruction that starts at an ELF virtual address.
    pub fn instruction(&self, address: u64) -> Option<Instruction> {
        let (start, range) = self.sections.range(..=address).next_back()?;
        let offset = usize::try_from(address - start).ok()?;
        encoding::read(self.architecture, self.bytes().get(range.clone())?.get(offset..)?, address)
    }
}

impl<B> fmt::Debug for CodeObject<B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CodeObject")
            .field("architecture", &self.architecture)
            .field("loaded", &self.loaded)
            .finish_non_exhaustive()
    }
}

/// The values are those of `EF_AMDGPU_MACH`, generic targets included.
fn architecture_of(machine: u8) -> Result<Architecture, CodeObjectError> {
    match machine {
        0x2C..=0x32 | 0x3F | 0x40 | 0x4B | 0x4C | 0x4F | 0x51 | 0x5F => Ok(Architecture::Gfx9),
        0x41 | 0x43 | 0x44 | 0x46 | 0x47 | 0x4A | 0x54 | 0x55 | 0x58 => Ok(Architecture::Gfx11),
        0x48 | 0x4E | 0x59 => Ok(Architecture::Gfx12),
        _ => Err(CodeObjectError::UnsupportedGpu(machine)),
    }
}

/// The code objects of a traced process, by the ids that its streams use.
#[derive(Clone, Debug)]
pub struct CodeObjects<B = Vec<u8>>(BTreeMap<u64, CodeObject<B>>);

impl<B> CodeObjects<B> {
    /// An empty set. Decoding with it still gives waves and timing.
    pub const fn new() -> Self {
        Self(BTreeMap::new())
    }

    /// Adds a code object, in place of any other with this id.
    pub fn insert(&mut self, id: u64, code_object: CodeObject<B>) {
        self.0.insert(id, code_object);
    }

    /// Takes a code object out.
    pub fn remove(&mut self, id: u64) -> Option<CodeObject<B>> {
        self.0.remove(&id)
    }

    /// The code object with this id.
    pub fn get(&self, id: u64) -> Option<&CodeObject<B>> {
        self.0.get(&id)
    }
}

impl<B> Default for CodeObjects<B> {
    fn default() -> Self {
        Self::new()
    }
}

impl<B: AsRef<[u8]>> Code for CodeObjects<B> {
    fn instruction(&self, pc: Pc) -> Option<Instruction> {
        self.get(pc.code_object)?.instruction(pc.address)
    }

    fn locate(&self, address: u64) -> Option<Pc> {
        // Ids rise with time, so of two that shared an address this finds the later.
        let (&id, found) = self.0.iter().rfind(|(_, object)| object.loaded.contains(&address))?;
        Some(Pc::new(id, address - found.loaded.start))
    }
}
