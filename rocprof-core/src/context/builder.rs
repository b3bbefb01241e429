//! Building a context, with the steps that cannot be skipped checked by the compiler.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::spec::{Callback, Sink};
use super::{ContextHandle, ContextSpec, ExternalIdRequest, Filter, registry};
use crate::buffer::{Buffer, BufferHandle};
use crate::diagnostics::tool_callback;
use crate::os::leak;
use crate::record::Records;
use crate::{Domain, Domains, Error, Event, Result};
use state::{HasBuffer, HasCallback, HasWork, NoBuffer, NoCallback, NoWork, Sinks};

/// The states of a [`ContextBuilder`].
pub mod state {
    /// No buffer has been given.
    #[derive(Debug)]
    pub enum NoBuffer {}
    /// A buffer has been given.
    #[derive(Debug)]
    pub enum HasBuffer {}
    /// No callback has been given.
    #[derive(Debug)]
    pub enum NoCallback {}
    /// A callback has been given.
    #[derive(Debug)]
    pub enum HasCallback {}
    /// Nothing to collect has been named.
    #[derive(Debug)]
    pub enum NoWork {}
    /// Something to collect has been named.
    #[derive(Debug)]
    pub enum HasWork {}

    /// A buffer, a callback or both have been given.
    #[diagnostic::on_unimplemented(
        message = "this context has nowhere to send what it traces",
        label = "call `.buffer(..)` or `.callback(..)` before this"
    )]
    pub trait Sinks {}
    impl<C> Sinks for (HasBuffer, C) {}
    impl Sinks for (NoBuffer, HasCallback) {}
}

/// Configures a [`Context`]. It comes from [`Profiler::context`](crate::Profiler::context).
///
/// Everything that is traced goes to the buffer and to the callback, whichever there are.
#[must_use]
pub struct ContextBuilder<B = NoBuffer, C = NoCallback, W = NoWork> {
    parts: Parts,
    state: PhantomData<(B, C, W)>,
}

#[derive(Default)]
struct Parts {
    spec: ContextSpec,
    buffer: Option<BufferHandle>,
    callback: Option<Callback>,
    /// The operations of each domain; `None` is all.
    traced: BTreeMap<Domain, Option<Vec<u32>>>,
    arguments: bool,
    first_error: Option<Error>,
}

/// Wraps a tool's callback so that a panic ends the callback's part and nothing else.
fn muted_by_panic<A: ?Sized, R: Default>(callback: impl Fn(&A) -> R) -> impl Fn(&A) -> R {
    let muted = AtomicBool::new(false);
    move |argument| call_unless_muted(&muted, || callback(argument))
}

#[inline(always)]
fn call_unless_muted<R: Default>(muted: &AtomicBool, callback: impl FnOnce() -> R) -> R {
    if muted.load(Relaxed) {
        return R::default();
    }
    tool_callback(callback).unwrap_or_else(|| {
        muted.store(true, Relaxed);
        R::default()
    })
}

impl ContextBuilder {
    pub(crate) fn new() -> Self {
        Self { parts: Parts::default(), state: PhantomData }
    }
}

impl<B, C, W> ContextBuilder<B, C, W> {
    fn step<B2, C2, W2>(
        mut self,
        change: impl FnOnce(&mut Parts) -> Result<()>,
    ) -> ContextBuilder<B2, C2, W2> {
        if self.parts.first_error.is_none() {
            self.parts.first_error = change(&mut self.parts).err();
        }
        ContextBuilder { parts: self.parts, state: PhantomData }
    }

    /// What errors call this context.
    pub fn name(mut self, name: impl Into<String>) -> Self {
        self.parts.spec.set_name(name);
        self
    }

    /// Narrows what the context is shown.
    pub fn filter(mut self, filter: Filter) -> Self {
        self.parts.spec.filter(filter);
        self
    }

    /// Asks `request` for the external id of each operation of `domains`, on the thread that begins
    /// it. If it gives none, the pushed id is used.
    pub fn external_ids(
        self,
        domains: Domains,
        request: impl Fn(&ExternalIdRequest) -> Option<u64> + Send + Sync + 'static,
    ) -> Self {
        self.step(|parts| parts.spec.request_external_ids(domains, muted_by_panic(request)))
    }

    /// Traces every operation of these domains.
    pub fn trace(self, domains: Domains) -> ContextBuilder<B, C, HasWork>
    where
        (B, C): Sinks,
    {
        self.step(|parts| {
            parts.traced.extend(domains.domains().map(|domain| (domain, None)));
            Ok(())
        })
    }

