//! The machine's agents, as C tools see them. They are never freed.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use rocprof_core::{Agent, AgentId, AgentKind, Properties};

use crate::abi::*;
use crate::boundary::Result;

/// The microcode's part of a firmware version.
const FIRMWARE_MASK: u32 = 0x3ff;

/// How large a later version's agent may be.
pub(crate) const LARGEST: usize = size_of::<Described>();

/// The members that a later version adds read as zero.
#[repr(C)]
struct Described(rocprofiler_agent_v0_t, [u64; 25]);

// SAFETY: it points only to memory that is never changed or freed.
unsafe impl Send for Described {}
// SAFETY: as for `Send`.
unsafe impl Sync for Described {}

pub(crate) fn all() -> impl Iterator<Item = &'static rocprofiler_agent_v0_t> {
    static ALL: OnceLock<Vec<Described>> = OnceLock::new();
    ALL.get_or_init(|| {
        rocprof_core::agents().iter().map(|agent| Described(describe(agent), [0; 25])).collect()
    })
    .iter()
    .map(|agent| &agent.0)
}

pub(crate) fn find(id: rocprofiler_agent_id_t) -> Result<&'static Agent> {
    AgentId::from_raw(id.handle).agent().ok_or(ROCPROFILER_STATUS_ERROR_AGENT_NOT_FOUND)
}

pub(crate) fn id(agent: &Agent) -> rocprofiler_agent_id_t {
    rocprofiler_agent_id_t { handle: agent.id().get() }
}

/// A struct whose listed fields are the driver's properties of the same name, or of the name given.
macro_rules! from_properties {
    ($properties:expr => $type:ident { $($field:ident $(= $name:literal)?),* $(,)? }) => {{
        let properties: &Properties = $properties;
        #[allow(clippy::needless_update)]
        let described = $type { $($field: properties.get([$($name,)? stringify!($field)][0]).unwrap_or(0) as _,)* ..Default::default() };
        described
    }};
}

fn describe(agent: &Agent) -> rocprofiler_agent_v0_t {
    let (is_gpu, all) = (agent.kind() == AgentKind::Gpu, agent.all_properties());
    let mut described = rocprofiler_agent_v0_t {
        size: size_of::<rocprofiler_agent_v0_t>() as u64,
        id: id(agent),
        type_: if is_gpu { ROCPROFILER_AGENT_TYPE_GPU } else { ROCPROFILER_AGENT_TYPE_CPU },
        node_id: agent.node_id(),
        logical_node_id: agent.logical_node_id() as i32,
        logical_node_type_id: agent.index() as i32,
        name: c_string(agent.name()),
        vendor_name: if is_gpu { c"AMD" } else { c"CPU" }.as_ptr(),
        product_name: c_string(agent.product_name()),
        model_name: c_string(agent.model_name()),
        workgroup_max_dim: from_properties!(&all => rocprofiler_dim3_t {
            x = "workgroup_max_dim_x", y = "workgroup_max_dim_y", z = "workgroup_max_dim_z",
        }),
        grid_max_dim: from_properties!(&all => rocprofiler_dim3_t {
            x = "grid_max_dim_x", y = "grid_max_dim_y", z = "grid_max_dim_z",
        }),
        ..from_properties!(&all => rocprofiler_agent_v0_t {
            cpu_cores_count, simd_count, cpu_core_id_base, simd_id_base, max_waves_per_simd, lds_size_in_kb,
            gds_size_in_kb, num_gws, wave_front_size, array_count, simd_arrays_per_engine, cu_per_simd_array,
            simd_per_cu, max_slots_scratch_cu, gfx_target_version, vendor_id, device_id, location_id, domain,
            drm_render_minor, num_sdma_engines, num_sdma_xgmi_engines, num_sdma_queues_per_engine, num_cp_queues,
            max_engine_clk_ccompute, max_engine_clk_fcompute, sdma_fw_version, fw_version, capability,
            local_mem_size, hive_id, gpu_id, family_id, num_xcc, cu_count, num_shader_banks, cu_per_engine,
            max_waves_per_cu, workgroup_max_size, grid_max_size,
        })
    };
    add_parts(&mut described, agent);

    let (in_hsa, in_hip) =
        (!is_gpu || agent.hsa_index().is_some(), !is_gpu || agent.hip_index().is_some());
    let visibility = &mut described.runtime_visibility;
    visibility.set_hsa(in_hsa.into());
    visibility.set_hip(in_hip.into());
    visibility.set_rccl(in_hip.into());
    visibility.set_rocdecode(in_hip.into());

    if is_gpu {
        described.fw_version &= FIRMWARE_MASK;
        described.sdma_fw_version &= FIRMWARE_MASK;
        described.uuid.bytes =
            u128::from(agent.properties().get("unique_id").unwrap_or(0)).to_le_bytes();
    }
    described
}

fn add_parts(described: &mut rocprofiler_agent_v0_t, agent: &Agent) {
    (described.mem_banks, described.mem_banks_count) = c_array(
        agent.memory_banks(),
        |bank| from_properties!(bank => rocprofiler_agent_mem_bank_t { heap_type, flags, width, mem_clk_max, size_in_bytes }),
    );
    (described.caches, described.caches_count) = c_array(agent.caches(), |cache| {
        from_properties!(cache => rocprofiler_agent_cache_t {
            processor_id_low, size, level, cache_line_size, cache_lines_per_tag, association, latency, type_ = "type",
        })
    });
    (described.io_links, described.io_links_count) = c_array(agent.links(), |link| {
        from_properties!(link => rocprofiler_agent_io_link_t {
            type_ = "type", version_major, version_minor, node_from, node_to, weight, min_latency, max_latency,
            min_bandwidth, max_bandwidth, recommended_transfer_size, flags,
        })
    });
}

fn c_array<T>(parts: &[Properties], describe: impl Fn(&Properties) -> T) -> (*const T, u32) {
    let items = parts.iter().map(describe).collect::<Vec<_>>().leak();
    (if items.is_empty() { std::ptr::null() } else { items.as_ptr() }, items.len() as u32)
}

fn c_string(text: &str) -> *const c_char {
    CString::new(text).unwrap_or_default().into_raw()
}
