//! Our files beside those that rocprofv3 wrote on real GPUs.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use rocprof_recording::*;
use rocprof_symbols::truncate_name;
use rocprof_testkit::shared;
use serde_json::Value;

use super::fixture::{everything, process};
use super::{ALL_FORMATS, Job};

type Row = HashMap<String, String>;

fn rows(path: &Path) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> u64 {
    row[column].parse().unwrap()
}

/// The recording that rocprofv3's agent list and kernel trace would have come from.
fn replay(folder: &Path) -> Vec<u8> {
    let mut writer = Writer::new(Vec::new(), &process());
    for row in rows(&folder.join("agent_info.csv")) {
        let numbers = row.iter().filter_map(|(name, value)| {
            Some(Property { name: name.to_lowercase(), value: value.parse().ok()? })
        });
        writer.push(&Agent {
            id: number(&row, "Logical_Node_Id") + 1,
            is_gpu: row["Agent_Type"] == "GPU",
            node: number(&row, "Node_Id") as u32,
            logical_node: number(&row, "Logical_Node_Id") as u32,
            name: row["Name"].clone(),
            vendor: row["Vendor_Name"].clone(),
            product: row["Product_Name"].clone(),
            model: row["Model_Name"].clone(),
            properties: numbers.collect(),
            ..Agent::default()
        });
    }
    for row in rows(&folder.join("kernel_trace.csv")) {
        let (wide, narrow) = (|name| number(&row, name), |name: &str| number(&row, name) as u32);
        let triple = |name| ["X", "Y", "Z"].map(|axis| narrow(&format!("{name}_Size_{axis}")));
        writer.push(&Kernel {
            id: wide("Kernel_Id"),
            name: row["Kernel_Name"].clone(),
            vgprs: narrow("VGPR_Count"),
            accum_vgprs: narrow("Accum_VGPR_Count"),
            sgprs: narrow("SGPR_Count"),
            ..Kernel::default()
        });
        writer.push(&Dispatch {
            activity: Activity {
                thread: narrow("Thread_Id"),
                correlation: wide("Correlation_Id"),
                stream: wide("Stream_Id"),
                start: wide("Start_Timestamp"),
                end: wide("End_Timestamp"),
            },
            id: wide("Dispatch_Id"),
            agent: row["Agent_Id"]["Agent ".len()..].parse::<u64>().unwrap() + 1,
            queue: wide("Queue_Id"),
            kernel: wide("Kernel_Id"),
            grid: triple("Grid"),
            workgroup: triple("Workgroup"),
            lds_size: narrow("LDS_Block_Size"),
            scratch_size: narrow("Scratch_Size"),
            region: b"",
        });
    }
    writer.into_inner().unwrap()
}

#[test]
fn a_real_kernel_trace_gives_amds_files_and_statistics() {
    let Some(folder) = shared("data/rocprofv3/mi350x_gemm") else { return };
    let job = Job::new(&[replay(&folder)]);
    job.convert("-f csv --stats");
    let theirs = |name| fs::read_to_string(folder.join(name)).unwrap();
    for name in ["kernel_trace.csv", "agent_info.csv", "domain_stats.csv"] {
        assert!(job.text(name) == theirs(name), "{name} differs");
    }
    // AMD leaves kernels with equal totals in no particular order.
    let (ours, theirs) = (job.text("kernel_stats.csv"), theirs("kernel_stats.csv"));
    assert_eq!(BTreeSet::from_iter(ours.lines()), BTreeSet::from_iter(theirs.lines()));
    let totals =
        |path: &Path| Vec::from_iter(rows(path).iter().map(|r| number(r, "TotalDurationNs")));
    assert_eq!(totals(&job.path("out_kernel_stats.csv")), totals(&folder.join("kernel_stats.csv")));
}

#[test]
fn csv_headers_are_rocprofv3s() {
    let Some(folder) = shared("data/rocprofv3/docs") else { return };
    let job = Job::new(&[everything(&process())]);
    job.convert(ALL_FORMATS);
    let names = "counter_collection hsa_api_trace marker_api_trace memory_copy_trace \
                 memory_allocation_trace scratch_memory_trace hip_api_stats";
    for name in names.split(' ').map(|name| format!("{name}.csv")) {
        let theirs = fs::read_to_string(folder.join(&name)).unwrap();
        assert!(job.text(&name).starts_with(theirs.lines().next().unwrap()), "{name}");
    }
}

