//! Whatever a program calls things, every format holds it as text.

use rocprof_recording::{ApiCall, Argument, CallDetails, Kernel, Process};
use serde_json::{Value, json};

use super::fixture::{activity, call, dispatch, marker, process, recording};
use super::{ALL_FORMATS, Job};

/// What the program said, what comes out, and whether CSV puts an apostrophe before that.
const TEXTS: [(&[u8], &str, bool); 10] = [
    (b"say \"hi\", it's me", "say \"hi\", it's me", false),
    (b"two\nlines\r\n", "two\nlines\r\n", false),
    (b"'); DROP TABLE rocpd_string; --", "'); DROP TABLE rocpd_string; --", false),
    (b"back\\slash\\\" {} %s _UUID", "back\\slash\\\" {} %s _UUID", false),
    (b"\x1b[2Jclear \xe2\x82\xac", "\x1b[2Jclear €", false),
    (b"bad \xff\xfe bytes", "bad \u{fffd}\u{fffd} bytes", false),
    (b"1e5", "1e5", false),
    (b"=cmd|' /c calc'!A0", "=cmd|' /c calc'!A0", true),
    (b"@SUM(1)", "@SUM(1)", true),
    (b"'-1", "'-1", true),
];

#[test]
fn text_stays_text_in_every_format() {
    let shown = TEXTS.map(|(_, text, _)| text);
    let process = Process { command: shown.map(String::from).into(), ..process() };
    let job = Job::new(&[recording(&process, |writer| {
        for (id, (bytes, text, _)) in (10..).zip(TEXTS) {
            let (start, end) = (id * 100, id * 100 + 50 - id);
            let arguments = vec![Argument { type_name: b"char*", name: b"name", value: bytes }];
            let details = Some(CallDetails { arguments, ..CallDetails::default() });
            writer.push(&ApiCall { details, ..call(7, id, start, end) });
            writer.push(&marker(bytes, 100 + id, start, end));
            writer.push(&Kernel { id, name: text.into(), ..Kernel::default() });
            writer.push(&dispatch(id, id, activity(id, start, end)));
        }
    })]);
    let summary = job.convert(&format!("{ALL_FORMATS} -S -f parquet"));
    assert!(
        summary.contains("two\\nlines\\r\\n") && !summary.contains(['\x1b', '\r']),
        "{summary}"
    );

    let column = json!(shown.map(|text| [text]));
    let command = json!([[shown.join(" ")]]);
    let guard = |(_, text, guarded)| [format!("{}{text}", if guarded { "'" } else { "" })];
    let guarded = json!(TEXTS.map(guard));
    let csv = job.csv([
        ("marker_api_trace", "Function"),
        ("kernel_trace", "Kernel_Name"),
        ("kernel_stats", "Name"),
        ("process_info", "Command"),
    ]);
    assert_eq!(csv.each_ref(), [&guarded, &guarded, &guarded, &command]);

    let expected = [&column, &column, &column, &command];
    let sql = job.sql([
        "SELECT name FROM regions WHERE category LIKE 'MARKER%' ORDER BY start",
        "SELECT name FROM kernels ORDER BY start",
        "SELECT value FROM region_args ORDER BY id",
        "SELECT command FROM processes",
    ]);
    assert_eq!(sql.each_ref(), expected);

    let parquet = [("ranges", "name"), ("kernels", "name"), ("processes", "command")]
        .map(|(table, column)| job.parquet(table, column));
    assert_eq!(parquet.each_ref(), [&column, &column, &command]);

    let perfetto = job.perfetto([
        "SELECT name FROM slice WHERE category = 'marker_api' ORDER BY ts",
        "SELECT name FROM slice WHERE category = 'kernel_dispatch' ORDER BY ts",
        "SELECT extract_arg(arg_set_id, 'debug.name') FROM slice WHERE category = 'hip_api'",
        "SELECT extract_arg(arg_set_id, 'debug.command') FROM slice WHERE category = 'rocprof-rs'",
    ]);
    assert_eq!(perfetto.each_ref(), expected);

    let tool = &job.json()[0];
    let pick = |list: &Value, skip, pointer| {
        let items = list.as_array().unwrap()[skip..].iter();
        Value::from_iter(items.map(|item| json!([item.pointer(pointer)])))
    };
    assert_eq!(pick(&tool["strings"]["marker_api"], 0, "/value"), column);
    assert_eq!(pick(&tool["kernel_symbols"], 10, "/formatted_kernel_name"), column);
    assert_eq!(pick(&tool["buffer_records"]["hip_api"], 0, "/args/0/value"), column);
    assert_eq!(tool["metadata"]["command"], json!(shown));
}
