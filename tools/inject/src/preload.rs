//! Keeps this library in the `LD_PRELOAD` of a launch script that assigns its own.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::os::unix::ffi::OsStringExt;
use std::sync::OnceLock;

/// Strings, and then a null.
pub(crate) type List = *const *const c_char;

const PRELOAD: &[u8] = b"LD_PRELOAD=";

static OWN_PATH: OnceLock<Vec<u8>> = OnceLock::new();

/// Only a library that was preloaded stays so.
pub(crate) fn remember_path() {
    let own = rocprof_os::library::object_at(remember_path as *const c_void);
    let (own, list) =
        (own.unwrap_or_default().0.into_os_string().into_vec(), std::env::var_os("LD_PRELOAD"));
    if is_listed(&own, &list.unwrap_or_default().into_vec()) {
        OWN_PATH.get_or_init(|| own);
    }
}

fn is_listed(path: &[u8], list: &[u8]) -> bool {
    !path.is_empty() && list.split(|byte| b": ".contains(byte)).any(|item| item == path)
}

/// Gives `start` these variables, with this library preloaded if they still ask for profiling.
/// It does not use the heap.
///
/// # Safety
/// `variables` must be null or a list.
pub(crate) unsafe fn with_us(variables: List, start: impl FnOnce(List) -> c_int) -> c_int {
    // SAFETY: the caller vouches for the list, which is read no further than its null.
    let entries = || unsafe {
        let all = (0..).take_while(|_| !variables.is_null()).map(|index| *variables.add(index));
        all.take_while(|entry| !entry.is_null()).map(|entry| CStr::from_ptr(entry).to_bytes())
    };
    let is_request = |entry: &[u8]| {
        entry
            .strip_prefix(rocprof_request::VARIABLE.as_bytes())
            .is_some_and(|rest| rest.starts_with(b"="))
    };
    let theirs =
        entries().filter_map(|entry| entry.strip_prefix(PRELOAD)).last().unwrap_or_default();
    let Some(own) =
        OWN_PATH.get().filter(|own| entries().any(is_request) && !is_listed(own, theirs))
    else {
        return start(variables);
    };
    let parts = [PRELOAD, theirs, if theirs.is_empty() { b"" } else { b":" }, own];
    let list_bytes = (entries().count() + 2) * size_of::<usize>();
    let bytes = list_bytes + parts.iter().map(|part| part.len()).sum::<usize>() + 1;
    // SAFETY: the new memory is zeroed, and has room for the list with its null, and then the new entry with its own.
    unsafe {
        let (access, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        let memory = libc::mmap(std::ptr::null_mut(), bytes, access, flags, -1, 0);
        if memory == libc::MAP_FAILED {
            return start(variables);
        }
        let (list, entry) = (memory.cast::<*const u8>(), memory.cast::<u8>().add(list_bytes));
        parts.into_iter().flatten().enumerate().for_each(|(at, byte)| entry.add(at).write(*byte));
        let others = entries().filter(|entry| !entry.starts_with(PRELOAD)).map(<[u8]>::as_ptr);
        others
            .chain([entry.cast_const()])
            .enumerate()
            .for_each(|(at, entry)| list.add(at).write(entry));
        let outcome = start(list.cast());
        libc::munmap(memory, bytes);
        outcome
    }
}
