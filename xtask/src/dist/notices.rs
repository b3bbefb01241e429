//! The licence texts of the crates that are compiled into what we ship.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use super::SHIPPED;
use crate::shell::{cargo, output};

/// Each text, with its place in a folder that has one subfolder for each crate.
pub(super) fn files() -> Result<Vec<(PathBuf, PathBuf)>> {
    let linked = output(&mut cargo(&format!(
        "tree --locked -e normal,no-proc-macro --prefix none {SHIPPED}"
    )))?;
    let metadata =
        output(&mut cargo("metadata --locked --format-version 1 --filter-platform host-tuple"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut files = Vec::new();
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|key| package[key].as_str().unwrap_or(""));
        let label = format!("{name} v{version}");
        if package["source"].is_null() || !linked.lines().any(|line| line.starts_with(&label)) {
            continue;
        }
        for entry in fs::read_dir(Path::new(manifest).with_file_name(""))? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_uppercase();
            if ["LICENSE", "LICENCE", "COPYING", "NOTICE"]
                .iter()
                .any(|start| file.starts_with(start))
            {
                files.push((
                    entry.path(),
                    Path::new(&format!("{name}-{version}")).join(entry.file_name()),
                ));
            }
        }
    }
    Ok(files)
}
