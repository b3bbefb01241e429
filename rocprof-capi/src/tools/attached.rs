//! C tools that are attached to a running process, and detached again.
#![allow(unsafe_code)]

use std::sync::Mutex;

use rocprof_core::ContextHandle;
use rocprof_os::fork::PerProcess;

use super::{discovery, run_round};
use crate::abi::*;
use crate::boundary::{guard_or, lock};
use crate::contexts;
use crate::tool::{TOOLS, Tool};

struct Entry {
    tool: &'static Tool,
    is_attached: bool,
    /// The contexts that the last detach stopped.
    stopped: Vec<ContextHandle>,
}

/// Every tool that has been loaded for attaching. No tool's code runs under the lock.
static ALL: PerProcess<Mutex<Vec<Entry>>> = PerProcess::new();

/// Loads the libraries of `list`, and configures and initializes the tools that are new.
pub(crate) fn load(list: &[u8]) -> Result<Vec<&'static Tool>, String> {
    let functions = discovery::load_list(list).collect::<Result<Vec<_>, _>>()?;
    run_round(&functions).map_err(|_| "the tools could not be started")?;
    let is_listed =
        |tool: &&Tool| functions.iter().any(|it| std::ptr::fn_addr_eq(*it, tool.configure));
    let tools = Vec::from_iter(TOOLS.all().filter(is_listed).filter(|tool| tool.is_running()));
    let mut all = lock(ALL.get());
    for &tool in &tools {
        if !all.iter().any(|entry| std::ptr::eq(entry.tool, tool)) {
            all.push(Entry { tool, is_attached: false, stopped: Vec::new() });
        }
    }
    if tools.is_empty() {
        Err("no tool is named, or each has declined or been finalized".into())
    } else {
        Ok(tools)
    }
}

pub(crate) fn loaded() -> Vec<&'static Tool> {
    lock(ALL.get()).iter().map(|entry| entry.tool).collect()
}

/// Notes that, and gives what was stopped if it is a change.
fn set_attached(
    tool: &Tool,
    is_attached: bool,
    stopped: Vec<ContextHandle>,
) -> Option<Vec<ContextHandle>> {
    let mut all = lock(ALL.get());
    let entry =
        all.iter_mut().find(|it| std::ptr::eq(it.tool, tool) && it.is_attached != is_attached)?;
    entry.is_attached = is_attached;
    Some(std::mem::replace(&mut entry.stopped, stopped)).filter(|_| tool.is_running())
}

/// A tool that knows nothing of attaching gets back the contexts that it had started.
pub(crate) fn attach(tool: &'static Tool) {
    extern "C-unwind" fn detach_client(client: rocprofiler_client_id_t) {
        guard_or((), || Tool::of(client).into_iter().for_each(detach));
    }
    let Some(stopped) = set_attached(tool, true, Vec::new()) else { return };
    let Some((Some(tool_attach), _, data)) = tool.attachable.get() else {
        return stopped.into_iter().for_each(|context| _ = context.start());
    };
    let mut ids = Vec::from_iter(contexts::of(tool).map(|context| context.id()));
    // SAFETY: the tool's function gets the tool's data, and an array of that length.
    unsafe { tool_attach(Some(detach_client), ids.as_mut_ptr(), ids.len() as u64, data.get()) };
}

pub(crate) fn detach(tool: &'static Tool) {
    let built = contexts::of(tool).filter_map(|context| context.built());
    let active = Vec::from_iter(built.filter(|context| context.is_active()));
    if set_attached(tool, false, active.clone()).is_none() {
        return;
    }
    active.iter().for_each(|context| _ = context.pause());
    rocprof_core::internal::host::settle();
    active.iter().for_each(|context| _ = context.stop());
    if let Some((_, Some(tool_detach), data)) = tool.attachable.get() {
        // SAFETY: the tool's function gets the tool's data.
        unsafe { tool_detach(data.get()) };
    }
}
