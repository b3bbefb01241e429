//! The library that `rocprof-rs` preloads into the program that it profiles.
//!
//! It is an ordinary tool on the safe API: it collects what the launcher asks for, and appends it to
//! a recording. It also contains the C interface and ROCTx, so the program's own tools share its core.
//!
//! It does nothing in a process that never reaches a GPU runtime, and has no API of its own.

mod agents;
mod code;
mod counting;
mod events;
mod file;
mod kokkos;
mod recorder;
mod regions;
mod schedule;
mod selection;
mod session;
mod streams;
mod thread_trace;

use std::ffi::OsString;
use std::sync::OnceLock;

use rocprof_capi::internal::{BuiltinTool, add_builtin_tool};
use rocprof_core::state::{HasBuffer, HasWork, NoCallback};
use rocprof_core::{ContextBuilder, Profiler};
use rocprof_os::warn;

type Builder = ContextBuilder<HasBuffer, NoCallback, HasWork>;
type Result<T, E = Box<dyn std::error::Error + Send + Sync>> = std::result::Result<T, E>;

/// Kept from load time, as the program may clear its environment before it uses the GPU.
static REQUEST: OnceLock<OsString> = OnceLock::new();

#[used]
#[allow(unsafe_code)]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = register;

extern "C" fn register() {
    if let Some(request) = std::env::var_os(rocprof_request::VARIABLE) {
        REQUEST.get_or_init(|| request);
        add_builtin_tool(BuiltinTool { start, finish: session::finish });
    }
}

fn start(profiler: &Profiler) {
    let text = REQUEST.get().map_or(&[][..], |text| text.as_encoded_bytes());
    let request = serde_json::from_slice(text).map_err(|error| {
        format!("rocprof-rs and its library are of different releases ({error})").into()
    });
    if let Err(error) = request.and_then(|request| session::start(profiler, request)) {
        warn(format_args!("process {} is not profiled: {error}", std::process::id()));
    }
}
