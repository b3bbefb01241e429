//! Each format holds what was recorded, and the formats agree.

use serde_json::{Value, json};

use super::fixture::{self, GEMM, GPU, HOUR, activity, at, counters, dispatch, process, recording};
use super::{ALL_FORMATS, Job};

fn converted(flags: &str) -> Job {
    let job = Job::new(&[fixture::everything(&process())]);
    job.convert(flags);
    job
}

#[test]
fn files_have_rocprofv3s_names() {
    assert_eq!(converted("").outputs(), ["out_results.db"]);
    let expected = "agent_info.csv counter_collection.csv domain_stats.csv hip_api_stats.csv \
        hip_api_trace.csv hsa_api_stats.csv hsa_api_trace.csv kernel_stats.csv kernel_trace.csv \
        marker_api_stats.csv marker_api_trace.csv memory_allocation_stats.csv \
        memory_allocation_trace.csv memory_copy_stats.csv memory_copy_trace.csv \
        pc_sampling_host_trap.csv pc_sampling_stochastic.csv process_info.csv results.db \
        results.json results.pftrace scratch_memory_stats.csv scratch_memory_trace.csv";
    let expected = Vec::from_iter(expected.split(' ').map(|name| format!("out_{name}")));
    assert_eq!(converted(ALL_FORMATS).outputs(), expected);
    assert_eq!(
        converted("-f Perfetto,JSON").outputs(),
        ["out_results.json", "out_results.pftrace"]
    );
}

#[test]
fn csv_rows_hold_what_was_recorded() {
    let job = converted("-f csv");
    let expected = [
        (
            "kernel_trace",
            r#""KERNEL_DISPATCH","Agent 3",11,12,101,1,2,"void blas::gemm<float>(float*)",21,7200000001000,7200000004000,512,48,8,4,16,64,2,1,1024,6,5"#,
        ),
        (
            "hip_api_trace",
            r#""HIP_RUNTIME_API_EXT","hipLaunchKernel",100,101,21,7200000000100,7200000000200"#,
        ),
        (
            "hsa_api_trace",
            r#""HSA_CORE_API","hsa_signal_store",100,101,22,7200000000120,7200000000130"#,
        ),
        (
            "marker_api_trace",
            r#""MARKER_CORE_RANGE_API","here",100,101,25,7200000000480,7200000000480"#,
        ),
        (
            "memory_copy_trace",
            r#""MEMORY_COPY","MEMORY_COPY_HOST_TO_DEVICE",12,"Agent 0","Agent 3",24,7200000006000,7200000008000"#,
        ),
        (
            "memory_allocation_trace",
            r#""MEMORY_ALLOCATION","MEMORY_ALLOCATION_ALLOCATE","Agent 3",8192,"0x0000000000002000",26,7200000000010,7200000000020"#,
        ),
        (
            "scratch_memory_trace",
            r#""SCRATCH_MEMORY","SCRATCH_MEMORY_ALLOC","Agent 3",11,101,1,7200000000900,7200000000950,256"#,
        ),
        (
            "counter_collection",
            r#"21,1,"Agent 3",11,100,101,30720,2,"void blas::gemm<float>(float*)",128,512,48,8,4,16,"SQ_WAVES",41.000000,7200000001000,7200000004000"#,
        ),
        (
            "pc_sampling_host_trap",
            r#"7200000002000,18446744073709551615,1,"code object 1 + 0x40","",21"#,
        ),
        (
            "pc_sampling_stochastic",
            r#"7200000002000,18446744073709551615,1,"code object 1 + 0x48","",21,0,"ROCPROFILER_PC_SAMPLING_INSTRUCTION_TYPE_LDS","ROCPROFILER_PC_SAMPLING_INSTRUCTION_NOT_ISSUED_REASON_WAITCNT",9"#,
        ),
    ];
    for (name, row) in expected {
        assert_eq!(job.text(&format!("{name}.csv")).lines().nth(1), Some(row));
    }
    // The reader fails on a row that is not as long as its header.
    job.csv(expected.map(|(name, _)| (name, "")));
}

