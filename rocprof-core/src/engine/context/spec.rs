//! A context's configuration, checked at run time. The builder and the C interface both end here.

use std::mem::discriminant;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::intern::Interner;
use rocprof_os::leak;
use rocprof_os::revocable::{Revocable, Revoke};
use rocprof_schema::{Domain, Domains, Error, Operation, Result};

use super::filter::{Filter, Rule};
use super::{ContextHandle, ContextId, registry};
use crate::engine::api::{CallLog, KernelLog, Logger};
use crate::engine::buffer::BufferHandle;
use crate::engine::component::{Component, check_claims};
use crate::engine::correlation::Audience;
use crate::engine::event::Event;
use crate::engine::loss::Loss;
use crate::engine::source::check_available;

pub(crate) type Callback = &'static (dyn Fn(&Event<'_>) + Send + Sync);
pub(super) type Requester = Revocable<Box<dyn Fn(&ExternalIdRequest) -> Option<u64> + Send + Sync>>;

static SELECTIONS: Interner<[bool]> = Interner::new();

/// An operation that is about to begin on the calling thread, and needs an external id.
#[derive(Clone, Copy, Debug)]
pub struct ExternalIdRequest {
    pub(super) operation: Operation,
    pub(super) thread_id: u64,
    pub(super) internal_id: u64,
}

impl ExternalIdRequest {
    rocprof_schema::getters! {
        /// What is about to happen.
        operation: Operation = operation;
        /// The calling thread.
        thread_id: u64 = thread_id;
        /// The operation's internal correlation id.
        internal_id: u64 = internal_id;
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Sink {
    Callback(Callback),
    Log(&'static &'static dyn Logger),
    KernelLog(&'static &'static dyn KernelLog),
    Buffer(BufferHandle),
    BufferWithArguments(BufferHandle),
}

pub(super) struct Subscription {
    pub(super) domain: Domain,
    /// By operation number.
    pub(super) wanted: &'static [bool],
    pub(super) sink: Sink,
}

/// A context that is being configured. Each method refuses at once what cannot work.
pub struct ContextSpec {
    pub(super) id: ContextId,
    pub(super) name: Box<str>,
    pub(super) audience: Audience,
    pub(super) copies_take_innermost_id: bool,
    pub(super) subscriptions: Vec<Subscription>,
    pub(super) filters: Vec<Rule>,
    pub(super) requester: Option<(Domains, Requester)>,
    pub(super) inherits_external_id: bool,
    pub(super) on_loss: Option<fn(&Loss)>,
    pub(super) components: Vec<&'static dyn Component>,
    pub(super) buffers: Vec<BufferHandle>,
}

impl Default for ContextSpec {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = ContextId(NEXT.fetch_add(1, Relaxed));
        let (subscriptions, filters, components, buffers) = Default::default();
        Self {
            id,
            name: format!("context {}", id.0).into(),
            audience: Audience::default(),
            copies_take_innermost_id: false,
            subscriptions,
            filters,
            requester: None,
            inherits_external_id: true,
            on_loss: None,
            components,
            buffers,
        }
    }
}

impl ContextSpec {
    /// The id that the context will have.
    pub fn id(&self) -> ContextId {
        self.id
    }

    /// What errors call this context.
    pub fn set_name(&mut self, name: impl Into<String>) {
        self.name = name.into().into();
    }

    /// Gives a copy the id of the HSA call that made it, even within a HIP call, as C tools expect.
    pub fn give_copies_innermost_id(&mut self) {
        self.copies_take_innermost_id = true;
    }

    /// Has it share correlation ids with the other contexts of `audience`.
    pub fn join(&mut self, audience: Audience) {
        self.audience = audience;
    }

