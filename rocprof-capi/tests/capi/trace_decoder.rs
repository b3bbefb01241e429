//! The thread trace decoder through the C interface, on captures from real GPUs.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use rocprof_att_captures::{Capture, assemble, captures};
use rocprof_testkit::{Finished, run};
use serde_json::Value;

use crate::support::source;

/// A code object's id, load address and image.
type Loaded = (u64, u64, Vec<u8>);

fn scenario(name: &str, stream: &[u8], code: Option<Loaded>) -> Finished {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(source("trace_decoder").compile());
    fs::write(folder.path().join("stream"), stream).unwrap();
    command.arg(name).env("TEST_STREAM", folder.path().join("stream"));
    if let Some((id, address, image)) = code {
        fs::write(folder.path().join("code"), image).unwrap();
        command.env("TEST_CODE", folder.path().join("code"));
        command.env("TEST_CODE_ID", id.to_string()).env("TEST_CODE_ADDRESS", address.to_string());
    }
    run(&mut command).success()
}

fn code_of(capture: &Capture, image: Vec<u8>) -> Option<Loaded> {
    let loaded = &capture.json::<Value>("capture.json")["code_objects"][0];
    Some((loaded["id"].as_u64().unwrap_or(1), loaded["load_address"].as_u64().unwrap(), image))
}

/// The numbers on each line that starts with `kind`.
fn rows(output: &Finished, kind: &str) -> Vec<Vec<u64>> {
    let lines = output.stdout.lines().filter_map(|line| line.strip_prefix(kind));
    lines.map(|line| line.split_whitespace().map(|n| n.parse().unwrap()).collect()).collect()
}

fn table(rows: &Value, columns: std::ops::Range<usize>) -> Vec<Vec<u64>> {
    let row = |row: &Value| columns.clone().map(|column| row[column].as_u64().unwrap()).collect();
    rows.as_array().unwrap().iter().map(row).collect()
}

#[test]
fn records_add_up_to_what_amds_decoder_gave() {
    for capture in captures("fill_buffer") {
        let output =
            scenario("print", &capture.streams[&0], code_of(&capture, capture.code_object()));
        assert!(output.stdout.starts_with("gfx 9\nwave 1 "));
        assert_eq!((rows(&output, "wave").len(), rows(&output, "info").len()), (4, 0));
        let occupancy: Value = capture.json("expected/occupancy.json");
        assert_eq!(rows(&output, "occupancy"), table(&occupancy["0"], 0..5));

        let mut sums = BTreeMap::<_, [u64; 3]>::new();
        for row in rows(&output, "instruction") {
            let [hits, latency, stall] = sums.entry([row[0], row[1]]).or_default();
            (*hits, *latency, *stall) = (*hits + 1, *latency + row[5], *stall + row[4]);
        }
        let sums: Vec<_> = sums.iter().map(|(pc, sums)| [&pc[..], sums].concat()).collect();
        let mut expected = table(&capture.json::<Value>("expected/code.json")["code"], 4..9);
        expected.retain(|row| row[2] > 0);
        assert_eq!(sums, expected);
    }
}

#[test]
fn counters_arrive_and_gaps_are_announced() {
    for capture in captures("perfcounters") {
        let stream = &capture.streams[&0];
        let output = scenario("print", stream, None);
        let expected: Value = capture.json("expected/perfcounters.json");
        assert_eq!(rows(&output, "counters"), table(&expected["0"]["data"], 0..7));
        assert!(rows(&output, "instruction").iter().all(|row| row[..2] == [0, 0]));
        assert_eq!(rows(&output, "info"), [[2]], "stitching is incomplete");

        let output = scenario("print", &stream[..(stream.len() / 2) | 1], None);
        assert!(rows(&output, "info").contains(&vec![1]), "data is lost");
    }
}

#[test]
fn the_load_address_places_a_stream_without_markers() {
    for capture in captures("gfx1201/tinygrad_empty") {
        let address = capture.listing.keys().next().unwrap().address;
        let code = code_of(&capture, assemble("gfx1201", "empty", address, "s_endpgm"));
        let streams = capture.streams.values();
        let outputs: Vec<_> =
            streams.map(|stream| scenario("print", stream, code.clone())).collect();
        assert!(outputs.iter().all(|output| output.stdout.starts_with("gfx 12\n")));
        let executed: Vec<_> =
            outputs.iter().flat_map(|output| rows(output, "instruction")).collect();
        assert_eq!(executed.iter().map(|row| [row[0], row[1]]).collect::<Vec<_>>(), [[1, address]]);
    }
}

#[test]
fn threads_share_a_decoder_and_may_destroy_it_meanwhile() {
    for capture in captures("fill_buffer") {
        let output =
            scenario("threads", &capture.streams[&0], code_of(&capture, capture.code_object()));
        let hits: u64 = capture.totals().instructions().values().map(|cost| cost.hits).sum();
        assert_eq!(rows(&output, "addresses"), [[hits]; 3]);
    }
}

#[test]
fn misuse_gets_a_status_and_a_reason() {
    let output = scenario("misuse", &[], Some((3, 0, assemble("gfx942", "f", 0x2000, "s_endpgm"))));
    assert_eq!(output.stdout, "");
    assert!(output.stderr.contains("cannot use code object 9: not an ELF"), "{}", output.stderr);
    assert!(output.stderr.contains("the trace is from gfx10"), "{}", output.stderr);
}
