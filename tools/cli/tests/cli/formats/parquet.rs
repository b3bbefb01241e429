//! The dataset: its tables, and how its parts come and go.

use std::fs::{self, File};

use parquet::basic::Encoding;
use parquet::file::reader::{FileReader, SerializedFileReader};
use rocprof_recording::{Activity, Field, Meaning, OtherEvent, Process};
use rocprof_schema::{CollectiveOperation, Domain, kinds};
use serde_json::json;

use super::Job;
use super::fixture::{
    GEMM, GPU, HOUR, activity, at, call, dispatch, everything, process, recording,
};
use crate::ranks::parts;

#[test]
fn each_kind_has_a_table_of_typed_columns() {
    let job = Job::new(&[everything(&process())]);
    job.convert("-f parquet");
    let tables = "allocations calls collectives copies counters gpus kernels processes ranges samples scratch";
    assert_eq!(job.outputs().join(" "), tables);
    for (table, columns, expected) in [
        (
            "kernels",
            "name role gpu start_ns duration_ns correlation stream grid_x workgroup_y vgprs graph",
            json!([
                [GEMM, "compute", 2, at(1000), 3000, 21, 12, 1024, 2, 8, null],
                ["fill", "compute", 2, at(4000), 1000, 23, 0, 1024, 2, 8, null]
            ]),
        ),
        (
            "calls",
            "name api ancestor result arguments",
            json!([
                ["hsa_signal_store", "HSA_API", 21, null, null],
                ["hipLaunchKernel", "HIP_API", 0, 3, r#"{"stream":"0x10"}"#],
                ["hipLaunchKernel", "HIP_API", 0, null, null],
                ["hipMemcpy", "HIP_API", 0, null, null],
            ]),
        ),
        (
            "copies",
            "gpu bytes source_gpu destination_gpu duration_ns",
            json!([[2, 4096, null, 2, 2000]]),
        ),
        (
            "ranges",
            "name kind duration_ns",
            json!([["here", "mark", 0], ["forward", "thread", 450]]),
        ),
        (
            "counters",
            "name value kernel dispatch",
            json!([["SQ_WAVES", 41.0, GEMM, 1], ["Busy", 0.25, GEMM, 1]]),
        ),
        (
            "samples",
            "code_offset exec_mask issued wave_count",
            json!([[0x40, -1, null, null], [0x48, -1, false, 9]]),
        ),
        ("allocations", "gpu address bytes", json!([[2, 0x2000, 8192], [null, 0x2000, 0]])),
        ("scratch", "queue bytes", json!([[11, 256]])),
        ("gpus", "gpu name product", json!([[2, "gfx942", "Test GPU"]])),
        ("collectives", "name", json!([])),
        (
            "processes",
            "host pid world_size realtime_offset_ns cut_short schema_version",
            json!([["a", 100, null, 998 * HOUR, false, 1]]),
        ),
    ] {
        assert_eq!(job.parquet(table, columns), expected, "{table}");
    }
    let kernels =
        SerializedFileReader::new(File::open(&parts(&job.path("kernels"))[0]).unwrap()).unwrap();
    let name = kernels.metadata().row_group(0).column(1);
    assert!(
        name.column_path().string() == "name"
            && name.encodings().any(|it| it == Encoding::RLE_DICTIONARY)
    );
}

#[test]
fn a_part_is_the_same_alone_and_replaces_only_itself() {
    let job = Job::new(&[0, 1].map(|rank| everything(&Process { rank: Some(rank), ..process() })));
    let bytes =
        |table| Vec::from_iter(parts(&job.path(table)).iter().map(|it| fs::read(it).unwrap()));
    job.convert("-f parquet");
    let together = bytes("kernels");
    assert!(parts(&job.path("kernels"))[1].parent().unwrap().ends_with("kernels/rank=1"));
    job.run("in/1.rprec -f parquet").success();
    assert!(together.len() == 2 && together == bytes("kernels"));

    let one_call = recording(&Process { rank: Some(1), ..process() }, |writer| {
        writer.push(&call(7, 1, 0, 10))
    });
    fs::write(job.path("in/1.rprec"), one_call).unwrap();
    job.run("in/1.rprec -f parquet").success();
    assert!(together[0] == bytes("kernels")[0]);
    let counts = ["kernels", "calls", "samples"]
        .map(|table| job.parquet(table, "process").as_array().unwrap().len());
    assert_eq!(counts, [2, 5, 2]);
}

#[test]
fn a_part_that_cannot_be_written_whole_is_not_counted_and_leaves_no_scraps() {
    let job = Job::new(&[everything(&process())]);
    fs::write(job.path("samples"), "in the way").unwrap();
    let refused = job.run("in -f parquet");
    assert!(!refused.status.success() && refused.stderr.contains("samples/rank=0"), "{refused}");
    assert!(!job.outputs().iter().any(|name| name == "processes" || name.ends_with(".partial")));
}

#[test]
fn a_collective_has_its_kernels_times_and_the_first_of_a_group_stands_for_it() {
    use CollectiveOperation::{AllGather, AllReduce, Send};
    let job = Job::new(&[recording(&process(), |writer| {
        let asked = [
            (Send, 7, [1, 3]),
            (AllGather, 20, [1, 3]),
            (AllReduce, 300, [1, 3]),
            (AllReduce, 4, [4, 4]),
            (AllReduce, 5, [0, 0]),
        ];
        for (sequence, (operation, bytes, [first, last])) in (0..).zip(asked) {
            let values = [
                ("bytes", bytes),
                ("communicator", 9),
                ("sequence", sequence),
                ("first_dispatch_id", first),
                ("last_dispatch_id", last),
            ];
            let fields = values
                .map(|(name, value)| Field {
                    name: name.as_bytes(),
                    meaning: Meaning::Unsigned,
                    value,
                })
                .into();
            let (kind, operation) = (Domain::Collective.buffer_kind() as u16, operation as u16);
            writer.push(&OtherEvent {
                kind,
                operation,
                activity: activity(sequence, 0, 10),
                fields,
                ..OtherEvent::default()
            });
        }
        [3, 1, 2, 5]
            .into_iter()
            .for_each(|id| writer.push(&dispatch(id, 4, activity(1, 100 * id, 100 * id + 50))));
        let fields = vec![Field { name: b"agent_id", meaning: Meaning::Agent, value: GPU }];
        let kind = kinds::HIP_GRAPH.buffer.unwrap() as u16;
        writer.push(&OtherEvent {
            kind,
            activity: Activity::default(),
            fields,
            ..OtherEvent::default()
        });
    })]);
    job.convert("-f parquet");
    let expected = json!([
        ["AllReduce", 5, null, null, null],
        ["Send", 7, at(100), 250, null],
        ["AllGather", 20, at(100), 250, 320],
        ["AllReduce", 300, at(100), 250, null],
        ["AllReduce", 4, null, null, null],
    ]);
    assert_eq!(
        job.parquet("collectives", "name bytes gpu_start_ns gpu_duration_ns launch_bytes"),
        expected
    );
    assert_eq!(job.parquet("hip_graph", "gpu"), json!([[2]]));
}
