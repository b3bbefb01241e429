//! The machine's CPUs and GPUs, as recordings describe them.

use rocprof_core::{Agent, AgentKind, Properties, agents};
use rocprof_recording::{Cache, Link, MemoryBank, Property};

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
            properties: agent.all_properties().iter().map(property).collect(),
            memory_banks: agent.memory_banks().iter().map(memory_bank).collect(),
            caches: agent.caches().iter().map(cache).collect(),
            links: agent.links().iter().map(link).collect(),
        }
    };
    agents().iter().map(describe).collect()
}

fn property((name, value): (&str, u64)) -> Property {
    Property { name: name.into(), value }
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
