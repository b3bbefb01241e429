//! The Peak Tops Limiter of some MI300 chips, under which some counters do not count.

use std::sync::{Arc, Mutex, Weak};

use rocprof_core::Agent;
use rocprof_os::fork::{self, PerProcess};
use rocprof_os::lock;

use super::driver::Driver;
use super::problems::report;

/// The driver keeps one wish for each process and GPU, so all who have it share one.
static LIFTED: PerProcess<Mutex<Vec<Weak<Lifted>>>> = PerProcess::new();

/// The limiter is off while this lives. The device lock does the same by itself.
pub(super) struct Lifted {
    driver: Driver,
    gpu_id: u32,
    generation: u64,
}

/// `None` if there is no limiter, or it stays on.
pub(super) fn lift(agent: &Agent) -> Option<Arc<Lifted>> {
    let (driver, gpu_id) = (Driver::open().ok()?, agent.gpu_id() as u32);
    match driver.set_limiter(gpu_id, false) {
        Ok(()) => {}
        Err(error) if matches!(error.raw_os_error(), Some(libc::EOPNOTSUPP | libc::EINVAL)) => {
            return None;
        }
        Err(error) => {
            report(&format_args!(
                "the Peak Tops Limiter of {agent} stays on ({error}), so some counters may read zero; see dmesg"
            ));
            return None;
        }
    }
    let mut all = lock(LIFTED.get());
    all.retain(|lifted| lifted.strong_count() > 0);
    let shared = all.iter().filter_map(Weak::upgrade).find(|lifted| lifted.gpu_id == gpu_id);
    Some(shared.unwrap_or_else(|| {
        let lifted = Arc::new(Lifted { driver, gpu_id, generation: fork::generation() });
        all.push(Arc::downgrade(&lifted));
        lifted
    }))
}

impl Drop for Lifted {
    fn drop(&mut self) {
        if fork::is_current(self.generation) {
            // The driver restores it anyway when the process ends.
            let _ = self.driver.set_limiter(self.gpu_id, true);
        }
    }
}
