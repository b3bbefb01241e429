//! Asks the kernel driver what a GPU offers, which unlike the runtime it can say before `hsa_init`.

use std::io;

use rocprof_os::kfd::Kfd;
use rocprof_os::kfd::layout::amd;
use rocprof_os::kfd_struct;

use crate::{Configuration, Method, Sampling, Unit};

/// Major and minor.
pub(super) type Version = (u32, u32);

kfd_struct! {
    Entry = amd::kfd_pc_sample_info {
        interval_in_use: u64 = interval,
        shortest: u64 = interval_min,
        longest: u64 = interval_max,
        flags: u64 = flags,
        method: u32 = method,
        unit: u32 = r#type,
    }
}

kfd_struct! {
    Request = amd::kfd_ioctl_pc_sample_args {
        entries: u64 = sample_info_ptr,
        count: u32 = num_sample_info,
        operation: u32 = op,
        gpu_id: u32 = gpu_id,
        trace_id: u32 = trace_id,
        flags: u32 = flags,
        version: u32 = version,
    }
}

const QUERY: u32 = 0;
const CREATE: u32 = 1;
const DESTROY: u32 = 2;
const START: u32 = 3;
const STOP: u32 = 4;
const POWER_OF_TWO: u64 = 1;

const METHODS: [(Method, u32); 2] = [(Method::HostTrap, 1), (Method::Stochastic, 2)];
const UNITS: [(Unit, u32); 3] = [(Unit::Time, 0), (Unit::Cycles, 1), (Unit::Instructions, 2)];

/// Far more than there are pairs of a method and a unit.
const MAX_ENTRIES: usize = 64;

pub(super) struct Driver(Kfd);

impl Driver {
    pub(super) fn open() -> io::Result<Self> {
        Kfd::open().map(Self)
    }

    pub(super) fn interface_version(&self) -> io::Result<Version> {
        self.0.version()
    }

    /// The version of the driver's PC sampling, and what it offers on one GPU.
    pub(super) fn offers(&self, gpu_id: u32) -> io::Result<(Version, Vec<Configuration>)> {
        let mut entries = [Entry::default(); MAX_ENTRIES];
        let request = self.request(QUERY, gpu_id, 0, &mut entries)?;
        let offers =
            entries.iter().take(request.count as usize).filter_map(Entry::configuration).collect();
        Ok(((request.version >> 16, request.version & 0xffff), offers))
    }

    /// Takes the GPU's sampling hardware for this process, and returns the id of the session.
    pub(super) fn reserve(&self, gpu_id: u32, sampling: Sampling) -> io::Result<u32> {
        let (method, unit) = (number(&METHODS, sampling.method), number(&UNITS, sampling.unit));
        let entry = Entry { interval_in_use: sampling.interval, method, unit, ..Entry::default() };
        Ok(self.request(CREATE, gpu_id, 0, &mut [entry])?.trace_id)
    }

    /// Ends a session that the runtime has not taken over.
    pub(super) fn release(&self, gpu_id: u32, session: u32) -> io::Result<()> {
        self.request(DESTROY, gpu_id, session, &mut []).map(drop)
    }

    fn request(
        &self,
        operation: u32,
        gpu_id: u32,
        trace_id: u32,
        entries: &mut [Entry],
    ) -> io::Result<Request> {
        let (count, entries) = (entries.len() as u32, entries.as_mut_ptr() as u64);
        let mut request =
            Request { entries, count, operation, gpu_id, trace_id, ..Request::default() };
        // SAFETY: the argument is a `Request`, and `entries` has room for `count`.
        unsafe { self.0.ioctl(amd::PC_SAMPLE, &mut request) }?;
        Ok(request)
    }
}

/// A second session with the same settings, which keeps the driver's timer running while the runtime
/// starts and stops its own. Dropping it stops that timer.
pub(super) struct Keeper {
    driver: Driver,
    gpu_id: u32,
    session: u32,
}

impl Keeper {
    /// The trap handler must be ready for samples.
    pub(super) fn start(driver: Driver, gpu_id: u32, sampling: Sampling) -> io::Result<Self> {
        let session = driver.reserve(gpu_id, sampling)?;
        let started = driver.request(START, gpu_id, session, &mut []);
        started.inspect_err(|_| _ = driver.release(gpu_id, session))?;
        Ok(Self { driver, gpu_id, session })
    }
}

impl Drop for Keeper {
    fn drop(&mut self) {
        // The driver ends it anyway with the process.
        let _ = self.driver.request(STOP, self.gpu_id, self.session, &mut []);
        let _ = self.driver.release(self.gpu_id, self.session);
    }
}

impl Entry {
    /// `None` for a method or a unit that is newer than this library.
    fn configuration(&self) -> Option<Configuration> {
        Some(Configuration {
            method: meaning(&METHODS, self.method)?,
            unit: meaning(&UNITS, self.unit)?,
            intervals: match self.interval_in_use {
                0 => self.shortest..=self.longest,
                in_use => in_use..=in_use,
            },
            power_of_two: self.flags & POWER_OF_TWO != 0,
        })
    }
}

fn number<T: PartialEq>(table: &[(T, u32)], wanted: T) -> u32 {
    table.iter().find(|(value, _)| *value == wanted).map_or(u32::MAX, |(_, number)| *number)
}

fn meaning<T: Copy>(table: &[(T, u32)], wanted: u32) -> Option<T> {
    table.iter().find(|(_, number)| *number == wanted).map(|(value, _)| *value)
}
