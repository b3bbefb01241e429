//! What a real HIP program leaves in the files, when its text or its clocks are awkward.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::process::Command;

use rocprof_testkit::{run, skip};
use serde_json::json;

use super::Job;
use super::fixture::HOUR;
use crate::session::{Session, program};

/// Profiles `fleeting_name NAME`, started through `launcher`.
fn profile(launcher: &[&str], name: &[u8]) -> Job {
    let job = Job::new(&[]);
    let session = Session::new();
    let flags = "--hip-trace --kernel-trace --api-arguments -f json rocpd -d . -o out --";
    let mut command = session.on_gpu(flags);
    command.current_dir(job.path("")).args(launcher).arg(program("fleeting_name.hip"));
    run(command.arg(OsStr::from_bytes(name))).success();
    job
}

#[test]
fn a_string_that_is_gone_before_the_flush_is_kept() {
    let job = profile(&[], b"it's \"x\",\n\xff");
    let text = "it's \"x\",\n\u{fffd}";
    let tool = &job.json()[0];
    assert_eq!(tool["metadata"]["command"][1], text);
    let calls = tool["buffer_records"]["hip_api"].as_array().unwrap();
    assert_eq!(calls.iter().filter(|call| call["args"][2]["value"] == text).count(), 1);
    let [value] = job.sql(["SELECT arg_value FROM events_args JOIN regions USING (event_id) \
        WHERE name = 'hipModuleGetFunction' AND arg_position = 2"]);
    assert_eq!(value, json!([[text]]));
}

#[test]
fn after_a_suspend_a_kernel_still_follows_its_launch() {
    let suspended = ["unshare", "--time", "--boottime=3600", "--fork"];
    let allowed = Command::new(suspended[0]).args(&suspended[1..]).arg("true").output();
    if !allowed.is_ok_and(|output| output.status.success()) {
        return skip("this user cannot make a time namespace");
    }
    let [order, offset] = profile(&suspended, b"absent").sql([
        "SELECT launch.start < kernel.start, kernel.end < wait.end FROM kernels kernel \
         JOIN regions launch USING (stack_id), regions wait \
         WHERE kernel.name = 'empty' AND wait.name = 'hipDeviceSynchronize'",
        "SELECT json_extract(extdata, '$.monotonic_offset') FROM rocpd_info_process",
    ]);
    assert_eq!(order, json!([[1, 1]]));
    // The machine may have been suspended for real as well, and the clocks are not read at once.
    assert!(offset[0][0].as_i64().unwrap() < -(HOUR as i64) * 9 / 10, "{offset}");
}

#[test]
fn calls_and_kernels_name_their_streams() {
    let job = Job::new(&[]);
    let flags = "--hip-runtime-trace --kernel-trace --api-arguments -f json rocpd -d . -o out --";
    let mut command = Session::new().on_gpu(flags);
    command.current_dir(job.path("")).arg(program("scripted.hip"));
    // HIP may give the second stream the first one's address.
    run(command.args(["stream=first", "stream=second", "reduce=1"])).success();

    let [calls, kernels] = job.sql([
        "SELECT name, stream_name FROM stream_args JOIN regions USING (event_id) ORDER BY start",
        "SELECT stream, stream_id FROM kernels WHERE name = 'reduce' ORDER BY start",
    ]);
    let expected = json!([
        ["hipLaunchKernel", "first"],
        ["hipStreamSynchronize", "first"],
        ["hipLaunchKernel", "second"],
        ["hipStreamSynchronize", "second"],
        ["hipLaunchKernel", "Default Stream"],
    ]);
    assert_eq!(calls, expected);
    assert_eq!(kernels, json!([["first", 1], ["second", 2], ["Default Stream", 0]]));
    let tool = &job.json()[0];
    let calls = tool["buffer_records"]["hip_api"].as_array().unwrap();
    assert_eq!(calls.iter().filter(|call| call["stream_id"]["handle"] == 2).count(), 2);
}
