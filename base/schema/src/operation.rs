//! The operations of the kinds that are not tables of functions.

use crate::{Domain, Operation};

/// Declares an enum for each kind. Its numbers are those of `abi/sdk-names.tsv`.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident in $domain:ident {
        $($(#[$variant_doc:meta])* $variant:ident = $number:literal,)*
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
    CodeObjectOperation in CodeObject {
        /// A code object.
        Object = 1,
        /// One of its kernels.
        Kernel = 2,
        /// The host function by which a HIP program launches a kernel.
        HostFunction = 3,
    }

    /// What happens to a queue's scratch memory.
    ScratchOperation in Scratch {
        /// It is given to the queue.
        Allocate = 1,
        /// It is freed.
        Free = 2,
        /// It is taken back from an idle queue.
        Reclaim = 3,
    }

    /// A step in a kernel's life.
    DispatchOperation in Dispatch {
        /// It is put into a queue.
        Enqueue = 1,
        /// It has finished.
        Complete = 2,
    }

    /// Between which kinds of agent a copy goes.
    #[allow(missing_docs, reason = "the names say it all")]
    CopyDirection in MemoryCopy {
        HostToHost = 1,
        HostToDevice = 2,
        DeviceToHost = 3,
        DeviceToDevice = 4,
    }

    /// What is done with memory.
    AllocationOperation in Allocation {
        /// It is allocated from a pool or a region.
        Allocate = 1,
        /// A handle of virtual memory is created.
        VirtualAllocate = 2,
        /// It is freed.
        Free = 3,
        /// A handle of virtual memory is released.
        VirtualFree = 4,
    }

    /// A runtime that can come up.
    #[allow(missing_docs, reason = "the names say it all")]
    RuntimeName in RuntimeInit {
        Hsa = 1,
        Hip = 2,
        Roctx = 3,
        Rccl = 4,
        RocDecode = 5,
        RocJpeg = 6,
        OpenMp = 7,
        RocShmem = 8,
        HipFile = 9,
    }

    /// What happens to an executable HIP graph.
    GraphOperation in HipGraph {
        /// It has been instantiated.
        Create = 1,
        /// It has been destroyed.
        Destroy = 2,
        /// It is launched.
        Launch = 3,
    }

    /// What a stream does with a HIP event.
    HipEventOperation in HipEvent {
        /// It marks its place with the event.
        Record = 1,
        /// It waits for the event.
        Wait = 2,
    }

    /// A kind of communication.
    #[allow(missing_docs, reason = "the names are RCCL's")]
    CollectiveOperation in Collective {
        AllGather = 0,
        AllReduce = 1,
        AllToAll = 2,
        AllToAllv = 3,
        Broadcast = 4,
        Gather = 5,
        Reduce = 6,
        ReduceScatter = 7,
        Scatter = 8,
        Send = 9,
        Recv = 10,
    }

    /// What befalls a whole GPU.
    DeviceOperation in KfdDevice {
        /// Some process has used an address that it may not.
        MemoryViolation = 0,
        /// The GPU is slowed down, for its heat or its power.
        Throttling = 1,
        /// The GPU is about to be reset.
        ResetBegin = 2,
        /// It has been reset.
        ResetEnd = 3,
    }

    /// What happens to a HIP stream.
    StreamOperation in HipStream {
        /// It has been created.
        Create = 1,
        /// It has been destroyed.
        Destroy = 2,
        /// A call works on it, between this operation's two phases. It is not buffered.
        Use = 3,
    }

    /// A ROCTx mark, or a range as a whole.
    MarkerOperation in MarkerRange {
        /// An instant.
        Mark = 0,
        /// From a push to its pop. These nest within a thread.
        ThreadRange = 1,
        /// From a start to its stop. These may overlap, and end on another thread.
        ProcessRange = 2,
        /// A call of `roctxGetThreadId`.
        ThreadId = 3,
    }
}
