//! Kinds that have no record of their own reach every format, with no code of their own.

use rocprof_recording::{Field, Meaning, OtherEvent};
use serde_json::json;

use super::fixture::{GPU, activity, at, process, recording};
use super::{ALL_FORMATS, Job};

const RCCL_CALL: u16 = 14;
const PAGE_FAULT: u16 = 25;
const FAULT_NAME: &str = "ROCPROFILER_KFD_EVENT_PAGE_FAULT_START_READ_FAULT";

fn event(kind: u16, start: u64, fields: Vec<Field<'static>>) -> OtherEvent<'static> {
    let activity = activity(start, start, start + 5);
    OtherEvent { kind, operation: 1, activity, fields, ..OtherEvent::default() }
}

#[test]
fn a_call_and_an_event_are_in_every_format_and_an_unknown_kind_is_counted() {
    let field =
        |name: &'static str, meaning, value| Field { name: name.as_bytes(), meaning, value };
    let fields = vec![
        field("agent_id", Meaning::Agent, GPU),
        field("address", Meaning::Address, 0xabc),
        field("error_code", Meaning::Signed, -3_i64 as u64),
    ];
    let job = Job::new(&[recording(&process(), |writer| {
        writer.push(&event(RCCL_CALL, 10, vec![]));
        writer.push(&event(PAGE_FAULT, 20, fields));
        writer.push(&event(u16::MAX, 30, vec![]));
    })]);
    let summary = job.convert(ALL_FORMATS);
    assert!(summary.contains("only a later rocprof-rs can read them"), "{summary}");

    let address = "0x0000000000000abc";
    let [calls, faults, lost] = job.csv([
        ("rccl_api_trace", "Domain Function Correlation_Id"),
        ("kfd_event_page_fault_trace", "Operation Agent_Id Address Error_Code"),
        ("process_info", "Lost"),
    ]);
    assert_eq!(calls, json!([["RCCL_API", "ncclAllReduce", 10]]));
    assert_eq!(faults, json!([[FAULT_NAME, "Agent 3", address, -3]]));
    assert_eq!(lost, json!([[1]]));

    let records = &job.json()[0]["buffer_records"];
    assert_eq!(records["rccl_api"][0]["start_timestamp"], at(10));
    let fault = &records["kfd_event_page_fault"][0];
    assert_eq!((&fault["error_code"], &fault["agent_id"]["handle"]), (&json!(-3), &json!(GPU)));

    let both = json!([["ncclAllReduce", 5], [FAULT_NAME, 5]]);
    let [regions, values] = job.sql([
        "SELECT name, duration FROM regions ORDER BY start",
        "SELECT value FROM rocpd_arg ORDER BY position",
    ]);
    assert_eq!((&regions, values), (&both, json!([["Agent 3"], [address], ["-3"]])));
    let [slices, code] = job.perfetto([
        "SELECT name, dur FROM slice WHERE category != 'rocprof-rs' ORDER BY ts",
        "SELECT int_value FROM args WHERE key = 'debug.error_code'",
    ]);
    assert_eq!((slices, code), (both, json!([[-3]])));
}
