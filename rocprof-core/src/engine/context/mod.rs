//! Contexts: sets of things to collect, started and stopped together.

mod filter;
mod listeners;
mod registry;
mod spec;
mod switch;

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicUsize};

pub use filter::Filter;
pub(crate) use filter::OpenRanges;
use filter::{Rule, Standing};
pub(crate) use listeners::{CallPath, Listener, Listeners, listeners, listeners_cell};
pub(crate) use registry::{
    any_wants, collect_finished_work, range_popped, range_pushed, ranges_matter, registered,
    silence_all, silence_all_but_endings, unregister,
};
use rocprof_os::fork::PerProcess;
use rocprof_schema::kind::Layer;
use rocprof_schema::{Domain, Domains, Operation};
use spec::Subscription;
pub(crate) use spec::{Callback, Sink};
pub use spec::{ContextSpec, ExternalIdRequest};

use crate::engine::buffer::BufferHandle;
use crate::engine::component::Component;
use crate::engine::correlation;
use crate::engine::thread::{self, Thread};
use crate::record::DispatchRecord;

/// Identifies a context in this process. It counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(transparent)]
pub struct ContextId(u64);

impl ContextId {
    /// The number, as the C interface has it.
    pub fn get(self) -> u64 {
        self.0
    }
}

struct Inner {
    spec: ContextSpec,
    /// No range filter, request or pushed id needs looking at.
    plain: AtomicBool,
    filters_ranges: bool,
    active: AtomicBool,
    retired: AtomicBool,
    /// How many stops are collecting finished work, whose ids the context must still see retire.
    stopping: AtomicUsize,
    /// Whether the components are running, which follows `active`.
    components_running: PerProcess<Mutex<bool>>,
}

impl Inner {
    fn new(spec: ContextSpec, filters_ranges: bool) -> Self {
        let plain = AtomicBool::new(!filters_ranges && spec.requester.is_none());
        let [active, retired] = [false; 2].map(AtomicBool::new);
        Self {
            spec,
            plain,
            filters_ranges,
            active,
            retired,
            stopping: AtomicUsize::new(0),
            components_running: PerProcess::new(),
        }
    }
}

