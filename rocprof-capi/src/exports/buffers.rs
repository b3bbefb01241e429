//! Buffers, and the threads that deliver them.

use std::ffi::c_void;

use rocprof_core::Buffer;

use crate::abi::*;
use crate::boundary::{ToolData, guard, load, status_of, store};
use crate::{buffers, tools};

/// Tools count on smaller sizes being rounded up to a page.
const SMALLEST: usize = 4096;

/// Creates a buffer of `size` bytes, which is delivered to `callback` when `watermark` bytes wait in it.
/// Only while a tool is being initialized. The callback may write to the records, but not keep them;
/// if it is null, they are discarded. `context` is only passed on to it.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_create_buffer(
    context: rocprofiler_context_id_t,
    size: usize,
    watermark: usize,
    policy: rocprofiler_buffer_policy_t,
    callback: rocprofiler_buffer_tracing_cb_t,
    callback_data: *mut c_void,
    buffer_id: *mut rocprofiler_buffer_id_t,
) -> rocprofiler_status_t {
    guard(|| {
        crate::tool::being_configured()?;
        let data = ToolData::new(callback_data);
        // SAFETY: the caller's pointer is null or valid.
        if buffers::find(unsafe { load(buffer_id) }?).is_ok() {
            return Err(ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED);
        }
        let config = match policy {
            ROCPROFILER_BUFFER_POLICY_LOSSLESS => Buffer::lossless(size.max(SMALLEST)),
            ROCPROFILER_BUFFER_POLICY_DISCARD | ROCPROFILER_BUFFER_POLICY_NONE => {
                Buffer::discarding(size.max(SMALLEST))
            }
            _ => return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT),
        };
        let id = buffers::create(config.watermark(watermark), move |id, headers, dropped| {
            let Some(callback) = callback else { return };
            // SAFETY: the tool's callback gets records that live until it returns.
            unsafe {
                callback(context, id, headers.as_mut_ptr(), headers.len(), data.get(), dropped)
            }
        })?;
        // SAFETY: as above.
        unsafe { store(buffer_id, id) }
    })
}

/// Returns when the records of all work that has finished have been delivered. Inside a buffer's callback,
/// it only asks for the delivery.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_flush_buffer(buffer_id: rocprofiler_buffer_id_t) -> rocprofiler_status_t {
    guard(|| buffers::find(buffer_id)?.flush().map_err(status_of))
}

/// Flushes a buffer and frees it. Later records for it are dropped.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_destroy_buffer(
    buffer_id: rocprofiler_buffer_id_t,
) -> rocprofiler_status_t {
    guard(|| buffers::destroy(buffer_id))
}

/// Creates a thread for buffer callbacks, which starts at its first delivery.
/// Only before or while tools are initialized.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_create_callback_thread(
    thread_id: *mut rocprofiler_callback_thread_t,
) -> rocprofiler_status_t {
    guard(|| {
        tools::check_not_initialized()?;
        // SAFETY: the caller's pointer is null or writable.
        unsafe { store(thread_id, buffers::create_thread()) }
    })
}

/// Has a buffer delivered on this thread. With thread 0 it stays where it is, at first on the one that buffers share.
/// Only while a tool is being initialized.
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_assign_callback_thread(
    buffer_id: rocprofiler_buffer_id_t,
    thread_id: rocprofiler_callback_thread_t,
) -> rocprofiler_status_t {
    guard(|| {
        crate::tool::being_configured()?;
        buffers::assign_thread(buffer_id, thread_id)
    })
}
