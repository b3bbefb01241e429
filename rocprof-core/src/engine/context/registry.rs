//! All registered contexts, and the switching of them on and off.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};

use rocprof_os::cell::StaticCell;
use rocprof_os::fork::PerProcess;
use rocprof_os::{leak, lock};
use rocprof_schema::{Domain, Domains, Error, Result};

use super::filter::Rule;
use super::listeners::{self, Tables};
use super::{ContextHandle, ContextSpec, Inner};
use crate::engine::component::{Component, check_claims};
use crate::engine::thread::{self, Thread};
use crate::engine::{correlation, source};

/// Like the contexts, each list stays for good.
static REGISTERED: StaticCell<Box<[ContextHandle]>> = StaticCell::empty();
/// Locked for every change. No tool's code runs under it.
static TABLES: PerProcess<Mutex<Tables>> = PerProcess::new();
static SILENCED: AtomicBool = AtomicBool::new(false);
static RANGES_MATTER: AtomicBool = AtomicBool::new(false);

pub(crate) fn registered() -> impl Iterator<Item = ContextHandle> {
    REGISTERED.get().into_iter().flatten().copied()
}

pub(super) fn register(spec: ContextSpec) -> ContextHandle {
    let filters_ranges = spec.filters.iter().any(|rule| matches!(rule, Rule::MarkerRange(_)));
    RANGES_MATTER.fetch_or(filters_ranges, Relaxed);
    let context = ContextHandle(leak(Inner::new(spec, filters_ranges)));
    context.0.spec.audience.add(context.domains());
    if context.domains().contains(Domains::RETIREMENT) {
        correlation::count_references();
    }
    let mut tables = lock(TABLES.get());
    REGISTERED.set(Some(leak(registered().chain([context]).collect())));
    // Nobody new listens, but ranges may have to be kept for a filter.
    publish(&mut tables, Domains::empty());
    drop(tables);
    source::all().for_each(|source| source.context_added(context.domains()));
    context
}

pub(crate) fn unregister(context: ContextHandle) {
    let mut tables = lock(TABLES.get());
    context.0.retired.store(true, Relaxed);
    REGISTERED.set(Some(leak(registered().filter(|other| *other != context).collect())));
    publish(&mut tables, context.domains());
    tables.forget(context.id());
    drop(tables);
    context.components().iter().for_each(|component| component.leave(true));
    source::all().for_each(|source| source.forget(context.id()));
    context.0.spec.revoke_closures();
}

fn publish(tables: &mut Tables, domains: Domains) {
    let registered = REGISTERED.get().map_or(&[][..], |all| all);
    domains.domains().for_each(|domain| tables.publish(domain, registered));
    let active = registered.iter().filter(|context| context.is_active());
    // A filter needs to hear of ranges even while its context is stopped.
    let for_filters = RANGES_MATTER.load(Relaxed).then_some(Domains::MARKER_RANGE);
    let heard = active.map(|context| context.domains()).chain(for_filters).collect();
    source::all().for_each(|source| source.listeners_changed(heard));
    if SILENCED.load(SeqCst) {
        listeners::clear();
    }
}

pub(super) fn republish(domains: Domains) {
    publish(&mut lock(TABLES.get()), domains);
}

/// Returns whether that was a change.
pub(super) fn set_active(context: ContextHandle, active: bool) -> Result<bool> {
    let mut tables = lock(TABLES.get());
    if active && (SILENCED.load(SeqCst) || context.0.retired.load(Relaxed)) {
        return Err(Error::Finalized);
    }
    if context.is_active() == active {
        return Ok(false);
    }
    for ours in context.components().iter().filter(|_| active) {
        for other in registered().filter(|other| other.is_active()) {
            let check = |theirs: &&dyn Component| {
                check_claims((theirs.needs(), other.name()), (ours.needs(), context.name()))
            };
            other.components().iter().try_for_each(check)?;
        }
    }
    context.0.active.store(active, SeqCst);
    publish(&mut tables, context.domains());
    drop(tables);
    source::all().for_each(|source| source.switched(context.domains(), active));
    Ok(true)
}

/// Ends all tracing for good. It takes no lock, since a fault may have happened under one.
pub(crate) fn silence_all() {
    SILENCED.store(true, SeqCst);
    listeners::clear();
}

/// Lets no more work begin to be traced, while the ids of what is in flight still retire.
pub(crate) fn silence_all_but_endings() {
    let _tables = lock(TABLES.get());
    listeners::clear_all_but(correlation::RETIREMENT);
}

pub(crate) fn any_wants(domain: Domain) -> bool {
    registered().any(|context| context.domains().contains(domain.into()))
}

/// Gets the records of all finished work into the buffers, with those that the chosen contexts'
/// components hold.
pub(crate) fn collect_finished_work(chosen: impl Fn(ContextHandle) -> bool) -> Result<()> {
    let collected =
        thread::occupy(|| source::all().map(|source| source.collect()).fold(Ok(()), Result::and));
    registered()
        .filter(|context| chosen(*context))
        .flat_map(ContextHandle::components)
        .for_each(|component| component.flush());
    collected
}

/// Whether any filter goes by marker ranges.
#[inline]
pub(crate) fn ranges_matter() -> bool {
    RANGES_MATTER.load(Relaxed)
}

/// Tells the filters that this thread has entered a marker range.
#[inline]
pub(crate) fn range_pushed<'a>(thread: &Thread, message: impl FnOnce() -> &'a std::ffi::CStr) {
    if RANGES_MATTER.load(Relaxed) {
        let message = message().to_string_lossy();
        let passed: Vec<_> =
            registered().flat_map(|context| context.range_filters_passed(&message)).collect();
        thread.ranges.borrow_mut().push(passed);
    }
}

/// Tells the filters that this thread has left its innermost marker range.
#[inline]
pub(crate) fn range_popped(thread: &Thread) {
    if RANGES_MATTER.load(Relaxed) {
        thread.ranges.borrow_mut().pop();
    }
}
