//! The doctor's table.

use std::fmt::Display;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

/// Prints each finding as it is made, so that a runtime that crashes leaves the earlier ones.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) failures: usize,
    pub(super) warnings: usize,
    /// The table is to be published, so it must not name the user's folders.
    pub(super) is_for_others: bool,
}

impl Findings {
    pub(super) fn show(&self, label: &str, subject: &str, finding: impl Display) {
        let (finding, width) = match self.is_for_others {
            true => (without_folders(&finding.to_string()), 20),
            false => (finding.to_string(), 14),
        };
        // With no reader left, the exit status still says how it went.
        let _ = crate::print(&format!("{label:<5}{subject:<width$}{finding}\n"));
    }

    pub(super) fn good(&self, subject: &str, finding: impl Display) {
        self.show("ok", subject, finding);
    }

    /// One kind of profiling will not work. `finding` includes the fix.
    pub(super) fn warn(&mut self, subject: &str, finding: impl Display) {
        self.warnings += 1;
        self.show("warn", subject, finding);
    }

    /// Not even tracing will work.
    pub(super) fn fail(&mut self, subject: &str, finding: impl Display, fix: &str) {
        self.failures += 1;
        self.show("FAIL", subject, finding);
        self.show("", "", format_args!("fix: {fix}"));
    }
}

/// Cuts each path down to its last name, unless it is the system's.
fn without_folders(text: &str) -> String {
    // A folder's name may hold spaces, so a path goes on to the last slash before any punctuation.
    static FOLDERS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(^|[\s(="'])(/[^:;,()"']*)/"#).expect("the pattern is valid")
    });
    let cut = |found: &Captures<'_>| {
        let is_system = |path: &str| {
            ["/dev", "/sys/", "/proc/", "/opt/rocm"].iter().any(|it| path.starts_with(it))
        };
        match found[2].split(' ').filter(|word| word.starts_with('/')).all(is_system) {
            true => found[0].to_owned(),
            false => format!("{}.../", &found[1]),
        }
    };
    FOLDERS.replace_all(text, cut).into_owned()
}
