//! Finds and reads files of definitions.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::{Catalogue, yaml};
use crate::{Error, Result};

const FILE_NAME: &str = "counter_defs.yaml";

impl Catalogue {
    /// The built-in definitions, updated by AMD's `counter_defs.yaml` where there is one.
    ///
    /// That is the file in the folder `ROCPROFILER_METRICS_PATH`, which must then exist. Without the
    /// variable it is the one in `share/rocprofiler-sdk` of `ROCM_PATH` or else of `/opt/rocm`, if any.
    pub fn from_environment() -> Result<Self> {
        let variable =
            |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let chosen = variable("ROCPROFILER_METRICS_PATH")
            .map(|it| if it.is_file() { it } else { it.join(FILE_NAME) });
        let installed = || {
            let folder = rocprof_os::rocm::root().join("share/rocprofiler-sdk");
            Some(folder.join(FILE_NAME)).filter(|path| path.is_file())
        };
        let mut catalogue = Self::builtin();
        if let Some(path) = chosen.or_else(installed) {
            catalogue.add_file(path)?;
        }
        Ok(catalogue)
    }

    /// Adds the definitions in a file, as [`add_yaml`](Self::add_yaml) does.
    pub fn add_file(&mut self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let mut text = String::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(yaml::MAX_BYTES as u64 + 1).read_to_string(&mut text))
            .map_err(|cause| Error::Read { path: path.into(), cause })?;
        self.add_yaml(&path.display().to_string(), &text)
    }
}
