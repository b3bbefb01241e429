//! The kinds of callbacks, buffered records and id requests, by their numbers in C.

use std::ffi::CStr;

use rocprof_schema::kind::Kind;
pub(crate) use rocprof_schema::kinds::{BUFFER, CALLBACK, REQUEST};

use crate::abi::*;
use crate::boundary::Result;

/// A kind of one of the three services, which may be `NONE`.
pub(crate) fn find(service: &[&'static Kind], number: u32) -> Result<&'static Kind> {
    service.get(number as usize).copied().ok_or(ROCPROFILER_STATUS_ERROR_KIND_NOT_FOUND)
}

/// A kind that can be configured.
pub(crate) fn configurable(service: &[&'static Kind], number: u32) -> Result<&'static Kind> {
    find(service, if number == 0 { u32::MAX } else { number })
}

pub(crate) fn has_arguments(kind: &Kind) -> bool {
    kind.name.to_bytes().ends_with(b"_EXT")
}

pub(crate) fn operations(service: &[&'static Kind], number: u32) -> Result<std::ops::Range<i32>> {
    match find(service, number)?.operation_count() {
        0 if number == 0 => Err(ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT),
        0 => Err(ROCPROFILER_STATUS_ERROR_NOT_IMPLEMENTED),
        count => Ok(0..count as i32),
    }
}

pub(crate) fn operation_name(
    service: &[&'static Kind],
    kind: u32,
    number: i32,
) -> Result<&'static CStr> {
    operations(service, kind)?;
    let name = find(service, kind)?.operation_name(number as usize);
    name.ok_or(ROCPROFILER_STATUS_ERROR_OPERATION_NOT_FOUND)
}
