//! Loads and starts ROCm's libraries, as a program would.
#![allow(unsafe_code)]

use std::ffi::c_int;

use rocprof_core::Profiler;
use rocprof_os::image::Image;
use rocprof_os::library::Library;

use super::{Findings, known_bugs};
use crate::rocm::{load, load_hsa};

const INSTALL: &str = "install ROCm 6.3 or later, or name its folder with ROCM_PATH or --rocm-root";

pub(super) fn check(findings: &mut Findings, has_gpu: bool) {
    let attached = Profiler::attach();
    match load_hsa() {
        Ok((library, path)) => {
            findings.good("HSA runtime", path.display());
            if has_gpu {
                check_registration(findings, library, attached);
                known_bugs::of_runtime(findings, library);
            }
        }
        Err(cause) => findings.fail("HSA runtime", cause, INSTALL),
    }
    match load("libamdhip64", &["libamdhip64.so", "libamdhip64.so.7", "libamdhip64.so.6"]) {
        Ok((_, path)) => findings.good("HIP runtime", path.display()),
        Err(cause) => findings.warn(
            "HIP runtime",
            format_args!("{cause}; unless the program brings its own, {INSTALL}"),
        ),
    }
    match aqlprofile_sys::Library::get() {
        Ok(library) => findings.good("aqlprofile", library.path().display()),
        Err(error) => findings.warn("aqlprofile", error),
    }
    match load("libamd_comgr", &["libamd_comgr.so", "libamd_comgr.so.3", "libamd_comgr.so.2"]) {
        Ok((_, path)) => findings.good("comgr", path.display()),
        Err(cause) => findings.warn(
            "comgr",
            format_args!("{cause}, so instructions are shown as offsets; {INSTALL}"),
        ),
    }
}

fn check_registration(
    findings: &mut Findings,
    runtime: Library,
    attached: rocprof_core::Result<Profiler>,
) {
    // SAFETY: this is the signature of `hsa_init`, which has no preconditions.
    let status =
        unsafe { runtime.required::<extern "C" fn() -> c_int>(c"hsa_init") }.map(|init| init());
    match status {
        Ok(0) => {}
        Ok(status) => {
            let fix = "use a runtime that is as new as the GPU and the driver; HSAKMT_DEBUG_LEVEL=7 shows more";
            return findings.fail(
                "HSA runtime",
                format_args!("hsa_init failed with status {status:#x}"),
                fix,
            );
        }
        Err(error) => return findings.fail("HSA runtime", error, INSTALL),
    }
    // Attaching again tells whether the runtime's tables were understood.
    if let Err(error) = attached.and_then(|_| Profiler::attach()) {
        findings.fail(
            "registration",
            error,
            "remove other profilers from LD_PRELOAD, and use ROCm 6.3 or later",
        );
    } else if rocprof_core::internal::service::runtime().is_none() {
        let fix = "unset HSA_TOOLS_LIB, HSA_TOOLS_DISABLE_REGISTER and ROCPROFILER_REGISTER_*, and use ROCm 6.3 or later";
        findings.fail("registration", "the runtime started without handing over its tables", fix);
    } else if Image::loaded("librocprofiler-register").is_some() {
        findings.good(
            "registration",
            "the runtime hands over its tables, and has rocprofiler-register",
        );
    } else {
        findings.good("registration", "the runtime hands over its tables through OnLoad");
    }
}
