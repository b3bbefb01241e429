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
    /// Memory allocated and freed through the runtime.
    Allocation ALLOCATION = 16, MEMORY_ALLOCATION;
    /// A runtime coming up.
    RuntimeInit RUNTIME_INIT = 17, RUNTIME_INITIALIZATION;
    /// HIP streams created, destroyed and used.
    HipStream HIP_STREAM = 20, HIP_STREAM;
    /// ROCTx marks, and ranges as a whole, from their beginning to their end.
    MarkerRange MARKER_RANGE = 21, RANGES;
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

    /// The domain of calls or ranges whose buffered records have this `kind`.
    #[doc(hidden)]
    #[inline]
    pub fn of_call_records(kind: u32) -> Option<Self> {
        const BY_KIND: &[Option<Domain>; 64] = &{
            let (mut table, mut rest) = ([None; 64], Domain::ALL);
            while let [domain, later @ ..] = rest {
                if domain.kind().api().is_some() {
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
            None => 0x100 + 8 * self as u32,
        }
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

    /// Its place in a list of all operations.
    #[doc(hidden)]
    #[inline]
    pub const fn index(self) -> usize {
        self.domain.first_index() + self.number as usize
    }
}

crate::debug_as!(Operation, |it| "{}", it.name());
