//! Shared libraries that a program carries inside it, for the programs that it starts.

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};

/// What `rocprof_embed::library!` gives.
#[derive(Debug)]
pub struct Library {
    /// The name of its file.
    pub name: &'static str,
    /// A digest, and the bytes.
    contents: Option<(u64, &'static [u8])>,
}

impl Library {
    /// For that macro.
    pub const fn new(name: &'static str, contents: Option<(u64, &'static [u8])>) -> Self {
        Self { name, contents }
    }

    /// Its file in the user's cache, written if it is not there yet. `None` if this build left it out.
    pub fn unpack(&self) -> io::Result<Option<PathBuf>> {
        let Some((digest, bytes)) = self.contents else { return Ok(None) };
        let chosen = std::env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
        let cache = chosen.filter(|it| it.is_absolute());
        let cache = cache.or_else(|| Some(std::env::home_dir()?.join(".cache")));
        let folder = cache.unwrap_or_default().join(format!("rocprof-rs/{digest:016x}"));
        let path = std::path::absolute(folder.join(self.name))?;
        write_once(&path, bytes).map(|()| Some(path)).map_err(|error| {
            io::Error::other(format!(
                "cannot write {} to {}: {error}; set XDG_CACHE_HOME to a folder that you can write to",
                self.name,
                folder.display()
            ))
        })
    }
}

/// All ranks of a job may come at once, from several hosts. None may replace a file that another has mapped.
fn write_once(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(found) if found.len() == bytes.len() as u64 => return Ok(()),
        Ok(_) => _ = fs::remove_file(path),
        Err(_) => {}
    }
    DirBuilder::new().recursive(true).mode(0o700).create(path.with_file_name(""))?;
    let unique = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
    let draft = path.with_extension(format!("{unique:x}"));
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        file.sync_all()?;
        // Some file systems have no hard links.
        fs::hard_link(&draft, path)
            .or_else(|_| if path.exists() { Ok(()) } else { fs::rename(&draft, path) })
    });
    let _ = fs::remove_file(draft);
    written
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::MetadataExt;

    use super::*;

    #[test]
    fn racing_writers_leave_one_file_which_none_replaces() {
        let cache = tempfile::tempdir().unwrap();
        let (path, bytes) = (cache.path().join("a/b/lib.so"), vec![7; 1 << 16]);
        let inodes = std::thread::scope(|scope| {
            let write = || write_once(&path, &bytes).and_then(|()| fs::metadata(&path));
            [(); 8].map(|()| scope.spawn(write)).map(|it| it.join().unwrap().unwrap().ino())
        });
        assert_eq!(inodes, [inodes[0]; 8]);
        assert_eq!(fs::read_dir(path.with_file_name("")).unwrap().count(), 1);

        fs::write(&path, "cut short").unwrap();
        write_once(&path, &bytes).unwrap();
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
