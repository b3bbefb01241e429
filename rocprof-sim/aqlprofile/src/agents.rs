//! Finds out which chip a caller means.

use std::ffi::{CStr, c_void};
use std::sync::{Mutex, PoisonError};

use aqlprofile_sys::*;
use hsa_sys::{HSA_AGENT_INFO_NAME, HSA_STATUS_ERROR, hsa_agent_info_t, hsa_agent_t, hsa_status_t};
use rocprof_sim_model::{Chip, Gpu};

use crate::{INVALID, Result, check, status};

/// Indexed by handle. As in AMD's library, an unknown architecture is refused only when it is used.
static REGISTERED: Mutex<Vec<Option<Chip>>> = Mutex::new(Vec::new());

fn named(name: &CStr) -> Option<Chip> {
    name.to_str().ok()?.split(':').next()?.parse().ok().map(|gpu: Gpu| *gpu.chip())
}

pub(crate) fn registered(agent: aqlprofile_agent_handle_t) -> Result<Chip> {
    let agents = REGISTERED.lock().unwrap_or_else(PoisonError::into_inner);
    agents.get(agent.handle as usize).copied().flatten().ok_or(HSA_STATUS_ERROR)
}

/// Asks the runtime that the process has loaded.
pub(crate) fn of_hsa_agent(agent: hsa_agent_t) -> Result<Chip> {
    type GetInfo = unsafe extern "C" fn(hsa_agent_t, hsa_agent_info_t, *mut c_void) -> hsa_status_t;
    let mut name = [0u8; 64];
    // SAFETY: the function has this type, and the attribute is 64 bytes of text.
    unsafe {
        let runtime =
            libc::dlopen(c"libhsa-runtime64.so.1".as_ptr(), libc::RTLD_LAZY | libc::RTLD_NOLOAD);
        let get_info: Option<GetInfo> =
            std::mem::transmute(libc::dlsym(runtime, c"hsa_agent_get_info".as_ptr()));
        check(get_info.ok_or(HSA_STATUS_ERROR)?(
            agent,
            HSA_AGENT_INFO_NAME,
            name.as_mut_ptr().cast(),
        ))?;
    }
    CStr::from_bytes_until_nul(&name).ok().and_then(named).ok_or(HSA_STATUS_ERROR)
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
        let mut agents = REGISTERED.lock().unwrap_or_else(PoisonError::into_inner);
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
