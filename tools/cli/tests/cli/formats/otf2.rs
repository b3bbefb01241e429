//! OTF2, as the `otf2` package reads it.

use serde_json::{Value, json};

use super::Job;
use super::fixture::{GEMM, activity, at, call, dispatch, everything, process, recording};

/// The regions of the locations whose names begin with `name`.
fn regions(locations: &Value, name: &str) -> Vec<Value> {
    let named =
        locations.as_array().unwrap().iter().filter(|it| it[1].as_str().unwrap().starts_with(name));
    named.map(|location| location[2].clone()).collect()
}

#[test]
fn calls_nest_on_their_thread_and_kernels_are_on_their_queue() {
    let job = Job::new(&[everything(&process())]);
    job.convert("-f otf2");
    let locations = job.otf2();
    let on_thread = json!([
        ["forward", 0, at(50), 450],
        ["hipLaunchKernel", 1, at(100), 100],
        ["hsa_signal_store", 2, at(120), 10],
        ["hipLaunchKernel", 1, at(300), 50],
        ["hipMemcpy", 1, at(400), 70],
    ]);
    assert_eq!(regions(&locations, "worker"), [on_thread], "{locations}");
    assert_eq!(
        regions(&locations, "Queue"),
        [json!([[GEMM, 0, at(1000), 3000], ["fill", 0, at(4000), 1000]])]
    );
    assert_eq!(
        regions(&locations, "Copies"),
        [json!([["MEMORY_COPY_HOST_TO_DEVICE", 0, at(6000), 2000]])]
    );
}

#[test]
fn what_overlaps_goes_to_another_location_and_many_chunks_lose_nothing() {
    const CALLS: u64 = 40_000;
    let job = Job::new(&[recording(&process(), |writer| {
        (0..CALLS)
            .rev()
            .for_each(|number| writer.push(&call(7, number + 1, 2 * number, 2 * number + 1)));
        for (id, start) in [(1, 0), (2, 50), (3, 100)] {
            writer.push(&dispatch(id, 4, activity(id, start, start + 100)));
        }
    })]);
    job.convert("-f otf2");
    let locations = job.otf2();
    let lanes = [
        json!([["fill", 0, at(0), 100], ["fill", 0, at(100), 100]]),
        json!([["fill", 0, at(50), 100]]),
    ];
    assert_eq!(regions(&locations, "Queue"), lanes);
    let calls = (0..CALLS).map(|number| json!(["hipLaunchKernel", 0, at(2 * number), 1]));
    assert!(regions(&locations, "Thread") == [Value::from_iter(calls)]);
}
