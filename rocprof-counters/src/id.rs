//! The small numbers by which records name counters.

use std::collections::BTreeMap;
use std::sync::Mutex;

use rocprof_os::lock;

use crate::{Error, Gpu, Result};

/// Stands for one counter of one kind of GPU, for the life of the process.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct CounterId(pub(crate) u16);

struct Registry {
    /// The ids of each kind of GPU, by name.
    kinds: Vec<(Gpu, BTreeMap<&'static str, CounterId>)>,
    names: Vec<&'static str>,
}

static REGISTRY: Mutex<Registry> = Mutex::new(Registry { kinds: Vec::new(), names: Vec::new() });

impl CounterId {
    /// The id of a counter. GPUs of one architecture and size share their ids.
    pub fn of(gpu: &Gpu, name: &str) -> Result<Self> {
        let Registry { kinds, names } = &mut *lock(&REGISTRY);
        let kind = kinds.iter().position(|(known, _)| known.is_like(gpu)).unwrap_or_else(|| {
            kinds.push((gpu.clone(), BTreeMap::new()));
            kinds.len() - 1
        });
        if let Some(&id) = kinds[kind].1.get(name) {
            return Ok(id);
        }
        let exhausted =
            |_| Error::TooLarge { what: "counter ids in one process", limit: u16::MAX.into() };
        let id = Self(u16::try_from(names.len() + 1).map_err(exhausted)?);
        let name = name.to_owned().leak();
        names.push(name);
        kinds[kind].1.insert(name, id);
        Ok(id)
    }

    /// The number, as the C interface has it. It is never 0.
    pub fn get(self) -> u16 {
        self.0
    }

    /// The counter's name, as it was asked for. This takes a lock, so keep the answer in a hot loop.
    pub fn name(self) -> &'static str {
        lock(&REGISTRY).names.get(usize::from(self.0).wrapping_sub(1)).copied().unwrap_or_default()
    }
}
