//! What a machine's GPUs are, and whether they can do what is asked.
//!
//! The answer comes from a child process, which can be put on the same machine as the program will
//! be, virtual or not, and which takes whatever it opened with it.

use std::collections::BTreeMap;
use std::io::stdin;
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use rocprof_att::collect::TraceThreads;
use rocprof_core::{Agent, AgentKind, Buffer, Profiler};
use rocprof_counters::Problem;
use rocprof_pcs::{Configuration, SamplePcs, Unit};
use rocprof_request::Collection;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::target::Target;

#[derive(Serialize, Deserialize)]
pub(crate) struct Gpu {
    pub(crate) index: u32,
    /// Such as `GPU 0 (gfx942)`.
    pub(crate) title: String,
    pub(crate) architecture: String,
    /// Whether `ROCR_VISIBLE_DEVICES` lets the program use it.
    pub(crate) is_visible: bool,
    properties: BTreeMap<String, u64>,
    /// The properties that `avail` shows, in order.
    pub(crate) facts: Vec<(String, Value)>,
    /// Its ways of sampling, or why it has none.
    pub(crate) sampling: Result<Vec<Offer>, String>,
    /// Why it cannot count at all.
    pub(crate) counting_refusal: Option<String>,
    /// What may spoil its counts.
    pub(crate) counting_doubts: Vec<String>,
    /// Why it cannot sample as asked.
    pub(crate) sampling_refusal: Option<String>,
    /// Why it cannot trace threads as asked.
    pub(crate) tracing_refusal: Option<String>,
}

/// A way of sampling, in the words of `rocprofv3-avail`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Offer {
    pub(crate) method: String,
    pub(crate) unit: String,
    pub(crate) shortest: u64,
    pub(crate) longest: u64,
    pub(crate) power_of_two: bool,
}

impl From<Configuration> for Offer {
    fn from(offer: Configuration) -> Self {
        let unit = if offer.unit == Unit::Cycles { "cycle".into() } else { offer.unit.to_string() };
        let (shortest, longest) = offer.intervals.into_inner();
        Self {
            method: offer.method.to_string(),
            unit,
            shortest,
            longest,
            power_of_two: offer.power_of_two,
        }
    }
}

