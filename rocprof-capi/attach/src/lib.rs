//! `librocprofiler-sdk-rocattach.so.1`, with which a C program attaches tools to another process.
//!
//! This crate has no Rust API.
#![allow(unsafe_code, non_camel_case_types)]

mod sessions;

use std::ffi::{CStr, c_char, c_int};

type rocattach_status_t = u32;
type rocattach_version_triplet_t = [u32; 3];

const VERSION: rocattach_version_triplet_t = [1, 0, 0];

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Success,
    Error,
    InvalidArgument,
    NotSupported,
    NotPermitted = 5,
    NotFound,
}

/// The name and the description of each status.
const STATUSES: [(&CStr, &CStr); 7] = [
    (c"ROCATTACH_STATUS_SUCCESS", c"It was done"),
    (c"ROCATTACH_STATUS_ERROR", c"It failed, for the reason on standard error"),
    (
        c"ROCATTACH_STATUS_ERROR_INVALID_ARGUMENT",
        c"An argument is null, or the process is or is not attached",
    ),
    (c"ROCATTACH_STATUS_ERROR_NOT_SUPPORTED", c"The process cannot be reached safely"),
    (c"ROCATTACH_STATUS_ERROR_PTRACE_ERROR", c"ptrace failed"),
    (
        c"ROCATTACH_STATUS_ERROR_PTRACE_OPERATION_NOT_PERMITTED",
        c"The caller may not reach the process",
    ),
    (c"ROCATTACH_STATUS_ERROR_PTRACE_PROCESS_NOT_FOUND", c"There is no such process"),
];

fn guard(body: impl FnOnce() -> Status) -> rocattach_status_t {
    rocprof_os::catch(body).unwrap_or(Status::Error) as rocattach_status_t
}

/// Attaches the tools to a process, which also gets the caller's variables that begin with `ROCP`.
#[unsafe(no_mangle)]
extern "C" fn rocattach_attach(pid: c_int) -> rocattach_status_t {
    guard(|| sessions::attach(pid, false))
}

/// The same for each of it and its descendants that uses a GPU. After a failure the others stay attached.
#[unsafe(no_mangle)]
extern "C" fn rocattach_attach_tree(pid: c_int) -> rocattach_status_t {
    guard(|| sessions::attach(pid, true))
}

/// Detaches the tools, and returns when they have been told. With 0, from every process.
#[unsafe(no_mangle)]
extern "C" fn rocattach_detach(pid: c_int) -> rocattach_status_t {
    guard(|| sessions::detach(|session| pid == 0 || session.pid as c_int == pid, pid == 0))
}

/// The same for the processes that `rocattach_attach_tree` reached.
#[unsafe(no_mangle)]
extern "C" fn rocattach_detach_tree(pid: c_int) -> rocattach_status_t {
    guard(|| sessions::detach(|session| session.root == pid, false))
}

/// Gives the version of the interface. Any of the pointers may be null.
#[unsafe(no_mangle)]
extern "C" fn rocattach_get_version(
    major: Option<&mut u32>,
    minor: Option<&mut u32>,
    patch: Option<&mut u32>,
) -> rocattach_status_t {
    for (out, part) in [major, minor, patch].into_iter().zip(VERSION) {
        out.into_iter().for_each(|out| *out = part);
    }
    Status::Success as rocattach_status_t
}

/// Gives the version of the interface.
#[unsafe(no_mangle)]
extern "C" fn rocattach_get_version_triplet(
    version: Option<&mut rocattach_version_triplet_t>,
) -> rocattach_status_t {
    guard(|| version.map(|it| *it = VERSION).map_or(Status::InvalidArgument, |()| Status::Success))
}

/// The name of a status, or null if it is none.
#[unsafe(no_mangle)]
extern "C" fn rocattach_get_status_name(status: rocattach_status_t) -> *const c_char {
    STATUSES.get(status as usize).map_or(std::ptr::null(), |(name, _)| name.as_ptr())
}

/// What a status means, or null if it is none.
#[unsafe(no_mangle)]
extern "C" fn rocattach_get_status_string(status: rocattach_status_t) -> *const c_char {
    STATUSES.get(status as usize).map_or(std::ptr::null(), |(_, meaning)| meaning.as_ptr())
}
