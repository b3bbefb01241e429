//! The kinds of activity that can be traced, and their operations.

use std::ffi::CStr;
use std::fmt;

use crate::function::{Function, describe};
use crate::kind::Operations::{Calls, Events, Ranges};
use crate::kind::{Api, Kind, Layer};
use crate::operation::*;
use crate::{Error, Result};

macro_rules! domains {
    ($($(#[doc = $doc:literal])* $name:ident $flag:ident = $number:literal, $kind:expr;)*) => {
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
                match self { $(Self::$name => {
                    static KIND: Kind = Kind { domain: Some(Domain::$name), ..$kind };
                    &KIND
                })* }
            }
        }
    };
}

static HSA: Api = api("HSA", "HSA_API", [192, 8], Layer::Foundation);
static HIP: Api = api("HIP", "HIP_API", [88, 24], Layer::Runtime);
static ROCTX: Api = api("ROCTx", "MARKER_API", [16, 8], Layer::Annotation);

const fn api(title: &'static str, name: &'static str, bytes: [usize; 2], layer: Layer) -> Api {
    Api { title, name, argument_bytes: bytes[0], result_bytes: bytes[1], layer }
}

const MARKERS: &[Function] = crate::marker_core_functions!(describe);
const RANGES: &[(&CStr, &Function)] = &[
    (c"roctxMarkA", &MARKERS[0]),
    (c"roctxThreadRangeA", &MARKERS[1]),
    (c"roctxProcessRangeA", &MARKERS[3]),
    (c"roctxGetThreadId", &MARKERS[5]),
];

domains! {
    /// Functions of HSA's core table.
    HsaCore HSA_CORE = 1, Kind::new(c"HSA_CORE_API", Calls(&HSA, crate::hsa_core_functions!(describe)))
        .callback(1).buffer(1).request(1);
    /// Functions of AMD's HSA extension.
    HsaAmd HSA_AMD = 2, Kind::new(c"HSA_AMD_EXT_API", Calls(&HSA, crate::hsa_amd_functions!(describe)))
        .callback(2).buffer(2).request(2);
    /// Functions of HSA's image extension.
    HsaImage HSA_IMAGE = 3, Kind::new(c"HSA_IMAGE_EXT_API", Calls(&HSA, crate::hsa_image_functions!(describe)))
        .callback(3).buffer(3).request(3);
    /// Functions of HSA's finalizer extension.
    HsaFinalizer HSA_FINALIZER = 4, Kind::new(c"HSA_FINALIZE_EXT_API", Calls(&HSA, crate::hsa_finalizer_functions!(describe)))
        .callback(4).buffer(4).request(4);
    /// Functions of HIP's runtime interface.
    HipRuntime HIP_RUNTIME = 5, Kind::new(c"HIP_RUNTIME_API", Calls(&HIP, crate::hip_runtime_functions!(describe)))
        .callback(5).buffer(5).with_arguments(21).request(5);
    /// Functions that HIP's compiler generates calls to.
    HipCompiler HIP_COMPILER = 6, Kind::new(c"HIP_COMPILER_API", Calls(&HIP, crate::hip_compiler_functions!(describe)))
        .callback(6).buffer(6).with_arguments(22).request(6);
    /// ROCTx calls that mark, or begin or end a range.
    Marker MARKER = 7, Kind::new(c"MARKER_CORE_API", Calls(&ROCTX, MARKERS))
        .callback(7).buffer(7).request(7);
    /// ROCTx pause and resume.
    MarkerControl MARKER_CONTROL = 8, Kind::new(c"MARKER_CONTROL_API", Calls(&ROCTX, crate::marker_control_functions!(describe)))
        .callback(8).buffer(8).request(8);
    /// ROCTx calls that name a thread, device or stream.
    MarkerName MARKER_NAME = 9, Kind::new(c"MARKER_NAME_API", Calls(&ROCTX, crate::marker_name_functions!(describe)))
        .callback(9).buffer(9).request(9);
    /// Code objects and their kernels, loaded and unloaded.
    CodeObject CODE_OBJECT = 10, Kind::new(c"CODE_OBJECT", Events(CodeObjectOperation::NAMES))
        .callback(10);
    /// Scratch memory given to queues and taken back.
    Scratch SCRATCH = 11, Kind::new(c"SCRATCH_MEMORY", Events(ScratchOperation::NAMES))
        .callback(11).buffer(12).request(12);
    /// Kernel dispatches.
    Dispatch DISPATCH = 12, Kind::new(c"KERNEL_DISPATCH", Events(DispatchOperation::NAMES))
        .callback(12).buffer(11).request(11);
    /// Asynchronous copies.
    MemoryCopy MEMORY_COPY = 13, Kind::new(c"MEMORY_COPY", Events(CopyDirection::NAMES))
        .callback(13).buffer(10).request(10);
    /// Memory allocated and freed through the runtime.
    Allocation ALLOCATION = 16, Kind::new(c"MEMORY_ALLOCATION", Events(AllocationOperation::NAMES))
        .callback(16).buffer(16).request(15);
    /// A runtime coming up.
    RuntimeInit RUNTIME_INIT = 17, Kind::new(c"RUNTIME_INITIALIZATION", Events(RuntimeName::NAMES))
        .callback(17).buffer(17);
    /// HIP streams created, destroyed and used.
    HipStream HIP_STREAM = 20, Kind::new(c"HIP_STREAM", Events(StreamOperation::NAMES))
        .callback(20).buffer(20);
    /// ROCTx marks, and ranges as a whole, from their beginning to their end.
    MarkerRange MARKER_RANGE = 21, Kind::new(c"MARKER_CORE_RANGE_API", Ranges(&ROCTX, RANGES))
        .callback(21).buffer(32).request(18);
    /// Correlation ids that no later record will carry. Buffers only.
    Retirement RETIREMENT = 63, Kind::new(c"CORRELATION_ID_RETIREMENT", Events(&[c"CORRELATION_ID_RETIREMENT"]))
        .buffer(13);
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
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(into = "Named", try_from = "Named")
)]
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

impl fmt::Debug for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// An operation as serde has it.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Named {
    domain: Domain,
    name: String,
}

#[cfg(feature = "serde")]
impl From<Operation> for Named {
    fn from(operation: Operation) -> Self {
        Self { domain: operation.domain, name: operation.name().into() }
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Named> for Operation {
    type Error = Error;

    fn try_from(Named { domain, name }: Named) -> Result<Self> {
        domain.operation(&name)
    }
}
