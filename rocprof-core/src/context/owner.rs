//! A context as its tool holds it, and what goes when that is dropped.

use rocprof_os::leak;
use rocprof_os::revocable::{Revocable, Revoke};
use rocprof_schema::Result;

use crate::engine::buffer::BufferHandle;
use crate::engine::context::{self, Callback, ContextHandle};
use crate::engine::event::Event;

/// The buffer and the callback of one builder, and then of its context.
#[derive(Default)]
pub(super) struct Owned {
    pub(super) buffer: Option<BufferHandle>,
    pub(super) callback: Option<Callback>,
    closure: Option<&'static dyn Revoke>,
}

impl Owned {
    pub(super) fn set_callback(&mut self, callback: impl Fn(&Event<'_>) + Send + Sync + 'static) {
        let closure = leak(Revocable::new(callback));
        self.closure = Some(closure);
        self.callback =
            Some(leak(move |event: &Event<'_>| _ = closure.call(|callback| callback(event))));
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        self.closure.inspect(|closure| closure.revoke());
        self.buffer.inspect(|buffer| buffer.close());
    }
}

/// A set of things to collect, started and stopped together. It has all methods of [`ContextHandle`].
///
/// Dropping it stops it, delivers what is left, frees its buffer and drops its callbacks and filters.
/// A callback that is running then is dropped when it returns.
pub struct Context {
    pub(super) handle: ContextHandle,
    pub(super) _owned: Owned,
}

rocprof_schema::debug_as!(Context, |it| "{:?}", it.handle);

impl Context {
    /// Starts collecting, until the result is stopped or dropped.
    pub fn start(&self) -> Result<Running<'_>> {
        self.handle.start().map(|()| Running(self))
    }

    /// Starts collecting, and gives a guard that owns the context, to be kept in a struct or a static.
    /// If it cannot start, the context is dropped.
    pub fn into_running(self) -> Result<RunningContext> {
        self.handle.start().map(|()| RunningContext(self))
    }

    /// A copy of the handle, for other threads and for callbacks.
    pub fn handle(&self) -> ContextHandle {
        self.handle
    }

    /// Keeps the context registered for the life of the process. It is flushed at exit.
    pub fn keep(self) -> ContextHandle {
        std::mem::ManuallyDrop::new(self).handle
    }
}

impl std::ops::Deref for Context {
    type Target = ContextHandle;

    fn deref(&self) -> &ContextHandle {
        &self.handle
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        report(self.handle.stop());
        context::unregister(self.handle);
    }
}

/// A context while it collects.
#[derive(Debug)]
#[must_use = "the context stops when this is dropped"]
pub struct Running<'a>(&'a Context);

impl Running<'_> {
    /// Stops collecting, and returns when all work that has finished has been delivered.
    pub fn stop(self) -> Result<()> {
        std::mem::ManuallyDrop::new(self).0.handle.stop()
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        report(self.0.handle.stop());
    }
}

/// A context while it collects, as one value. Dropping it drops the context.
#[derive(Debug)]
#[must_use = "the context stops when this is dropped"]
pub struct RunningContext(Context);

impl RunningContext {
    /// Stops collecting, delivers all work that has finished, and gives the context back.
    pub fn stop(self) -> Result<Context> {
        self.0.handle.stop().map(|()| self.0)
    }

    /// A copy of the handle, with which to flush it or push external ids.
    pub fn handle(&self) -> ContextHandle {
        self.0.handle
    }
}

fn report(stopped: Result<()>) {
    stopped.unwrap_or_else(rocprof_os::warn);
}
