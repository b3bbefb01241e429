//! Builds C programs and tools against our headers and the libraries of this build, and runs them.

use std::path::{Path, PathBuf};
use std::process::Command;

/// Where `rocprof_capi` and `rocprof_roctx` have their installed names.
pub(crate) use rocprof_testkit::c_libraries as libraries;
use rocprof_testkit::{Build, Finished, Process, programs, run, tools_dir, utility};

pub(crate) const SDK: &str = "librocprofiler-sdk.so.1";
pub(crate) const ROCTX: &str = "librocprofiler-sdk-roctx.so.1";

/// The path of a file of this package.
pub(crate) fn package(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// A C file that may include our headers, and is linked to those of our libraries and ROCr that it uses.
pub(crate) fn build(source: impl Into<PathBuf>) -> Build {
    let build = Build::c(source).arg("-D_GNU_SOURCE").arg("-I").arg(package("include"));
    build
        .link_arg("-Wl,--as-needed")
        .link(libraries().join(SDK))
        .link(libraries().join(ROCTX))
        .link_hsa()
}

/// The file `tests/c/NAME.c`, to be compiled.
pub(crate) fn source(name: &str) -> Build {
    build(package(&format!("tests/c/{name}.c")))
}

/// One virtual gfx942, with the kernels that `gpu.h` loads.
pub(crate) fn gpu() -> Process {
    Process::virtual_gpu(rocprof_testkit::sim::Machine::new())
        .env("TEST_KERNELS", programs::kernels("gfx942"))
}

/// Runs a program, which must succeed. `None` if the test is skipped.
#[track_caller]
pub(crate) fn succeed<A: AsRef<std::ffi::OsStr>>(
    process: &Process,
    program: &Path,
    arguments: impl IntoIterator<Item = A>,
) -> Option<Finished> {
    let mut command: Command = process.command(program)?;
    Some(run(command.args(arguments)).success())
}

/// Runs one of the `SCENARIOS` of `tests/c/FILE.c` on [`gpu`]; with `ROCPROF_TEST_VALGRIND` set, under Valgrind.
#[track_caller]
pub(crate) fn scenario(file: &str, name: &str) -> Option<Finished> {
    if std::env::var_os("ROCPROF_TEST_VALGRIND").is_none() {
        return succeed(&gpu(), &source(file).compile(), [name]);
    }
    let program = fit_for_memcheck(source(file)).compile();
    // The runtime spins while it waits, hence the fair scheduler. Leaks are not sought: what tools may
    // keep pointers to is never freed.
    let options = ["-q", "--fair-sched=yes", "--error-exitcode=99", "--leak-check=no"];
    let arguments = options.into_iter().chain([program.to_str().unwrap(), name]);
    succeed(&gpu(), &utility("valgrind"), arguments)
}

/// Links the C library that set-up installs where the machine's own lacks the symbols that Memcheck needs.
fn fit_for_memcheck(build: Build) -> Build {
    let folder = tools_dir().join("memcheck-libc/root/usr/lib/x86_64-linux-gnu");
    if !folder.exists() {
        return build;
    }
    let loader = format!("-Wl,--dynamic-linker={}/ld-linux-x86-64.so.2", folder.display());
    build.link_arg(loader).link(folder.join("libc.so.6"))
}

/// Makes a test of each scenario of a C file. It must succeed, print the given text or else nothing, and
/// draw no warning.
macro_rules! scenarios {
    ($file:literal: $($name:ident $(=> $stdout:expr)?),* $(,)?) => {
        $(#[test]
        fn $name() {
            let Some(finished) = $crate::support::scenario($file, stringify!($name)) else { return };
            let expected: &[&str] = &[$($stdout)?];
            assert_eq!((finished.stdout, finished.stderr), (expected.concat(), String::new()));
        })*
    };
}
pub(crate) use scenarios;
