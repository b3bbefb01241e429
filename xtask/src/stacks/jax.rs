//! JAX, whose own profiler is a client of our `librocprofiler-sdk`.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rocprof_testkit::Running;

use super::rocm::Rocm;
use super::trial::{Trial, shipped, source, succeed};
use crate::shell::{command, output, run};

const PACKAGES: [&str; 2] = ["jax==0.12.0", "jax-rocm7-plugin==0.12.0"];
const GRADIENT_BYTES: usize = 512 * 512 * 4;
const PLUGIN: &str = "jax_plugins/xla_rocm7/xla_rocm_plugin.so";

/// Libraries of AMD's own distribution that the plug-in links and these steps can do without: how the
/// library's name begins, how its functions' names do, and what they return for a failure.
const ABSENT: [(&str, &[&str], i32); 7] = [
    ("libhipblaslt.", &["hipblasLt"], 1),
    ("libhipfft.", &["hipfft"], 1),
    ("libMIOpen.", &["miopen"], 1),
    ("libamd_smi.", &["amdsmi"], 1),
    ("librocm_sysdeps_drm.", &["drm"], -1),
    ("librocm_sysdeps_drm_amdgpu.", &["amdgpu_"], -1),
    ("librocm_sysdeps_numa.", &["numa_", "mbind"], -1),
];

pub(super) fn jitted_step(rocm: &Rocm) -> Result<String> {
    let (_, findings) = steps(rocm, 1)?;
    Ok(format!("{findings}; {}", PACKAGES.join(", ")))
}

pub(super) fn sharded_step(rocm: &Rocm) -> Result<String> {
    let (trial, findings) = steps(rocm, 2)?;
    let mut kernels = trial.rows("kernel_trace", ["Kernel_Name", "Agent_Id", "Dispatch_Id"])?;
    kernels.retain(|[name, ..]| name.contains("nccl"));
    let gpus: HashSet<_> = kernels.iter().map(|[_, gpu, _]| gpu).collect();
    ensure!(gpus.len() == 2, "RCCL's kernels ran on {} GPUs", gpus.len());
    let calls = trial.rows("rccl_api_trace", ["Correlation_Id"])?.concat();
    let columns =
        ["Correlation_Id", "Communicator", "Bytes", "Communicator_Rank", "First_Dispatch_Id"];
    let collectives = trial.rows("collective_trace", columns)?;
    let mut ranks = HashSet::new();
    for [call, communicator, bytes, rank, kernel] in &collectives {
        ensure!(calls.contains(call), "collective {call} has no call");
        ensure!(*bytes == GRADIENT_BYTES.to_string(), "collective {call} has {bytes} bytes");
        let gpu = kernels.iter().find_map(|[_, gpu, id]| (id == kernel).then_some(gpu));
        ranks.insert((
            communicator,
            rank,
            gpu.with_context(|| format!("collective {call} has no kernel"))?,
        ));
    }
    let communicators: HashSet<_> = ranks.iter().map(|(communicator, ..)| communicator).collect();
    ensure!((communicators.len(), ranks.len()) == (1, 2), "the ranks and their GPUs are {ranks:?}");
    let (collectives, kernels) = (collectives.len(), kernels.len());
    ensure!(collectives == kernels, "{collectives} collectives have {kernels} kernels");
    Ok(format!(
        "{findings}; {collectives} collectives, each with its call and kernel; {}",
        rocm.versions(&["librccl1"])
    ))
}

/// Attaches twice to a job that was not prepared. JAX's own library owns its runtimes by then.
pub(super) fn attached(rocm: &Rocm) -> Result<String> {
    const STEPS: usize = 5;
    let trial = Trial::new(rocm, "--gpu gfx942")?;
    let mut job = Running::start(with_jax(rocm, &mut trial.alone(rocm.python()), "jax_job.py")?);
    let mut recorded = Vec::new();
    for _ in 0..2 {
        job.ask("");
        let mut client = command(shipped("bin/rocprof-rs"));
        client.current_dir(trial.path("")).args(["--attach", &job.pid().to_string()]);
        let mut client =
            Running::start(client.args("--attach-announce -r -M -f csv -d . -o out".split(' ')));
        client.line();
        (0..STEPS).for_each(|_| drop(job.ask("")));
        client.finish().success();
        let calls = trial.rows("hip_api_trace", ["Correlation_Id"])?.concat();
        for [name, call] in trial.rows("kernel_trace", ["Kernel_Name", "Correlation_Id"])? {
            ensure!(calls.contains(&call), "{name} has no HIP call");
            recorded.push(name);
        }
    }
    job.finish().success();
    let mut ran = trial.kernels_run()?;
    // What ran less often than there were steps is part of setting up.
    ran.retain(|_, runs| *runs >= 2 * (STEPS + 1));
    ensure!(!ran.is_empty(), "no kernel ran in each step");
    for (name, runs) in &ran {
        let records = recorded.iter().filter(|it| it.trim_end_matches(".kd") == name).count();
        ensure!(
            records == runs / (STEPS + 1) * STEPS,
            "{name} ran {runs} times, and has {records} records"
        );
    }
    Ok(format!("{} kernels in two windows, each with its name and call", recorded.len()))
}

