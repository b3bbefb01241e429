//! Collecting thread traces, by dispatch or by device.
#![allow(unsafe_code)]

use std::ffi::c_void;

use rocprof_att::collect::internal::{add_for_device, add_for_dispatches};
use rocprof_att::collect::{Error, Settings, Trace};
use rocprof_core::DispatchRecord;

use super::callback::Signature;
use crate::abi::*;
use crate::boundary::{self, Result, array, required, warn};
use crate::contexts::{Callback, correlation_of};
use crate::{agents, contexts, counters};

fn status_of(error: rocprof_core::Error) -> rocprofiler_status_t {
    let Some(cause) = error.service() else { return boundary::status_of(error) };
    warn(cause);
    match cause {
        Error::Setting { .. } => ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT,
        Error::NotAvailable { .. } => ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED,
        Error::NoLibrary(_) => ROCPROFILER_STATUS_ERROR_NOT_AVAILABLE,
        _ => ROCPROFILER_STATUS_ERROR,
    }
}

fn settings(parameters: &[rocprofiler_thread_trace_parameter_t]) -> Result<Settings> {
    parameters.iter().try_fold(Settings::new(), |settings, parameter| {
        // SAFETY: both members of the union are plain 64-bit numbers.
        let value = unsafe { parameter.__bindgen_anon_1.value };
        // A number that is too large stays too large, and is refused by its own rule.
        let small = u32::try_from(value).unwrap_or(u32::MAX);
        Ok(match parameter.type_ {
            ROCPROFILER_THREAD_TRACE_PARAMETER_TARGET_CU => settings.target_cu(small),
            ROCPROFILER_THREAD_TRACE_PARAMETER_SHADER_ENGINE_MASK => {
                settings.shader_engine_mask(value)
            }
            ROCPROFILER_THREAD_TRACE_PARAMETER_BUFFER_SIZE => settings.buffer_size(value),
            ROCPROFILER_THREAD_TRACE_PARAMETER_SIMD_SELECT => settings.simd_select(small),
            ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTERS_CTRL => settings.counter_period(small),
            ROCPROFILER_THREAD_TRACE_PARAMETER_SERIALIZE_ALL => settings.serialize_all(value != 0),
            ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER => {
                let (name, event) = counters::event_of(rocprofiler_counter_id_t { handle: value })?;
                let (block, number) = event.unwrap_or_default();
                settings.counter(name, &block, number, parameter.simd_mask() as u32)
            }
            ROCPROFILER_THREAD_TRACE_PARAMETER_NUM_BUFFERS if value <= 1 => settings,
            ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER_EXCLUDE_MASK | ROCPROFILER_THREAD_TRACE_PARAMETER_NO_DETAIL if value == 0 => settings,
            ROCPROFILER_THREAD_TRACE_PARAMETER_NUM_BUFFERS
            | ROCPROFILER_THREAD_TRACE_PARAMETER_PERFCOUNTER_EXCLUDE_MASK
            | ROCPROFILER_THREAD_TRACE_PARAMETER_NO_DETAIL => {
                warn("a thread trace has one buffer, full detail and counters of every unit; leave those parameters out");
                return Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED);
            }
            _ => return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT),
        })
    })
}

/// Hands each engine's stream to the tool, with `user_data` or else the trace's tag.
fn deliverer(
    context_id: rocprofiler_context_id_t,
    callback: rocprofiler_thread_trace_shader_data_callback_t,
    user_data: Option<u64>,
) -> Result<impl Fn(Trace) + Send + Sync + 'static> {
    let signature = Signature::of(required(callback)?)?;
    let callback = Callback::new(context_id, callback, std::ptr::null_mut())?;
    Ok(move |trace: Trace| {
        let user_data = rocprofiler_user_data_t { value: user_data.unwrap_or(trace.tag) };
        for mut engine in trace.engines {
            let Some((callback, _)) = callback.get() else { return };
            let data = rocprofiler_thread_trace_shader_data_t {
                size: size_of::<rocprofiler_thread_trace_shader_data_t>() as u64,
                data: engine.bytes.as_mut_ptr().cast(),
                data_size: engine.bytes.len() as u64,
                shader_engine_id: engine.index.into(),
                chunk_index: 0,
                read_offset: 0,
                agent: agents::id(trace.agent),
                flags: ROCPROFILER_THREAD_TRACE_SHADER_DATA_FLAGS_END,
            };
            // SAFETY: the tool's callback gets bytes that outlive the call, and its own data.
            unsafe { signature.call(callback, data, user_data) };
        }
    })
}

/// Has the kernels that `dispatch_callback` chooses traced on an agent, one at a time, while a context
/// is active. Only while a tool is being initialized, and once for each agent of a context.
///
/// `shader_callback` gets each traced engine's bytes, which last only for the call, with the user data
/// that `dispatch_callback` set. It runs on a thread of the profiler's. When a parameter is refused, the
/// rule that it broke is written to standard error.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_dispatch_thread_trace_service(
    context_id: rocprofiler_context_id_t,
    agent_id: rocprofiler_agent_id_t,
    parameters: *mut rocprofiler_thread_trace_parameter_t,
    parameter_count: usize,
    dispatch_callback: rocprofiler_thread_trace_dispatch_callback_t,
    shader_callback: rocprofiler_thread_trace_shader_data_callback_t,
    callback_data: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let ask = Callback::new(context_id, dispatch_callback, callback_data)?;
        let choose = move |dispatch: &DispatchRecord| {
            let ((ask, data), info, ids) = (ask.get()?, dispatch.info(), correlation_of(dispatch));
            let (agent, mut tag) = (agents::id(dispatch.agent()), Default::default());
            let queue = rocprofiler_queue_id_t { handle: info.queue_id() };
            // SAFETY: the tool's callback gets its own pointer, and a slot that any bits are valid for.
            unsafe {
                let flags =
                    ask(agent, queue, ids, info.kernel_id(), info.dispatch_id(), data, &mut tag);
                (flags != ROCPROFILER_THREAD_TRACE_CONTROL_NONE).then_some(tag.value)
            }
        };
        let (agent, deliver) =
            (agents::find(agent_id)?, deliverer(context_id, shader_callback, None)?);
        // SAFETY: the caller's array has that many parameters.
        let settings = settings(unsafe { array(parameters, parameter_count) }?)?;
        add_for_dispatches(&mut draft.spec, agent, &settings, choose, deliver).map_err(status_of)
    })
}

/// Has all that runs on an agent traced while a context is active. Only while a tool is being
/// initialized, and once for each agent of a context.
///
/// `shader_callback` gets each traced engine's bytes, which last only for the call, before each stop returns.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_device_thread_trace_service(
    context_id: rocprofiler_context_id_t,
    agent_id: rocprofiler_agent_id_t,
    parameters: *mut rocprofiler_thread_trace_parameter_t,
    parameter_count: usize,
    shader_callback: rocprofiler_thread_trace_shader_data_callback_t,
    user_data: rocprofiler_user_data_t,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        // SAFETY: the caller's array has that many parameters, and any bits are valid as a number.
        let (parameters, user_data) =
            unsafe { (array(parameters, parameter_count)?, user_data.value) };
        let (agent, deliver) =
            (agents::find(agent_id)?, deliverer(context_id, shader_callback, Some(user_data))?);
        add_for_device(&mut draft.spec, agent, &settings(parameters)?, deliver).map_err(status_of)
    })
}
