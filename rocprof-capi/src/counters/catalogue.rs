//! The process's counter definitions, and the descriptions that C tools keep pointers to.

use std::collections::BTreeMap;
use std::ffi::{CStr, CString};
use std::sync::{Mutex, MutexGuard};

use rocprof_core::Agent;
use rocprof_counters::internal::InstanceId;
use rocprof_counters::{
    Catalogue, CounterId, CounterSet, Counters, Definition, Dimension, Gpu, Shape,
};

use super::status_of;
use crate::abi::*;
use crate::boundary::{Result, lock};

#[derive(Default)]
pub(super) struct Definitions {
    catalogue: Option<Catalogue>,
    /// Once a GPU is here, its counters' ids may be known to a tool, and no file can be loaded.
    gpus: Vec<Counters>,
    /// For each id that was given out, an index into `gpus` and the counter's name.
    known: BTreeMap<u64, (usize, &'static str)>,
    described: BTreeMap<u64, Description>,
    texts: BTreeMap<String, &'static CStr>,
}

/// What is said of a counter. All that it points to is kept for the life of the process.
#[derive(Clone, Copy)]
struct Description {
    basic: rocprofiler_counter_info_v0_t,
    full: Option<rocprofiler_counter_info_v1_t>,
}

// SAFETY: the pointers are to leaked values that we never change.
unsafe impl Send for Description {}

pub(super) fn definitions() -> MutexGuard<'static, Definitions> {
    static DEFINITIONS: std::sync::LazyLock<Mutex<Definitions>> =
        std::sync::LazyLock::new(Mutex::default);
    lock(&DEFINITIONS)
}

impl Definitions {
    pub(super) fn load(&mut self, yaml: &str, append: bool) -> Result {
        if !self.gpus.is_empty() {
            crate::boundary::warn(
                "counter definitions must be loaded before any counter is listed or created",
            );
            return Err(ROCPROFILER_STATUS_ERROR);
        }
        let mut catalogue = if append { self.catalogue()?.clone() } else { Catalogue::empty() };
        catalogue.add_yaml("the tool's counter definitions", yaml).map_err(|error| {
            crate::boundary::warn(error);
            ROCPROFILER_STATUS_ERROR_INVALID_ARGUMENT
        })?;
        self.catalogue = Some(catalogue);
        Ok(())
    }

    fn catalogue(&mut self) -> Result<&Catalogue> {
        match &mut self.catalogue {
            Some(catalogue) => Ok(catalogue),
            empty => Ok(empty.insert(Catalogue::from_environment().map_err(status_of)?)),
        }
    }

    /// An index into `gpus`. GPUs of one kind have the same ids, so they share their definitions too.
    fn gpu(&mut self, agent: &Agent) -> Result<usize> {
        let gpu = Gpu::of(agent);
        if let Some(index) = self.gpus.iter().position(|counters| counters.gpu().is_like(&gpu)) {
            return Ok(index);
        }
        let counters = self.catalogue()?.counters(&gpu);
        if counters.iter().all(|counter| matches!(counter.definition(), Definition::Constant(_))) {
            return Err(ROCPROFILER_STATUS_ERROR_AGENT_ARCH_NOT_SUPPORTED);
        }
        self.gpus.push(counters);
        Ok(self.gpus.len() - 1)
    }

    /// Its records carry the ids of this GPU's kind, even if the names came from a GPU of another size.
    pub(super) fn select(&mut self, agent: &'static Agent, names: &[&str]) -> Result<CounterSet> {
        let gpu = self.gpu(agent)?;
        let set = CounterSet::new(agent, &self.gpus[gpu], names).map_err(status_of)?;
        names.iter().try_for_each(|name| self.give_out(gpu, name).map(drop))?;
        Ok(set)
    }

    fn give_out(&mut self, gpu: usize, name: &str) -> Result<rocprofiler_counter_id_t> {
        let id = CounterId::of(self.gpus[gpu].gpu(), name).map_err(status_of)?;
        self.known.insert(id.get().into(), (gpu, id.name()));
        Ok(rocprofiler_counter_id_t { handle: id.get().into() })
    }

    pub(super) fn list(&mut self, agent: &Agent) -> Result<Vec<rocprofiler_counter_id_t>> {
        let gpu = self.gpu(agent)?;
        let names: Vec<_> =
            self.gpus[gpu].iter().map(|counter| counter.name().to_owned()).collect();
        names.iter().map(|name| self.give_out(gpu, name)).collect()
    }

    pub(super) fn define(
        &mut self,
        agent: &Agent,
        [name, formula, description]: [&str; 3],
    ) -> Result<rocprofiler_counter_id_t> {
        let gpu = self.gpu(agent)?;
        self.gpus[gpu].define(name, formula, description).map_err(status_of)?;
        self.give_out(gpu, name)
    }

