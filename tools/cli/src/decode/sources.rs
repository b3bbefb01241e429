//! Copies of the source files, so that the viewer can show them on another machine.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::listing::Listing;
use super::viewer::write_json;

const LARGEST: u64 = 16 << 20;

/// Files that this machine lacks are left out. `snapshots.json` is a tree of the others' paths.
pub(super) fn copy(folder: &Path, listing: &Listing) -> Result<()> {
    let frames = listing.rows.iter().flat_map(|row| &row.line.frames);
    let paths: BTreeSet<_> =
        frames.filter_map(|frame| frame.file.as_deref()).map(Path::new).collect();
    let plausible = |path: &&Path| {
        fs::metadata(path).is_ok_and(|file| file.is_file() && (1..=LARGEST).contains(&file.len()))
    };
    let readable =
        paths.into_iter().filter(plausible).filter_map(|path| Some((path, File::open(path).ok()?)));
    let mut tree = Value::Null;
    for (number, (path, mut original)) in readable.enumerate() {
        let name = format!("source_{number}_{}", path.file_name().unwrap_or_default().display());
        // Not `fs::copy`: a read-only copy would stand in the way of the next run.
        io::copy(&mut original, &mut File::create(folder.join(&name))?)?;
        *path.iter().fold(&mut tree, |node, part| &mut node[&*part.to_string_lossy()]) =
            name.into();
    }
    if tree.is_null() { Ok(()) } else { write_json(&folder.join("snapshots.json"), &tree) }
}
