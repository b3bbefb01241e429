//! The commands that write committed files.

use anyhow::Result;
use rocprof_testkit::workspace_root;

use crate::{bindings, headers, kernels, setup, sources, tables};

/// A command that writes committed files.
pub(crate) struct Generator {
    pub(crate) name: &'static str,
    pub(crate) generate: fn() -> Result<()>,
}

pub(crate) const GENERATORS: &[Generator] = &[
    Generator {
        name: "bindgen",
        generate: || {
            setup::use_pinned_libclang()?;
            bindings::generate(&setup::pinned_rocm()?, workspace_root())
        },
    },
    Generator {
        name: "headers",
        generate: || {
            setup::use_pinned_libclang()?;
            headers::generate(workspace_root())
        },
    },
    Generator { name: "tables", generate: tables::generate },
    Generator { name: "kernels", generate: kernels::generate },
];

impl Generator {
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        GENERATORS.iter().find(|generator| generator.name == name)
    }

    /// Fails if the committed files are not what this generator writes.
    pub(crate) fn check(&self) -> Result<()> {
        sources::check_unchanged_by(workspace_root(), self.generate)
    }
}
