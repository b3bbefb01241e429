//! `report`, DuckDB and Spark give the same answers. `cargo xtask stacks` installs the engines, and runs this.

use std::time::Duration;

use rocprof_testkit::{ENGINES_VARIABLE, run, run_within, skip};
use serde_json::{Value, json};

use super::launcher::eight_ranks;
use super::{damaged_job, report, rows};
use crate::session::{Session, assert_says};
use rocprof_testkit::engines::{duckdb, script, spark};

/// Those keys of each row. A key may be a path, and rates are rounded.
fn pick(rows: &Value, keys: &str) -> Vec<Value> {
    let cell = |row: &Value, key: &str| match row
        .pointer(&format!("/{key}"))
        .unwrap_or_else(|| panic!("{key}: {row}"))
    {
        rate if rate.is_f64() => format!("{:.6e}", rate.as_f64().unwrap()).into(),
        other => other.clone(),
    };
    rows.as_array()
        .unwrap()
        .iter()
        .map(|row| keys.split(' ').map(|key| cell(row, key)).collect())
        .collect()
}

#[track_caller]
fn assert_agree(report: &Value, answers: &Value) {
    let split = "rank host gpu total_ns compute_ns communication_ns copy_ns idle_ns";
    assert_eq!(pick(&answers["time_split"], split), pick(&report["gpus"], split));
    for (table, more) in [("time", 3), ("kernels", 3), ("ranges", 2)] {
        let keys = |outlier: [&str; 3]| {
            format!("name ranks min_ns median_ns max_ns {}", outlier[..more].join(" "))
        };
        assert_eq!(
            pick(&answers[format!("{table}_across_ranks")], &keys(["outlier", "host", "gpu"])),
            pick(&report["job"][table], &keys(["outlier/rank", "outlier/host", "outlier/gpu"]))
        );
    }
    let kinds = "name ranks bytes count latency_ns wait_ns bus_gb_per_s";
    assert_eq!(pick(&answers["collective_kinds"], kinds), pick(&report["collectives"], kinds));
    let late = "rank host gpu late_ns last_count collectives wait_ns";
    let mut stragglers = pick(&answers["stragglers"], late);
    stragglers.sort_by_key(|row| row[0].as_u64());
    assert_eq!(stragglers, pick(&report["gpus"], late));
    let clocks = "host realtime_offset_ns correction_ns error_ns collectives";
    assert!(
        report["job"]["hosts"] == 1
            || pick(&answers["clocks"], clocks) == pick(&report["clocks"], clocks),
        "{}",
        answers["clocks"]
    );
}

#[test]
fn report_duckdb_and_spark_agree() {
    if std::env::var_os(ENGINES_VARIABLE).is_none() {
        return skip("`cargo xtask stacks` installs DuckDB and Spark, and runs it");
    }
    let (real, damaged) = (Session::new(), damaged_job());
    eight_ranks(&real);
    run(&mut damaged.plain("convert in -f parquet -d results")).success();
    let datasets = [&real, &damaged].map(|session| session.path("results"));
    let mut cluster = spark(&[&datasets[0], &datasets[1]]);
    // Optimizing takes longer than these jobs do.
    cluster.env("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    let on_spark = run_within(&mut cluster, Duration::from_secs(1200)).success().stdout;
    let on_spark = Vec::from_iter(
        on_spark.lines().map(|line| serde_json::from_str::<Value>(line).expect(line)),
    );
    let on_duckdb: [Value; 2] = datasets
        .each_ref()
        .map(|it| serde_json::from_str(&run(&mut duckdb(it)).success().stdout).unwrap());

    for (job, (report, late)) in
        [(report(&real, "results"), 5), (report(&damaged, "in"), 21)].into_iter().enumerate()
    {
        for answers in [&on_duckdb[job], &on_spark[job]] {
            assert_agree(&report, answers);
            assert_eq!(answers["stragglers"][0]["rank"], late);
        }
        for question in ["job", "incomplete_ranks", "step_times"] {
            assert_eq!(on_duckdb[job][question], on_spark[job][question]);
        }
    }
    assert_eq!(
        pick(&on_duckdb[0]["step_times"], "name ranks"),
        Vec::from_iter((0..12).map(|step| json!([format!("step {step}"), 8])))
    );
    let incomplete = pick(&on_duckdb[1]["incomplete_ranks"], "problem first_rank last_rank");
    assert_eq!(
        json!(incomplete),
        json!([["missing", 2, 3], ["cut short", 9, 9], ["missing", 31, 31]])
    );

    let text = run(script("tools/analysis/sql/on_duckdb.py")
        .arg(&datasets[1])
        .args(["stragglers", &rocprof_testkit::manual::snippets("docs/clusters.md", "sql")[0]]));
    assert_says(&text.success().stdout, &["stragglers (29 rows)", "21  node0002    5"]);
    let frames =
        run(script("tools/cli/tests/cli/ranks/frames.py").arg(&datasets[0])).success().stdout;
    let frames: Value = serde_json::from_str(&frames).unwrap();
    for table in ["kernels", "calls", "ranges", "collectives", "processes"] {
        let count = rows(&datasets[0].join(table), "process").as_array().unwrap().len();
        assert_eq!(frames[table], json!({"rows": count, "ranks": [8, 8]}));
    }
}
