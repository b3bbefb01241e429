//! The one set of virtual GPUs in this process.
#![allow(unsafe_code)]

mod thread;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock};

use rocprof_os::worker::spawn;
use rocprof_sim_model::settings::Settings;
use rocprof_sim_model::{Fault, Gpu};

use crate::engine::{Hardware, State};
use crate::events::Events;
use crate::{memory, topology};

static CURRENT: AtomicPtr<Device> = AtomicPtr::new(null_mut());

pub(crate) struct Device {
    pub(crate) gpus: Vec<Gpu>,
    /// Stands for `/dev/kfd` and every render node. The offsets that the driver hands out are offsets in
    /// it, so `mmap` and `close` need no interposing.
    pub(crate) file: File,
    identity: (u64, u64),
    pub(crate) events: Events,
    state: Mutex<State>,
    /// Threads that want the state. The engine gives way to them, as the lock is not fair.
    contenders: AtomicU32,
    is_running: AtomicBool,
    alarm: thread::Alarm,
    /// The stand-in for sysfs, at the usual and at the automatic power level.
    roots: [OnceLock<Option<PathBuf>>; 2],
}

impl Device {
    /// The device, if anything has needed it yet.
    pub(crate) fn existing() -> Option<&'static Self> {
        // SAFETY: a published device is never freed.
        unsafe { CURRENT.load(Ordering::Acquire).as_ref() }
    }

    /// The device, made on first use. No lock is involved, so a `fork` at any moment leaves none held.
    pub(crate) fn get() -> Option<&'static Self> {
        if let Some(device) = Self::existing() {
            return Some(device);
        }
        let device =
            Box::into_raw(Box::new(Self::new().inspect_err(|error| report!("{error}")).ok()?));
        // As with the real driver, a child shares nothing with its parent and may open the device afresh.
        extern "C" fn forget() {
            CURRENT.store(null_mut(), Ordering::Release);
        }
        // SAFETY: the handler only stores to an atomic.
        unsafe { libc::pthread_atfork(None, None, Some(forget)) };
        if CURRENT
            .compare_exchange(null_mut(), device, Ordering::AcqRel, Ordering::Acquire)
            .is_err()
        {
            // SAFETY: it came from `into_raw` above and was never shared.
            drop(unsafe { Box::from_raw(device) });
        }
        Self::existing()
    }

    fn new() -> io::Result<Self> {
        let settings = Settings::from_environment().map_err(io::Error::other)?;
        // So large that no offset is ever reused.
        // Other processes know the device by how its name ends.
        let file = memory::sparse_file(c"rocprof-sim/dev/kfd", 1 << 62)?;
        let metadata = file.metadata()?;
        Ok(Self {
            state: Mutex::new(State {
                hardware: Hardware::new(&settings, &file)?,
                queues: Vec::new(),
            }),
            gpus: settings.gpus,
            identity: (metadata.dev(), metadata.ino()),
            file,
            events: Events::default(),
            contenders: AtomicU32::new(0),
            is_running: AtomicBool::new(false),
            alarm: thread::Alarm::default(),
            roots: Default::default(),
        })
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.contenders.fetch_add(1, Ordering::Relaxed);
        let state = rocprof_os::lock(&self.state);
        self.contenders.fetch_sub(1, Ordering::Relaxed);
        state
    }

    pub(crate) fn is_contended(&self) -> bool {
        self.contenders.load(Ordering::Relaxed) != 0
    }

    pub(crate) fn has(&self, fault: Fault) -> bool {
        self.lock().hardware.faults.has(fault)
    }

    /// A new descriptor for the device file, or -1.
    pub(crate) fn open(&self) -> RawFd {
        // SAFETY: duplicating a descriptor has no preconditions.
        unsafe { libc::fcntl(self.file.as_raw_fd(), libc::F_DUPFD_CLOEXEC, 3) }
    }

    pub(crate) fn owns(&self, descriptor: RawFd) -> bool {
        // SAFETY: all-zero is a valid `stat`, which `fstat` may fill.
        unsafe {
            let mut status: libc::stat = std::mem::zeroed();
            libc::fstat(descriptor, &mut status) == 0
                && (status.st_dev, status.st_ino) == self.identity
        }
    }

    /// The folder that holds this machine's part of `/sys` and `/dev`.
    pub(crate) fn root(&self) -> Option<&Path> {
        let automatic = self.has(Fault::AutomaticPowerLevel);
        let firmware = self.lock().hardware.faults.firmware;
        let write = || {
            topology::write(&self.gpus, firmware, automatic)
                .inspect_err(|error| report!("no topology: {error}"))
                .ok()
        };
        self.roots[usize::from(automatic)].get_or_init(write).as_deref()
    }

    /// Starts the engine's thread unless it runs; false if that is impossible.
    pub(crate) fn start_engine(&'static self) -> bool {
        let started = self.is_running.swap(true, Ordering::SeqCst)
            || spawn("rocprof-sim", || thread::run(self)).is_ok();
        self.is_running.store(started, Ordering::SeqCst);
        started
    }

    /// Cuts the engine's sleep short. Doorbells cannot, being plain stores.
    pub(crate) fn wake_engine(&self) {
        self.alarm.ring();
    }
}
