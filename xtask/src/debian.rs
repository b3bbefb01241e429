//! Unpacks Debian packages into a folder, with no root and none of their scripts.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::shell::{command, output, run};

/// The folder of shared libraries, from the root of a system.
pub(crate) const LIBRARIES: &str = "usr/lib/x86_64-linux-gnu";

/// The machine's proxies and keys apply, but not its state, nor the programs that it runs after an update.
const CONFIGURATION: &str = r#"
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Default-Release;
#clear Acquire::IndexTargets::deb::DEP-11;
APT::Install-Recommends "false";
APT::Sandbox::User "root";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
"#;

/// A folder of unpacked packages, with an apt of its own.
pub(crate) struct Packages {
    folder: PathBuf,
    own_sources: bool,
}

impl Packages {
    /// Packages of the machine's own release.
    pub(crate) fn of_this_release(folder: PathBuf) -> Self {
        Self { folder, own_sources: false }
    }

    /// Packages of Debian unstable, and of experimental where [`prefer`](Self::prefer) says so.
    pub(crate) fn of_unstable(folder: PathBuf) -> Self {
        Self { folder, own_sources: true }
    }

    /// Where the files of the packages lie.
    pub(crate) fn root(&self) -> PathBuf {
        self.folder.join("root")
    }

    fn state(&self, name: &str) -> PathBuf {
        self.folder.join("apt").join(name)
    }

    /// Fetches the lists of packages.
    pub(crate) fn update(&self) -> Result<()> {
        for folder in ["lists/partial", "archives/partial", "unpacked", "empty"] {
            fs::create_dir_all(self.state(folder))?;
        }
        fs::write(self.state("status"), "")?;
        fs::write(self.state("apt.conf"), CONFIGURATION)?;
        if self.own_sources {
            let (mirror, keys) = (mirror()?, "/usr/share/keyrings/debian-archive-keyring.gpg");
            let line = |suite| format!("deb [arch=amd64 signed-by={keys}] {mirror} {suite} main\n");
            fs::write(self.state("sources.list"), ["unstable", "experimental"].map(line).concat())?;
        }
        run(self.apt("apt-get").args(["-qq", "update"]))
    }

    /// The highest version of `package` in any suite.
    pub(crate) fn newest_version(&self, package: &str) -> Result<String> {
        let table = output(self.apt("apt-cache").args(["madison", package]))?;
        let version = table.split('|').nth(1).with_context(|| format!("there is no {package}"))?;
        Ok(version.trim().to_owned())
    }

    /// Takes any package whose version matches `pattern` from whichever suite has it.
    pub(crate) fn prefer(&self, pattern: &str) -> Result<()> {
        let pin = format!("Package: /./\nPin: version {pattern}\nPin-Priority: 900\n");
        Ok(fs::write(self.state("preferences"), pin)?)
    }

    /// Unpacks `names` and what they depend on, but for packages whose names begin like one of `unwanted`.
    pub(crate) fn unpack(&self, names: &[&str], unwanted: &[&str]) -> Result<()> {
        let plan = output(self.apt("apt-get").args(["--simulate", "install"]).args(names))?;
        let is_missing = |(name, version): &(&str, &str)| {
            !unwanted.iter().any(|start| name.starts_with(start))
                && self.version(name).as_deref() != Some(version)
        };
        let missing: Vec<_> = plan.lines().filter_map(planned).filter(is_missing).collect();
        if !missing.is_empty() {
            eprintln!("==> Unpacking {} packages for {}", missing.len(), names.join(" "));
            let downloads = tempfile::tempdir_in(&self.folder)?;
            let exact = missing.iter().map(|(name, version)| format!("{name}={version}"));
            run(self.apt("apt-get").current_dir(&downloads).args(["-qq", "download"]).args(exact))?;
            for archive in fs::read_dir(&downloads)? {
                self.extract(&archive?.path())?;
            }
        }
        Ok(())
    }

    /// The version of `package` that has been unpacked.
    pub(crate) fn version(&self, package: &str) -> Option<String> {
        fs::read_to_string(self.state("unpacked").join(package)).ok()
    }

    fn extract(&self, archive: &Path) -> Result<()> {
        // As on an installed system, so that it does not matter which of the two a package names.
        for folder in ["bin", "lib", "lib64"] {
            let (link, real) = (self.root().join(folder), Path::new("usr").join(folder));
            fs::create_dir_all(self.root().join(&real))?;
            if !link.exists() {
                std::os::unix::fs::symlink(real, link)?;
            }
        }
        let mut reader = command("dpkg-deb")
            .arg("--fsys-tarfile")
            .arg(archive)
            .stdout(Stdio::piped())
            .spawn()?;
        let mut tar = command("tar");
        tar.args(["-x", "--keep-directory-symlink", "--no-same-owner", "-C"]).arg(self.root());
        tar.args(["doc", "man", "locale"].map(|folder| format!("--exclude=./usr/share/{folder}")));
        run(tar.stdin(reader.stdout.take().context("dpkg-deb has no output")?))?;
        drop(tar);
        ensure!(reader.wait()?.success(), "cannot read {}", archive.display());

        let field = |name| output(command("dpkg-deb").arg("--field").arg(archive).arg(name));
        let stamp = self.state("unpacked").join(field("Package")?.trim());
        Ok(fs::write(stamp, field("Version")?.trim())?)
    }

    fn apt(&self, program: &str) -> Command {
        let mut apt = command(program);
        apt.env("LC_ALL", "C").arg("-c").arg(self.state("apt.conf"));
        let mut places = vec![
            ("State", ""),
            ("State::status", "status"),
            ("Cache", ""),
            ("Cache::pkgcache", "packages.bin"),
            ("Etc::preferences", "preferences"),
            ("Etc::preferencesparts", "empty"),
        ];
        if self.own_sources {
            places.extend([("Etc::sourcelist", "sources.list"), ("Etc::sourceparts", "empty")]);
        }
        for (option, name) in places {
            apt.arg("-o").arg(format!("Dir::{option}={}", self.state(name).display()));
        }
        apt
    }
}

/// The name and version in a line such as `Inst make (4.4.1-2 Debian:unstable [amd64])`.
fn planned(line: &str) -> Option<(&str, &str)> {
    let (name, rest) = line.strip_prefix("Inst ")?.split_once(" (")?;
    Some((name, rest.split(' ').next()?))
}

/// The mirror of Debian that the machine's apt uses.
fn mirror() -> Result<String> {
    let options = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)"];
    let sources = output(command("apt-get").args(options))?;
    let mirror = sources.lines().find(|source| source.ends_with("/debian/"));
    Ok(mirror.context("this machine's apt uses no mirror of Debian")?.to_owned())
}
