//! Dispatch and device counting.

use std::cell::RefCell;
use std::ffi::c_void;
use std::sync::{Mutex, Once};

use rocprof_core::internal::service::{ContextSpec, Service};
use rocprof_core::{AgentId, ContextId, DispatchInfo, DispatchRecord};
use rocprof_counters::internal::{DeviceCounting, DispatchCounting};
use rocprof_counters::{CounterSet, Sample, Value};
use rocprof_os::local;

use super::{configs, status_of};
use crate::abi::*;
use crate::boundary::{self, Result, guard, lock, warn};
use crate::contexts::{Callback, correlation_of};
use crate::{agents, buffers, contexts};

const _: () = assert!(size_of::<Value>() == size_of::<rocprofiler_counter_record_t>());

/// Adds dispatch counting or, with an agent, device counting. Each clash has its own status.
fn add(spec: &mut ContextSpec, device: Option<AgentId>, service: impl Service) -> Result {
    static CONFIGURED: Mutex<Vec<(ContextId, Option<AgentId>)>> = Mutex::new(Vec::new());
    let mut configured = lock(&CONFIGURED);
    for (_, other) in configured.iter().filter(|(owner, _)| *owner == spec.id()) {
        match (other, device) {
            (None, None) => return Err(ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED),
            (Some(other), Some(agent)) if *other == agent => {
                return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
            }
            (Some(_), Some(_)) => {}
            _ => return Err(ROCPROFILER_STATUS_ERROR_AGENT_DISPATCH_CONFLICT),
        }
    }
    spec.add_service(service).map_err(boundary::status_of)?;
    configured.push((spec.id(), device));
    Ok(())
}

fn describe(dispatch: &DispatchRecord) -> rocprofiler_dispatch_counting_service_data_t {
    rocprofiler_dispatch_counting_service_data_t {
        size: size_of::<rocprofiler_dispatch_counting_service_data_t>() as u64,
        correlation_id: correlation_of(dispatch),
        start_timestamp: dispatch.start(),
        end_timestamp: dispatch.end(),
        // SAFETY: the core's struct has this one's layout.
        dispatch_info: unsafe {
            std::mem::transmute::<DispatchInfo, rocprofiler_kernel_dispatch_info_t>(
                *dispatch.info(),
            )
        },
    }
}

/// Asks the tool for each dispatch's config and user data.
fn chooser(
    context: rocprofiler_context_id_t,
    callback: rocprofiler_dispatch_counting_service_cb_t,
    data: *mut c_void,
) -> Result<impl Fn(&DispatchRecord) -> Option<(CounterSet, u64)> + Send + Sync + 'static> {
    let (callback, unknown) = (Callback::new(context, callback, data)?, Once::new());
    Ok(move |dispatch: &DispatchRecord| {
        let ((callback, data), (mut config, mut user_data)) = (callback.get()?, Default::default());
        // SAFETY: the outputs outlive the call.
        unsafe { callback(describe(dispatch), &mut config, &mut user_data, data) };
        let complain = |_: &_| {
            unknown.call_once(|| {
                warn("kernels that a tool gives an unknown counter config are not counted")
            })
        };
        let set =
            (config.handle != 0).then(|| configs::find(config))?.inspect_err(complain).ok()?;
        // SAFETY: every member of the union is one word.
        Some((set, unsafe { user_data.value }))
    })
}

/// Counts kernels one at a time. `dispatch_callback` picks each one's config, or none, on the thread that
/// launches it. `record_callback` gets the values; one that could not be measured is NaN.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_callback_dispatch_counting_service(
    context_id: rocprofiler_context_id_t,
    dispatch_callback: rocprofiler_dispatch_counting_service_cb_t,
    dispatch_callback_args: *mut c_void,
    record_callback: rocprofiler_dispatch_counting_record_cb_t,
    record_callback_args: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let choose = chooser(context_id, dispatch_callback, dispatch_callback_args)?;
        let callback = Callback::new(context_id, record_callback, record_callback_args)?;
        let deliver = move |dispatch: &DispatchRecord, tag: u64, values: &mut [Value]| {
            let Some((callback, data)) = callback.get() else { return };
            let (records, tag) =
                (values.as_mut_ptr().cast(), rocprofiler_user_data_t { value: tag });
            // SAFETY: the values have the records' layout, any bytes are valid in them, and they outlive the call.
            unsafe { callback(describe(dispatch), records, values.len(), tag, data) };
        };
        add(&mut draft.spec, None, DispatchCounting::with_callback(choose, deliver))
    })
}

