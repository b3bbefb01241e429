//! Safe calls into aqlprofile, guarded against its faults.
//!
//! The library is used only to describe blocks and to build packets. The packets' memory is ours and
//! results are read straight from it, so counting never calls the library, which is not thread-safe
//! and is torn down at exit before the last kernels are collected.
#![allow(unsafe_code)]

mod blocks;
mod packets;
mod selection;

use std::collections::HashMap;
use std::ffi::CString;
use std::sync::Mutex;

use aqlprofile_sys::*;
use hsa_sys::{HSA_STATUS_SUCCESS, hsa_status_t};
pub(crate) use packets::{Packets, enabling_packet};
use rocprof_os::lock;
pub(crate) use selection::Selection;

use crate::{Block, Error, Gpu, Result};

/// A copy of the library that has been told of one kind of GPU.
pub(crate) struct Aql {
    library: &'static Library,
    agent: aqlprofile_agent_handle_t,
    gpu: Gpu,
    blocks: HashMap<String, Option<Block>>,
}

struct Libraries {
    loaded: Vec<Aql>,
    exiting: bool,
}

static LIBRARIES: Mutex<Libraries> = Mutex::new(Libraries { loaded: Vec::new(), exiting: false });

extern "C" fn note_exit() {
    // A forked child may have inherited the lock held, and must still be able to exit.
    if let Ok(mut libraries) = LIBRARIES.try_lock() {
        libraries.exiting = true;
    }
}

/// Runs `work` with the library for `gpu`, and no other thread in it.
pub(crate) fn with<T>(gpu: &Gpu, work: impl FnOnce(&mut Aql) -> Result<T>) -> Result<T> {
    let Libraries { loaded, exiting: false } = &mut *lock(&LIBRARIES) else {
        return Err(rocprof_core::Error::Finalized.into());
    };
    let index = loaded.iter().position(|aql| aql.gpu.is_like(gpu)).unwrap_or(loaded.len());
    if index == loaded.len() {
        loaded.push(Aql::register(gpu)?);
    }
    work(&mut loaded[index])
}

impl Gpu {
    /// A GPU of this machine. Its blocks are as aqlprofile says, where that is installed.
    ///
    /// The runtime need not be up.
    pub fn of(agent: &rocprof_core::Agent) -> Self {
        let mut gpu = Self::new(agent.name(), |name| agent.properties().get(name));
        gpu.ask = Some(|gpu, name| with(gpu, |aql| Ok(aql.block(name))));
        gpu
    }
}

fn unusable(cause: internal::Error) -> Error {
    Error::NoLibrary(cause.to_string())
}

impl Aql {
    fn register(gpu: &Gpu) -> Result<Self> {
        let (architecture, geometry) = (gpu.architecture().to_owned(), gpu.geometry());
        // The library divides by these.
        let sound = geometry.engines >= geometry.dies && geometry.compute_units > 0;
        let Some(name) = CString::new(architecture.as_str()).ok().filter(|_| sound) else {
            return Err(Error::UnknownArchitecture { architecture });
        };
        let library = internal::unused().map_err(unusable)?;
        // Being registered later, it runs before the library's destructors.
        rocprof_os::process::at_exit(note_exit);
        let property = |name| gpu.property(name).unwrap_or(0) as u32;
        let info = aqlprofile_agent_info_v1_t {
            agent_gfxip: name.as_ptr(),
            xcc_num: geometry.dies as u32,
            se_num: geometry.engines as u32,
            cu_num: geometry.compute_units as u32,
            shader_arrays_per_se: geometry.arrays_per_engine as u32,
            domain: property("domain"),
            location_id: property("location_id"),
        };
        let mut agent = aqlprofile_agent_handle_t::default();
        let info = &raw const info;
        // SAFETY: the pointers are valid for the call, and the older structure is a prefix of the newer.
        check("aqlprofile_register_agent", unsafe {
            match library.aqlprofile_register_agent_info {
                Some(register) => register(&mut agent, info.cast(), AQLPROFILE_AGENT_VERSION_V1),
                None => (library.aqlprofile_register_agent)(&mut agent, info.cast()),
            }
        })?;
        Ok(Self { library, agent, gpu: gpu.clone(), blocks: HashMap::new() })
    }
}

fn check(function: &'static str, status: hsa_status_t) -> Result<()> {
    if status == HSA_STATUS_SUCCESS {
        Ok(())
    } else {
        Err(Error::Aqlprofile { function, status: status.0 })
    }
}

fn event(block: u32, instance: usize, number: u32) -> aqlprofile_pmc_event_t {
    let block_name = hsa_ven_amd_aqlprofile_block_name_t(block);
    aqlprofile_pmc_event_t {
        block_index: instance as u32,
        event_id: number,
        flags: Default::default(),
        block_name,
    }
}