    /// Traces the operations of `domain` that have these names.
    pub fn trace_only<'a>(
        self,
        domain: Domain,
        names: impl IntoIterator<Item = &'a str>,
    ) -> ContextBuilder<B, C, HasWork>
    where
        (B, C): Sinks,
    {
        self.step(|parts| {
            for name in names {
                let number = domain.operation(name)?.number();
                if let Some(numbers) = parts.traced.entry(domain).or_insert(Some(Vec::new())) {
                    numbers.push(number);
                }
            }
            Ok(())
        })
    }
}

/// How a service of another crate adds itself to a builder.
pub trait Configure {
    /// The builder, once it has something to collect.
    type Builder;

    /// Lets `configure` change the context. An error is returned by `build`.
    fn configure(self, configure: impl FnOnce(&mut ContextSpec) -> Result<()>) -> Self::Builder;
}

impl<B, C, W> Configure for ContextBuilder<B, C, W> {
    type Builder = ContextBuilder<B, C, HasWork>;

    fn configure(self, configure: impl FnOnce(&mut ContextSpec) -> Result<()>) -> Self::Builder {
        self.step(|parts| configure(&mut parts.spec))
    }
}

impl<C, W> ContextBuilder<NoBuffer, C, W> {
    /// Collects records in a buffer, and hands them to `deliver` on a thread of the profiler's.
    ///
    /// If `deliver` panics it is not called again, and its records are counted as dropped.
    pub fn buffer(
        self,
        buffer: Buffer,
        deliver: impl FnMut(Records<'_>) + Send + 'static,
    ) -> ContextBuilder<HasBuffer, C, W> {
        self.step(|parts| {
            parts.spec.use_buffer(*parts.buffer.insert(BufferHandle::new(buffer, deliver)?));
            Ok(())
        })
    }
}

impl<C, W> ContextBuilder<HasBuffer, C, W> {
    /// Keeps each call's arguments and result in its record, with copies of its strings.
    pub fn with_arguments(mut self) -> Self {
        self.parts.arguments = true;
        self
    }
}

impl<B, W> ContextBuilder<B, NoCallback, W> {
    /// Calls `callback` as things happen: on the program's own thread for calls and launches, and on
    /// a thread of the profiler's for completions.
    ///
    /// HSA and HIP calls that it makes are traced too. If it panics it is not called again.
    pub fn callback(
        mut self,
        callback: impl Fn(&Event<'_>) + Send + Sync + 'static,
    ) -> ContextBuilder<B, HasCallback, W> {
        let muted = AtomicBool::new(false);
        self.parts.callback =
            Some(leak(move |event: &Event<'_>| call_unless_muted(&muted, || callback(event))));
        self.step(|_| Ok(()))
    }
}

impl<B, C> ContextBuilder<B, C, HasWork> {
    /// Checks the configuration and registers the context, stopped.
    pub fn build(self) -> Result<Context> {
        let Parts { mut spec, buffer, callback, traced, arguments, first_error } = self.parts;
        let subscribe = |(domain, numbers): (Domain, Option<Vec<u32>>)| {
            let numbers = numbers.unwrap_or_default();
            if let Some(callback) =
                callback.filter(|_| domain != Domain::Retirement || buffer.is_none())
            {
                spec.subscribe(domain, &numbers, Sink::Callback(callback))?;
            }
            match buffer {
                Some(buffer) if domain.is_marker() || (arguments && domain.has_arguments()) => {
                    spec.record_with_arguments(domain, &numbers, buffer)
                }
                Some(buffer) => spec.record(domain, &numbers, buffer),
                None => Ok(()),
            }
        };
        if let Err(error) =
            first_error.map_or_else(|| traced.into_iter().try_for_each(subscribe), Err)
        {
            buffer.inspect(|buffer| buffer.close());
            return Err(error);
        }
        Ok(Context { handle: spec.build(), buffer })
    }
}

impl<B, C, W> std::fmt::Debug for ContextBuilder<B, C, W> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ContextBuilder({:?})", self.parts.spec)
    }
}

/// A set of things to collect, started and stopped together. It has all methods of [`ContextHandle`].
///
/// Dropping it stops it, delivers what is left and frees its buffer. Its synchronous callbacks and a
/// few tables are kept for the life of the process, so start one context again rather than build a
/// new one for each period.
#[derive(Debug)]
pub struct Context {
    handle: ContextHandle,
    buffer: Option<BufferHandle>,
}

impl Context {
    /// Starts collecting, until the result is stopped or dropped.
    pub fn start(&self) -> Result<Running<'_>> {
        self.handle.start().map(|()| Running(self))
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
        registry::unregister(self.handle);
        self.buffer.inspect(|buffer| buffer.close());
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

fn report(stopped: Result<()>) {
    stopped.unwrap_or_else(crate::diagnostics::warn);
}
