//! All registered contexts, and the switching of them on and off.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::{Arc, LazyLock, Mutex};

use arc_swap::ArcSwap;

use super::filter::Rule;
use super::listeners::{self, Tables};
use super::{ContextHandle, ContextSpec, Inner};
use crate::os::fork::PerProcess;
use crate::os::{leak, lock};
use crate::service::{Service, check_claims};
use crate::thread::Thread;
use crate::{Domain, Domains, Error, Result, correlation, hsa};

static REGISTERED: LazyLock<ArcSwap<Vec<ContextHandle>>> = LazyLock::new(ArcSwap::default);
/// Locked for every change. No tool's code runs under it.
static TABLES: PerProcess<Mutex<Tables>> = PerProcess::new();
static SILENCED: AtomicBool = AtomicBool::new(false);
static RANGES_MATTER: AtomicBool = AtomicBool::new(false);

pub(crate) fn registered() -> impl Iterator<Item = ContextHandle> {
    let all = REGISTERED.load_full();
    (0..all.len()).map(move |index| all[index])
}

pub(crate) fn services() -> impl Iterator<Item = &'static dyn Service> {
    registered().flat_map(|context| context.services().iter().copied())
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
    REGISTERED.store(Arc::new(registered().chain([context]).collect()));
    // Nobody new listens, but ROCTx may have to keep ranges for a filter.
    publish(&mut tables, Domains::empty());
    drop(tables);
    if let Some(runtime) = hsa::runtime() {
        context.services().iter().for_each(|service| service.runtime_up(runtime));
    }
    context
}

pub(super) fn unregister(context: ContextHandle) {
    let mut tables = lock(TABLES.get());
    context.0.retired.store(true, Relaxed);
    REGISTERED.store(Arc::new(registered().filter(|other| *other != context).collect()));
    publish(&mut tables, context.domains());
    tables.forget(context.id());
    drop(tables);
    if let Some(runtime) = hsa::runtime() {
        context.services().iter().for_each(|service| service.runtime_down(runtime));
    }
    crate::code::forget_context(context.id());
    context.0.spec.revoke_closures();
}

fn publish(tables: &mut Tables, domains: Domains) {
    let registered = REGISTERED.load();
    domains.domains().for_each(|domain| tables.publish(domain, &registered));
    let active = registered.iter().filter(|context| context.is_active());
    let heard = active.map(|context| context.domains()).collect();
    crate::hip::listeners_changed(heard);
    crate::roctx::listeners_changed(heard, RANGES_MATTER.load(Relaxed));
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
    if active && !context.services().is_empty() {
        for other in registered().filter(|other| other.is_active()) {
            for (theirs, ours) in other
                .services()
                .iter()
                .flat_map(|theirs| context.services().iter().map(move |ours| (theirs, ours)))
            {
                check_claims((*theirs, other.name()), (*ours, context.name()))?;
            }
        }
    }
    context.0.active.store(active, SeqCst);
    publish(&mut tables, context.domains());
    drop(tables);
    if context.domains().intersects(Domains::DISPATCH | Domains::MEMORY_COPY) {
        hsa::follow_listeners();
    }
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
    listeners::clear_before(Domain::Retirement);
}

pub(crate) fn any_wants(domain: Domain) -> bool {
    registered().any(|context| context.domains().contains(domain.into()))
}

/// Gets the records of all finished work into the buffers, with those that the chosen contexts'
/// services hold.
pub(crate) fn collect_finished_work(chosen: impl Fn(ContextHandle) -> bool) -> Result<()> {
    hsa::count_missed_kernels();
    let swept = hsa::completion::sweep();
    registered()
        .filter(|context| chosen(*context))
        .flat_map(ContextHandle::services)
        .for_each(|service| service.flush());
    swept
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
