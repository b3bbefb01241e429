//! Code objects, kernels, counters and operation names as JSON.

use std::collections::{BTreeMap, BTreeSet};

use rocprof_recording::{CodeObject, Counter, Dimension, Kernel};
use rocprof_schema::kind::{Kind, Operations};
use rocprof_schema::{Domain, layout};
use rocprof_symbols::{demangle, truncate_name};
use serde_json::{Value, json};

use crate::source::Source;

/// The most absent ids that get an empty entry.
const MAX_PADDING: u64 = 1 << 16;

/// The ids to list. Readers index these lists by id, so the gaps are listed too.
fn padded_ids<'a>(ids: impl ExactSizeIterator<Item = &'a u64> + Clone) -> Vec<u64> {
    match ids.clone().max() {
        Some(&last) if last > ids.len() as u64 + MAX_PADDING => {
            Vec::from_iter(BTreeSet::from_iter(ids.copied()))
        }
        last => (0..=last.copied().unwrap_or(0)).collect(),
    }
}

pub(super) fn code_objects(source: &Source) -> impl Iterator<Item = Value> + Clone {
    padded_ids(source.code_objects.keys())
        .into_iter()
        .map(|id| code_object(source.code_objects.get(&id).unwrap_or(&CodeObject::default())))
}

pub(super) fn code_files(source: &Source) -> impl Iterator<Item = &str> + Clone {
    let name = |id| source.code_files.get(&id)?.rsplit('/').next();
    padded_ids(source.code_objects.keys()).into_iter().map(move |id| name(id).unwrap_or(""))
}

pub(super) fn kernels(source: &Source) -> impl Iterator<Item = Value> + Clone {
    padded_ids(source.kernels.keys())
        .into_iter()
        .map(|id| kernel(source, source.kernel(id).unwrap_or(&Kernel::default())))
}

pub(crate) fn is_in_memory(object: &CodeObject) -> bool {
    object.uri.starts_with("memory:")
}

pub(crate) fn code_object(object: &CodeObject) -> Value {
    let present = usize::from(!object.uri.is_empty());
    json!({
        "size": layout::callback_tracing_code_object_load_data_t::SIZE * present,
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

pub(crate) fn kernel(source: &Source, kernel: &Kernel) -> Value {
    let demangled = demangle(&kernel.name);
    let size = layout::callback_tracing_code_object_kernel_symbol_register_data_t::SIZE;
    json!({
        "size": if kernel.name.is_empty() { 0 } else { size },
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

pub(crate) fn counter(counter: &Counter) -> Value {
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

/// A kind of record, with its operations' names by number. Only recorded functions are named.
pub(super) fn kind(source: &Source, kind: &Kind) -> Value {
    let mut operations = Vec::new();
    if let Operations::Events(names) = kind.operations {
        operations.extend(names.iter().map(|name| name.to_string_lossy()));
    } else if let Some(number) = Domain::of(kind).map(Domain::buffer_kind) {
        for (&(_, id), function) in
            BTreeMap::from_iter(source.operations.iter().filter(|(key, _)| key.0 == number))
        {
            operations.resize(id.into(), "".into());
            operations.push(function.into());
        }
    }
    json!({"kind": kind.name.to_string_lossy(), "operations": operations})
}
