//! Records of things that happened. Times are `CLOCK_BOOTTIME` nanoseconds, and text is the
//! program's own bytes. Enums are numbered as in the rocprofiler-sdk C ABI where it has them.

use crate::wire::{enums, structs};

structs! {
    /// A call of a runtime's function.
    pub struct ApiCall<'a> {
        /// The API.
        pub domain: ApiDomain,
        /// The function, which an [`Operation`](crate::Operation) names.
        pub operation: u16,
        /// The calling thread.
        pub thread: u32,
        /// Its id, which the GPU work that it launched shares.
        pub correlation: u64,
        /// The id of the call or range that it was made in, or 0.
        pub ancestor: u64,
        /// When it was entered.
        pub start: u64,
        /// When it returned.
        pub end: u64,
        /// Its arguments and result, if they were asked for.
        pub details: Option<CallDetails<'a>>,
    }

    /// What went into a call and what came out.
    pub struct CallDetails<'a> {
        /// The returned value.
        pub result: u64,
        /// The HIP stream that it worked on, if any. The default stream is 0.
        pub stream: Option<u64>,
        /// The arguments, in order.
        pub arguments: Vec<Argument<'a>>,
    }

    /// An argument, turned into text while the call was in progress.
    pub struct Argument<'a> {
        /// Its C type.
        pub type_name: &'a [u8],
        /// Its name.
        pub name: &'a [u8],
        /// Its value.
        pub value: &'a [u8],
    }

    /// More about a HIP call. Up to two come before its [`ApiCall`], and what one does not tell is 0.
    /// One whose id is 0 only says that the recording has them.
    #[derive(Copy)]
    pub struct CallFacts {
        /// The call's id.
        pub correlation: u64,
        /// When they were noted.
        pub time: u64,
        /// The `hipError_t` with which it failed.
        pub status: u32,
        /// The [`Stack`](crate::Stack) that made it.
        pub stack: u64,
        /// Of the memory that it took or freed, or of its pageable side.
        pub address: u64,
        /// How much it took or copied.
        pub bytes: u64,
        /// Whether it copied to or from host memory that is not pinned.
        pub is_pageable: bool,
    }

    /// A ROCTx mark or finished range.
    pub struct Marker<'a> {
        /// Which of them it is.
        pub kind: MarkerKind,
        /// The thread that began it.
        pub thread: u32,
        /// Its id.
        pub correlation: u64,
        /// The id of the call or range that it began in, or 0.
        pub ancestor: u64,
        /// When it began.
        pub start: u64,
        /// When it ended; for a mark, the same.
        pub end: u64,
        /// The program's text.
        pub message: &'a [u8],
    }

    /// What work for a GPU has in common: who asked for it, and when it ran.
    #[derive(Copy)]
    pub struct Activity {
        /// The thread that asked for it.
        pub thread: u32,
        /// The id of the call that asked for it.
        pub correlation: u64,
        /// The HIP stream, or 0.
        pub stream: u64,
        /// When it began.
        pub start: u64,
        /// When it ended.
        pub end: u64,
    }

    /// A finished kernel.
    pub struct Dispatch<'a> {
        /// Who launched it, and when it ran.
        pub activity: Activity,
        /// Its number in the process.
        pub id: u64,
        /// The GPU.
        pub agent: u64,
        /// The HSA queue.
        pub queue: u64,
        /// The [`Kernel`](crate::Kernel).
        pub kernel: u64,
        /// Work-items in the grid.
        pub grid: [u32; 3],
        /// Work-items in a workgroup.
        pub workgroup: [u32; 3],
        /// LDS bytes for each workgroup.
        pub lds_size: u32,
        /// Scratch bytes for each work-item.
        pub scratch_size: u32,
        /// The innermost ROCTx range at its launch; empty if none, or not asked for.
        pub region: &'a [u8],
    }

    /// Says that a HIP graph launched a kernel. It comes shortly before that [`Dispatch`].
    #[derive(Copy)]
    pub struct GraphNode {
        /// The dispatch's id.
        pub dispatch: u64,
        /// The executable graph's id, from 1.
        pub graph: u64,
        /// How many kernels that launch of the graph had launched before.
        pub node: u64,
    }

    /// A finished copy.
    pub struct MemoryCopy {
        /// Who asked for it, and when it ran.
        pub activity: Activity,
        /// Between which kinds of memory.
        pub direction: CopyDirection,
        /// The agent copied from.
        pub source_agent: u64,
        /// The agent copied to.
        pub destination_agent: u64,
        /// The address copied from.
        pub source_address: u64,
        /// The address copied to.
        pub destination_address: u64,
        /// The size.
        pub bytes: u64,
    }

    /// Memory allocated or freed.
    pub struct Allocation {
        /// Who asked for it, and how long it took.
        pub activity: Activity,
        /// What was done.
        pub operation: AllocationOperation,
        /// The memory's agent, or 0.
        pub agent: u64,
        /// The memory's address.
        pub address: u64,
        /// The size; may be 0 for a release.
        pub bytes: u64,
    }

    /// A change in a queue's scratch memory.
    pub struct Scratch {
        /// Who caused it, and how long it took.
        pub activity: Activity,
        /// What was done.
        pub operation: ScratchOperation,
        /// The GPU.
        pub agent: u64,
        /// The HSA queue.
        pub queue: u64,
        /// The runtime's flags: 1 for one use only, 2 for the alternative pool.
        pub flags: u32,
        /// The size; may be 0 for a release.
        pub bytes: u64,
    }

    /// The counters of one dispatch. It needs no [`Dispatch`] record beside it.
    pub struct DispatchCounters<'a> {
        /// The counted dispatch.
        pub dispatch: Dispatch<'a>,
        /// Every instance of every counter.
        pub values: Vec<CounterValue>,
    }

    /// The value of one instance of a counter.
    #[derive(Copy)]
    pub struct CounterValue {
        /// The [`Counter`](crate::Counter).
        pub counter: u64,
        /// Its position among the counter's dimensions, the last varying fastest.
        pub instance: u32,
        /// The value.
        pub value: f64,
    }

    /// Where one wave was at one instant.
    pub struct PcSample {
        /// When.
        pub time: u64,
        /// The wave's code object, or 0 if the address is in none.
        pub code_object: u64,
        /// The ELF address in that code object, else the raw address.
        pub offset: u64,
        /// The active lanes.
        pub exec_mask: u64,
        /// The wave's dispatch, or 0.
        pub dispatch: u64,
        /// The id of the call that launched the dispatch, or 0.
        pub correlation: u64,
        /// The wave's workgroup.
        pub workgroup: [u32; 3],
        /// The wave's position in its workgroup.
        pub wave_in_group: u8,
        /// The hardware that ran it.
        pub hardware: HardwareId,
        /// What stochastic sampling adds; `None` for a host-trap sample.
        pub stochastic: Option<Stochastic>,
    }

    /// A wave's place in the GPU.
    #[derive(Copy)]
    pub struct HardwareId {
        /// The XCC.
        pub chiplet: u8,
        /// The wave slot.
        pub wave: u8,
        /// The SIMD.
        pub simd: u8,
        /// The command processor's pipe.
        pub pipe: u8,
        /// The compute unit, or workgroup processor on RDNA.
        pub compute_unit: u8,
        /// The shader array.
        pub shader_array: u8,
        /// The shader engine.
        pub shader_engine: u8,
        /// The workgroup slot.
        pub workgroup: u8,
        /// The virtual memory context.
        pub vm: u8,
        /// The hardware queue.
        pub queue: u8,
        /// The micro engine.
        pub micro_engine: u8,
    }

    /// What a sampled wave was doing.
    #[derive(Copy)]
    pub struct Stochastic {
        /// Whether it issued its instruction in that cycle.
        pub issued: bool,
        /// A `rocprofiler_pc_sampling_instruction_type_t`.
        pub instruction_type: u8,
        /// A `rocprofiler_pc_sampling_instruction_not_issued_reason_t`.
        pub stall_reason: u8,
        /// Waves on its compute unit.
        pub wave_count: u32,
        /// The pipes that issued. From bit 0: VALU, matrix, LDS, LDS direct, scalar, texture,
        /// flat, export, miscellaneous, branch and message.
        pub pipes_issued: u16,
        /// The pipes that stalled, in the same order.
        pub pipes_stalled: u16,
        /// Whether two VALU instructions issued together.
        pub dual_issue: bool,
        /// Outstanding load, store, BVH, sample, LDS and scalar-memory instructions, on gfx12.
        pub memory_counters: Option<[u8; 6]>,
    }

    /// A call or an event of any kind that has no record of its own.
    pub struct OtherEvent<'a> {
        /// Its `rocprofiler_buffer_tracing_kind_t`; from 256 on, a kind that C lacks.
        pub kind: u16,
        /// Its operation, numbered as in the C ABI.
        pub operation: u16,
        /// Who caused it, and when it happened.
        pub activity: Activity,
        /// The id of the call or range that it began in, or 0.
        pub ancestor: u64,
        /// A call's arguments and result, if they were asked for.
        pub details: Option<CallDetails<'a>>,
        /// What else its kind has. All events of a kind have the same fields.
        pub fields: Vec<Field<'a>>,
    }

    /// A named number of an [`OtherEvent`].
    pub struct Field<'a> {
        /// In lower case, with underscores.
        pub name: &'a [u8],
        /// What the value is.
        pub meaning: Meaning,
        /// The value.
        pub value: u64,
    }
}

