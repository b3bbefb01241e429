//! Whole programs under whole tools.

use std::time::Duration;

use rocprof_testkit::sim::{Kernel, Machine};
use rocprof_testkit::{Build, Finished, Process, programs, python, python_package, rocm};

use crate::support::{SDK, build, gpu, libraries, package, source, succeed};

fn lines_of<'a>(finished: &'a Finished, first_word: &str) -> Vec<&'a str> {
    finished
        .stdout
        .lines()
        .filter_map(|line| line.strip_prefix(first_word)?.strip_prefix(' '))
        .collect()
}

#[test]
fn hip_calls_correlate_with_their_kernels_and_copies() {
    let process = gpu().env("LD_PRELOAD", source("hip_tool").shared().compile());
    let Some(finished) = succeed(&process, &programs::hip_streams(), [""]) else { return };
    assert_eq!(finished.stderr, "");

    let graph = ["graph gemm.kd", "same _ZN4blas4axpyIfEEvPT_PKS1_S4_j.kd", "same gemm.kd"];
    let kernels =
        [&["launch vector_add.kd"; 3][..], &["launch reduce.kd"; 2], &graph, &graph].concat();
    assert_eq!(lines_of(&finished, "kernel"), kernels);
    assert_eq!(lines_of(&finished, "copy"), ["in", "out"]);

    assert_eq!(lines_of(&finished, "hipMalloc"), ["ptr size=1048576"; 2]);
    let copies =
        ["dst src sizeBytes=1048576 kind=1 stream", "dst src sizeBytes=1048576 kind=2 stream"];
    assert_eq!(lines_of(&finished, "hipMemcpyAsync"), copies);
    let launches = lines_of(&finished, "hipLaunchKernel");
    assert_eq!(launches.len(), 8);
    assert_eq!(
        launches[0],
        "function_address numBlocks=4096 dimBlocks=64 args sharedMemBytes stream"
    );
}

/// The virtual GPU stamps each kernel with at least its duration, whatever the load on the machine.
#[test]
fn hip_events_still_span_their_kernels_when_traced() {
    let machine =
        Machine::new().kernel("vector_add", Kernel::new().duration(Duration::from_millis(20)));
    let untraced = Process::virtual_gpu(machine);
    let traced = untraced.clone().env("LD_PRELOAD", source("hip_tool").shared().compile());
    for process in [untraced, traced] {
        let Some(finished) = succeed(&process, &programs::hip_streams(), [""]) else { return };
        let elapsed: f64 = lines_of(&finished, "elapsed_ms")[0].parse().unwrap();
        assert!(elapsed >= 59.9, "{finished}");
    }
}

#[test]
fn the_example_names_every_kernel() {
    let process =
        gpu().env("LD_PRELOAD", build(package("examples/c/kernel_times.c")).shared().compile());
    let Some(finished) =
        succeed(&process, &programs::hsa_workload(), [programs::kernels("gfx942")])
    else {
        return;
    };
    let names: Vec<_> =
        finished.stderr.lines().filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(names, ["vector_add.kd", "reduce.kd", "gemm.kd"].repeat(4));
}

/// Triton carries part of the headers of a later rocprofiler-sdk than ours.
#[test]
fn a_tool_built_against_amds_later_headers_gets_the_same_records() {
    let later = python_package("triton").join("backends/amd/include");
    let [ours, theirs] = [package("include"), later].map(|headers| {
        let tool = Build::c(package("tests/c/portable_tool.c")).arg("-isystem").arg(headers);
        let tool =
            tool.arg("-D__HIP_PLATFORM_AMD__").link(libraries().join(SDK)).shared().compile();
        succeed(&gpu().env("LD_PRELOAD", tool), &programs::hip_launches(), ["3"])
    });
    let Some((ours, theirs)) = ours.zip(theirs) else { return };
    assert_ne!(lines_of(&ours, "headers"), lines_of(&theirs, "headers"));
    for finished in [ours, theirs] {
        assert_eq!(lines_of(&finished, "launch"), ["4 blocks, status 0"; 3], "{finished}");
        assert_eq!(lines_of(&finished, "kernel"), ["vector_add.kd of 256 on gfx942"; 3]);
        assert_eq!(finished.stderr, "");
    }
}

#[test]
fn proton_profiles_hip_launches() {
    let folder = tempfile::tempdir().unwrap();
    let search_path = std::env::join_paths([libraries(), rocm().join("lib")]).unwrap();
    let process = gpu()
        .env("LD_LIBRARY_PATH", search_path)
        .env("TRITON_LIBHIP_PATH", rocm().join("lib/libamdhip64.so"));
    let arguments = [
        package("tests/capi/proton.py"),
        programs::kernels("gfx942"),
        folder.path().join("profile"),
    ];
    let Some(finished) = succeed(&process, &python(), arguments) else { return };
    let mut profile: Vec<_> = finished.stdout.lines().collect();
    profile.sort_unstable();
    assert_eq!(
        profile,
        ["backward/gemm 3", "forward/gemm 50", "forward/norm/reduce 7", "marked/vector_add 4"],
        "{finished}"
    );
}
