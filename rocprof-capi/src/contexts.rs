//! The contexts that C tools hold by id. Each is a draft until its tool is initialized or it is first started.

use std::ffi::c_void;
use std::sync::{Mutex, OnceLock};

use rocprof_core::internal::service::ContextSpec;
use rocprof_core::{ContextHandle, DispatchRecord};

use crate::abi::*;
use crate::boundary::{Result, ToolData, guard, lock, required};
use crate::registry::Registry;
use crate::tool::{Tool, being_configured};

static CONTEXTS: Registry<Context> = Registry::new();

pub(crate) struct Context {
    id: u64,
    pub(crate) tool: &'static Tool,
    draft: Mutex<Option<Draft>>,
    built: OnceLock<ContextHandle>,
}

#[derive(Default)]
pub(crate) struct Draft {
    pub(crate) spec: ContextSpec,
    /// The kinds that have been configured, whether or not they are traced.
    pub(crate) callback_kinds: Vec<rocprofiler_callback_tracing_kind_t>,
    pub(crate) buffer_kinds: Vec<rocprofiler_buffer_tracing_kind_t>,
    /// External ids pushed so far, each with its thread.
    external_ids: Vec<(u64, u64)>,
}

pub(crate) fn create() -> Result<rocprofiler_context_id_t> {
    let (tool, mut draft) = (being_configured()?, Draft::default());
    let id = draft.spec.id().get();
    draft.spec.set_name(format!("context {id} of {}", tool.name()));
    draft.spec.join(tool.audience);
    draft.spec.give_copies_innermost_id();
    CONTEXTS.add(Context { id, tool, draft: Mutex::new(Some(draft)), built: OnceLock::new() });
    Ok(rocprofiler_context_id_t { handle: id })
}

pub(crate) fn find(id: rocprofiler_context_id_t) -> Result<&'static Context> {
    CONTEXTS
        .all()
        .find(|context| context.id == id.handle)
        .ok_or(ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_FOUND)
}

pub(crate) fn of(tool: &'static Tool) -> impl Iterator<Item = &'static Context> {
    CONTEXTS.all().filter(move |context| std::ptr::eq(context.tool, tool))
}

/// The body of a function that adds to a context while configuration is open. `change` must not call the tool.
pub(crate) fn configure(
    id: rocprofiler_context_id_t,
    change: impl FnOnce(&mut Draft) -> Result,
) -> rocprofiler_status_t {
    guard(|| {
        being_configured()?;
        change(
            lock(&find(id)?.draft).as_mut().ok_or(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED)?,
        )
    })
}

/// A function that a tool gave for a context, with its data.
pub(crate) struct Callback<F> {
    tool: &'static Tool,
    function: F,
    data: ToolData,
}

impl<F: Copy> Callback<F> {
    pub(crate) fn new(
        context: rocprofiler_context_id_t,
        function: Option<F>,
        data: *mut c_void,
    ) -> Result<Self> {
        Ok(Self {
            tool: find(context)?.tool,
            function: required(function)?,
            data: ToolData::new(data),
        })
    }

    /// `None` once the tool has been finalized.
    #[inline]
    pub(crate) fn get(&self) -> Option<(F, *mut c_void)> {
        (!self.tool.is_finalized()).then_some((self.function, self.data.get()))
    }
}

pub(crate) fn correlation_of(dispatch: &DispatchRecord) -> rocprofiler_async_correlation_id_t {
    let external = rocprofiler_user_data_t { value: dispatch.correlation().external() };
    rocprofiler_async_correlation_id_t { internal: dispatch.correlation().internal(), external }
}

impl Context {
    pub(crate) fn id(&self) -> rocprofiler_context_id_t {
        rocprofiler_context_id_t { handle: self.id }
    }

    /// The core's context, unless this is still a draft.
    pub(crate) fn built(&self) -> Option<ContextHandle> {
        self.built.get().copied()
    }

    /// The core's context. This ends the draft.
    pub(crate) fn build(&self) -> ContextHandle {
        *self.built.get_or_init(|| {
            let draft = lock(&self.draft).take().unwrap_or_default();
            let context = draft.spec.build();
            draft
                .external_ids
                .into_iter()
                .for_each(|(thread, id)| context.push_external_id_for(thread, id));
            context
        })
    }

    pub(crate) fn push_external_id(&self, thread: u64, id: u64) {
        if self.on_draft(|draft| draft.external_ids.push((thread, id))).is_none() {
            self.build().push_external_id_for(thread, id);
        }
    }

    pub(crate) fn pop_external_id(&self, thread: u64) -> Option<u64> {
        let pop = |Draft { external_ids: ids, .. }: &mut Draft| {
            ids.iter()
                .rposition(|(owner, _)| *owner == thread)
                .map(|position| ids.remove(position).1)
        };
        self.on_draft(pop).unwrap_or_else(|| self.build().pop_external_id_for(thread))
    }

    fn on_draft<T>(&self, work: impl FnOnce(&mut Draft) -> T) -> Option<T> {
        if self.built().is_some() { None } else { lock(&self.draft).as_mut().map(work) }
    }
}