/// The same, but each counted kernel puts a `rocprofiler_dispatch_counting_service_record_t` in the buffer,
/// directly followed by its `rocprofiler_counter_record_t`s.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_buffer_dispatch_counting_service(
    context_id: rocprofiler_context_id_t,
    buffer_id: rocprofiler_buffer_id_t,
    callback: rocprofiler_dispatch_counting_service_cb_t,
    callback_args: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let choose = chooser(context_id, callback, callback_args)?;
        add(&mut draft.spec, None, DispatchCounting::with_buffer(choose, buffers::find(buffer_id)?))
    })
}

/// While a tool is being asked for a GPU's config: the context, the GPU, and the answer so far.
#[derive(Default)]
struct Asking(RefCell<Option<(u64, AgentId, Option<CounterSet>)>>);

rocprof_os::thread_state!(Asking);

extern "C-unwind" fn set_config(
    context: rocprofiler_context_id_t,
    config: rocprofiler_counter_config_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        let set = configs::find(config)?;
        match &mut *local::current::<Asking>().0.borrow_mut() {
            None => Err(ROCPROFILER_STATUS_ERROR_CONFIGURATION_LOCKED),
            Some((asker, ..)) if *asker != context.handle => {
                Err(ROCPROFILER_STATUS_ERROR_CONTEXT_INVALID)
            }
            Some((_, agent, _)) if *agent != set.agent().id() => {
                Err(ROCPROFILER_STATUS_ERROR_AGENT_MISMATCH)
            }
            Some((.., answer)) => {
                *answer = Some(set);
                Ok(())
            }
        }
    })
}

/// Counts all work on a GPU. At each start of the context, `callback` is asked for the config; without
/// one, the GPU sits that run out. Samples go to the buffer, unless its handle is 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_device_counting_service(
    context_id: rocprofiler_context_id_t,
    buffer_id: rocprofiler_buffer_id_t,
    agent_id: rocprofiler_agent_id_t,
    callback: rocprofiler_device_counting_service_cb_t,
    user_data: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let (agent, callback) =
            (agents::find(agent_id)?, Callback::new(context_id, callback, user_data)?);
        let buffer = (buffer_id.handle != 0).then(|| buffers::find(buffer_id)).transpose()?;
        let choose = move || {
            let (callback, data) = callback.get()?;
            let asking = &local::current::<Asking>().0;
            let outer = asking.replace(Some((context_id.handle, agent.id(), None)));
            // SAFETY: the tool gave the function and its data together.
            unsafe { callback(context_id, agent_id, Some(set_config), data) };
            asking.replace(outer)?.2
        };
        add(&mut draft.spec, Some(agent.id()), DeviceCounting::new(agent, buffer, choose))
    })
}

/// Reads the totals since the context started, on all its GPUs, into its buffers and into `records`, which
/// may be null. `*count` is the room in `records`, and becomes the number that there are.
///
/// With `ROCPROFILER_COUNTER_FLAG_ASYNC` it does not wait for the GPUs, and `records` must be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_sample_device_counting_service(
    context_id: rocprofiler_context_id_t,
    user_data: rocprofiler_user_data_t,
    flags: rocprofiler_counter_flag_t,
    records: *mut rocprofiler_counter_record_t,
    count: *mut usize,
) -> rocprofiler_status_t {
    guard(|| {
        let context = contexts::find(context_id)?;
        if !context.tool.is_running() {
            return Err(ROCPROFILER_STATUS_ERROR_FINALIZED);
        }
        let context = context.built().ok_or(ROCPROFILER_STATUS_ERROR_CONTEXT_NOT_STARTED)?;
        // SAFETY: every member of the union is one word, and `count` is null or the caller's variable.
        let (tag, room) = unsafe { (user_data.value, count.as_mut()) };
        let asynchronous = flags.0 & ROCPROFILER_COUNTER_FLAG_ASYNC.0 != 0;
        let room = match (records.is_null(), asynchronous, room) {
            (true, true, _) => return context.request_counter_sample(tag).map_err(status_of),
            (true, false, _) => return context.sample_counters(tag).map(drop).map_err(status_of),
            (false, false, Some(room)) => room,
            _ => return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT),
        };
        let values = context.sample_counters(tag).map_err(status_of)?;
        if std::mem::replace(room, values.len()) < values.len() {
            return Err(ROCPROFILER_STATUS_ERROR_OUT_OF_RESOURCES);
        }
        // SAFETY: the array has room, and the values have the records' layout.
        unsafe { records.copy_from_nonoverlapping(values.as_ptr().cast(), values.len()) };
        Ok(())
    })
}
