//! Files that have been edited, and files past the limits.

use std::fs;
use std::path::Path;

use rocprof_analysis::Analysis;
use rocprof_recording::{Process, ThreadTrace, Writer};

/// An error is given with its causes.
fn analyze_folder(fill: impl FnOnce(&Path)) -> Result<Analysis, String> {
    let folder = tempfile::tempdir().unwrap();
    fill(folder.path());
    let outcome = rocprof_analysis::analyze(&[folder.path().into()], &Default::default());
    outcome.map_err(|error| format!("{error:#}"))
}

fn analyze(files: &[(&str, &[u8])]) -> Result<Analysis, String> {
    analyze_folder(|folder| {
        files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap())
    })
}

#[track_caller]
fn assert_refused(outcome: Result<Analysis, String>, reason: &str) {
    let error = outcome.map(|it| it.text()).unwrap_err();
    assert!(error.contains(reason), "{error}");
}

fn kernel_trace(rows: &[u8]) -> Result<Analysis, String> {
    let header = b"Kernel_Name,Agent_Id,Start_Timestamp,End_Timestamp,Grid_Size\n";
    analyze(&[("kernel_trace.csv", &[header, rows].concat())])
}

#[test]
fn a_number_that_a_spreadsheet_has_spoilt_is_refused() {
    for (row, reason) in [
        ("a,1,10,20,\"1,024\"", "line 2: Grid_Size is \"1,024\""),
        ("a,1,1.55015E+15,1.55015E+15,64", "1.55015E+15 has been rounded"),
        ("a,one,10,20,64", "agent_id is not"),
    ] {
        assert_refused(kernel_trace(row.as_bytes()), reason);
    }
    let whole = kernel_trace(b"a,1,1.550151853029637e+15,1550151853029737.0,").unwrap();
    assert_eq!(whole.kernels[0].time.total_ns, 100);
}

#[test]
fn names_that_are_not_utf_8_stay_apart() {
    let analysis = kernel_trace(b"a\xe9,1,10,30,64\nb\xe9,1,30,40,64").unwrap();
    assert_eq!(
        Vec::from_iter(analysis.kernels.iter().map(|it| &it.name)),
        ["a\u{fffd}", "b\u{fffd}"]
    );
}

#[test]
fn a_sorted_counter_collection_under_a_title_has_each_dispatch_once() {
    let text = "My run,,\n\nDispatch_Id,Kernel_Name,Counter_Name,Counter_Value,Start_Timestamp,End_Timestamp\n\
        1,a,FETCH_SIZE,1,10,20\n2,a,FETCH_SIZE,1,30,40\n1,a,WRITE_SIZE,1,10,20\n2,a,WRITE_SIZE,1,30,40";
    let kernel = analyze(&[("counter_collection.csv", text.as_bytes())]).unwrap().kernels.remove(0);
    assert_eq!((kernel.time.count, kernel.metrics.hbm_bytes), (2, Some(2048.0)));
}

#[test]
fn semicolons_and_tabs_do_as_well_as_commas() {
    for delimiter in [";", "\t"] {
        let text =
            "Kernel_Name|Start_Timestamp|End_Timestamp\nf(a, b)|10|30".replace('|', delimiter);
        let kernel = analyze(&[("kernel_trace.csv", text.as_bytes())]).unwrap().kernels.remove(0);
        assert_eq!((&*kernel.name, kernel.time.total_ns), ("f(a, b)", 20));
    }
}

#[test]
fn a_point_that_may_mark_thousands_is_refused_with_its_line() {
    let text = b"Kernel_Name;Start_Timestamp;End_Timestamp\r\na;10;1.024\r\n";
    assert_refused(analyze(&[("kernel_trace.csv", text)]), "line 2: the point in 1.024");
}

#[test]
fn the_numbers_of_a_pytorch_trace_may_be_text_or_have_a_point() {
    let trace = br#"[{"ph": "X", "cat": "kernel", "name": "a", "ts": "1", "dur": "2.5", "args": {"device": 3.0}}]"#;
    let gpu = analyze(&[("a.json", trace)]).unwrap().gpus.remove(0);
    assert_eq!((&*gpu.name, gpu.compute_ns), ("GPU 3", 2500));
}

#[test]
fn a_gpu_is_found_by_either_of_its_numbers() {
    let agents = b"Logical_Node_Id,Agent_Type,Name\n2,GPU,gfx942\n1,GPU,gfx90a\n0,CPU,x";
    for agent in ["Agent 2", "GPU 1", "2"] {
        let kernels = format!("Kernel_Name,Agent_Id,Start_Timestamp,End_Timestamp\na,{agent},1,2");
        let files = [("agent_info.csv", &agents[..]), ("kernel_trace.csv", kernels.as_bytes())];
        let gpu = analyze(&files).unwrap().gpus.remove(0);
        assert_eq!((&*gpu.name, &*gpu.model), ("GPU 1", "gfx942"), "{agent}");
    }
}

