//! The kernel driver's request for profilers, whose number and layout differ between drivers.
#![allow(unsafe_code)]

use std::io;

use rocprof_os::kfd::Kfd;
use rocprof_os::kfd::layout::{amd, linux};
use rocprof_os::kfd_struct;

/// The request got another number when it went from AMD's own driver into Linux.
const FIRST_VERSION_IN_LINUX: (u32, u32) = (1, 23);
const COUNTERS: u32 = 0;
const VERSION: u32 = 2;
const LIMITER: u32 = 3;

kfd_struct! {
    CounterSettings = linux::kfd_ioctl_pmc_settings {
        gpu_id: u32 = gpu_id,
        lock: u32 = lock,
        all_queues_count: u32 = perfcount_enable,
    }
}

kfd_struct! {
    LimiterSettings = linux::kfd_ioctl_ptl_control {
        gpu_id: u32 = gpu_id,
        enable: u32 = enable,
    }
}

/// The operation and then a union, in words. It has room for either layout.
type Request = [u32; amd::kfd_ioctl_profiler_args::SIZE / 4];
const UNION_OFFSETS: [usize; 2] =
    [linux::kfd_ioctl_profiler_args::version.start, amd::kfd_ioctl_profiler_args::version.start];

pub(super) struct Driver {
    kfd: Kfd,
    number: u8,
    union_offset: usize,
}

impl Driver {
    /// Fails if the driver lacks the request.
    pub(super) fn open() -> io::Result<Self> {
        let kfd = Kfd::open()?;
        let is_in_linux = kfd.version()? >= FIRST_VERSION_IN_LINUX;
        let number = if is_in_linux { linux::PROFILER } else { amd::PROFILER };
        let driver = Self { kfd, number, union_offset: 0 };
        // The driver's version does not tell the layout, but where it puts an answer does.
        let answer = driver.send(VERSION, ())?;
        let found = UNION_OFFSETS.into_iter().find(|offset| answer[offset / 4] != 0);
        let unknown = || io::Error::other("its request for profilers has an unknown layout");
        Ok(Self { union_offset: found.ok_or_else(unknown)?, ..driver })
    }

    pub(super) fn set_lock(
        &self,
        gpu_id: u32,
        locked: bool,
        all_queues_count: bool,
    ) -> io::Result<()> {
        let (lock, all_queues_count) = (locked.into(), all_queues_count.into());
        self.send(COUNTERS, CounterSettings { gpu_id, lock, all_queues_count }).map(drop)
    }

    pub(super) fn set_limiter(&self, gpu_id: u32, is_on: bool) -> io::Result<()> {
        self.send(LIMITER, LimiterSettings { gpu_id, enable: is_on.into() }).map(drop)
    }

    fn send<T>(&self, operation: u32, settings: T) -> io::Result<Request> {
        const { assert!(UNION_OFFSETS[1] + size_of::<T>() <= size_of::<Request>()) };
        let mut request = Request::default();
        request[0] = operation;
        // SAFETY: the settings fit, belong to the operation, and hold no pointers.
        unsafe {
            request.as_mut_ptr().byte_add(self.union_offset).cast::<T>().write_unaligned(settings);
            self.kfd.ioctl(self.number, &mut request)?;
        }
        Ok(request)
    }
}
