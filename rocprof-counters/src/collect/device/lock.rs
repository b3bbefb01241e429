//! The driver's lock on a GPU's counters, which also makes the queues of all processes count.
//!
//! A process holds one lock for all partitions of a chip, though each has its own switch for counting.
#![allow(unsafe_code)]

use std::io;
use std::sync::Mutex;

use rocprof_core::Agent;
use rocprof_os::fork::{PerProcess, generation};
use rocprof_os::kfd::Kfd;
use rocprof_os::lock;

use crate::Problem;

/// `struct kfd_ioctl_profiler_args`, with the counter settings in its union.
#[derive(Default)]
#[repr(C)]
struct Request {
    operation: u32,
    padding: u32,
    gpu_id: u32,
    lock: u32,
    all_queues: u32,
    rest_of_union: [u32; 5],
}

/// The call got another number when it went from AMD's own driver into Linux.
const PROFILER_IN_AMDS_DRIVER: libc::Ioctl = libc::_IOWR::<Request>(b'K' as u32, 0x86);
const PROFILER_IN_LINUX: libc::Ioctl = libc::_IOWR::<Request>(b'K' as u32, 0x28);
const FIRST_VERSION_IN_LINUX: (u32, u32) = (1, 23);
const OPERATION_COUNTERS: u32 = 0;
const OPERATION_VERSION: u32 = 2;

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
        let mut taken = driver.set(gpu_id, true, true);
        let errno = |result: &io::Result<()>| result.as_ref().err()?.raw_os_error();
        if errno(&taken) == Some(libc::EALREADY) && !held.is_empty() {
            // Only a call that changes the lock reaches this partition's switch.
            taken = driver.set(gpu_id, false, true).and_then(|()| driver.set(gpu_id, true, true));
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
        let _ = self.driver.set(self.gpu_id, false, false);
        for &perhaps_a_sibling in &*held {
            let _ = self.driver.set(perhaps_a_sibling, true, true);
        }
    }
}

struct Driver {
    kfd: Kfd,
    profiler: libc::Ioctl,
}

impl Driver {
    /// Fails if the driver has no lock.
    fn open() -> io::Result<Self> {
        let kfd = Kfd::open()?;
        let is_in_linux = kfd.version()? >= FIRST_VERSION_IN_LINUX;
        let profiler = if is_in_linux { PROFILER_IN_LINUX } else { PROFILER_IN_AMDS_DRIVER };
        let driver = Self { kfd, profiler };
        driver.send(Request { operation: OPERATION_VERSION, ..Request::default() })?;
        Ok(driver)
    }

    fn set(&self, gpu_id: u32, locked: bool, all_queues_count: bool) -> io::Result<()> {
        let (operation, lock, all_queues) =
            (OPERATION_COUNTERS, locked.into(), all_queues_count.into());
        self.send(Request { operation, gpu_id, lock, all_queues, ..Request::default() })
    }

    fn send(&self, mut request: Request) -> io::Result<()> {
        // SAFETY: the request has the size that its code states, and holds no pointers.
        unsafe { self.kfd.ioctl(self.profiler, &mut request) }
    }
}