#[test]
fn input_past_a_limit_is_refused_or_cut() {
    let long = "a".repeat(17 << 20);
    assert_refused(kernel_trace(long.as_bytes()), "limit of 16 MiB");
    let trace = format!(r#"{{"traceEvents": [{{"name": "{long}"}}]}}"#);
    assert_refused(analyze(&[("a.json", trace.as_bytes())]), "limit of 16 MiB");
    let rows = String::from_iter((0..1025).map(|gpu| format!("a,{gpu},1,2,64\n")));
    assert_refused(kernel_trace(rows.as_bytes()), "limit of 1024 GPUs");
    let named = kernel_trace(format!("{},1,1,2,64", &long[..1 << 20]).as_bytes()).unwrap();
    assert_eq!(named.kernels[0].name.len(), 64 << 10);
}

#[test]
fn a_second_trace_in_one_file_is_not_passed_over() {
    assert_refused(
        analyze(&[("a.json", br#"{"traceEvents": []} {"traceEvents": []}"#)]),
        "trailing",
    );
}

#[test]
fn a_recording_names_only_files_beside_it() {
    let outcome = analyze_folder(|folder| {
        let mut writer = Writer::new(Vec::new(), &Process::default());
        writer.push(&ThreadTrace { path: "../a.att".into(), ..ThreadTrace::default() });
        fs::write(folder.join("a.rprec"), writer.into_inner().unwrap()).unwrap();
    });
    let warning = "../a.att is left out: it is not beside the recording.".to_owned();
    assert!(outcome.unwrap().warnings.contains(&warning));
}

#[cfg(feature = "rocpd")]
mod databases {
    use super::*;

    /// Two processes, and tables in place of rocpd's views. `regions` is a query of a pid and a start.
    fn database(regions: &str) -> Result<Analysis, String> {
        let event = r#"guid, nid, pid, tid, stack_id, start, "end", name"#;
        let kernel = "agent_abs_index, scratch_size, vgpr_count, accum_vgpr_count, sgpr_count";
        let script = format!(
            r#"CREATE TABLE processes (guid, nid, pid, command, machine_id, start, hostname);
            INSERT INTO processes VALUES ('', 0, 1, 'a', '', 1, ''), ('', 0, 2, 'b', '', 1, '');
            CREATE VIEW rocpd_info_process AS SELECT pid AS id, guid, nid, pid, '' AS extdata FROM processes;
            CREATE TABLE rocpd_info_agent (guid, nid, pid, type, absolute_index, type_index, name, product_name, extdata);
            CREATE TABLE kernels ({event}, {kernel}, grid_x, grid_y, grid_z, workgroup_x, workgroup_y, workgroup_z, lds_size);
            CREATE TABLE counters_collection ({event}, {kernel}, kernel_name, grid_size_x, grid_size_y, grid_size_z,
                workgroup_size_x, workgroup_size_y, workgroup_size_z, lds_block_size, counter_name, value);
            CREATE TABLE memory_copies ({event}, src_agent_abs_index, dst_agent_abs_index, size);
            CREATE TABLE memory_allocations ({event}, type, level, address, size);
            CREATE VIEW regions ({event}, category, extdata) AS
                SELECT '', 0, pid, 1, 0, start, start + pid, 'hipFree', 'HIP_RUNTIME_API', '' FROM ({regions});"#
        );
        analyze_folder(|folder| {
            rusqlite::Connection::open(folder.join("a.db")).unwrap().execute_batch(&script).unwrap()
        })
    }

    #[test]
    fn each_process_gets_its_own_rows() {
        let analysis = database("SELECT pid, start FROM processes").unwrap();
        let calls = analysis.calls[0].time;
        assert_eq!((&*analysis.title, calls.count, calls.total_ns), ("2 processes", 2, 3));
    }

    #[test]
    fn views_that_do_not_end_are_refused() {
        let endless =
            "WITH r (pid, start) AS (SELECT 3, 1 UNION ALL SELECT * FROM r) SELECT * FROM r";
        assert_refused(database(endless), "recursive");
        let joined = ", processes".repeat(50);
        let vast = format!("SELECT 1 AS pid, 1 AS start FROM processes{joined}");
        assert_refused(database(&vast), "more rows than it has bytes");
    }
}
