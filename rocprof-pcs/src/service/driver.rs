//! Asks the kernel driver what a GPU offers, which unlike the runtime it can say before `hsa_init`.

use std::io;

use rocprof_os::kfd::Kfd;

use crate::{Configuration, Method, Sampling, Unit};

/// Major and minor.
pub(super) type Version = (u32, u32);

/// `kfd_pc_sample_info`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Entry {
    interval_in_use: u64,
    shortest: u64,
    longest: u64,
    flags: u64,
    method: u32,
    unit: u32,
}

/// `kfd_ioctl_pc_sample_args`.
#[derive(Default)]
#[repr(C)]
struct Request {
    entries: u64,
    count: u32,
    operation: u32,
    gpu_id: u32,
    trace_id: u32,
    flags: u32,
    version: u32,
}

const PC_SAMPLE: libc::Ioctl = libc::_IOWR::<Request>(b'K' as u32, 0x85);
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

    /// Starts a session's timer and stops it again. The trap handler must be ready for samples.
    pub(super) fn try_out(&self, gpu_id: u32, session: u32) -> io::Result<()> {
        [START, STOP]
            .into_iter()
            .try_for_each(|operation| self.request(operation, gpu_id, session, &mut []).map(drop))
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
        unsafe { self.0.ioctl(PC_SAMPLE, &mut request) }?;
        Ok(request)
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
