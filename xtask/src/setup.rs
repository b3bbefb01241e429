//! Installs what the tests and the demo need, under `target/` and without root.
#![allow(unsafe_code)]

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rocprof_testkit::{find_rocm, python, tools_dir, utility, workspace_root};

use crate::debian::{LIBRARIES, Packages};
use crate::shell::{command, output, run};
use crate::sources;

const INSTALLER: &str = "py-rattler==0.30.0";
const ROCM: &[&str] = &["rocr-runtime=6.3.3", "hip-runtime-amd=6.3.3", "rocm-comgr=6.3.3"];
const CLANG: &[&str] = &[
    "clang-19=19.1.7",
    "clang-tools=19.1.7",
    "libclang=19.1.7",
    "lld=19.1.7",
    "llvm-tools=19.1.7",
];
const OPENMP: &[&str] = &["llvm-openmp=19.1.7"];
const NODE: &[&str] = &["nodejs=20"];
const SPARKS_JAVAS: [&str; 2] = ["17", "21"];
const OLDEST_NODE: u32 = 20;
/// Programs of which any version will do, and the package to install if the machine has none.
const UTILITIES: [(&str, &str); 5] = [
    ("cmake", "cmake=4"),
    ("make", "make=4"),
    ("mpirun", "openmpi=4"),
    ("pkg-config", "pkg-config=0.29"),
    ("valgrind", "valgrind=3.27"),
];

/// Everything that `cargo xtask test` needs.
pub(crate) fn everything() -> Result<()> {
    gpu_tools()?;
    let has_npm = output(command("npm").arg("--version")).is_ok();
    if !has_npm || machine_node_version().is_none_or(|major| major < OLDEST_NODE) {
        conda_packages("node", NODE)?;
    }
    utilities(&UTILITIES.map(|(name, _)| name))?;
    conda_packages("openmp", OPENMP)?;
    libc_for_memcheck()?;
    web_tools()?;
    python_packages()
}

/// Linters, readers of our formats, and what packs a wheel.
pub(crate) fn python_packages() -> Result<()> {
    venv()?;
    once("python-packages", include_str!("../setup/requirements.txt"), || {
        pip_install(&["--requirement", "xtask/setup/requirements.txt"])
    })
}

/// A ROCm, unless the machine has one, and a compiler for GPU programs.
pub(crate) fn gpu_tools() -> Result<()> {
    // Our own copy may be one whose installation was interrupted.
    if find_rocm().is_none_or(|found| found.starts_with(tools_dir())) {
        pinned_rocm()?;
    }
    pinned_clang().map(drop)
}

/// The compiler whose output is committed, whichever the machine has.
pub(crate) fn pinned_clang() -> Result<PathBuf> {
    conda_packages("clang", CLANG)
}

/// Installs those of `names` that the machine lacks, where `rocprof_testkit::utility` finds them.
pub(crate) fn utilities(names: &[&str]) -> Result<()> {
    for (name, package) in UTILITIES.into_iter().filter(|(name, _)| names.contains(name)) {
        if output(command(name).arg("--version")).is_err() {
            conda_packages(name, &[package])?;
        }
    }
    Ok(())
}

/// DuckDB, Spark with its Java, pandas and Polars.
pub(crate) fn engines() -> Result<()> {
    let version = output(command("java").arg("--version")).unwrap_or_default();
    if !version.split([' ', '.']).nth(1).is_some_and(|major| SPARKS_JAVAS.contains(&major)) {
        conda_packages("java", &["openjdk=17"])?;
    }
    venv()?;
    once("engines", include_str!("../setup/engines.txt"), || {
        let folder = format!("--target={}", tools_dir().join("engines").display());
        pip_install(&["--upgrade", &folder, "--requirement", "xtask/setup/engines.txt"])
    })
}

/// A command for a program that needs Node.js on its path.
pub(crate) fn with_node(program: impl AsRef<std::ffi::OsStr>) -> Result<Command> {
    let (own, path) = (tools_dir().join("node/bin"), std::env::var_os("PATH").unwrap_or_default());
    let mut command = command(program);
    command
        .env("PATH", std::env::join_paths([own].into_iter().chain(std::env::split_paths(&path)))?);
    command.env("NODE_PATH", tools_dir().join("web/node_modules"));
    Ok(command)
}

/// JavaScript's checkers, and a browser to try the page in.
fn web_tools() -> Result<()> {
    const PACKAGES: &str = include_str!("../setup/package.json");
    once("web", PACKAGES, || {
        let folder = tools_dir().join("web");
        fs::create_dir_all(&folder)?;
        fs::write(folder.join("package.json"), PACKAGES)?;
        run(with_node("npm")?.current_dir(folder).args([
            "install",
            "--no-audit",
            "--no-fund",
            "--ignore-scripts",
        ]))
    })?;
    once("browser", include_str!("../setup/browser.sh"), || {
        let packages = Packages::of_this_release(tools_dir().join("browser"));
        packages.update()?;
        // The C library must be that of the machine's loader. The rest are for windows and sound.
        let unwanted = [
            "libc6",
            "libllvm",
            "libgl1-mesa",
            "mesa-",
            "perl",
            "libperl",
            "x11-",
            "systemd",
            "libz3",
        ];
        packages.unpack(&["chromium-headless-shell", "fonts-dejavu-core"], &unwanted)?;
        Ok(fs::copy(
            workspace_root().join("xtask/setup/browser.sh"),
            tools_dir().join("browser/browser"),
        )
        .map(drop)?)
    })
}

