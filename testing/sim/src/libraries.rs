//! Finds the shared libraries that make up the virtual GPU.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Error;

/// Names a folder to search before any other.
const FOLDER_VARIABLE: &str = "ROCPROF_SIM_LIBRARY_DIR";

/// Finds `lib{name}.so` in an installation, or in the Cargo target folder that the executable is in.
pub(crate) fn find(name: &'static str) -> Result<PathBuf, Error> {
    let executable = std::env::current_exe()?;
    let beside = executable.parent().unwrap_or(Path::new("/"));
    let above = beside.parent().unwrap_or(beside);
    // Cargo always refreshes `deps`, but the copy above it only when asked for the package itself.
    let folders = [beside.join("deps"), beside.to_owned(), above.join("lib"), above.join("deps")];
    let listed = |variable| {
        std::env::var_os(variable)
            .map_or_else(Vec::new, |list| std::env::split_paths(&list).collect())
    };
    // Cargo puts `deps` on the library path of what it runs, which is all that a doctest has to go by.
    let mut searched =
        [listed(FOLDER_VARIABLE), folders.into(), listed("LD_LIBRARY_PATH")].concat();
    searched.retain(|folder| !folder.as_os_str().is_empty());
    match searched.iter().find_map(|folder| newest_in(folder, name)) {
        Some(path) => Ok(path.canonicalize()?),
        None => Err(Error::MissingLibrary { name, searched }),
    }
}

/// Cargo adds a hash to the file's name when the package comes from git or a registry.
fn newest_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let plain = folder.join(format!("lib{name}.so"));
    if plain.exists() {
        return Some(plain);
    }
    let prefix = format!("lib{name}-");
    fs::read_dir(folder)
        .ok()?
        .flatten()
        .filter(|entry| {
            entry
                .file_name()
                .to_str()
                .is_some_and(|file| file.starts_with(&prefix) && file.ends_with(".so"))
        })
        .max_by_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok())
        .map(|entry| entry.path())
}
