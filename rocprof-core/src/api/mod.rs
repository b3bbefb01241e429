//! Tracing of function calls: what each function looks like, and the wrapper that they all share.

mod argument;
mod call;
mod wrapper;

use std::ffi::CStr;

pub(crate) use argument::passed;
pub use argument::{Argument, Arguments, Value};
pub use call::{Call, view_call};
pub(crate) use call::{Payload, Shape, has_parameters, text_words, write_record};
pub(crate) use wrapper::{for_each_arity, patch, slot};

use crate::Domain;
use argument::{Class, Parameter};

/// One slot of a runtime's table.
pub(crate) struct Function {
    /// Ends in a zero byte.
    name: &'static str,
    parameters: &'static [Parameter],
    /// Bit n is set if word n of the arguments is a string.
    text_words: u32,
    result: Class,
    wrapper: Wrapper,
}

struct Wrapper(*const ());

// SAFETY: it is the address of a function.
unsafe impl Sync for Wrapper {}

impl Function {
    pub(crate) fn name(&self) -> &'static CStr {
        c_text(self.name)
    }
}

fn c_text(terminated: &'static str) -> &'static CStr {
    CStr::from_bytes_until_nul(terminated.as_bytes()).unwrap_or_default()
}

macro_rules! functions {
    ($($number:literal $name:ident($($parameter:ident: $class:ident $c_type:literal),*) -> $result:ident;)*) => {
        pub(super) const COUNT: usize = [$($number),*].len();
        pub(super) static FUNCTIONS: [Function; COUNT] = [$(Function {
            name: concat!(stringify!($name), "\0"),
            parameters: &[$(Parameter {
                name: concat!(stringify!($parameter), "\0"),
                c_type: concat!($c_type, "\0"),
                class: Class::$class,
            }),*],
            text_words: super::argument::text_words(&[$(Class::$class),*]),
            result: Class::$result,
            wrapper: Wrapper(Entry::<($(passed::$class,)*), passed::$result, { FIRST + $number }>::call as *const ()),
        }),*];
    };
}

macro_rules! tables {
    ($($domain:ident $module:ident $file:literal;)*) => {
        $(mod $module {
            use super::argument::passed;
            use super::wrapper::Entry;
            use super::{Class, Function, Parameter, Wrapper};
            const FIRST: usize = crate::Domain::$domain.first_index();
            include!($file);
        })*

        pub(crate) const fn function_count(domain: Domain) -> usize {
            match domain { $(Domain::$domain => $module::COUNT,)* _ => 0 }
        }

        pub(crate) fn functions(domain: Domain) -> &'static [Function] {
            match domain { $(Domain::$domain => &$module::FUNCTIONS,)* _ => &[] }
        }
    };
}

tables! {
    HsaCore hsa_core "generated/hsa_core.rs";
    HsaAmd hsa_amd "generated/hsa_amd.rs";
    HsaImage hsa_image "generated/hsa_image.rs";
    HsaFinalizer hsa_finalizer "generated/hsa_finalizer.rs";
    HipRuntime hip_runtime "generated/hip_runtime.rs";
    HipCompiler hip_compiler "generated/hip_compiler.rs";
    Marker marker_core "generated/marker_core.rs";
    MarkerControl marker_control "generated/marker_control.rs";
    MarkerName marker_name "generated/marker_name.rs";
}
