//! Follows a tutorial as a reader would: saves its files, types its commands, and compares what they print.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::{manual, workspace_root};

use super::rocm::Rocm;
use super::trial::{shipped, succeed};

pub(super) fn follow(rocm: &Rocm, name: &str) -> Result<String> {
    let (mut typed, mut shown) = (String::new(), Vec::new());
    for (language, code) in manual::blocks(format!("docs/tutorials/{name}.md")) {
        match language.as_str() {
            "sh" => typed += &code,
            "text" => shown.extend(code.split("\n\n").map(words)),
            _ => {
                let file = code.lines().next().and_then(|line| line.strip_prefix("// "));
                let file = file.context("a file must begin with its name")?;
                typed += &format!("cat >{file} <<'END OF FILE'\n{code}END OF FILE\n");
            }
        }
    }

    let folder = tempfile::tempdir()?;
    furnish(rocm, folder.path())?;
    let mut shell = rocm.command("bash");
    // From a pipe, a shell that the reader starts goes on with the next line, as at a terminal.
    shell.args(["-c", "printf %s \"$0\" | env SHELLOPTS=errexit bash 2>&1", &typed]);
    let path = std::env::var_os("PATH").unwrap_or_default();
    let path =
        [folder.path().into(), shipped("bin")].into_iter().chain(std::env::split_paths(&path));
    shell.current_dir(&folder).env("PATH", std::env::join_paths(path)?).env("PREFIX", shipped(""));
    let printed = succeed(&mut shell)?;
    eprint!("{printed}");
    let missing = shown.iter().find(|paragraph| !words(&printed).contains(*paragraph));
    ensure!(missing.is_none(), "it did not print the words {missing:?}");
    Ok(format!("it prints the {} passages that it shows", shown.len()))
}

/// What a reader has: `hipcc`, which does not run unless it is installed, and a registry that has our crate.
fn furnish(rocm: &Rocm, folder: &Path) -> Result<()> {
    let compiler = rocm.hip_compiler()?;
    let compiler = String::from_iter(compiler.get_args().map(|word| format!("{word:?} ")));
    let (cargo, core) = (env!("CARGO"), workspace_root().join("rocprof-core"));
    let add = format!("[ \"$*\" != 'add rocprof-core' ] || set -- add --path {core:?}");
    for (name, script) in
        [("hipcc", format!("exec {compiler}")), ("cargo", format!("{add}\nexec {cargo:?}"))]
    {
        fs::write(folder.join(name), format!("#!/bin/sh\n{script} \"$@\"\n"))?;
        fs::set_permissions(folder.join(name), fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}

/// Without paths, figures and units of time, which differ from run to run.
fn words(text: &str) -> String {
    let words = text.split_whitespace().filter(|word| !word.contains('/'));
    let words = words.flat_map(|word| word.split(|letter: char| !letter.is_alphabetic()));
    Vec::from_iter(words.filter(|word| !["", "ns", "us", "µs", "ms", "s"].contains(word))).join(" ")
}
