//! The name under which an agent is sold, which the topology does not give.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fs::{self, File};
use std::os::fd::AsRawFd;

use rocprof_os::library::Library;

use super::{Agent, AgentKind};

#[derive(Clone, Default)]
pub(super) struct Product {
    pub(super) name: String,
    pub(super) family: u32,
}

pub(super) fn look_up(agent: &Agent) -> Product {
    match agent.kind {
        AgentKind::Cpu => of_cpu(agent.properties.small("cpu_core_id_base")),
        AgentKind::Gpu => of_gpu(&agent.render_node()),
    }
    .unwrap_or_default()
}

fn of_cpu(apic_id: u32) -> Option<Product> {
    let text = fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |processor: &str, name: &str| {
        let mut fields = processor.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim().to_owned())
    };
    let processor = text
        .split("\n\n")
        .min_by_key(|processor| field(processor, "apicid") != Some(apic_id.to_string()))?;
    Some(Product {
        name: field(processor, "model name")?,
        family: field(processor, "cpu family")?.parse().ok()?,
    })
}

fn of_gpu(render_node: &str) -> Option<Product> {
    type Device = *mut c_void;
    /// More than `amdgpu_gpu_info` needs. It has the family in its fourth 32-bit word.
    type Info = [u64; 128];

    let node = File::options().read(true).write(true).open(render_node).ok()?;
    let library = match Library::GLOBAL.symbol(c"amdgpu_device_initialize") {
        Some(_) => Library::GLOBAL,
        None => Library::open("libdrm_amdgpu.so.1", libc::RTLD_LOCAL).ok()?,
    };
    // SAFETY: these are libdrm's signatures. The name is copied while the device is open.
    unsafe {
        let open: unsafe extern "C" fn(c_int, *mut u32, *mut u32, *mut Device) -> c_int =
            library.function(c"amdgpu_device_initialize")?;
        let name: unsafe extern "C" fn(Device) -> *const c_char =
            library.function(c"amdgpu_get_marketing_name")?;
        let query: unsafe extern "C" fn(Device, *mut Info) -> c_int =
            library.function(c"amdgpu_query_gpu_info")?;
        let close: unsafe extern "C" fn(Device) -> c_int =
            library.function(c"amdgpu_device_deinitialize")?;
        let (mut device, mut info) = (std::ptr::null_mut(), [0; 128]);
        if open(node.as_raw_fd(), &mut 0, &mut 0, &mut device) != 0 {
            return None;
        }
        let name = Some(name(device))
            .filter(|name| !name.is_null())
            .map(|name| CStr::from_ptr(name).to_string_lossy().into_owned());
        query(device, &mut info);
        close(device);
        Some(Product { name: name.unwrap_or_default(), family: (info[1] >> 32) as u32 })
    }
}
