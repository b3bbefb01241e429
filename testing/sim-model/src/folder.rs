//! Small folders that processes share, named after what they hold so that nobody has to remove them.
#![allow(unsafe_code)]

use std::fs::{self, DirBuilder};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

/// Returns the folder for `key` in the user's temporary space. If it is new, `fill` writes it first.
pub fn shared(key: &impl Hash, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<PathBuf> {
    // SAFETY: neither call has preconditions.
    let (user, thread) = unsafe { (libc::geteuid(), libc::syscall(libc::SYS_gettid)) };
    let parent = std::path::absolute(std::env::temp_dir())?.join(format!("rocprof-sim-{user}"));
    DirBuilder::new().recursive(true).mode(0o700).create(&parent)?;
    // Libraries are loaded from here, so nobody else may have made it.
    let metadata = fs::symlink_metadata(&parent)?;
    if !metadata.is_dir() || metadata.uid() != user || metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other(format!(
            "{} is not private to this user; set TMPDIR",
            parent.display()
        )));
    }

    let mut hasher = DefaultHasher::new();
    key.hash(&mut hasher);
    let folder = parent.join(format!("{:016x}", hasher.finish()));
    if folder.exists() {
        return Ok(folder);
    }
    let draft = folder.with_extension(thread.to_string());
    fs::create_dir_all(&draft)?;
    let published = fill(&draft).and_then(|()| fs::rename(&draft, &folder));
    if published.is_err() {
        fs::remove_dir_all(&draft)?;
    }
    // Losing the race to another process is as good as winning it.
    if folder.exists() { Ok(folder) } else { published.map(|()| folder) }
}
