//! The search for ROCm's files.

use std::path::PathBuf;

/// The installation that `ROCM_PATH` names, or else `/opt/rocm`.
pub fn root() -> PathBuf {
    let chosen = std::env::var_os("ROCM_PATH").filter(|root| !root.is_empty());
    chosen.map_or(USUAL_ROOT.into(), PathBuf::from)
}

const USUAL_ROOT: &str = "/opt/rocm";

/// Where to look for a library that has one of these names, best first: on `LD_LIBRARY_PATH`, beside the
/// HSA runtime that the process has, under `ROCM_PATH`, wherever the loader looks, and under `/opt/rocm`.
///
/// A program that brings its own runtime, as a Python wheel does, needs the libraries that came with
/// it: the system's would load the system's runtime as well.
#[cfg(target_os = "linux")]
pub fn library_paths(names: &[&str]) -> Vec<PathBuf> {
    let files = |folder: PathBuf| names.iter().map(move |name| folder.join(name));
    let listed = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let runtime = crate::image::Image::loaded("libhsa-runtime64").map(|image| image.file());
    let beside = runtime.as_deref().and_then(std::path::Path::parent).map(PathBuf::from);
    let preferred = std::env::split_paths(&listed).chain(beside).flat_map(files);
    let chosen = Some(root()).filter(|root| root != USUAL_ROOT).map(|root| root.join("lib"));
    let others = chosen.into_iter().chain([PathBuf::new(), PathBuf::from(USUAL_ROOT).join("lib")]);
    preferred
        .filter(|file| file.is_absolute() && file.exists())
        .chain(others.flat_map(files))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::library_paths;
    use crate::library::{Library, RTLD_LOCAL};

    #[test]
    fn the_folder_of_a_loaded_runtime_is_known() {
        let runtime = rocprof_testkit::rocm().join("lib/libhsa-runtime64.so.1");
        let mentions = || {
            let paths = library_paths(&["libhsa-runtime64.so.1"]);
            paths.iter().filter(|path| **path == runtime).count()
        };
        let before = mentions();
        Library::open(&runtime, RTLD_LOCAL).unwrap();
        assert_eq!(mentions(), before + 1);
    }
}
