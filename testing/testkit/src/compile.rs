//! Compiles C programs, HIP programs and GPU code, and keeps the results under `target/testkit`.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::paths::program_source;
use crate::{clang, on_hardware, rocm, run, target_dir, tools_dir};

/// The virtual GPUs that set-up's clang knows.
const ARCHITECTURES: &str = "gfx90a,gfx942,gfx1100,gfx1201";

/// A C or HIP program, or shared library, to be compiled. Warnings are errors.
#[derive(Hash)]
pub struct Build {
    source: PathBuf,
    is_hip: bool,
    for_hardware: bool,
    compile_arguments: Vec<OsString>,
    link_arguments: Vec<OsString>,
}

impl Build {
    /// A C file, for the system's `cc`. It can include `<hsa/hsa.h>` and `"mini_hip.h"`.
    pub fn c(source: impl Into<PathBuf>) -> Self {
        let source = source.into();
        Self {
            source,
            is_hip: false,
            for_hardware: on_hardware(),
            compile_arguments: Vec::new(),
            link_arguments: Vec::new(),
        }
    }

    /// A HIP file with kernels and `<<<>>>` launches. It includes `"mini_hip.h"`.
    pub fn hip(source: impl Into<PathBuf>) -> Self {
        Self { is_hip: true, ..Self::c(source) }.link_hip()
    }

    /// Chooses kernels for the physical GPUs or for the virtual ones. By default, as the tests run.
    pub fn for_hardware(self, for_hardware: bool) -> Self {
        Self { for_hardware, ..self }
    }

    /// Adds an argument for the compiler, such as `-I` or `-D`.
    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.compile_arguments.push(argument.into());
        self
    }

    /// Adds an argument for the linking `cc`, such as `-rdynamic`.
    pub fn link_arg(mut self, argument: impl Into<OsString>) -> Self {
        self.link_arguments.push(argument.into());
        self
    }

    /// Links the shared library at `path`, and finds it there at run time.
    pub fn link(self, path: impl AsRef<Path>) -> Self {
        let path = path.as_ref();
        let folder = path.parent().expect("a library lies in a folder");
        self.link_arg(path).link_arg(format!("-Wl,-rpath,{}", folder.display()))
    }

    /// Links ROCr.
    pub fn link_hsa(self) -> Self {
        self.link(rocm().join("lib/libhsa-runtime64.so.1"))
    }

    /// Links HIP.
    pub fn link_hip(self) -> Self {
        self.link(rocm().join("lib/libamdhip64.so"))
    }

    /// Makes a shared library instead of a program.
    pub fn shared(self) -> Self {
        self.link_arg("-shared")
    }

    /// The path of the result, which is named after the source.
    #[track_caller]
    pub fn compile(&self) -> PathBuf {
        let mut name = self.source.file_stem().expect("a source has a name").to_owned();
        if self.link_arguments.iter().any(|argument| argument == "-shared") {
            name.push(".so");
        }
        // The preprocessed text stands for the source and all its headers.
        let host_only = self.is_hip.then_some("--cuda-host-only");
        let text = run(self.compiler().arg("-E").args(host_only)).success().stdout;

        // A ROCm may come with a C library of its own, to which the result is then tied.
        cached(name, (self, text, rocm()), |output| {
            let object = output.with_extension("o");
            run(self.compiler().arg("-c").arg("-o").arg(&object)).success();
            let mut linker = host_tool("cc");
            linker.arg(&object).arg("-o").arg(output).args(&self.link_arguments);
            // ROCm's libraries may bring a newer C++ library than the linker knows.
            run(linker.args(["-Wl,--allow-shlib-undefined", "-pthread", "-ldl"])).success();
        })
    }

    fn compiler(&self) -> Command {
        let mut command = match (self.is_hip, self.for_hardware) {
            (true, true) => hip_compiler("native"),
            (true, false) => hip_compiler(ARCHITECTURES),
            (false, _) => host_tool("cc"),
        };
        command.args(["-g", "-O1", "-fPIC", "-Wall", "-Werror"]).args(&self.compile_arguments);
        command.arg("-I").arg(program_source("include"));
        command.arg("-idirafter").arg(tools_dir().join("valgrind/include"));
        command.arg("-idirafter").arg(rocm().join("include")).arg(&self.source);
        command
    }
}

/// Compiles the kernels of a HIP file for one architecture, such as `gfx942`, with line information.
/// The result is the path of a plain ELF code object.
#[track_caller]
pub fn code_object(source: impl AsRef<Path>, architecture: &str) -> PathBuf {
    let source = source.as_ref();
    // No preprocessing here: once the result is cached, a profiled test starts no process.
    let texts = [source, &program_source("include/mini_hip.h")].map(|path| {
        fs::read(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()))
    });
    cached(format!("{architecture}.hsaco"), (source, texts), |output| {
        let mut compiler = hip_compiler(architecture);
        compiler.args(["--cuda-device-only", "--no-gpu-bundle-output", "-g", "-O2"]);
        compiler.arg("-I").arg(program_source("include")).arg(source).arg("-o").arg(output);
        run(&mut compiler).success();
    })
}

/// Puts `text` in a file called `name`, for a source that is written inside a test.
pub fn source_file(name: &str, text: &str) -> PathBuf {
    cached(name, text, |output| fs::write(output, text).expect("the cache is writable"))
}

fn hip_compiler(architectures: &str) -> Command {
    let mut command = host_tool(clang());
    command.args(["-x", "hip", "-nogpuinc", "-nogpulib", "-fhip-new-launch-api"]);
    command.args(["-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]);
    command.arg(format!("--offload-arch={architectures}"));
    command
}

/// A command that inherits neither the virtual GPU nor a profiler.
fn host_tool(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.env_remove("LD_PRELOAD");
    command
}

/// The file `name` for `key`. Of all threads and processes that ask, one calls `make`.
fn cached(name: impl AsRef<Path>, key: impl Hash, make: impl FnOnce(&Path)) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    (name.as_ref(), key).hash(&mut hasher);
    let folder = target_dir().join(format!("testkit/{:016x}", hasher.finish()));
    let path = folder.join(name);
    if !path.exists() {
        fs::create_dir_all(&folder).expect("the cache is writable");
        let lock = File::open(&folder).expect("the cache is readable");
        lock.lock().expect("the cache can be locked");
        if !path.exists() {
            let partial = folder.join("partial");
            make(&partial);
            fs::rename(partial, &path).expect("the cache is writable");
        }
    }
    path
}
