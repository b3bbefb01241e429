//! Builds C programs and tools against our headers and the libraries of this build, and runs them.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use tempfile::TempDir;

const PACKAGE: &str = env!("CARGO_MANIFEST_DIR");

/// A folder with this build's libraries under their installed names.
pub(crate) fn libraries() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let built = std::env::current_exe().unwrap().parent().unwrap().to_owned();
        let folder = built.with_file_name("rocprofiler-sdk");
        std::fs::create_dir_all(&folder).unwrap();
        for (ours, name) in [
            ("librocprof_capi.so", "librocprofiler-sdk"),
            ("librocprof_roctx.so", "librocprofiler-sdk-roctx"),
        ] {
            for link in [format!("{name}.so"), format!("{name}.so.1")] {
                match std::os::unix::fs::symlink(Path::new("../deps").join(ours), folder.join(link))
                {
                    Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
                        panic!("{error}")
                    }
                    _ => {}
                }
            }
        }
        folder
    })
}

/// A compiled C program or library.
pub(crate) struct Program {
    folder: TempDir,
}

impl Program {
    pub(crate) fn from_text(source: &str, flags: &[&str]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("source.c");
        std::fs::write(&file, source).unwrap();
        let program = Self { folder };
        let output = Command::new("cc")
            .args([
                "-g",
                "-Wall",
                "-Wextra",
                "-Werror",
                "-Wno-unused-parameter",
                "-pthread",
                "-D_GNU_SOURCE",
            ])
            .arg(format!("-I{PACKAGE}/include"))
            .args(flags)
            .arg(file)
            .arg("-o")
            .arg(program.path())
            .arg(format!("-L{}", libraries().display()))
            .arg(format!("-Wl,-rpath,{}", libraries().display()))
            .args(["-Wl,--as-needed", "-lrocprofiler-sdk", "-lrocprofiler-sdk-roctx", "-ldl"])
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        program
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.folder.path().join("program")
    }

    pub(crate) fn succeeds(&self, arguments: &[&str]) {
        let output = Command::new(self.path()).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
}