/// Memcheck cannot start without the symbols of the dynamic loader, which Debian and Ubuntu keep in a
/// package apart. Mirrors drop those of old builds, so the tests get a C library to go with them.
fn libc_for_memcheck() -> Result<()> {
    if output(command(utility("valgrind")).arg("true")).is_ok() {
        return Ok(());
    }
    once("memcheck-libc", "libc6 libc6-dbg", || {
        let packages = Packages::of_this_release(tools_dir().join("memcheck-libc"));
        packages.update()?;
        packages.unpack(&["libc6", "libc6-dbg"], &[])?;
        // Valgrind looks for a library's symbols beside it.
        let (symbols, libraries) =
            (packages.root().join("usr/lib/debug"), packages.root().join(LIBRARIES));
        for file in sources::files(&symbols.join(".build-id"))? {
            fs::rename(&file, libraries.join(file.file_name().unwrap_or_default()))?;
        }
        Ok(())
    })
}

/// The ROCm whose headers the committed bindings come from, whichever the machine has.
pub(crate) fn pinned_rocm() -> Result<PathBuf> {
    conda_packages("rocm", ROCM)
}

/// A sysroot with Rust's standard library for `target`, of the same version as the compiler.
pub(crate) fn standard_library(target: &str) -> Result<PathBuf> {
    let compiler = output(command("rustc").arg("--version"))?;
    let version = compiler.split(' ').nth(1).context("rustc gave no version")?;
    conda_packages(target, &[&format!("rust-std-{target}={version}")])
}

/// The headers and libraries of that release of glibc, and an unwinder that needs no later one.
pub(crate) fn sysroot(glibc: &str) -> Result<PathBuf> {
    conda_packages("sysroot", &[&format!("sysroot_linux-64={glibc}"), "libgcc"])
}

/// Makes bindgen use our libclang, so that its output is the same on every machine.
pub(crate) fn use_pinned_libclang() -> Result<()> {
    let clang = pinned_clang()?;
    // SAFETY: this program has one thread.
    unsafe {
        std::env::set_var("LIBCLANG_PATH", clang.join("lib"));
        std::env::set_var("CLANG_PATH", clang.join("bin/clang-19"));
    }
    Ok(())
}

fn machine_node_version() -> Option<u32> {
    let output = command("node").args(["--print", "parseInt(process.versions.node)"]).output();
    str::from_utf8(&output.ok()?.stdout).ok()?.trim().parse().ok()
}

fn conda_packages(name: &str, packages: &[&str]) -> Result<PathBuf> {
    venv()?;
    let folder = tools_dir().join(name);
    once(name, &packages.join(" "), || {
        run(command(python()).arg("xtask/setup/conda_install.py").arg(&folder).args(packages))
    })?;
    Ok(folder)
}

fn venv() -> Result<()> {
    once("venv", INSTALLER, || {
        let has_pip = output(command("python3").args(["-c", "import ensurepip"])).is_ok();
        let mut venv = command("python3");
        venv.args(["-m", "venv"]).args((!has_pip).then_some("--without-pip"));
        run(venv.arg(tools_dir().join("venv"))).context("Python 3.10 or later is needed")?;
        if !has_pip {
            add_debians_pip()?;
        }
        pip_install(&[INSTALLER])
    })
}

/// Debian and Ubuntu keep the pip for virtual environments in a package apart.
fn add_debians_pip() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let packages = Packages::of_this_release(folder.path().to_owned());
    packages.update()?;
    packages.unpack(&["python3-pip-whl"], &[])?;
    let wheels = sources::files(&packages.root().join("usr/share/python-wheels"))?;
    let wheel = wheels.first().context("the package holds no pip")?;
    run(command(python()).arg(wheel.join("pip")).args(["install", "--no-index"]).arg(wheel))
}

fn pip_install(arguments: &[&str]) -> Result<()> {
    let pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-compile"];
    run(command(python()).args(pip).args(arguments))
}

/// Calls `install` unless it has already succeeded for this very `recipe`.
pub(crate) fn once(name: &str, recipe: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
    let tools = tools_dir();
    let _lock = lock(&tools).with_context(|| format!("cannot use {}", tools.display()))?;
    let stamp = tools.join(format!("{name}.installed"));
    if fs::read_to_string(&stamp).is_ok_and(|done| done == recipe) {
        return Ok(());
    }
    eprintln!("==> Installing {name} under {}", tools.display());
    install().with_context(|| format!("cannot install {name}"))?;
    Ok(fs::write(stamp, recipe)?)
}

/// Several checkouts may share one tools folder.
pub(crate) fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::open(folder)?;
    file.lock()?;
    Ok(file)
}
