-- The views of rocpd. Ids are unique in the whole database, so no join needs the guid.
-- Outer joins keep a row whose agent was not recorded.

CREATE VIEW rocprof_rs_event AS
SELECT event.*, category.string AS category
FROM rocpd_event event JOIN rocpd_string category ON category.id = event.category_id;

CREATE VIEW rocprof_rs_thread AS
SELECT thread.id, thread.nid, process.pid, thread.tid
FROM rocpd_info_thread thread JOIN rocpd_info_process process ON process.id = thread.pid;

CREATE VIEW processes AS
SELECT nid, machine_id, system_name, hostname, node."release" AS system_release,
       version AS system_version, process.guid, ppid, pid, init, start, "end", fini, command,
       json_extract(process.extdata, '$.rank') AS rank
FROM rocpd_info_process process JOIN rocpd_info_node node ON node.id = nid;

CREATE VIEW threads AS
SELECT thread.nid, machine_id, system_name, hostname, node."release" AS system_release,
       version AS system_version, thread.guid, process.ppid, process.pid, tid, thread.start,
       thread."end", name
FROM rocpd_info_thread thread
JOIN rocpd_info_process process ON process.id = thread.pid
JOIN rocpd_info_node node ON node.id = thread.nid;

CREATE VIEW code_objects AS
SELECT code.id, code.guid, code.nid, process.pid, absolute_index AS agent_abs_index, uri,
       load_base, load_size, load_delta, storage_type AS storage_type_str,
       json_extract(code.extdata, '$.size') AS code_object_size,
       json_extract(code.extdata, '$.storage_type') AS storage_type,
       json_extract(code.extdata, '$.memory_base') AS memory_base,
       json_extract(code.extdata, '$.memory_size') AS memory_size
FROM rocpd_info_code_object code
JOIN rocpd_info_process process ON process.id = code.pid
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id;

CREATE VIEW kernel_symbols AS
SELECT symbol.id, symbol.guid, symbol.nid, process.pid, code_object_id, kernel_name, display_name,
       kernel_object, kernarg_segment_size, kernarg_segment_alignment, group_segment_size,
       private_segment_size, sgpr_count, arch_vgpr_count, accum_vgpr_count,
       json_extract(symbol.extdata, '$.size') AS kernel_symbol_size,
       json_extract(symbol.extdata, '$.kernel_id') AS kernel_id,
       json_extract(symbol.extdata, '$.kernel_code_entry_byte_offset')
           AS kernel_code_entry_byte_offset,
       json_extract(symbol.extdata, '$.formatted_kernel_name') AS formatted_kernel_name,
       json_extract(symbol.extdata, '$.demangled_kernel_name') AS demangled_kernel_name,
       json_extract(symbol.extdata, '$.truncated_kernel_name') AS truncated_kernel_name,
       json_extract(symbol.extdata, '$.kernel_address.handle') AS kernel_address
FROM rocpd_info_kernel_symbol symbol JOIN rocpd_info_process process ON process.id = symbol.pid;

CREATE VIEW regions AS
SELECT region.id, region.guid, category, string AS name, thread.nid, thread.pid, thread.tid, start,
       "end", "end" - start AS duration, event_id, stack_id, parent_stack_id,
       correlation_id AS corr_id, event.extdata, call_stack, line_info
FROM rocpd_region region
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocprof_rs_thread thread ON thread.id = region.tid
JOIN rocpd_string label ON label.id = name_id;

CREATE VIEW region_args AS
SELECT regions.id, regions.guid, nid, pid, type, argument.name, value
FROM regions JOIN rocpd_arg argument USING (event_id);

CREATE VIEW samples AS
SELECT sample.id, sample.guid, category, string AS name, thread.nid, thread.pid, thread.tid,
       timestamp, event_id, stack_id, parent_stack_id, correlation_id AS corr_id, event.extdata,
       call_stack, line_info
FROM rocpd_sample sample
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocpd_track track ON track.id = track_id
JOIN rocprof_rs_thread thread ON thread.id = track.tid
JOIN rocpd_string label ON label.id = name_id;

CREATE VIEW sample_regions AS
SELECT id, guid, category, name, nid, pid, tid, timestamp AS start, timestamp AS "END",
       0 AS duration, event_id, stack_id, parent_stack_id, corr_id, extdata, call_stack, line_info
FROM samples;

CREATE VIEW regions_and_samples AS
SELECT * FROM regions UNION ALL SELECT * FROM sample_regions;

CREATE VIEW events_args AS
SELECT event_id, category, stack_id, parent_stack_id, correlation_id, position AS arg_position,
       type AS arg_type, name AS arg_name, value AS arg_value, call_stack, line_info,
       argument.extdata
FROM rocpd_arg argument JOIN rocprof_rs_event event ON event.id = event_id;

