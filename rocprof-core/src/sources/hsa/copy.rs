//! Asynchronous copies.
//!
//! A copy is left as it is, and its times are read from the program's signal. Only one that shares that
//! signal with other work is relayed.

use std::ffi::c_void;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;
use rocprof_os::warn_once;
use rocprof_schema::{CopyDirection, Result};

use super::watch::{self, Pending, Work};
use super::{completion, gaps, relay, timings};
use crate::agent::{Agent, AgentId, AgentKind};
use crate::engine::context::{Listeners, listeners};
use crate::engine::correlation::CorrelationRef;
use crate::engine::event::Phase;
use crate::engine::fault::guard;
use crate::engine::loss::{Loss, UNFINISHED};
use crate::engine::scope::{Attendees, Origin, Scope};
use crate::engine::thread::{self, Thread};
use crate::record::{AsyncId, CopyRecord, Head};
use crate::runtime::{Runtime, Signal, call, forward, hooked_runtime};

static TIMESTAMPS_ON: AtomicBool = AtomicBool::new(false);

struct TracedCopy {
    record: CopyRecord,
    origin: Origin,
    attendees: Attendees,
    launched_at: u64,
    pending: Arc<Pending>,
    _id_ref: CorrelationRef,
}

impl TracedCopy {
    fn scope<'a>(&'a self, thread: &'a Thread) -> Scope<'a> {
        Scope { thread, origin: self.origin, attendees: &self.attendees }
    }
}

impl completion::Awaited for TracedCopy {
    fn is_over(&self) -> bool {
        self.pending.poll()
    }

    fn report(&self, thread: &Thread) -> bool {
        let (scope, Pending { runtime, outcome, .. }) = (self.scope(thread), &*self.pending);
        let Some(ticks) = outcome.get().copied().flatten() else {
            let cause = outcome.get().map_or(&UNFINISHED, |_| gaps::UNTIMED_COPIES.note());
            self.pending.give_up();
            scope.lose(cause);
            scope.show(Phase::Exit, |ids| self.record.with_ids(ids));
            return false;
        };
        let times = ticks.map(|ticks| runtime.nanoseconds(ticks));
        let [start, end] =
            timings::fit(times, self.launched_at, thread.clock.now_unless_past(times[1]));
        scope.show(Phase::Exit, |ids| self.record.with_ids(ids).with_times([start, end]));
        scope.record(|ids| self.record.with_ids(ids).with_times([start, end]));
        true
    }
}

pub(super) fn count_batch_as_dropped(copies: u64) {
    let mut told = Vec::new();
    for listener in all_listeners().into_iter().flatten().flat_map(Listeners::each) {
        warn_once!("copies made in batches are not traced, and are counted as dropped");
        if !told.contains(&listener.context) {
            told.push(listener.context);
            listener.lose(&Loss { cause: &gaps::BATCHED_COPIES, count: copies, user_data: None });
        }
    }
}

/// The runtime is going, and its next life starts without timestamps.
pub(super) fn forget_timestamps() {
    TIMESTAMPS_ON.store(false, Relaxed);
}

/// Has the copy's times come to `pending`. Returns the signal to give it in place of the program's, if any.
fn arrange_times(pending: &Arc<Pending>) -> Result<Option<Signal>> {
    if !TIMESTAMPS_ON.load(Relaxed) {
        std::hint::cold_path();
        // SAFETY: it takes a flag only.
        unsafe { call!(pending.runtime.amd, hsa_amd_profiling_async_copy_enable_fn(true)) }?;
        TIMESTAMPS_ON.store(true, Relaxed);
    }
    if pending.watch() { Ok(None) } else { relay::take_signal(pending.runtime).map(Some) }
}

