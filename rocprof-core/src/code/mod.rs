//! Code objects and kernels.
//!
//! Their descriptions are kept for the life of the process: records refer to them long after the
//! code is unloaded, and C tools keep pointers to their names.

mod descriptor;
mod inspect;
mod registry;

use std::ffi::CStr;
use std::ops::Range;

pub use registry::code_objects;
pub(crate) use registry::{announce, kernel_at, load, unload};

use crate::record::getters;
use crate::{Agent, AgentId};

/// `rocprofiler_callback_tracing_code_object_load_data_t`.
#[derive(Clone, Copy, Default)]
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
#[derive(Clone, Copy, Default)]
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

/// An ELF file of GPU code, as loaded for one agent.
pub struct CodeObject {
    pub(crate) data: CodeObjectData,
    agent: &'static Agent,
    uri: Box<CStr>,
    kernels: Box<[Kernel]>,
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
    pub fn uri(&self) -> &CStr {
        &self.uri
    }

    /// The addresses that it takes on the GPU.
    pub fn addresses(&self) -> Range<u64> {
        self.data.load_base..self.data.load_base.saturating_add(self.data.load_size)
    }

    /// Its kernels.
    pub fn kernels(&self) -> &[Kernel] {
        &self.kernels
    }
}

impl std::fmt::Debug for CodeObject {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "CodeObject({}, {:?})", self.id(), self.uri)
    }
}

/// A kernel in a loaded code object.
#[derive(Default)]
pub struct Kernel {
    pub(crate) data: KernelData,
    symbol: Box<CStr>,
    name: Box<str>,
}

impl Kernel {
    /// Its name as the compiler wrote it, which for C++ is mangled.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The exact bytes of its descriptor's symbol, which is the name followed by `.kd`.
    pub fn symbol(&self) -> &CStr {
        &self.symbol
    }

    getters! {
        /// Counts from 1, and is never reused.
        id: u64 = data.id;
        /// The code object that holds it.
        code_object_id: u64 = data.code_object_id;
        /// The address of its descriptor, by which dispatch packets name it.
        descriptor_address: u64 = data.descriptor;
        /// The address of its first instruction on the GPU.
        address: u64 = data.address;
        /// The size of its arguments.
        kernarg_bytes: u32 = data.kernarg_bytes;
        /// The alignment of its arguments.
        kernarg_alignment: u32 = data.kernarg_alignment;
        /// Static LDS bytes for each workgroup.
        lds_bytes: u32 = data.lds_bytes;
        /// Static scratch bytes for each work-item.
        scratch_bytes: u32 = data.scratch_bytes;
        /// Scalar registers allocated to a wave.
        sgprs: u32 = data.sgprs;
        /// Ordinary vector registers allocated to a work-item.
        arch_vgprs: u32 = data.arch_vgprs;
        /// Accumulation registers allocated to a work-item.
        accum_vgprs: u32 = data.accum_vgprs;
    }
}

impl std::fmt::Debug for Kernel {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Kernel({}, {:?})", self.id(), self.name)
    }
}
