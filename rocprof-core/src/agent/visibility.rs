//! Which GPUs the runtimes show, and in which order.
#![forbid(unsafe_code)]

use super::{Agent, AgentKind};

/// HIP takes the first of these that is set and not empty.
const HIP_VARIABLES: [&str; 3] =
    ["HIP_VISIBLE_DEVICES", "CUDA_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL"];

pub(super) fn apply(agents: &mut [Agent], variable: impl Fn(&str) -> Option<String>) {
    let gpus =
        (0..agents.len()).filter(|position| agents[*position].kind == AgentKind::Gpu).collect();
    let for_hsa = select(agents, gpus, variable("ROCR_VISIBLE_DEVICES"));
    let hip_list =
        HIP_VARIABLES.iter().find_map(|name| variable(name).filter(|list| !list.is_empty()));
    let for_hip = select(agents, for_hsa.clone(), hip_list);
    for (position, agent) in agents.iter_mut().enumerate() {
        let index_in = |list: &[usize]| {
            list.iter().position(|listed| *listed == position).map(|index| index as u32)
        };
        (agent.hsa_index, agent.hip_index) = (index_in(&for_hsa), index_in(&for_hip));
    }
}

/// Each entry of the list is an index into `offered` or the start of a UUID. The list ends at the
/// first entry that names no GPU, or one already named.
fn select(agents: &[Agent], offered: Vec<usize>, list: Option<String>) -> Vec<usize> {
    let Some(list) = list else { return offered };
    let uuid = |position: usize| {
        agents[position].properties.get("unique_id").map(|id| format!("{id:016x}"))
    };
    let mut chosen = Vec::new();
    for entry in list.split(',').map(|entry| entry.trim().to_ascii_lowercase()) {
        let named = match entry.strip_prefix("gpu-") {
            None => entry.parse().ok().and_then(|index: usize| offered.get(index)),
            Some(digits) => {
                let mut matching = offered.iter().filter(|position| {
                    uuid(**position).is_some_and(|uuid| uuid.starts_with(digits))
                });
                matching.next().filter(|_| !digits.is_empty() && matching.next().is_none())
            }
        };
        match named {
            Some(position) if !chosen.contains(position) => chosen.push(*position),
            _ => break,
        }
    }
    chosen
}