/// A registered context, to be started, stopped and flushed from any thread or callback.
#[derive(Clone, Copy)]
pub struct ContextHandle(&'static Inner);

impl PartialEq for ContextHandle {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for ContextHandle {}

rocprof_schema::debug_as!(ContextHandle, |it| "{}", it.name());

impl ContextHandle {
    /// Its id.
    #[inline(always)]
    pub fn id(self) -> ContextId {
        self.0.spec.id
    }

    /// What errors call it.
    pub fn name(self) -> &'static str {
        &self.0.spec.name
    }

    /// Whether it has been started and not stopped.
    pub fn is_active(self) -> bool {
        self.0.active.load(SeqCst)
    }

    /// How many records its buffers have dropped.
    pub fn dropped(self) -> u64 {
        self.0.spec.buffers.iter().map(|buffer| buffer.dropped()).sum()
    }

    /// Gives what the calling thread begins from now on this external id, in this context's records.
    /// A thread that has pushed none uses the main thread's, unless the context
    /// [refuses that](crate::ContextBuilder::inherit_external_id).
    pub fn push_external_id(self, id: u64) {
        self.push_external_id_for(thread::thread_id(), id);
    }

    /// Takes back the id that was pushed last for the calling thread.
    pub fn pop_external_id(self) -> Option<u64> {
        self.pop_external_id_for(thread::thread_id())
    }

    /// Pushes an external id for any thread.
    pub fn push_external_id_for(self, thread_id: u64, id: u64) {
        self.0.plain.store(false, Relaxed);
        thread::occupy(|| correlation::push(self.id(), thread_id, id));
    }

    /// Takes back the id that was pushed last for that thread.
    pub fn pop_external_id_for(self, thread_id: u64) -> Option<u64> {
        thread::occupy(|| correlation::pop(self.id(), thread_id))
    }

    pub(crate) fn components(self) -> &'static [&'static dyn Component] {
        &self.0.spec.components
    }

    fn listens_to(self, domain: Domain) -> bool {
        self.is_active() || (domain == Domain::Retirement && self.0.stopping.load(SeqCst) > 0)
    }

    fn subscriptions(self, domain: Domain) -> impl Iterator<Item = &'static Subscription> {
        self.0.spec.subscriptions.iter().filter(move |subscription| subscription.domain == domain)
    }

    /// The domains that it listens to while it is active.
    fn domains(self) -> Domains {
        let subscribed = self.0.spec.subscriptions.iter().map(|each| Domains::from(each.domain));
        subscribed.chain(self.components().iter().map(|each| each.needs().domains())).collect()
    }

    fn wants(self, operation: Operation, by_callback: bool) -> bool {
        self.subscriptions(operation.domain()).any(|subscription| {
            matches!(subscription.sink, Sink::Buffer(_) | Sink::BufferWithArguments(_))
                != by_callback
                && subscription.wanted.get(operation.number() as usize) == Some(&true)
        })
    }

    pub(crate) fn calls_back(self, operation: Operation) -> bool {
        self.wants(operation, true)
    }

    pub(crate) fn buffers(self, operation: Operation) -> bool {
        self.wants(operation, false)
    }

    pub(crate) fn writes_to(self, buffer: BufferHandle) -> bool {
        self.0.spec.buffers.contains(&buffer)
    }

    #[inline(always)]
    pub(crate) fn is_plain(self) -> bool {
        self.0.plain.load(Relaxed)
    }

    fn filters_dispatches(self) -> bool {
        self.0.spec.filters.iter().any(|rule| matches!(rule, Rule::Dispatch(_)))
    }

    pub(crate) fn admits_dispatch(self, dispatch: &DispatchRecord) -> bool {
        self.0.spec.filters.iter().all(|rule| match rule {
            Rule::Dispatch(filter) => {
                thread::lend(|| filter.call(|passes| passes(dispatch))) == Some(true)
            }
            _ => true,
        })
    }

    fn range_filters(self) -> impl Iterator<Item = (usize, &'static Standing<str>)> {
        self.0.spec.filters.iter().enumerate().filter_map(|(position, rule)| match rule {
            Rule::MarkerRange(filter) => Some((position, filter)),
            _ => None,
        })
    }

    fn range_filters_passed(self, message: &str) -> impl Iterator<Item = (ContextId, usize)> {
        let passed = self.range_filters().filter(move |(_, filter)| {
            thread::lend(|| filter.call(|passes| passes(message))) == Some(true)
        });
        passed.map(move |(position, _)| (self.id(), position))
    }

    pub(crate) fn admits(self, thread: &Thread, domain: Domain) -> bool {
        !self.0.filters_ranges
            || domain.layer() == Some(Layer::Annotation)
            || matches!(domain, Domain::CodeObject | Domain::RuntimeInit)
            || Domains::KFD.contains(domain.into())
            || self
                .range_filters()
                .all(|(position, _)| thread.ranges.borrow().pass(self.id(), position))
    }

    pub(crate) fn requests_external_id(self, domain: Domain) -> bool {
        self.0.spec.requester.as_ref().is_some_and(|(domains, _)| domains.contains(domain.into()))
    }

    pub(crate) fn requested_external_id(
        self,
        thread_id: u64,
        operation: Operation,
        internal_id: u64,
    ) -> Option<u64> {
        let (_, ask) = self
            .0
            .spec
            .requester
            .as_ref()
            .filter(|_| self.requests_external_id(operation.domain()))?;
        thread::lend(|| {
            ask.call(|ask| ask(&ExternalIdRequest { operation, thread_id, internal_id }))
        })?
    }

    pub(crate) fn external_id(
        self,
        thread: &Thread,
        operation: Operation,
        internal_id: u64,
    ) -> u64 {
        let requested = self.requested_external_id(thread.id.get(), operation, internal_id);
        requested.unwrap_or_else(|| self.pushed_external_id(thread))
    }

    /// The external id for an operation of `domain`, unless that has to be requested or is filtered out.
    #[inline(always)]
    pub(crate) fn quiet_external_id(self, thread: &Thread, domain: Domain) -> Option<u64> {
        if self.is_plain() {
            return Some(0);
        }
        let is_quiet = !self.requests_external_id(domain) && self.admits(thread, domain);
        is_quiet.then(|| self.pushed_external_id(thread))
    }

    pub(crate) fn pushed_external_id(self, thread: &Thread) -> u64 {
        correlation::top(self.id(), thread, self.0.spec.inherits_external_id)
    }
}
