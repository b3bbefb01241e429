//! Code objects and kernels.
//!
//! Records refer to them long after the code is unloaded, so both are plain values. They point only
//! at what is the same wherever and whenever the code is loaded, of which one copy is kept.

pub(crate) mod descriptor;

use std::ffi::CStr;
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use descriptor::Registers;
use rocprof_os::intern::Interner;
use rocprof_schema::layout::CLayout;
use rocprof_schema::{c_struct, getters};

use crate::agent::{Agent, AgentId};

c_struct! {
    pub(crate) struct CodeObjectData = callback_tracing_code_object_load_data_t {
        size: u64 = size,
        id: u64 = code_object_id,
        agent: AgentId = agent_id,
        hsa_agent: u64 = hsa_agent,
        uri: usize = uri,
        load_base: u64 = load_base,
        load_size: u64 = load_size,
        load_delta: i64 = load_delta,
        storage_type: u64 = storage_type,
        // A descriptor, or an address and a size.
        storage: [u64; 2] = memory_base,
    }

    pub(crate) struct KernelData = callback_tracing_code_object_kernel_symbol_register_data_t {
        size: u64 = size,
        id: u64 = kernel_id,
        code_object_id: u64 = code_object_id,
        symbol: usize = kernel_name,
        descriptor: u64 = kernel_object,
        kernarg_bytes: u32 = kernarg_segment_size,
        kernarg_alignment: u32 = kernarg_segment_alignment,
        lds_bytes: u32 = group_segment_size,
        scratch_bytes: u32 = private_segment_size,
        sgprs: u32 = sgpr_count,
        arch_vgprs: u32 = arch_vgpr_count,
        accum_vgprs: u32 = accum_vgpr_count,
        padding: u32,
        entry_offset: i64 = kernel_code_entry_byte_offset,
        address: u64 = kernel_address,
    }
}

/// What a code object says of one kernel.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symbol {
    pub(crate) text: &'static CStr,
    pub(crate) name: &'static str,
    /// From the code object's first address to the descriptor.
    pub(crate) offset: u64,
    /// From the descriptor to the first instruction.
    pub(crate) entry_offset: i64,
    pub(crate) kernarg_bytes: u32,
    pub(crate) kernarg_alignment: u32,
    pub(crate) lds_bytes: u32,
    pub(crate) scratch_bytes: u32,
    pub(crate) registers: Registers,
}

/// An ELF file of GPU code, as loaded for one agent. It can be kept after the code is unloaded.
#[derive(Clone, Copy)]
pub struct CodeObject {
    pub(crate) data: CodeObjectData,
    pub(crate) agent: &'static Agent,
    pub(crate) uri: &'static CStr,
    pub(crate) symbols: &'static [Symbol],
    pub(crate) first_kernel_id: u64,
}

pub(crate) fn name_of(symbol: &'static CStr) -> &'static str {
    static MENDED: Interner<str> = Interner::new();
    let text = symbol.to_str().unwrap_or_else(|_| MENDED.keep(&symbol.to_string_lossy()));
    text.strip_suffix(".kd").unwrap_or(text)
}

impl CodeObject {
    /// Gives it and its kernels their ids.
    pub(crate) fn new(
        data: CodeObjectData,
        agent: &'static Agent,
        uri: &'static CStr,
        mut symbols: Vec<Symbol>,
    ) -> Self {
        static NEXT_OBJECT: AtomicU64 = AtomicU64::new(1);
        static NEXT_KERNEL: AtomicU64 = AtomicU64::new(1);
        static SYMBOLS: Interner<[Symbol]> = Interner::new();
        // The loader's order differs between agents.
        symbols.sort_by_key(|symbol| (symbol.offset, symbol.text));
        let id = NEXT_OBJECT.fetch_add(1, Relaxed);
        let first_kernel_id = NEXT_KERNEL.fetch_add(symbols.len() as u64, Relaxed);
        let data = CodeObjectData { id, agent: agent.id(), uri: uri.as_ptr() as usize, ..data };
        Self { data, agent, uri, symbols: SYMBOLS.keep(&symbols), first_kernel_id }
    }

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

rocprof_schema::debug_as!(CodeObject, |it| "CodeObject({}, {:?})", it.id(), it.uri);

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
    pub(crate) fn unseen() -> Self {
        static NAMELESS: LazyLock<Symbol> = LazyLock::new(Symbol::default);
        Self { symbol: &NAMELESS, id: 0, code_object_id: 0, descriptor: 0 }
    }

    pub(crate) fn for_c(&self) -> KernelData {
        KernelData {
            size: KernelData::C_SIZE,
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

rocprof_schema::debug_as!(Kernel, |it| "Kernel({}, {:?})", it.id(), it.name());
