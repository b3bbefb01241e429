//! `librocprofiler-sdk-roctx.so.1`: the marks, ranges and names that a C or C++ program leaves for profilers.
//!
//! Each function jumps through a table. The first call offers the tables to a profiler, if the process
//! has one, which may wrap their entries. With none, a call costs a load and a jump.
//!
//! This crate has no Rust API.
#![allow(unsafe_code)]
#![allow(non_camel_case_types, non_snake_case)]

mod profiler;
mod tables;

use std::ffi::{c_char, c_int};

use tables::{CONTROL, CORE, NAMES};

type roctx_range_id_t = u64;
type roctx_thread_id_t = u64;
enum hsa_agent_s {}
enum ihipStream_t {}

/// Marks an instant on this thread.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxMarkA(message: *const c_char) {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { CORE.mark.get()(message) }
}

/// Opens a range nested in this thread's open ones. Returns its depth, from 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxRangePushA(message: *const c_char) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { CORE.push.get()(message) }
}

/// Closes this thread's innermost range. Returns its depth, or -1 if none is open.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxRangePop() -> c_int {
    // SAFETY: the function has no preconditions.
    unsafe { CORE.pop.get()() }
}

/// Opens a range that any thread may close, in any order. Returns its id, which is never 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxRangeStartA(message: *const c_char) -> roctx_range_id_t {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { CORE.start.get()(message) }
}

/// Closes a range that `roctxRangeStartA` opened.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxRangeStop(id: roctx_range_id_t) {
    // SAFETY: the function has no preconditions.
    unsafe { CORE.stop.get()(id) }
}

/// Stores this thread's id, as profilers see it. Returns 0, or -1 if `tid` is null.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxGetThreadId(tid: *mut roctx_thread_id_t) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { CORE.thread_id.get()(tid) }
}

/// Asks profilers to pause, for one thread or, with 0, for all. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxProfilerPause(tid: roctx_thread_id_t) -> c_int {
    // SAFETY: the function has no preconditions.
    unsafe { CONTROL.pause.get()(tid) }
}

/// Asks profilers to resume, for one thread or, with 0, for all. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxProfilerResume(tid: roctx_thread_id_t) -> c_int {
    // SAFETY: the function has no preconditions.
    unsafe { CONTROL.resume.get()(tid) }
}

/// Names this thread for profilers. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxNameOsThread(name: *const c_char) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { NAMES.thread.get()(name) }
}

/// Names an HSA agent for profilers. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxNameHsaAgent(
    name: *const c_char,
    agent: *const hsa_agent_s,
) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { NAMES.agent.get()(name, agent) }
}

/// Names a HIP device for profilers. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxNameHipDevice(name: *const c_char, device_id: c_int) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { NAMES.device.get()(name, device_id) }
}

/// Names a HIP stream for profilers. Returns 0.
#[unsafe(no_mangle)]
unsafe extern "C-unwind" fn roctxNameHipStream(
    name: *const c_char,
    stream: *const ihipStream_t,
) -> c_int {
    // SAFETY: the caller's arguments go to a function with the same contract.
    unsafe { NAMES.stream.get()(name, stream) }
}