/// What is known of a copy before it is decided whether anyone wants it. Pairs are source, destination.
struct Request {
    agents: [Option<&'static Agent>; 2],
    addresses: [u64; 2],
    bytes: u64,
}

/// Starts the program's copy, with the completion signal that it is given.
type Submit<'a> = &'a dyn Fn(hsa_signal_t) -> hsa_status_t;

// Not an `impl Iterator`, whose closure would export the listeners' table and cost every call a load.
fn all_listeners() -> [Option<&'static Listeners>; 4] {
    use CopyDirection::*;
    [HostToHost, HostToDevice, DeviceToHost, DeviceToDevice]
        .map(|direction| listeners(direction.operation()))
}

pub(super) fn anyone_listens() -> bool {
    all_listeners().iter().any(Option::is_some)
}

#[inline(always)]
fn copy(
    runtime: &'static Runtime,
    program: hsa_signal_t,
    describe: impl FnOnce() -> Option<Request>,
    submit: Submit,
) -> hsa_status_t {
    let thread = thread::current();
    let begun = guard(thread, || {
        let is_wanted = anyone_listens() && runtime.is_up() && program.handle != 0;
        // The runtime completes no signal for a copy of nothing.
        let request = is_wanted.then(describe).flatten().filter(|request| request.bytes > 0);
        let begun = request.and_then(|request| begin(thread, runtime, program, request));
        begun.as_ref().map_or_else(|| watch::before_reuse(program), |_| completion::expect_work());
        begun
    });
    match begun {
        Some(Some((copy, relayed))) => return launch(thread, copy, relayed, submit),
        Some(None) => {}
        None => all_listeners().into_iter().flatten().take(1).for_each(|it| it.refuse(thread)),
    }
    submit(program)
}

fn begin(
    thread: &Thread,
    runtime: &'static Runtime,
    program: hsa_signal_t,
    request: Request,
) -> Option<(Box<TracedCopy>, Option<Signal>)> {
    let Request { agents, addresses: [source, destination], bytes } = request;
    let direction =
        match agents.map(|agent| agent.is_some_and(|agent| agent.kind() == AgentKind::Gpu)) {
            [false, false] => CopyDirection::HostToHost,
            [false, true] => CopyDirection::HostToDevice,
            [true, false] => CopyDirection::DeviceToHost,
            [true, true] => CopyDirection::DeviceToDevice,
        };
    let attendees = listeners(direction.operation()).map(Listeners::attendees)?;
    let id_ref = CorrelationRef::inherit(thread, &attendees);
    let scope = Scope::open(thread, direction.operation(), &attendees);
    if !attendees.iter().any(|attendee| attendee.is_admitted()) {
        return None;
    }
    let pending = Pending::new(runtime, Work::Copy, program);
    let relayed = arrange_times(&pending).inspect_err(|error| {
        warn_once!("copies are passing untraced: {error}");
        scope.lose(gaps::REFUSED_COPIES.note());
    });
    let relayed = relayed.ok()?;
    let [source_agent, destination_agent] =
        agents.map(|agent| agent.map_or(AgentId::NONE, Agent::id));
    let record = CopyRecord {
        head: Head::new(direction),
        correlation: AsyncId::default(),
        thread_id: thread.id.get(),
        start: 0,
        end: 0,
        destination_agent,
        source_agent,
        bytes,
        destination,
        source,
        stream_id: thread.stream.get(),
    };
    scope.show(Phase::Enter, |ids| record.with_ids(ids));
    scope.refresh_external_ids();
    let (origin, launched_at) = (scope.origin, thread.clock.now());
    let copy = TracedCopy { record, origin, attendees, launched_at, pending, _id_ref: id_ref };
    Some((Box::new(copy), relayed))
}

fn launch(
    thread: &Thread,
    copy: Box<TracedCopy>,
    relayed: Option<Signal>,
    submit: Submit,
) -> hsa_status_t {
    let status = submit(relayed.unwrap_or(copy.pending.program).0);
    guard(thread, || {
        if status == HSA_STATUS_SUCCESS {
            relayed.inspect(|ours| relay::begin(*ours, copy.pending.clone(), None));
            return completion::work_launched(copy);
        }
        relayed.map_or_else(|| copy.pending.give_up(), relay::put_back);
        completion::work_refused();
        copy.scope(thread).show(Phase::Exit, |ids| copy.record.with_ids(ids));
    });
    status
}

pub(super) fn hooks(_: &mut CoreApiTable, amd: &mut AmdExtTable) {
    amd.hsa_amd_memory_async_copy_fn = Some(linear);
    amd.hsa_amd_memory_async_copy_on_engine_fn = Some(on_engine);
    amd.hsa_amd_memory_async_copy_rect_fn = Some(rectangle);
    amd.hsa_amd_profiling_async_copy_enable_fn = Some(enable_timestamps);
}

unsafe extern "C-unwind" fn enable_timestamps(enable: bool) -> hsa_status_t {
    // Turning them off would also spoil the copies that we have in flight.
    let enable =
        enable || (TIMESTAMPS_ON.load(Relaxed) && (anyone_listens() || !completion::is_idle()));
    TIMESTAMPS_ON.store(enable, Relaxed);
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().amd, hsa_amd_profiling_async_copy_enable_fn(enable)) }
}

