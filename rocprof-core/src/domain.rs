//! The kinds of activity that can be traced, and their operations.

use std::ffi::CStr;
use std::fmt;

use crate::api::{self, Function};
use crate::{Error, Result};

macro_rules! domains {
    ($($(#[doc = $doc:literal])* $name:ident $flag:ident = $number:literal, $buffer_kind:expr, $operations:expr;)*) => {
        /// One kind of activity. Its number is the C interface's callback tracing kind.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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
            }
        }

        impl Domain {
            pub(crate) const ALL: &[Self] = &[$(Self::$name),*];

            /// The `kind` of this domain's buffered records.
            #[inline]
            pub(crate) const fn buffer_kind(self) -> u32 {
                match self { $(Self::$name => $buffer_kind,)* }
            }

            /// Names by number, for a domain that is not a table of functions.
            const fn named_operations(self) -> &'static [&'static CStr] {
                match self { $(Self::$name => $operations,)* }
            }
        }
    };
}

domains! {
    /// Functions of HSA's core table.
    HsaCore HSA_CORE = 1, 1, &[];
    /// Functions of AMD's HSA extension.
    HsaAmd HSA_AMD = 2, 2, &[];
    /// Functions of HSA's image extension.
    HsaImage HSA_IMAGE = 3, 3, &[];
    /// Functions of HSA's finalizer extension.
    HsaFinalizer HSA_FINALIZER = 4, 4, &[];
    /// Functions of HIP's runtime interface.
    HipRuntime HIP_RUNTIME = 5, 5, &[];
    /// Functions that HIP's compiler generates calls to.
    HipCompiler HIP_COMPILER = 6, 6, &[];
    /// ROCTx calls that mark, or begin or end a range.
    Marker MARKER = 7, 7, &[];
    /// ROCTx pause and resume.
    MarkerControl MARKER_CONTROL = 8, 8, &[];
    /// ROCTx calls that name a thread, device or stream.
    MarkerName MARKER_NAME = 9, 9, &[];
    /// Code objects and their kernels, loaded and unloaded.
    CodeObject CODE_OBJECT = 10, 0x100, &[
        c"CODE_OBJECT_NONE", c"CODE_OBJECT_LOAD", c"CODE_OBJECT_DEVICE_KERNEL_SYMBOL_REGISTER",
        c"CODE_OBJECT_HOST_KERNEL_SYMBOL_REGISTER",
    ];
    /// Scratch memory given to queues and taken back.
    Scratch SCRATCH = 11, 12, &[
        c"SCRATCH_MEMORY_NONE", c"SCRATCH_MEMORY_ALLOC", c"SCRATCH_MEMORY_FREE", c"SCRATCH_MEMORY_ASYNC_RECLAIM",
    ];
    /// Kernel dispatches.
    Dispatch DISPATCH = 12, 11, &[c"KERNEL_DISPATCH_NONE", c"KERNEL_DISPATCH_ENQUEUE", c"KERNEL_DISPATCH_COMPLETE"];
    /// Asynchronous copies.
    MemoryCopy MEMORY_COPY = 13, 10, &[
        c"MEMORY_COPY_NONE", c"MEMORY_COPY_HOST_TO_HOST", c"MEMORY_COPY_HOST_TO_DEVICE",
        c"MEMORY_COPY_DEVICE_TO_HOST", c"MEMORY_COPY_DEVICE_TO_DEVICE",
    ];
    /// Memory allocated and freed through the runtime.
    Allocation ALLOCATION = 16, 16, &[
        c"MEMORY_ALLOCATION_NONE", c"MEMORY_ALLOCATION_ALLOCATE", c"MEMORY_ALLOCATION_VMEM_ALLOCATE",
        c"MEMORY_ALLOCATION_FREE", c"MEMORY_ALLOCATION_VMEM_FREE",
    ];
    /// A runtime coming up.
    RuntimeInit RUNTIME_INIT = 17, 17, &[
        c"RUNTIME_INITIALIZATION_NONE", c"RUNTIME_INITIALIZATION_HSA", c"RUNTIME_INITIALIZATION_HIP",
        c"RUNTIME_INITIALIZATION_MARKER", c"RUNTIME_INITIALIZATION_RCCL", c"RUNTIME_INITIALIZATION_ROCDECODE",
        c"RUNTIME_INITIALIZATION_ROCJPEG",
    ];
    /// HIP streams created, destroyed and used.
    HipStream HIP_STREAM = 20, 20, &[c"HIP_STREAM_NONE", c"HIP_STREAM_CREATE", c"HIP_STREAM_DESTROY", c"HIP_STREAM_SET"];
    /// ROCTx marks, and ranges as a whole, from their beginning to their end.
    MarkerRange MARKER_RANGE = 21, 32, &[c"roctxMarkA", c"roctxThreadRangeA", c"roctxProcessRangeA", c"roctxGetThreadId"];
    /// Correlation ids that no later record will carry. Buffers only.
    Retirement RETIREMENT = 63, 13, &[c"CORRELATION_ID_RETIREMENT"];
}

impl Domain {
    /// Every operation, in the order of their numbers, which start at 0.
    pub fn operations(self) -> impl ExactSizeIterator<Item = Operation> {
        (0..self.operation_count() as u32).map(move |number| Operation::new(self, number))
    }

    /// The operation with this name, such as `hipLaunchKernel`.
    pub fn operation(self, name: &str) -> Result<Operation> {
        let found = self.operations().find(|operation| operation.name() == name);
        found.ok_or_else(|| Error::UnknownOperation { domain: self, operation: name.to_owned() })
    }

    /// The operation with this number.
    pub fn operation_at(self, number: u32) -> Result<Operation> {
        let found =
            ((number as usize) < self.operation_count()).then_some(Operation::new(self, number));
        found.ok_or_else(|| Error::UnknownOperation { domain: self, operation: number.to_string() })
    }

    pub(crate) fn is_marker(self) -> bool {
        matches!(self, Self::Marker | Self::MarkerControl | Self::MarkerName | Self::MarkerRange)
    }

    pub(crate) fn has_arguments(self) -> bool {
        api::function_count(self) > 0 || self == Self::MarkerRange
    }

    pub(crate) const fn operation_count(self) -> usize {
        api::function_count(self) + self.named_operations().len()
    }

    /// Where this domain begins in a list of all operations.
    #[inline]
    pub(crate) const fn first_index(self) -> usize {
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
    pub(crate) const COUNT: usize = Domain::Retirement.first_index() + 1;

    pub(crate) const fn new(domain: Domain, number: u32) -> Self {
        Self { domain, number }
    }

    /// The domain that it belongs to.
    pub const fn domain(self) -> Domain {
        self.domain
    }

    /// Its number within the domain, as in the C interface.
    pub const fn number(self) -> u32 {
        self.number
    }

    /// Its name, as in the C interface.
    pub fn name(self) -> &'static str {
        self.c_name().to_str().unwrap_or_default()
    }

    /// Its name, for C.
    pub fn c_name(self) -> &'static CStr {
        let named = || self.domain.named_operations().get(self.number as usize).copied();
        self.function().map(Function::name).or_else(named).unwrap_or_default()
    }

    pub(crate) fn function(self) -> Option<&'static Function> {
        api::functions(self.domain).get(self.number as usize)
    }

    pub(crate) const fn index(self) -> usize {
        self.domain.first_index() + self.number as usize
    }
}

impl fmt::Debug for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}
