//! The rows that describe a process and what it used. SQLite's integers are signed, so a number
//! of 2^63 or more appears negative.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use rocprof_recording::{Host, LabelTarget};

use super::{Database, Scope};
use crate::json::{agent, definitions as json};
use crate::source::{Source, agent_type};

pub(super) fn write(database: &mut Database, source: &Source, index: usize) -> Result<Scope> {
    let process = &source.process;
    let node = write_node(database, &process.host)?;
    let first_id = (index as u64) << 48;
    let mut scope = Scope { node, process: 0, first_id, counters: HashMap::new() };
    let (start, end) = (source.start() as i64, source.end() as i64);
    scope.process = insert!(database, "rocpd_info_process_UUID",
        id: scope.id(process.pid), nid: node, ppid: process.parent_pid, pid: process.pid,
        init: start, fini: end, start: start, end: end, command: process.command.join(" "),
        extdata: source.provenance().to_string(),
    )?;
    for &thread in &source.threads {
        insert!(database, "rocpd_info_thread_UUID",
            id: scope.id(thread), nid: node, ppid: process.parent_pid, pid: scope.process,
            tid: thread, name: source.label(LabelTarget::Thread, thread.into()),
        )?;
    }
    for &queue in &source.queues {
        insert!(database, "rocpd_info_queue_UUID",
            id: scope.id(queue), nid: node, pid: scope.process,
            name: format!("Queue {queue}"),
        )?;
    }
    for &stream in &source.streams {
        let name = match source.label(LabelTarget::Stream, stream) {
            None if stream == 0 => "Default Stream".into(),
            _ => source.name_of(LabelTarget::Stream, stream),
        };
        insert!(database, "rocpd_info_stream_UUID",
            id: scope.id(stream), nid: node, pid: scope.process, name: name,
        )?;
    }
    write_agents(database, source, &mut scope)?;
    write_code(database, source, &scope)?;
    Ok(scope)
}

fn write_node(database: &mut Database, host: &Host) -> Result<i64> {
    // Containers on one machine share a boot id.
    let machine = format!("{}/{}", host.boot_id, host.name);
    let mut hasher = DefaultHasher::new();
    machine.hash(&mut hasher);
    insert!(database, "rocpd_info_node_UUID",
        hash: (hasher.finish() >> 1) as i64, machine_id: &machine, system_name: &host.system,
        hostname: &host.name, release: &host.release, version: &host.version,
        hardware_name: &host.hardware, domain_name: &host.domain,
    )
}

fn write_agents(database: &mut Database, source: &Source, scope: &mut Scope) -> Result<()> {
    for agent in source.agents.values() {
        insert!(database, "rocpd_info_agent_UUID",
            id: scope.id(agent.id), nid: scope.node, pid: scope.process, type: agent_type(agent),
            absolute_index: agent.node, logical_index: agent.logical_node,
            type_index: agent.type_index, uuid: u128::from_le_bytes(agent.uuid) as i64,
            name: &agent.name, model_name: &agent.model, vendor_name: &agent.vendor,
            product_name: &agent.product,
            user_name: &agent.product,
            extdata: agent::describe(agent).to_string(),
        )?;
    }
    for (&key, counter) in &source.counters {
        let row = insert!(database, "rocpd_info_pmc_UUID",
            nid: scope.node, pid: scope.process, agent_id: scope.id(counter.agent),
            target_arch: "GPU", name: &counter.name, symbol: &counter.name,
            description: &counter.description, component: "rocm", value_type: "ABS",
            block: &counter.block, expression: &counter.expression,
            is_constant: counter.is_constant, is_derived: !counter.expression.is_empty(),
            extdata: json::counter(counter).to_string(),
        )?;
        scope.counters.insert(key, row);
    }
    Ok(())
}

fn write_code(database: &mut Database, source: &Source, scope: &Scope) -> Result<()> {
    for object in source.code_objects.values() {
        insert!(database, "rocpd_info_code_object_UUID",
            id: scope.id(object.id), nid: scope.node, pid: scope.process,
            agent_id: scope.optional_id(object.agent), uri: &object.uri,
            load_base: object.load_base as i64, load_size: object.load_size as i64,
            load_delta: object.load_delta,
            storage_type: if json::is_in_memory(object) { "MEMORY" } else { "FILE" },
            extdata: json::code_object(object).to_string(),
        )?;
    }
    for kernel in BTreeMap::from_iter(&source.kernels).values().map(|kernel| &kernel.symbol) {
        let described = json::kernel(source, kernel);
        insert!(database, "rocpd_info_kernel_symbol_UUID",
            id: scope.id(kernel.id), nid: scope.node, pid: scope.process,
            code_object_id: scope.id(kernel.code_object), kernel_name: &kernel.name,
            display_name: described["formatted_kernel_name"].as_str(),
            kernel_object: kernel.object as i64, kernarg_segment_size: kernel.kernarg_size,
            kernarg_segment_alignment: kernel.kernarg_alignment,
            group_segment_size: kernel.lds_size, private_segment_size: kernel.scratch_size,
            sgpr_count: kernel.sgprs, arch_vgpr_count: kernel.vgprs,
            accum_vgpr_count: kernel.accum_vgprs, extdata: described.to_string(),
        )?;
    }
    for (&(object, offset), site) in source.sites.iter() {
        insert!(database, "rocprof_rs_pc_site",
            id: scope.id(site.index as u64), pid: scope.process,
            code_object_id: scope.optional_id(object),
            code_object_offset: (object != 0).then_some(offset as i64), function: &site.function,
            source_line: &site.line, instruction: &site.instruction,
        )?;
    }
    Ok(())
}
