//! A C tool, and how far it has come.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int};
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicUsize};

use rocprof_core::internal::service::Audience;

use crate::abi::*;
use crate::boundary::{Result, ToolData};
use crate::registry::Registry;

pub(crate) type Configure = unsafe extern "C-unwind" fn(
    u32,
    *const c_char,
    u32,
    *mut rocprofiler_client_id_t,
)
    -> *mut rocprofiler_tool_configure_result_t;

/// What a tool has given for being attached.
pub(crate) type Attachable = (rocprofiler_tool_attach_t, rocprofiler_tool_detach_t, ToolData);

/// The stages of initialization and of finalization, as the interface numbers them.
pub(crate) const NOT_BEGUN: c_int = 0;
pub(crate) const UNDER_WAY: c_int = -1;
pub(crate) const DONE: c_int = 1;

/// In order of priority.
pub(crate) static TOOLS: Registry<Tool> = Registry::new();
/// The priority of the tool that is being configured or initialized.
pub(crate) static CURRENT: AtomicUsize = AtomicUsize::new(NO_TOOL);
pub(crate) const NO_TOOL: usize = usize::MAX;

pub(crate) struct Tool {
    pub(crate) configure: Configure,
    /// The tool keeps this pointer, and may write to it.
    pub(crate) client: AtomicPtr<rocprofiler_client_id_t>,
    pub(crate) finalizer: OnceLock<(rocprofiler_tool_finalize_t, ToolData)>,
    pub(crate) attachable: OnceLock<Attachable>,
    pub(crate) finalization: AtomicI32,
    /// Tells the process that configured it from a forked child.
    pub(crate) generation: u64,
    /// Tools join the records of one of their contexts to those of another.
    pub(crate) audience: Audience,
}

/// Keeps a zeroed client id from naming a tool.
pub(crate) const FIRST_HANDLE: u32 = 0x100;

impl Tool {
    pub(crate) fn of(client: rocprofiler_client_id_t) -> Option<&'static Self> {
        TOOLS.all().nth(client.handle.wrapping_sub(FIRST_HANDLE) as usize)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.finalization.load(SeqCst) == NOT_BEGUN
    }

    /// Whether its finalizer has returned. It is never called again.
    #[inline]
    pub(crate) fn is_finalized(&self) -> bool {
        self.finalization.load(Relaxed) == DONE
    }

    /// What it calls itself. Only for use while it is being configured or initialized.
    pub(crate) fn name(&self) -> String {
        // SAFETY: the id is never freed, and the tool leaves null or a string in it.
        let name =
            unsafe { (*self.client.load(Relaxed)).name.as_ref().map(|name| CStr::from_ptr(name)) };
        name.map_or("an unnamed tool".into(), |name| name.to_string_lossy().into())
    }
}

/// The tool that may configure services now.
pub(crate) fn being_configured() -> Result<&'static Tool> {
    let current = CURRENT.load(SeqCst);
    TOOLS.all().nth(current).ok_or(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED)
}

/// Whose callback it is that belongs to no context. One given before any tool is configured is that of
/// whichever tools come to be.
#[derive(Clone, Copy)]
pub(crate) struct Registrant(Option<&'static Tool>);

impl Registrant {
    pub(crate) fn current() -> Self {
        Self(being_configured().ok())
    }

    pub(crate) fn is_finalized(self) -> bool {
        let accepted = || TOOLS.all().filter(|tool| tool.finalizer.get().is_some());
        self.0.map_or_else(|| accepted().any(Tool::is_finalized), Tool::is_finalized)
    }
}
