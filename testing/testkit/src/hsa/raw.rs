//! ROCr's exported functions, and the two calling patterns that most of them follow.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::sync::{LazyLock, OnceLock};

use hsa_sys::{HSA_STATUS_SUCCESS, hsa_status_t};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_NOW};

/// Any function that ROCr exports, named by its field in an API table, with that field's type:
/// `unsafe { hsa_fn!(AmdExtTable.hsa_amd_memory_fill_fn)(pointer, 0, 16) }`.
#[macro_export]
macro_rules! hsa_fn {
    ($table:ident . $field:ident) => {{
        static ADDRESS: ::std::sync::OnceLock<usize> = ::std::sync::OnceLock::new();
        let field = |table: &$crate::hsa::sys::$table| table.$field;
        $crate::hsa::function(&ADDRESS, stringify!($field), field)
    }};
}

/// What [`hsa_fn`] expands to. The accessor only supplies the type.
#[inline]
pub fn function<T, F: Copy>(cache: &OnceLock<usize>, field: &str, _: fn(&T) -> Option<F>) -> F {
    let address = cache.get_or_init(|| export(field.trim_end_matches("_fn")));
    // SAFETY: a table's field has the type of the export that it is named after.
    unsafe { std::mem::transmute_copy(address) }
}

fn export(name: &str) -> usize {
    static ROCR: LazyLock<Library> = LazyLock::new(|| {
        let path = crate::rocm().join("lib/libhsa-runtime64.so.1");
        // SAFETY: ROCr's constructors ask nothing of us, and it is never unloaded.
        unsafe { Library::open(Some(&path), RTLD_NOW | RTLD_GLOBAL) }.expect("ROCr loads")
    });
    // SAFETY: only the address is taken.
    *unsafe { ROCR.get::<usize>(name) }.unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Asserts that a call succeeded.
#[track_caller]
pub fn check(status: hsa_status_t) {
    assert!(status == HSA_STATUS_SUCCESS, "the runtime answered {:#x}", status.0);
}

/// The value that a call writes through a pointer.
///
/// # Safety
/// `call` must write a valid `T` if it succeeds.
#[track_caller]
pub(super) unsafe fn output<T>(call: impl FnOnce(*mut T) -> hsa_status_t) -> T {
    let mut value = MaybeUninit::zeroed();
    check(call(value.as_mut_ptr()));
    // SAFETY: the call succeeded.
    unsafe { value.assume_init() }
}

type Visitor<T> = unsafe extern "C-unwind" fn(T, *mut c_void) -> hsa_status_t;

/// The items that an `iterate` function visits.
pub(super) fn collect<T>(iterate: impl FnOnce(Visitor<T>, *mut c_void) -> hsa_status_t) -> Vec<T> {
    unsafe extern "C-unwind" fn push<T>(item: T, items: *mut c_void) -> hsa_status_t {
        // SAFETY: `items` is the vector below, which nothing else uses meanwhile.
        unsafe { (*items.cast::<Vec<T>>()).push(item) };
        HSA_STATUS_SUCCESS
    }
    let mut items = Vec::new();
    check(iterate(push::<T>, (&raw mut items).cast()));
    items
}
