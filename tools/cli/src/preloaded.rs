//! The hidden `preloaded` command: a run that is asked for in rocprofv3's environment variables.
//!
//! `librocprofiler-sdk-tool.so` hands a program to it before the program starts.

use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::Context;

use crate::target::list;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The process to attach to instead, for `rocattach`.
    #[arg(long)]
    attach: Option<u32>,
    #[arg(last = true)]
    program: Vec<OsString>,
}

/// What follows `ROCPROF_` in a variable's name, and the flag that takes its value.
const FLAGS: &[(&str, &str)] = &[
    ("KERNEL_TRACE", "kernel-trace"),
    ("MEMORY_COPY_TRACE", "memory-copy-trace"),
    ("MEMORY_ALLOCATION_TRACE", "memory-allocation-trace"),
    ("SCRATCH_MEMORY_TRACE", "scratch-memory-trace"),
    ("MARKER_API_TRACE", "marker-trace"),
    ("HIP_RUNTIME_API_TRACE", "hip-runtime-trace"),
    ("HIP_COMPILER_API_TRACE", "hip-compiler-trace"),
    ("HSA_CORE_API_TRACE", "hsa-core-trace"),
    ("HSA_AMD_EXT_API_TRACE", "hsa-amd-trace"),
    ("HSA_IMAGE_EXT_API_TRACE", "hsa-image-trace"),
    ("HSA_FINALIZER_EXT_API_TRACE", "hsa-finalizer-trace"),
    ("RCCL_API_TRACE", "rccl-trace"),
    ("ROCDECODE_API_TRACE", "rocdecode-trace"),
    ("ROCJPEG_API_TRACE", "rocjpeg-trace"),
    ("KERNEL_FILTER_INCLUDE_REGEX", "kernel-include-regex"),
    ("KERNEL_FILTER_EXCLUDE_REGEX", "kernel-exclude-regex"),
    ("KERNEL_FILTER_RANGE", "kernel-iteration-range"),
    ("KERNEL_RENAME", "kernel-rename"),
    ("TRUNCATE_KERNELS", "truncate-kernels"),
    ("SELECTED_REGIONS", "selected-regions"),
    ("PC_SAMPLING_METHOD", "pc-sampling-method"),
    ("PC_SAMPLING_UNIT", "pc-sampling-unit"),
    ("PC_SAMPLING_INTERVAL", "pc-sampling-interval"),
    ("AGENT_INDEX", "agent-index"),
    ("STATS", "stats"),
    ("OUTPUT_PATH", "output-directory"),
    ("OUTPUT_FILE_NAME", "output-file"),
    ("OUTPUT_FORMAT", "output-format"),
];

/// Runs `rocprof-rs` afresh, with flags for the variables and without the libraries that stand for it.
pub(crate) fn run(args: Args) -> anyhow::Result<ExitCode> {
    let mut command = Command::new(env::current_exe()?);
    let setting =
        |name: &str| env::var_os(format!("ROCPROF_{name}")).filter(|value| !value.is_empty());
    for (name, flag) in FLAGS {
        command.args(
            setting(name).map(|value| OsString::from_iter([format!("--{flag}=").into(), value])),
        );
    }
    let is_counting = setting("COUNTER_COLLECTION").is_none_or(|switch| switch != "0");
    if let Some(counters) = setting("COUNTERS").filter(|_| is_counting) {
        let counters = counters.to_string_lossy();
        command.arg("--pmc").args(counters.split_whitespace().filter(|word| *word != "pmc:"));
    }
    if setting("OUTPUT_FORMAT").is_none() {
        command.arg("--output-format=rocpd");
    }
    for (variable, separators) in [("LD_PRELOAD", ": "), ("ROCP_TOOL_LIBRARIES", ":")] {
        let others = without_ours(&env::var_os(variable).unwrap_or_default(), separators);
        match others.is_empty() {
            true => command.env_remove(variable),
            false => command.env(variable, others),
        };
    }
    command.args(args.attach.iter().flat_map(|pid| {
        [format!("--attach={pid}"), "--attach-children=no".into(), "--attach-announce".into()]
    }));
    Err(command.arg("--").args(args.program).exec()).context("cannot start rocprof-rs")
}

/// A list of libraries, less the two whose work the injected library does.
fn without_ours(libraries: &OsStr, separators: &str) -> OsString {
    let is_ours = |path: &OsStr| {
        let name = Path::new(path).file_name().unwrap_or_default().to_string_lossy();
        ["librocprofiler-sdk-tool.so", "librocprofiler-sdk.so"]
            .iter()
            .any(|ours| name.starts_with(ours))
    };
    let paths = libraries.as_bytes().split(|byte| separators.as_bytes().contains(byte));
    list(paths.map(OsStr::from_bytes).filter(|path| !is_ours(path)).map(OsString::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_libraries_keep_their_paths() {
        let given = OsStr::from_bytes(b"/my tools/a.so:/lib/librocprofiler-sdk.so.1:/\xff/b.so");
        assert_eq!(without_ours(given, ":").as_bytes(), b"/my tools/a.so:/\xff/b.so");
        assert_eq!(without_ours("librocprofiler-sdk-tool.so a.so".as_ref(), ": "), "a.so");
    }
}
