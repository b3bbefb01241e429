//! Which GPUs the runtimes show, and in which order.

use super::{Agent, AgentId, AgentKind};

pub(super) fn apply(agents: &mut [Agent], variable: impl Fn(&str) -> Option<String>) {
    let mut offered: Vec<_> =
        agents.iter().filter(|agent| agent.kind == AgentKind::Gpu && agent.has_device).collect();
    if let Some(list) = variable("ROCR_VISIBLE_DEVICES") {
        offered = select_for_hsa(&offered, &list);
    }
    let for_hsa = ids(&offered);
    // Even an empty list counts, and hides every GPU.
    if let Some(list) = variable("HIP_VISIBLE_DEVICES").or_else(|| variable("CUDA_VISIBLE_DEVICES"))
    {
        offered = select_for_hip(&offered, &list);
    }
    let for_hip = ids(&offered);
    for agent in agents {
        let index_in =
            |list: &[AgentId]| Some(list.iter().position(|id| *id == agent.id())? as u32);
        (agent.hsa_index, agent.hip_index) = (index_in(&for_hsa), index_in(&for_hip));
    }
}

fn ids(gpus: &[&Agent]) -> Vec<AgentId> {
    gpus.iter().map(|gpu| gpu.id()).collect()
}

fn uuid(gpu: &Agent) -> Option<String> {
    gpu.properties.get("unique_id").filter(|id| *id != 0).map(|id| format!("GPU-{id:016x}"))
}

/// Each entry is an index, written as in C, or the start of just one UUID. The list ends at the first
/// entry that names no GPU, or one already named.
fn select_for_hsa<'a>(offered: &[&'a Agent], list: &str) -> Vec<&'a Agent> {
    let named = |entry: &str| {
        let entry = entry.trim().to_ascii_lowercase();
        if entry.starts_with("gpu-") && entry != "gpu-" {
            let begins = |uuid: String| uuid.to_ascii_lowercase().starts_with(&entry);
            let mut matching = offered.iter().filter(|gpu| uuid(gpu).is_some_and(begins));
            return matching.next().filter(|_| matching.next().is_none());
        }
        let (digits, radix) = match entry.strip_prefix("0x") {
            Some(digits) => (digits, 16),
            None => (&*entry, if entry.starts_with('0') { 8 } else { 10 }),
        };
        offered.get(usize::from_str_radix(digits, radix).ok()?)
    };
    let mut chosen = Vec::<&Agent>::new();
    for gpu in list.split(',').map_while(named) {
        if chosen.iter().any(|earlier| earlier.id() == gpu.id()) {
            break;
        }
        chosen.push(gpu);
    }
    chosen
}

/// HIP takes only plain decimal numbers and exact letter case, and passes over what is named twice.
fn select_for_hip<'a>(offered: &[&'a Agent], list: &str) -> Vec<&'a Agent> {
    let named = |entry: &str| {
        if entry.starts_with("GPU-") {
            let has_it =
                |gpu: &&&Agent| uuid(gpu).as_deref().unwrap_or("GPU-XX").starts_with(entry);
            return offered.iter().find(has_it);
        }
        offered.get(entry.parse().ok().filter(|index: &usize| index.to_string() == entry)?)
    };
    let mut chosen = Vec::<&Agent>::new();
    for gpu in list.split(',').map_while(named) {
        if chosen.iter().all(|earlier| earlier.id() != gpu.id()) {
            chosen.push(gpu);
        }
    }
    chosen
}
