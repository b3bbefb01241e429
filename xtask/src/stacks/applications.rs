//! Debian's own programs and an OpenMP one, unmodified and traced.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::rocm::{Rocm, link};
use super::trial::{Trial, shipped, source, succeed};
use crate::debian::LIBRARIES;

/// The size of the array in `offload.c`.
const MAPPED_BYTES: u64 = 4 << 20;
/// Values of `rocprofiler_memory_copy_operation_t`.
const HOST_TO_DEVICE: u64 = 2;
const DEVICE_TO_HOST: u64 = 3;

const LLAMA_PACKAGES: [&str; 2] = ["llama.cpp-tools", "libggml0-backend-hip"];
pub(super) const LLAMA_BENCH: &str = "usr/bin/llama-bench";
/// Debian's build has no code for a gfx942.
pub(super) const LLAMA_MACHINE: &str = "--gpu gfx90a";

pub(super) fn driver_header(rocm: &Rocm) -> Result<String> {
    rocm.add(&["linux-libc-dev"])?;
    let held = crate::kfd::check("linux", &rocm.path("usr/include/linux/kfd_ioctl.h"))?;
    Ok(format!("{held}; {}", rocm.versions(&["linux-libc-dev"])))
}

pub(super) fn self_test(rocm: &Rocm) -> Result<String> {
    let mut doctor = rocm.command(shipped("bin/rocprof-rs"));
    doctor.args(["doctor", "--self-test", "--virtual-gpu=gfx90a,gfx942,gfx950,gfx1100,gfx1201"]);
    Ok(succeed(&mut doctor)?.lines().last().unwrap_or_default().to_owned())
}

pub(super) fn rocminfo(rocm: &Rocm) -> Result<String> {
    rocm.add(&["rocminfo"])?;
    let (program, gpus) = (rocm.path("usr/bin/rocminfo"), ["gfx942", "gfx1201"]);
    let trial = Trial::new(rocm, &gpus.map(|gpu| format!("--gpu {gpu}")).join(" "))?;
    let listing = succeed(&mut trial.profiled("--sys-trace", &program))?;
    ensure!(gpus.iter().all(|gpu| listing.contains(gpu)), "it does not list {gpus:?}:\n{listing}");
    ensure!(listing == succeed(&mut trial.alone(&program))?, "alone, it lists something else");
    let calls = trial.rows("hsa_api_trace", ["Function"])?.len();
    Ok(format!("{calls} calls, and the same listing; {}", rocm.versions(&["rocminfo"])))
}

pub(super) fn openmp(rocm: &Rocm) -> Result<String> {
    // Apart, because Debian declares that the two development packages conflict.
    rocm.add(&["libomp-19-dev"])?;
    // Debian's later ones lack OpenMP's device library. This one finds no device on a gfx942.
    rocm.add(&["clang-19", "lld-19", "clang-tools-19", "liboffload-19-dev"])?;
    let (llvm, trial) = (rocm.path("usr/lib/llvm-19"), Trial::new(rocm, "--gpu gfx90a")?);
    let program = trial.path("offload");
    let mut clang = rocm.clang(&llvm);
    clang.args(["-fopenmp", "--offload-arch=gfx90a", "-nogpulib"]).arg(source("offload.c"));
    succeed(clang.arg(llvm.join("lib/libomptarget.devicertl.a")).arg("-o").arg(&program))?;
    let mut command = trial.profiled("--runtime-trace --ompt-trace -f json", program);
    succeed(
        command.env("OMP_TARGET_OFFLOAD", "mandatory").env("LD_LIBRARY_PATH", llvm.join("lib")),
    )?;

    let kernels = trial.expect_a_record_of_each_kernel()?;
    // The runtime makes small copies of its own, and only the JSON has sizes.
    let results: Value = serde_json::from_slice(&fs::read(trial.path("out_results.json"))?)?;
    let copies = results["rocprofiler-sdk-tool"][0]["buffer_records"]["memory_copy"].as_array();
    let of_array = copies.into_iter().flatten().filter(|copy| copy["bytes"] == MAPPED_BYTES);
    let directions: Vec<_> = of_array.filter_map(|copy| copy["operation"].as_u64()).collect();
    ensure!(
        directions == [HOST_TO_DEVICE, DEVICE_TO_HOST],
        "the array's copies are not one to the device and one back, but operations {directions:?}"
    );
    let regions = trial.rows("ompt_trace", ["Correlation_Id", "Function"])?;
    for [id] in trial.rows("kernel_trace", ["Correlation_Id"])? {
        ensure!(
            regions.contains(&[id.clone(), "omp_target_submit_emi".into()]),
            "kernel {id} has no OpenMP launch"
        );
    }
    Ok(format!(
        "{kernels} kernels, each with its OpenMP launch, and a copy each way; {}",
        rocm.versions(&["liboffload-19"])
    ))
}

/// Installs `llama-bench`, and writes a model for it.
pub(super) fn tiny_llama(rocm: &Rocm, trial: &Trial<'_>) -> Result<PathBuf> {
    rocm.add(&LLAMA_PACKAGES)?;
    let (gguf, model) = (rocm.python_packages("gguf", &["gguf"])?, trial.path("tiny.gguf"));
    let mut python = rocm.command(rocm.python());
    succeed(python.env("PYTHONPATH", gguf).arg(source("tiny_llama.py")).arg(&model))?;
    Ok(model)
}

pub(super) fn llama_bench(rocm: &Rocm) -> Result<String> {
    let trial = Trial::new(rocm, LLAMA_MACHINE)?;
    let model = tiny_llama(rocm, &trial)?;
    let mut bench = trial.profiled("--sys-trace", rocm.path(LLAMA_BENCH));
    succeed(bench.arg("-m").arg(model).args("-p 64 -n 32 -r 2 -t 1".split(' ')))?;
    let versions = rocm.versions(&[LLAMA_PACKAGES[0], LLAMA_PACKAGES[1], "libamdhip64-6"]);
    Ok(format!("{}; {versions}", trial.expect_a_whole_hip_trace()?))
}

pub(super) fn rocblas_bench(rocm: &Rocm) -> Result<String> {
    rocm.add(&["librocblas5-bench"])?;
    // The package's script would have made this link.
    link("blas/libblas.so.3".as_ref(), &rocm.path(LIBRARIES).join("libblas.so.3"))?;
    let trial = Trial::new(rocm, "--gpu gfx942")?;
    let program = rocm.path("usr/libexec/rocm/librocblas5-bench/rocblas-bench");
    let product = "-f gemm -r f32_r -m 256 -n 256 -k 256 -i 10".split(' ');
    succeed(trial.profiled("--sys-trace", program).args(product))?;
    Ok(format!("{}; {}", trial.expect_a_whole_hip_trace()?, rocm.versions(&["librocblas5"])))
}
