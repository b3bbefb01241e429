//! Runs a program on the virtual GPU under the shipped `rocprof-rs`, and examines what it leaves.

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::{run_within, target_dir, workspace_root};
use tempfile::TempDir;

use super::rocm::Rocm;
use crate::sources;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(900);

/// The path of one of the programs beside this module.
pub(super) fn source(name: &str) -> PathBuf {
    workspace_root().join(file!()).with_file_name("programs").join(name)
}

/// The path of a file of the release build's installation.
pub(super) fn shipped(relative: &str) -> PathBuf {
    target_dir().join("dist").join(relative)
}

/// Runs `command`, which must succeed, for its standard output.
pub(super) fn succeed(command: &mut Command) -> Result<String> {
    let finished = run_within(command, PATIENCE);
    ensure!(finished.status.success(), "{finished}\n--- command\n{command:?}");
    Ok(finished.stdout)
}

/// One run, in a folder of its own.
pub(super) struct Trial<'a> {
    rocm: &'a Rocm,
    machine: String,
    folder: TempDir,
}

impl<'a> Trial<'a> {
    /// `machine` holds the flags of `rocprof-sim`.
    pub(super) fn new(rocm: &'a Rocm, machine: &str) -> Result<Self> {
        // Not the temporary folder, which may be small: a million launches leave large files.
        Ok(Self { rocm, machine: machine.to_owned(), folder: tempfile::tempdir_in(target_dir())? })
    }

    pub(super) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub(super) fn alone(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.rocm.command(shipped("bin/rocprof-sim"));
        command.current_dir(&self.folder).args(self.machine.split(' '));
        command.arg("--kernel-log").arg(self.path("ran")).arg("--").arg(program);
        command
    }

    pub(super) fn profiled(&self, flags: &str, program: impl AsRef<OsStr>) -> Command {
        let mut command = self.alone(shipped("bin/rocprof-rs"));
        command
            .args(flags.split_whitespace())
            .args("--mangled-kernels -f csv -d . -o out --".split(' '));
        command.arg(program);
        command
    }

    pub(super) fn files(&self, extension: &str) -> Result<Vec<PathBuf>> {
        let mut files = sources::files(self.folder.path())?;
        files.retain(|file| file.extension().is_some_and(|end| end == extension));
        Ok(files)
    }

    /// Some columns of each row of one of the CSV files.
    pub(super) fn rows<const N: usize>(
        &self,
        table: &str,
        columns: [&str; N],
    ) -> Result<Vec<[String; N]>> {
        let mut reader = csv::Reader::from_path(self.table(table))
            .with_context(|| format!("there is no {table}.csv"))?;
        let mut places = [0; N];
        for (place, column) in places.iter_mut().zip(columns) {
            let found = reader.headers()?.iter().position(|name| name == column);
            *place = found.with_context(|| format!("{table}.csv has no column {column}"))?;
        }
        let pick = |row: csv::StringRecord| places.map(|place| row[place].to_owned());
        reader.records().map(|row| Ok(pick(row?))).collect()
    }

    fn table(&self, name: &str) -> PathBuf {
        self.path(&format!("out_{name}.csv"))
    }

    /// How often each kernel ran, by the virtual GPU's own account.
    pub(super) fn kernels_run(&self) -> Result<Counts> {
        let mut counts = Counts::new();
        for log in self.files("tsv")? {
            read_kernel_log(&log, &mut counts)?;
        }
        Ok(counts)
    }

    /// Checks that there are as many records of each kernel as it had runs, and returns their number.
    pub(super) fn expect_a_record_of_each_kernel(&self) -> Result<usize> {
        let mut recorded = Counts::new();
        for [name] in self.rows("kernel_trace", ["Kernel_Name"])? {
            *recorded.entry(name.trim_end_matches(".kd").to_owned()).or_default() += 1;
        }
        let ran = self.kernels_run()?;
        ensure!(!ran.is_empty(), "no kernel ran");
        for name in ran.keys().chain(recorded.keys()) {
            let [runs, records] = [&ran, &recorded].map(|all| all.get(name).copied().unwrap_or(0));
            ensure!(runs == records, "{name} ran {runs} times, and has {records} records");
        }
        Ok(ran.values().sum())
    }

    /// Checks that each kernel has a record, and that each kernel and copy has the id of a HIP call.
    pub(super) fn expect_a_whole_hip_trace(&self) -> Result<String> {
        let kernels = self.expect_a_record_of_each_kernel()?;
        let calls: HashSet<_> =
            self.rows("hip_api_trace", ["Correlation_Id"])?.into_iter().collect();
        let joined = |table| {
            // A kind of event that never happened has no file.
            if !self.table(table).exists() {
                return Ok(0);
            }
            let ids = self.rows(table, ["Correlation_Id"])?;
            let strays = ids.iter().filter(|id| !calls.contains(*id)).count();
            ensure!(strays == 0, "{strays} of {} rows of {table}.csv have no HIP call", ids.len());
            Ok(ids.len())
        };
        joined("kernel_trace")?;
        let copies = joined("memory_copy_trace")?;
        Ok(format!("{kernels} kernels and {copies} copies, each with its call"))
    }
}

/// Numbers of kernels, by symbol name.
pub(super) type Counts = BTreeMap<String, usize>;

fn read_kernel_log(log: &Path, counts: &mut Counts) -> Result<()> {
    for line in fs::read_to_string(log)?.lines() {
        let (count, name) = line.split_once('\t').context("the kernel log is damaged")?;
        *counts.entry(name.to_owned()).or_default() += count.parse::<usize>()?;
    }
    Ok(())
}
