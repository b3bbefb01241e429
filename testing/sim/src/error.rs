//! What can go wrong, with the remedy.

use std::path::PathBuf;

use rocprof_sim_model::ParseError;

/// Why a program could not be put on a virtual GPU.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// One of the virtual GPU's shared libraries is absent.
    #[error("lib{name}.so is in none of {searched:?}; set ROCPROF_SIM_LIBRARY_DIR to its folder")]
    #[non_exhaustive]
    MissingLibrary {
        /// The library's name.
        name: &'static str,
        /// The folders tried.
        searched: Vec<PathBuf>,
    },
    /// A setting is invalid.
    #[error(transparent)]
    Setting(#[from] ParseError),
    /// The folder of links to the libraries could not be made.
    #[error("cannot prepare the virtual GPU's files: {0}")]
    Io(#[from] std::io::Error),
}
