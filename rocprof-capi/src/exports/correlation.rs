//! External correlation ids: a tool's own value in each record.

use std::ffi::c_void;

use rocprof_core::{Domain, Domains, ExternalIdRequest};

use crate::abi::*;
use crate::boundary::{array, guard, status_of, store_optional};
use crate::contexts::Callback;
use crate::{contexts, kinds};

/// Has `callback` asked for the external id of each operation of these kinds, or with none given, of all.
/// It runs on the thread that begins the operation. If it does not return 0, the pushed id is used.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_configure_external_correlation_id_request_service(
    context_id: rocprofiler_context_id_t,
    kinds: *const rocprofiler_external_correlation_id_request_kind_t,
    kinds_count: usize,
    callback: rocprofiler_external_correlation_id_request_cb_t,
    callback_data: *mut c_void,
) -> rocprofiler_status_t {
    contexts::configure(context_id, |draft| {
        let callback = Callback::new(context_id, callback, callback_data)?;
        // SAFETY: the caller's array is null or as long as it says.
        let numbers: Vec<u32> = match unsafe { array(kinds, kinds_count) }? {
            [] => (1..kinds::REQUEST.len() as u32).collect(),
            asked => asked.iter().map(|kind| kind.0).collect(),
        };
        let mut domains = Domains::empty();
        for number in numbers {
            let domain = Domain::of(kinds::configurable(kinds::REQUEST, number)?);
            domains |= domain.map_or(Domains::empty(), Domains::from);
        }
        let ask = move |request: &ExternalIdRequest| {
            let ((callback, data), operation) = (callback.get()?, request.operation());
            let kind = operation.domain().kind().request?;
            let kind = rocprofiler_external_correlation_id_request_kind_t(kind);
            let (thread, internal, mut id) = (request.thread_id(), request.internal_id(), 0_u64);
            let (number, out) = (operation.number() as i32, (&raw mut id).cast());
            // SAFETY: the user data union is one word, which lasts for the call.
            (unsafe { callback(thread, context_id, kind, number, internal, out, data) } == 0)
                .then_some(id)
        };
        draft.spec.request_external_ids(domains, ask).map_err(status_of)
    })
}

/// Gives what thread `tid` begins from now on this external id, in this context's records.
/// A thread that has none uses the main thread's.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_push_external_correlation_id(
    context: rocprofiler_context_id_t,
    tid: rocprofiler_thread_id_t,
    external_correlation_id: rocprofiler_user_data_t,
) -> rocprofiler_status_t {
    // SAFETY: both members of the union are plain words.
    let id = unsafe { external_correlation_id.value };
    guard(|| contexts::find(context).map(|context| context.push_external_id(tid, id)))
}

/// Takes back the id that was last pushed for thread `tid`, or 0 if there is none. The pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_pop_external_correlation_id(
    context: rocprofiler_context_id_t,
    tid: rocprofiler_thread_id_t,
    external_correlation_id: *mut rocprofiler_user_data_t,
) -> rocprofiler_status_t {
    guard(|| {
        let value = contexts::find(context)?.pop_external_id(tid).unwrap_or(0);
        // SAFETY: the caller's pointer is null or writable.
        unsafe { store_optional(external_correlation_id, rocprofiler_user_data_t { value }) };
        Ok(())
    })
}
