//! The kinds of activity that can be traced, and their operations.

use std::ffi::CStr;

use crate::function::Function;
use crate::generated::kinds::*;
use crate::kind::{Kind, Layer, Operations};

macro_rules! domains {
    ($($(#[doc = $doc:literal])* $name:ident $flag:ident = $number:literal, $kind:ident;)*) => {
        /// One kind of activity. Its number is the C interface's callback tracing kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Domain { $($(#[doc = $doc])* $name = $number,)* }

        bitflags::bitflags! {
            /// A set of [`Domain`]s.
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct Domains: u64 {
                $($(#[doc = $doc])* const $flag = 1 << $number;)*
                /// All four tables of HSA functions.
                const HSA = 0b1111 << 1;
                /// Both tables of HIP functions.
                const HIP = 0b11 << 5;
                /// All that the kernel driver reports.
                const KFD = 0b1_1111_1111 << 48;
            }
        }

        impl Domain {
            #[doc(hidden)]
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// All that is declared of it.
            #[doc(hidden)]
            #[inline]
            pub const fn kind(self) -> &'static Kind {
                match self { $(Self::$name => &$kind,)* }
            }
        }
    };
}

/// Ranges have the arguments of the calls that begin them.
static RANGES: Kind = {
    const fn range(number: usize, call: usize) -> (&'static CStr, &'static Function) {
        let Operations::Events(names) = MARKER_CORE_RANGE_API.operations else { unreachable!() };
        (names[number], MARKER_CORE_API.function(call).unwrap())
    }
    let ranges = const { &[range(0, 0), range(1, 1), range(2, 3), range(3, 5)] };
    let operations = Operations::Ranges(MARKER_CORE_API.api().unwrap(), ranges);
    Kind { operations, ..MARKER_CORE_RANGE_API }
};

/// C gives this kind no operation.
static RETIREMENTS: Kind = Kind {
    operations: Operations::Events(&[CORRELATION_ID_RETIREMENT.name]),
    ..CORRELATION_ID_RETIREMENT
};

/// A kind that C lacks. Its records are numbered as [`Domain::buffer_kind`] says.
const fn own(name: &'static CStr, domain: Domain, operations: &'static [&'static CStr]) -> Kind {
    let (buffer, operations) = (Some(domain.own_buffer_kind()), Operations::Events(operations));
    Kind { name, callback: None, buffer, request: None, operations, ..NONE }
}

#[rustfmt::skip]
static COLLECTIVES: Kind = own(c"COLLECTIVE", Domain::Collective, &[
    c"AllGather", c"AllReduce", c"AllToAll", c"AllToAllv", c"Broadcast", c"Gather", c"Reduce",
    c"ReduceScatter", c"Scatter", c"Send", c"Recv",
]);

static DEVICE_EVENTS: Kind = own(
    c"KFD_DEVICE",
    Domain::KfdDevice,
    &[c"KFD_MEMORY_VIOLATION", c"KFD_THROTTLING", c"KFD_RESET_BEGIN", c"KFD_RESET_END"],
);

domains! {
    /// Functions of HSA's core table.
    HsaCore HSA_CORE = 1, HSA_CORE_API;
    /// Functions of AMD's HSA extension.
    HsaAmd HSA_AMD = 2, HSA_AMD_EXT_API;
    /// Functions of HSA's image extension.
    HsaImage HSA_IMAGE = 3, HSA_IMAGE_EXT_API;
    /// Functions of HSA's finalizer extension.
    HsaFinalizer HSA_FINALIZER = 4, HSA_FINALIZE_EXT_API;
    /// Functions of HIP's runtime interface.
    HipRuntime HIP_RUNTIME = 5, HIP_RUNTIME_API;
    /// Functions that HIP's compiler generates calls to.
    HipCompiler HIP_COMPILER = 6, HIP_COMPILER_API;
    /// ROCTx calls that mark, or begin or end a range.
    Marker MARKER = 7, MARKER_CORE_API;
    /// ROCTx pause and resume.
    MarkerControl MARKER_CONTROL = 8, MARKER_CONTROL_API;
    /// ROCTx calls that name a thread, device or stream.
    MarkerName MARKER_NAME = 9, MARKER_NAME_API;
    /// Code objects and their kernels, loaded and unloaded.
    CodeObject CODE_OBJECT = 10, CODE_OBJECT;
    /// Scratch memory given to queues and taken back.
    Scratch SCRATCH = 11, SCRATCH_MEMORY;
    /// Kernel dispatches.
    Dispatch DISPATCH = 12, KERNEL_DISPATCH;
    /// Asynchronous copies.
    MemoryCopy MEMORY_COPY = 13, MEMORY_COPY;
    /// Functions of RCCL.
    Rccl RCCL = 14, RCCL_API;
    /// What OpenMP's runtime tells a tool: threads, regions, tasks, locks and offloading.
    OpenMp OPENMP = 15, OMPT;
    /// Memory allocated and freed through the runtime.
    Allocation ALLOCATION = 16, MEMORY_ALLOCATION;
    /// A runtime coming up.
    RuntimeInit RUNTIME_INIT = 17, RUNTIME_INITIALIZATION;
    /// Functions of rocDecode.
    RocDecode ROCDECODE = 18, ROCDECODE_API;
    /// Functions of rocJPEG.
    RocJpeg ROCJPEG = 19, ROCJPEG_API;
    /// HIP streams created, destroyed and used.
    HipStream HIP_STREAM = 20, HIP_STREAM;
    /// ROCTx marks, and ranges as a whole, from their beginning to their end.
    MarkerRange MARKER_RANGE = 21, RANGES;
    /// Executable HIP graphs created, destroyed and launched.
    HipGraph HIP_GRAPH = 22, HIP_GRAPH;
    /// The host functions of rocSHMEM that work on a stream.
    RocShmem ROCSHMEM = 23, ROCSHMEM_API;
    /// Functions of hipFile.
    HipFile HIPFILE = 24, HIPFILE_API;
    /// RCCL's collectives, sends and receives, each with its size, communicator and kernels.
    Collective COLLECTIVE = 46, COLLECTIVES;
    /// When a GPU passed a HIP event, or ended its wait for one.
    HipEvent HIP_EVENT = 47, HIP_EVENT;
    /// The start or the end of a migration of pages.
    KfdMigrationEvent KFD_MIGRATION_EVENT = 48, KFD_EVENT_PAGE_MIGRATE;
    /// The start or the end of a GPU's page fault.
    KfdFaultEvent KFD_FAULT_EVENT = 49, KFD_EVENT_PAGE_FAULT;
    /// The process's queues taken off a GPU, or put back.
    KfdQueueEvent KFD_QUEUE_EVENT = 50, KFD_EVENT_QUEUE;
    /// Pages unmapped from a GPU.
    KfdUnmap KFD_UNMAP = 51, KFD_EVENT_UNMAP_FROM_GPU;
    /// Events that the kernel driver has had no room for.
    KfdDropped KFD_DROPPED = 52, KFD_EVENT_DROPPED_EVENTS;
    /// Migrations of pages, each from its start to its end.
    KfdMigration KFD_MIGRATION = 53, KFD_PAGE_MIGRATE;
    /// A GPU's page faults, each from its start to its end.
    KfdFault KFD_FAULT = 54, KFD_PAGE_FAULT;
    /// The times for which the process's queues were off a GPU.
    KfdEviction KFD_EVICTION = 55, KFD_QUEUE;
    /// What befalls a whole GPU: throttling, resets and memory violations.
    KfdDevice KFD_DEVICE = 56, DEVICE_EVENTS;
    /// Correlation ids that no later record will carry. Buffers only.
    Retirement RETIREMENT = 63, RETIREMENTS;
}

impl Domain {
    /// Every operation, in the order of their numbers, which start at 0.
    pub fn operations(self) -> impl ExactSizeIterator<Item = Operation> {
        (0..self.operation_count() as u32).map(move |number| Operation::new(self, number))
    }

    /// The domain that a kind of the C interface is, or holds with arguments, if it is traced.
    #[doc(hidden)]
    pub fn of(kind: &Kind) -> Option<Self> {
        let name = kind.name.to_bytes();
        let name = name.strip_suffix(b"_EXT").unwrap_or(name);
        Self::ALL.iter().copied().find(|domain| domain.kind().name.to_bytes() == name)
    }

    /// Where its calls stand among others, if it is made of calls.
    #[doc(hidden)]
    #[inline]
    pub fn layer(self) -> Option<Layer> {
        self.kind().api().map(|api| api.layer)
    }

    /// Whether its buffered records are those of calls. OpenMP's operations have arguments, but its
    /// records have a layout of their own.
    #[doc(hidden)]
    pub const fn has_call_records(self) -> bool {
        self.kind().api().is_some() && !matches!(self, Self::OpenMp)
    }

    /// The domain of calls or ranges whose buffered records have this `kind`.
    #[doc(hidden)]
    #[inline]
    pub fn of_call_records(kind: u32) -> Option<Self> {
        const BY_KIND: &[Option<Domain>; 64] = &{
            let (mut table, mut rest) = ([None; 64], Domain::ALL);
            while let [domain, later @ ..] = rest {
                if domain.has_call_records() {
                    table[domain.buffer_kind() as usize] = Some(*domain);
                    if let Some(kind) = domain.kind().with_arguments {
                        table[kind as usize] = Some(*domain);
                    }
                }
                rest = later;
            }
            table
        };
        *BY_KIND.get(kind as usize)?
    }

    /// The `kind` of its buffered records. One that C has no records of gets eight numbers past C's.
    #[doc(hidden)]
    #[inline]
    pub const fn buffer_kind(self) -> u32 {
        match self.kind().buffer {
            Some(number) => number,
            None => self.own_buffer_kind(),
        }
    }

    const fn own_buffer_kind(self) -> u32 {
        0x100 + 8 * self as u32
    }

    #[doc(hidden)]
    pub const fn operation_count(self) -> usize {
        self.kind().operation_count()
    }

    /// Where this domain begins in a list of all operations.
    #[doc(hidden)]
    #[inline]
    pub const fn first_index(self) -> usize {
        const BY_NUMBER: &[u16; 64] = &{
            let (mut table, mut position, mut index) = ([0; 64], 0, 0);
            while position < Domain::ALL.len() {
                table[Domain::ALL[position] as usize] = index as u16;
                index += Domain::ALL[position].operation_count();
                position += 1;
            }
            table
        };
        BY_NUMBER[self as usize] as usize
    }
}

impl From<Domain> for Domains {
    #[inline]
    fn from(domain: Domain) -> Self {
        Self::from_bits_retain(1 << domain as u32)
    }
}

impl Domains {
    /// The members of this set.
    pub fn domains(self) -> impl Iterator<Item = Domain> {
        Domain::ALL.iter().copied().filter(move |domain| self.contains((*domain).into()))
    }
}

/// One function, or one kind of event, of a [`Domain`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C)]
pub struct Operation {
    domain: Domain,
    number: u32,
}

impl Operation {
    #[doc(hidden)]
    pub const COUNT: usize = {
        let last = Domain::ALL[Domain::ALL.len() - 1];
        last.first_index() + last.operation_count()
    };

    #[doc(hidden)]
    #[inline]
    pub const fn new(domain: Domain, number: u32) -> Self {
        Self { domain, number }
    }

    /// The domain that it belongs to.
    #[inline]
    pub const fn domain(self) -> Domain {
        self.domain
    }

    /// Its number within the domain, as in the C interface.
    #[inline]
    pub const fn number(self) -> u32 {
        self.number
    }

    /// Its name, as in the C interface.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// Its name, for C.
    pub fn c_name(self) -> &'static CStr {
        self.domain.kind().operation_name(self.number as usize).unwrap_or_default()
    }

    /// The function whose arguments it has.
    #[doc(hidden)]
    pub fn function(self) -> Option<&'static Function> {
        self.domain.kind().function(self.number as usize)
    }

    /// Whether it is OpenMP's work on a device.
    #[doc(hidden)]
    #[inline]
    pub fn is_offloading(self) -> bool {
        self.domain == Domain::OpenMp && self.name().starts_with("omp_target")
    }

    /// Its place in a list of all operations.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.domain.first_index() + self.number as usize
    }
}

crate::debug_as!(Operation, |it| "{}", it.name());

impl Kind {
    /// Every kind that a recording may hold events of: C's buffered ones, and then our own.
    pub fn recorded() -> impl Iterator<Item = &'static Self> {
        BUFFER.iter().copied().chain([&COLLECTIVES, &DEVICE_EVENTS])
    }

    /// The one of those whose `buffer` is `number`.
    #[inline]
    pub fn of_records(number: u32) -> Option<&'static Self> {
        let own = || Self::recorded().find(|kind| kind.buffer == Some(number));
        BUFFER.get(number as usize).copied().or_else(own)
    }
}
