//! HIP, as conda-forge builds it: without rocprofiler-register.

mod calls;
mod graphs;
mod ids;
mod streams;
mod submission;
mod tables;

use std::ffi::{c_char, c_int};
use std::path::Path;

use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};

/// Loads a library for good.
pub(crate) fn load(path: impl AsRef<Path>) -> &'static Library {
    // SAFETY: these are HIP and the tests' own libraries.
    let library = unsafe { Library::open(Some(path.as_ref()), RTLD_NOW | RTLD_GLOBAL) };
    Box::leak(Box::new(library.unwrap()))
}

/// Puts HIP in the process, as linking it would. Nothing is called.
pub(crate) fn load_hip() -> &'static Library {
    load(rocprof_testkit::rocm().join("lib/libamdhip64.so"))
}

/// Calls a function of HIP whose arguments are all integers or pointers, and gives its status.
macro_rules! try_hip {
    ($name:ident($($argument:expr),*)) => {{
        let mut arguments = [0usize; 6];
        let given: &[usize] = &[$($argument as usize),*];
        arguments[..given.len()].copy_from_slice(given);
        $crate::hip::call(stringify!($name), arguments)
    }};
}

/// The same, for a call that has to succeed.
macro_rules! hip {
    ($($call:tt)*) => { assert_eq!($crate::hip::try_hip!($($call)*), 0, stringify!($($call)*)) };
}
pub(crate) use hip;
pub(crate) use try_hip;

pub(crate) fn call(name: &str, [a, b, c, d, e, f]: [usize; 6]) -> c_int {
    type Function = unsafe extern "C" fn(usize, usize, usize, usize, usize, usize) -> c_int;
    // SAFETY: the tests pass what each function expects; it ignores the registers after those.
    unsafe { load_hip().get::<Function>(name).unwrap()(a, b, c, d, e, f) }
}

/// A HIP program as a library, so that it can run inside a test. Compile it before profiling starts.
fn program(source: impl AsRef<Path>) -> std::path::PathBuf {
    rocprof_testkit::Build::hip(source.as_ref()).shared().compile()
}

pub(crate) fn run_main(program: &Library) {
    type Main = unsafe extern "C" fn(c_int, *const *const c_char) -> c_int;
    // SAFETY: that is the type of `main`, and it is given no arguments.
    assert_eq!(unsafe { program.get::<Main>("main").unwrap()(1, [c"test".as_ptr()].as_ptr()) }, 0);
}
