//! The newest ROCm that Debian has, unpacked in the tools folder.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use rocprof_testkit::tools_dir;

use crate::debian::{LIBRARIES, Packages};
use crate::report::NotRun;
use crate::shell::{command, output, run};
use crate::{setup, sources};

const HIP: &str = "libamdhip64-dev";

/// Dependencies that are large and never loaded, or whose libraries the machine's linker cannot share.
const UNWANTED: [&str; 7] = [
    "libclang-rt-",
    "librocsolver",
    "librocsparse",
    "binutils",
    "libbinutils",
    "libctf",
    "libsframe",
];

pub(super) struct Rocm {
    folder: PathBuf,
    packages: Packages,
}

impl Rocm {
    /// Installs the runtimes and HIP's compiler, or brings them up to date.
    pub(super) fn install() -> Result<Self> {
        let rocm = Self::in_tools_folder();
        let _lock = rocm.lock()?;
        rocm.packages.update()?;
        let newest = rocm.packages.newest_version(HIP)?;
        let release: Vec<_> = newest.split('.').take(2).collect();
        rocm.packages.prefer(&format!("{}.*", release.join(".")))?;
        rocm.packages.unpack(&[HIP, "hipcc"], &UNWANTED)?;

        // Debian has no folder of ROCm's own, which is what `ROCM_PATH` has to name.
        fs::create_dir_all(rocm.path("opt/rocm"))?;
        link(&Path::new("/").join(LIBRARIES), &rocm.path("opt/rocm/lib"))?;
        link("../../usr/include".as_ref(), &rocm.path("opt/rocm/include"))?;
        fs::write(rocm.entrance(), include_str!("enter.sh"))?;
        fs::set_permissions(rocm.entrance(), fs::Permissions::from_mode(0o755))?;
        output(&mut rocm.command("true")).context("this user cannot mount an overlay")?;
        Ok(rocm)
    }

    /// Whichever version is there already, without a look at the mirror.
    pub(super) fn installed() -> Result<Self> {
        let rocm = Self::in_tools_folder();
        if rocm.entrance().exists() { Ok(rocm) } else { Self::install() }
    }

    fn in_tools_folder() -> Self {
        let folder = tools_dir().join("stacks");
        Self { packages: Packages::of_unstable(folder.clone()), folder }
    }

    fn lock(&self) -> Result<File> {
        Ok(setup::lock(&self.folder)?)
    }

    /// Adds packages. If they cannot be had, the check that asks for them is not run.
    pub(super) fn add(&self, names: &[&str]) -> Result<()> {
        let _lock = self.lock()?;
        self.packages.unpack(names, &UNWANTED).context(NotRun)
    }

    /// The names of `packages`, each with its version.
    pub(super) fn versions(&self, packages: &[&str]) -> String {
        let named = |name: &&str| Some(format!("{name} {}", self.packages.version(name)?));
        packages.iter().filter_map(named).collect::<Vec<_>>().join(", ")
    }

    /// The path of a file that an installed system has at `/relative`.
    pub(super) fn path(&self, relative: &str) -> PathBuf {
        self.packages.root().join(relative)
    }

    /// A script that runs its arguments on this ROCm.
    pub(super) fn entrance(&self) -> PathBuf {
        self.folder.join("enter")
    }

    pub(super) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = command(self.entrance());
        command.arg(program);
        command
    }

    /// Debian's Python, since the machine's may be too old for what is installed from PyPI.
    pub(super) fn python(&self) -> PathBuf {
        self.path("usr/bin/python3")
    }

    /// Installs `requirements` for that Python in a folder called `name`, which is returned.
    pub(super) fn python_packages(&self, name: &str, requirements: &[&str]) -> Result<PathBuf> {
        self.add(&["python3-pip"])?;
        let folder = self.folder.join(name);
        let recipe = format!("{requirements:?} for {}", self.versions(&["python3"]));
        let install = || {
            let mut pip = self.command(self.python());
            pip.args(
                "-m pip install --quiet --no-compile --upgrade --only-binary=:all:".split(' '),
            );
            run(pip
                .arg("--root-user-action=ignore")
                .arg("--target")
                .arg(&folder)
                .args(requirements))
        };
        setup::once(&format!("stacks/{name}"), &recipe, install).context(NotRun)?;
        Ok(folder)
    }

    /// The `clang` of one of Debian's LLVM folders, set to use Debian's headers and libraries.
    pub(super) fn clang(&self, llvm: &Path) -> Command {
        let mut clang = self.command(llvm.join("bin/clang"));
        clang.arg("--sysroot").arg(self.packages.root());
        clang.args(["-fuse-ld=lld", "-O2", "-Wall", "-Werror"]);
        clang
    }

    /// The compiler that `hipcc` drives, which is the one with HIP's device libraries.
    pub(super) fn hip_compiler(&self) -> Result<Command> {
        let files = sources::files(&self.path("usr/lib"))?;
        let library = files.iter().filter(|file| file.ends_with("amdgcn/bitcode/ocml.bc")).max();
        let library = library.context("HIP's device libraries are missing")?;
        let llvm = library.ancestors().find(|folder| folder.join("bin/clang").exists());
        let mut clang = self.clang(llvm.context("HIP's compiler is missing")?);
        clang.arg(format!("--rocm-path={}", self.path("usr").display()));
        clang.arg(format!("--rocm-device-lib-path={}", library.with_file_name("").display()));
        clang.args(["--driver-mode=g++", "-lamdhip64", "-x", "hip"]);
        Ok(clang)
    }
}

/// Makes a symbolic link, unless it is there.
pub(super) fn link(target: &Path, link: &Path) -> Result<()> {
    if !link.is_symlink() {
        symlink(target, link)?;
    }
    Ok(())
}
