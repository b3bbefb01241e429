//! The HSA runtime as it was before it was patched: what it knows of the agents, and the memory, queues
//! and signals that the HSA source and the services have of it.
#![allow(unsafe_code)]

mod calling;
mod memory;
mod own_queue;
mod packet;
mod signal;

use std::ptr::null_mut;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

pub(crate) use calling::{call, check, collect, collect_third, forward, query, query_text};
use hsa_sys::*;
pub use memory::{GpuMemory, Placement};
pub use own_queue::OwnQueue;
pub use packet::Packet;
pub(crate) use packet::{Meaning, Sizes};
use rocprof_os::cell::StaticCell;
use rocprof_os::intern::Interner;
use rocprof_os::{fork, warn};
use rocprof_schema::{Error, Result};
pub(crate) use signal::Signal;

use crate::agent::{Agent, AgentId, AgentKind, agents};

/// The runtime that handed over its tables last. Hooks forward to it even while it shuts down.
pub(crate) static LATEST: StaticCell<Runtime> = StaticCell::empty();

/// The large tables are the same in each life of a runtime.
static CORE_TABLES: Interner<[CoreApiTable]> = Interner::new();
static AMD_TABLES: Interner<[AmdExtTable]> = Interner::new();

/// The HSA runtime, if it is up in this process.
#[inline]
pub fn runtime() -> Option<&'static Runtime> {
    LATEST.get().filter(|runtime| runtime.is_up())
}

struct Member {
    handle: hsa_agent_t,
    agent: &'static Agent,
}

pub(crate) struct Pool {
    pub(crate) handle: hsa_amd_memory_pool_t,
    pub(crate) agent: &'static Agent,
}

/// One life of the HSA runtime, from `hsa_init` to the last `hsa_shut_down`.
///
/// Calls through its tables are not traced. A function that the runtime lacks is `None`.
pub struct Runtime {
    pub(crate) core: &'static CoreApiTable,
    pub(crate) amd: &'static AmdExtTable,
    pub(crate) loader: hsa_ven_amd_loader_1_03_pfn_t,
    pub(crate) tools: ToolsApiTable,
    pc_sampling: PcSamplingExtTable,
    agents: Vec<Member>,
    pub(crate) pools: Vec<Pool>,
    ticks_per_second: u64,
    pub(crate) up: AtomicBool,
    generation: u64,
}

/// Copies as much of a table as both sides know. Its `minor_id` is its size.
///
/// # Safety
/// `table` must be null or a table that begins with its version.
unsafe fn copy_table<T: Default>(name: &'static str, table: *const T, expected: u32) -> Result<T> {
    let mut copy = T::default();
    // SAFETY: the caller vouches for the version, and no more than the stated size is read.
    unsafe {
        let Some(version) = table.cast::<ApiTableVersion>().as_ref() else { return Ok(copy) };
        if version.major_id != expected {
            return Err(Error::UnknownTable { table: name, found: version.major_id, expected });
        }
        let bytes = size_of::<T>().min(version.minor_id as usize);
        std::ptr::copy_nonoverlapping(table.cast::<u8>(), (&raw mut copy).cast(), bytes & !7);
    }
    Ok(copy)
}

/// The same for an extension. One of unknown version is left alone, and its pointer cleared.
unsafe fn copy_extension<T: Default>(name: &'static str, table: &mut *mut T, expected: u32) -> T {
    // SAFETY: as for `copy_table`.
    unsafe { copy_table(name, *table, expected) }.unwrap_or_else(|error| {
        // An extension that failed to load has a table of zeros.
        if !matches!(error, Error::UnknownTable { found: 0, .. }) {
            warn(error);
        }
        *table = null_mut();
        T::default()
    })
}