#[test]
fn flags_choose_the_names_of_kernels_and_agents() {
    for (flags, expected) in [
        ("-T -A absolute", r#""Agent 5",11,12,101,1,2,"gemm","#),
        ("-M -A type-relative", r#""GPU 2",11,12,101,1,2,"_ZN4blas4gemmIfEEvPT_.kd","#),
        ("--kernel-rename", r#""Agent 3",11,12,101,1,2,"forward","#),
        ("--kernel-rename=no -T false", r#","void blas::gemm<float>(float*)","#),
    ] {
        let job = converted(&format!("-f csv --stats {flags}"));
        assert!(job.text("kernel_trace.csv").contains(expected), "{flags}");
        let name = expected.rsplit('"').nth(1).unwrap();
        assert!(job.text("kernel_stats.csv").contains(&format!("\n\"{name}\",")), "{flags}");
    }
}

#[test]
fn the_database_agrees_with_the_csv() {
    let job = converted(ALL_FORMATS);
    let [kernels, hsa, hip, markers, copies, counters, statistics] = job.csv([
        (
            "kernel_trace",
            "Kernel_Name Agent_Id Queue_Id Stream_Id Thread_Id Dispatch_Id Kernel_Id \
             Correlation_Id Start_Timestamp End_Timestamp LDS_Block_Size Scratch_Size VGPR_Count \
             Accum_VGPR_Count SGPR_Count Workgroup_Size_X Workgroup_Size_Y Workgroup_Size_Z \
             Grid_Size_X Grid_Size_Y Grid_Size_Z",
        ),
        ("hsa_api_trace", CALL_COLUMNS),
        ("hip_api_trace", CALL_COLUMNS),
        ("marker_api_trace", CALL_COLUMNS),
        (
            "memory_copy_trace",
            "Direction Stream_Id Source_Agent_Id Destination_Agent_Id Correlation_Id \
             Start_Timestamp End_Timestamp",
        ),
        (
            "counter_collection",
            "Dispatch_Id Kernel_Name Grid_Size Workgroup_Size Counter_Name Counter_Value",
        ),
        ("kernel_stats", "Name Calls TotalDurationNs AverageNs Percentage"),
    ]);
    let calls = [hsa, hip, markers].map(|rows| rows.as_array().unwrap().clone()).concat();
    let from_database = job.sql([
        "SELECT name, 'Agent ' || agent_log_index, queue_id, stream_id, tid, dispatch_id, \
         kernel_id, stack_id, start, end, lds_size, scratch_size, vgpr_count, accum_vgpr_count, \
         sgpr_count, workgroup_x, workgroup_y, workgroup_z, grid_x, grid_y, grid_z FROM kernels",
        "SELECT category, name, pid, tid, stack_id, start, end FROM regions_and_samples \
         ORDER BY event_id",
        "SELECT name, stream_id, 'Agent ' || src_agent_log_index, \
         'Agent ' || dst_agent_log_index, stack_id, start, end FROM memory_copies",
        "SELECT dispatch_id, kernel_name, grid_size, workgroup_size, counter_name, value \
         FROM counters_collection",
        "SELECT name, total_calls, cast(total_duration * 1000 AS INT), average * 1000, percentage \
         FROM top_kernels",
    ]);
    assert_eq!(from_database, [kernels, calls.into(), copies, counters, statistics]);
    assert_eq!(from_database.map(|rows| rows.as_array().unwrap().len()), [2, 6, 1, 2, 2]);
}

const CALL_COLUMNS: &str =
    "Domain Function Process_Id Thread_Id Correlation_Id Start_Timestamp End_Timestamp";

#[test]
fn the_other_views_answer() {
    let cases = [
        ("PRAGMA foreign_key_check", json!([])),
        ("SELECT hostname, pid, command FROM processes", json!([["a", 100, "/bin/train --fast"]])),
        ("SELECT pid, tid, name FROM threads", json!([[100, 101, "worker"]])),
        ("SELECT agent_abs_index, storage_type FROM code_objects", json!([[5, 1]])),
        (
            "SELECT kernel_id, truncated_kernel_name FROM kernel_symbols",
            json!([[2, "gemm"], [4, "fill"]]),
        ),
        ("SELECT type, name, value FROM region_args", json!([["hipStream_t", "stream", "0x10"]])),
        ("SELECT stack_id, arg_position FROM events_args", json!([[21, 0]])),
        ("SELECT stream_id, stream_name FROM stream_args", json!([[12, "Stream 12"]])),
        ("SELECT parent_stack_id FROM regions WHERE stack_id = 22", json!([[21]])),
        ("SELECT name, timestamp FROM samples", json!([["here", at(480)]])),
        (
            "SELECT size, src_address, dst_address FROM memory_copies",
            json!([[4096, 0x1000, 0x2000]]),
        ),
        (
            "SELECT type, level, size FROM memory_allocations",
            json!([["ALLOC", "REAL", 8192], ["FREE", "REAL", 0], ["ALLOC", "SCRATCH", 256]]),
        ),
        ("SELECT operation, queue_id, alloc_flags FROM scratch_memory", json!([["ALLOC", 11, 1]])),
        ("SELECT name, is_derived FROM pmc_info", json!([["SQ_WAVES", 0], ["Busy", 1]])),
        ("SELECT counter_value FROM pmc_events", json!([[40.0], [1.0], [0.25]])),
        ("SELECT agent_id, GpuTime, WallTime FROM busy", json!([[GPU, 6000, 7000]])),
        ("SELECT name, total_duration FROM top LIMIT 1", json!([[GEMM, 3.0]])),
        (
            "SELECT code_object_offset, substr(stall_reason, -7) FROM pc_samples",
            json!([[0x40, null], [0x48, "WAITCNT"]]),
        ),
    ];
    let answers = converted("").sql(cases.each_ref().map(|(query, _)| *query));
    for ((query, expected), answer) in cases.iter().zip(answers) {
        assert_eq!(&answer, expected, "{query}");
    }
}

#[test]
fn counters_need_no_kernel_trace() {
    let counted = counters(dispatch(1, 2, activity(21, 0, 10)), 7.0);
    let job = Job::new(&[recording(&process(), |writer| writer.push(&counted))]);
    job.convert("");
    let [rows] = job.sql(["SELECT kernel_name, counter_name, value FROM counters_collection"]);
    assert_eq!(rows, json!([[GEMM, "SQ_WAVES", 8.0], [GEMM, "Busy", 0.25]]));
}

#[test]
fn json_records_lead_to_their_names() {
    let tool = &converted("-f json --kernel-rename").json()[0];
    let (records, strings) = (&tool["buffer_records"], &tool["strings"]);
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    for (list, name, start) in [
        ("hip_api", "hipLaunchKernel", 100),
        ("hsa_api", "hsa_signal_store", 120),
        ("marker_api", "roctxMarkA", 480),
        ("kernel_dispatch", "KERNEL_DISPATCH_COMPLETE", 1000),
        ("memory_copy", "MEMORY_COPY_HOST_TO_DEVICE", 6000),
        ("memory_allocation", "MEMORY_ALLOCATION_ALLOCATE", 10),
        ("scratch_memory", "SCRATCH_MEMORY_ALLOC", 900),
    ] {
        let record = &records[list][0];
        let kind = &strings["buffer_records"][index(&record["kind"])];
        assert_eq!(kind["operations"][index(&record["operation"])], name);
        assert_eq!(record["start_timestamp"], at(start));
    }
    let dispatch = &records["kernel_dispatch"][0];
    let symbol = &tool["kernel_symbols"][index(&dispatch["dispatch_info"]["kernel_id"])];
    assert_eq!(symbol["formatted_kernel_name"], GEMM);
    let renamed = json!({"key": dispatch["correlation_id"]["external"], "value": "forward"});
    assert!(strings["correlation_id"]["external"].as_array().unwrap().contains(&renamed));
    assert_eq!(strings["marker_api"][0], json!({"key": 25, "value": "here"}));
    let results = [0, 1].map(|call| &records["hip_api"][call]["retval"]["uint64_t_retval"]);
    assert_eq!(json!(results), json!([3, null]));

    let values = &tool["callback_records"]["counter_collection"][0]["records"];
    assert_eq!(values[1], json!({"counter_id": {"handle": 6}, "instance": 1, "value": 1.0}));
    assert_eq!(tool["counters"][0]["dimensions"][0]["instance_size"], 2);
    let sample = &records["pc_sample_stochastic"][0];
    let instruction = &strings["pc_sample_instructions"][index(&sample["inst_index"])];
    assert_eq!(instruction, "code object 1 + 0x48");
    assert_eq!(sample["record"]["snapshot"]["arb_state_stall_lds"], 1);
    assert_eq!(sample["record"]["memory_counters"]["km_cnt"], 6);
    assert_eq!(tool["summary"][0]["stats"]["sum"], 4000);
}

#[test]
fn the_output_names_its_clock_and_the_offset_to_the_monotonic_one() {
    let job = Job::new(&[fixture::everything(&process())]);
    let summary = job.convert(ALL_FORMATS);
    assert!(summary.contains("CLOCK_BOOTTIME nanoseconds; add -3600.000 s for CLOCK_MONOTONIC"));
    let expected = json!([["CLOCK_BOOTTIME", -(HOUR as i64), 998 * HOUR]]);
    let [csv] = job.csv([("process_info", "Clock Monotonic_Offset Realtime_Offset")]);
    assert_eq!(csv, expected);
    let ours = &job.json()[0]["metadata"]["rocprof_rs"];
    assert_eq!(
        json!([[ours["clock"], ours["monotonic_offset"], ours["realtime_offset"]]]),
        expected
    );
    let [sql] = job.sql(["SELECT json_extract(extdata, '$.clock'), \
        json_extract(extdata, '$.monotonic_offset'), json_extract(extdata, '$.realtime_offset') \
        FROM rocpd_info_process"]);
    assert_eq!(sql, expected);
}