impl Gpu {
    pub(crate) fn for_counters(&self) -> rocprof_counters::Gpu {
        rocprof_counters::Gpu::new(&self.architecture, |name| self.properties.get(name).copied())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Survey {
    pub(crate) gpus: Vec<Gpu>,
}

impl Survey {
    pub(crate) fn of(target: &Target, wanted: &Collection) -> anyhow::Result<Self> {
        let mut question = tempfile::tempfile().context("cannot create a temporary file")?;
        serde_json::to_writer(&mut question, wanted)?;
        std::io::Seek::rewind(&mut question)?;
        let mut command = Command::new(std::env::current_exe()?);
        command.arg("survey").stdin(question).stderr(Stdio::inherit());
        target.apply(&mut command)?;
        let answer = command.output().context("cannot start the process that examines the GPUs")?;
        ensure!(
            answer.status.success(),
            "examining the GPUs failed ({}); try `rocprof-rs doctor`",
            answer.status
        );
        // A preloaded library may have printed something too.
        let line = answer
            .stdout
            .split(|&byte| byte == b'\n')
            .find(|line| line.starts_with(br#"{"gpus":"#));
        Ok(serde_json::from_slice(line.unwrap_or_default())?)
    }

    pub(crate) fn visible(&self) -> impl Iterator<Item = &Gpu> {
        self.gpus.iter().filter(|gpu| gpu.is_visible)
    }

    /// The first GPU of each architecture.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = &Gpu> {
        let mut seen = std::collections::HashSet::new();
        self.gpus.iter().filter(move |gpu| seen.insert(&gpu.architecture))
    }
}

pub(crate) fn gpus() -> impl Iterator<Item = &'static Agent> {
    rocprof_core::agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu)
}

/// The hidden `survey` command, which the child process runs.
pub(crate) fn answer() -> anyhow::Result<()> {
    let wanted: Collection = serde_json::from_reader(stdin())?;
    if wanted.sampling.is_some() {
        // Some methods need a newer runtime. With none here, the program's own is judged later.
        let _ = crate::rocm::load_hsa();
    }
    let survey = Survey { gpus: gpus().map(|gpu| examine(gpu, &wanted)).collect() };
    crate::print(&format!("\n{}\n", serde_json::to_string(&survey)?))
}

fn examine(gpu: &'static Agent, wanted: &Collection) -> Gpu {
    let context = || {
        Profiler::attach()
            .map(|profiler| profiler.context().buffer(Buffer::lossless(1 << 16), |_| {}))
    };
    let refusal = |attempt: anyhow::Result<rocprof_core::Context>| {
        attempt.err().map(|error| error.to_string())
    };
    let sample = |request: &rocprof_request::Sampling| {
        Ok(context()?.sample_pcs(gpu, request.settings()).build()?)
    };
    let trace = |request: &rocprof_request::ThreadTrace| {
        let settings = request.settings(gpu, wanted.definitions.as_deref())?;
        Ok(context()?.trace_dispatches(gpu, settings, |_| None, |_| {}).build()?)
    };
    let problems =
        if wanted.counters.is_some() { rocprof_counters::diagnose(gpu) } else { Vec::new() };
    Gpu {
        index: gpu.index(),
        title: gpu.to_string(),
        architecture: gpu.name().to_owned(),
        is_visible: gpu.hsa_index().is_some(),
        properties: gpu.properties().iter().map(|(name, value)| (name.to_owned(), value)).collect(),
        facts: facts(gpu),
        sampling: match rocprof_pcs::configurations(gpu) {
            Ok(offers) => Ok(offers.into_iter().map(Offer::from).collect()),
            Err(error) => Err(error.to_string()),
        },
        counting_refusal: problems
            .iter()
            .find(|it| matches!(it, Problem::Unsupported(_)))
            .map(ToString::to_string),
        // The driver's lock matters only to counting over a whole device.
        counting_doubts: problems
            .iter()
            .filter(|it| {
                matches!(
                    it,
                    Problem::PowerLevel { .. } | Problem::OldFirmware { .. } | Problem::Busy { .. }
                )
            })
            .map(ToString::to_string)
            .collect(),
        sampling_refusal: wanted.sampling.as_ref().map(sample).and_then(refusal),
        tracing_refusal: wanted.thread_trace.as_ref().map(trace).and_then(refusal),
    }
}

fn facts(gpu: &Agent) -> Vec<(String, Value)> {
    let all = gpu.all_properties();
    let numbers = "cpu_cores_count simd_count max_waves_per_simd wave_front_size num_xcc cu_count array_count \
        num_shader_banks simd_arrays_per_engine cu_per_simd_array simd_per_cu gfx_target_version max_waves_per_cu gpu_id";
    let number = |name: &str| json!(all.get(name).unwrap_or(0));
    let extent = |name: &str| {
        Value::from_iter(["x", "y", "z"].map(|axis| (axis, number(&format!("{name}_{axis}")))))
    };
    let [hsa, hip] = [gpu.hsa_index(), gpu.hip_index()].map(|index| u8::from(index.is_some()));
    let others = [
        ("runtime_visibility", json!({ "hsa": hsa, "hip": hip, "rccl": hip, "rocdecode": hip })),
        ("workgroup_max_dim", extent("workgroup_max_dim")),
        ("grid_max_dim", extent("grid_max_dim")),
        ("name", json!(gpu.name())),
        ("vendor_name", json!("AMD")),
        ("product_name", json!(gpu.product_name())),
        ("model_name", json!(gpu.model_name())),
        ("node_id", json!(gpu.node_id())),
        ("logical_node_id", json!(gpu.logical_node_id())),
        ("logical_node_type_id", json!(gpu.index())),
    ];
    let numbers = numbers.split_whitespace().map(|name| (name, number(name)));
    numbers.chain(others).map(|(name, value)| (name.to_owned(), value)).collect()
}
