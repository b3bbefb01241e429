//! Code objects, kernels, counters and operation names as JSON.

use std::collections::BTreeMap;

use rocprof_core::symbols::demangle;
use rocprof_recording::{CodeObject, Counter, Dimension, Kernel};
use rocprof_request::truncate_name;
use serde_json::{Value, json};

use crate::output::names::{self, BUFFER_KINDS};
use crate::output::source::Source;

/// The most absent ids that get an empty entry.
const MAX_PADDING: u64 = 1 << 16;

/// The ids to list. Readers index these lists by id, so the gaps are listed too.
fn padded_ids<T>(entries: &BTreeMap<u64, T>) -> Vec<u64> {
    match entries.keys().next_back() {
        Some(&last) if last > entries.len() as u64 + MAX_PADDING => {
            entries.keys().copied().collect()
        }
        last => (0..=last.copied().unwrap_or(0)).collect(),
    }
}

pub(super) fn code_objects(source: &Source) -> impl Iterator<Item = Value> {
    padded_ids(&source.code_objects)
        .into_iter()
        .map(|id| code_object(source.code_objects.get(&id).unwrap_or(&CodeObject::default())))
}

pub(super) fn code_files(source: &Source) -> impl Iterator<Item = &str> {
    let name = |id| source.code_files.get(&id)?.rsplit('/').next();
    padded_ids(&source.code_objects).into_iter().map(move |id| name(id).unwrap_or(""))
}

pub(super) fn kernels(source: &Source) -> impl Iterator<Item = Value> {
    padded_ids(&source.kernels)
        .into_iter()
        .map(|id| kernel(source, source.kernel(id).unwrap_or(&Kernel::default())))
}

pub(in crate::output) fn is_in_memory(object: &CodeObject) -> bool {
    object.uri.starts_with("memory:")
}

pub(in crate::output) fn code_object(object: &CodeObject) -> Value {
    let present = u32::from(!object.uri.is_empty());
    json!({
        "size": 88 * present,
        "code_object_id": object.id,
        "agent_id": {"handle": object.agent},
        "uri": object.uri,
        "load_base": object.load_base,
        "load_size": object.load_size,
        "load_delta": object.load_delta,
        "storage_type": if is_in_memory(object) { 2 } else { present },
        "storage_file": -1,
        "memory_base": object.memory_base,
        "memory_size": object.memory_size,
    })
}

pub(in crate::output) fn kernel(source: &Source, kernel: &Kernel) -> Value {
    let demangled = demangle(&kernel.name);
    json!({
        "size": if kernel.name.is_empty() { 0 } else { 88 },
        "kernel_id": kernel.id,
        "code_object_id": kernel.code_object,
        "kernel_name": kernel.name,
        "kernel_object": kernel.object,
        "kernarg_segment_size": kernel.kernarg_size,
        "kernarg_segment_alignment": kernel.kernarg_alignment,
        "group_segment_size": kernel.lds_size,
        "private_segment_size": kernel.scratch_size,
        "sgpr_count": kernel.sgprs,
        "arch_vgpr_count": kernel.vgprs,
        "accum_vgpr_count": kernel.accum_vgprs,
        "kernel_code_entry_byte_offset": kernel.entry_offset,
        "kernel_address": {"handle": kernel.object.wrapping_add_signed(kernel.entry_offset)},
        "formatted_kernel_name": source.style(&kernel.name),
        "demangled_kernel_name": demangled,
        "truncated_kernel_name": truncate_name(&demangled),
    })
}

/// The empty entry for id 0. Host stubs of kernels are not recorded.
pub(super) fn no_host_function() -> Value {
    let (handle, triple) = (json!({"handle": 0}), json!({"x": 0, "y": 0, "z": 0}));
    json!({
        "size": 0,
        "host_function_id": 0,
        "kernel_id": 0,
        "code_object_id": 0,
        "host_function": handle,
        "modules": handle,
        "device_function": "",
        "thread_limit": 0,
        "thread_ids": triple,
        "block_ids": triple,
        "block_dims": triple,
        "grid_dims": triple,
        "workgroup_size": 0,
        "formatted_host_function_name": "",
        "demangled_host_function_name": "",
        "truncated_host_function_name": "",
    })
}

pub(in crate::output) fn counter(counter: &Counter) -> Value {
    json!({
        "agent_id": {"handle": counter.agent},
        "id": {"handle": counter.id},
        "is_constant": u8::from(counter.is_constant),
        "is_derived": u8::from(!counter.expression.is_empty()),
        "name": counter.name,
        "description": counter.description,
        "block": counter.block,
        "expression": counter.expression,
        "dimensions": Value::from_iter(counter.dimensions.iter().map(dimension)),
    })
}

fn dimension(dimension: &Dimension) -> Value {
    json!({"id": dimension.id, "instance_size": dimension.size, "name": dimension.name})
}

pub(super) fn dimensions(source: &Source) -> Value {
    let all = source.counters.values().flat_map(|counter| &counter.dimensions);
    let distinct = BTreeMap::from_iter(all.map(|axis| ((axis.id, axis.size), axis)));
    distinct.into_values().map(dimension).collect()
}

pub(super) fn buffer_kinds(source: &Source) -> impl Iterator<Item = Value> {
    BUFFER_KINDS.into_iter().map(|name| kind(source, name))
}

/// `rocprofiler_callback_tracing_kind_t` numbers four kinds otherwise, and ends sooner.
pub(super) fn callback_kinds(source: &Source) -> impl Iterator<Item = Value> {
    let middle = ["CODE_OBJECT", "SCRATCH_MEMORY", "KERNEL_DISPATCH", "MEMORY_COPY"];
    let last = [BUFFER_KINDS[names::MARKER_KIND]];
    let kinds = [&BUFFER_KINDS[..10], &middle, &BUFFER_KINDS[14..=20], &last].concat();
    kinds.into_iter().map(|name| kind(source, name))
}

/// A kind of record, with its operations' names by number.
fn kind(source: &Source, name: &str) -> Value {
    let number = BUFFER_KINDS.iter().position(|&kind| kind == name).unwrap_or(0);
    let mut operations = match number {
        names::COPY_KIND => names::COPY_OPERATIONS.to_vec(),
        names::DISPATCH_KIND => names::DISPATCH_OPERATIONS.to_vec(),
        names::SCRATCH_KIND => names::SCRATCH_OPERATIONS.to_vec(),
        names::ALLOCATION_KIND => names::ALLOCATION_OPERATIONS.to_vec(),
        names::MARKER_KIND => names::MARKER_OPERATIONS.to_vec(),
        _ => Vec::new(),
    };
    for (&(api, id), function) in &source.operations {
        if number == api as usize || number == names::api_kind(api) {
            operations.resize(id.into(), "");
            operations.push(function);
        }
    }
    json!({"kind": name, "operations": operations})
}