CREATE VIEW stream_args AS
SELECT argument.id AS argument_id, event_id, position AS arg_position, type AS arg_type,
       value AS arg_value, stream.id AS stream_id, stream.nid, process.pid,
       stream.name AS stream_name, stream.extdata
FROM rocpd_arg argument
JOIN rocpd_info_stream stream ON stream.id = json_extract(argument.extdata, '$.stream_id')
JOIN rocpd_info_process process ON process.id = stream.pid;

CREATE VIEW kernels AS
SELECT run.id, run.guid, thread.tid, category, string AS region, display_name AS name, thread.nid,
       thread.pid, absolute_index AS agent_abs_index, logical_index AS agent_log_index,
       type_index AS agent_type_index, type AS agent_type, code_object_id, kernel_id, dispatch_id,
       stream_id, queue_id, queue.name AS queue, stream.name AS stream, start, "end",
       "end" - start AS duration, grid_size_x AS grid_x, grid_size_y AS grid_y,
       grid_size_z AS grid_z, workgroup_size_x AS workgroup_x, workgroup_size_y AS workgroup_y,
       workgroup_size_z AS workgroup_z, run.group_segment_size AS lds_size,
       run.private_segment_size AS scratch_size, arch_vgpr_count AS vgpr_count, accum_vgpr_count,
       sgpr_count, symbol.group_segment_size AS static_lds_size,
       symbol.private_segment_size AS static_scratch_size, stack_id, parent_stack_id,
       correlation_id AS corr_id, graph_exec_id, graph_node_id
FROM rocpd_kernel_dispatch run
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocprof_rs_thread thread ON thread.id = run.tid
JOIN rocpd_info_kernel_symbol symbol ON symbol.id = kernel_id
JOIN rocpd_string label ON label.id = region_name_id
JOIN rocpd_info_queue queue ON queue.id = queue_id
JOIN rocpd_info_stream stream ON stream.id = stream_id
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id;

CREATE VIEW memory_copies AS
SELECT copy.id, copy.guid, category, thread.nid, thread.pid, thread.tid, start, "end",
       "end" - start AS duration, label.string AS name, region.string AS region_name, stream_id,
       queue_id, stream.name AS stream_name, queue.name AS queue_name, size,
       dst.name AS dst_device, dst.absolute_index AS dst_agent_abs_index,
       dst.logical_index AS dst_agent_log_index, dst.type_index AS dst_agent_type_index,
       dst.type AS dst_agent_type, dst_address,
       src.name AS src_device, src.absolute_index AS src_agent_abs_index,
       src.logical_index AS src_agent_log_index, src.type_index AS src_agent_type_index,
       src.type AS src_agent_type, src_address,
       stack_id, parent_stack_id, correlation_id AS corr_id
FROM rocpd_memory_copy copy
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocprof_rs_thread thread ON thread.id = copy.tid
JOIN rocpd_string label ON label.id = name_id
JOIN rocpd_info_stream stream ON stream.id = stream_id
LEFT JOIN rocpd_string region ON region.id = region_name_id
LEFT JOIN rocpd_info_queue queue ON queue.id = queue_id
LEFT JOIN rocpd_info_agent dst ON dst.id = dst_agent_id
LEFT JOIN rocpd_info_agent src ON src.id = src_agent_id;

CREATE VIEW memory_allocations AS
SELECT memory.id, memory.guid, category, thread.nid, thread.pid, thread.tid, start, "end",
       "end" - start AS duration, memory.type, level, agent.name AS agent_name,
       absolute_index AS agent_abs_index, logical_index AS agent_log_index,
       type_index AS agent_type_index, agent.type AS agent_type, address, size, queue_id,
       queue.name AS queue_name, stream_id, stream.name AS stream_name, stack_id, parent_stack_id,
       correlation_id AS corr_id
FROM rocpd_memory_allocate memory
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocprof_rs_thread thread ON thread.id = memory.tid
JOIN rocpd_info_stream stream ON stream.id = stream_id
LEFT JOIN rocpd_info_queue queue ON queue.id = queue_id
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id;

CREATE VIEW scratch_memory AS
SELECT shown.id, shown.guid, shown.nid, shown.pid, shown.type AS operation, agent_name,
       agent_abs_index, agent_log_index, agent_type_index, agent_type, shown.queue_id, shown.tid,
       json_extract(stored.extdata, '$.flags') AS alloc_flags, shown.start, shown."end", duration,
       shown.size, shown.address, corr_id AS correlation_id, stack_id, parent_stack_id, corr_id,
       category, '{}' AS event_extdata
FROM memory_allocations shown JOIN rocpd_memory_allocate stored USING (id)
WHERE shown.level = 'SCRATCH'
ORDER BY shown.start;

CREATE VIEW pmc_info AS
SELECT counter.id, counter.guid, counter.nid, process.pid, absolute_index AS agent_abs_index,
       is_constant, is_derived, counter.name, description, block, expression
