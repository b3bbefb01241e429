//! A tool written in Rust, in a library that links this crate and so also serves the C interface.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_core::Profiler;
use rocprof_remote::Handler;

use crate::boundary::guard_or;

/// A Rust tool that shares its profiler with the process's C tools. It takes no priority among them.
#[derive(Clone, Copy)]
pub struct BuiltinTool {
    /// Called once, before any C tool, when a runtime first shows up or a C tool first registers.
    /// The loader's lock may be held, so it must not wait for a new thread. `None` if it only waits
    /// to be attached.
    pub start: Option<fn(&Profiler)>,
    /// Called once at exit, after the C tools' finalizers. Also in a forked child.
    pub finish: fn(),
    /// It is given the requests for `rocprof-rs`.
    pub handler: &'static dyn Handler,
}

static TOOL: OnceLock<BuiltinTool> = OnceLock::new();
static STARTED: AtomicBool = AtomicBool::new(false);

/// Registers this library's own tool. Call it from a constructor; it starts nothing.
/// Only the first call has an effect.
pub fn add_builtin_tool(tool: BuiltinTool) {
    TOOL.get_or_init(|| tool);
}

/// Whether there is one that starts with the process.
pub(super) fn exists() -> bool {
    TOOL.get().is_some_and(|tool| tool.start.is_some())
}

pub(crate) fn handler() -> Option<&'static dyn Handler> {
    TOOL.get().map(|tool| tool.handler)
}

pub(super) fn start() {
    if let (Some(start), Ok(profiler)) = (TOOL.get().and_then(|tool| tool.start), super::claim())
        && !STARTED.swap(true, SeqCst)
    {
        guard_or((), || start(profiler));
    }
}

pub(crate) fn finish() {
    TOOL.get().inspect(|tool| (tool.finish)());
}
