//! Input files as people write them.

use std::fs;
use std::path::{Path, PathBuf};

use rocprof_testkit::{Finished, run, shared};
use serde_json::{Value, json};

use crate::session::{Session, assert_says};

/// Checks a file without running anything, which prints each pass's settings.
fn check(session: &Session, file: &Path, flags: &str) -> Finished {
    // With no runtime to be found, stochastic sampling is not refused for the runtime's age.
    let mut command = session.plain(&format!("--echo --log-level config {flags} -i"));
    run(command.arg(file).env("ROCM_PATH", session.path("")))
}

fn settings<'a>(finished: &'a Finished, label: &'a str) -> Vec<&'a str> {
    let prefix = format!("rocprof-rs: {label}: ");
    finished.stderr.lines().filter_map(|line| line.strip_prefix(&prefix)).collect()
}

fn passes(finished: &Finished) -> Vec<Value> {
    settings(finished, "collection")
        .iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn counters(pass: &Value) -> Vec<&str> {
    let group = pass["counters"]["groups"][0].as_array().unwrap();
    group.iter().map(|counter| counter["name"].as_str().unwrap()).collect()
}

/// The file `name` of the reference material, checked for the GPU that it was written for.
fn published(name: &str) -> Option<Finished> {
    let path = shared("data/counters/inputs")?.join(name);
    Some(check(&Session::new(), &path, &gpu_for(&path)))
}

fn gpu_for(path: &Path) -> String {
    let name = path.file_name().unwrap().to_str().unwrap();
    let gpu = ["gfx90a", "gfx950"].into_iter().find(|gpu| name.contains(gpu));
    format!(
        "--virtual-gpu {}",
        gpu.unwrap_or(if name == "jacobi.txt" { "gfx90a" } else { "gfx942" })
    )
}

fn corpus() -> Option<Vec<PathBuf>> {
    let folders = [
        shared("data/counters/inputs")?,
        shared("data/counters/inputs/sdk_tests")?,
        shared("data/pcs/inputs")?,
    ];
    let entries = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    Some(entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()).collect())
}

/// As Windows saves it, and as a hurried person types it.
fn untidy(text: &str, is_text: bool) -> String {
    // Two metrics differ from this one only in case, so it must keep its own.
    let lower = |names: &str| names.to_lowercase().replace("ldsbankconflict", "LDSBankConflict");
    let lines = text.lines().map(|line| match line.split_once(':') {
        Some((key, value)) if is_text => {
            format!("  {} :\t{}  ", key.to_uppercase(), lower(value))
        }
        Some((key, value)) => format!("{} :{value}  ", key.to_uppercase()),
        None => line.to_owned(),
    });
    format!("\u{feff}{}", lines.collect::<Vec<_>>().join("\r\n"))
}

#[test]
fn every_published_file_gives_jobs_or_a_located_cause_however_it_is_saved() {
    let Some(files) = corpus() else { return };
    let session = Session::new();
    let mut refused = Vec::new();
    for path in files {
        let name = path.file_name().unwrap().to_str().unwrap();
        let clean = check(&session, &path, &gpu_for(&path));
        fs::write(
            session.path(name),
            untidy(&fs::read_to_string(&path).unwrap(), name.ends_with(".txt")),
        )
        .unwrap();
        let variant = check(&session, Path::new(name), &gpu_for(&path));
        assert_eq!(variant.status, clean.status, "{name}: {variant}");
        assert_eq!(passes(&variant), passes(&clean), "{name}");
        if !clean.status.success() && !clean.stderr.contains("needs the runtime of ROCm 7") {
            let (_, after) =
                clean.stderr.rsplit_once(&format!("{name}:")).unwrap_or_else(|| panic!("{clean}"));
            refused.push(format!("{name}:{}", after.split(':').next().unwrap()));
        }
    }
    refused.sort();
    // In turn: a metric that needs its -E file, and rocprofv2's syntax.
    assert_eq!(refused, ["counter-collection_extra_counters_input.txt:1", "rocprofv2_att.txt:1"]);
}

#[test]
fn published_text_files_mean_what_their_authors_meant() {
    let Some(jacobi) = published("jacobi.txt") else { return };
    let jacobi = passes(&jacobi);
    let mut names: Vec<_> = jacobi.iter().flat_map(counters).collect();
    names.sort_unstable();
    assert_eq!(names, ["FetchSize", "VALUBusy", "VALUUtilization", "Wavefronts", "WriteSize"]);

    let timestamps = passes(&published("compute_timestamps_only.txt").unwrap());
    assert_eq!((timestamps.len(), &timestamps[0]["traces"]), (1, &json!(["kernel"])));

    // The hardware collected each of these lines at once.
    for (name, lines) in
        [("roofline_gfx942.txt", 8), ("roofline_gfx950.txt", 4), ("compute_gfx950.txt", 1)]
    {
        assert_eq!(passes(&published(name).unwrap()).len(), lines, "{name}");
    }
    let indexed = published("compute_indexed_gfx90a.txt").unwrap();
    assert_eq!(counters(&passes(&indexed)[0]).len(), 128);
    assert_eq!(settings(&indexed, "output"), ["./pmc_1/%hostname%/%pid%"]);
}