/// Has `python` run one of our programs, with JAX.
pub(super) fn with_jax<'a>(
    rocm: &Rocm,
    python: &'a mut Command,
    program: &str,
) -> Result<&'a mut Command> {
    rocm.add(&["librccl1", "librocblas5"])?;
    let packages = rocm.python_packages("jax", &PACKAGES)?;
    let libraries = std::env::join_paths([shipped("lib"), stand_ins(&packages.join(PLUGIN))?])?;
    python
        .arg("-B")
        .arg(source(program))
        .env("PYTHONPATH", &packages)
        .env("LD_LIBRARY_PATH", &libraries);
    // Tuning would choose kernels by their times, and so differently in two runs.
    python.env("XLA_FLAGS", "--xla_gpu_autotune_level=0");
    python.env("XLA_PYTHON_CLIENT_PREALLOCATE", "false");
    Ok(python.env("NCCL_SOCKET_IFNAME", "lo").env("NCCL_IB_DISABLE", "1"))
}

fn steps(rocm: &Rocm, gpus: usize) -> Result<(Trial<'_>, String)> {
    let machine = vec!["--gpu gfx942"; gpus].join(" ");
    let (alone, beside) = (Trial::new(rocm, &machine)?, Trial::new(rocm, &machine)?);
    let events = |mut python: Command| succeed(with_jax(rocm, &mut python, "jax_steps.py")?);

    let expected = events(alone.alone(rocm.python()))?;
    let (mut total, mut devices) = (0, HashSet::new());
    for mut fields in expected.lines().map(|line| line.split('\t')) {
        if let (Some(Ok(count)), Some(device)) =
            (fields.next().map(str::parse::<usize>), fields.next())
        {
            total += count;
            devices.insert(device);
        }
    }
    ensure!(
        devices.len() == gpus,
        "jax.profiler saw {} of {gpus} GPUs:\n{expected}",
        devices.len()
    );
    let found = events(beside.profiled("--sys-trace", rocm.python()))?;
    ensure!(
        found == expected,
        "jax.profiler's events differ. Alone:\n{expected}Beside us:\n{found}"
    );
    let findings = beside.expect_a_whole_hip_trace()?;
    Ok((beside, format!("{findings}; the same {total} events in jax.profiler")))
}

/// Makes a folder with a library for each of [`ABSENT`], whose every function fails.
fn stand_ins(plugin: &Path) -> Result<PathBuf> {
    let folder = plugin.with_file_name("stand-ins");
    fs::create_dir_all(&folder)?;
    let needed = output(command("readelf").args(["--dynamic"]).arg(plugin))?;
    let imports = output(command("nm").args(["-D", "--undefined-only", "-j"]).arg(plugin))?;
    for (library, starts, failure) in ABSENT {
        let soname = needed.split(['[', ']']).find(|word| word.starts_with(library));
        let soname = soname.with_context(|| format!("the plug-in does not link {library}so"))?;
        let (mut code, mut versions) = (String::new(), BTreeMap::<_, String>::new());
        for import in imports.lines().filter(|name| starts.iter().any(|s| name.starts_with(s))) {
            let (name, version) = import.split_once('@').unwrap_or((import, "UNVERSIONED"));
            code += &format!("int {name}(void) {{ return {failure}; }}\n");
            *versions.entry(version).or_default() += &format!("{name}; ");
        }
        let script: String =
            versions.iter().map(|(version, names)| format!("{version} {{ {names}}};\n")).collect();
        fs::write(folder.join("library.c"), code)?;
        fs::write(folder.join("library.map"), script + "EMPTY {};\n")?;
        let mut cc = command("cc");
        cc.current_dir(&folder).args(["-shared", "-fPIC", "library.c", "-o", soname]);
        run(cc.arg("-Wl,--version-script=library.map"))?;
    }
    Ok(folder)
}
