//! What the manual shows is so.

mod examples;
mod shown;

use std::path::Path;

use rocprof_testkit::manual::{pages, snippets, text};
use rocprof_testkit::workspace_root;

#[test]
fn every_rust_snippet_is_compiled() {
    assert_eq!(snippets("docs/testing.md", "rust"), [include_str!("shown.rs")]);
    let mut others = pages();
    others.retain(|page| !snippets(page, "rust").is_empty());
    others.retain(|page| !rocprof_manual::PAGES.iter().any(|it| page == Path::new(it)));
    // `cargo xtask stacks` follows the tutorials.
    assert_eq!(others, ["docs/testing.md", "docs/tutorials/rust-tool.md"].map(Path::new));
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let (mut broken, mut count) = (Vec::new(), 0);
    for page in pages() {
        for link in text(&page).split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_part =
                || text(&target).lines().any(|it| it.starts_with('#') && anchor(it) == part);
            let leads = workspace_root().join(&target).exists() && (part.is_empty() || has_part());
            broken.extend((!leads && !link.contains("://")).then(|| format!("{page:?}: {link}")));
            count += 1;
        }
    }
    assert!(count > 100 && broken.is_empty(), "{broken:#?}");
}
