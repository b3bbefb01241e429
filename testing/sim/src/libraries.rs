//! Finds the shared libraries that make up the virtual GPU.

use std::path::{Path, PathBuf};

use rocprof_os::embedded::Library;

use crate::Error;

pub(crate) static DEVICE: Library = rocprof_embed::library!(rocprof_sim_device);
pub(crate) static AQLPROFILE: Library = rocprof_embed::library!(rocprof_sim_aqlprofile);

/// Names a folder to search before any other.
const FOLDER_VARIABLE: &str = "ROCPROF_SIM_LIBRARY_DIR";

/// Looks in an installation and in the Cargo target folder that the executable is in, and else unpacks it.
pub(crate) fn find(library: &Library) -> Result<PathBuf, Error> {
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
    match searched.iter().map(|folder| folder.join(library.name)).find(|path| path.exists()) {
        Some(path) => Ok(path.canonicalize()?),
        None => {
            let name = library.name.trim_start_matches("lib").trim_end_matches(".so");
            library.unpack()?.ok_or(Error::MissingLibrary { name, searched })
        }
    }
}
