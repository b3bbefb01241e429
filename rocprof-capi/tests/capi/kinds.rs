//! RCCL, OpenMP, graphs, the driver and the other libraries, as a C++ tool sees them with our helpers.

use std::ffi::OsStr;
use std::path::Path;

use rocprof_testkit::{Build, programs, run};

use crate::support::{build, gpu, package, succeed};

fn cxx(name: &str) -> Build {
    build(package(&format!("tests/c/{name}.cpp"))).arg("-std=c++17").link_arg("-lstdc++")
}

/// Checks that the tool prints each of `expected` so many times, as the start of a line.
#[track_caller]
fn expect(kind: &str, program: &Path, arguments: &[&OsStr], expected: &[(usize, &str)]) {
    let tool = cxx("kinds_tool").shared().compile();
    let Some(mut command) = gpu().env("TEST_KIND", kind).env("LD_PRELOAD", tool).command(program)
    else {
        return;
    };
    let finished = run(command.args(arguments)).success();
    assert_eq!(finished.stderr, "");
    for (count, start) in expected {
        let found = finished.stdout.lines().filter(|line| line.starts_with(start)).count();
        assert_eq!(found, *count, "{start}\n{finished}");
    }
}

#[test]
fn libraries_give_callbacks_with_arguments_and_records() {
    let program = Build::c(programs::path("libraries.c")).compile();
    let expected = [
        (1, "callback rocDecGetDecodeStatus decoder_handle=0x1 pic_idx=2"),
        (1, "callback rocJpegStreamParse data=0xa length=20"),
        (1, "record rocDecGetDecodeStatus"),
        (1, "record rocJpegStreamParse"),
        (1, "record putmem_signal_on_stream"),
    ];
    expect("ROC", &program, &[], &expected);
    expect(
        "HIPFILE",
        &program,
        &[],
        &[(1, "callback hipFileRead fh=0x1"), (1, "record hipFileRead")],
    );
}

#[test]
fn rccl_is_traced_whether_or_not_it_registers() {
    for library in [true, false].map(programs::rccl) {
        let expected = [
            (2, "callback ncclCommInitRank "),
            (3, "record ncclAllReduce"),
            (1, "record ncclGroupEnd"),
        ];
        expect("RCCL", &programs::load(), &[library.as_ref(), "communicate".as_ref()], &expected);
    }
}

#[test]
fn openmp_is_traced() {
    let expected = [
        (3, "callback omp_parallel_begin "),
        (6, "record omp_mutex_acquired"),
        (7, "record omp_implicit_task"),
    ];
    expect("OMPT", &programs::with_openmp("openmp.c").compile(), &[], &expected);
}

#[test]
fn graphs_are_traced() {
    expect(
        "HIP_GRAPH",
        &programs::hip_streams(),
        &[],
        &[(4, "callback HIP_GRAPH"), (2, "record HIP_GRAPH")],
    );
}

#[test]
fn the_drivers_events_are_traced() {
    let program = Build::c(programs::path("driver_events.c")).link_hsa().compile();
    let expected = [
        (7, "record ROCPROFILER_KFD_EVENT_"),
        (1, "record ROCPROFILER_KFD_PAGE_FAULT_WRITE_FAULT_MIGRATED"),
    ];
    expect("KFD", &program, &[], &expected);
}

#[test]
fn the_helpers_compare_hash_and_disassemble() {
    let Some(finished) = succeed(&gpu(), &cxx("helpers").compile(), [programs::kernels("gfx942")])
    else {
        return;
    };
    let line = finished.stdout.lines().find(|line| line.contains("vector_add")).unwrap();
    assert!(line.contains("\ts_") && line.contains("kernels.hip:"), "{line}");
    assert!(finished.stderr.contains("not an AMD GPU code object"), "{finished}");
}