enums! {
    /// An API, numbered as `rocprofiler_buffer_tracing_kind_t`.
    pub enum ApiDomain {
        /// HSA's core.
        #[default]
        HsaCore = 1,
        /// AMD's extensions to HSA.
        HsaAmd = 2,
        /// HSA's image extension.
        HsaImage = 3,
        /// HSA's finalizer extension.
        HsaFinalizer = 4,
        /// The HIP runtime.
        HipRuntime = 5,
        /// Calls that the HIP compiler generates.
        HipCompiler = 6,
        /// ROCTx's pause and resume.
        MarkerControl = 8,
        /// ROCTx's naming functions.
        MarkerName = 9,
    }

    /// The kind of a [`Marker`].
    pub enum MarkerKind {
        /// An instant.
        Mark = 0,
        /// From a push to its pop. These nest within a thread.
        #[default]
        ThreadRange = 1,
        /// From a start to its stop. These may overlap, and end on another thread.
        ProcessRange = 2,
    }

    /// The kinds of memory that a copy is between.
    pub enum CopyDirection {
        /// Not known.
        #[default]
        Unknown = 0,
        /// Host to host.
        HostToHost = 1,
        /// Host to device.
        HostToDevice = 2,
        /// Device to host.
        DeviceToHost = 3,
        /// Device to device.
        DeviceToDevice = 4,
    }

    /// What an [`Allocation`] did.
    pub enum AllocationOperation {
        /// Allocated from a pool or region.
        #[default]
        Allocate = 1,
        /// Created a virtual memory handle.
        VirtualAllocate = 2,
        /// Freed.
        Free = 3,
        /// Released a virtual memory handle.
        VirtualFree = 4,
    }

    /// What a [`Scratch`] event did.
    pub enum ScratchOperation {
        /// Allocated.
        #[default]
        Allocate = 1,
        /// Freed.
        Free = 2,
        /// Reclaimed from an idle queue.
        Reclaim = 3,
    }

    /// What the value of a [`Field`] is.
    pub enum Meaning {
        /// A number.
        #[default]
        Unsigned = 0,
        /// The bits of an `i64`.
        Signed = 1,
        /// An address.
        Address = 2,
        /// The id of an agent, or 0.
        Agent = 3,
    }
}
