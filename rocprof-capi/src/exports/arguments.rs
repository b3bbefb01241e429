//! The arguments of traced calls, one by one.

use std::ffi::{CString, c_char, c_int, c_void};

use rocprof_core::internal::host::view_call;
use rocprof_core::{Domain, Value};

use crate::abi::*;
use crate::boundary::{Result, guard, required};
use crate::kinds;

/// An argument's number, address and levels of pointer; its type, name and value; and whether that is text.
type Shown = (u32, *const c_void, i32, [*const c_char; 3], i32);

/// Shows each argument to `show`, until that does not return 0.
///
/// # Safety
/// `unions` points to the arguments and result of a call of `operation`.
unsafe fn show_arguments(
    domain: Domain,
    operation: i32,
    unions: *const u8,
    show: impl Fn(Shown) -> c_int,
) -> Result {
    let operation = domain
        .operation_at(operation as u32)
        .map_err(|_| ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND)?;
    // SAFETY: by the contract.
    let call = unsafe { view_call(operation, unions) };
    for (number, argument) in (0..).zip(call.arguments()) {
        let (value, c_type) = (argument.value(), argument.c_type());
        let text = CString::new(value.to_string()).unwrap_or_default();
        let levels = c_type.to_bytes().iter().filter(|byte| **byte == b'*').count() as i32;
        let texts = [c_type.as_ptr(), argument.c_name().as_ptr(), text.as_ptr()];
        let is_text = matches!(value, Value::Text(_)).into();
        if show((number, argument.bytes().as_ptr().cast(), levels, texts, is_text)) != 0 {
            break;
        }
    }
    Ok(())
}

/// Calls `callback` with each argument of a call or of an OMPT callback, until it does not return 0.
/// Only from within the record's own callback. Strings are shown as text and other pointers as addresses,
/// whatever `max_dereference_count` is.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_callback_tracing_kind_operation_args(
    record: rocprofiler_callback_tracing_record_t,
    callback: rocprofiler_callback_tracing_operation_args_cb_t,
    #[allow(unused_variables)] max_dereference_count: i32,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (callback, kind, operation) = (required(callback)?, record.kind, record.operation);
        kinds::operations(kinds::CALLBACK, kind.0)?;
        let domain =
            Domain::of(kinds::find(kinds::CALLBACK, kind.0)?).filter(|it| it.layer().is_some());
        let domain = domain.ok_or(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED)?;
        let payload = required(std::ptr::NonNull::new(record.payload.cast::<u8>()))?;
        // SAFETY: the payload is the record's. In each family of calls, the arguments follow its size.
        unsafe {
            let unions = payload.as_ptr().add(size_of::<u64>());
            show_arguments(
                domain,
                operation,
                unions,
                |(n, at, levels, [c_type, name, value], text)| {
                    callback(kind, operation, n, at, levels, c_type, name, value, text, data)
                },
            )
        }
    })
}

/// Calls `callback` with each argument of an `_EXT` record, until it does not return 0.
/// Only from within the buffer's callback. Strings are the copies that were made at the time of the call.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_buffer_tracing_record_args(
    record: rocprofiler_record_header_t,
    callback: rocprofiler_buffer_tracing_operation_args_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let callback = required(callback)?;
        // SAFETY: both members of the union are plain integers.
        let header = unsafe { record.__bindgen_anon_1.__bindgen_anon_1 };
        if header.category != ROCPROFILER_BUFFER_CATEGORY_TRACING.0 || record.payload.is_null() {
            return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
        }
        let kind = kinds::find(kinds::BUFFER, header.kind)?;
        let domain = Domain::of(kind).filter(|_| kinds::has_arguments(kind));
        let domain = domain.ok_or(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED)?;
        // SAFETY: all kinds with arguments begin as HIP's, and the payload is the header's.
        unsafe {
            let call = record.payload.cast::<rocprofiler_buffer_tracing_hip_api_ext_record_t>();
            let (kind, operation) = ((*call).kind, (*call).operation);
            let unions = (&raw const (*call).args).cast();
            show_arguments(
                domain,
                operation,
                unions,
                |(n, at, levels, [c_type, name, value], _)| {
                    callback(kind, operation, n, at, levels, c_type, name, value, data)
                },
            )
        }
    })
}
