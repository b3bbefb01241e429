//! Records of streams and of host functions. The C interface has callbacks for these, but no records.

use std::ffi::CStr;

use crate::record::{CATEGORY_TRACING, Record, RecordType, Shown, getters};
use crate::thread::Thread;
use crate::{ContextHandle, Domain, Kernel, Operation};

/// A HIP stream created or destroyed; for a callback, also one that a call works on.
#[derive(Clone, Copy, Debug)]
pub struct StreamRecord {
    operation: Operation,
    id: u64,
    handle: u64,
    thread_id: u64,
    timestamp: u64,
}

// SAFETY: the kind is this type's alone.
unsafe impl RecordType for StreamRecord {
    const CATEGORY: u32 = CATEGORY_TRACING;
    const KIND: u32 = Domain::HipStream.buffer_kind();
}

impl StreamRecord {
    /// The stream has been created.
    pub const CREATE: Operation = Operation::new(Domain::HipStream, 1);
    /// The stream has been destroyed.
    pub const DESTROY: Operation = Operation::new(Domain::HipStream, 2);
    /// A call works on the stream, between this operation's two phases. It is not buffered.
    pub const USE: Operation = Operation::new(Domain::HipStream, 3);

    pub(super) fn new(thread: &Thread, operation: Operation, handle: u64, id: u64) -> Self {
        Self { operation, id, handle, thread_id: thread.id.get(), timestamp: thread.clock.now() }
    }

    getters! {
        /// [`Self::CREATE`], [`Self::DESTROY`] or [`Self::USE`].
        operation: Operation = operation;
        /// What dispatches and copies call the stream. The default stream is 0; no id is reused.
        id: u64 = id;
        /// The program's `hipStream_t`.
        handle: u64 = handle;
        /// The calling thread.
        thread_id: u64 = thread_id;
        /// When, in nanoseconds of `CLOCK_BOOTTIME`.
        timestamp: u64 = timestamp;
    }
}

impl Shown for StreamRecord {
    /// `rocprofiler_callback_tracing_hip_stream_data_t`.
    type ForC = [u64; 3];

    fn for_c(&self) -> [u64; 3] {
        [size_of::<Self::ForC>() as u64, self.id, self.handle]
    }

    fn view(&self) -> Record<'_> {
        Record::Stream(self)
    }
}

/// What `__hipRegisterFunction` was told, less the name.
#[derive(Clone, Copy, Debug)]
pub(super) struct Registration {
    pub(super) id: u64,
    pub(super) address: u64,
    pub(super) module: u64,
    pub(super) thread_limit: u32,
    /// Thread ids, block ids, block size and grid size.
    pub(super) dimensions: [[u32; 3]; 4],
    pub(super) workgroup_size: u32,
}

/// The host function by which a HIP program launches a kernel. It follows that kernel's own record.
#[derive(Clone, Copy, Debug)]
pub struct HostFunctionRecord {
    pub(super) registration: Registration,
    pub(super) kernel: Kernel,
    pub(super) name: &'static CStr,
}

// SAFETY: the kind is this type's alone.
unsafe impl RecordType for HostFunctionRecord {
    const CATEGORY: u32 = CATEGORY_TRACING;
    const KIND: u32 = Domain::CodeObject.buffer_kind() + 2;
}

impl HostFunctionRecord {
    pub(crate) const OPERATION: Operation = Operation::new(Domain::CodeObject, 3);

    pub(crate) fn is_wanted_by(context: ContextHandle) -> bool {
        context.calls_back(Self::OPERATION) || context.buffers(Self::OPERATION)
    }

    getters! {
        /// Counts from 1. A function has one id, though it has a kernel on each GPU.
        id: u64 = registration.id;
        /// Its address, which is the first argument of `hipLaunchKernel`.
        address: u64 = registration.address;
        /// The kernel that it launches.
        kernel: Kernel = kernel;
    }
}

/// `rocprofiler_callback_tracing_code_object_host_kernel_symbol_register_data_t`.
#[repr(C)]
pub(crate) struct HostFunctionData {
    size: u64,
    id: u64,
    kernel_id: u64,
    code_object_id: u64,
    address: u64,
    module: u64,
    name: *const std::ffi::c_char,
    thread_limit: u32,
    dimensions: [[u32; 3]; 4],
    padding: u32,
    workgroup_size: u64,
}

static_assertions::assert_eq_size!(HostFunctionData, [u8; 120]);

impl Shown for HostFunctionRecord {
    type ForC = HostFunctionData;

    fn for_c(&self) -> HostFunctionData {
        let Registration { id, address, module, thread_limit, dimensions, workgroup_size } =
            self.registration;
        HostFunctionData {
            size: size_of::<HostFunctionData>() as u64,
            id,
            kernel_id: self.kernel.id(),
            code_object_id: self.kernel.code_object_id(),
            address,
            module,
            name: self.name.as_ptr(),
            thread_limit,
            dimensions,
            padding: 0,
            workgroup_size: workgroup_size.into(),
        }
    }

    fn view(&self) -> Record<'_> {
        Record::HostFunction(self)
    }
}
