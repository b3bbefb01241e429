//! Ready workloads. Each source under `programs/` begins by saying exactly what it does.

use std::path::PathBuf;

pub use crate::paths::program_source as path;
use crate::{Build, code_object};

/// The code object of `kernels.hip` for one architecture, such as `gfx942`.
pub fn kernels(architecture: &str) -> PathBuf {
    code_object(path("kernels.hip"), architecture)
}

/// The program `hsa_workload.c`: `hsa_workload CODE_OBJECT [ROUNDS]`, with one from [`kernels`].
pub fn hsa_workload() -> PathBuf {
    Build::c(path("hsa_workload.c")).link_hsa().compile()
}

/// The program `hip_streams.hip`: launches on two streams, events, copies and a graph.
pub fn hip_streams() -> PathBuf {
    Build::hip(path("hip_streams.hip")).compile()
}

/// The program `hip_launches.hip`: `hip_launches [COUNT [ENDING]]`, which can end abruptly.
pub fn hip_launches() -> PathBuf {
    Build::hip(path("hip_launches.hip")).compile()
}

/// The program `demo.hip`: steps of kernels and copies inside ROCTx ranges.
pub fn demo() -> PathBuf {
    Build::hip(path("demo.hip")).compile()
}

/// A stand-in for RCCL, whose function `communicate` makes some collectives.
pub fn rccl(registers: bool) -> PathBuf {
    let build =
        Build::hip(path("librccl.hip")).arg(if registers { "-DREGISTERS" } else { "-UREGISTERS" });
    build.shared().link_arg("-Wl,-soname,librccl.so.1").compile()
}

/// That stand-in with the function `train`, which is one rank of a job.
pub fn rank() -> PathBuf {
    let headers = format!("-I{}", crate::workspace_root().join("testing/sim/include").display());
    Build::hip(path("librccl.ranks.hip"))
        .arg(headers)
        .shared()
        .link_arg("-Wl,-soname,librccl.so.1")
        .compile()
}

/// The program `load.c`: `load LIBRARY FUNCTION`.
pub fn load() -> PathBuf {
    Build::c(path("load.c")).compile()
}

/// `openmp.c` or `ompt_tool.c`, with LLVM's runtime.
pub fn with_openmp(name: &str) -> Build {
    let llvm = crate::tools_dir().join("openmp");
    let build = Build::c(path(name)).arg("-fopenmp").arg("-idirafter").arg(llvm.join("include"));
    build.link_arg("-Wl,--as-needed").link(llvm.join("lib/libomp.so"))
}