fn between(
    runtime: &Runtime,
    agents: [hsa_agent_t; 2],
    addresses: [*const c_void; 2],
    bytes: usize,
) -> Option<Request> {
    // OpenMP names the GPU that does the copying on both sides, wherever the memory lies.
    let is_one_agent = agents[0] == agents[1];
    let agents = [0, 1].map(|side| {
        let owner = is_one_agent.then(|| runtime.owner(addresses[side])).flatten();
        owner.or_else(|| runtime.agent(agents[side]))
    });
    Some(Request {
        agents,
        addresses: addresses.map(|address| address as u64),
        bytes: bytes as u64,
    })
}

unsafe extern "C-unwind" fn linear(
    to: *mut c_void,
    receiver: hsa_agent_t,
    from: *const c_void,
    sender: hsa_agent_t,
    bytes: usize,
    count: u32,
    waits: *const hsa_signal_t,
    signal: hsa_signal_t,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    // SAFETY: the program's call is forwarded.
    let submit = |signal| unsafe {
        forward!(
            runtime.amd,
            hsa_amd_memory_async_copy_fn(to, receiver, from, sender, bytes, count, waits, signal)
        )
    };
    copy(runtime, signal, || between(runtime, [sender, receiver], [from, to], bytes), &submit)
}

unsafe extern "C-unwind" fn on_engine(
    to: *mut c_void,
    receiver: hsa_agent_t,
    from: *const c_void,
    sender: hsa_agent_t,
    bytes: usize,
    count: u32,
    waits: *const hsa_signal_t,
    signal: hsa_signal_t,
    engine: hsa_amd_sdma_engine_id_t,
    force: bool,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    // SAFETY: the program's call is forwarded.
    let submit = |signal| unsafe {
        forward!(
            runtime.amd,
            hsa_amd_memory_async_copy_on_engine_fn(
                to, receiver, from, sender, bytes, count, waits, signal, engine, force
            )
        )
    };
    copy(runtime, signal, || between(runtime, [sender, receiver], [from, to], bytes), &submit)
}

unsafe extern "C-unwind" fn rectangle(
    to: *const hsa_pitched_ptr_t,
    to_offset: *const hsa_dim3_t,
    from: *const hsa_pitched_ptr_t,
    from_offset: *const hsa_dim3_t,
    range: *const hsa_dim3_t,
    agent: hsa_agent_t,
    direction: hsa_amd_copy_direction_t,
    count: u32,
    waits: *const hsa_signal_t,
    signal: hsa_signal_t,
) -> hsa_status_t {
    let runtime = hooked_runtime!();
    let describe = || {
        // SAFETY: each pointer is null or the program's own argument.
        let (from, to, range) = unsafe { (from.as_ref()?, to.as_ref()?, range.as_ref()?) };
        let gpu = runtime.agent(agent);
        let host = gpu.and_then(Agent::nearest_cpu);
        let source = if [hsaHostToHost, hsaHostToDevice].contains(&direction) { host } else { gpu };
        let destination =
            if [hsaHostToHost, hsaDeviceToHost].contains(&direction) { host } else { gpu };
        let bytes = (u64::from(range.x) * u64::from(range.y)).saturating_mul(range.z.into());
        Some(Request {
            agents: [source, destination],
            addresses: [from.base as u64, to.base as u64],
            bytes,
        })
    };
    // SAFETY: the program's call is forwarded.
    let submit = |signal| unsafe {
        forward!(
            runtime.amd,
            hsa_amd_memory_async_copy_rect_fn(
                to,
                to_offset,
                from,
                from_offset,
                range,
                agent,
                direction,
                count,
                waits,
                signal
            )
        )
    };
    copy(runtime, signal, describe, &submit)
}
