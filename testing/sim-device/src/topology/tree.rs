//! A folder's contents, gathered before they are written so that equal machines can share one folder.

use std::fmt::Display;
use std::os::unix::fs::symlink;
use std::path::PathBuf;
use std::{fs, io};

use rocprof_sim_model::folder;

#[derive(Hash)]
enum Entry {
    File(String),
    Folder,
    Symlink(String),
}

#[derive(Default)]
pub(super) struct Tree(Vec<(String, Entry)>);

impl Tree {
    pub(super) fn file(&mut self, path: String, content: impl Display) {
        self.0.push((path, Entry::File(format!("{content}\n"))));
    }

    pub(super) fn folder(&mut self, path: String) {
        self.0.push((path, Entry::Folder));
    }

    /// Both paths start from the tree's root.
    pub(super) fn symlink(&mut self, path: String, target: &str) {
        let to_root = "../".repeat(path.matches('/').count());
        self.0.push((path, Entry::Symlink(to_root + target)));
    }

    pub(super) fn write(&self) -> io::Result<PathBuf> {
        folder::shared(&self.0, |root| {
            self.0.iter().try_for_each(|(path, entry)| {
                let path = root.join(path);
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                match entry {
                    Entry::File(text) => fs::write(path, text),
                    Entry::Folder => fs::create_dir_all(path),
                    Entry::Symlink(target) => symlink(target, path),
                }
            })
        })
    }
}
