//! What `cxx/codeobj/code_printing.hpp` calls. These functions are no part of AMD's interface.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char, c_void};
use std::sync::Once;

use rocprof_core::symbols::{Error, Symbols};

use crate::boundary::{array, guard_or, warn};

/// Takes the tool's data, a text, source lines, an address, its offset in the file, and a size.
type Item = unsafe extern "C" fn(*mut c_void, *const c_char, *const c_char, u64, u64, u64);

/// # Safety
/// `uri` is a string; or it is null, and `bytes` has `size` of them.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_rs_code_open(
    uri: *const c_char,
    bytes: *const u8,
    size: usize,
) -> Option<Box<Symbols>> {
    guard_or(None, || {
        let read = if uri.is_null() {
            // SAFETY: by the contract.
            Symbols::parse(unsafe { array(bytes, size) }.unwrap_or_default())
        } else {
            // SAFETY: by the contract.
            match unsafe { CStr::from_ptr(uri) }.to_string_lossy() {
                uri if uri.contains("://") => Symbols::from_uri(&uri),
                path => std::fs::read(&*path)
                    .map_err(|cause| Error::Read { uri: path.into(), cause })
                    .and_then(Symbols::parse),
            }
        };
        read.map(Box::new).map_err(warn).ok()
    })
}

#[unsafe(no_mangle)]
extern "C" fn rocprof_rs_code_close(code: Option<Box<Symbols>>) {
    guard_or((), || drop(code));
}

/// # Safety
/// `each` may be called with `data`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_rs_code_functions(code: &Symbols, each: Item, data: *mut c_void) {
    guard_or((), || {
        for function in code.functions() {
            let (name, range) = (c_text(function.name()), function.range());
            let offset = file_offset(code, range.start);
            // SAFETY: by the contract, and the texts outlive the call.
            unsafe {
                each(
                    data,
                    name.as_ptr(),
                    c"".as_ptr(),
                    range.start,
                    offset,
                    range.end - range.start,
                )
            };
        }
    });
}

/// # Safety
/// `found` may be called with `data`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprof_rs_code_instruction(
    code: &Symbols,
    address: u64,
    found: Item,
    data: *mut c_void,
) {
    static WARNED: Once = Once::new();
    guard_or((), || match code.instruction(address) {
        Ok(instruction) => {
            let frames = Vec::from_iter(code.frames(address).iter().map(ToString::to_string));
            let (text, source) = (c_text(instruction.text), c_text(frames.join(" -> ")));
            let offset = file_offset(code, address);
            // SAFETY: by the contract, and the texts outlive the call.
            unsafe {
                found(data, text.as_ptr(), source.as_ptr(), address, offset, instruction.size)
            };
        }
        Err(Error::NoInstruction(_)) => {}
        Err(error) => WARNED.call_once(|| warn(error)),
    });
}

fn c_text(text: impl Into<String>) -> CString {
    CString::new(text.into()).unwrap_or_default()
}

fn file_offset(code: &Symbols, address: u64) -> u64 {
    code.code_at(address)
        .map_or(0, |rest| (rest.as_ptr().addr() - code.bytes().as_ptr().addr()) as u64)
}