    /// The counter's name, and the counters of the GPU that it is of.
    pub(super) fn find(&self, id: rocprofiler_counter_id_t) -> Result<(&'static str, &Counters)> {
        let &(gpu, name) =
            self.known.get(&id.handle).ok_or(ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND)?;
        Ok((name, &self.gpus[gpu]))
    }

    /// A broken metric has no dimensions. It is reported when a config names it, so that listing goes on.
    pub(super) fn shape(&self, id: rocprofiler_counter_id_t) -> Result<Option<Shape>> {
        self.find(id).map(|(name, counters)| counters.shape(name).ok())
    }

    fn text(&mut self, text: &str) -> *const std::ffi::c_char {
        let keep = || {
            &*Box::leak(
                CString::new(text.replace('\0', " ")).unwrap_or_default().into_boxed_c_str(),
            )
        };
        self.texts.entry(text.into()).or_insert_with(keep).as_ptr()
    }

    pub(super) fn dimensions(
        &mut self,
        shape: Shape,
    ) -> Vec<rocprofiler_counter_record_dimension_info_t> {
        let describe =
            |(dimension, extent): (Dimension, usize)| rocprofiler_counter_record_dimension_info_t {
                name: self.text(dimension.name()),
                instance_size: extent,
                id: dimension.id(),
            };
        shape.dimensions().map(describe).collect()
    }

    pub(super) fn basic_info(
        &mut self,
        id: rocprofiler_counter_id_t,
    ) -> Result<rocprofiler_counter_info_v0_t> {
        if let Some(description) = self.described.get(&id.handle) {
            return Ok(description.basic);
        }
        let (name, counters) = self.find(id)?;
        let counter = counters.get(name).ok_or(ROCPROFILER_STATUS_ERROR_COUNTER_NOT_FOUND)?.clone();
        let (block, formula) = match counter.definition() {
            Definition::Event { block, .. } => (&**block, ""),
            Definition::Formula(formula) => ("", &**formula),
            _ => ("", ""),
        };
        let mut basic = rocprofiler_counter_info_v0_t {
            id,
            name: self.text(name),
            description: self.text(counter.description()),
            block: self.text(block),
            expression: self.text(formula),
            ..Default::default()
        };
        basic.set_is_constant(matches!(counter.definition(), Definition::Constant(_)).into());
        basic.set_is_derived((!formula.is_empty()).into());
        self.described.insert(id.handle, Description { basic, full: None });
        Ok(basic)
    }

    pub(super) fn full_info(
        &mut self,
        id: rocprofiler_counter_id_t,
    ) -> Result<rocprofiler_counter_info_v1_t> {
        let basic = self.basic_info(id)?;
        if let Some(full) = self.described[&id.handle].full {
            return Ok(full);
        }
        let rocprofiler_counter_info_v0_t { name, description, block, expression, .. } = basic;
        let size = size_of::<rocprofiler_counter_info_v1_t>() as u64;
        let mut full = rocprofiler_counter_info_v1_t {
            size,
            id,
            name,
            description,
            block,
            expression,
            ..Default::default()
        };
        full.set_is_constant(basic.is_constant());
        full.set_is_derived(basic.is_derived());
        if let Some(shape) = self.shape(id)? {
            let (name, counters) = self.find(id)?;
            let counter = CounterId::of(counters.gpu(), name).map_err(status_of)?;
            let dimensions = self.dimensions(shape);
            let instances = instances(counter, shape, &dimensions);
            (full.dimensions_count, full.dimensions) =
                (dimensions.len() as u64, leak_pointers(dimensions));
            full.dimensions_instances_count = instances.len() as u64;
            full.dimensions_instances = leak_pointers(instances);
        }
        self.described.insert(id.handle, Description { basic, full: Some(full) });
        Ok(full)
    }
}

/// An array of pointers to the items. They lie side by side, which some tools count on.
fn leak_pointers<T>(items: Vec<T>) -> *mut *const T {
    items.leak().iter().map(std::ptr::from_ref).collect::<Vec<_>>().leak().as_mut_ptr()
}

fn instances(
    counter: CounterId,
    shape: Shape,
    dimensions: &[rocprofiler_counter_record_dimension_info_t],
) -> Vec<rocprofiler_counter_record_dimension_instance_info_t> {
    let describe = |position: rocprof_counters::Position| {
        let coordinates = shape.dimensions().zip(dimensions).map(|((dimension, _), info)| {
            rocprofiler_counter_dimension_info_t {
                size: size_of::<rocprofiler_counter_dimension_info_t>() as u64,
                dimension_name: info.name,
                index: position.get(dimension),
            }
        });
        rocprofiler_counter_record_dimension_instance_info_t {
            size: size_of::<rocprofiler_counter_record_dimension_instance_info_t>() as u64,
            instance_id: InstanceId::new(counter, position).get(),
            counter_id: counter.get().into(),
            dimensions_count: dimensions.len() as u64,
            dimensions: leak_pointers(coordinates.collect()),
        }
    };
    shape.positions().map(describe).collect()
}
