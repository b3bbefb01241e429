//! The driver's lock on a GPU's counters, which also makes the queues of all processes count.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;

use rocprof_core::Agent;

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

const PROFILER: libc::Ioctl = libc::_IOWR::<Request>(b'K' as u32, 0x86);
const OPERATION_COUNTERS: u32 = 0;
const OPERATION_VERSION: u32 = 2;

/// Released when dropped.
pub(crate) struct DeviceLock {
    driver: File,
    gpu_id: u32,
}

impl DeviceLock {
    pub(crate) fn take(agent: &Agent) -> Result<Self, Problem> {
        let name = || agent.to_string();
        let unsupported = |cause| Problem::NoLock { agent: name(), cause };
        let driver =
            File::options().read(true).write(true).open("/dev/kfd").map_err(unsupported)?;
        send(&driver, Request { operation: OPERATION_VERSION, ..Request::default() })
            .map_err(unsupported)?;
        let gpu_id = agent.gpu_id() as u32;
        match set(&driver, gpu_id, true) {
            Ok(()) => Ok(Self { driver, gpu_id }),
            Err(cause) => Err(match cause.raw_os_error() {
                Some(libc::EPERM | libc::EACCES) => Problem::NoPermission { agent: name() },
                Some(libc::EBUSY | libc::EALREADY) => Problem::Busy { agent: name() },
                _ => unsupported(cause),
            }),
        }
    }
}

impl Drop for DeviceLock {
    fn drop(&mut self) {
        // The driver releases it anyway when the process ends.
        let _ = set(&self.driver, self.gpu_id, false);
    }
}

fn set(driver: &File, gpu_id: u32, locked: bool) -> io::Result<()> {
    let (lock, all_queues) = (locked.into(), locked.into());
    send(
        driver,
        Request { operation: OPERATION_COUNTERS, gpu_id, lock, all_queues, ..Request::default() },
    )
}

fn send(driver: &File, mut request: Request) -> io::Result<()> {
    // SAFETY: the request has the size that its code states, and holds no pointers.
    match unsafe { libc::ioctl(driver.as_raw_fd(), PROFILER, &raw mut request) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
