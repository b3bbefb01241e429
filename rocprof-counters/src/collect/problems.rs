//! What keeps a machine from giving true counts, and what to do about it.

use std::collections::BTreeSet;
use std::sync::Mutex;

use rocprof_core::{Agent, AgentKind};
use rocprof_os::lock;

use crate::Error;
use crate::collect::aql;
use crate::collect::device::DeviceLock;
use crate::hardware::Generation;

/// Something about the machine that spoils counting. It displays as the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields are")]
pub enum Problem {
    /// No events can be counted at all.
    #[error(transparent)]
    Unsupported(Error),
    /// The GPU turns off the clocks of its counters.
    #[error(
        "{agent} has the power level '{level}', at which many counters read zero; those that do are reported as \
         unavailable. As root: echo profile_standard > {path}"
    )]
    #[non_exhaustive]
    PowerLevel { agent: String, level: String, path: String },
    /// Counting can reset the GPU.
    #[error(
        "{agent} has firmware {found}, with which counting can reset the GPU or cause page faults; install \
         the firmware of a current amdgpu driver, version {needed} or later"
    )]
    #[non_exhaustive]
    OldFirmware { agent: String, found: u64, needed: u64 },
    /// aqlprofile reads only part of the L2 cache.
    #[error(
        "this aqlprofile reads {read} L2 channels of {agent}, which has up to {present}, so totals such as \
         FETCH_SIZE are too low; install that of a current ROCm"
    )]
    #[non_exhaustive]
    MissingChannels { agent: String, read: usize, present: usize },
    /// Device counting may not see other processes' work.
    #[error(
        "no permission to lock {agent} for profiling, so device counting sees only this process's kernels; \
         run as root or with CAP_PERFMON (in a container, --cap-add=PERFMON)"
    )]
    #[non_exhaustive]
    NoPermission { agent: String },
    /// Another process is using the counters.
    #[error(
        "another profiler has locked {agent}, and the two will spoil each other's counts; stop it first"
    )]
    #[non_exhaustive]
    Busy { agent: String },
    /// The driver cannot lock a GPU for profiling.
    #[error(
        "the driver cannot lock {agent} for profiling ({cause}), so device counting sees only this process's \
         kernels; install the amdgpu driver of a current ROCm"
    )]
    #[non_exhaustive]
    NoLock { agent: String, cause: std::io::Error },
}

/// Everything that would spoil counting on `agent`. The runtime need not be up.
pub fn diagnose(agent: &Agent) -> Vec<Problem> {
    if agent.kind() != AgentKind::Gpu {
        return Vec::new();
    }
    let gpu = crate::Gpu::of(agent);
    let library =
        aql::with(&gpu, |_| Ok(())).and_then(|()| gpu.block("SQ")).err().map(Problem::Unsupported);
    let channels = missing_channels(agent).filter(|_| library.is_none());
    [library, old_firmware(agent), power_level(agent), channels, DeviceLock::take(agent).err()]
        .into_iter()
        .flatten()
        .collect()
}

pub(crate) fn old_firmware(agent: &Agent) -> Option<Problem> {
    let needed = (Generation::of(agent.name())? == Generation::Mi300).then_some(186)?;
    let found = agent.properties().get("fw_version").filter(|found| *found < needed)?;
    Some(Problem::OldFirmware { agent: agent.to_string(), found, needed })
}

pub(crate) fn missing_channels(agent: &Agent) -> Option<Problem> {
    let present = (agent.name() == "gfx1201").then_some(32)?;
    let read = crate::Gpu::of(agent).block("GL2C").ok()?.instances();
    (read < present).then(|| Problem::MissingChannels { agent: agent.to_string(), read, present })
}

pub(crate) fn power_level(agent: &Agent) -> Option<Problem> {
    Generation::of(agent.name())
        .filter(|generation| matches!(generation, Generation::Gfx11 | Generation::Gfx12))?;
    let minor = agent.properties().get("drm_render_minor")?;
    let path = format!("/sys/class/drm/renderD{minor}/device/power_dpm_force_performance_level");
    let level = std::fs::read_to_string(&path).ok()?.trim().to_owned();
    (!level.starts_with("profile_")).then(|| Problem::PowerLevel {
        agent: agent.to_string(),
        level,
        path,
    })
}

/// Warns, unless the same has been said before.
pub(crate) fn report(problem: &impl std::fmt::Display) {
    static SAID: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    if lock(&SAID).insert(problem.to_string()) {
        rocprof_os::warn(problem);
    }
}
