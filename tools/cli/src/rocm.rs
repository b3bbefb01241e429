//! Loads ROCm's libraries from where a program would.

use std::path::PathBuf;

use rocprof_os::image::Image;
use rocprof_os::library::{Library, RTLD_LOCAL};
use rocprof_os::rocm::{library_paths, root};

pub(crate) fn load_hsa() -> Result<(Library, PathBuf), String> {
    load("libhsa-runtime64", &["libhsa-runtime64.so.1"])
}

/// Loads a library for good, and gives the file behind its name, which shows the version.
pub(crate) fn load(stem: &str, names: &[&str]) -> Result<(Library, PathBuf), String> {
    let mut first_error = None;
    for path in library_paths(names) {
        match Library::open(&path, RTLD_LOCAL) {
            Ok(library) => {
                let file = Image::loaded(stem).and_then(|image| image.file().canonicalize().ok());
                return Ok((library, file.unwrap_or(path)));
            }
            Err(error) if path.is_absolute() && path.exists() => {
                _ = first_error.get_or_insert(error)
            }
            Err(_) => {}
        }
    }
    let absent = || {
        format!("{stem} is neither on the loader's path nor in {}", root().join("lib").display())
    };
    Err(first_error.map_or_else(absent, |error| error.to_string()))
}
