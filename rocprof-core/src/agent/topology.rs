//! Reading the driver's tree of nodes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::properties::LONGEST_FILE;
use super::{Agent, AgentKind, Properties, visibility};

const SYSTEM_ROOT: &str = "/sys/class/kfd/kfd/topology";

/// A machine's agents.
#[derive(Clone, Debug, Default)]
pub struct Topology {
    agents: Vec<Agent>,
    unreadable: Vec<u32>,
}

impl Topology {
    /// This machine's. [`agents`](crate::agents) keeps one copy of it.
    pub fn of_this_machine() -> Self {
        let topology = Self::read(Path::new(SYSTEM_ROOT));
        topology
            .local(|node| fs::exists(node).unwrap_or(true))
            .restricted_by(|name| std::env::var(name).ok())
    }

    fn local(mut self, exists: impl Fn(&str) -> bool) -> Self {
        for agent in &mut self.agents {
            (agent.is_local, agent.has_device) = (true, exists(&agent.render_node()));
        }
        self
    }

    /// Reads a copy of the driver's `topology` folder, with every GPU visible. If there is no such
    /// folder there are no agents.
    pub fn read(root: &Path) -> Self {
        let mut topology = Self::default();
        for (node_id, folder) in numbered(&root.join("nodes")) {
            match Properties::parse(&read_text(&folder.join("properties")).unwrap_or_default()) {
                properties if properties == Properties::default() => {
                    topology.unreadable.push(node_id)
                }
                properties => topology.add(node_id, folder, properties),
            }
        }
        topology.number_partitions();
        topology.restricted_by(|_| None)
    }

    fn add(&mut self, node_id: u32, folder: PathBuf, properties: Properties) {
        let kind = match (properties.small("simd_count"), properties.small("cpu_cores_count")) {
            (1.., _) => AgentKind::Gpu,
            (0, 1..) => AgentKind::Cpu,
            // A node of memory alone is no agent.
            (0, 0) => return,
        };
        let line = |file| read_text(&folder.join(file)).unwrap_or_default().trim().to_owned();
        let name = match properties.small("gfx_target_version") {
            0 => String::new(),
            version => {
                format!("gfx{}{:x}{:x}", version / 10_000, version / 100 % 100, version % 100)
            }
        };
        self.agents.push(Agent {
            kind,
            node_id,
            logical_node_id: self.agents.len() as u32,
            index: self
                .agents
                .iter()
                .rfind(|agent| agent.kind == kind)
                .map_or(0, |agent| agent.index + 1),
            gpu_id: line("gpu_id").parse().unwrap_or(0),
            name,
            model_name: line("name"),
            properties,
            folder,
            parts: Default::default(),
            product: Default::default(),
            is_local: false,
            has_device: true,
            hsa_index: None,
            hip_index: None,
            partition: (0, 1),
        });
    }

    /// The partitions of a device differ at most in the function bits of their bus address.
    fn number_partitions(&mut self) {
        let mut devices = HashMap::<_, Vec<&mut Agent>>::new();
        for gpu in self.agents.iter_mut().filter(|agent| agent.kind == AgentKind::Gpu) {
            let address =
                (gpu.properties.small("domain"), gpu.properties.small("location_id") >> 3);
            devices.entry(address).or_default().push(gpu);
        }
        for partitions in devices.into_values() {
            let count = partitions.len() as u32;
            partitions.into_iter().zip(0..).for_each(|(gpu, index)| gpu.partition = (index, count));
        }
    }

    /// Numbers the GPUs as HSA and HIP would, given the values of the visibility variables.
    #[must_use]
    pub fn restricted_by(mut self, variable: impl Fn(&str) -> Option<String>) -> Self {
        visibility::apply(&mut self.agents, variable);
        self
    }

    /// The agents, in the driver's order.
    pub fn agents(&self) -> &[Agent] {
        &self.agents
    }

    /// The nodes that could not be read, as happens in a container that was given only some GPUs.
    pub fn unreadable_nodes(&self) -> &[u32] {
        &self.unreadable
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    io::read_to_string(File::open(path)?.take(LONGEST_FILE as u64))
}

/// The entries of a folder whose names are numbers, in their order.
fn numbered(folder: &Path) -> Vec<(u32, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut numbered: Vec<_> = entries
        .filter_map(|entry| Some((entry.file_name().to_str()?.parse().ok()?, entry.path())))
        .collect();
    numbered.sort();
    numbered
}

pub(super) fn read_parts(folder: &Path) -> Vec<Properties> {
    let texts = numbered(folder)
        .into_iter()
        .filter_map(|(_, part)| read_text(&part.join("properties")).ok());
    texts.map(|text| Properties::parse(&text)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gpu_without_its_render_node_takes_no_number() {
        let mut topology = Topology::default();
        for minor in [128, 129] {
            let text = format!("simd_count 4\ndrm_render_minor {minor}");
            topology.add(minor, PathBuf::new(), Properties::parse(&text));
        }
        let topology = topology.local(|node| node == "/dev/dri/renderD129").restricted_by(|_| None);
        assert_eq!(
            topology.agents.iter().map(Agent::hsa_index).collect::<Vec<_>>(),
            [None, Some(0)]
        );
    }
}
