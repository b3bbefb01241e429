//! CPUs and GPUs, as the kernel driver describes them. No runtime is needed.

mod product;
mod properties;
mod topology;
mod visibility;

use std::fmt;
use std::sync::OnceLock;

pub use properties::Properties;
use rocprof_schema::getters;
pub use topology::Topology;

const LAUNCH_LIMITS: [(&str, u32); 8] = [
    ("workgroup_max_size", 1024),
    ("workgroup_max_dim_x", 1024),
    ("workgroup_max_dim_y", 1024),
    ("workgroup_max_dim_z", 1024),
    ("grid_max_size", u32::MAX),
    ("grid_max_dim_x", i32::MAX as u32),
    ("grid_max_dim_y", u16::MAX as u32),
    ("grid_max_dim_z", u16::MAX as u32),
];

/// The agents of this machine, in the driver's order. Without the driver there are none.
///
/// They are read once, with the visibility variables as they are then.
pub fn agents() -> &'static [Agent] {
    static TOPOLOGY: OnceLock<Topology> = OnceLock::new();
    TOPOLOGY.get_or_init(Topology::of_this_machine).agents()
}

/// Identifies an agent in records.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct AgentId(u64);

impl AgentId {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn known(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
    /// Ids do not start at 0, so that nobody mistakes one for an index. They fit in 32 bits.
    const FIRST: u64 = 0x1000;

    /// The id with this number, as the C interface has it.
    pub fn from_raw(number: u64) -> Self {
        Self(number)
    }

    /// The number, as the C interface has it.
    pub fn get(self) -> u64 {
        self.0
    }

    /// The agent of this machine that has it.
    pub fn agent(self) -> Option<&'static Agent> {
        agents().get(usize::try_from(self.0.checked_sub(Self::FIRST)?).ok()?)
    }
}

/// What an agent is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AgentKind {
    /// A NUMA node of the host.
    Cpu,
    /// A GPU, or one partition of one.
    Gpu,
}

/// A node of the driver's topology.
#[derive(Clone)]
pub struct Agent {
    kind: AgentKind,
    node_id: u32,
    logical_node_id: u32,
    index: u32,
    gpu_id: u64,
    name: String,
    model_name: String,
    properties: Properties,
    /// The node's folder. Its parts are read when asked for: a large machine has thousands of caches.
    folder: std::path::PathBuf,
    parts: [OnceLock<Vec<Properties>>; 3],
    product: OnceLock<product::Product>,
    /// Whether it belongs to this machine, whose devices can be asked about it.
    is_local: bool,
    /// The runtime passes over a GPU whose render node is missing, as it may be in a container.
    has_device: bool,
    hsa_index: Option<u32>,
    hip_index: Option<u32>,
    partition: (u32, u32),
}

impl Agent {
    getters! {
        /// CPU or GPU.
        kind: AgentKind = kind;
        /// The driver's node number.
        node_id: u32 = node_id;
        /// Its position among the nodes that could be read.
        logical_node_id: u32 = logical_node_id;
        /// Its position among the agents of its kind.
        index: u32 = index;
        /// The driver's id for a GPU; 0 for a CPU.
        gpu_id: u64 = gpu_id;
        /// For a GPU, its position among HSA's GPUs, unless `ROCR_VISIBLE_DEVICES` hides it or its
        /// render node is missing.
        hsa_index: Option<u32> = hsa_index;
        /// For a GPU, its HIP device number, unless a visibility variable hides it.
        hip_index: Option<u32> = hip_index;
        /// Which partition of its physical device it is, and how many of those were found.
        partition: (u32, u32) = partition;
    }

    /// The id that records carry.
    #[inline]
    pub fn id(&self) -> AgentId {
        AgentId(AgentId::FIRST + u64::from(self.logical_node_id))
    }

    /// A GPU's architecture, such as `gfx942`, or a CPU's model. Empty if the driver is too old to say.
    pub fn name(&self) -> &str {
        match self.kind {
            AgentKind::Gpu => &self.name,
            AgentKind::Cpu => self.product_name(),
        }
    }

    /// The name under which it is sold, or empty if that is not known.
    pub fn product_name(&self) -> &str {
        &self.product().name
    }

    /// A GPU's family in the graphics driver's numbering, or a CPU's family; 0 if not known.
    pub fn family_id(&self) -> u32 {
        self.product().family
    }

    fn product(&self) -> &product::Product {
        self.product
            .get_or_init(|| if self.is_local { product::look_up(self) } else { Default::default() })
    }

