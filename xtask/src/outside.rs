//! Uses the crates as a stranger would, from the git URL and from their packages.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::sim::Machine;
use rocprof_testkit::{Build, manual, programs, target_dir, workspace_root};
use serde_json::Value;

use crate::report::Report;
use crate::shell::{cargo, command, output, run};
use crate::{dist, setup};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PLACEHOLDER: &str = "fn run_your_gpu_work";

/// Each way must give a `rocprof-rs` that works with nothing beside it, and the README's tool.
pub(crate) fn check() -> Result<()> {
    setup::gpu_tools()?;
    // `cargo install` would take what it built from an earlier commit for this one's.
    if scratch().exists() {
        fs::remove_dir_all(scratch())?;
    }
    let mut report = Report::default();
    report.step("from the git URL", from_git);
    report.step("from the packages", from_packages);
    report.finish()
}

/// Unoptimized and in one folder, so that the two ways share what they can.
fn build(arguments: &str) -> Command {
    let mut build = cargo(arguments);
    build.env("CARGO_PROFILE_DEV_DEBUG", "false").env("CARGO_TARGET_DIR", scratch());
    build
}

fn scratch() -> PathBuf {
    target_dir().join("outside")
}

fn url(repository: &Path) -> String {
    format!("file://{}", repository.display())
}

/// It gets the last commit.
fn from_git() -> Result<()> {
    let (url, root) = (url(workspace_root()), tempfile::tempdir()?);
    let mut install = build("install --quiet --debug --locked rocprof-cli --git");
    run(install.arg(&url).arg("--root").arg(root.path()))?;
    dist::try_command(&root.path().join("bin/rocprof-rs"))?;
    try_example(&format!("rocprof-core = {{ git = {url:?} }}\n"))
}

/// A git repository of the unpacked packages stands in for the registry. Cargo treats the two alike.
fn from_packages() -> Result<()> {
    let (names, registry) = (published()?, scratch().join("registry"));
    let mut package = cargo("package --quiet --no-verify --allow-dirty");
    run(package.args(names.iter().map(|name| format!("--package={name}"))))?;
    fs::create_dir_all(&registry)?;
    let unpack = |name: &str, folder: &Path| {
        let package = target_dir().join(format!("package/{name}-{VERSION}.crate"));
        run(command("tar").arg("-xzf").arg(package).arg("-C").arg(folder))
    };
    names.iter().try_for_each(|name| unpack(name, &registry))?;
    let commit = "-c user.name=- -c user.email=- -c commit.gpgsign=false commit --quiet -m-";
    for arguments in ["init --quiet", "add .", commit] {
        run(command("git").current_dir(&registry).args(arguments.split(' ')))?;
    }
    let libraries = || names.iter().filter(|name| *name != "rocprof-cli");
    let patch = |name| format!("{name} = {{ git = {:?} }}\n", url(&registry));
    let patches = format!("\n[patch.crates-io]\n{}", String::from_iter(libraries().map(patch)));

    let folder = tempfile::tempdir()?;
    unpack("rocprof-cli", folder.path())?;
    let manifest = folder.path().join(format!("rocprof-cli-{VERSION}/Cargo.toml"));
    // The command does not need these two, so nothing else would build them.
    let others = ["rocprof-handover", "rocprof-rocattach"]
        .map(|name| format!("\n[dependencies.{name}]\nversion = {VERSION:?}"));
    write_manifest(&manifest, &(fs::read_to_string(&manifest)? + &others.concat() + &patches))?;
    run(build("build --quiet --manifest-path").arg(manifest))?;
    dist::try_command(&scratch().join("debug/rocprof-rs"))?;
    try_example(&format!("rocprof-core = {VERSION:?}{patches}"))
}

fn published() -> Result<Vec<String>> {
    let listed = output(&mut cargo("metadata --no-deps --format-version=1"))?;
    let listed: Value = serde_json::from_str(&listed)?;
    let packages = listed["packages"].as_array().context("cargo listed no packages")?;
    let published = packages.iter().filter(|package| package["publish"].is_null());
    Ok(published.filter_map(|package| Some(package["name"].as_str()?.into())).collect())
}

/// With the same versions of other crates as everywhere else.
fn write_manifest(path: &Path, text: &str) -> Result<()> {
    fs::copy(workspace_root().join("Cargo.lock"), path.with_extension("lock"))?;
    Ok(fs::write(path, text)?)
}

/// The README's example, whose GPU work is the test kit's HSA program.
fn example() -> Result<String> {
    let block = manual::snippets("README.md", "rust").pop();
    let block = block.context("the README has no Rust example")?;
    ensure!(
        block.lines().count() < 30 && !block.contains("unsafe"),
        "the README's example is too long, or unsafe"
    );
    let (tool, _) =
        block.split_once(PLACEHOLDER).context("the README's example has no place for work")?;
    let kernels = programs::kernels("gfx942");
    Ok(format!(
        r#"{tool}{PLACEHOLDER}() {{
            unsafe extern "C" {{ fn workload(count: i32, words: *const *const std::ffi::c_char) -> i32; }}
            assert_eq!(unsafe {{ workload(3, [c"", c{kernels:?}, c"1"].map(|word| word.as_ptr()).as_ptr()) }}, 0);
        }}"#
    ))
}

fn try_example(dependencies: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let manifest = folder.path().join("Cargo.toml");
    let head = "[package]\nname = \"outside\"\nedition = \"2024\"\n[dependencies]\n";
    write_manifest(&manifest, &format!("{head}{dependencies}"))?;
    fs::create_dir(folder.path().join("src"))?;
    fs::write(folder.path().join("src/main.rs"), example()?)?;

    let workload = Build::c(programs::path("hsa_workload.c"))
        .arg("-Dmain=workload")
        .shared()
        .link_hsa()
        .compile();
    let link = format!("-Clink-arg={}", workload.display());
    run(build("rustc --quiet --manifest-path").arg(&manifest).arg("--").arg(link))?;

    let tool = scratch().join("debug/outside");
    let finished = rocprof_testkit::run(&mut Machine::new().command(tool)?);
    let names: Vec<_> =
        finished.stdout.lines().filter_map(|line| Some(line.split_once(' ')?.0)).collect();
    ensure!(
        finished.status.success() && names == ["vector_add", "reduce", "gemm"],
        "the example gave {finished}"
    );
    Ok(())
}
