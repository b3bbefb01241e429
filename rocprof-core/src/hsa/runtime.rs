//! The runtime as it was before it was patched, and what it knows of the agents.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use hsa_sys::*;

use super::{call, collect, query};
use crate::diagnostics::warn;
use crate::os::fork::{self, StaticCell};
use crate::{Agent, AgentId, AgentKind, Error, Result, agents};

/// The runtime that handed over its tables last. Hooks forward to it even while it shuts down.
pub(super) static LATEST: StaticCell<Runtime> = StaticCell::empty();

/// The HSA runtime, if it is up in this process.
#[inline]
pub fn runtime() -> Option<&'static Runtime> {
    LATEST.get().filter(|runtime| runtime.is_up())
}

pub(super) struct Pool {
    pub(super) handle: hsa_amd_memory_pool_t,
    pub(super) agent: &'static Agent,
}

/// One life of the HSA runtime, from `hsa_init` to the last `hsa_shut_down`.
///
/// Calls through its tables are not traced. A function that the runtime lacks is `None`.
pub struct Runtime {
    pub(crate) core: CoreApiTable,
    pub(crate) amd: AmdExtTable,
    pub(crate) loader: hsa_ven_amd_loader_1_01_pfn_t,
    pub(super) tools: ToolsApiTable,
    pc_sampling: PcSamplingExtTable,
    agents: Vec<(hsa_agent_t, &'static Agent)>,
    pub(super) pools: Vec<Pool>,
    ticks_per_second: u64,
    pub(super) up: AtomicBool,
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
        *table = std::ptr::null_mut();
        T::default()
    })
}

impl Runtime {
    /// Returns the root table too, with null for the tables that are absent or not understood.
    ///
    /// # Safety
    /// `root` must be the root table of a runtime that is up.
    pub(super) unsafe fn new(root: *const HsaApiTable) -> Result<(Self, HsaApiTable)> {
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
                core: copy_table("core table", root.core_, HSA_CORE_API_TABLE_MAJOR_VERSION)?,
                amd: copy_table(
                    "AMD extension table",
                    root.amd_ext_,
                    HSA_AMD_EXT_API_TABLE_MAJOR_VERSION,
                )?,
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
            let Some(agent) = self.identify(handle) else {
                warn(
                    "the runtime has an agent that the driver's topology lacks; its work is not traced",
                );
                continue;
            };
            let mut pools = Vec::<hsa_amd_memory_pool_t>::new();
            let (amd, list) = (&self.amd, (&raw mut pools).cast());
            // SAFETY: the callback's type matches the list's.
            unsafe {
                call!(amd, hsa_amd_agent_iterate_memory_pools_fn(handle, Some(collect), list))?;
            }
            self.pools.extend(pools.into_iter().map(|handle| Pool { handle, agent }));
            self.agents.push((handle, agent));
        }
        Ok(())
    }

    /// A GPU is known by the driver's id. The runtime's node numbers skip what it could not open, so
    /// they serve only for CPUs, which come first.
    fn identify(&self, handle: hsa_agent_t) -> Option<&'static Agent> {
        let get = self.core.hsa_agent_get_info_fn;
        let number = |attribute| {
            // SAFETY: these attributes are 32-bit numbers.
            unsafe { query::<u32, _, _>(get, handle, hsa_agent_info_t(attribute)) }.ok()
        };
        if number(HSA_AGENT_INFO_DEVICE.0)? == HSA_DEVICE_TYPE_GPU.0 {
            let gpu_id = u64::from(number(HSA_AMD_AGENT_INFO_DRIVER_UID.0)?);
            return agents()
                .iter()
                .find(|agent| agent.kind() == AgentKind::Gpu && agent.gpu_id() == gpu_id);
        }
        let node = number(HSA_AMD_AGENT_INFO_DRIVER_NODE_ID.0)?;
        agents()
            .iter()
            .find(|agent| agent.kind() == AgentKind::Cpu && agent.logical_node_id() == node)
    }

    /// Whether it may be called. In a forked child it may not.
    #[inline]
    pub fn is_up(&self) -> bool {
        self.up.load(SeqCst) && self.generation == fork::generation()
    }

    /// The core functions.
    pub fn core(&self) -> &CoreApiTable {
        &self.core
    }

    /// AMD's extension.
    pub fn amd(&self) -> &AmdExtTable {
        &self.amd
    }

    /// The PC sampling extension.
    pub fn pc_sampling(&self) -> &PcSamplingExtTable {
        &self.pc_sampling
    }

    /// The agent behind one of the runtime's handles.
    pub fn agent(&self, handle: hsa_agent_t) -> Option<&'static Agent> {
        self.agents.iter().find(|(known, _)| *known == handle).map(|(_, agent)| *agent)
    }

    /// The runtime's handle for an agent, unless that is hidden from it.
    pub fn handle(&self, id: AgentId) -> Option<hsa_agent_t> {
        self.agents.iter().find(|(_, agent)| agent.id() == id).map(|(handle, _)| *handle)
    }

    /// One of the runtime's system timestamps, as nanoseconds of `CLOCK_BOOTTIME`.
    #[inline]
    pub fn nanoseconds(&self, ticks: u64) -> u64 {
        match self.ticks_per_second {
            0 | 1_000_000_000 => ticks,
            rate => (u128::from(ticks) * 1_000_000_000 / u128::from(rate)) as u64,
        }
    }

    /// The version of the HSA specification that it implements, as 10,000 x major + 100 x minor.
    pub(super) fn version(&self) -> u64 {
        let [major, minor] =
            [HSA_SYSTEM_INFO_VERSION_MAJOR, HSA_SYSTEM_INFO_VERSION_MINOR].map(|attribute| {
                let mut part = 0u16;
                let (core, output) = (&self.core, (&raw mut part).cast());
                // SAFETY: both attributes are 16-bit numbers.
                let _ = unsafe { call!(core, hsa_system_get_info_fn(attribute, output)) };
                u64::from(part)
            });
        major * 10_000 + minor * 100
    }
}

impl std::fmt::Debug for Runtime {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Runtime").field("up", &self.is_up()).finish_non_exhaustive()
    }
}

/// The runtime that a hook forwards to; or else returns from the hook, which cannot happen.
macro_rules! hooked_runtime {
    () => {
        match $crate::hsa::runtime::LATEST.get() {
            Some(runtime) => runtime,
            None => return hsa_sys::HSA_STATUS_ERROR_NOT_INITIALIZED,
        }
    };
}
pub(super) use hooked_runtime;
