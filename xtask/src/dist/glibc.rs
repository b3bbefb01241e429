//! The oldest C library that a release runs on: how to build for it, and the check that we did.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use crate::shell::command;
use crate::{setup, sources};

/// That of RHEL 8.
pub(super) const FLOOR: &str = "2.28";

/// Has Cargo compile C, and link, with the headers and libraries of that release.
pub(super) fn build_for_floor(cargo: &mut Command) -> Result<()> {
    let compiler = setup::sysroot(FLOOR)?.join("cc");
    let script = include_str!("cc.sh");
    if !fs::read_to_string(&compiler).is_ok_and(|found| found == script) {
        fs::write(&compiler, script)?;
        fs::set_permissions(&compiler, fs::Permissions::from_mode(0o755))?;
    }
    cargo.env("CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER", &compiler).env("CC", compiler);
    Ok(())
}

/// Has that release's own loader bind every symbol of each program and library under `folder`.
pub(super) fn check(folder: &Path) -> Result<()> {
    let root = setup::sysroot(FLOOR)?;
    let libraries = root.join("x86_64-conda-linux-gnu/sysroot/lib64");
    let search = std::env::join_paths([&libraries, &root.join("lib")])?;
    let mut checked = 0;
    for file in sources::files(folder)? {
        if !fs::read(&file)?.starts_with(b"\x7fELF") {
            continue;
        }
        let mut loader = command(libraries.join("ld-linux-x86-64.so.2"));
        loader.envs(["LD_TRACE_LOADED_OBJECTS", "LD_WARN", "LD_BIND_NOW"].map(|name| (name, "1")));
        let said = loader.arg("--library-path").arg(&search).arg(&file).output()?;
        let listed = String::from_utf8([said.stdout, said.stderr].concat())?;
        let is_whole = !listed.contains("not found") && !listed.contains("undefined symbol");
        ensure!(
            said.status.success() && is_whole,
            "{} needs more than glibc {FLOOR}:\n{listed}",
            file.display()
        );
        checked += 1;
    }
    ensure!(checked > 0, "{} holds no program", folder.display());
    Ok(())
}