    /// The driver's own name for the chip.
    pub fn model_name(&self) -> &str {
        &self.model_name
    }

    /// Everything that the driver says of the node.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// Its memory banks.
    pub fn memory_banks(&self) -> &[Properties] {
        self.parts(0, "mem_banks")
    }

    /// Its caches.
    pub fn caches(&self) -> &[Properties] {
        self.parts(1, "caches")
    }

    /// Its links to other nodes.
    pub fn links(&self) -> &[Properties] {
        self.parts(2, "io_links")
    }

    fn parts(&self, position: usize, folder: &str) -> &[Properties] {
        self.parts[position].get_or_init(|| topology::read_parts(&self.folder.join(folder)))
    }

    /// The architecture as a number: 90402 for gfx942. 0 for a CPU.
    pub fn target_version(&self) -> u32 {
        self.properties.small("gfx_target_version")
    }

    /// SIMDs in all.
    pub fn simd_count(&self) -> u32 {
        self.properties.small("simd_count")
    }

    /// SIMDs in a compute unit.
    pub fn simds_per_cu(&self) -> u32 {
        self.properties.small("simd_per_cu")
    }

    /// Compute units in all; for a CPU, its cores.
    pub fn cu_count(&self) -> u32 {
        match self.kind {
            AgentKind::Cpu => self.properties.small("cpu_cores_count"),
            AgentKind::Gpu => self.simd_count().checked_div(self.simds_per_cu()).unwrap_or(0),
        }
    }

    /// Shader engines in all.
    pub fn shader_engines(&self) -> u32 {
        self.properties.small("array_count").checked_div(self.arrays_per_engine()).unwrap_or(0)
    }

    /// Shader arrays in an engine.
    pub fn arrays_per_engine(&self) -> u32 {
        self.properties.small("simd_arrays_per_engine")
    }

    /// Active compute units in an engine, rounded down.
    pub fn cus_per_engine(&self) -> u32 {
        self.cu_count().checked_div(self.shader_engines()).unwrap_or(0)
    }

    /// Accelerator dies.
    pub fn xcc_count(&self) -> u32 {
        self.properties.small("num_xcc").max(1)
    }

    /// Work-items in a wave.
    pub fn wave_size(&self) -> u32 {
        self.properties.small("wave_front_size")
    }

    /// The most waves that a compute unit holds.
    pub fn max_waves_per_cu(&self) -> u32 {
        self.simds_per_cu().saturating_mul(self.properties.small("max_waves_per_simd"))
    }

    /// Its properties as C and recordings have them: with those that are derived, and with the limits of a
    /// launch, which the runtime fixes for every GPU.
    #[doc(hidden)]
    pub fn all_properties(&self) -> Properties {
        let derived = [
            ("cu_count", self.cu_count()),
            ("num_xcc", self.xcc_count()),
            ("num_shader_banks", self.shader_engines()),
            ("cu_per_engine", self.cus_per_engine()),
            ("max_waves_per_cu", self.max_waves_per_cu()),
            ("family_id", self.family_id()),
        ];
        let limits = LAUNCH_LIMITS.into_iter().filter(|_| self.kind == AgentKind::Gpu);
        let small = derived.into_iter().chain(limits).map(|(name, value)| (name, value.into()));
        let own = self.properties.iter().filter(|(name, _)| *name != "num_xcc");
        let all = small.chain([("gpu_id", self.gpu_id)]).chain(own);
        Properties(all.map(|(name, value)| (name.into(), value)).collect())
    }

    fn render_node(&self) -> String {
        format!("/dev/dri/renderD{}", self.properties.small("drm_render_minor"))
    }

    /// The CPU that this agent of this machine is linked to, or else the first.
    pub(crate) fn nearest_cpu(&self) -> Option<&'static Agent> {
        let linked = |cpu: &Agent| {
            self.links().iter().any(|link| link.get("node_to") == Some(cpu.node_id.into()))
        };
        agents().iter().filter(|agent| agent.kind == AgentKind::Cpu).min_by_key(|cpu| !linked(cpu))
    }
}

impl fmt::Display for Agent {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            AgentKind::Cpu => write!(formatter, "CPU {}", self.index),
            AgentKind::Gpu => write!(formatter, "GPU {} ({})", self.index, self.name),
        }
    }
}

rocprof_schema::debug_as!(Agent, |it| "{it} on node {}", it.node_id);
