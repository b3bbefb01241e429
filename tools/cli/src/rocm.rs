//! Loads ROCm's libraries from where a program would.

use std::path::{Path, PathBuf};

use libloading::os::unix::{Library, RTLD_LAZY, RTLD_LOCAL};

pub(crate) fn load_hsa() -> Result<(&'static Library, PathBuf), String> {
    load("libhsa-runtime64", &[".so.1"])
}

/// Loads a library for good, and gives the file behind its name, which shows the version.
pub(crate) fn load(stem: &str, endings: &[&str]) -> Result<(&'static Library, PathBuf), String> {
    let root = std::env::var_os("ROCM_PATH").map_or("/opt/rocm".into(), PathBuf::from).join("lib");
    let mut first_error = None;
    for folder in [Path::new(""), &root] {
        for path in endings.iter().map(|ending| folder.join(format!("{stem}{ending}"))) {
            // SAFETY: these are ROCm's libraries, whose initializers any ROCm program runs.
            match unsafe { Library::open(Some(&path), RTLD_LAZY | RTLD_LOCAL) } {
                Ok(library) => {
                    return Ok((Box::leak(Box::new(library)), mapped(stem).unwrap_or(path)));
                }
                Err(error) if path.is_absolute() && path.exists() => {
                    _ = first_error.get_or_insert(anyhow::Error::new(error))
                }
                Err(_) => {}
            }
        }
    }
    Err(match first_error {
        Some(error) => format!("{error:#}"),
        None => format!("{stem} is neither on the loader's path nor in {}", root.display()),
    })
}

/// The loaded file whose name begins with `stem`.
pub(crate) fn mapped(stem: &str) -> Option<PathBuf> {
    let maps = std::fs::read_to_string("/proc/self/maps").ok()?;
    let mut paths = maps.lines().filter_map(|line| Some(Path::new(&line[line.find('/')?..])));
    paths
        .find(|path| {
            path.file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(stem.as_bytes()))
        })
        .map(Into::into)
}