impl Runtime {
    /// Returns the root table too, with null for the tables that are absent or not understood.
    ///
    /// # Safety
    /// `root` must be the root table of a runtime that is up.
    pub(crate) unsafe fn new(root: *const HsaApiTable) -> Result<(Self, HsaApiTable)> {
        // SAFETY: the root leads to the runtime's tables.
        unsafe {
            let mut root = copy_table("root table", root, HSA_API_TABLE_MAJOR_VERSION)?;
            copy_extension("image table", &mut root.image_ext_, HSA_IMAGE_API_TABLE_MAJOR_VERSION);
            copy_extension(
                "finalizer table",
                &mut root.finalizer_ext_,
                HSA_FINALIZER_API_TABLE_MAJOR_VERSION,
            );
            let mut runtime = Self {
                core: CORE_TABLES.keep_copy(copy_table(
                    "core table",
                    root.core_,
                    HSA_CORE_API_TABLE_MAJOR_VERSION,
                )?),
                amd: AMD_TABLES.keep_copy(copy_table(
                    "AMD extension table",
                    root.amd_ext_,
                    HSA_AMD_EXT_API_TABLE_MAJOR_VERSION,
                )?),
                tools: copy_extension(
                    "tools table",
                    &mut root.tools_,
                    HSA_TOOLS_API_TABLE_MAJOR_VERSION,
                ),
                pc_sampling: copy_extension(
                    "PC sampling table",
                    &mut root.pc_sampling_ext_,
                    HSA_PC_SAMPLING_API_TABLE_MAJOR_VERSION,
                ),
                loader: Default::default(),
                agents: Vec::new(),
                pools: Vec::new(),
                ticks_per_second: 0,
                up: AtomicBool::new(false),
                generation: fork::generation(),
            };
            runtime.survey()?;
            Ok((runtime, root))
        }
    }

    fn survey(&mut self) -> Result<()> {
        let mut handles = Vec::<hsa_agent_t>::new();
        let (extension, size) = (HSA_EXTENSION_AMD_LOADER.0 as u16, size_of_val(&self.loader));
        let (loader, rate) =
            ((&raw mut self.loader).cast(), (&raw mut self.ticks_per_second).cast());
        // SAFETY: each output has the type that its call writes.
        unsafe {
            call!(self.core, hsa_system_get_major_extension_table_fn(extension, 1, size, loader))?;
            call!(self.core, hsa_system_get_info_fn(HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY, rate))?;
            call!(self.core, hsa_iterate_agents_fn(Some(collect), (&raw mut handles).cast()))?;
        }
        for handle in handles {
            // Other processors, such as a laptop's NPU, have drivers of their own.
            let kind = match self.number(handle, HSA_AGENT_INFO_DEVICE.0).map(hsa_device_type_t) {
                Some(HSA_DEVICE_TYPE_CPU) => AgentKind::Cpu,
                Some(HSA_DEVICE_TYPE_GPU) => AgentKind::Gpu,
                _ => continue,
            };
            let Some(agent) = self.identify(handle, kind) else {
                warn(
                    "the runtime has an agent that the driver's topology lacks; its work is not traced",
                );
                continue;
            };
            let mut pools = Vec::<hsa_amd_memory_pool_t>::new();
            let (amd, list) = (self.amd, (&raw mut pools).cast());
            // SAFETY: the callback's type matches the list's.
            unsafe {
                call!(amd, hsa_amd_agent_iterate_memory_pools_fn(handle, Some(collect), list))?;
            }
            self.pools.extend(pools.into_iter().map(|handle| Pool { handle, agent }));
            self.agents.push(Member { handle, agent });
        }
        Ok(())
    }

