//! The buffers and callback threads that C tools hold by id.
#![allow(unsafe_code)]

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_core::internal::host::headers;
use rocprof_core::internal::service::BufferHandle;
use rocprof_core::{Buffer, CallbackThread, Records};

use crate::abi::*;
use crate::boundary::{Result, status_of};
use crate::registry::Registry;
use crate::tool::{Tool, being_configured};

/// Far from what an uninitialized variable is likely to hold, since creating a buffer over a live id is refused.
const FIRST_ID: u64 = 0x0b0f_fe12_0000_0000;

static BUFFERS: Registry<Entry> = Registry::new();

/// Thread `n + 1`. Thread 0 is the one that buffers share.
static THREADS: Registry<CallbackThread> = Registry::new();

struct Entry {
    tool: &'static Tool,
    handle: OnceLock<BufferHandle>,
    destroyed: AtomicBool,
}

/// Creates a buffer. `deliver` is given its id, at least one record, and the number dropped so far.
pub(crate) fn create(
    config: Buffer,
    mut deliver: impl FnMut(rocprofiler_buffer_id_t, &mut [*mut rocprofiler_record_header_t], u64)
    + Send
    + 'static,
) -> Result<rocprofiler_buffer_id_t> {
    let tool = being_configured()?;
    let (position, entry) =
        BUFFERS.add(Entry { tool, handle: OnceLock::new(), destroyed: AtomicBool::new(false) });
    let id = rocprofiler_buffer_id_t { handle: FIRST_ID + position as u64 };
    let mut headers = Headers(Vec::new());
    let callback = move |records: Records<'_>| {
        let headers = headers.of(&records);
        if !headers.is_empty() && !tool.is_finalized() {
            deliver(id, headers, records.dropped());
        }
    };
    let handle = BufferHandle::new(config, callback).map_err(status_of)?;
    entry.handle.get_or_init(|| handle);
    Ok(id)
}

/// Room for the array of pointers in which C is given records.
struct Headers(Vec<*mut rocprofiler_record_header_t>);

// SAFETY: the pointers are used only during the delivery that stored them.
unsafe impl Send for Headers {}

impl Headers {
    fn of(&mut self, records: &Records<'_>) -> &mut [*mut rocprofiler_record_header_t] {
        self.0.clear();
        self.0.extend(
            headers(*records).iter().map(|record| std::ptr::from_ref(record).cast_mut().cast()),
        );
        &mut self.0
    }
}

fn entry(id: rocprofiler_buffer_id_t) -> Result<(&'static Entry, BufferHandle)> {
    let entry = BUFFERS
        .all()
        .nth(id.handle.wrapping_sub(FIRST_ID) as usize)
        .filter(|entry| !entry.destroyed.load(Relaxed));
    entry
        .and_then(|entry| Some((entry, *entry.handle.get()?)))
        .ok_or(ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND)
}

pub(crate) fn find(id: rocprofiler_buffer_id_t) -> Result<BufferHandle> {
    match entry(id)? {
        (entry, _) if entry.tool.is_finalized() => Err(ROCPROFILER_STATUS_ERROR_FINALIZED),
        (_, handle) => Ok(handle),
    }
}

/// Delivers what the buffer holds, and forgets its id.
pub(crate) fn destroy(id: rocprofiler_buffer_id_t) -> Result {
    let (entry, handle) = entry(id)?;
    // A buffer that cannot be flushed can still be destroyed.
    let _ = handle.flush();
    entry.destroyed.store(true, Relaxed);
    handle.close();
    Ok(())
}

pub(crate) fn of(tool: &'static Tool) -> impl Iterator<Item = BufferHandle> {
    BUFFERS
        .all()
        .filter(move |entry| std::ptr::eq(entry.tool, tool))
        .filter_map(|entry| entry.handle.get().copied())
}

pub(crate) fn create_thread() -> rocprofiler_callback_thread_t {
    rocprofiler_callback_thread_t { handle: THREADS.add(CallbackThread::new()).0 as u64 + 1 }
}

pub(crate) fn assign_thread(
    id: rocprofiler_buffer_id_t,
    thread: rocprofiler_callback_thread_t,
) -> Result {
    let buffer = find(id)?;
    if let Some(position) = thread.handle.checked_sub(1) {
        buffer.assign_thread(
            *THREADS
                .all()
                .nth(position as usize)
                .ok_or(ROCPROFILER_STATUS_ERROR_THREAD_NOT_FOUND)?,
        );
    }
    Ok(())
}
