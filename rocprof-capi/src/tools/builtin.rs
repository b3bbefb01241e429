//! A tool written in Rust, in a library that links this crate and so also serves the C interface.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_core::Profiler;

use crate::boundary::guard_or;

/// A Rust tool that shares its profiler with the process's C tools. It takes no priority among them.
#[derive(Clone, Copy, Debug)]
pub struct BuiltinTool {
    /// Called once, before any C tool, when a runtime first shows up or a C tool first registers.
    /// The loader's lock may be held, so it must not wait for a new thread.
    pub start: fn(&Profiler),
    /// Called once at exit, after the C tools' finalizers, if `start` was. Also in a forked child.
    pub finish: fn(),
}

static TOOL: OnceLock<BuiltinTool> = OnceLock::new();
static STARTED: AtomicBool = AtomicBool::new(false);

/// Registers this library's own tool. Call it from a constructor; it starts nothing.
/// Only the first call has an effect.
pub fn add_builtin_tool(tool: BuiltinTool) {
    TOOL.get_or_init(|| tool);
}

pub(super) fn exists() -> bool {
    TOOL.get().is_some()
}

pub(super) fn start() {
    if let (Some(tool), Ok(profiler)) = (TOOL.get(), super::claim())
        && !STARTED.swap(true, SeqCst)
    {
        guard_or((), || (tool.start)(profiler));
    }
}

pub(super) fn finish() {
    if let Some(tool) = TOOL.get().filter(|_| STARTED.load(SeqCst)) {
        (tool.finish)();
    }
}
