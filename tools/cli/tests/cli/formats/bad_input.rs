//! Recordings that are cut, damaged or absurd, and flags that cannot be honoured.

use std::fs;

use proptest::prelude::*;
use rocprof_recording::{Activity, ApiCall, Dispatch, Kernel, Loss, Notice};
use serde_json::json;

use super::fixture::{activity, call, counters, dispatch, everything, process, recording};
use super::{ALL_FORMATS, Job};

#[test]
fn a_cut_recording_gives_its_events_and_says_that_it_was_cut() {
    let whole = everything(&process());
    let cut = whole.windows(7).position(|bytes| bytes == b"fill.kd").unwrap();
    let job = Job::new(&[whole[..cut].to_vec(), whole[..5].to_vec()]);
    let summary = job.convert(ALL_FORMATS);
    assert!(summary.contains("train (pid 100 on a) was cut short"), "{summary}");
    assert!(summary.contains("1.rprec was cut before its first record"), "{summary}");
    let [kernels, cut] = job.csv([("kernel_trace", "Kernel_Name"), ("process_info", "Cut_Short")]);
    assert_eq!([&kernels[1], &cut], [&json!(["unknown_kernel_4"]), &json!([[1]])]);
    assert_eq!(job.json()[0]["metadata"]["rocprof_rs"]["cut_short"], true);
    let [counts] = job.sql(["SELECT (SELECT count(*) FROM kernels), \
        (SELECT count(*) FROM regions), (SELECT count(*) FROM counters_collection)"]);
    assert_eq!(counts, json!([[2, 5, 2]]));
}

#[test]
fn damage_losses_and_notices_are_reported() {
    let mut bytes = recording(&process(), |writer| {
        writer.push(&call(7, 1, 0, 10));
        for count in [1000, 234] {
            writer.push(&Loss { what: "samples".into(), count, why: "too many".into() });
        }
        writer.push(&Notice { message: "Counters are off.".into() });
    });
    let offset = bytes.len();
    bytes.extend(b"\x20\x01\0\0x");
    let job = Job::new(&[bytes]);
    let summary = job.convert("-f json --summary=false");
    for expected in [
        &format!("0.rprec is damaged at byte {offset};"),
        "warning: 1,234 samples were lost: too many.",
        "warning: Counters are off.",
    ] {
        assert!(summary.contains(expected), "{summary}");
    }
    assert!(!summary.contains("hipLaunchKernel"), "{summary}");
    assert_eq!(job.json()[0]["metadata"]["rocprof_rs"]["losses"][0]["count"], 1234);
}

#[test]
fn refusals_name_the_cause_and_keep_earlier_output() {
    let job = Job::new(&[everything(&process())]);
    job.convert("");
    let earlier = fs::read(job.path("out_results.db")).unwrap();
    fs::create_dir(job.path("in/empty")).unwrap();
    fs::write(job.path("in/later.bin"), b"RPREC\r\n\0\x02\0\0\0").unwrap();
    for (arguments, expected) in [
        ("in in/later.bin", "later.bin: this recording has layout version 2 and only version 1"),
        ("in absent.rprec", "cannot read absent.rprec"),
        ("in/empty", "holds no recording"),
        ("in out_results.db", "out_results.db: this is not a rocprof-rs recording"),
        ("in -f xml", "csv, json, pftrace, rocpd"),
        ("in --summary-groups (", "not a valid pattern"),
        ("in --summary-output-file a/b", "a name, not a path"),
        ("in -d out_results.db", "cannot create the folder"),
    ] {
        let refused = job.run(&format!("{arguments} -o out"));
        assert!(!refused.status.success() && refused.stderr.contains(expected), "{refused}");
    }
    assert_eq!(job.outputs(), ["out_results.db"]);
    assert!(fs::read(job.path("out_results.db")).unwrap() == earlier);
}

#[test]
fn extreme_numbers_are_written_not_crashed_on() {
    let max = u64::MAX;
    let job = Job::new(&[recording(&process(), |writer| {
        writer.push(&Kernel { id: max, name: "last".into(), ..Kernel::default() });
        for (start, end) in [(0, max), (0, max), (max, 0)] {
            let activity = Activity { start, end, correlation: max, ..activity(0, 0, 0) };
            let grid = [u32::MAX; 3];
            let huge =
                Dispatch { grid, agent: max, lds_size: u32::MAX, ..dispatch(max, max, activity) };
            writer.push(&huge);
            writer.push(&counters(huge, f64::NAN));
            writer.push(&ApiCall { operation: u16::MAX, start, end, ..call(7, max, 0, 0) });
        }
    })]);
    job.convert(&format!("{ALL_FORMATS} -S -f parquet"));
    let tool = &job.json()[0];
    assert_eq!(
        tool["callback_records"]["counter_collection"][0]["records"][0]["value"],
        json!(null)
    );
    assert_eq!(job.sql(["SELECT name, count(*) FROM kernels"]), [json!([["last", 3]])]);
}

proptest! {
    #![proptest_config(rocprof_testkit::seeded!(24))]

    #[test]
    fn changed_bytes_never_stop_a_conversion(
        changes in prop::collection::vec((200_usize.., any::<u8>()), 1..12),
    ) {
        let mut bytes = everything(&process());
        let span = bytes.len() - 200;
        changes.into_iter().for_each(|(at, byte)| bytes[200 + at % span] = byte);
        Job::new(&[bytes]).convert(&format!("{ALL_FORMATS} -S -f parquet"));
    }
}
