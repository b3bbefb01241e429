//! Calling the runtime's own functions, past our wrappers.

use std::ffi::{CString, c_void};

use hsa_sys::{HSA_STATUS_ERROR_NOT_INITIALIZED, HSA_STATUS_SUCCESS, hsa_status_t};
use rocprof_schema::{Error, Result};

/// Calls a function of one of the runtime's own tables, and gives its status.
macro_rules! forward {
    ($table:expr, $function:ident($($argument:expr),*)) => {
        match $table.$function {
            Some(function) => function($($argument),*),
            None => hsa_sys::HSA_STATUS_ERROR_NOT_INITIALIZED,
        }
    };
}
pub(crate) use forward;

/// The same, with a failure as an error.
macro_rules! call {
    ($table:expr, $function:ident($($argument:expr),*)) => {
        $crate::runtime::check(stringify!($function), $crate::runtime::forward!($table, $function($($argument),*)))
    };
}
pub(crate) use call;

#[inline]
pub(crate) fn check(function: &'static str, status: hsa_status_t) -> Result<()> {
    if status == HSA_STATUS_SUCCESS {
        return Ok(());
    }
    Err(Error::Runtime { function: function.trim_end_matches("_fn"), status: status.0 })
}

type GetInfo<O, A> = Option<unsafe extern "C-unwind" fn(O, A, *mut c_void) -> hsa_status_t>;

/// # Safety
/// The attribute must fit at `output`.
unsafe fn query_into<O, A>(
    get: GetInfo<O, A>,
    object: O,
    attribute: A,
    output: *mut c_void,
) -> Result<()> {
    // SAFETY: the caller vouches for the size.
    let status = get.map(|get| unsafe { get(object, attribute, output) });
    check("a query of the runtime", status.unwrap_or(HSA_STATUS_ERROR_NOT_INITIALIZED))
}

/// # Safety
/// The attribute must not be larger than `T`, for which any bytes must be valid.
pub(crate) unsafe fn query<T: Default, O, A>(
    get: GetInfo<O, A>,
    object: O,
    attribute: A,
) -> Result<T> {
    let mut value = T::default();
    // SAFETY: the caller vouches for the size.
    unsafe { query_into(get, object, attribute, (&raw mut value).cast()) }.map(|()| value)
}

/// # Safety
/// The attribute must be `length` bytes long, not counting a terminator.
pub(crate) unsafe fn query_text<O, A>(
    get: GetInfo<O, A>,
    object: O,
    attribute: A,
    length: usize,
) -> Result<CString> {
    let mut text = vec![0u8; length + 1];
    // SAFETY: the caller vouches for the length.
    unsafe { query_into(get, object, attribute, text.as_mut_ptr().cast()) }?;
    Ok(std::ffi::CStr::from_bytes_until_nul(&text).unwrap_or_default().to_owned())
}

/// The callback for the runtime's iterators.
///
/// # Safety
/// `list` must point at a `Vec<T>`.
pub(crate) unsafe extern "C-unwind" fn collect<T>(item: T, list: *mut c_void) -> hsa_status_t {
    // SAFETY: the caller vouches for the list.
    unsafe { (*list.cast::<Vec<T>>()).push(item) };
    HSA_STATUS_SUCCESS
}

/// The same, for iterators that pass two other things first.
pub(crate) unsafe extern "C-unwind" fn collect_third<A, B, T>(
    _: A,
    _: B,
    item: T,
    list: *mut c_void,
) -> hsa_status_t {
    // SAFETY: as for `collect`.
    unsafe { collect(item, list) }
}