    /// Has `callback` called for these operations of `domain`; for all of them, if none are given.
    pub fn call_back(
        &mut self,
        domain: Domain,
        operations: &[u32],
        callback: impl Fn(&Event<'_>) + Send + Sync + 'static,
    ) -> Result<()> {
        self.subscribe(domain, operations, Sink::Callback(leak(callback)))
    }

    /// Lets `log` stand in for the callback of these functions of `domain`; of all of them, if none are given.
    pub fn log(
        &mut self,
        domain: Domain,
        operations: &[u32],
        log: impl CallLog + 'static,
    ) -> Result<()> {
        self.subscribe(domain, operations, Sink::Log(leak::<&dyn Logger>(leak(log))))
    }

    /// Has `log` told of each kernel. A guest needs a callback for that.
    pub fn log_kernels(&mut self, log: impl KernelLog + 'static) -> Result<()> {
        check_available("a log of kernels", None)?;
        self.subscribe(Domain::Dispatch, &[], Sink::KernelLog(leak::<&dyn KernelLog>(leak(log))))
    }

    /// Has these operations of `domain` recorded in `buffer`; all of them, if none are given.
    pub fn record(
        &mut self,
        domain: Domain,
        operations: &[u32],
        buffer: BufferHandle,
    ) -> Result<()> {
        self.subscribe(domain, operations, Sink::Buffer(buffer))
    }

    /// The same for a domain of functions, with each call's arguments and result.
    pub fn record_with_arguments(
        &mut self,
        domain: Domain,
        operations: &[u32],
        buffer: BufferHandle,
    ) -> Result<()> {
        if !domain.has_call_records() {
            return Err(Error::InvalidSetting(format!(
                "{domain:?} has no arguments; record it without"
            )));
        }
        self.subscribe(domain, operations, Sink::BufferWithArguments(buffer))
    }

    pub(crate) fn subscribe(
        &mut self,
        domain: Domain,
        operations: &[u32],
        sink: Sink,
    ) -> Result<()> {
        check_available(format_args!("tracing of {domain:?}"), Some(domain))?;
        let same = |other: &Subscription| {
            other.domain == domain && discriminant(&other.sink) == discriminant(&sink)
        };
        if self.subscriptions.iter().any(same) {
            return Err(Error::AlreadyConfigured(format!("tracing of {domain:?}")));
        }
        let mut wanted = vec![operations.is_empty(); domain.operation_count()];
        for number in operations {
            wanted[domain.operation_at(*number)?.number() as usize] = true;
        }
        match sink {
            Sink::Buffer(buffer) | Sink::BufferWithArguments(buffer) => self.use_buffer(buffer),
            Sink::Callback(_) if domain == Domain::Retirement => {
                return Err(Error::InvalidSetting(
                    "retirement is ordered with records, so it needs a buffer".into(),
                ));
            }
            Sink::Callback(_) | Sink::Log(_) | Sink::KernelLog(_) => {}
        }
        self.subscriptions.push(Subscription { domain, wanted: SELECTIONS.keep(&wanted), sink });
        Ok(())
    }

    /// Says that a service writes to `buffer`: flushing it then flushes the service, and stopping the
    /// context flushes it.
    pub(crate) fn use_buffer(&mut self, buffer: BufferHandle) {
        if !self.buffers.contains(&buffer) {
            self.buffers.push(buffer);
        }
    }

    /// The first buffer in use, which for a builder's context is the builder's.
    pub fn buffer(&self) -> Option<BufferHandle> {
        self.buffers.first().copied()
    }

    /// Adds a filter.
    pub(crate) fn filter(&mut self, filter: Filter) {
        self.filters.push(filter.0);
    }

    /// Has `request` asked for the external id of each operation of `domains`, on the thread that
    /// begins it. If it gives none, the pushed id is used.
    pub fn request_external_ids(
        &mut self,
        domains: Domains,
        request: impl Fn(&ExternalIdRequest) -> Option<u64> + Send + Sync + 'static,
    ) -> Result<()> {
        if self.requester.is_some() {
            return Err(Error::AlreadyConfigured("the request for external ids".into()));
        }
        self.requester = Some((domains, Revocable::new(Box::new(request))));
        Ok(())
    }

    /// Whether a thread that has pushed no external id uses the main thread's, as it does by default.
    pub(crate) fn inherit_external_id(&mut self, inherits: bool) {
        self.inherits_external_id = inherits;
    }

    /// Has `hook` told of each loss, on any thread. For `REENTERED` it
    /// runs in a signal's handler.
    pub fn on_loss(&mut self, hook: fn(&Loss)) {
        self.on_loss = Some(hook);
    }

    /// Adds a component, unless it needs what another of this context needs.
    pub(crate) fn add_component(&mut self, component: &'static dyn Component) -> Result<()> {
        let check = |other: &&dyn Component| {
            check_claims((other.needs(), &self.name), (component.needs(), &self.name))
        };
        check_available(component.needs().name, None)
            .and_then(|()| self.components.iter().try_for_each(check))
            .inspect_err(|_| component.leave(false))?;
        self.components.push(component);
        component.needs().buffer.inspect(|buffer| self.use_buffer(*buffer));
        Ok(())
    }

    pub(crate) fn components(&self) -> &[&'static dyn Component] {
        &self.components
    }

    /// Whether it has nothing to collect.
    pub(crate) fn is_empty(&self) -> bool {
        self.subscriptions.is_empty() && self.components.is_empty()
    }

    /// Registers the context, stopped.
    pub fn build(mut self) -> ContextHandle {
        for rule in self.filters.extract_if(.., |rule| matches!(rule, Rule::Operation(_))) {
            let Rule::Operation(passes) = rule else { continue };
            for Subscription { domain, wanted, .. } in &mut self.subscriptions {
                let each = domain.operations().zip(*wanted);
                let passed: Vec<_> = each.map(|(each, wanted)| *wanted && passes(&each)).collect();
                *wanted = SELECTIONS.keep(&passed);
            }
        }
        // Handles can be copied, so these outlive the context.
        self.subscriptions.shrink_to_fit();
        self.filters.shrink_to_fit();
        self.buffers.shrink_to_fit();
        registry::register(self)
    }

    pub(super) fn revoke_closures(&self) {
        self.requester.iter().for_each(|(_, requester)| requester.revoke());
        for rule in &self.filters {
            match rule {
                Rule::Dispatch(filter) => filter.revoke(),
                Rule::MarkerRange(filter) => filter.revoke(),
                Rule::Operation(_) => {}
            }
        }
    }
}

/// One that has been built is never dropped.
impl Drop for ContextSpec {
    fn drop(&mut self) {
        self.components.iter().for_each(|component| component.leave(false));
    }
}

rocprof_schema::debug_as!(ContextSpec, |it| "{}", it.name);
