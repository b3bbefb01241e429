//! Loads the exporter into Python, and scrapes it.

use rocprof_testkit::{Finished, Process, built_library, programs, python, rocm, run, sim};

const AXPY: &str = "void blas::axpy<float>(float*, float const*, float const*, unsigned int)";

fn machine() -> Process {
    Process::virtual_gpu(sim::Machine::new())
}

fn scrape(process: &Process, when: &str) -> Option<Finished> {
    let mut command = process.command(python())?;
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/scrape.py"));
    command.args([
        built_library("gpu_exporter"),
        rocm().join("lib/libamdhip64.so"),
        programs::kernels("gfx942"),
    ]);
    Some(run(command.arg(when)).success())
}

#[test]
fn kernels_and_counters_are_served_whenever_it_is_loaded() {
    let expected = format!(
        "[('SQ_WAVES', 20), ('gemm', 5)]\n[('SQ_WAVES', 36), ('gemm', 6), ('{AXPY}', 3)]\n"
    );
    for (when, first) in [("early", "[]\n"), ("late", "")] {
        let Some(finished) = scrape(&machine(), when) else { return };
        assert_eq!((finished.stdout, &*finished.stderr), (format!("{first}{expected}"), ""));
    }
}

#[test]
fn as_a_guest_it_serves_kernels_and_names_the_owner() {
    let owner = built_library("rocprof_capi");
    let Some(finished) = scrape(&machine().env("LD_PRELOAD", &owner), "late") else { return };
    assert_eq!(finished.stdout, format!("[('gemm', 5)]\n[('gemm', 6), ('{AXPY}', 3)]\n"));
    assert!(finished.stderr.contains(&format!("{} owns", owner.display())), "{finished}");
}
