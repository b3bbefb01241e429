//! `--from`, `--to` and `--range`.

use serde_json::{Value, json};

use super::Job;
use super::fixture::{activity, call, dispatch, marker, process, recording};
use crate::session::assert_says;

/// Each step launches a kernel that runs after the step has ended.
fn steps() -> Job {
    Job::new(&[recording(&process(), |writer| {
        for (id, name) in [(1, "warm up"), (2, "step"), (3, "other"), (4, "step")] {
            let start = id * 10_000;
            writer.push(&call(7, id, start + 100, start + 200));
            writer.push(&marker(name.as_bytes(), 10 + id, start, start + 1000));
            writer.push(&dispatch(id, 4, activity(id, start + 5000, start + 6000)));
        }
    })])
}

fn ids(flags: &str) -> [Value; 2] {
    let job = steps();
    job.convert(&format!("-f csv {flags}"));
    let [calls, kernels] =
        job.csv([("hip_api_trace", "Correlation_Id"), ("kernel_trace", "Correlation_Id")]);
    [calls, kernels].map(|rows| {
        rows.as_array()
            .unwrap()
            .iter()
            .map(|row| row[0].to_string().trim_matches('"').parse::<u64>().unwrap())
            .collect()
    })
}

#[test]
fn a_window_keeps_what_overlaps_it() {
    assert_eq!(ids("--from 15500ns --to 30150ns"), [json!([2, 3]), json!([1, 2])]);
    assert_eq!(ids("--from -11us"), [json!([4]), json!([3, 4])]);
    assert_eq!(ids("--to -25us"), [json!([1, 2]), json!([1])]);
}

#[test]
fn a_range_keeps_what_was_launched_inside_it() {
    assert_eq!(ids("--range step"), [json!([2, 4]), json!([2, 4])]);
    assert_eq!(ids("--range step --from 30us"), [json!([4]), json!([4])]);
}

#[test]
fn a_window_that_is_empty_or_backwards_is_explained() {
    let job = steps();
    assert_says(&job.convert("--range absent"), &["no ROCTx range has that name"]);
    assert_says(&job.convert("--from 1h"), &["nothing happened within"]);
    assert_says(&job.run("in --from 2s --to 1s").stderr, &["--from comes after --to"]);
    assert_says(&job.run("in --from 2").stderr, &["with its unit"]);
}
