//! Asynchronous copies.
//!
//! A copy engine takes no barrier packet, so the program's signal is completed from the host. The
//! runtime's handler thread does only that; the report is left to the completion thread.

use std::ffi::c_void;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::*;

use super::runtime::hooked_runtime;
use super::signal::Signal;
use super::{AddressMap, Runtime, call, completion, forward, timings};
use crate::context::{Listeners, listeners};
use crate::correlation::Hold;
use crate::diagnostics::{contain, warn, warn_once};
use crate::os::fork::PerProcess;
use crate::os::lock;
use crate::record::{CopyDirection, CopyRecord, Transfer};
use crate::scope::{Attendees, Origin, Scope};
use crate::thread::{self, Thread};
use crate::{Agent, AgentId, AgentKind, Phase, Result};

#[derive(Default)]
struct Pool {
    spare: Mutex<Vec<Signal>>,
    timestamps_on: AtomicBool,
    /// By our signal.
    unfinished: Mutex<AddressMap<Box<TracedCopy>>>,
}

static POOL: PerProcess<Pool> = PerProcess::new();

/// What it takes to complete the program's signal, which is owed even if the report is given up.
#[derive(Clone, Copy)]
struct Relay {
    runtime: &'static Runtime,
    ours: Signal,
    program: hsa_signal_t,
}

struct TracedCopy {
    record: CopyRecord,
    origin: Origin,
    attendees: Attendees,
    launched_at: u64,
    relay: Relay,
    _hold: Hold,
}

pub(super) struct FinishedCopy {
    copy: Box<TracedCopy>,
    times: Option<[u64; 2]>,
}

impl FinishedCopy {
    pub(super) fn report(self, thread: &Thread) {
        let TracedCopy { record, origin, attendees, launched_at, .. } = &*self.copy;
        let scope = Scope { thread, origin: *origin, attendees };
        let [start, end] = self
            .times
            .map_or([0, 0], |times| timings::fit(times, *launched_at, thread.clock.now()));
        scope.show(Phase::Exit, |ids| record.completed(ids, start, end));
        match self.times {
            Some(_) => scope.record(|ids| record.completed(ids, start, end)),
            None => scope.count_lost(),
        }
    }
}

/// Has the copies that are still running counted as lost, since the runtime is going.
pub(super) fn abandon_unfinished() {
    let unfinished = std::mem::take(&mut *lock(&POOL.get().unfinished));
    if let count @ 1.. = unfinished.len() {
        warn(format_args!(
            "{count} copies had not finished when the program ended; they are counted as dropped"
        ));
    }
    for copy in unfinished.into_values() {
        completion::copy_finished(FinishedCopy { copy, times: None });
    }
}

pub(super) fn count_batch_as_dropped(copies: u64) {
    let mut told = Vec::new();
    for listener in all_listeners().into_iter().flatten().flat_map(Listeners::each) {
        warn_once!("copies made in batches are not traced, and are counted as dropped");
        if !told.contains(&listener.context) {
            told.push(listener.context);
            listener.buffer.inspect(|buffer| buffer.count_dropped(copies));
        }
    }
}

pub(super) fn release_signals(runtime: &Runtime) {
    lock(&POOL.get().spare).drain(..).for_each(|signal| signal.destroy(runtime));
    POOL.get().timestamps_on.store(false, Relaxed);
}

