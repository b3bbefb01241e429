//! Lays out an installation, packs it, and tries the packages as a user would.

mod glibc;
mod layout;
mod notices;
mod trial;
mod wheel;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use rocprof_testkit::target_dir;

pub(crate) use self::trial::try_command;
use crate::shell::{cargo, command, run};

const SHIPPED: &str = "-p rocprof-capi -p rocprof-roctx -p rocprof-rocattach -p rocprof-cli -p rocprof-inject -p rocprof-handover -p rocprof-sim";

fn build() -> Command {
    cargo(&format!("build --release --locked {SHIPPED}"))
}

/// Writes `target/dist`, whose path is returned.
pub(crate) fn lay_out() -> Result<PathBuf> {
    let (folder, mut build) = (target_dir().join("dist"), build());
    glibc::build_for_floor(&mut build)?;
    // In another run the benchmarks would turn on other features, and so compile everything again.
    run(build.args(["-p", "rocprof-benches"]))?;
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    layout::write(&target_dir().join("release"), &folder)?;
    Ok(folder)
}

/// Writes `target/dist` and a tarball of it.
pub(crate) fn tarball() -> Result<()> {
    println!("Packed {}", pack(&lay_out()?)?.display());
    Ok(())
}

/// Writes `target/dist` and a wheel of it.
pub(crate) fn wheel() -> Result<()> {
    println!("Packed {}", wheel::pack(&lay_out()?)?.display());
    Ok(())
}

/// Makes both packages, and tries them.
pub(crate) fn check() -> Result<()> {
    let folder = lay_out()?;
    trial::try_tarball(&pack(&folder)?)?;
    trial::try_wheel(&wheel::pack(&folder)?)
}

/// Installs a release build for this machine under `prefix`, beside whatever is there.
pub(crate) fn install(prefix: &Path) -> Result<()> {
    ensure!(!prefix.as_os_str().is_empty(), "the prefix is empty; name a folder, such as ~/.local");
    ensure!(
        !prefix.starts_with("~"),
        "the shell did not expand the ~; write --prefix ~/DIR, with a space"
    );
    run(&mut build())?;
    layout::write(&target_dir().join("release"), prefix)?;
    println!("Installed in {}", prefix.display());
    Ok(())
}

/// Packs `folder` under the release's name.
fn pack(folder: &Path) -> Result<PathBuf> {
    let name = format!("rocprof-rs-{}-{}-linux", env!("CARGO_PKG_VERSION"), std::env::consts::ARCH);
    let tarball = target_dir().join(format!("{name}.tar.gz"));
    let mut tar = command("tar");
    // `S` leaves the targets of symbolic links as they are.
    tar.args(["--sort=name", "--owner=0", "--group=0", &format!("--transform=s,^\\.,{name},S")]);
    run(tar.arg("-czf").arg(&tarball).arg("-C").arg(folder).arg("."))?;
    Ok(tarball)
}
