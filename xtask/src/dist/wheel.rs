//! Packs an installation as a Python wheel.
//!
//! The C libraries go into a package's folder. In the environment's own `lib` they would take the place of
//! AMD's unasked. The programs are not started through Python, which would change the profiled program's signals.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rocprof_testkit::{python, target_dir, workspace_root};

use super::glibc;
use super::layout::{PROGRAMS, PUBLIC_LIBRARIES, copy};
use crate::setup;
use crate::shell::{command, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Returns the wheel's path.
pub(super) fn pack(installation: &Path) -> Result<PathBuf> {
    let scratch = tempfile::tempdir()?;
    let (root, name) = (scratch.path(), format!("rocprof_rs-{VERSION}"));
    let (package, data) = (root.join("rocprof_rs"), root.join(format!("{name}.data")));
    let put = |part: &str, folder: &Path| copy(&installation.join(part), &folder.join(part));

    for module in ["roctx", "rocprof_rs"] {
        copy(&workspace_root().join("python").join(module), &root.join(module))?;
    }
    for program in PROGRAMS {
        copy(&installation.join("bin").join(program), &data.join("scripts").join(program))?;
    }
    for part in ["share/man", "share/bash-completion", "share/zsh", "share/fish"] {
        put(part, &data.join("data"))?;
    }
    for part in ["include", "share/rocprof-rs", "lib/cmake", "lib/pkgconfig"] {
        put(part, &package)?;
    }
    for (_, library) in PUBLIC_LIBRARIES {
        put(&format!("lib/lib{library}.so.1"), &package)?;
        add_plain_name(&package.join("lib"), library)?;
    }

    let about = root.join(format!("{name}.dist-info"));
    for notice in ["LICENSE-APACHE", "LICENSE-MIT", "third-party"] {
        let documents = installation.join("share/doc/rocprof-rs");
        copy(&documents.join(notice), &about.join("licenses").join(notice))?;
    }
    let tag = format!("py3-none-manylinux_{}_x86_64", glibc::FLOOR.replace('.', "_"));
    let format =
        format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\nTag: {tag}\n");
    fs::write(about.join("WHEEL"), format)?;
    let metadata = fs::read_to_string(workspace_root().join("python/METADATA.in"))?;
    fs::write(about.join("METADATA"), metadata.replace("@VERSION@", VERSION))?;

    setup::python_packages()?;
    run(command(python()).args(["-m", "wheel", "pack", "-d"]).arg(target_dir()).arg(root))?;
    Ok(target_dir().join(format!("{name}-{tag}.whl")))
}

/// A wheel has no links, and a copy could be loaded twice. So for `dlopen` the name without a version is an
/// empty library that needs the real one, and pkg-config tells the linker the full name.
fn add_plain_name(folder: &Path, library: &str) -> Result<()> {
    let real = format!("-l:lib{library}.so.1");
    let mut compiler = command("cc");
    compiler.current_dir(folder).args(["-shared", "-nostdlib", "-xc", "/dev/null", "-L."]);
    run(compiler.args([
        "-Wl,--no-as-needed,-rpath,$ORIGIN",
        &real,
        &format!("-olib{library}.so"),
    ]))?;
    let flags = folder.join(format!("pkgconfig/{library}.pc"));
    Ok(fs::write(&flags, fs::read_to_string(&flags)?.replace(&format!("-l{library}"), &real))?)
}
