//! Finds and reads files of definitions.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Catalogue, Installed, entries, yaml};
use crate::{Error, Result};

impl Catalogue {
    /// The built-in definitions, updated by AMD's `config.yaml` or `counter_defs.yaml` where there is one.
    ///
    /// That is the file in the folder `ROCPROFILER_METRICS_PATH`, which must then exist. Without the
    /// variable it is the one in `share/rocprofiler-sdk` of `ROCM_PATH` or else of `/opt/rocm`, if any.
    ///
    /// It never replaces a formula that this crate has corrected, and if it is older than the built-in
    /// definitions it only adds to them. [`add_file`](Self::add_file) takes a file at its word.
    pub fn from_environment() -> Result<Self> {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let chosen = variable("ROCPROFILER_METRICS_PATH")
            .map(|it| if it.is_file() { it } else { file_in(&it) });
        let installed = || {
            let folder = rocprof_os::rocm::root().join("share/rocprofiler-sdk");
            Some(file_in(&folder)).filter(|path| path.is_file())
        };
        let mut catalogue = Self::builtin();
        if let Some(path) = chosen.or_else(installed) {
            let entries = entries(&path.display().to_string(), &read(&path)?)?;
            catalogue.installed = Installed::new(entries);
        }
        Ok(catalogue)
    }

    /// Adds the definitions in a file, as [`add_yaml`](Self::add_yaml) does.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        self.add_yaml(&path.display().to_string(), &read(path)?)
    }
}

/// AMD renamed the file, and an upgrade may leave the old one behind.
fn file_in(folder: &Path) -> PathBuf {
    let newer = folder.join("config.yaml");
    if newer.is_file() { newer } else { folder.join("counter_defs.yaml") }
}

fn read(path: &Path) -> Result<String> {
    let mut text = String::new();
    std::fs::File::open(path)
        .and_then(|file| file.take(yaml::MAX_BYTES as u64 + 1).read_to_string(&mut text))
        .map_err(|cause| Error::Read { path: path.into(), cause })?;
    Ok(text)
}
