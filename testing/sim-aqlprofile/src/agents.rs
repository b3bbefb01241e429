//! Finds out which chip a caller means.

use std::ffi::{CStr, c_void};
use std::sync::{Mutex, OnceLock};

use aqlprofile_sys::*;
use hsa_sys::*;
use rocprof_os::library::Library;
use rocprof_os::lock;
use rocprof_sim_model::{Chip, Gpu};

use crate::{INVALID, Result, check, status};

/// Indexed by handle. As in AMD's library, an unknown architecture is refused only when it is used.
static REGISTERED: Mutex<Vec<Option<Chip>>> = Mutex::new(Vec::new());

fn named(name: &CStr) -> Option<Chip> {
    name.to_str().ok()?.split(':').next()?.parse().ok().map(|gpu: Gpu| *gpu.chip())
}

pub(crate) fn registered(agent: aqlprofile_agent_handle_t) -> Result<Chip> {
    let agents = lock(&REGISTERED);
    agents.get(agent.handle as usize).copied().flatten().ok_or(HSA_STATUS_ERROR)
}

/// As in AMD's library, the runtime is asked only once, and any other handle ends the process.
pub(crate) fn of_hsa_agent(agent: hsa_agent_t) -> Result<Chip> {
    static KNOWN: OnceLock<Vec<(hsa_agent_t, Option<Chip>)>> = OnceLock::new();
    let known = KNOWN.get_or_init(ask_the_runtime).iter().find(|(handle, _)| *handle == agent);
    known
        .expect("AMD's aqlprofile crashes too on an agent of a later hsa_init")
        .1
        .ok_or(HSA_STATUS_ERROR)
}

fn ask_the_runtime() -> Vec<(hsa_agent_t, Option<Chip>)> {
    type Note = unsafe extern "C" fn(hsa_agent_t, &mut Vec<hsa_agent_t>) -> hsa_status_t;
    type Iterate = unsafe extern "C" fn(Note, &mut Vec<hsa_agent_t>) -> hsa_status_t;
    type GetInfo = unsafe extern "C" fn(hsa_agent_t, hsa_agent_info_t, *mut c_void) -> hsa_status_t;
    extern "C" fn note(agent: hsa_agent_t, agents: &mut Vec<hsa_agent_t>) -> hsa_status_t {
        agents.push(agent);
        HSA_STATUS_SUCCESS
    }
    let mut agents = Vec::new();
    // SAFETY: the functions have these types, and the attribute is 64 bytes of text.
    unsafe {
        let runtime = Library::loaded("libhsa-runtime64.so.1").unwrap_or(Library::GLOBAL);
        let iterate = runtime.function::<Iterate>(c"hsa_iterate_agents");
        let get_info = runtime.function::<GetInfo>(c"hsa_agent_get_info");
        iterate.map(|iterate| iterate(note, &mut agents));
        let chip = |agent| {
            let mut name = [0u8; 64];
            check(get_info?(agent, HSA_AGENT_INFO_NAME, name.as_mut_ptr().cast())).ok()?;
            named(CStr::from_bytes_until_nul(&name).ok()?)
        };
        agents.into_iter().map(|agent| (agent, chip(agent))).collect()
    }
}

/// The runtime offers the library as an extension only if it has this version.
#[unsafe(no_mangle)]
extern "C" fn hsa_ven_amd_aqlprofile_version_major() -> u32 {
    HSA_AQLPROFILE_VERSION_MAJOR
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_register_agent(
    agent: Option<&mut aqlprofile_agent_handle_t>,
    info: Option<&aqlprofile_agent_info_t>,
) -> hsa_status_t {
    status(|| {
        let (agent, info) =
            agent.zip(info).filter(|(_, info)| !info.agent_gfxip.is_null()).ok_or(INVALID)?;
        // SAFETY: the name is a C string.
        let chip = named(unsafe { CStr::from_ptr(info.agent_gfxip) }).and_then(|mut chip| {
            chip.engines_per_xcc = info.se_num.checked_div(info.xcc_num)?;
            (chip.xccs, chip.arrays_per_engine, chip.cus) =
                (info.xcc_num, info.shader_arrays_per_se, info.cu_num);
            (chip.xccs <= 8 && chip.arrays() != 0 && chip.cus >= 2).then_some(chip)
        });
        let mut agents = lock(&REGISTERED);
        agent.handle = agents.len() as u64;
        agents.push(chip);
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn aqlprofile_register_agent_info(
    agent: Option<&mut aqlprofile_agent_handle_t>,
    info: Option<&aqlprofile_agent_info_t>,
    version: aqlprofile_agent_version_t,
) -> hsa_status_t {
    match version {
        // SAFETY: the later version only adds fields at the end.
        AQLPROFILE_AGENT_VERSION_V0 | AQLPROFILE_AGENT_VERSION_V1 => unsafe {
            aqlprofile_register_agent(agent, info)
        },
        _ => INVALID,
    }
}
