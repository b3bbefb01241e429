//! Running the workload under one tool.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::sim::{Machine, has_hardware};
use rocprof_testkit::{Build, programs, rocm, run_within, target_dir, workspace_root};

use crate::Instructions;

const PATIENCE: Duration = Duration::from_secs(600);

/// One kind of work, traced in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// An entry of `WORKS` in `programs/workload.c`.
    pub work: &'static str,
    /// What the tool does: `stopped`, `callback`, `buffered` or `counters`.
    pub mode: &'static str,
    /// How many records or callbacks the tool must get for each operation.
    pub records: u64,
}

/// What watches the workload.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Tool {
    /// Nothing.
    None,
    /// A tool on the Rust API.
    Rust,
    /// A tool in C, on the `librocprofiler-sdk.so.1` in this folder.
    C(PathBuf),
    /// `rocprof-rs --sys-trace`, recording as it runs.
    CommandLine,
}

/// The numbers that one run printed.
#[derive(Debug)]
pub struct Report(HashMap<String, f64>);

impl Report {
    /// The number of that name.
    pub fn get(&self, name: &str) -> Result<f64> {
        self.0.get(name).copied().with_context(|| format!("the workload did not print `{name}`"))
    }
}

/// The compiled programs.
#[derive(Debug)]
pub struct Bench {
    dist: PathBuf,
    kernels: PathBuf,
    workload: PathBuf,
    no_tool: PathBuf,
    c_tool: PathBuf,
}

impl Bench {
    /// Compiles the programs against what `cargo xtask dist` has laid out.
    pub fn prepare() -> Result<Self> {
        let dist = target_dir().join("dist");
        let library = dist.join("lib/librocprofiler-sdk.so.1");
        ensure!(library.exists(), "{} is missing: run `cargo xtask dist`", library.display());
        let build =
            |name: &str| Build::c(workspace_root().join("benches/programs").join(name)).arg("-O2");
        let workload = build("workload.c").shared().link_hsa().link_arg("-pthread").compile();
        let include = format!("-I{}", dist.join("include").display());
        // No run path: the folder is chosen for each run.
        let c_tool = build("c_tool.c")
            .arg(include)
            .link(&workload)
            .link_arg(library)
            .link_arg("-rdynamic")
            .compile();
        let gpus = rocprof_core::agents().iter().filter(|agent| agent.hsa_index() == Some(0));
        Ok(Self {
            kernels: programs::kernels(gpus.map(|gpu| gpu.name()).next().unwrap_or("gfx942")),
            no_tool: build("no_tool.c").link(&workload).compile(),
            dist,
            workload,
            c_tool,
        })
    }

    /// The C tool on our own library.
    pub fn shipped(&self) -> Tool {
        Tool::C(self.dist.join("lib"))
    }

    /// Runs `count` operations at full speed.
    pub fn run(&self, tool: &Tool, case: Case, count: u64) -> Result<Report> {
        self.execute(tool, case, count, &[], tempfile::tempdir()?.path())
    }

    /// Runs some operations under callgrind.
    pub fn instructions(&self, tool: &Tool, case: Case) -> Result<Instructions> {
        let count = match (case.work, case.mode) {
            (_, "counters") | ("hip-launch", _) => 2048,
            ("dispatch", _) => 8192,
            ("copy", _) => 10_000,
            _ => 200_000,
        };
        let folder = tempfile::tempdir()?;
        let output = format!("--callgrind-out-file={}", folder.path().join("out").display());
        let options = [
            "--tool=callgrind",
            "--instr-atstart=no",
            "--separate-threads=yes",
            "--fair-sched=yes",
            &output,
        ];
        let program = rocprof_testkit::utility("valgrind").display().to_string();
        let valgrind: Vec<_> = [&program, "--quiet"].into_iter().chain(options).collect();
        self.execute(tool, case, count, &valgrind, folder.path())?;
        Instructions::read(folder.path(), count)
    }

    fn execute(
        &self,
        tool: &Tool,
        case: Case,
        count: u64,
        wrapper: &[&str],
        folder: &Path,
    ) -> Result<Report> {
        let mut words = Vec::<OsString>::new();
        if *tool == Tool::CommandLine {
            words.push(crate::command_line().into());
            words.extend(["--sys-trace", "-f", "csv", "-o", "run", "-d"].map(OsString::from));
            words.extend([folder.join("trace").into(), "--".into()]);
        }
        words.extend(wrapper.iter().map(OsString::from));
        words.push(match tool {
            Tool::Rust => target_dir().join("release/rust_tool").into(),
            Tool::C(_) => self.c_tool.clone().into(),
            _ => self.no_tool.clone().into(),
        });
        words.extend([
            case.work.into(),
            count.to_string().into(),
            self.kernels.clone().into(),
            case.mode.into(),
            self.workload.clone().into(),
        ]);

        let mut command = Command::new(&words[0]);
        let chosen = if let Tool::C(folder) = tool { Some(folder.clone()) } else { None };
        let folders = chosen.into_iter().chain([self.dist.join("lib"), rocm().join("lib")]);
        command.args(&words[1..]).env("LD_LIBRARY_PATH", std::env::join_paths(folders)?);
        if !has_hardware() {
            Machine::new().apply(&mut command)?;
        }
        let finished = run_within(&mut command, PATIENCE);
        ensure!(finished.status.success(), "{case:?} under {tool:?} failed: {finished}");
        let number = |line: &str| {
            line.split_once(' ')
                .and_then(|(name, value)| Some((name.to_owned(), value.parse().ok()?)))
        };
        let report = Report(finished.stdout.lines().filter_map(number).collect());

        let records = match tool {
            Tool::None => return Ok(report),
            Tool::CommandLine => {
                let (table, name) = match case.work {
                    "range" => ("marker", "\"step\""),
                    _ => ("hsa", "\"hsa_signal_load_relaxed\""),
                };
                let trace = folder.join(format!("trace/run_{table}_api_trace.csv"));
                std::fs::read_to_string(trace)?.matches(name).count() as f64
            }
            _ => report.get("records")?,
        };
        let expected = report.get("operations")? * case.records as f64;
        // AMD's flush does not wait for the records of the last kernels.
        let is_foreign = matches!(tool, Tool::C(_)) && *tool != self.shipped();
        ensure!(
            records == expected || (is_foreign && (0.9..1.0).contains(&(records / expected))),
            "{case:?} under {tool:?} gave {records} records, not {expected}"
        );
        Ok(report)
    }
}
