//! The pages of the manual, and the code blocks in them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::workspace_root;

/// Every Markdown file, by its path in the checkout.
pub fn pages() -> Vec<PathBuf> {
    let (mut found, mut folders) = (Vec::new(), vec![PathBuf::new()]);
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(workspace_root().join(&folder)).expect("it is readable").flatten()
        {
            let (name, path) = (entry.file_name(), folder.join(entry.file_name()));
            if entry.path().is_dir() && name != "target" && !name.to_string_lossy().starts_with('.')
            {
                folders.push(path);
            } else if path.extension().is_some_and(|end| end == "md") {
                found.push(path);
            }
        }
    }
    found.sort();
    found
}

/// The text of one.
pub fn text(page: impl AsRef<Path>) -> String {
    let path = workspace_root().join(page);
    fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

/// Each code block's language and code.
pub fn blocks(page: impl AsRef<Path>) -> Vec<(String, String)> {
    let text = text(page);
    let blocks = text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    blocks.map(|(language, code)| (language.into(), format!("{code}\n"))).collect()
}

/// The code of those in one language.
pub fn snippets(page: impl AsRef<Path>, language: &str) -> Vec<String> {
    blocks(page).into_iter().filter(|it| it.0 == language).map(|(_, code)| code).collect()
}
