//! Building a context, with the steps that cannot be skipped checked by the compiler.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use rocprof_schema::kind::Layer;
use rocprof_schema::{Domain, Domains, Error, Operation, Result};
use state::{HasBuffer, HasCallback, HasWork, NoBuffer, NoCallback, NoWork, Sinks};

use super::Context;
use super::owner::Owned;
use crate::engine::buffer::{Buffer, BufferHandle};
use crate::engine::context::{ContextSpec, ExternalIdRequest, Filter, Sink};
use crate::engine::event::Event;
use crate::record::Records;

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
    owned: Owned,
    traced: BTreeMap<Domain, Vec<Operation>>,
    arguments: bool,
    is_dynamic: bool,
    first_error: Option<Error>,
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
        self.step(|parts| parts.spec.request_external_ids(domains, request))
    }

    /// With false, a thread that has pushed no external id has none, instead of the main thread's.
    pub fn inherit_external_id(mut self, inherits: bool) -> Self {
        self.parts.spec.inherit_external_id(inherits);
        self
    }

    /// Leaves it to [`build`](ContextBuilder::build) to check that there is something to collect. The
    /// builder's type then stays the same as work is added, so that can be done in a loop or a branch.
    ///
    /// ```
    /// # use rocprof_core::{Domains, Profiler};
    /// let mut builder = Profiler::attach()?.context().callback(|_| {}).dynamic();
    /// for domains in [Domains::HIP, Domains::DISPATCH] {
    ///     builder = builder.trace(domains);
    /// }
    /// let context = builder.build()?;
    /// # Ok::<(), rocprof_core::Error>(())
    /// ```
    pub fn dynamic(mut self) -> ContextBuilder<B, C, HasWork> {
        self.parts.is_dynamic = true;
        self.step(|_| Ok(()))
    }

    /// Traces every operation of these domains.
    pub fn trace(self, domains: Domains) -> ContextBuilder<B, C, HasWork>
    where
        (B, C): Sinks,
    {
        self.step(|parts| {
            parts
                .traced
                .extend(domains.domains().map(|domain| (domain, domain.operations().collect())));
            Ok(())
        })
    }

    /// Traces these operations, such as [`CopyDirection::HostToDevice`](crate::CopyDirection).
    pub fn trace_operations(
        self,
        operations: impl IntoIterator<Item = impl Into<Operation>>,
    ) -> ContextBuilder<B, C, HasWork>
    where
        (B, C): Sinks,
    {
        self.step(|parts| {
            for operation in operations.into_iter().map(Into::into) {
                parts.traced.entry(operation.domain()).or_default().push(operation);
            }
            Ok(())
        })
    }

    /// Traces the operations of `domain` that have these names, such as `hipLaunchKernel`.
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
                let operation = domain.operation(name)?;
                parts.traced.entry(domain).or_default().push(operation);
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
            parts.spec.use_buffer(*parts.owned.buffer.insert(BufferHandle::new(buffer, deliver)?));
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
        self.parts.owned.set_callback(callback);
        self.step(|_| Ok(()))
    }
}

impl<B, C> ContextBuilder<B, C, HasWork> {
    /// Checks the configuration and registers the context, stopped.
    pub fn build(self) -> Result<Context> {
        let Parts { mut spec, owned, traced, arguments, is_dynamic, first_error } = self.parts;
        first_error.map_or(Ok(()), Err)?;
        for (domain, operations) in traced {
            let numbers = |wanted: &dyn Fn(Operation) -> bool| -> Vec<_> {
                operations.iter().filter(|each| wanted(**each)).map(|each| each.number()).collect()
            };
            if let Some(callback) =
                owned.callback.filter(|_| domain != Domain::Retirement || owned.buffer.is_none())
            {
                spec.subscribe(domain, &numbers(&|_| true), Sink::Callback(callback))?;
            }
            let Some(buffer) = owned.buffer else { continue };
            // A marker means little without its message or id, so those are always kept.
            let keeps_arguments = |operation: Operation| {
                let is_marker = domain.layer() == Some(Layer::Annotation);
                let function = operation.function().filter(|_| domain.has_call_records());
                function.is_some_and(|each| arguments || (is_marker && !each.parameters.is_empty()))
            };
            if let whole @ [_, ..] = &*numbers(&keeps_arguments) {
                spec.record_with_arguments(domain, whole, buffer)?;
            }
            if let plain @ [_, ..] = &*numbers(&|operation| !keeps_arguments(operation)) {
                spec.record(domain, plain, buffer)?;
            }
        }
        if is_dynamic && spec.is_empty() {
            return Err(Error::InvalidSetting(format!(
                "{spec:?} has nothing to collect; give it something to trace, or a service"
            )));
        }
        Ok(Context { handle: spec.build(), _owned: owned })
    }
}

impl<B, C, W> std::fmt::Debug for ContextBuilder<B, C, W> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "ContextBuilder({:?})", self.parts.spec)
    }
}
