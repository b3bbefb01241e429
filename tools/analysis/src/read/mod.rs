//! Finds the inputs, and tells their kinds apart.

mod code;
mod limited;
mod pytorch;
mod recording;
#[cfg(feature = "rocpd")]
mod rocpd;
mod rocprofv3;
mod table;
mod workload;

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub(crate) use workload::ceilings;

use crate::names::cut;
use crate::tally::Tally;
use crate::trace::Trace;

/// Takes each process that a file holds.
type Sink<'a> = &'a mut dyn FnMut(Trace<'_>) -> Result<()>;

/// In a folder, only the first of these that it has is read: the others may be made from it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Format {
    Recording,
    Workload,
    Rocpd,
    Rocprofv3,
    PyTorch,
}

pub(crate) struct Input {
    pub(crate) path: PathBuf,
    format: Format,
    /// Whether it is of a later pass of a run.
    is_repeat: bool,
}

fn by_name(path: &Path) -> Option<Format> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let ends = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
    Some(match () {
        () if ends(&[".rprec"]) => Format::Recording,
        () if name == workload::COUNTERS => Format::Workload,
        () if ends(&[".db"]) => Format::Rocpd,
        () if ends(&rocprofv3::ANCHORS) => Format::Rocprofv3,
        () if ends(&[".json", ".json.gz"]) && !ends(&["_results.json", "_config.json"]) => {
            Format::PyTorch
        }
        () => return None,
    })
}

fn by_content(path: &Path) -> Result<Format> {
    ensure!(path.is_file(), "it is not a file");
    let mut start = Vec::new();
    File::open(path)?.take(64).read_to_end(&mut start)?;
    match (&start[..], by_name(path)) {
        ([b'R', b'P', b'R', b'E', b'C', ..], _) => Ok(Format::Recording),
        (start, _) if start.starts_with(b"SQLite") => Ok(Format::Rocpd),
        (_, Some(format)) => Ok(format),
        ([0x1f, 0x8b, ..] | [b'{', ..], _) => Ok(Format::PyTorch),
        _ => bail!(
            "it is no recording, rocpd database, PyTorch trace, pmc_perf.csv, or kernel trace or counter collection of rocprofv3's"
        ),
    }
}

fn search(folder: &Path, found: &mut Vec<(Format, PathBuf)>) -> Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            search(&entry.path(), found)?;
        } else if entry.path().is_file() {
            found.extend(by_name(&entry.path()).map(|format| (format, entry.path())));
        }
    }
    Ok(())
}

/// The folder that holds the passes of a run, and the number of this file's.
fn pass_of(path: &Path) -> Option<(&Path, u32)> {
    path.ancestors().skip(1).find_map(|folder| {
        let name = folder.file_name()?.to_str()?;
        Some((
            folder.parent()?,
            name.strip_prefix("pass_").or(name.strip_prefix("pmc_"))?.parse().ok()?,
        ))
    })
}

pub(crate) fn find(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut all = BTreeSet::new();
    for path in paths {
        let mut add = || {
            let (path, mut found) = (path.canonicalize()?, Vec::new());
            if path.is_dir() {
                search(&path, &mut found)?;
            } else {
                found.push((by_content(&path)?, path));
            }
            let best = found
                .iter()
                .map(|it| it.0)
                .min()
                .context("it holds no recording, database, trace or workload")?;
            all.extend(found.into_iter().filter(|it| it.0 == best).map(
                |(format, path)| match format {
                    Format::Rocprofv3 => (format, rocprofv3::anchor(path)),
                    _ => (format, path),
                },
            ));
            anyhow::Ok(())
        };
        add().with_context(|| path.display().to_string())?;
    }
    let mut first_passes = HashMap::new();
    for (run, number) in all.iter().filter_map(|(_, path)| pass_of(path)) {
        first_passes
            .entry(run)
            .and_modify(|first: &mut u32| *first = number.min(*first))
            .or_insert(number);
    }
    let input = |(format, path): &(Format, PathBuf)| {
        let is_repeat = pass_of(path).is_some_and(|(run, number)| number > first_passes[run]);
        Input { path: path.clone(), format: *format, is_repeat }
    };
    let mut inputs = Vec::from_iter(all.iter().map(input));
    inputs.sort_by_key(|input| input.is_repeat);
    Ok(inputs)
}

impl Input {
    pub(crate) fn read(&self, tally: &mut Tally, sink: Sink) -> Result<()> {
        let read = match self.format {
            Format::Recording => recording::read,
            Format::Workload => workload::read,
            #[cfg(feature = "rocpd")]
            Format::Rocpd => rocpd::read,
            #[cfg(not(feature = "rocpd"))]
            Format::Rocpd => bail!("a database needs the feature `rocpd`"),
            Format::Rocprofv3 => rocprofv3::read,
            Format::PyTorch => pytorch::read,
        };
        read(self, tally, sink)
    }
}

/// Such as `train (rank 2, pid 4711)`.
fn title(command: &str, rank: Option<u32>, pid: u32) -> String {
    let rank = rank.map(|rank| format!("rank {rank}, ")).unwrap_or_default();
    format!("{} ({rank}pid {pid})", cut(command.rsplit('/').next().unwrap_or_default()))
}

fn product(sides: impl IntoIterator<Item = u64>) -> u64 {
    sides.into_iter().fold(1, u64::saturating_mul)
}

/// The work-items of a workgroup, and how many of those a grid of work-items has.
fn workgroups(grid: [u64; 3], workgroup: [u64; 3]) -> (u32, u64) {
    let size = product(workgroup).try_into().unwrap_or(u32::MAX);
    (
        size,
        if size == 0 {
            0
        } else {
            product([0, 1, 2].map(|axis| grid[axis].div_ceil(workgroup[axis])))
        },
    )
}
