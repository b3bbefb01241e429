//! The terminal, the page, and inputs that we have written for others.

use std::fs;
use std::path::Path;
use std::process::Command;

use rocprof_testkit::{is_rerun, run, shared, target_dir, tools_dir, utility};
use serde_json::{Value, json};

use super::{lasting, machine, texts};
use crate::session::{Session, assert_says, program};

const HOSTILE: &str =
    "</script><img src=x onerror=injected=1><a href=http://localhost/>&amp;\x1b[31m漢字";

/// What a browser makes of a page. Its screenshots are left in `target/screenshots`.
fn browse(page: &Path, name: &str) -> Value {
    let folder = target_dir().join("screenshots").join(name);
    fs::create_dir_all(&folder).unwrap();
    let mut node = Command::new(utility("node"));
    node.env("NODE_PATH", tools_dir().join("web/node_modules"))
        .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/report/browse.js"));
    let seen: Value = serde_json::from_str(
        &run(node.args([&tools_dir().join("browser/browser"), page, &folder])).success().stdout,
    )
    .unwrap();
    assert_eq!([&seen["errors"], &seen["requests"]], [&json!([]); 2]);
    assert_eq!(
        (&seen["overflows"], &seen["is_injected"]),
        (&json!([false, false, false]), &json!(false))
    );
    assert_ne!(seen["backgrounds"][0], seen["backgrounds"][1]);
    assert_eq!(seen["zoom"], 2);
    seen
}

#[test]
fn the_page_works_offline_by_keyboard_and_names_stay_text() {
    let session = Session::new();
    let flags = "--backtrace -r --pc-sampling-interval 1000";
    let Some(mut command) = session.recorder(machine(4000), flags, "run").filter(|_| !is_rerun())
    else {
        return;
    };
    let script = r#""$0" gpu-idle && "$1" "push=$2" reduce=1 pop"#;
    run(command
        .args(["sh", "-c", script])
        .args([program("problems.hip"), program("scripted.hip")])
        .arg(HOSTILE))
    .success();
    session.report("run -f html -o page.html");
    let seen = browse(&session.path("page.html"), "training");
    assert_says(
        &seen["text"].to_string(),
        &[
            "virtual",
            "gpu-idle",
            "<img src=x onerror=injected=",
            "problems.hip:",
            "samples",
            "out[global_id()] = 1",
        ],
    );
    assert_eq!((&seen["by_count"], &seen["rows"]), (&json!("layer"), &json!([4, 2])));
}

#[test]
fn the_page_has_the_roofline_of_real_counters() {
    let Some(workload) = shared("data/analysis/mixbench-mi200/inputs").filter(|_| !is_rerun())
    else {
        return;
    };
    let session = Session::new();
    run(session.plain("report -f html -o mixbench").arg(workload)).success();
    let seen = browse(&session.path("mixbench_report.html"), "mixbench");
    let text = seen["text"].to_string();
    assert!(
        text.contains("are measured")
            && text.contains("compute-bound")
            && !text.contains("virtual"),
        "{text}"
    );
    assert!(seen["charts"].as_u64().unwrap() >= 4);
}

#[test]
fn both_summaries_fit_80_columns_and_tell_gpus_apart() {
    let session = Session::new();
    let Some(mut command) = session.recorder(machine(1).kernel("*axpy*", lasting(50)), "-r", "run")
    else {
        return;
    };
    let steps = [
        "push=".to_owned() + &HOSTILE.repeat(3),
        "axpy=9".into(),
        "device=1".into(),
        "spill=2".into(),
        "copy=1048576".into(),
        "pop".into(),
    ];
    let summary = run(command.arg(program("scripted.hip")).args(steps)).success().stderr;
    for text in [summary, session.report("run")] {
        assert_says(&text, &["  GPU 0\n", "  GPU 1\n", "axpy<float>"]);
        let width = |line: &str| {
            line.chars().map(|it| if "漢字".contains(it) { 2 } else { 1 }).sum::<usize>()
        };
        assert!(text.lines().all(|line| width(line) <= 80) && !text.contains('\x1b'), "{text}");
    }
}

#[test]
fn a_database_and_csv_files_say_what_their_recording_does() {
    let session = Session::new();
    let Some(_) = session.record("-r --api-arguments", "failed-call") else { return };
    run(&mut session.plain("convert run -d database")).success();
    let own = session.analysis("run");
    for (input, has_results) in [("database", true), ("run/out_kernel_trace.csv", false)] {
        let other = session.analysis(input);
        for key in ["compute_ns", "copy_ns", "idle_ns", "idle_by_cause_ns", "model"] {
            assert_eq!(own["gpus"][0][key], other["gpus"][0][key], "{key} of {input}");
        }
        assert_eq!(
            [&own["kernels"], &own["ranges"], &own["calls"]],
            [&other["kernels"], &other["ranges"], &other["calls"]],
            "{input}"
        );
        assert_eq!(texts(&other["findings"], "id").contains(&"failed-call"), has_results);
    }
}

#[test]
fn a_run_writes_the_page_itself() {
    let session = Session::new();
    let finished =
        run(session.on_gpu("-f html -o out --").arg(program("scripted.hip")).arg("reduce=2"))
            .success();
    assert_says(&finished.stderr, &["out_report.html"]);
    assert_eq!(session.files(""), ["out_recording.rprec", "out_report.html"]);
}

#[test]
fn bad_input_is_named() {
    let session = Session::new();
    fs::create_dir(session.path("empty")).unwrap();
    for (name, bytes, reason) in [
        ("notes.txt", "hello", "it is no recording"),
        ("other.json", "{\"a\": 1}", "no traceEvents"),
        ("cut.json", "{\"traceEvents\": [{\"ph\":", "no PyTorch trace"),
        ("a.db", "SQLite format 3", "no rocpd database"),
        ("pmc_perf.csv", "Kernel_Name\na", "sysinfo.csv"),
        ("a_kernel_trace.csv", "Kernel_Name,Start_Timestamp\na,b\n", "line 2: Start_Timestamp"),
        ("empty", "", "holds no recording"),
        ("absent", "", "No such file"),
    ] {
        (!bytes.is_empty()).then(|| fs::write(session.path(name), bytes).unwrap());
        let finished = run(&mut session.plain(&format!("report {name}")));
        assert_eq!(finished.status.code(), Some(1), "{finished}");
        assert_says(&finished.stderr, &[name, reason]);
    }
}
