//! Records of streams and of host functions. The C interface has callbacks for these, but no records.

use std::ffi::CStr;

use rocprof_schema::layout::CLayout;
use rocprof_schema::{CodeObjectOperation, Operation, StreamOperation, c_struct, getters};

use super::Shown;
use super::activity::{Facts, HasFacts};
use super::code::Telling;
use crate::code::Kernel;

/// A HIP stream created or destroyed; for a callback, also one that a call works on.
#[derive(Clone, Copy, Debug)]
pub struct StreamRecord {
    pub(crate) action: StreamOperation,
    pub(crate) id: u64,
    pub(crate) handle: u64,
    pub(crate) thread_id: u64,
    pub(crate) timestamp: u64,
}

impl StreamRecord {
    /// The stream has been created.
    #[deprecated = "use `StreamOperation::Create`"]
    pub const CREATE: Operation = StreamOperation::Create.operation();
    /// The stream has been destroyed.
    #[deprecated = "use `StreamOperation::Destroy`"]
    pub const DESTROY: Operation = StreamOperation::Destroy.operation();
    /// A call works on the stream, between this operation's two phases. It is not buffered.
    #[deprecated = "use `StreamOperation::Use`"]
    pub const USE: Operation = StreamOperation::Use.operation();

    getters! {
        /// What happens to the stream.
        action: StreamOperation = action;
        /// What dispatches and copies call the stream. The default stream is 0; no id is reused.
        id: u64 = id;
        /// The program's `hipStream_t`.
        handle: u64 = handle;
        /// The calling thread.
        thread_id: u64 = thread_id;
        /// When, in nanoseconds of `CLOCK_BOOTTIME`.
        timestamp: u64 = timestamp;
    }

    /// What happens to the stream, as an operation.
    pub fn operation(&self) -> Operation {
        self.action.into()
    }
}

impl HasFacts for StreamRecord {
    fn facts(&self) -> Facts {
        Facts::instant(self.action, self.thread_id, self.timestamp)
    }
}

impl Shown for StreamRecord {
    fn for_c(&self) -> impl Sized {
        StreamData { size: StreamData::C_SIZE, id: self.id, handle: self.handle }
    }
}

/// What `__hipRegisterFunction` was told, less the name.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Registration {
    pub(crate) id: u64,
    pub(crate) address: u64,
    pub(crate) module: u64,
    pub(crate) thread_limit: u32,
    /// Thread ids, block ids, block size and grid size.
    pub(crate) dimensions: [[u32; 3]; 4],
    pub(crate) workgroup_size: u32,
}

/// The host function by which a HIP program launches a kernel. It follows that kernel's own record.
#[derive(Clone, Copy, Debug)]
pub struct HostFunctionRecord {
    pub(crate) registration: Registration,
    pub(crate) kernel: Kernel,
    pub(crate) name: &'static CStr,
    pub(crate) telling: Telling,
}

impl HostFunctionRecord {
    getters! {
        /// Counts from 1. A function has one id, though it has a kernel on each GPU.
        id: u64 = registration.id;
        /// Its address, which is the first argument of `hipLaunchKernel`.
        address: u64 = registration.address;
        /// The kernel that it launches.
        kernel: Kernel = kernel;
    }
}

impl HasFacts for HostFunctionRecord {
    fn facts(&self) -> Facts {
        let Telling { thread_id, timestamp, .. } = self.telling;
        Facts::instant(CodeObjectOperation::HostFunction, thread_id, timestamp)
    }
}

impl Shown for HostFunctionRecord {
    fn for_c(&self) -> impl Sized {
        let Registration { id, address, module, thread_limit, dimensions, workgroup_size } =
            self.registration;
        HostFunctionData {
            size: HostFunctionData::C_SIZE,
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
}

impl HostFunctionData {
    pub(crate) fn registration(&self) -> Registration {
        let Self { id, address, module, thread_limit, dimensions, workgroup_size, .. } = *self;
        Registration {
            id,
            address,
            module,
            thread_limit,
            dimensions,
            workgroup_size: workgroup_size as u32,
        }
    }
}

c_struct! {
    pub(crate) struct StreamData = callback_tracing_hip_stream_data_t {
        size: u64 = size,
        id: u64 = stream_id,
        handle: u64 = stream_value,
    }

    pub(crate) struct HostFunctionData = callback_tracing_code_object_host_kernel_symbol_register_data_t {
        size: u64 = size,
        id: u64 = host_function_id,
        kernel_id: u64 = kernel_id,
        code_object_id: u64 = code_object_id,
        address: u64 = host_function,
        module: u64 = modules,
        name: *const std::ffi::c_char = device_function,
        thread_limit: u32 = thread_limit,
        dimensions: [[u32; 3]; 4] = thread_ids,
        padding: u32,
        workgroup_size: u64 = workgroup_size,
    }
}
