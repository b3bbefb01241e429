//! Describes a machine, and starts programs on it.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::{FileTypeExt, symlink};
use std::path::PathBuf;
use std::process::Command;

use rocprof_sim_model::settings::{KERNEL_LOG, Settings};
use rocprof_sim_model::{Rule, folder};

use crate::{Error, Fault, Gpu, Kernel, libraries};

/// Whether this computer has AMD's compute driver. A virtual GPU does not count.
pub fn has_hardware() -> bool {
    std::fs::metadata("/dev/kfd").is_ok_and(|file| file.file_type().is_char_device())
}

/// A computer with virtual GPUs. Each process started on it gets its own copy.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Machine {
    settings: Settings,
    kernel_log: Option<PathBuf>,
}

impl Machine {
    /// A machine that has one gfx942 unless GPUs are added.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a GPU, up to 64 in all.
    pub fn gpu(self, gpu: Gpu) -> Self {
        self.gpus([gpu])
    }

    /// Adds several GPUs.
    pub fn gpus(mut self, gpus: impl IntoIterator<Item = Gpu>) -> Self {
        self.settings.gpus.extend(gpus);
        self
    }

    /// Sets how kernels behave, by symbol name without `.kd`. `*` stands for any text, and the last match wins.
    pub fn kernel(mut self, pattern: &str, kernel: Kernel) -> Self {
        self.settings.rules.push(Rule { pattern: pattern.to_owned(), kernel });
        self
    }

    /// Makes something go wrong, from the start.
    pub fn fault(mut self, fault: Fault) -> Self {
        self.settings.faults.push(fault);
        self
    }

    /// Has each process that opens the device count the kernels that start, in `folder/PID.tsv`.
    ///
    /// A line is a count with leading zeros, a tab and a symbol name. ROCr's own kernels are left out, but not HIP's.
    pub fn kernel_log(mut self, folder: impl Into<PathBuf>) -> Self {
        self.kernel_log = Some(folder.into());
        self
    }

    /// A command that runs `program` on this machine.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Result<Command, Error> {
        let mut command = Command::new(program);
        self.apply(&mut command)?;
        Ok(command)
    }

    /// Puts a command, and whatever it starts, on this machine.
    ///
    /// Call this after setting `LD_PRELOAD` or `LD_LIBRARY_PATH` on the command: it appends to both.
    pub fn apply(&self, command: &mut Command) -> Result<(), Error> {
        let variables = self.settings.variables();
        Settings::read(|name| {
            variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone())
        })?;

        // Links give the libraries their proper names, and paths that `LD_PRELOAD` will not split at a space.
        let mut links = vec![(DEVICE, libraries::find(&libraries::DEVICE)?)];
        if !self.settings.faults.contains(&Fault::NoAqlprofile) {
            let file = libraries::find(&libraries::AQLPROFILE)?;
            links.extend(AQLPROFILE.map(|name| (name, file.clone())));
        }
        let folder = folder::shared(&links, |folder| {
            links.iter().try_for_each(|(name, file)| symlink(file, folder.join(name)))
        })?;
        append(command, "LD_PRELOAD", folder.join(DEVICE).as_os_str());
        append(command, "LD_LIBRARY_PATH", folder.as_os_str());
        command.envs(variables);
        if let Some(folder) = &self.kernel_log {
            command.env(KERNEL_LOG, std::path::absolute(folder)?);
        }
        Ok(())
    }
}

const DEVICE: &str = "librocprof_sim_device.so";
const AQLPROFILE: [&str; 2] = ["libhsa-amd-aqlprofile64.so", "libhsa-amd-aqlprofile64.so.1"];

fn append(command: &mut Command, variable: &str, item: &OsStr) {
    let current = match command.get_envs().find(|(name, _)| *name == variable) {
        Some((_, value)) => value.map(OsString::from),
        None => std::env::var_os(variable),
    };
    let mut list = current.unwrap_or_default();
    if !list.is_empty() {
        list.push(":");
    }
    list.push(item);
    command.env(variable, list);
}
