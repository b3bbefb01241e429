//! The machine that a program is to run on: this one, or a virtual one.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, ensure};
use rocprof_os::embedded::Library;
use rocprof_sim::{Gpu, Machine};

static INJECTED: Library = rocprof_embed::library!(rocprof_inject);

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub(crate) struct Target {
    /// Use virtual GPUs, whose numbers are synthetic: gfx90a, gfx942, gfx950, gfx1100 or gfx1201
    #[arg(long, value_name = "ARCH,...", value_delimiter = ',')]
    pub(crate) virtual_gpu: Vec<Gpu>,
    /// The ROCm installation to use [default: ROCM_PATH, or /opt/rocm]
    #[arg(long, value_name = "DIR")]
    rocm_root: Option<PathBuf>,
}

impl Target {
    /// Puts `command` on this machine. It adds to the command's library lists, so it comes last.
    pub(crate) fn apply(&self, command: &mut Command) -> anyhow::Result<()> {
        if let Some(root) = &self.rocm_root {
            let root = std::path::absolute(root)?;
            ensure!(root.join("lib").is_dir(), "--rocm-root: {} has no lib folder", root.display());
            const SEARCH: &str = "LD_LIBRARY_PATH";
            let own =
                command.get_envs().find(|(name, _)| *name == SEARCH).and_then(|(_, list)| list);
            let before = own.map(OsString::from).or_else(|| env::var_os(SEARCH));
            command.env(SEARCH, list(before.into_iter().chain([root.join("lib").into()])));
            command.env("ROCM_PATH", root);
        }
        if !self.virtual_gpu.is_empty() {
            Machine::new().gpus(self.virtual_gpu.iter().copied()).apply(command)?;
        }
        Ok(())
    }
}

/// One of the loader's lists, in which an empty item would stand for the current folder.
pub(crate) fn list(items: impl IntoIterator<Item = OsString>) -> OsString {
    Vec::from_iter(items.into_iter().filter(|item| !item.is_empty())).join(":".as_ref())
}

/// Finds the library to inject, in an installation or in Cargo's target folder, or else unpacks it.
pub(crate) fn injected_library() -> anyhow::Result<PathBuf> {
    let executable = env::current_exe().context("cannot find the rocprof-rs executable")?;
    let beside = executable.parent().unwrap_or(Path::new("/"));
    // Cargo always refreshes `deps`, but the copy above it only when asked for the library itself.
    let folders = [beside.join("deps"), beside.with_file_name("lib"), beside.to_owned()];
    let name = INJECTED.name;
    if let Some(path) = folders.iter().map(|folder| folder.join(name)).find(|path| path.exists()) {
        return Ok(path);
    }
    INJECTED.unpack()?.with_context(|| {
        let (lib, beside) = (folders[1].display(), beside.display());
        format!("{name} is in neither {lib} nor {beside}; install it with rocprof-rs")
    })
}
