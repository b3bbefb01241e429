//! From an address in a code object to its kernel, source lines and instruction text.
//!
//! Nothing here needs a GPU or a runtime, so the same code serves inside the profiled process and
//! afterwards on another machine. Addresses are ELF virtual addresses, which is what PC samples call
//! an offset and thread traces an address: the address at run time, less the load delta.
//!
//! ```no_run
//! use rocprof_symbols::Symbols;
//!
//! let symbols = Symbols::from_uri("file:///opt/app/solver#offset=8192&size=21440")?;
//! if let Some(function) = symbols.function_at(0x1a40) {
//!     println!("in {}", function.demangled_name());
//! }
//! for frame in symbols.frames(0x1a40) {
//!     println!("  at {frame}");
//! }
//! match symbols.instruction(0x1a40) {
//!     Ok(instruction) => println!("{}", instruction.text),
//!     Err(reason) => println!("+0x1a40 ({reason})"),
//! }
//! # Ok::<(), rocprof_symbols::Error>(())
//! ```

#[allow(unsafe_code)]
#[cfg_attr(not(target_os = "linux"), path = "no_comgr.rs")]
mod comgr;
mod demangle;
mod elf;
mod lines;
mod truncate;
mod uri;

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock};

pub use demangle::demangle;
pub use elf::{Function, processor_number};
pub use lines::Frame;
use rocprof_os::lock;
pub use truncate::truncate_name;
pub use uri::read_uri;

/// Why a code object could not be read, or an instruction not printed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a code object's URI, or names one that is out of reach.
    #[error("cannot use the code object URI {uri:?}: {reason}")]
    Uri {
        /// The URI as given.
        uri: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The file or memory that a URI names could not be read.
    #[error("cannot read the code object {uri}: {cause}")]
    Read {
        /// The URI as given.
        uri: String,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The bytes are not an ELF file for an AMD GPU.
    #[error("not an AMD GPU code object: {0}")]
    NotACodeObject(String),
    /// comgr is absent, or does not know the architecture.
    #[error("no instruction text: {0}")]
    NoDisassembler(String),
    /// The address is outside the code, or the bytes there are not an instruction.
    #[error("no instruction at {0:#x}")]
    NoInstruction(u64),
}

/// One disassembled instruction.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Instruction {
    /// The mnemonic and operands, as LLVM prints them.
    pub text: String,
    /// The length in bytes.
    pub size: u64,
}

/// The functions, line tables and code of one code object.
///
/// Line tables are read and comgr is loaded on first use.
pub struct Symbols {
    bytes: Arc<[u8]>,
    layout: elf::Layout,
    lines: OnceLock<Option<Mutex<lines::LineTables>>>,
    disassembler: OnceLock<Result<Mutex<comgr::Disassembler>, String>>,
}

impl Symbols {
    /// Reads the ELF image of a code object.
    pub fn parse(bytes: impl Into<Arc<[u8]>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let layout = elf::Layout::parse(&bytes).map_err(Error::NotACodeObject)?;
        Ok(Self { bytes, layout, lines: OnceLock::new(), disassembler: OnceLock::new() })
    }

    /// Reads the code object that the runtime's URI names. See [`read_uri`].
    pub fn from_uri(uri: &str) -> Result<Self, Error> {
        Self::parse(read_uri(uri)?)
    }

    /// The whole ELF image.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The processor the code was compiled for, such as `gfx942`; `None` if it is newer than this library.
    pub fn architecture(&self) -> Option<&'static str> {
        self.layout.architecture()
    }

    /// Kernels and device functions, in order of address.
    pub fn functions(&self) -> &[Function] {
        &self.layout.functions
    }

    /// The kernel or device function that holds `address`.
    pub fn function_at(&self, address: u64) -> Option<&Function> {
        let after = self.functions().partition_point(|function| function.range().start <= address);
        self.functions()[..after].last().filter(|function| function.range().contains(&address))
    }

    /// The address and machine code of each executable section.
    pub fn code(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.layout
            .code
            .iter()
            .map(|section| (section.address, &self.bytes[section.in_file.clone()]))
    }

    /// The machine code from `address` to the end of its section.
    pub fn code_at(&self, address: u64) -> Option<&[u8]> {
        self.code().find_map(|(start, code)| {
            code.get(usize::try_from(address.checked_sub(start)?).ok()?..)
                .filter(|rest| !rest.is_empty())
        })
    }

    /// Whether there are line tables to read, as after compiling with `-g` or `-gline-tables-only`.
    /// Compressed ones (`-gz`) are not read.
    pub fn has_source_lines(&self) -> bool {
        self.line_tables().is_some()
    }

    /// The source lines of `address`: first its own, then each call that it was inlined into.
    /// Empty if the line tables do not cover it.
    pub fn frames(&self, address: u64) -> Vec<Frame> {
        self.line_tables().map(|tables| lock(tables).frames(address)).unwrap_or_default()
    }

    /// Disassembles the instruction at `address` with comgr, AMD's code object manager.
    ///
    /// The copy of comgr that the process already has is preferred; then `LD_LIBRARY_PATH`, the runtime's
    /// folder, `$ROCM_PATH/lib`, the loader's path and `/opt/rocm/lib` are tried.
    pub fn instruction(&self, address: u64) -> Result<Instruction, Error> {
        let code = self.code_at(address).ok_or(Error::NoInstruction(address))?;
        let disassembler = self.disassembler.get_or_init(|| match self.architecture() {
            Some(architecture) => comgr::Disassembler::new(architecture).map(Mutex::new),
            None => Err(format!(
                "the processor with ELF number {:#x} is unknown",
                self.layout.processor
            )),
        });
        let disassembler =
            disassembler.as_ref().map_err(|reason| Error::NoDisassembler(reason.clone()))?;
        lock(disassembler).disassemble(address, code).ok_or(Error::NoInstruction(address))
    }

    fn line_tables(&self) -> Option<&Mutex<lines::LineTables>> {
        let read =
            || lines::LineTables::new(&self.bytes, &self.layout.debug_sections).map(Mutex::new);
        self.lines.get_or_init(read).as_ref()
    }
}

impl fmt::Debug for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Symbols")
            .field("architecture", &self.architecture())
            .field("functions", &self.functions().len())
            .finish_non_exhaustive()
    }
}
