//! The files of one job. They take their names only when all are whole, so a failure leaves
//! neither half a file nor a damaged earlier result.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Seek, SeekFrom};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result};
use rocprof_recording::with_suffix;
use tempfile::TempPath;

use crate::parallel::{self, Shard};
use crate::source::Source;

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

    /// An empty file that goes away unless it is kept.
    pub(crate) fn temporary(&self) -> Result<TempPath> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("rocprof-rs-").suffix(".partial");
        Ok(builder.make_in(&self.directory, |path| File::create_new(path))?.into_temp_path())
    }

    /// Has such a file become `PREFIX_name`.
    pub(crate) fn keep(&mut self, temporary: TempPath, name: &str) {
        self.keep_as(temporary, with_suffix(&self.prefix, &format!("_{name}")));
    }

    /// Files take their names in the order of these calls.
    pub(crate) fn keep_as(&mut self, temporary: TempPath, path: PathBuf) {
        self.pending.push((temporary, path));
    }

    /// The path of an empty file that will become `PREFIX_name`.
    pub(crate) fn reserve(&mut self, name: &str) -> Result<PathBuf> {
        let temporary = self.temporary()?;
        let path = temporary.to_path_buf();
        self.keep(temporary, name);
        Ok(path)
    }

    /// Has each core `write` its shard of `sources`, and joins the files that have one name.
    /// `skip` reads past what a file has only once, at its start.
    pub(crate) fn concatenate(
        &mut self,
        sources: &[Source],
        write: impl Fn(Shard, &mut Self) -> Result<()> + Sync,
        skip: impl Fn(&mut BufReader<File>) -> io::Result<()>,
    ) -> Result<()> {
        let pieces = parallel::map(Shard::divide(sources), |shard| {
            let mut files = Self::new(&self.prefix)?;
            write(shard, &mut files).map(|()| files.pending)
        })?;
        for (piece, path) in pieces.into_iter().flatten() {
            let Some((whole, _)) = self.pending.iter().find(|(_, known)| *known == path) else {
                self.keep_as(piece, path);
                continue;
            };
            let (mut piece, mut whole) =
                (BufReader::new(File::open(&piece)?), File::options().write(true).open(whole)?);
            skip(&mut piece)?;
            whole.seek(SeekFrom::End(0))?;
            io::copy(&mut piece, &mut whole)?;
        }
        Ok(())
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
