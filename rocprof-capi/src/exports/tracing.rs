//! Callback and buffer tracing services.

use std::ffi::c_void;

use rocprof_core::{Domain, Event, GraphOperation};
use rocprof_schema::kind::Kind;

use crate::abi::*;
use crate::boundary::{Result, array, status_of};
use crate::contexts::Callback;
use crate::{buffers, contexts, kinds};

/// Operations from the last one that we know up to here are taken to be those of a newer version.
const OPERATION_LIMIT: rocprofiler_tracing_operation_t = 1024;

/// The domain and operations to subscribe to, unless nothing of what was asked for is traced.
fn selection(
    kind: &Kind,
    asked: &[rocprofiler_tracing_operation_t],
) -> Result<Option<(Domain, Vec<u32>)>> {
    if !asked.iter().all(|operation| (0..OPERATION_LIMIT).contains(operation)) {
        return Err(ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND);
    }
    Ok(Domain::of(kind).and_then(|domain| {
        let known: Vec<_> = asked
            .iter()
            .map(|&number| number as u32)
            .filter(|&number| domain.operation_at(number).is_ok())
            .collect();
        (asked.is_empty() || !known.is_empty()).then_some((domain, known))
    }))
}

fn claim<K: PartialEq>(configured: &mut Vec<K>, kind: K) -> Result {
    if configured.contains(&kind) {
        return Err(ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED);
    }
    configured.push(kind);
    Ok(())
}

/// Has `callback` called around each of these operations of `kind`, or with none given, around all.
/// Once for each kind and context, while a tool is being initialized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_callback_tracing_service(
    context_id: rocprofiler_context_id_t,
    kind: rocprofiler_callback_tracing_kind_t,
    operations: *const rocprofiler_tracing_operation_t,
    operations_count: usize,
    callback: rocprofiler_callback_tracing_cb_t,
    callback_data: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let callback = Callback::new(context_id, callback, callback_data)?;
        // SAFETY: the caller's array is null or as long as it says.
        let asked = unsafe { array(operations, operations_count) }?;
        let selected = selection(kinds::configurable(kinds::CALLBACK, kind.0)?, asked)?;
        claim(&mut draft.callback_kinds, kind)?;
        let forward = move |event: &Event<'_>| {
            let Some((callback, data)) = callback.get() else { return };
            let record = std::ptr::from_ref(event).cast::<rocprofiler_callback_tracing_record_t>();
            // SAFETY: an event begins with the C record, and its user data is a word that lasts for the call.
            unsafe { callback(record.read(), event.user_data().as_ptr().cast(), data) }
        };
        let Some((domain, operations)) = selected else { return Ok(()) };
        draft.spec.call_back(domain, &operations, forward).map_err(status_of)
    })
}

/// Has each of these operations of `kind`, or with none given all of them, recorded in a buffer.
/// Once for each kind and context, while a tool is being initialized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_buffer_tracing_service(
    context_id: rocprofiler_context_id_t,
    kind: rocprofiler_buffer_tracing_kind_t,
    operations: *const rocprofiler_tracing_operation_t,
    operations_count: usize,
    buffer_id: rocprofiler_buffer_id_t,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let (buffer, described) =
            (buffers::find(buffer_id)?, kinds::configurable(kinds::BUFFER, kind.0)?);
        // SAFETY: the caller's array is null or as long as it says.
        let selected = selection(described, unsafe { array(operations, operations_count) }?)?;
        claim(&mut draft.buffer_kinds, kind)?;
        let Some((domain, operations)) = selected else { return Ok(()) };
        match domain {
            // The interface has no record for this kind.
            Domain::HipStream => Ok(()),
            // Nor for a graph's creation and destruction.
            Domain::HipGraph => match [GraphOperation::Launch as u32] {
                launch if operations.is_empty() || operations.contains(&launch[0]) => {
                    draft.spec.record(domain, &launch, buffer)
                }
                _ => Ok(()),
            },
            _ if kinds::has_arguments(described) => {
                draft.spec.record_with_arguments(domain, &operations, buffer)
            }
            _ => draft.spec.record(domain, &operations, buffer),
        }
        .map_err(status_of)
    })
}
