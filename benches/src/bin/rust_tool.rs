//! `rust_tool WORK COUNT CODE_OBJECT MODE WORKLOAD`: the workload under a tool that only counts,
//! written on the Rust API.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_long};
use std::sync::OnceLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Result, bail};
use rocprof_core::{Buffer, ContextHandle, Domain, Domains, Profiler};

static RECORDS: AtomicU64 = AtomicU64::new(0);
static CONTEXT: OnceLock<ContextHandle> = OnceLock::new();

/// Only one thread at a time counts, so this needs no locked instruction.
fn count(records: usize) {
    RECORDS.store(RECORDS.load(Relaxed) + records as u64, Relaxed);
}

extern "C" fn flush() {
    CONTEXT.wait().flush().expect("a flush");
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [work, operations, kernels, mode, library] = &arguments[..] else {
        bail!("usage: rust_tool WORK COUNT CODE_OBJECT MODE WORKLOAD")
    };
    let builder = Profiler::attach()?
        .context()
        .buffer(Buffer::lossless(1 << 20), |records| count(records.len()));
    let load = ["hsa_signal_load_relaxed"];
    let context = match (mode.as_str(), work.as_str()) {
        ("callback", _) => Profiler::attach()?
            .context()
            .callback(|_| count(1))
            .trace_only(Domain::HsaCore, load)
            .build(),
        (_, "range") => builder.trace(Domains::MARKER).build(),
        (_, "dispatch") => builder.trace(Domains::DISPATCH).build(),
        (_, "copy") => builder.trace(Domains::MEMORY_COPY).build(),
        (_, "hip-call") => builder.trace_only(Domain::HipRuntime, ["hipGetDevice"]).build(),
        (_, "hip-launch") => builder
            .trace_only(Domain::HipRuntime, ["hipModuleLaunchKernel"])
            .trace(Domains::DISPATCH)
            .build(),
        _ => builder.trace_only(Domain::HsaCore, load).build(),
    };
    let context = context?.keep();
    CONTEXT.get_or_init(|| context);
    if mode != "stopped" {
        context.start()?;
    }
    let (work, kernels) = (CString::new(&**work)?, CString::new(&**kernels)?);
    // SAFETY: the library is `programs/workload.c`, and this is its function's signature.
    unsafe {
        type Workload = unsafe extern "C" fn(*const c_char, c_long, *const c_char, extern "C" fn());
        let library = std::mem::ManuallyDrop::new(libloading::Library::new(library)?);
        library.get::<Workload>("workload")?(
            work.as_ptr(),
            operations.parse()?,
            kernels.as_ptr(),
            flush,
        );
    }
    println!("records {}", RECORDS.load(Relaxed));
    Ok(())
}