/// The path and type of every value, with all items of a list as one.
fn shape(value: &Value, path: &str, found: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(members) => {
            members.iter().for_each(|(key, member)| shape(member, &format!("{path}.{key}"), found));
            "object"
        }
        Value::Array(items) => {
            items.iter().for_each(|item| shape(item, &format!("{path}[]"), found));
            "array"
        }
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        Value::Null => "null",
    };
    found.insert(format!("{path}: {kind}"));
}

#[test]
fn json_has_the_keys_types_and_kernel_names_of_a_real_file() {
    let Some(path) = shared("data/rocprofv3/mi350x_training/results.json") else { return };
    let document: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let theirs = &document["rocprofiler-sdk-tool"][0];
    let symbols = theirs["kernel_symbols"].as_array().unwrap();

    let mut writer = Writer::new(Vec::new(), &process());
    writer.push(&Agent {
        memory_banks: vec![MemoryBank::default()],
        caches: vec![Cache::default()],
        links: vec![Link::default()],
        ..Agent::default()
    });
    for (id, symbol) in (0..).zip(symbols) {
        let name = symbol["kernel_name"].as_str().unwrap().into();
        writer.push(&Kernel { id, name, ..Kernel::default() });
    }
    writer.push(&ThreadTrace { path: "1_2_shader_engine_0_3.att".into(), ..Default::default() });
    writer.push(&CodeObject { id: 1, ..CodeObject::default() });
    writer.push(&CodeFile { code_object: 1, path: "att/1.out".into() });
    writer.push(&Dispatch::default());
    let job = Job::new(&[writer.into_inner().unwrap()]);
    job.convert("-f json");
    let ours = &job.json()[0];

    let [mut expected, mut found] = Default::default();
    shape(theirs, "", &mut expected);
    shape(ours, "", &mut found);
    assert_eq!(Vec::from_iter(expected.difference(&found)), [""; 0]);
    assert_eq!(ours["strings"]["code_object_snapshot_filenames"][1], "1.out");
    for list in ["callback_records", "buffer_records"] {
        let kinds = |tool: &Value| {
            Vec::from_iter(
                tool["strings"][list].as_array().unwrap().iter().map(|k| k["kind"].clone()),
            )
        };
        // Later kinds follow those of the file's release.
        assert_eq!(kinds(ours)[..kinds(theirs).len()], kinds(theirs));
    }
    // The first entry stands for the unused id 0.
    for (index, symbol) in symbols.iter().enumerate().skip(1) {
        // AMD leaves the descriptor's suffix on the names of C kernels; we never do.
        let name = |key: &str| symbol[key].as_str().unwrap().trim_end_matches(".kd");
        let truncated = name("truncated_kernel_name");
        assert_eq!(ours["kernel_symbols"][index]["truncated_kernel_name"], truncated);
        assert_eq!(truncate_name(name("demangled_kernel_name")), truncated);
    }
}

#[test]
fn the_database_has_every_table_view_and_column() {
    let path = rocprof_testkit::workspace_root().join("abi/rocpd-schema.tsv");
    let job = Job::new(&[everything(&process())]);
    job.convert("");
    let [rows] =
        job.sql(["WITH id AS (SELECT value AS uuid FROM rocpd_metadata WHERE tag = 'uuid') \
         SELECT replace(m.type || '\t' || m.name || '\t' || c.name || '\t' || iif(m.type = 'view', \
             '\t\t', c.type || '\t' || c.\"notnull\" || '\t' || \
             coalesce(f.\"table\" || '.' || f.\"to\", '')), uuid, '_UUID') \
         FROM id, sqlite_master m, pragma_table_info(m.name) c \
         LEFT JOIN pragma_foreign_key_list(m.name) f ON f.\"from\" = c.name \
         WHERE m.name NOT LIKE 'rocprof_rs%' AND m.name != 'pc_samples' \
         AND (m.name, c.name) != ('processes', 'rank') ORDER BY m.name, c.cid"]);
    let ours = Vec::from_iter(rows.as_array().unwrap().iter().map(|row| row[0].as_str().unwrap()));
    let schema = fs::read_to_string(path).unwrap();
    let by_table = |mut lines: Vec<&str>| {
        lines.sort_by_key(|line| line.split('\t').nth(1));
        Vec::from_iter(lines.into_iter().map(String::from))
    };
    let (ours, theirs) = (by_table(ours), by_table(schema.lines().skip(1).collect()));
    ours.iter().zip(&theirs).for_each(|(ours, theirs)| assert_eq!(ours, theirs));
    assert_eq!(ours.len(), theirs.len());
}
