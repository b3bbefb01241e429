//! What every exported function needs: statuses for failures and panics, and checked pointers.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char};

use rocprof_core::Error;
pub(crate) use rocprof_os::{lock, warn};

use crate::abi::*;

/// The outcome of an exported function. The error is never the status of success.
pub(crate) type Result<T = ()> = std::result::Result<T, rocprofiler_status_t>;

/// Runs the body of an exported function, and turns its outcome, or a panic, into a status.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> rocprofiler_status_t {
    guard_or(Err(ROCPROFILER_STATUS_ERROR), body).err().unwrap_or(ROCPROFILER_STATUS_SUCCESS)
}

/// Runs the body of an exported function that returns no status. A panic gives `fallback`.
pub(crate) fn guard_or<T>(fallback: T, body: impl FnOnce() -> T) -> T {
    let _shield = rocprof_os::shield::Shield::raise();
    rocprof_os::catch(body).unwrap_or(fallback)
}

/// The outcome that a tool's callback reported.
pub(crate) fn outcome(status: rocprofiler_status_t) -> Result {
    if status == ROCPROFILER_STATUS_SUCCESS { Ok(()) } else { Err(status) }
}

/// The status for a failure of the core's. Where a status cannot say enough, the user is told the cause.
pub(crate) fn status_of(error: Error) -> rocprofiler_status_t {
    let status = match error {
        Error::AlreadyConfigured(_) => return ROCPROFILER_STATUS_ERROR_SERVICE_ALREADY_CONFIGURED,
        Error::UnknownOperation { .. } => return ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND,
        Error::BufferClosed => return ROCPROFILER_STATUS_ERROR_BUFFER_NOT_FOUND,
        Error::Finalized => return ROCPROFILER_STATUS_ERROR_FINALIZED,
        Error::Conflict { .. } => ROCPROFILER_STATUS_ERROR_CONTEXT_CONFLICT,
        Error::InvalidSetting(_) => ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT,
        Error::UnknownTable { .. } => ROCPROFILER_STATUS_ERROR_INCOMPATIBLE_ABI,
        _ => ROCPROFILER_STATUS_ERROR,
    };
    warn(error);
    status
}

/// A callback, or other pointer, that must not be null.
pub(crate) fn required<T>(callback: Option<T>) -> Result<T> {
    callback.ok_or(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)
}

/// The value that the caller's pointer points to, unless it is null, which is an error.
///
/// # Safety
/// `value` is null or readable.
pub(crate) unsafe fn load<T: Copy>(value: *const T) -> Result<T> {
    // SAFETY: by the contract.
    required(unsafe { value.as_ref() }).copied()
}

/// Stores a result for the caller, unless `out` is null, which is an error.
///
/// # Safety
/// `out` is null or writable.
pub(crate) unsafe fn store<T>(out: *mut T, value: T) -> Result {
    if out.is_null() {
        return Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT);
    }
    // SAFETY: it is not null, so it is writable.
    unsafe { out.write(value) };
    Ok(())
}

/// Stores a result that the caller may decline with a null pointer.
///
/// # Safety
/// `out` is null or writable.
pub(crate) unsafe fn store_optional<T>(out: *mut T, value: T) {
    // SAFETY: the contract is the same.
    let _ = unsafe { store(out, value) };
}

/// Stores a name and its length where they are wanted; with no name, null and 0.
///
/// # Safety
/// Each pointer is null or writable.
pub(crate) unsafe fn store_name(
    found: Result<&'static CStr>,
    name: *mut *const c_char,
    length: *mut u64,
) -> Result {
    // SAFETY: the contract is the same.
    unsafe {
        store_optional(name, found.map_or(std::ptr::null(), CStr::as_ptr));
        store_optional(length, found.map_or(0, |name| name.count_bytes() as u64));
    }
    found.map(drop)
}

/// The caller's array. It may be null only if it is empty.
///
/// # Safety
/// `items` is null, or points to `count` values that outlive `'a`.
pub(crate) unsafe fn array<'a, T>(items: *const T, count: usize) -> Result<&'a [T]> {
    if count == 0 {
        Ok(&[])
    } else if items.is_null() || count > isize::MAX as usize / size_of::<T>() {
        Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT)
    } else {
        // SAFETY: by the contract, now that it is not null.
        Ok(unsafe { std::slice::from_raw_parts(items, count) })
    }
}

/// A tool's own pointer, which we only hand back to it, on any thread.
#[derive(Clone, Copy)]
pub(crate) struct ToolData(*mut std::ffi::c_void);

// SAFETY: we never dereference it, and the interface tells tools that callbacks come on any thread.
unsafe impl Send for ToolData {}
// SAFETY: as for `Send`.
unsafe impl Sync for ToolData {}

impl ToolData {
    pub(crate) fn new(pointer: *mut std::ffi::c_void) -> Self {
        Self(pointer)
    }

    pub(crate) fn get(self) -> *mut std::ffi::c_void {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_leaves_locks_usable() {
        let shared = std::sync::Mutex::new(7);
        let status = guard(|| {
            let _held = lock(&shared);
            panic!("a fault of ours")
        });
        assert_eq!(status, ROCPROFILER_STATUS_ERROR);
        assert_eq!(*lock(&shared), 7);
    }
}
