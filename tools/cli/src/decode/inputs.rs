//! The files of a traced process, named as rocprofv3 names them:
//! `PREFIX_AGENT_shader_engine_ENGINE_DISPATCH.att` and `PREFIX_GPU_code_object_id_ID.out`.
#![allow(unsafe_code)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use memmap2::Mmap;

/// Code object ids hold within one process, whose files share a folder and a prefix.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Process {
    folder: PathBuf,
    prefix: String,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Dispatch {
    pub agent: String,
    pub id: u64,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn entries(folder: &Path) -> Result<Vec<fs::DirEntry>> {
    (fs::read_dir(folder).and_then(Iterator::collect))
        .with_context(|| format!("cannot read the folder {}", folder.display()))
}

/// Every `.att` file below `root`. Links to folders are not followed.
pub(super) fn find_traces(root: &Path) -> Result<Vec<PathBuf>> {
    let (mut traces, mut folders) = (Vec::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder)? {
            if entry.file_type()?.is_dir() {
                folders.push(entry.path());
            } else if has_extension(&entry.path(), "att") {
                traces.push(entry.path());
            }
        }
    }
    traces.sort();
    Ok(traces)
}

/// A file name's prefix, the word before `kind`, and what follows `kind`.
fn split(path: &Path, kind: &str) -> Option<[String; 3]> {
    let stem = path.file_stem()?.to_string_lossy();
    let at = stem.to_ascii_lowercase().rfind(kind)?;
    let before = stem[..at].trim_end_matches('_');
    let (prefix, word) = before.rsplit_once('_').unwrap_or(("", before));
    Some([prefix, word, &stem[at + kind.len()..]].map(String::from))
}

/// Whose trace a file is, and of which shader engine.
pub(super) fn identify(trace: &Path) -> Option<(Process, Dispatch, u32)> {
    let [prefix, agent, numbers] = split(trace, "shader_engine_")?;
    let (engine, dispatch) = numbers.split_once('_')?;
    // Joining keeps a bare file name's folder from being empty.
    let process = Process { folder: Path::new(".").join(trace.parent()?), prefix };
    Some((process, Dispatch { agent, id: dispatch.parse().ok()? }, engine.parse().ok()?))
}

impl Process {
    /// Sets its output apart from that of others. Prefixes can repeat across folders.
    pub(super) fn label(&self, number: usize) -> String {
        format!("process_{number}_{}_", self.prefix)
    }
}

/// What the folders of some processes hold, whether or not it is theirs.
#[derive(Default)]
pub(super) struct Folders {
    /// By folder, prefix and id.
    code_objects: BTreeMap<PathBuf, BTreeMap<String, BTreeMap<u64, PathBuf>>>,
    owners: BTreeMap<Dispatch, BTreeSet<Process>>,
}

impl Folders {
    pub(super) fn of<'a>(processes: impl Iterator<Item = &'a Process>) -> Result<Self> {
        let mut folders = Self::default();
        for folder in BTreeSet::from_iter(processes.map(|process| &process.folder)) {
            let code_objects = folders.code_objects.entry(folder.clone()).or_default();
            for path in entries(folder)?.iter().map(fs::DirEntry::path) {
                if has_extension(&path, "out")
                    && let Some([prefix, _, id]) = split(&path, "code_object_id_")
                    && let Ok(id) = id.parse()
                {
                    code_objects.entry(prefix).or_default().insert(id, path);
                } else if has_extension(&path, "att")
                    && let Some((Process { prefix, .. }, dispatch, _)) = identify(&path)
                {
                    let owner = Process { folder: folder.clone(), prefix };
                    folders.owners.entry(dispatch).or_default().insert(owner);
                }
            }
        }
        Ok(folders)
    }

    /// Whether several processes traced a dispatch of this agent and number.
    pub(super) fn is_ambiguous(&self, dispatch: &Dispatch) -> bool {
        self.owners.get(dispatch).is_some_and(|owners| owners.len() > 1)
    }

    /// The code objects of `process`, by id. Those of another prefix serve if its folder has no others.
    pub(super) fn code_objects(&self, process: &Process) -> impl Iterator<Item = (&u64, &PathBuf)> {
        let by_id =
            self.code_objects.get(&process.folder).and_then(|by_prefix| match by_prefix.len() {
                1 => by_prefix.values().next(),
                _ => by_prefix.get(&process.prefix),
            });
        by_id.into_iter().flatten()
    }
}

/// Streams can be gigabytes long, and most code objects are never looked into.
pub(super) fn map(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would block.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let file = File::open(path)?;
    // SAFETY: these files are written once, by a process that has finished with them.
    unsafe { Mmap::map(&file) }
}
