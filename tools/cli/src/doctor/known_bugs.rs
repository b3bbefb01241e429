//! The bugs that we know of in the runtime and the driver that are here.

use rocprof_core::internal::service::runtime;
use rocprof_os::library::Library;
use rocprof_pcs::Method;

use super::Findings;
use crate::survey::gpus;

/// The runtime's own version does not tell its releases apart, but the functions that each brought do.
const SINCE_7_0: &std::ffi::CStr = c"hsa_amd_portable_export_dmabuf_v2";

const UNTIL_7_2: [&str; 2] = [
    "its intercept queues can stall under a backlog, and in 7.2 crash; our proxy does without them, but other tools may not",
    "it miscounts lost PC samples, and hangs if the driver refuses to start sampling; we work around both",
];
const IN_6: [&str; 2] = [
    "it crashes in stochastic sampling, which we refuse; use ROCm 7.0 or later",
    "it clears more than its buffer for PC samples, so we keep that small; use ROCm 7.0 or later",
];
const IN_7: [&str; 2] = [
    "it crashes when the driver refuses a queue, with or without a profiler; make fewer queues",
    "in 7.2 it crashes when a forked child reads a signal of its parent's, with or without a profiler",
];
const LATER: [&str; 1] = [
    "it is newer than ROCm 7.2, the last that this release was tested on, so no workaround is used; run `rocprof-rs doctor --self-test`",
];

pub(super) fn of_runtime(findings: &Findings, library: Library) {
    let bugs = match runtime().map(|runtime| runtime.is_newer_than_tested()) {
        None => return,
        Some(true) => LATER.to_vec(),
        Some(false) if library.symbol(SINCE_7_0).is_some() => [UNTIL_7_2, IN_7].concat(),
        Some(false) => [UNTIL_7_2, IN_6].concat(),
    };
    bugs.iter().for_each(|bug| findings.show("note", "HSA runtime", bug));
}

pub(super) fn of_driver(findings: &Findings) {
    let mut offers = gpus().filter_map(|gpu| rocprof_pcs::configurations(gpu).ok()).flatten();
    if offers.any(|offer| offer.method == Method::HostTrap) {
        let bug = "host-trap sampling that stops just after its start can hang all later sampling of that GPU; \
            we wait up to 50 ms before a stop, but other tools may not";
        findings.show("note", "driver", bug);
    }
}
