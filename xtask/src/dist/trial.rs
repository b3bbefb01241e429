//! Uses an unpacked tarball as a user would, with nothing of the build in reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rocprof_testkit::{Finished, programs, rocm};

use crate::setup;

const LAUNCHES: usize = 7;

pub(super) fn try_tarball(tarball: &Path) -> Result<()> {
    setup::gpu_tools()?;
    let scratch = tempfile::tempdir()?;
    let trial = Trial { prefix: scratch.path().join("unpacked"), folder: scratch.path() };
    fs::create_dir(&trial.prefix)?;
    succeed(
        trial
            .command("tar")
            .args(["--strip-components=1", "-xzf"])
            .arg(tarball)
            .arg("-C")
            .arg(&trial.prefix),
    )?;

    trial.profile_a_program()?;
    trial.run_the_example(&trial.build_with_pkg_config()?)?;
    trial.run_the_example(&trial.build_with_cmake()?)?;
    println!(
        "The tarball profiles a program, and its example builds with pkg-config and CMake, and traces."
    );
    Ok(())
}

struct Trial<'a> {
    prefix: PathBuf,
    folder: &'a Path,
}

impl Trial<'_> {
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder)
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("ROCM_PATH", rocm()).env("PKG_CONFIG_PATH", self.prefix.join("lib/pkgconfig"));
        command
    }

    fn on_virtual_gpu(&self) -> Command {
        let mut command = self.command(self.prefix.join("bin/rocprof-sim"));
        command.arg("--");
        command
    }

    fn example(&self) -> PathBuf {
        self.prefix.join("share/rocprof-rs/example")
    }

    fn profile_a_program(&self) -> Result<()> {
        let mut command = self.on_virtual_gpu();
        command
            .arg(self.prefix.join("bin/rocprof-rs"))
            .args("--kernel-trace -f csv -d . -o trial --".split(' '));
        succeed(command.arg(programs::hip_launches()).arg(LAUNCHES.to_string()))?;
        expect_launches(&fs::read_to_string(self.folder.join("trial_kernel_trace.csv"))?)
    }

    fn build_with_pkg_config(&self) -> Result<PathBuf> {
        let flags = succeed(self.command("pkg-config").args([
            "--cflags",
            "--libs",
            "rocprofiler-sdk",
            "rocprofiler-sdk-roctx",
        ]))?;
        let tool = self.folder.join("libkernel_times.so");
        let mut compiler = self.command("cc");
        compiler.args([
            "-shared",
            "-fPIC",
            "-Wall",
            "-Werror",
            "-include",
            "rocprofiler-sdk/registration.h",
        ]);
        compiler
            .arg(self.example().join("kernel_times.c"))
            .arg("-o")
            .arg(&tool)
            .args(flags.stdout.split_whitespace());
        succeed(compiler.arg(format!("-Wl,-rpath,{}", self.prefix.join("lib").display())))?;
        Ok(tool)
    }

    fn build_with_cmake(&self) -> Result<PathBuf> {
        let prefix = format!("-DCMAKE_PREFIX_PATH={}", self.prefix.display());
        succeed(self.command("cmake").args(["-B", "build", &prefix, "-S"]).arg(self.example()))?;
        succeed(self.command("cmake").args(["--build", "build"]))?;
        Ok(self.folder.join("build/libkernel_times.so"))
    }

    fn run_the_example(&self, tool: &Path) -> Result<()> {
        let mut command = self.on_virtual_gpu();
        command.env("LD_PRELOAD", tool).arg(programs::hip_launches()).arg(LAUNCHES.to_string());
        expect_launches(&succeed(&mut command)?.stderr)
    }
}

fn succeed(command: &mut Command) -> Result<Finished> {
    let finished = rocprof_testkit::run(command);
    ensure!(finished.status.success(), "{command:?} ended with {finished}");
    Ok(finished)
}

fn expect_launches(report: &str) -> Result<()> {
    let found = report.lines().filter(|line| line.contains("vector_add")).count();
    ensure!(found == LAUNCHES, "expected {LAUNCHES} kernels, found {found} in:\n{report}");
    Ok(())
}
