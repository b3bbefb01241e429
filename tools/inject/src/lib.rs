//! The library that `rocprof-rs` preloads into the program that it profiles, or loads into one that runs.
//!
//! It is an ordinary tool on the safe API: it collects what the launcher asks for, and appends it to
//! a recording. It also contains the C interface and ROCTx, so the program's own tools share its core.
//!
//! It does nothing in a process that never reaches a GPU runtime, and has no API of its own.

mod agents;
mod attachment;
mod code;
mod counting;
mod endings;
mod events;
mod facts;
mod fields;
mod file;
mod journal;
mod kokkos;
mod launch;
mod orders;
mod preload;
mod producer;
mod python;
mod recorder;
mod recording;
mod regions;
mod ring;
mod sampling;
mod schedule;
mod selection;
mod session;
mod stacks;
mod status;
mod streams;
mod thread_trace;
mod tracer;

use std::ffi::OsString;
use std::sync::OnceLock;

use rocprof_capi::internal::{BuiltinTool, add_builtin_tool};
use rocprof_core::state::{HasBuffer, HasWork, NoCallback};
use rocprof_core::{ContextBuilder, Profiler};
use rocprof_os::warn;

use crate::recorder::{ATTACHED, LAUNCHED};

type Builder = ContextBuilder<HasBuffer, NoCallback, HasWork>;
type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// Kept from load time, as the program may clear its environment before it uses the GPU.
static REQUEST: OnceLock<OsString> = OnceLock::new();

#[used]
#[allow(unsafe_code)]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = register;

/// In a release build it comes with the C interface.
#[cfg(debug_assertions)]
#[global_allocator]
static HEAP: rocprof_os::heap::Heap = rocprof_os::heap::Heap::new();

/// It runs after the program's exit handlers, which may still launch kernels.
#[used]
#[allow(unsafe_code)]
#[unsafe(link_section = ".fini_array")]
static DESTRUCTOR: extern "C" fn() = finalize;

extern "C" fn finalize() {
    if session::of(&LAUNCHED).is_some() {
        rocprof_core::internal::host::finalize_now();
    }
}

/// ThreadSanitizer sees our allocations and copies, but not our locks. GCC's asks for this.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn __tsan_default_suppressions() -> *const std::ffi::c_char {
    rocprof_request::THREAD_SANITIZER_RULES.as_ptr()
}

extern "C" fn register() {
    let _shield = rocprof_os::shield::Shield::raise();
    endings::prepare();
    preload::remember_path();
    let request = std::env::var_os(rocprof_request::VARIABLE).map(|it| REQUEST.get_or_init(|| it));
    let start = request.map(|_| start as fn(&Profiler));
    add_builtin_tool(BuiltinTool { start, finish, handler: &orders::Orders });
}

fn finish() {
    [&LAUNCHED, &ATTACHED].into_iter().filter_map(session::of).for_each(session::Session::finish);
}

fn start(profiler: &Profiler) {
    let text = REQUEST.get().map_or(&[][..], |text| text.as_encoded_bytes());
    let request = serde_json::from_slice(text).map_err(|error| {
        format!("rocprof-rs and its library are of different releases ({error})").into()
    });
    if let Err(error) = request.and_then(|request| launch::start(profiler, request)) {
        warn(format_args!("process {} is not profiled: {error}", std::process::id()));
    }
}
