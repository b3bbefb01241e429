//! Lays out an installation, packs it, and tries the package as a user would.

mod layout;
mod notices;
mod trial;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rocprof_testkit::target_dir;

use crate::shell::{cargo, command, run};

const SHIPPED: &str = "-p rocprof-capi -p rocprof-roctx -p rocprof-rocattach -p rocprof-cli -p rocprof-inject -p rocprof-handover -p rocprof-sim";

/// Writes `target/dist` and a tarball of it, whose path is returned.
pub(crate) fn dist() -> Result<PathBuf> {
    let folder = lay_out(SHIPPED)?;
    let tarball = pack(&folder, &target_dir())?;
    println!("Packed {}", tarball.display());
    Ok(tarball)
}

/// Writes `target/dist`, building `package` in the same run so that nothing is compiled twice.
pub(crate) fn lay_out_beside(package: &str) -> Result<()> {
    lay_out(&format!("{SHIPPED} -p {package}")).map(drop)
}

fn build(packages: &str) -> Result<()> {
    run(&mut cargo(&format!("build --release --locked {packages}")))
}

fn lay_out(packages: &str) -> Result<PathBuf> {
    let folder = target_dir().join("dist");
    build(packages)?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    layout::write(&target_dir().join("release"), &folder)?;
    Ok(folder)
}

/// Installs a release build under `prefix`, beside whatever is there.
pub(crate) fn install(prefix: &Path) -> Result<()> {
    ensure!(!prefix.as_os_str().is_empty(), "the prefix is empty; name a folder, such as ~/.local");
    ensure!(
        !prefix.starts_with("~"),
        "the shell did not expand the ~; write --prefix ~/DIR, with a space"
    );
    build(SHIPPED)?;
    layout::write(&target_dir().join("release"), prefix)?;
    println!("Installed in {}", prefix.display());
    Ok(())
}

/// Makes the release tarball, and tries it.
pub(crate) fn check_release() -> Result<()> {
    trial::try_tarball(&dist()?)
}

/// Packs the programs and libraries that the tests use, and tries that. It spares a release build.
pub(crate) fn check_debug() -> Result<()> {
    run(&mut cargo("build --workspace --lib --bins --tests"))?;
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path().join("dist");
    layout::write(&target_dir().join("debug"), &folder)?;
    trial::try_tarball(&pack(&folder, scratch.path())?)
}

/// Packs `folder` under the release's name, into a file in `destination`.
fn pack(folder: &Path, destination: &Path) -> Result<PathBuf> {
    let name = format!("rocprof-rs-{}-{}-linux", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    let tarball = destination.join(format!("{name}.tar.gz"));
    let mut tar = command("tar");
    // `S` leaves the targets of symbolic links as they are.
    tar.args(["--sort=name", "--owner=0", "--group=0", &format!("--transform=s,^\\.,{name},S")]);
    run(tar.arg("-czf").arg(&tarball).arg("-C").arg(folder).arg("."))?;
    Ok(tarball)
}
