//! Runs other programs from the root of the checkout.

use std::ffi::OsStr;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::workspace_root;

/// A command that starts in the root of the checkout.
pub(crate) fn command(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(workspace_root());
    command
}

/// `cargo` with `arguments`, which are separated by spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut cargo = command(env!("CARGO"));
    // `cargo run` describes this package in the environment. Build scripts that watch those
    // variables would run again whenever cargo is next called directly.
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo.args(arguments.split(' '));
    cargo
}

/// Runs `command` on our own standard streams, and fails if it does.
pub(crate) fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot start {program}"))?;
    let arguments = command.get_args().collect::<Vec<_>>().join(" ".as_ref());
    ensure!(status.success(), "`{program} {}` ended with {status}", arguments.display());
    Ok(())
}

/// Runs `command` for its standard output, and fails if it does.
pub(crate) fn output(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot start {program}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(
        output.status.success(),
        "{program} ended with {}: {}",
        output.status,
        complaint.trim()
    );
    Ok(String::from_utf8(output.stdout)?)
}
