//! Another process, as `/proc` shows it.

use std::collections::HashMap;
use std::fs;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rocprof_os::process::is_bare_fork;

use crate::Error;

/// A process that was running when it was named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process(u32);

/// A line of its `maps`.
pub(crate) struct Mapping {
    pub(crate) addresses: Range<u64>,
    pub(crate) offset: u64,
    /// The last part of its path.
    pub(crate) name: String,
}

fn numbered_entries(folder: impl AsRef<Path>) -> io::Result<impl Iterator<Item = u32>> {
    Ok(fs::read_dir(folder)?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok()))
}

fn read_text(path: impl AsRef<Path>) -> io::Result<String> {
    Ok(String::from_utf8_lossy(&fs::read(path)?).into())
}

impl Process {
    /// The id of a thread stands for its process.
    pub fn find(id: u32) -> Result<Self, Error> {
        let process = Self(Self(id).thread_status(id, "Tgid")?.parse().map_err(|_| Error::Gone)?);
        process.folder().map(|_| process)
    }

    /// Its id, as this process sees it.
    pub fn pid(self) -> u32 {
        self.0
    }

    pub(crate) fn threads(self) -> io::Result<impl Iterator<Item = u32>> {
        numbered_entries(format!("/proc/{}/task", self.0))
    }

    /// A file of one thread's.
    pub(crate) fn thread_file(self, thread: u32, name: &str) -> io::Result<String> {
        read_text(format!("/proc/{}/task/{thread}/{name}", self.0))
    }

    pub(crate) fn thread_status(self, thread: u32, key: &str) -> io::Result<String> {
        let status = self.thread_file(thread, "status")?;
        let value = status.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
        Ok(value.unwrap_or_default().trim().into())
    }

    /// The folder of a thread that lives. The main one may have ended before the others.
    pub fn folder(self) -> Result<PathBuf, Error> {
        for thread in self.threads()? {
            let folder = PathBuf::from(format!("/proc/{}/task/{thread}", self.0));
            match fs::read_link(folder.join("exe")) {
                Err(error) if error.kind() == ErrorKind::PermissionDenied => {
                    return Err(Error::Foreign);
                }
                Ok(_) => return Ok(folder),
                Err(_) => {}
            }
        }
        Err(Error::Gone)
    }

    /// The file that it knows as `path`.
    pub fn file(self, path: &Path) -> Result<PathBuf, Error> {
        Ok(match path.strip_prefix("/proc/thread-self") {
            Ok(own) => self.folder()?.join(own),
            Err(_) => self.folder()?.join("root").join(path.strip_prefix("/").unwrap_or(path)),
        })
    }

    /// The strings of `cmdline` or `environ`.
    pub fn strings(self, name: &str) -> Result<Vec<String>, Error> {
        Ok(read_text(self.folder()?.join(name))?.split_terminator('\0').map(Into::into).collect())
    }

    /// The ids of its parent, its group and its session.
    pub fn relatives(self) -> Option<[u32; 3]> {
        let status = read_text(format!("/proc/{}/stat", self.0)).ok()?;
        let mut numbers =
            status.rsplit_once(") ")?.1.split(' ').skip(1).map(|word| word.parse().ok());
        Some([numbers.next()??, numbers.next()??, numbers.next()??])
    }

    /// It and its descendants, parents first, without the calling process.
    pub fn tree(self) -> Vec<Self> {
        let mut children = HashMap::<u32, Vec<Self>>::new();
        for process in numbered_entries("/proc").into_iter().flatten().map(Self) {
            if let Some([parent, ..]) = process.relatives() {
                children.entry(parent).or_default().push(process);
            }
        }
        let (mut tree, mut next) = (vec![self], 0);
        while let Some(parent) = tree.get(next) {
            tree.extend(children.remove(&parent.0).unwrap_or_default());
            next += 1;
        }
        tree.retain(|process| process.0 != std::process::id());
        tree
    }

    /// Those of its tree that have a GPU runtime or one of our sockets, or else just itself.
    pub fn workers(self) -> Vec<Self> {
        let listens =
            |it: Self| it.descriptors_named(crate::SOCKET_SUFFIX).is_ok_and(|all| !all.is_empty());
        let mut tree = self.tree();
        tree.retain(|it| !it.has_inherited_the_driver());
        // A preloaded library listens in every process, so a runtime counts for more.
        if tree.iter().any(|it| it.has_runtime().unwrap_or(false)) {
            tree.retain(|it| it.has_runtime().unwrap_or(false));
        } else {
            tree.retain(|it| listens(*it));
        }
        if tree.is_empty() { vec![self] } else { tree }
    }

    /// Such a child, as a data loader's worker is, cannot use a GPU.
    #[allow(unsafe_code)]
    fn has_inherited_the_driver(self) -> bool {
        const KCMP_FILE: usize = 0;
        let Some([parent, ..]) = self.relatives() else { return false };
        let is_parents = |path: PathBuf| {
            let number = path.file_name().and_then(|name| name.to_str()?.parse::<usize>().ok());
            // SAFETY: the call takes only numbers.
            number.is_some_and(|it| unsafe {
                libc::syscall(libc::SYS_kcmp, self.0, parent, KCMP_FILE, it, it) == 0
            })
        };
        is_bare_fork(format!("/proc/{}", self.0).as_ref())
            && self.descriptors_named("/dev/kfd").unwrap_or_default().into_iter().any(is_parents)
    }

    /// Paths that lead to its open files whose names end in `suffix`, whether or not they have been removed.
    pub fn descriptors_named(self, suffix: &str) -> Result<Vec<PathBuf>, Error> {
        let is_named = |path: &PathBuf| {
            let target = fs::read_link(path).unwrap_or_default();
            target.to_string_lossy().trim_end_matches(" (deleted)").ends_with(suffix)
        };
        let all = fs::read_dir(self.folder()?.join("fd"))?.flatten().map(|entry| entry.path());
        Ok(all.filter(is_named).collect())
    }

    pub(crate) fn is_stopped(self) -> Result<bool, Error> {
        Ok(self.thread_status(self.0, "State")?.starts_with('T'))
    }

    pub(crate) fn mappings(self) -> Result<Vec<Mapping>, Error> {
        let parse = |line: &str| {
            let (mut words, number) =
                (line.splitn(6, ' '), |word| u64::from_str_radix(word, 16).ok());
            let ((start, end), offset) = (words.next()?.split_once('-')?, words.nth(1)?);
            let path = words.nth(2).unwrap_or_default().trim().trim_end_matches(" (deleted)");
            let name = path.rsplit('/').next()?.into();
            Some(Mapping { addresses: number(start)?..number(end)?, offset: number(offset)?, name })
        };
        Ok(read_text(self.folder()?.join("maps"))?.lines().filter_map(parse).collect())
    }

    pub(crate) fn has_runtime(self) -> Result<bool, Error> {
        let is_runtime =
            |name: &str| ["libhsa-runtime64", "libamdhip64"].iter().any(|it| name.starts_with(it));
        Ok(self.mappings()?.iter().any(|mapping| is_runtime(&mapping.name)))
    }
}
