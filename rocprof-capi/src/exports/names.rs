//! The names of kinds and operations.

use std::ffi::{c_char, c_int, c_void};

use crate::abi::*;
use crate::boundary::{Result, guard, required, store_name};
use crate::kinds::{BUFFER, CALLBACK, REQUEST, find, operation_name, operations};

/// Visits each item, until `visit` does not return 0.
fn visit<T>(mut items: impl Iterator<Item = T>, visit: impl Fn(T) -> c_int) -> Result {
    items.any(|item| visit(item) != 0);
    Ok(())
}

/// Gives the name of a kind of callback, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_callback_tracing_kind_name(
    kind: rocprofiler_callback_tracing_kind_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(find(CALLBACK, kind.0).map(|kind| kind.name), name, name_len) })
}

/// Gives the name of an operation of a kind of callback, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_callback_tracing_kind_operation_name(
    kind: rocprofiler_callback_tracing_kind_t,
    operation: rocprofiler_tracing_operation_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(operation_name(CALLBACK, kind.0, operation), name, name_len) })
}

/// Calls `callback` with each kind of callback, from `NONE`, until it does not return 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_callback_tracing_kinds(
    callback: rocprofiler_callback_tracing_kind_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (callback, kinds) = (
            required(callback)?,
            (0..CALLBACK.len() as u32).map(rocprofiler_callback_tracing_kind_t),
        );
        // SAFETY: the caller's callback gets the caller's data.
        visit(kinds, |kind| unsafe { callback(kind, data) })
    })
}

/// Calls `callback` with each operation of a kind of callback, until it does not return 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_callback_tracing_kind_operations(
    kind: rocprofiler_callback_tracing_kind_t,
    callback: rocprofiler_callback_tracing_kind_operation_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (callback, operations) = (required(callback)?, operations(CALLBACK, kind.0)?);
        // SAFETY: the caller's callback gets the caller's data.
        visit(operations, |operation| unsafe { callback(kind, operation, data) })
    })
}

/// Gives the name of a kind of buffered record, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_buffer_tracing_kind_name(
    kind: rocprofiler_buffer_tracing_kind_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(find(BUFFER, kind.0).map(|kind| kind.name), name, name_len) })
}

/// Gives the name of an operation of a kind of buffered record, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_buffer_tracing_kind_operation_name(
    kind: rocprofiler_buffer_tracing_kind_t,
    operation: rocprofiler_tracing_operation_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(operation_name(BUFFER, kind.0, operation), name, name_len) })
}

/// Calls `callback` with each kind of buffered record, from `NONE`, until it does not return 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_buffer_tracing_kinds(
    callback: rocprofiler_buffer_tracing_kind_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (callback, kinds) =
            (required(callback)?, (0..BUFFER.len() as u32).map(rocprofiler_buffer_tracing_kind_t));
        // SAFETY: the caller's callback gets the caller's data.
        visit(kinds, |kind| unsafe { callback(kind, data) })
    })
}

/// Calls `callback` with each operation of a kind of buffered record, until it does not return 0.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_iterate_buffer_tracing_kind_operations(
    kind: rocprofiler_buffer_tracing_kind_t,
    callback: rocprofiler_buffer_tracing_kind_operation_cb_t,
    data: *mut c_void,
) -> rocprofiler_status_t {
    guard(|| {
        let (callback, operations) = (required(callback)?, operations(BUFFER, kind.0)?);
        // SAFETY: the caller's callback gets the caller's data.
        visit(operations, |operation| unsafe { callback(kind, operation, data) })
    })
}

/// Gives the name of a kind of request for an external id, and its length. Either pointer may be null.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_query_external_correlation_id_request_kind_name(
    kind: rocprofiler_external_correlation_id_request_kind_t,
    name: *mut *const c_char,
    name_len: *mut u64,
) -> rocprofiler_status_t {
    // SAFETY: the caller's pointers are null or writable.
    guard(|| unsafe { store_name(find(REQUEST, kind.0).map(|kind| kind.name), name, name_len) })
}
