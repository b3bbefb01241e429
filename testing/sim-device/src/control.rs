//! The functions of `rocprof_sim.h`, through which a test steers the device.
//!
//! Each takes C strings and buffers that must be valid for the call.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::str::FromStr;
use std::time::Duration;

use rocprof_sim_model::launch::HostFunction;
use rocprof_sim_model::{Count, ParseError};

use crate::device::Device;
use crate::engine::{Hardware, HostCall};
use crate::faults::Faults;

/// # Safety
///
/// The pointer is null or a C string.
unsafe fn text<'a>(pointer: *const c_char) -> Cow<'a, str> {
    // SAFETY: as the caller says.
    if pointer.is_null() { "".into() } else { unsafe { CStr::from_ptr(pointer) }.to_string_lossy() }
}

fn parse<T: FromStr<Err = ParseError>>(text: &str) -> Option<T> {
    text.parse().inspect_err(|error| report!("{error}")).ok()
}

/// Changes the device; the result is 0, or -1 if `change` gives nothing.
fn apply(change: impl FnOnce(&mut Hardware) -> Option<()>) -> c_int {
    let Some(device) = Device::get() else { return -1 };
    let changed = change(&mut device.lock().hardware);
    device.wake_engine();
    changed.map_or(-1, |()| 0)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_kernel(rule: *const c_char) -> c_int {
    // SAFETY: see the module.
    apply(|hardware| parse(&unsafe { text(rule) }).map(|rule| hardware.kernels.add_rule(rule)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_on_kernel(
    pattern: *const c_char,
    function: HostFunction,
    context: *mut c_void,
) {
    // SAFETY: see the module.
    let pattern = unsafe { text(pattern) }.into_owned();
    apply(|hardware| {
        hardware.kernels.bind(pattern, HostCall { function, context: context as usize });
        Some(())
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_hold(pattern: *const c_char) -> c_int {
    // SAFETY: see the module.
    let pattern = unsafe { text(pattern) }.into_owned();
    apply(|hardware| {
        hardware.kernels.hold(pattern);
        Some(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_release(pattern: *const c_char) -> c_int {
    // SAFETY: see the module.
    apply(|hardware| hardware.kernels.release(&unsafe { text(pattern) }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_fault(fault: *const c_char) -> c_int {
    // SAFETY: see the module.
    apply(|hardware| parse(&unsafe { text(fault) }).map(|fault| hardware.faults.add(fault)))
}

#[unsafe(no_mangle)]
extern "C" fn rocprof_sim_clear_faults() {
    apply(|hardware| {
        hardware.faults = Faults::default();
        Some(())
    });
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_report(gpu: u32, event: u32, details: *const c_char) -> c_int {
    apply(|hardware| {
        hardware.gpus.get(gpu as usize)?;
        // SAFETY: see the module.
        crate::reports::report(&mut hardware.subscribers, gpu as usize, event, &unsafe {
            text(details)
        });
        Some(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_count(query: *const c_char) -> i64 {
    // SAFETY: see the module.
    let query = unsafe { text(query) };
    let (count, pattern) = query.split_once(':').unwrap_or((&query, "*"));
    let total = Device::get()
        .zip(parse(count))
        .map(|(device, count)| device.lock().hardware.total(count, pattern));
    total.map_or(-1, |total| total as i64)
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_wait_until_started(pattern: *const c_char, launches: u64) {
    // SAFETY: see the module.
    let pattern = unsafe { text(pattern) };
    let Some(device) = Device::get() else { return };
    let started = || device.lock().hardware.kernels.total(Count::KernelsStarted, &pattern);
    while started() < launches {
        device.wake_engine();
        std::thread::sleep(Duration::from_micros(200));
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_read(
    gpu: u32,
    address: u64,
    bytes: *mut u8,
    length: usize,
) -> c_int {
    apply(|hardware| {
        hardware.gpus.get(gpu as usize)?;
        let found =
            hardware.memory.seen_by(gpu as usize).read_all::<u8>(address, length as u64).ok()?;
        // SAFETY: see the module.
        unsafe { bytes.copy_from_nonoverlapping(found.as_ptr(), length) };
        Some(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_sim_write(
    gpu: u32,
    address: u64,
    bytes: *const u8,
    length: usize,
) -> c_int {
    apply(|hardware| {
        hardware.gpus.get(gpu as usize)?;
        let bytes = std::ptr::NonNull::new(bytes.cast_mut())?;
        // SAFETY: see the module.
        let bytes = unsafe { std::slice::from_raw_parts(bytes.as_ptr(), length) };
        hardware.memory.seen_by(gpu as usize).write_all(address, bytes).ok()
    })
}
