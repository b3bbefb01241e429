//! The operations of the kinds that are not tables of functions.

use std::ffi::CStr;

use crate::function::c_text;
use crate::{Domain, Operation};

/// Declares an enum for each kind. Operation 0 of each is none, and the others count from 1.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident in $domain:ident, $prefix:literal {
        $($(#[$variant_doc:meta])* $variant:ident = $number:literal $c_name:ident,)*
    })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum $name {
            $($(#[$variant_doc])* $variant = $number,)*
        }

        impl $name {
            pub(crate) const NAMES: &[&CStr] = &[
                c_text(concat!($prefix, "NONE\0")),
                $(c_text(concat!($prefix, stringify!($c_name), "\0")),)*
            ];

            #[doc = concat!("The same, as an operation of [`Domain::", stringify!($domain), "`].")]
            pub const fn operation(self) -> Operation {
                Operation::new(Domain::$domain, self as u32)
            }

            /// The variant for `operation`, if that is one of these.
            pub fn of(operation: Operation) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|each| each.operation() == operation)
            }
        }

        impl From<$name> for Operation {
            fn from(operation: $name) -> Self {
                operation.operation()
            }
        }
    )*};
}

operations! {
    /// What is loaded or unloaded.
    CodeObjectOperation in CodeObject, "CODE_OBJECT_" {
        /// A code object.
        Object = 1 LOAD,
        /// One of its kernels.
        Kernel = 2 DEVICE_KERNEL_SYMBOL_REGISTER,
        /// The host function by which a HIP program launches a kernel.
        HostFunction = 3 HOST_KERNEL_SYMBOL_REGISTER,
    }

    /// What happens to a queue's scratch memory.
    ScratchOperation in Scratch, "SCRATCH_MEMORY_" {
        /// It is given to the queue.
        Allocate = 1 ALLOC,
        /// It is freed.
        Free = 2 FREE,
        /// It is taken back from an idle queue.
        Reclaim = 3 ASYNC_RECLAIM,
    }

    /// A step in a kernel's life.
    DispatchOperation in Dispatch, "KERNEL_DISPATCH_" {
        /// It is put into a queue.
        Enqueue = 1 ENQUEUE,
        /// It has finished.
        Complete = 2 COMPLETE,
    }

    /// Between which kinds of agent a copy goes.
    #[allow(missing_docs, reason = "the names say it all")]
    CopyDirection in MemoryCopy, "MEMORY_COPY_" {
        HostToHost = 1 HOST_TO_HOST,
        HostToDevice = 2 HOST_TO_DEVICE,
        DeviceToHost = 3 DEVICE_TO_HOST,
        DeviceToDevice = 4 DEVICE_TO_DEVICE,
    }

    /// What is done with memory.
    AllocationOperation in Allocation, "MEMORY_ALLOCATION_" {
        /// It is allocated from a pool or a region.
        Allocate = 1 ALLOCATE,
        /// A handle of virtual memory is created.
        VirtualAllocate = 2 VMEM_ALLOCATE,
        /// It is freed.
        Free = 3 FREE,
        /// A handle of virtual memory is released.
        VirtualFree = 4 VMEM_FREE,
    }

    /// A runtime that can come up.
    #[allow(missing_docs, reason = "the names say it all")]
    RuntimeName in RuntimeInit, "RUNTIME_INITIALIZATION_" {
        Hsa = 1 HSA,
        Hip = 2 HIP,
        Roctx = 3 MARKER,
        Rccl = 4 RCCL,
        RocDecode = 5 ROCDECODE,
        RocJpeg = 6 ROCJPEG,
    }

    /// What happens to a HIP stream.
    StreamOperation in HipStream, "HIP_STREAM_" {
        /// It has been created.
        Create = 1 CREATE,
        /// It has been destroyed.
        Destroy = 2 DESTROY,
        /// A call works on it, between this operation's two phases. It is not buffered.
        Use = 3 SET,
    }
}

/// A ROCTx mark, or a range as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
#[repr(u32)]
pub enum MarkerOperation {
    /// An instant.
    Mark = 0,
    /// From a push to its pop. These nest within a thread.
    ThreadRange = 1,
    /// From a start to its stop. These may overlap, and end on another thread.
    ProcessRange = 2,
    /// A call of `roctxGetThreadId`.
    ThreadId = 3,
}

impl MarkerOperation {
    /// The same, as an operation of [`Domain::MarkerRange`].
    pub const fn operation(self) -> Operation {
        Operation::new(Domain::MarkerRange, self as u32)
    }

    /// The variant for `operation`, if that is one of these.
    pub fn of(operation: Operation) -> Option<Self> {
        let all = [Self::Mark, Self::ThreadRange, Self::ProcessRange, Self::ThreadId];
        all.into_iter().find(|each| each.operation() == operation)
    }
}

impl From<MarkerOperation> for Operation {
    fn from(operation: MarkerOperation) -> Self {
        operation.operation()
    }
}
