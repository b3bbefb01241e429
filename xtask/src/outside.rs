//! Uses the crates as a stranger would: the README's example, in a crate outside the checkout.

use std::fs;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::sim::Machine;
use rocprof_testkit::{Build, programs, target_dir, workspace_root};

use crate::shell::{cargo, command, run};

/// What is published, each after what it needs.
const LIBRARIES: &str = "rocprof-os rocprof-schema rocprof-symbols hsa-sys aqlprofile-sys \
                         rocprof-core rocprof-counters rocprof-pcs rocprof-att rocprof-capi \
                         rocprof-remote rocprof-roctx rocprof-rocattach rocprof-recording rocprof-request rocprof-formats \
                         rocprof-inject rocprof-analysis \
                         rocprof-sim-model rocprof-sim-device rocprof-sim-aqlprofile rocprof-sim";
const PLACEHOLDER: &str = "fn run_your_gpu_work";

/// Builds and runs the example against the last commit, named by its git URL.
pub(crate) fn from_git() -> Result<()> {
    let url = format!("file://{}", workspace_root().display());
    try_example(&format!("rocprof-core = {{ git = {url:?} }}\n"))
}

/// Packages every library, and does the same against the packages.
pub(crate) fn from_packages() -> Result<()> {
    let selection: String = LIBRARIES.split(' ').map(|name| format!(" -p {name}")).collect();
    run(&mut cargo(&format!("package --quiet --no-verify --allow-dirty{selection}")))?;
    let unpacked = tempfile::tempdir()?;
    let version = env!("CARGO_PKG_VERSION");
    let (mut dependencies, mut patches) = (String::new(), String::from("[patch.crates-io]\n"));
    for name in LIBRARIES.split(' ') {
        let package = target_dir().join(format!("package/{name}-{version}.crate"));
        run(command("tar").arg("-xzf").arg(package).arg("-C").arg(unpacked.path()))?;
        if !name.starts_with("rocprof-sim") {
            dependencies += &format!("{name} = {version:?}\n");
            patches += &format!(
                "{name} = {{ path = {:?} }}\n",
                unpacked.path().join(format!("{name}-{version}"))
            );
        }
    }
    try_example(&(dependencies + &patches))
}

/// The README's example, whose GPU work is the test kit's HSA program.
fn example() -> Result<String> {
    let readme = fs::read_to_string(workspace_root().join("README.md"))?;
    let block = readme.split_once("```rust\n").and_then(|(_, rest)| rest.split_once("```"));
    let (block, _) = block.context("the README has no Rust example")?;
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
    let head = "[package]\nname = \"outside\"\nedition = \"2024\"\n[profile.dev]\ndebug = false\n[dependencies]\n";
    fs::write(&manifest, format!("{head}{dependencies}"))?;
    fs::create_dir(folder.path().join("src"))?;
    fs::write(folder.path().join("src/main.rs"), example()?)?;
    // The same versions of other crates as everywhere else.
    fs::copy(workspace_root().join("Cargo.lock"), folder.path().join("Cargo.lock"))?;

    let workload = Build::c(programs::path("hsa_workload.c"))
        .arg("-Dmain=workload")
        .shared()
        .link_hsa()
        .compile();
    let output = target_dir().join("outside");
    let mut build = cargo("rustc --quiet --manifest-path");
    build.arg(&manifest).arg("--target-dir").arg(&output);
    run(build.arg("--").arg(format!("-Clink-arg={}", workload.display())))?;

    let finished = rocprof_testkit::run(&mut Machine::new().command(output.join("debug/outside"))?);
    let names: Vec<_> =
        finished.stdout.lines().filter_map(|line| Some(line.split_once(' ')?.0)).collect();
    ensure!(
        finished.status.success() && names == ["vector_add", "reduce", "gemm"],
        "the example gave {finished}"
    );
    Ok(())
}
