//! Uses a package as a user would, with nothing of the build in reach.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rocprof_testkit::{
    Finished, manual, programs, python, rocm, target_dir, utility, workspace_root,
};
use tempfile::TempDir;

use super::glibc;
use crate::{setup, sources};

const LAUNCHES: usize = 7;

pub(super) fn try_tarball(tarball: &Path) -> Result<()> {
    let trial = Trial::new()?;
    let mut tar = trial.command("tar");
    succeed(tar.args(["--strip-components=1", "-xzf"]).arg(tarball).arg("-C").arg(&trial.prefix))?;
    let notices = trial.prefix.join("share/doc/rocprof-rs/third-party");
    ensure!(notices.exists(), "the tarball lacks the licences of the crates in it");
    trial.use_everything(&trial.prefix.join("lib/python3/site-packages"))?;
    trial.collect_as_rocprof_compute_does()?;
    println!("The tarball works, and needs only glibc {}.", glibc::FLOOR);
    Ok(())
}

pub(super) fn try_wheel(wheel: &Path) -> Result<()> {
    let mut trial = Trial::new()?;
    succeed(trial.command(python()).args(["-m", "venv", "--without-pip"]).arg(&trial.prefix))?;
    let interpreter = trial.bin.join("python");
    let mut pip = trial.command(python());
    pip.args(["-m", "pip", "--python"]).arg(&interpreter);
    succeed(pip.args(["install", "--no-index", "--no-compile"]).arg(wheel))?;
    let printed = succeed(trial.command(interpreter).args(["-Bm", "rocprof_rs"]))?.stdout;
    trial.prefix = printed.trim_end().into();
    trial.use_everything(&trial.prefix.with_file_name(""))?;

    let script = "import ctypes, sys; ctypes.CDLL(sys.argv[1]).rocprofiler_get_version";
    let plain_name = trial.prefix.join("lib/librocprofiler-sdk.so");
    succeed(trial.command(python()).args(["-c", script]).arg(plain_name))?;
    println!("The wheel works, and needs only glibc {}.", glibc::FLOOR);
    Ok(())
}

/// Tries a `rocprof-rs` that has nothing beside it.
pub(crate) fn try_command(program: &Path) -> Result<()> {
    let trial = Trial::new()?;
    fs::create_dir(&trial.bin)?;
    fs::copy(program, trial.bin.join("rocprof-rs"))?;
    trial.profile_a_program()
}

struct Trial {
    folder: TempDir,
    bin: PathBuf,
    /// Where the C libraries and headers are.
    prefix: PathBuf,
}

impl Trial {
    fn new() -> Result<Self> {
        setup::gpu_tools()?;
        setup::python_packages()?;
        setup::utilities(&["cmake", "make", "pkg-config"])?;
        let folder = tempfile::tempdir()?;
        let prefix = folder.path().join("unpacked here");
        fs::create_dir(&prefix)?;
        Ok(Self { folder, bin: prefix.join("bin"), prefix })
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn use_everything(&self, python_modules: &Path) -> Result<()> {
        glibc::check(self.folder.path())?;
        self.find_no_path_of_the_build()?;
        self.profile_a_program()?;
        self.mark_from_python(python_modules)?;
        self.run_the_example(&self.build_with_pkg_config()?)?;
        self.run_the_example(&self.build_with_cmake()?)
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env_clear()
            .env("HOME", self.folder.path())
            .env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("ROCM_PATH", rocm()).env("PKG_CONFIG_PATH", self.prefix.join("lib/pkgconfig"));
        command
    }

    fn on_virtual_gpu(&self) -> Command {
        let mut command = self.command(self.bin.join("rocprof-sim"));
        command.arg("--");
        command
    }

    fn example(&self) -> PathBuf {
        self.prefix.join("share/rocprof-rs/example")
    }

    /// The checkout is still there during the trial, so a file that needs it would pass the rest.
    fn find_no_path_of_the_build(&self) -> Result<()> {
        let places = [workspace_root(), &target_dir()].map(|place| place.display().to_string());
        for file in [sources::files(&self.prefix)?, vec![self.bin.join("rocprof-rs")]].concat() {
            // Only what is loaded: debug information names its sources.
            let strings = succeed(self.command("strings").arg("--data").arg(&file))?.stdout;
            let found = strings.lines().find(|line| places.iter().any(|place| names(line, place)));
            ensure!(found.is_none(), "{} names the build's folder: {found:?}", file.display());
        }
        Ok(())
    }

    fn profile_a_program(&self) -> Result<()> {
        let mut command = self.command(self.bin.join("rocprof-rs"));
        command.args(
            "--virtual-gpu gfx942 --kernel-trace --pmc SQ_WAVES -f csv -d . -o trial --".split(' '),
        );
        succeed(command.arg(programs::hip_launches()).arg(LAUNCHES.to_string()))?;
        expect_launches(&fs::read_to_string(self.path("trial_kernel_trace.csv"))?)?;
        let mut report = self.command(self.bin.join("rocprof-rs"));
        let report = succeed(report.args(["report", "trial_recording.rprec"]))?.stdout;
        ensure!(report.contains("vector_add"), "the report lacks the kernel:\n{report}");
        Ok(())
    }

    fn mark_from_python(&self, modules: &Path) -> Result<()> {
        let script = workspace_root().join("python/tests/marked.py");
        let shown = manual::snippets("docs/installing.md", "python").concat();
        for arguments in [&[script.as_os_str()][..], &["-c".as_ref(), shown.as_ref()]] {
            succeed(self.command(python()).env("PYTHONPATH", modules).args(arguments))?;
        }
        let mut command = self.command(self.bin.join("rocprof-rs"));
        command.env("PYTHONPATH", modules).args("--marker-trace -f csv -d . -o py --".split(' '));
        succeed(command.arg(python()).arg(script))?;

        let mut table = csv::Reader::from_path(self.path("py_marker_api_trace.csv"))?;
        let mut names = Vec::from_iter(table.records().flatten().map(|row| row[1].to_owned()));
        names.retain(|name| !name.starts_with("roctx"));
        names.sort();
        let expected = ["innermost", "recursive", "recursive", "request", "selected", "étape"];
        ensure!(names == expected, "Python's markers are {names:?}");
        Ok(())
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
        expect_launches(&fs::read_to_string(self.path("preloaded_counter_collection.csv"))?)
    }

    fn build_with_pkg_config(&self) -> Result<PathBuf> {
        let packages = "--cflags --libs rocprofiler-sdk rocprofiler-sdk-roctx".split(' ');
        let flags = succeed(self.command(utility("pkg-config")).args(packages))?.stdout;
        let tool = self.path("libkernel_times.so");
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
        Ok(self.path("build/libkernel_times.so"))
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
