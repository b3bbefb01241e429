//! Installs what the tests and the demo need, under `target/` and without root.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rocprof_testkit::{find_rocm, python, tools_dir};

use crate::shell::{command, run};

const INSTALLER: &str = "py-rattler==0.30.0";
const ROCM: &[&str] = &["rocr-runtime=6.3.3", "hip-runtime-amd=6.3.3", "rocm-comgr=6.3.3"];
const CLANG: &[&str] = &[
    "clang-19=19.1.7",
    "clang-tools=19.1.7",
    "libclang=19.1.7",
    "lld=19.1.7",
    "llvm-tools=19.1.7",
];
const NODE: &[&str] = &["nodejs=20"];
const OLDEST_NODE: u32 = 20;

/// Everything that `cargo xtask test` needs.
pub(crate) fn everything() -> Result<()> {
    gpu_tools()?;
    if machine_node_version().is_none_or(|major| major < OLDEST_NODE) {
        conda_packages("node", NODE)?;
    }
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
    conda_packages("clang", CLANG).map(drop)
}

/// The ROCm whose headers the committed bindings come from, whichever the machine has.
pub(crate) fn pinned_rocm() -> Result<PathBuf> {
    conda_packages("rocm", ROCM)
}

/// Makes bindgen use our libclang, so that its output is the same on every machine.
pub(crate) fn use_pinned_libclang() -> Result<()> {
    let clang = conda_packages("clang", CLANG)?;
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
        run(command("python3").args(["-m", "venv"]).arg(tools_dir().join("venv")))
            .context("Python 3.10 or later is needed, with its venv module (python3-venv)")?;
        pip_install(&[INSTALLER])
    })
}

fn pip_install(arguments: &[&str]) -> Result<()> {
    let pip = ["-m", "pip", "install", "--disable-pip-version-check", "--no-compile"];
    run(command(python()).args(pip).args(arguments))
}

/// Calls `install` unless it has already succeeded for this very `recipe`.
fn once(name: &str, recipe: &str, install: impl FnOnce() -> Result<()>) -> Result<()> {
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
fn lock(folder: &Path) -> std::io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = File::open(folder)?;
    file.lock()?;
    Ok(file)
}