#[test]
fn published_yaml_and_json_files_mean_what_their_authors_meant() {
    let Some(pyhip) = published("pyhip_v3input.yaml") else { return };
    assert_eq!(settings(&pyhip, "output"), ["ck_test/out"]);
    let pass = &passes(&pyhip)[0];
    assert_eq!(
        pass["kernels"],
        json!({"include": ".*bf16_3stage_.*", "exclude": null, "iterations": [[8, 8], [9, 9]], "names": "truncated"})
    );
    assert_eq!(
        (&pass["thread_trace"]["buffer_size"], &pass["thread_trace"]["shader_engine_mask"]),
        (&json!(0x600_0000), &json!(15))
    );

    let aorta = passes(&published("aorta_input.yaml").unwrap());
    assert_eq!((aorta.len(), aorta.iter().flat_map(counters).count()), (2, 14));

    let filtering =
        passes(&published("sdk_tests/counter-collection_kernel_filtering_input.yml").unwrap());
    assert_eq!(
        filtering.iter().flat_map(counters).collect::<Vec<_>>(),
        ["SQ_WAVES", "GRBM_COUNT", "GRBM_GUI_ACTIVE", "SQ_WAVES"]
    );
    assert_eq!(filtering[0]["kernels"]["iterations"], json!([[1, 2], [3, 4], [5, 6]]));
    assert_eq!(filtering[2]["kernels"]["exclude"], json!(null));

    let negated = published(
        "sdk_tests/negate-aggregate-tracing-options_input-negate-aggregate-tracing-options.yml",
    );
    // It turns off each trace of its release by name.
    assert_eq!(
        passes(&negated.unwrap())[0]["traces"],
        json!(["hip_graph", "hip_event", "rocshmem", "hipfile"])
    );
}

#[test]
fn openmps_groups_may_be_a_list() {
    let session = Session::new();
    for groups in ["[parallel, Target]", "parallel target", "parallel,target"] {
        fs::write(session.path("in.yaml"), format!("jobs:\n  - ompt_trace: {groups}\n")).unwrap();
        let finished = check(&session, Path::new("in.yaml"), "").success();
        assert_eq!(passes(&finished)[0]["openmp_groups"], json!(["parallel", "target"]));
    }
}

#[test]
fn a_faulty_setting_is_named_with_its_line() {
    let session = Session::new();
    for (setting, cause) in [
        ("kernel_trace: perhaps", "`kernel_trace`"),
        ("kernel_trace: [true, false]", "takes one value"),
        ("pc_sampling_unit: hours", "`hours` is not one of instructions, cycles, time"),
        ("kernel_iteration_range: [1, x]", "`x` is neither a number"),
        ("spm: true", "--spm is not supported"),
        ("pmc: [SQ_WAVEZ]", "SQ_WAVES"),
    ] {
        fs::write(session.path("in.yaml"), format!("jobs:\n  - stats: true\n    {setting}\n"))
            .unwrap();
        let finished = check(&session, Path::new("in.yaml"), "--virtual-gpu gfx942");
        assert!(!finished.status.success(), "{setting}");
        assert_says(&finished.stderr, &["in.yaml:3: ", cause]);
    }
}

#[test]
fn what_rocprofv3_ignores_draws_a_warning_and_the_rest_holds() {
    let session = Session::new();
    for (setting, warning) in [
        (
            "    kernel_trce: true",
            "in.yaml:3: `kernel_trce` is not a setting, and has no effect; the nearest is `kernel_trace`",
        ),
        ("    input: other.yaml", "in.yaml:3: `input` is not a setting"),
        ("pmc: [SQ_WAVES]", "in.yaml:3: `pmc` is outside every job"),
    ] {
        let text = format!("jobs:\n  - marker_trace:\u{a0}true\n{setting}\n");
        fs::write(session.path("in.yaml"), text).unwrap();
        let finished = check(&session, Path::new("in.yaml"), "").success();
        assert_says(&finished.stderr, &[warning]);
        assert_eq!(passes(&finished)[0]["traces"], json!(["marker"]));
    }
}

#[test]
fn the_command_line_wins_and_says_so() {
    let session = Session::new();
    fs::write(
        session.path("in.json"),
        r#"{"jobs": [{"output_directory": "theirs", "output_file": "out"}]}"#,
    )
    .unwrap();
    let finished = check(&session, Path::new("in.json"), "-d mine").success();
    assert_eq!(settings(&finished, "output"), ["mine/out"]);
    assert_says(&finished.stderr, &["in.json:1: --output-directory on the command line wins"]);
}

#[test]
fn what_would_multiply_is_refused_at_its_limit() {
    let session = Session::new();
    let gpus: String = (0..64).map(|gpu| format!(" {gpu}")).collect();
    for (name, text, limit) in [
        ("big.txt", "#".repeat((1 << 20) + 1), "limit of 1 MiB"),
        ("jobs.txt", "pmc: A\n".repeat(1001), "over 1000 jobs"),
        ("gpus.txt", format!("gpu:{gpus}\npmc:{}", " A".repeat(500_000)), "limit of 1 MiB"),
        ("names.txt", format!("pmc:{}", " A".repeat(10_001)), "limit of 10000 counters"),
        ("kernels.txt", format!("pmc: A\nkernel:{}", " k".repeat(20_000)), "limit of 32768 bytes"),
        ("keys.yaml", (0..90_000).map(|key| format!("k{key}: 1\n")).collect(), "limit of 200 keys"),
        ("unknown.yaml", format!("jobs:{}", "\n- {a: 1, b: 1, c: 1}".repeat(700)), "limit of 2000"),
        ("key.yaml", format!("jobs:\n- ? {}\n  : 1", "k".repeat(900_000)), "limit of 100 bytes"),
        ("path.yaml", format!("jobs:\n- output_file: '{}'", "{".repeat(900_000)), "limit of 4096"),
    ] {
        fs::write(session.path(name), text).unwrap();
        let finished = check(&session, Path::new(name), "");
        assert!(!finished.status.success() && finished.stderr.len() < 200, "{finished}");
        assert_says(&finished.stderr, &[name, limit]);
    }
}