fn take_signal(runtime: &Runtime) -> Result<Signal> {
    let pool = POOL.get();
    if !pool.timestamps_on.load(Relaxed) {
        // SAFETY: it takes a flag only.
        unsafe { call!(runtime.amd, hsa_amd_profiling_async_copy_enable_fn(true)) }?;
        pool.timestamps_on.store(true, Relaxed);
    }
    let spare = lock(&pool.spare).pop();
    spare.map_or_else(|| Signal::interrupting(runtime), Ok).inspect(|signal| signal.arm())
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

fn anyone_listens() -> bool {
    all_listeners().iter().any(Option::is_some)
}

#[inline(always)]
fn copy(
    runtime: &'static Runtime,
    program: hsa_signal_t,
    describe: impl FnOnce() -> Option<Request>,
    submit: Submit,
) -> hsa_status_t {
    timings::forget(program);
    let request =
        (anyone_listens() && runtime.is_up() && program.handle != 0).then(describe).flatten();
    // The runtime completes no signal for a copy of nothing.
    let request = request.filter(|request| request.bytes > 0);
    match request.and_then(|request| contain(|| begin(runtime, program, request)).flatten()) {
        Some(copy) => launch(copy, submit),
        None => submit(program),
    }
}

fn begin(
    runtime: &'static Runtime,
    program: hsa_signal_t,
    request: Request,
) -> Option<Box<TracedCopy>> {
    let Request { agents, addresses: [source, destination], bytes } = request;
    let direction =
        match agents.map(|agent| agent.is_some_and(|agent| agent.kind() == AgentKind::Gpu)) {
            [false, false] => CopyDirection::HostToHost,
            [false, true] => CopyDirection::HostToDevice,
            [true, false] => CopyDirection::DeviceToHost,
            [true, true] => CopyDirection::DeviceToDevice,
        };
    let attendees = listeners(direction.operation()).map(Listeners::attendees)?;
    let thread = thread::current();
    let hold = Hold::inherit(thread);
    let scope = Scope::open(thread, direction.operation(), hold.id(), 0, &attendees);
    if !attendees.iter().any(|attendee| attendee.is_admitted()) {
        return None;
    }
    let ours = take_signal(runtime).inspect_err(|error| {
        warn_once!("copies are passing untraced, and are counted as dropped: {error}");
        scope.count_lost();
    });
    let ours = ours.ok()?;
    let [source_agent, destination_agent] =
        agents.map(|agent| agent.map_or(AgentId::NONE, Agent::id));
    let transfer = Transfer { destination_agent, source_agent, bytes, destination, source };
    let record = CopyRecord::new(direction, transfer, thread.id.get(), thread.stream.get());
    scope.show(Phase::Enter, |ids| record.completed(ids, 0, 0));
    scope.refresh_external_ids();
    let (origin, launched_at) = (scope.origin, thread.clock.now());
    let relay = Relay { runtime, ours, program };
    Some(Box::new(TracedCopy { record, origin, attendees, launched_at, relay, _hold: hold }))
}

fn launch(copy: Box<TracedCopy>, submit: Submit) -> hsa_status_t {
    let relay @ Relay { runtime: Runtime { amd, .. }, ours, program } = copy.relay;
    let status = submit(ours.0);
    if status != HSA_STATUS_SUCCESS {
        lock(&POOL.get().spare).push(ours);
        let scope =
            Scope { thread: thread::current(), origin: copy.origin, attendees: &copy.attendees };
        scope.show(Phase::Exit, |ids| copy.record.completed(ids, 0, 0));
        return status;
    }
    timings::stand_in(program, ours);
    completion::copy_launched();
    lock(&POOL.get().unfinished).insert(ours.0.handle, copy);
    let relay = Box::into_raw(Box::new(relay)).cast();
    // SAFETY: the handler takes the box back, once.
    unsafe {
        if call!(
            amd,
            hsa_amd_signal_async_handler_fn(
                ours.0,
                HSA_SIGNAL_CONDITION_LT,
                1,
                Some(finish),
                relay
            )
        )
        .is_err()
        {
            warn_once!("the runtime would not watch a copy, so the program waits for it");
            while !ours.has_fired() {
                std::thread::yield_now();
            }
            finish(0, relay);
        }
    }
    status
}

unsafe extern "C-unwind" fn finish(_: hsa_signal_value_t, relay: *mut c_void) -> bool {
    // SAFETY: this is the box that `launch` gave away.
    let Relay { runtime, ours, program } = *unsafe { Box::from_raw(relay.cast::<Relay>()) };
    let mut time = hsa_amd_profiling_async_copy_time_t::default();
    // SAFETY: the signal is ours and the output is a local.
    let asked =
        unsafe { call!(runtime.amd, hsa_amd_profiling_get_async_copy_time_fn(ours.0, &mut time)) };
    let ticks = asked.ok().map(|()| [time.start, time.end]);
    timings::settle(program, ours, ticks);
    // Before the program can know that the copy has finished, so that its next flush has the record.
    if let Some(copy) = lock(&POOL.get().unfinished).remove(&ours.0.handle) {
        let times = ticks.map(|ticks| ticks.map(|ticks| runtime.nanoseconds(ticks)));
        completion::copy_finished(FinishedCopy { copy, times });
    }
    if runtime.is_up() {
        lock(&POOL.get().spare).push(ours);
    }
    if let Some(subtract) = runtime.core.hsa_signal_subtract_screlease_fn {
        // SAFETY: the program keeps its signal until the copy has completed it.
        unsafe { subtract(program, 1) };
    }
    false
}

pub(super) fn hooks(_: &mut CoreApiTable, amd: &mut AmdExtTable) {
    amd.hsa_amd_memory_async_copy_fn = Some(linear);
    amd.hsa_amd_memory_async_copy_on_engine_fn = Some(on_engine);
    amd.hsa_amd_memory_async_copy_rect_fn = Some(rectangle);
    amd.hsa_amd_profiling_async_copy_enable_fn = Some(enable_timestamps);
}

unsafe extern "C-unwind" fn enable_timestamps(enable: bool) -> hsa_status_t {
    // Turning them off would also spoil the copies that we have in flight.
    let enable = enable || (anyone_listens() && POOL.get().timestamps_on.load(Relaxed));
    POOL.get().timestamps_on.store(enable, Relaxed);
    // SAFETY: the program's call is forwarded.
    unsafe { forward!(hooked_runtime!().amd, hsa_amd_profiling_async_copy_enable_fn(enable)) }
}

fn between(
    runtime: &Runtime,
    agents: [hsa_agent_t; 2],
    addresses: [*const c_void; 2],
    bytes: usize,
) -> Option<Request> {
    let (agents, addresses) =
        (agents.map(|agent| runtime.agent(agent)), addresses.map(|address| address as u64));
    Some(Request { agents, addresses, bytes: bytes as u64 })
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
