//! An agent as JSON, with the driver's bit fields spelled out.

use rocprof_recording::{Agent, Cache, Link, MemoryBank};
use rocprof_schema::layout;
use serde_json::{Value, json};

use crate::row::AGENT_PROPERTIES;

/// Fields from bit 0, as `Name` for one bit or `Name:width`.
const CAPABILITY: &str = "HotPluggable HSAMMUPresent SharedWithGraphics QueueSizePowerOfTwo \
    QueueSize32bit QueueIdleEvent VALimit WatchPointsSupported WatchPointsTotalBits:4 \
    DoorbellType:2 AQLQueueDoubleMap DebugTrapSupported WaveLaunchTrapOverrideSupported \
    WaveLaunchModeSupported PreciseMemoryOperationsSupported DEPRECATED_SRAM_EDCSupport \
    Mem_EDCSupport RASEventNotify ASICRevision:4 SRAM_EDCSupport SVMAPISupported \
    CoherentHostAccess DebugSupportedFirmware";

fn bit_fields(value: impl Into<u64>, layout: &str) -> Value {
    let mut rest = value.into();
    Value::from_iter(layout.split(' ').map(|field| {
        let (name, width) = field.split_once(':').unwrap_or((field, "1"));
        let size = 1 << width.parse().unwrap_or(1);
        let bits = rest % size;
        rest /= size;
        (name, bits)
    }))
}

pub(crate) fn describe(agent: &Agent) -> Value {
    let property = |name: &str| agent.property(name).unwrap_or(0);
    let (hsa, hip) = (u8::from(agent.visible_to_hsa), u8::from(agent.visible_to_hip));
    let uuid = agent.uuid.iter().enumerate().map(|(index, &byte)| (format!("value{index}"), byte));
    let mut described = json!({
        "size": layout::agent_v0_t::SIZE,
        "id": {"handle": agent.id},
        "type": if agent.is_gpu { 2 } else { 1 },
        "name": agent.name,
        "vendor_name": agent.vendor,
        "product_name": agent.product,
        "model_name": agent.model,
        "node_id": agent.node,
        "logical_node_id": agent.logical_node,
        "logical_node_type_id": agent.type_index,
        "gpu_index": if agent.is_gpu { i64::from(agent.type_index) } else { -1 },
        "runtime_visibility": {"hsa": hsa, "hip": hip, "rccl": hip, "rocdecode": hip},
        "uuid": {"bytes": Value::from_iter(uuid)},
        "mem_banks_count": agent.memory_banks.len(),
        "caches_count": agent.caches.len(),
        "io_links_count": agent.links.len(),
        "mem_banks": Value::from_iter(agent.memory_banks.iter().map(memory_bank)),
        "caches": Value::from_iter(agent.caches.iter().map(cache)),
        "io_links": Value::from_iter(agent.links.iter().map(link)),
    });
    for name in AGENT_PROPERTIES.split(' ') {
        let value = property(name);
        match name.rsplit_once('_') {
            Some((triple, axis @ ("x" | "y" | "z"))) => described[triple][axis] = value.into(),
            _ => described[name] = value.into(),
        }
    }
    for (name, layout) in [
        ("capability", CAPABILITY),
        ("fw_version", "uCode:10 Major:6 Minor:8 Stepping:8"),
        ("sdma_fw_version", "uCodeSDMA:10 uCodeRes:10"),
    ] {
        described[name] = bit_fields(property(name), layout);
    }
    described
}

fn memory_bank(bank: &MemoryBank) -> Value {
    json!({
        "heap_type": bank.heap_type,
        "flags": bit_fields(bank.flags, "HotPluggable NonVolatile"),
        "width": bank.width,
        "mem_clk_max": bank.max_clock,
        "size_in_bytes": bank.bytes,
    })
}

fn cache(cache: &Cache) -> Value {
    json!({
        "processor_id_low": cache.processor_id_low,
        "size": cache.size,
        "level": cache.level,
        "cache_line_size": cache.line_size,
        "cache_lines_per_tag": cache.lines_per_tag,
        "association": cache.association,
        "latency": cache.latency,
        "type": bit_fields(cache.flags, "Data Instruction CPU HSACU"),
    })
}

fn link(link: &Link) -> Value {
    let flags = "Override NonCoherent NoAtomics32bit NoAtomics64bit NoPeerToPeerDMA";
    json!({
        "type": link.kind,
        "version_major": link.version[0],
        "version_minor": link.version[1],
        "node_from": link.from,
        "node_to": link.to,
        "weight": link.weight,
        "min_latency": link.latency[0],
        "max_latency": link.latency[1],
        "min_bandwidth": link.bandwidth[0],
        "max_bandwidth": link.bandwidth[1],
        "recommended_transfer_size": link.recommended_transfer_size,
        "flags": bit_fields(link.flags, flags),
    })
}
