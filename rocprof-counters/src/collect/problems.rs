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
    [library, power_level(agent), DeviceLock::take(agent).err()].into_iter().flatten().collect()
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
