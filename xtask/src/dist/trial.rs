//! Uses an unpacked tarball as a user would, with nothing of the build in reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rocprof_testkit::{Finished, programs, rocm, target_dir, utility, workspace_root};

use crate::{setup, sources};

const LAUNCHES: usize = 7;

pub(super) fn try_tarball(tarball: &Path) -> Result<()> {
    setup::gpu_tools()?;
    setup::utilities(&["cmake", "make", "pkg-config"])?;
    let scratch = tempfile::tempdir()?;
    let trial = Trial { prefix: scratch.path().join("unpacked here"), folder: scratch.path() };
    fs::create_dir(&trial.prefix)?;
    succeed(
        trial
            .command("tar")
            .args(["--strip-components=1", "-xzf"])
            .arg(tarball)
            .arg("-C")
            .arg(&trial.prefix),
    )?;

    let notices = trial.prefix.join("share/doc/rocprof-rs/third-party");
    ensure!(notices.exists(), "the tarball lacks the licences of the crates in it");
    trial.find_no_path_of_the_build()?;
    trial.profile_a_program()?;
    trial.collect_as_rocprof_compute_does()?;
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

    /// The checkout is still there during the trial, so a file that needs it would pass the rest.
    fn find_no_path_of_the_build(&self) -> Result<()> {
        let places = [workspace_root(), &target_dir()].map(|place| place.display().to_string());
        for file in sources::files(&self.prefix)? {
            // Only what is loaded: debug information names its sources.
            let strings = succeed(self.command("strings").arg("--data").arg(&file))?.stdout;
            let found = strings.lines().find(|line| places.iter().any(|place| names(line, place)));
            ensure!(found.is_none(), "{} names the build's folder: {found:?}", file.display());
        }
        Ok(())
    }

    fn profile_a_program(&self) -> Result<()> {
        let mut command = self.command(self.prefix.join("bin/rocprof-rs"));
        command.args(
            "--virtual-gpu gfx942 --kernel-trace --pmc SQ_WAVES -f csv -d . -o trial --".split(' '),
        );
        succeed(command.arg(programs::hip_launches()).arg(LAUNCHES.to_string()))?;
        expect_launches(&fs::read_to_string(self.folder.join("trial_kernel_trace.csv"))?)
    }

    /// It lists counters from Python, and then preloads a library with its request in the environment.
    fn collect_as_rocprof_compute_does(&self) -> Result<()> {
        let script = "from rocprofv3 import avail\n\
                      waves, = (it for it in avail.get_counters()[0] if it.name == 'SQ_WAVES')\n\
                      print(waves.block, avail.check_pmc({0: [waves.counter_handle]}))";
        let mut listing = self.on_virtual_gpu();
        listing.env("PYTHONPATH", self.prefix.join("lib/python3/site-packages"));
        let listed = succeed(listing.args(["python3", "-c", script]))?.stdout;
        ensure!(listed == "SQ True\n", "the Python module says {listed}");
        succeed(self.on_virtual_gpu().arg(self.prefix.join("bin/rocprofv3-avail")).arg("list"))?;

        // The loader's list cannot hold the space in the installation's path.
        let script = r#"LD_PRELOAD=librocprofiler-sdk-tool.so:librocprofiler-sdk.so:$LD_PRELOAD \
            LD_LIBRARY_PATH="$0/rocprofiler-sdk:$0:$LD_LIBRARY_PATH" "$@""#;
        let mut command = self.on_virtual_gpu();
        command.args(["sh", "-c", script]).arg(self.prefix.join("lib")).envs([
            ("ROCPROF_KERNEL_TRACE", "1"),
            ("ROCPROF_COUNTER_COLLECTION", "1"),
            ("ROCPROF_COUNTERS", "pmc: SQ_WAVES"),
            ("ROCPROF_KERNEL_FILTER_RANGE", "[1-4,5,6-9]"),
            ("ROCPROF_OUTPUT_FORMAT", "csv"),
            ("ROCPROF_OUTPUT_PATH", "."),
            ("ROCPROF_OUTPUT_FILE_NAME", "preloaded"),
        ]);
        succeed(command.arg(programs::hip_launches()).arg(LAUNCHES.to_string()))?;
        expect_launches(&fs::read_to_string(self.folder.join("preloaded_counter_collection.csv"))?)
    }

    fn build_with_pkg_config(&self) -> Result<PathBuf> {
        let packages = "--cflags --libs rocprofiler-sdk rocprofiler-sdk-roctx".split(' ');
        let flags = succeed(self.command(utility("pkg-config")).args(packages))?.stdout;
        let tool = self.folder.join("libkernel_times.so");
        // As in a makefile, a shell reads the flags, in which spaces are escaped.
        let compile = format!(
            "cc -shared -fPIC -Wall -Werror -include rocprofiler-sdk/registration.h \
             \"$1\" -o \"$2\" -Wl,-rpath,\"$3\" {flags}"
        );
        let paths = [self.example().join("kernel_times.c"), tool.clone(), self.prefix.join("lib")];
        succeed(self.command("sh").args(["-c", &compile, "sh"]).args(paths))?;
        Ok(tool)
    }

    fn build_with_cmake(&self) -> Result<PathBuf> {
        let prefix = format!("-DCMAKE_PREFIX_PATH={}", self.prefix.display());
        let make = format!("-DCMAKE_MAKE_PROGRAM={}", utility("make").display());
        let configure = ["-B", "build", &prefix, &make, "-S"];
        succeed(self.command(utility("cmake")).args(configure).arg(self.example()))?;
        succeed(self.command(utility("cmake")).args(["--build", "build"]))?;
        Ok(self.folder.join("build/libkernel_times.so"))
    }

    fn run_the_example(&self, tool: &Path) -> Result<()> {
        let mut command = self.on_virtual_gpu();
        command.env("LD_PRELOAD", tool).arg(programs::hip_launches()).arg(LAUNCHES.to_string());
        expect_launches(&succeed(&mut command)?.stderr)
    }
}

fn names(text: &str, place: &str) -> bool {
    // A checkout in a folder such as /src has a path that many others hold by chance.
    Path::new(place).components().count() > 2 && text.contains(place)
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