FROM rocpd_info_pmc counter
JOIN rocpd_info_process process ON process.id = counter.pid
LEFT JOIN rocpd_info_agent agent ON agent.id = agent_id;

-- A dispatch has the same id as its event.
CREATE VIEW pmc_events AS
SELECT instance.id, instance.guid, pmc_id, event_id, category, kernels.name, kernels.nid,
       kernels.pid, dispatch_id, start, "end", duration, counter.name AS counter_name,
       value AS counter_value
FROM rocpd_pmc_event instance
JOIN kernels ON kernels.id = event_id
JOIN rocpd_info_pmc counter ON counter.id = pmc_id;

CREATE VIEW counters_collection AS
SELECT summed.id, kernels.guid, dispatch_id, kernel_id, event_id, corr_id AS correlation_id,
       stack_id, parent_stack_id, kernels.pid, tid, agent_id, agent_abs_index, agent_log_index,
       agent_type_index, agent_type, queue_id, grid_x AS grid_size_x, grid_y AS grid_size_y,
       grid_z AS grid_size_z, grid_x * grid_y * grid_z AS grid_size, kernels.name AS kernel_name,
       region AS kernel_region, workgroup_x AS workgroup_size_x, workgroup_y AS workgroup_size_y,
       workgroup_z AS workgroup_size_z, workgroup_x * workgroup_y * workgroup_z AS workgroup_size,
       lds_size AS lds_block_size, scratch_size, vgpr_count, accum_vgpr_count, sgpr_count,
       counter.name AS counter_name, symbol AS counter_symbol, component, description, block,
       expression, value_type, pmc_id AS counter_id, value, start, "end", is_constant, is_derived,
       duration, category, kernels.nid, '{}' AS extdata, code_object_id
FROM (SELECT min(id) AS id, event_id, pmc_id, sum(value) AS value
      FROM rocpd_pmc_event GROUP BY event_id, pmc_id) summed
JOIN kernels ON kernels.id = event_id
JOIN rocpd_info_pmc counter ON counter.id = pmc_id;

-- Durations in these two views are microseconds.
CREATE VIEW hip_events AS
SELECT mark.id, mark.guid, thread.nid, thread.pid, thread.tid, string AS name, start, "end",
       "end" - start AS duration, agent_id, queue_id, stream_id, hip_event_handle, source_queue_id,
       stack_id, parent_stack_id, correlation_id AS corr_id
FROM rocpd_hip_event mark
JOIN rocprof_rs_event event ON event.id = event_id
JOIN rocprof_rs_thread thread ON thread.id = mark.tid
JOIN rocpd_string label ON label.id = name_id;

CREATE VIEW top_kernels AS
SELECT display_name AS name, count(*) AS total_calls, total("end" - start) / 1e3 AS total_duration,
       avg("end" - start) / 1e3 AS average,
       100 * total("end" - start) / (SELECT total("end" - start) FROM rocpd_kernel_dispatch)
           AS percentage
FROM rocpd_kernel_dispatch JOIN rocpd_info_kernel_symbol symbol ON symbol.id = kernel_id
GROUP BY display_name
ORDER BY total_duration DESC;

CREATE VIEW top AS
WITH named AS (
    SELECT name, count(*) AS calls, total(duration) AS time
    FROM (SELECT name, duration FROM kernels
          UNION ALL SELECT name, duration FROM memory_copies
          UNION ALL SELECT name, duration FROM regions)
    GROUP BY name)
SELECT name, calls AS total_calls, time / 1e3 AS total_duration, time / calls / 1e3 AS average,
       100 * time / (SELECT total(time) FROM named) AS percentage
FROM named
ORDER BY time DESC;

CREATE VIEW busy AS
WITH work AS (SELECT agent_id, start, "end" FROM rocpd_kernel_dispatch
              UNION ALL SELECT dst_agent_id, start, "end" FROM rocpd_memory_copy),
     span AS (SELECT max("end") - min(start) AS WallTime FROM work)
SELECT agent_id, type, sum("end" - start) AS GpuTime, WallTime,
       total("end" - start) / WallTime AS Busy
FROM work JOIN rocpd_info_agent agent ON agent.id = agent_id, span
GROUP BY agent_id;

CREATE VIEW pc_samples AS
SELECT sample.id, process.nid, process.pid, timestamp, dispatch_id, correlation_id AS corr_id,
       code_object_id, code_object_offset, function, source_line, instruction, exec_mask,
       wave_issued, kind.string AS instruction_type, reason.string AS stall_reason, wave_count
FROM rocprof_rs_pc_sample sample
JOIN rocprof_rs_pc_site site ON site.id = site_id
JOIN rocpd_info_process process ON process.id = site.pid
LEFT JOIN rocpd_string kind ON kind.id = instruction_type_id
LEFT JOIN rocpd_string reason ON reason.id = stall_reason_id;
