//! The linters and the tests.

use std::collections::BTreeSet;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::{
    HARDWARE_VARIABLE, SKIP_LOG_VARIABLE, python, rocm, target_dir, tools_dir, workspace_root,
};

use crate::generators::GENERATORS;
use crate::report::{NotRun, Report};
use crate::shell::{cargo, command, run};
use crate::{setup, sources};

/// Runs all the checks, even after one has failed, and prints how each went.
pub(crate) fn test(on_hardware: bool) -> Result<()> {
    ensure!(
        !on_hardware || std::path::Path::new("/dev/kfd").exists(),
        "--hardware needs an AMD GPU and its driver, but there is no /dev/kfd"
    );
    setup::everything()?;

    let mut report = Report::default();
    report.step("rustfmt", || run(&mut cargo("fmt --all --check")));
    report.step("ruff", || run(command(python()).args(["-m", "ruff", "check"])));
    report.step("mypy", mypy);
    let web_tool =
        |name: &str| setup::with_node(tools_dir().join("web/node_modules/.bin").join(name));
    report.step("eslint", || run(web_tool("eslint")?.arg("--max-warnings=0")));
    report.step("tsc", || {
        let options =
            "--noEmit --allowJs --checkJs --strict --target es2022 --moduleDetection force";
        run(web_tool("tsc")?.args(options.split(' ')).arg("tools/analysis/src/page/page.js"))
    });
    for generator in GENERATORS {
        report.step(&format!("{} --check", generator.name), || generator.check());
    }
    // Always the whole workspace: another selection of packages would turn on other features of
    // the dependencies, and so compile them again.
    report.step("clippy", || run(&mut cargo("clippy --workspace --all-targets -- -D warnings")));
    report.step("fuzz targets", lint_fuzz_targets);
    report.step("rustdoc", || {
        run(cargo("doc --workspace --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings"))
    });
    report.step("without Linux", build_without_linux);
    report.step_with_findings("tests", || all_tests(on_hardware));
    report.step("valgrind", || {
        run(tests("--test capi -- scenarios::").env("ROCPROF_TEST_VALGRIND", "1"))
    });
    report.finish()
}

/// The engine's `unsafe` code, on the real runtime.
pub(crate) fn sanitize() -> Result<()> {
    setup::gpu_tools()?;
    let packages = "-p rocprof-os -p rocprof-core --lib --test core";
    let mut tests = cargo(&format!("test --target x86_64-unknown-linux-gnu {packages}"));
    // The virtual GPU is a library, and finds the sanitizer in the test's program.
    // The sanitizer lets the runtime throw only if it has found its C++ library at the start.
    let cxx = format!("-Wl,--no-as-needed,-l:libstdc++.so.6,-rpath,{}/lib", rocm().display());
    let flags = format!("-Zsanitizer=address\x1f-Clink-arg=-rdynamic\x1f-Clink-arg={cxx}");
    tests.env("RUSTC_BOOTSTRAP", "1").env("CARGO_ENCODED_RUSTFLAGS", flags).arg("--");
    // These measure the heap, which is the sanitizer's here.
    let measuring =
        ["lose_nothing_and_keep_nothing", "allocates_nothing", "flat_over_many_sessions"];
    tests.args(measuring.map(|name| format!("--skip={name}")));
    // The runtimes leak, and a symbolizer could not load the virtual GPU that it would inherit.
    // HIP's compiler gives its thread a signal stack, which the sanitizer would unmap as its own.
    let options = "detect_leaks=0:symbolize=0:use_sigaltstack=0";
    run(tests.env("ROCM_PATH", rocm()).env("ASAN_OPTIONS", options))
}

/// Returns how many were skipped.
fn all_tests(on_hardware: bool) -> Result<String> {
    let log = tempfile::NamedTempFile::new()?;
    let hardware = on_hardware.then_some((HARDWARE_VARIABLE, "1"));
    run(tests("--no-fail-fast").envs(hardware).env(SKIP_LOG_VARIABLE, log.path()))?;
    let log = std::fs::read_to_string(log)?;
    let names = log.lines().filter_map(|line| Some(line.split_once(": ")?.0));
    Ok(format!("{} skipped", BTreeSet::from_iter(names).len()))
}

/// The readers and decoders are for laptops too.
fn build_without_linux() -> Result<()> {
    const TARGET: &str = "x86_64-pc-windows-msvc";
    let sysroot = setup::standard_library(TARGET).context(NotRun)?;
    let packages = "-p rocprof-analysis -p rocprof-formats -p rocprof-recording -p rocprof-att -p rocprof-counters";
    let mut check = cargo(&format!("check --no-default-features --target {TARGET} {packages}"));
    let flags = format!("--sysroot\x1f{}\x1f-Dwarnings", sysroot.display());
    run(check.env("CARGO_ENCODED_RUSTFLAGS", flags))
}

/// They are a workspace of their own, which is given our versions of other crates and our target folder.
fn lint_fuzz_targets() -> Result<()> {
    let root = workspace_root();
    std::fs::copy(root.join("Cargo.lock"), root.join("testing/fuzz/Cargo.lock"))?;
    run(&mut cargo("fmt --check --manifest-path testing/fuzz/Cargo.toml"))?;
    let mut clippy = cargo("clippy --manifest-path testing/fuzz/Cargo.toml -- -D warnings");
    // Nothing is linked, so libFuzzer's C++ need not be compiled.
    run(clippy.env("CARGO_TARGET_DIR", target_dir()).env("CUSTOM_LIBFUZZER_PATH", "/libunused.a"))
}

/// The libraries find comgr through `ROCM_PATH`, as they do for users.
fn tests(arguments: &str) -> Command {
    let mut tests = cargo(&format!("test --workspace {arguments}"));
    tests.env("ROCM_PATH", rocm());
    tests
}

/// Checks the types of all Python outside tests.
fn mypy() -> Result<()> {
    let root = workspace_root();
    let files = sources::files(root)?;
    let scripts = files.iter().filter_map(|path| path.strip_prefix(root).ok()).filter(|path| {
        path.extension().is_some_and(|end| end == "py") && !path.iter().any(|part| part == "tests")
    });
    run(command(python()).args(["-m", "mypy", "--strict"]).args(scripts))
}
