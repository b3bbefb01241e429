//! Where the things that tests need lie.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The root of the checkout.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .ancestors()
        .nth(2)
        .expect("the crate lies in the workspace")
}

/// Cargo's output folder.
pub fn target_dir() -> PathBuf {
    std::env::var_os("CARGO_TARGET_DIR").map_or(workspace_root().join("target"), PathBuf::from)
}

/// Where `cargo xtask setup` installs: `ROCPROF_TOOLS_DIR`, or else the output folder.
pub fn tools_dir() -> PathBuf {
    std::env::var_os("ROCPROF_TOOLS_DIR").map_or_else(target_dir, PathBuf::from)
}

/// The first of `ROCM_PATH`, `/opt/rocm` and set-up's own copy that holds ROCr and HIP.
pub fn find_rocm() -> Option<PathBuf> {
    let chosen = std::env::var_os("ROCM_PATH").map(PathBuf::from);
    chosen.into_iter().chain(["/opt/rocm".into(), tools_dir().join("rocm")]).find(|root| {
        ["lib/libhsa-runtime64.so.1", "lib/libamdhip64.so"].iter().all(|l| root.join(l).exists())
    })
}

/// The ROCm installation that tests run on.
pub fn rocm() -> PathBuf {
    find_rocm().expect("no ROCm: run `cargo xtask setup`, or set ROCM_PATH")
}

/// The major and minor version of [`rocm`], from the name of HIP's library.
pub fn rocm_release() -> (u32, u32) {
    let library = rocm().join("lib/libamdhip64.so").canonicalize().expect("the link leads to HIP");
    let name = library.file_name().expect("a file has a name").to_string_lossy();
    let mut numbers = name.split('.').filter_map(|part| part.parse().ok());
    numbers.next().zip(numbers.next()).unwrap_or_else(|| panic!("{name} names no version"))
}

/// A clang for AMD GPUs. ROCm's own is preferred, as it knows every GPU that its runtime does.
pub fn clang() -> PathBuf {
    let of_rocm = rocm().join("llvm/bin/clang");
    if of_rocm.exists() { of_rocm } else { tool("clang/bin/clang-19") }
}

/// A Python that has the packages of `xtask/setup/requirements.txt`.
pub fn python() -> PathBuf {
    tool("venv/bin/python")
}

/// The folder of an installed Python package, which is not imported.
pub fn python_package(name: &str) -> PathBuf {
    let script = "import importlib.util, sys; print(importlib.util.find_spec(sys.argv[1]).origin)";
    let origin = crate::run(Command::new(python()).args(["-c", script, name])).success().stdout;
    Path::new(origin.trim_end()).with_file_name("")
}

/// A program such as `node` or `mpirun`: set-up's own copy, which it installs if the machine has none
/// that will do, or else just the name.
pub fn utility(name: &str) -> PathBuf {
    let own = tools_dir().join(name).join("bin").join(name);
    if own.exists() { own } else { name.into() }
}

fn tool(relative: &str) -> PathBuf {
    let path = tools_dir().join(relative);
    assert!(path.exists(), "no {}: run `cargo xtask setup`", path.display());
    path
}

/// The shared library of a crate, such as `rocprof_capi`, on which the running test depends.
pub fn built_library(name: &str) -> PathBuf {
    std::env::current_exe().expect("the test has a path").with_file_name(format!("lib{name}.so"))
}

/// A folder with this build's C libraries under their installed names.
pub fn c_libraries() -> PathBuf {
    let folder =
        built_library("").parent().expect("it lies in a folder").with_file_name("rocprofiler-sdk");
    std::fs::create_dir_all(&folder).expect("the output folder is writable");
    for (built, suffix) in [("capi", ""), ("roctx", "-roctx"), ("rocattach", "-rocattach")] {
        for version in ["", ".1"] {
            let link = folder.join(format!("librocprofiler-sdk{suffix}.so{version}"));
            match std::os::unix::fs::symlink(format!("../deps/librocprof_{built}.so"), link) {
                Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                    panic!("{error}")
                }
                _ => {}
            }
        }
    }
    folder
}

/// The path of a file under `programs/`.
pub fn program_source(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("programs").join(relative)
}

/// The rows of `abi/NAME.tsv`, without its heading.
pub fn abi_table(name: &str) -> Vec<Vec<String>> {
    let path = workspace_root().join(format!("abi/{name}.tsv"));
    let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{name}: {error}"));
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

/// The path of `relative` in the reference material, which lies in `shared` beside the checkout.
///
/// Without that folder the test is reported as skipped and should return:
/// `let Some(dir) = shared("data/topology") else { return };`
///
/// # Panics
/// If the folder is present and lacks `relative`.
#[track_caller]
pub fn shared(relative: impl AsRef<Path>) -> Option<PathBuf> {
    let root = workspace_root().with_file_name("shared");
    if !root.is_dir() {
        skip(&format!("no reference material in {}", root.display()));
        return None;
    }
    let path = root.join(relative);
    assert!(path.exists(), "{} does not exist", path.display());
    Some(path)
}

/// Names a file to which each skipped test adds its line.
pub const SKIP_LOG_VARIABLE: &str = "ROCPROF_TEST_SKIP_LOG";

/// Says that the current test was skipped, and why.
pub fn skip(reason: &str) {
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    // Unlike `eprintln!`, this is not captured by the test harness.
    std::io::stderr().write_all(line.as_bytes()).expect("standard error is writable");
    if let Some(log) = std::env::var_os(SKIP_LOG_VARIABLE) {
        let log = std::fs::File::options().append(true).open(log);
        log.and_then(|mut log| log.write_all(line.as_bytes())).expect("the log is writable");
    }
}
