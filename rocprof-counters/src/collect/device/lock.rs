//! The driver's lock on a GPU's counters, which also makes the queues of all processes count.
//!
//! A process holds one lock for all partitions of a chip, though each has its own switch for counting.

use std::io;
use std::sync::Mutex;

use rocprof_core::Agent;
use rocprof_os::fork::{PerProcess, generation};
use rocprof_os::lock;

use crate::Problem;
use crate::collect::driver::Driver;

/// The GPU of each [`DeviceLock`]. A forked child holds none of its parent's.
static HELD: PerProcess<Mutex<Vec<u32>>> = PerProcess::new();

/// Released when dropped.
pub(crate) struct DeviceLock {
    driver: Driver,
    gpu_id: u32,
    generation: u64,
}

impl DeviceLock {
    pub(crate) fn take(agent: &Agent) -> Result<Self, Problem> {
        let name = || agent.to_string();
        let unsupported = |cause| Problem::NoLock { agent: name(), cause };
        let (driver, gpu_id) = (Driver::open().map_err(unsupported)?, agent.gpu_id() as u32);
        let mut held = lock(HELD.get());
        let mut taken = driver.set_lock(gpu_id, true, true);
        let errno = |result: &io::Result<()>| result.as_ref().err()?.raw_os_error();
        if errno(&taken) == Some(libc::EALREADY) && !held.is_empty() {
            // Only a call that changes the lock reaches this partition's switch.
            taken = driver
                .set_lock(gpu_id, false, true)
                .and_then(|()| driver.set_lock(gpu_id, true, true));
        }
        match errno(&taken) {
            Some(libc::EPERM | libc::EACCES) => {
                return Err(Problem::NoPermission { agent: name() });
            }
            Some(libc::EBUSY | libc::EALREADY) => return Err(Problem::Busy { agent: name() }),
            _ => taken.map_err(unsupported)?,
        }
        held.push(gpu_id);
        Ok(Self { driver, gpu_id, generation: generation() })
    }
}

impl Drop for DeviceLock {
    fn drop(&mut self) {
        let (mut held, entry) = (lock(HELD.get()), self.gpu_id);
        let index = held.iter().position(|&other| other == entry);
        let Some(index) = index.filter(|_| self.generation == generation()) else { return };
        held.swap_remove(index);
        if held.contains(&entry) {
            return;
        }
        // The driver releases it anyway when the process ends.
        let _ = self.driver.set_lock(self.gpu_id, false, false);
        for &perhaps_a_sibling in &*held {
            let _ = self.driver.set_lock(perhaps_a_sibling, true, true);
        }
    }
}
