//! The machine's CPUs and GPUs, as recordings describe them.

use rocprof_core::{Agent, AgentKind, Properties, agents};
use rocprof_recording::{Cache, Link, MemoryBank, Property};

/// The limits of a launch, which the HSA runtime fixes for every GPU.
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

pub(crate) fn gpus() -> impl Iterator<Item = &'static Agent> {
    agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu)
}

/// This may load a library, so it is not for a thread that the loader's lock holder may wait for.
pub(crate) fn describe() -> Vec<rocprof_recording::Agent> {
    let describe = |agent: &Agent| {
        let is_gpu = agent.kind() == AgentKind::Gpu;
        rocprof_recording::Agent {
            id: agent.id().get(),
            is_gpu,
            node: agent.node_id(),
            logical_node: agent.logical_node_id(),
            type_index: agent.index(),
            name: agent.name().into(),
            vendor: if is_gpu { "AMD" } else { "CPU" }.into(),
            product: agent.product_name().into(),
            model: agent.model_name().into(),
            uuid: u128::from(agent.properties().get("unique_id").unwrap_or(0)).to_le_bytes(),
            visible_to_hsa: !is_gpu || agent.hsa_index().is_some(),
            visible_to_hip: !is_gpu || agent.hip_index().is_some(),
            properties: properties(agent, is_gpu),
            memory_banks: agent.memory_banks().iter().map(memory_bank).collect(),
            caches: agent.caches().iter().map(cache).collect(),
            links: agent.links().iter().map(link).collect(),
        }
    };
    agents().iter().map(describe).collect()
}

fn properties(agent: &Agent, is_gpu: bool) -> Vec<Property> {
    let derived = [
        ("cu_count", agent.cu_count()),
        ("num_xcc", agent.xcc_count()),
        ("num_shader_banks", agent.shader_engines()),
        ("cu_per_engine", agent.cus_per_engine()),
        ("max_waves_per_cu", agent.max_waves_per_cu()),
        ("family_id", agent.family_id()),
    ];
    let limits = LAUNCH_LIMITS.into_iter().filter(|_| is_gpu);
    let small = derived.into_iter().chain(limits).map(|(name, value)| (name, u64::from(value)));
    let own = agent.properties().iter().filter(|(name, _)| *name != "num_xcc");
    let all = small.chain([("gpu_id", agent.gpu_id())]).chain(own);
    all.map(|(name, value)| Property { name: name.into(), value }).collect()
}

/// Older kernels leave some properties out.
fn number<T: TryFrom<u64> + Default>(properties: &Properties, name: &str) -> T {
    properties.get(name).and_then(|value| value.try_into().ok()).unwrap_or_default()
}

fn memory_bank(bank: &Properties) -> MemoryBank {
    let [heap_type, flags, width, max_clock] =
        ["heap_type", "flags", "width", "mem_clk_max"].map(|name| number(bank, name));
    MemoryBank { heap_type, flags, width, max_clock, bytes: number(bank, "size_in_bytes") }
}

fn cache(cache: &Properties) -> Cache {
    let [processor_id_low, size] = ["processor_id_low", "size"].map(|name| number(cache, name));
    let [level, line_size, lines_per_tag, association, latency, flags] =
        ["level", "cache_line_size", "cache_lines_per_tag", "association", "latency", "type"]
            .map(|name| number(cache, name));
    Cache { processor_id_low, size, level, line_size, lines_per_tag, association, latency, flags }
}

fn link(link: &Properties) -> Link {
    let get = |name| number(link, name);
    Link {
        kind: get("type"),
        version: ["version_major", "version_minor"].map(get),
        from: get("node_from"),
        to: get("node_to"),
        weight: get("weight"),
        latency: ["min_latency", "max_latency"].map(get),
        bandwidth: ["min_bandwidth", "max_bandwidth"].map(get),
        recommended_transfer_size: get("recommended_transfer_size"),
        flags: get("flags"),
    }
}
