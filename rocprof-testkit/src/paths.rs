//! Where the things that tests need lie.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The root of the checkout.
pub fn workspace_root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate lies in the workspace")
}

/// The path of `relative` in the reference material, which lies in `shared` beside the checkout.
///
/// Without that folder the test is reported as skipped and should return:
/// `let Some(dir) = shared("data/topology") else { return };`
///
/// # Panics
/// If the folder is absent and `CI=true`, or if it is present and lacks `relative`.
#[track_caller]
pub fn shared(relative: impl AsRef<Path>) -> Option<PathBuf> {
    let root = workspace_root().with_file_name("shared");
    if !root.is_dir() {
        let reason = format!("no reference material in {}", root.display());
        assert!(std::env::var_os("CI").is_none_or(|ci| ci != "true"), "{reason}");
        skip(&reason);
        return None;
    }
    let path = root.join(relative);
    assert!(path.exists(), "{} does not exist", path.display());
    Some(path)
}

/// Says that the current test was skipped, and why.
pub fn skip(reason: &str) {
    let line = format!("skipped {}: {reason}\n", std::thread::current().name().unwrap_or("a test"));
    // Unlike `eprintln!`, this is not captured by the test harness.
    std::io::stderr().write_all(line.as_bytes()).expect("standard error is writable");
}
