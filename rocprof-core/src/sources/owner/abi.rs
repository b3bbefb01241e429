//! The part of the C interface that a guest uses, as another library exports it.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::ptr::null_mut;

use rocprof_os::library::Library;
use rocprof_schema::layout::agent_v0_t;
use rocprof_schema::{Domain, c_struct};

use crate::agent::{AgentId, agents};

type Status = c_int;
const SUCCESS: Status = 0;
const LOSSLESS: u32 = 2;
const AGENT_VERSION: u32 = 1;

/// An id of one of the owner's contexts or buffers.
pub(super) type Handle = u64;
type Data = *mut c_void;

c_struct! {
    /// What a callback is shown.
    pub(super) struct Notice = callback_tracing_record_t {
        context: Handle = context_id,
        thread_id: u64 = thread_id,
        correlation: [u64; 3] = correlation_id,
        kind: u32 = kind,
        operation: u32 = operation,
        phase: u32 = phase,
        payload: *const u64 = payload,
    }

    pub(super) struct Tool = tool_configure_result_t {
        size: usize = size,
        initialize: extern "C" fn(Data, Data) -> c_int = initialize,
        finalize: extern "C" fn(Data) = finalize,
        data: usize = tool_data,
    }
}

impl Notice {
    /// The payload, with zeros for what an older library lacks.
    ///
    /// # Safety
    /// `T` must be the payload's struct, and valid with any bytes.
    pub(super) unsafe fn payload<T: Copy>(&self) -> T {
        // SAFETY: a payload begins with its size.
        unsafe {
            let (mut copy, size) = (std::mem::zeroed::<T>(), self.payload.read() as usize);
            (&raw mut copy).cast::<u8>().copy_from(self.payload.cast(), size.min(size_of::<T>()));
            copy
        }
    }
}

/// The start of a `rocprofiler_client_id_t`.
#[repr(C)]
pub(super) struct Client {
    size: usize,
    pub(super) name: *const c_char,
}

pub(super) type Configure = extern "C" fn(u32, *const c_char, u32, &mut Client) -> &'static Tool;
pub(super) type Callback = unsafe extern "C" fn(Notice, &mut u64, Data);
/// Its last argument is how many records have been dropped so far.
pub(super) type Delivery = extern "C" fn(Handle, Handle, Data, usize, Data, u64);
type AgentList = unsafe extern "C" fn(u32, *const *const u8, usize, Data) -> Status;

macro_rules! functions {
    ($($name:ident($($type:ty),*);)*) => {
        pub(super) struct Functions {
            $($name: unsafe extern "C-unwind" fn($($type),*) -> Status,)*
        }

        impl Functions {
            pub(super) fn of(library: Library) -> Option<Self> {
                // SAFETY: these are the functions' types.
                unsafe {
                    Some(Self { $($name: library.required(concat!("rocprofiler_", stringify!($name))).ok()?,)* })
                }
            }
        }
    };
}

functions! {
    force_configure(Configure);
    is_initialized(&mut c_int);
    query_available_agents(u32, AgentList, usize, Data);
    query_callback_tracing_kind_name(u32, &mut usize, &mut u64);
    create_context(&mut Handle);
    start_context(Handle);
    stop_context(Handle);
    create_buffer(Handle, usize, usize, u32, Delivery, Data, &mut Handle);
    flush_buffer(Handle);
    configure_callback_tracing_service(Handle, u32, *const u32, usize, Callback, Data);
    configure_buffer_tracing_service(Handle, u32, *const u32, usize, Handle);
}

// SAFETY, for all: each function gets plain values, or pointers that last for the call.
#[allow(clippy::undocumented_unsafe_blocks)]
impl Functions {
    pub(super) fn register(&self, configure: Configure) -> bool {
        unsafe { (self.force_configure)(configure) == SUCCESS }
    }

    pub(super) fn has_tools(&self) -> bool {
        let mut stage = 0;
        unsafe { (self.is_initialized)(&mut stage) };
        stage != 0
    }

    /// The owner's id of each agent, and ours.
    pub(super) fn agents(&self) -> Vec<(AgentId, AgentId)> {
        unsafe extern "C" fn pair(
            _: u32,
            all: *const *const u8,
            count: usize,
            pairs: Data,
        ) -> Status {
            for theirs in (0..count).map(|index| unsafe { all.add(index).read() }) {
                let id = unsafe { theirs.add(agent_v0_t::id).cast::<AgentId>().read() };
                let node = unsafe { theirs.add(agent_v0_t::node_id).cast::<u32>().read() };
                let ours = agents().iter().find(|agent| agent.node_id() == node);
                unsafe { &mut *pairs.cast::<Vec<_>>() }.extend(ours.map(|ours| (id, ours.id())));
            }
            SUCCESS
        }
        let mut pairs = Vec::new();
        let data = (&raw mut pairs).cast();
        unsafe { (self.query_available_agents)(AGENT_VERSION, pair, agent_v0_t::SIZE, data) };
        pairs
    }

    pub(super) fn context(&self) -> Option<Handle> {
        let mut context = 0;
        (unsafe { (self.create_context)(&mut context) } == SUCCESS).then_some(context)
    }

    /// With no operations, for all of them. Returns whether the owner knows the domain.
    pub(super) fn call_back(
        &self,
        context: Handle,
        domain: Domain,
        operations: &[u32],
        callback: Callback,
    ) -> bool {
        let (add, list) = (self.configure_callback_tracing_service, operations.as_ptr());
        domain.kind().callback.is_some_and(|kind| unsafe {
            // AMD's library throws at a kind that is newer than itself.
            (self.query_callback_tracing_kind_name)(kind, &mut 0, &mut 0) == SUCCESS
                && add(context, kind, list, operations.len(), callback, null_mut()) == SUCCESS
        })
    }

    pub(super) fn record(
        &self,
        context: Handle,
        domain: Domain,
        deliver: Delivery,
    ) -> Option<Handle> {
        const BYTES: usize = 256 << 10;
        let (mut buffer, add) = (0, self.configure_buffer_tracing_service);
        let is_added = unsafe {
            (self.create_buffer)(
                context,
                BYTES,
                BYTES / 2,
                LOSSLESS,
                deliver,
                null_mut(),
                &mut buffer,
            ) == SUCCESS
                && add(context, domain.buffer_kind(), null_mut(), 0, buffer) == SUCCESS
        };
        is_added.then_some(buffer)
    }

    pub(super) fn switch(&self, context: Handle, on: bool) {
        unsafe { if on { (self.start_context)(context) } else { (self.stop_context)(context) } };
    }

    pub(super) fn flush(&self, buffer: Handle) {
        unsafe { (self.flush_buffer)(buffer) };
    }
}

/// # Safety
/// `address` must be 0 or that of a string.
pub(super) unsafe fn text_at(address: usize) -> &'static CStr {
    // SAFETY: by the contract.
    let text = (address != 0).then(|| unsafe { CStr::from_ptr(address as *const c_char) });
    rocprof_os::intern::keep_text(text.unwrap_or_default())
}
