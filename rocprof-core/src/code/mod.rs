//! Code objects and kernels.
//!
//! Records refer to them long after the code is unloaded, so both are plain values. They point only
//! at what is the same wherever and whenever the code is loaded, of which one copy is kept.

mod descriptor;
mod inspect;
mod registry;

use std::ffi::CStr;
use std::ops::Range;
use std::sync::LazyLock;

pub use registry::code_objects;
pub(crate) use registry::{announce, forget_context, is_kernel, kernel_at, load, unload};

use crate::record::getters;
use crate::{Agent, AgentId};
use descriptor::Registers;

/// `rocprofiler_callback_tracing_code_object_load_data_t`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct CodeObjectData {
    size: u64,
    id: u64,
    agent: AgentId,
    hsa_agent: u64,
    uri: usize,
    load_base: u64,
    load_size: u64,
    load_delta: i64,
    storage_type: u64,
    /// A descriptor, or an address and a size.
    storage: [u64; 2],
}

/// `rocprofiler_callback_tracing_code_object_kernel_symbol_register_data_t`.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct KernelData {
    size: u64,
    id: u64,
    code_object_id: u64,
    symbol: usize,
    descriptor: u64,
    kernarg_bytes: u32,
    kernarg_alignment: u32,
    lds_bytes: u32,
    scratch_bytes: u32,
    sgprs: u32,
    arch_vgprs: u32,
    accum_vgprs: u32,
    padding: u32,
    entry_offset: i64,
    address: u64,
}

static_assertions::assert_eq_size!(CodeObjectData, KernelData, [u8; 88]);

/// What a code object says of one kernel.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Symbol {
    text: &'static CStr,
    name: &'static str,
    /// From the code object's first address to the descriptor.
    offset: u64,
    /// From the descriptor to the first instruction.
    entry_offset: i64,
    kernarg_bytes: u32,
    kernarg_alignment: u32,
    lds_bytes: u32,
    scratch_bytes: u32,
    registers: Registers,
}

/// An ELF file of GPU code, as loaded for one agent. It can be kept after the code is unloaded.
#[derive(Clone, Copy)]
pub struct CodeObject {
    data: CodeObjectData,
    agent: &'static Agent,
    uri: &'static CStr,
    symbols: &'static [Symbol],
    first_kernel_id: u64,
}

impl CodeObject {
    getters! {
        /// Counts from 1, and is never reused.
        id: u64 = data.id;
        /// The GPU that it is loaded for.
        agent: &'static Agent = agent;
        /// What to add to an address in the ELF file to get the address on the GPU.
        load_delta: i64 = data.load_delta;
    }

    /// Where the runtime read it from: `file://PATH` or `memory://PID`, with an offset and a size.
    pub fn uri(&self) -> &'static CStr {
        self.uri
    }

    /// The addresses that it takes on the GPU.
    pub fn addresses(&self) -> Range<u64> {
        self.data.load_base..self.data.load_base.saturating_add(self.data.load_size)
    }

    /// Its kernels, in the order of their descriptors' addresses.
    pub fn kernels(&self) -> impl ExactSizeIterator<Item = Kernel> + use<> {
        let Self { data: CodeObjectData { id, load_base, .. }, first_kernel_id, .. } = *self;
        self.symbols.iter().enumerate().map(move |(position, symbol)| Kernel {
            symbol,
            id: first_kernel_id + position as u64,
            code_object_id: id,
            descriptor: load_base + symbol.offset,
        })
    }

    pub(crate) fn for_c(&self) -> CodeObjectData {
        self.data
    }
}

impl std::fmt::Debug for CodeObject {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "CodeObject({}, {:?})", self.id(), self.uri)
    }
}

/// A kernel in a code object. It can be kept after the code is unloaded.
#[derive(Clone, Copy)]
pub struct Kernel {
    symbol: &'static Symbol,
    id: u64,
    code_object_id: u64,
    descriptor: u64,
}

impl Kernel {
    /// Its name as the compiler wrote it, which for C++ is mangled.
    pub fn name(&self) -> &'static str {
        self.symbol.name
    }

    /// The exact bytes of its descriptor's symbol, which is the name followed by `.kd`.
    pub fn symbol(&self) -> &'static CStr {
        self.symbol.text
    }

    /// The address of its first instruction on the GPU.
    pub fn address(&self) -> u64 {
        self.descriptor.wrapping_add_signed(self.symbol.entry_offset)
    }

    getters! {
        /// Counts from 1, and is never reused.
        id: u64 = id;
        /// The code object that holds it.
        code_object_id: u64 = code_object_id;
        /// The address of its descriptor, by which dispatch packets name it.
        descriptor_address: u64 = descriptor;
        /// The size of its arguments.
        kernarg_bytes: u32 = symbol.kernarg_bytes;
        /// The alignment of its arguments.
        kernarg_alignment: u32 = symbol.kernarg_alignment;
        /// Static LDS bytes for each workgroup.
        lds_bytes: u32 = symbol.lds_bytes;
        /// Static scratch bytes for each work-item.
        scratch_bytes: u32 = symbol.scratch_bytes;
        /// Scalar registers allocated to a wave.
        sgprs: u32 = symbol.registers.sgprs;
        /// Ordinary vector registers allocated to a work-item.
        arch_vgprs: u32 = symbol.registers.arch_vgprs;
        /// Accumulation registers allocated to a work-item.
        accum_vgprs: u32 = symbol.registers.accum_vgprs;
    }

    /// Stands for a kernel whose loading was not seen.
    fn unseen() -> Self {
        static NAMELESS: LazyLock<Symbol> = LazyLock::new(Symbol::default);
        Self { symbol: &NAMELESS, id: 0, code_object_id: 0, descriptor: 0 }
    }

    pub(crate) fn for_c(&self) -> KernelData {
        KernelData {
            size: size_of::<KernelData>() as u64,
            id: self.id,
            code_object_id: self.code_object_id,
            symbol: self.symbol().as_ptr() as usize,
            descriptor: self.descriptor,
            kernarg_bytes: self.kernarg_bytes(),
            kernarg_alignment: self.kernarg_alignment(),
            lds_bytes: self.lds_bytes(),
            scratch_bytes: self.scratch_bytes(),
            sgprs: self.sgprs(),
            arch_vgprs: self.arch_vgprs(),
            accum_vgprs: self.accum_vgprs(),
            padding: 0,
            entry_offset: self.symbol.entry_offset,
            address: self.address(),
        }
    }
}

impl std::fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Kernel({}, {:?})", self.id(), self.name())
    }
}
