//! The files of one job. They take their names only when all are whole, so a failure leaves
//! neither half a file nor a damaged earlier result.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use rocprof_recording::with_suffix;
use tempfile::TempPath;

pub(crate) type Output = BufWriter<File>;

pub(crate) struct FileSet {
    prefix: PathBuf,
    directory: PathBuf,
    pending: Vec<(TempPath, PathBuf)>,
}

impl FileSet {
    pub(crate) fn new(prefix: &Path) -> Result<Self> {
        let mut directory = path::absolute(with_suffix(prefix, "_results"))?;
        directory.pop();
        fs::create_dir_all(&directory)
            .with_context(|| format!("cannot create the folder {}", directory.display()))?;
        Ok(Self { prefix: prefix.to_owned(), directory, pending: Vec::new() })
    }

    pub(crate) fn prefix(&self) -> &Path {
        &self.prefix
    }

    /// Where there is room for what is being written.
    pub(crate) fn directory(&self) -> &Path {
        &self.directory
    }

    /// The path of an empty file that will become `PREFIX_name`.
    pub(crate) fn reserve(&mut self, name: &str) -> Result<PathBuf> {
        let temporary = tempfile::Builder::new()
            .prefix("rocprof-rs-")
            .suffix(".partial")
            .make_in(&self.directory, |path| File::create_new(path))?
            .into_temp_path();
        let path = temporary.to_path_buf();
        self.pending.push((temporary, with_suffix(&self.prefix, &format!("_{name}"))));
        Ok(path)
    }

    /// Opens what will become `PREFIX_name`. The caller flushes it.
    pub(crate) fn create(&mut self, name: &str) -> Result<Output> {
        Ok(BufWriter::with_capacity(128 << 10, File::create(self.reserve(name)?)?))
    }

    /// Returns the paths, but for those in folders of their own.
    pub(crate) fn commit(self) -> Result<Vec<PathBuf>> {
        let mut named = Vec::new();
        for (temporary, path) in self.pending {
            let writing = || format!("cannot write {}", path.display());
            let folder = path::absolute(&path)?.with_file_name("");
            fs::create_dir_all(&folder).with_context(writing)?;
            temporary.persist(&path).with_context(writing)?;
            named.extend((folder == self.directory).then_some(path));
        }
        Ok(named)
    }
}
