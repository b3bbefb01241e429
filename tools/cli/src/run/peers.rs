//! Under a job launcher each rank has its own `rocprof-rs`, and the last to end prints one summary for all.
//!
//! Each has a file in `running/` while its program runs, and then leaves its digest in `ended/`. Only one can
//! remove the emptied folder, which needs no lock and no waiting, on any file system that the ranks share.

use std::fs::{self, File};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::Result;
use rocprof_formats::internal::Digest;
use rocprof_request::{Process, Request};

use super::destination::Folder;
use super::passes::Pass;

/// Each is the same on all ranks of a job. MPI's own come first, as `mpirun` may run inside a Slurm job.
const JOB_VARIABLES: [&str; 6] = [
    "PMIX_NAMESPACE",
    "OMPI_MCA_ess_base_jobid",
    "PALS_APID",
    "FLUX_JOB_ID",
    "MASTER_PORT",
    "SLURM_JOB_ID",
];

pub(super) struct Peers {
    folder: PathBuf,
    pub(super) rank: u32,
}

impl Peers {
    /// `None` if this process is to give its own summary: it is no rank, or is asked for more than a job's has.
    pub(super) fn join(pass: &Pass, request: &Request, folder: &Folder) -> Option<Self> {
        let (process, flags) = (Process::new(&request.destination), &pass.job.flags);
        let (rank, size) = process.rank().filter(|(_, size)| *size > 1)?;
        let has_tables = [flags.output.summary, flags.output.summary_per_domain]
            .contains(&Some(true))
            || !flags.output.summary_groups.is_empty();
        let has_more = has_tables
            || !flags.counters.preset.is_empty()
            || request.collection.thread_trace.is_some();
        if has_more || !folder.is_shared || !request.collection.includes(&process) {
            return None;
        }
        let job = JOB_VARIABLES.iter().find_map(|name| process.environment.get(*name));
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((job, size));
        let peers = Self { folder: folder.path.join(format!(".rocprof-rs-job-{key:x}")), rank };
        let _ = fs::remove_file(peers.file("ended"));
        // Another rank may just be removing the folders.
        (0..3).any(|_| peers.create("running").is_ok()).then_some(peers)
    }

    fn file(&self, state: &str) -> PathBuf {
        self.folder.join(state).join(self.rank.to_string())
    }

    fn create(&self, state: &str) -> std::io::Result<File> {
        fs::create_dir_all(self.folder.join(state))?;
        File::create(self.file(state))
    }

    /// Whether it is the last.
    fn stop_running(&self) -> bool {
        fs::remove_file(self.file("running")).is_ok()
            && fs::remove_dir(self.folder.join("running")).is_ok()
    }

    /// Leaves this rank's digest. The last rank gets them all, in order.
    pub(super) fn leave(self, digest: &Digest) -> Result<Option<Vec<Digest>>> {
        std::io::Write::write_all(&mut self.create("ended")?, &serde_json::to_vec(digest)?)?;
        if !self.stop_running() {
            return Ok(None);
        }
        let mut all = Vec::new();
        for entry in fs::read_dir(self.folder.join("ended"))? {
            let path = entry?.path();
            let rank = path.file_name().and_then(|name| name.to_str()?.parse::<u32>().ok());
            // One that was killed as it wrote counts as missing.
            all.extend(serde_json::from_slice(&fs::read(&path)?).ok().map(|digest| (rank, digest)));
            fs::remove_file(path)?;
        }
        all.sort_by_key(|(rank, _)| *rank);
        Ok(Some(all.into_iter().map(|(_, digest)| digest).collect()))
    }
}

impl Drop for Peers {
    fn drop(&mut self) {
        self.stop_running();
        let _ = fs::remove_dir(self.folder.join("ended"));
        let _ = fs::remove_dir(&self.folder);
    }
}
