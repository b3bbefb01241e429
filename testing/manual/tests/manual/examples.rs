//! The crates' examples, which `cargo test --workspace` builds.

use rocprof_testkit::{Build, built_library, gpu_command, programs, run};

/// It is given the demo, which launches `gemm` 60 times in each run.
fn output_of(example: &str, arguments: &[&str]) -> String {
    let example = built_library("").with_file_name("../examples").join(example);
    let program = Build::hip(programs::path("demo.hip")).shared().compile();
    run(gpu_command(example).arg(program).args(arguments)).success().stdout
}

fn lines_with(word: &str, text: &str) -> usize {
    text.lines().filter(|line| line.contains(word)).count()
}

#[test]
fn kernel_times_prints_each_kernel() {
    assert_eq!(lines_with("gemm", &output_of("kernel_times", &[])), 60);
}

#[test]
fn count_kernels_prints_each_kernel_and_the_device() {
    let text = output_of("count_kernels", &["SQ_WAVES"]);
    assert_eq!([lines_with("gemm", &text), lines_with("whole device", &text)], [60, 1], "{text}");
}

#[test]
fn hot_lines_names_source_lines() {
    let text = output_of("hot_lines", &[]);
    assert!(text.contains("  gemm\n") && text.contains("/programs/"), "{text}");
}

#[test]
fn trace_kernel_decodes_each_engine() {
    let text = output_of("trace_kernel", &["gemm"]);
    assert!(lines_with("engine", &text) == 2 && text.contains(" hits, "), "{text}");
}

#[test]
fn markers_prints_each_range() {
    assert_eq!(lines_with("step ", &output_of("markers", &[])), 3);
}