    /// A GPU is known by the driver's id. The runtime's node numbers skip what it could not open, so
    /// they serve only for CPUs, which come first.
    fn identify(&self, handle: hsa_agent_t, kind: AgentKind) -> Option<&'static Agent> {
        let mut alike = agents().iter().filter(|agent| agent.kind() == kind);
        if kind == AgentKind::Gpu {
            let gpu_id = self.number(handle, HSA_AMD_AGENT_INFO_DRIVER_UID.0)?;
            return alike.find(|gpu| gpu.gpu_id() == u64::from(gpu_id));
        }
        let node = self.number(handle, HSA_AMD_AGENT_INFO_DRIVER_NODE_ID.0)?;
        alike.find(|cpu| cpu.node_id() == node)
    }

    /// The attribute must be one of 32 bits.
    fn number(&self, agent: hsa_agent_t, attribute: u32) -> Option<u32> {
        // SAFETY: the callers above ask for nothing larger.
        unsafe { query(self.core.hsa_agent_get_info_fn, agent, hsa_agent_info_t(attribute)) }.ok()
    }

    /// Whether it may be called. In a forked child it may not.
    #[inline]
    pub fn is_up(&self) -> bool {
        self.up.load(SeqCst) && self.is_of_this_process()
    }

    #[inline(always)]
    pub(crate) fn is_of_this_process(&self) -> bool {
        fork::is_current(self.generation)
    }

    /// Whether it came after ROCm 7.2, so that nobody knows what a workaround would do to it.
    pub fn is_newer_than_tested(&self) -> bool {
        self.amd.version.minor_id as usize > newer::ACQUIRE_COUNTED_OFFSET
    }

    /// The core functions.
    pub fn core(&self) -> &CoreApiTable {
        self.core
    }

    /// AMD's extension.
    pub fn amd(&self) -> &AmdExtTable {
        self.amd
    }

    /// The PC sampling extension.
    pub fn pc_sampling(&self) -> &PcSamplingExtTable {
        &self.pc_sampling
    }

    /// The agent behind one of the runtime's handles.
    pub fn agent(&self, handle: hsa_agent_t) -> Option<&'static Agent> {
        self.agents.iter().find(|member| member.handle == handle).map(|member| member.agent)
    }

    /// The agent whose memory lies at `address`, if the runtime knows it.
    pub(crate) fn owner(&self, address: *const std::ffi::c_void) -> Option<&'static Agent> {
        self.block_at(address).map(|(owner, _)| owner)
    }

    /// Whether the runtime knows nothing of the memory at `address`: it is neither a GPU's nor pinned.
    pub fn is_pageable(&self, address: u64) -> bool {
        self.pointer_info(address as _)
            .is_some_and(|info| info.type_ == HSA_EXT_POINTER_TYPE_UNKNOWN)
    }

    fn pointer_info(&self, address: *const std::ffi::c_void) -> Option<hsa_amd_pointer_info_t> {
        let size = size_of::<hsa_amd_pointer_info_t>() as u32;
        let mut info = hsa_amd_pointer_info_t { size, ..Default::default() };
        // SAFETY: the output is a local that states its size, and no list of agents is asked for.
        let outcome = unsafe {
            call!(
                self.amd,
                hsa_amd_pointer_info_fn(address, &mut info, None, null_mut(), null_mut())
            )
        };
        outcome.ok().map(|_| info)
    }

    /// The owner of the memory at `address`, and the size of the allocation.
    pub(crate) fn block_at(
        &self,
        address: *const std::ffi::c_void,
    ) -> Option<(&'static Agent, u64)> {
        let info = self.pointer_info(address)?;
        let owner = match info.type_ {
            HSA_EXT_POINTER_TYPE_UNKNOWN => None,
            HSA_EXT_POINTER_TYPE_LOCKED => {
                let named = self.agent(info.agentOwner);
                let cpu = named.filter(|agent| agent.kind() == AgentKind::Cpu);
                cpu.or_else(|| named?.nearest_cpu()).or(agents().first())
            }
            _ => self.agent(info.agentOwner),
        };
        Some((owner?, info.sizeInBytes as u64))
    }

    /// The runtime's handle for an agent, unless that is hidden from it.
    pub fn handle(&self, id: AgentId) -> Option<hsa_agent_t> {
        self.agents.iter().find(|member| member.agent.id() == id).map(|member| member.handle)
    }

    /// The handle and the id of each agent that the runtime offers.
    pub fn handles(&self) -> Vec<(hsa_agent_t, u64)> {
        agents()
            .iter()
            .filter_map(|agent| Some((self.handle(agent.id())?, agent.id().get())))
            .collect()
    }

    /// One of the runtime's system timestamps, as nanoseconds of `CLOCK_BOOTTIME`.
    #[inline]
    pub(crate) fn nanoseconds(&self, ticks: u64) -> u64 {
        match self.ticks_per_second {
            0 | 1_000_000_000 => ticks,
            rate => (u128::from(ticks) * 1_000_000_000 / u128::from(rate)) as u64,
        }
    }

    /// The version of the HSA specification that it implements, as 10,000 x major + 100 x minor.
    pub(crate) fn version(&self) -> u64 {
        let [major, minor] =
            [HSA_SYSTEM_INFO_VERSION_MAJOR, HSA_SYSTEM_INFO_VERSION_MINOR].map(|attribute| {
                let mut part = 0u16;
                let (core, output) = (self.core, (&raw mut part).cast());
                // SAFETY: both attributes are 16-bit numbers.
                let _ = unsafe { call!(core, hsa_system_get_info_fn(attribute, output)) };
                u64::from(part)
            });
        major * 10_000 + minor * 100
    }
}

rocprof_schema::debug_as!(Runtime, |it| "Runtime(up: {})", it.is_up());

/// The runtime that a hook forwards to; or else returns from the hook, which cannot happen.
macro_rules! hooked_runtime {
    () => {
        match $crate::runtime::LATEST.get() {
            Some(runtime) => runtime,
            None => return hsa_sys::HSA_STATUS_ERROR_NOT_INITIALIZED,
        }
    };
}
pub(crate) use hooked_runtime;
