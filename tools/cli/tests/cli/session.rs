//! Runs `rocprof-rs` in a folder of its own, and reads what it left there.

use std::collections::HashMap;
use std::fs;
use std::io::PipeWriter;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rocprof_recording::{Ending, Reader, Record};
use rocprof_testkit::{Build, Finished, Process};

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_rocprof-rs");

pub(crate) type Row = HashMap<String, String>;

pub(crate) struct Session(tempfile::TempDir);

impl Session {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// `rocprof-rs` with `flags`, which are split at spaces, on a GPU.
    pub(crate) fn on_gpu(&self, flags: &str) -> Command {
        self.within(&Process::any_gpu(), flags).unwrap()
    }

    /// The same with no virtual GPU, unless the flags ask for one.
    pub(crate) fn plain(&self, flags: &str) -> Command {
        self.within(&Process::plain(), flags).unwrap()
    }

    pub(crate) fn within(&self, process: &Process, flags: &str) -> Option<Command> {
        let mut command = process.command(BINARY)?;
        command.current_dir(self.0.path()).args(flags.split_whitespace());
        Some(command)
    }

    /// Every file whose name ends with `suffix`, relative to the folder and in order.
    pub(crate) fn files(&self, suffix: &str) -> Vec<String> {
        let mut found = Vec::new();
        let mut folders = vec![self.0.path().to_owned()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let name = path.strip_prefix(self.0.path()).unwrap().display().to_string();
                if path.is_dir() && !path.is_symlink() {
                    folders.push(path);
                } else if name.ends_with(suffix) {
                    found.push(name);
                }
            }
        }
        found.sort();
        found
    }

    #[track_caller]
    pub(crate) fn csv(&self, name: &str) -> Vec<Row> {
        let Ok(mut reader) = csv::Reader::from_path(self.path(name)) else {
            panic!("{name} is not among {:?}", self.files(""));
        };
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// One column of a CSV file.
    #[track_caller]
    pub(crate) fn column(&self, name: &str, column: &str) -> Vec<String> {
        self.csv(name).into_iter().map(|row| row[column].clone()).collect()
    }

    /// How many markers all recordings hold, and how many calls they count as lost.
    pub(crate) fn markers(&self) -> (usize, usize) {
        let (mut markers, lost) = (0, std::cell::Cell::new(0));
        for name in self.files(".rprec") {
            let is_marker = |record: &Record| {
                if let Record::Loss(loss) = record {
                    lost.update(|lost| lost + loss.count as usize);
                }
                matches!(record, Record::Marker(_))
            };
            markers += self.count(&name, is_marker).unwrap().0;
        }
        (markers, lost.get())
    }

    /// How many kernels a recording holds so far, and how it ends.
    pub(crate) fn recorded(&self, name: &str) -> Option<(usize, Ending)> {
        self.count(name, |record| matches!(record, Record::Dispatch(_)))
    }

    /// The same for any kind of record.
    pub(crate) fn count(
        &self,
        name: &str,
        wanted: impl Fn(&Record) -> bool,
    ) -> Option<(usize, Ending)> {
        let bytes = fs::read(self.path(name)).ok()?;
        let mut reader = Reader::new(&bytes[..]).ok()?;
        let mut count = 0;
        while let Some(record) = reader.next_record().unwrap() {
            count += usize::from(wanted(&record));
        }
        Some((count, reader.ending()))
    }
}

pub(crate) fn program_source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/programs").join(name)
}

/// Compiles a HIP program of `tests/cli/programs`.
pub(crate) fn program(name: &str) -> PathBuf {
    hip_build(name).compile()
}

pub(crate) fn hip_build(name: &str) -> Build {
    let kernels = rocprof_testkit::workspace_root().join("testing/testkit/programs");
    Build::hip(program_source(name)).arg(format!("-I{}", kernels.display()))
}

/// Runs `command` under the watchdog. `meanwhile` gets its standard input, which stays open until
/// that is dropped.
pub(crate) fn run_while<T>(
    command: &mut Command,
    meanwhile: impl FnOnce(PipeWriter) -> T,
) -> Finished {
    let (reader, input) = std::io::pipe().unwrap();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| rocprof_testkit::run(command.stdin(reader)));
        let _kept = meanwhile(input);
        running.join().unwrap()
    })
}

/// Lets `mpirun` start local ranks, with no remote shell and no network.
pub(crate) fn on_loopback(command: &mut Command) -> &mut Command {
    command.env("OMPI_ALLOW_RUN_AS_ROOT", "1").env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1");
    command.env("OMPI_MCA_plm_rsh_agent", "false").env("PRTE_MCA_plm_ssh_agent", "false");
    command.env("OMPI_MCA_oob_tcp_if_include", "lo").stdin(std::process::Stdio::null())
}

/// Waits for something that another process does in its own time.
#[track_caller]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(180);
    while !holds() {
        assert!(Instant::now() < deadline, "it never happened that {what}");
        std::thread::sleep(Duration::from_millis(200));
    }
}

#[track_caller]
pub(crate) fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in:\n{text}");
    }
}

/// The most memory that converting takes. The output goes beside `recordings`.
pub(crate) fn peak_of_converting(recordings: &Path, formats: &[&str]) -> u64 {
    let mut command = Command::new(BINARY);
    command.arg("convert").arg(recordings).arg("-f").args(formats);
    rocprof_testkit::cost::measure(command.current_dir(recordings.parent().unwrap())).0.peak_bytes
}
