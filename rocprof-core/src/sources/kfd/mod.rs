//! The kernel driver's events, which it writes to a stream for each GPU.
//!
//! The streams are open, and a thread reads them, only while somebody listens and the runtime is up.

mod lines;
mod records;

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};

use records::Reporter;
use rocprof_os::fork::PerProcess;
use rocprof_os::kfd::Kfd;
use rocprof_os::shield::Shield;
use rocprof_os::{last, lock, warn_once};
use rocprof_schema::{Domains, Result};

use super::owner;
use crate::agent::{AgentId, AgentKind, agents};
use crate::engine::fault::contain;
use crate::engine::source::{Offer, Source};
use crate::engine::thread::{self, Role};
use crate::runtime::runtime;

/// How soon the thread notices that it is needed no more.
const POLL_MILLISECONDS: i32 = 200;

static IS_HEARD: AtomicBool = AtomicBool::new(false);
static READER: PerProcess<Mutex<Option<Arc<Reader>>>> = PerProcess::new();

pub(super) struct Driver;

impl Source for Driver {
    unsafe fn accept(&self, _: &Offer<'_>) -> Option<Result<bool>> {
        None
    }

    fn look_for_runtime(&self) {
        follow_listeners();
    }

    fn listeners_changed(&self, heard: Domains) {
        IS_HEARD.store(heard.intersects(Domains::KFD), SeqCst);
    }

    fn pausing(&self, domains: Domains) {
        if domains.intersects(Domains::KFD) {
            drain(false);
        }
    }

    fn switched(&self, domains: Domains, _: bool) {
        if domains.intersects(Domains::KFD) {
            follow_listeners();
        }
    }

    fn collect(&self) -> Result<()> {
        drain(false);
        Ok(())
    }

    fn conclude(&self) {
        drain(true);
        records::report_totals();
    }
}

fn drain(is_last: bool) {
    if IS_HEARD.load(Relaxed) {
        let reader = lock(READER.get()).clone();
        reader.inspect(|reader| reader.drain(is_last));
    }
}

fn follow_listeners() {
    let is_needed = || IS_HEARD.load(SeqCst) && (runtime().is_some() || owner::has_runtime());
    let (_shield, mut current) = (Shield::raise(), lock(READER.get()));
    if !is_needed() {
        return *current = None;
    }
    let opened =
        current.is_none().then(|| Reader::open().map(|it| current.insert(Arc::new(it)).clone()));
    drop(current);
    let Some(opened) = opened else { return };
    if let Err(error) = opened.and_then(|reader| thread::spawn("rocprof-kfd", move || reader.run()))
    {
        warn_once!(
            "the kernel driver's events are not traced ({error}); they need the amdgpu of Linux 6.0 or later"
        );
    }
}

struct Stream {
    gpu: AgentId,
    file: Option<File>,
    identity: (u64, u64),
    /// A read may end within a line.
    unread: Vec<u8>,
}

fn identify(file: &File) -> io::Result<(u64, u64)> {
    file.metadata().map(|it| (it.dev(), it.ino()))
}

impl Stream {
    /// Unless the program has closed the descriptor, and may be using its number.
    fn file(&mut self) -> Option<&File> {
        std::mem::forget(self.file.take_if(|file| identify(file).ok() != Some(self.identity)));
        self.file.as_ref()
    }

    fn read(&mut self, reporter: &mut Reporter) {
        let mut bytes = [0; 8192];
        while let Some(Ok(length @ 1..)) = self.file().map(|mut file| file.read(&mut bytes)) {
            self.unread.extend(&bytes[..length]);
            let whole =
                self.unread.iter().rposition(|byte| *byte == b'\n').map_or(0, |end| end + 1);
            for line in
                self.unread[..whole].split(|byte| *byte == b'\n').filter(|it| !it.is_empty())
            {
                reporter.report(self.gpu, lines::parse(line));
            }
            self.unread.drain(..whole);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        let _shield = Shield::raise();
        self.file();
        self.file = None;
    }
}

struct Reader {
    state: Mutex<(Vec<Stream>, Reporter)>,
    /// The thread that holds that lock, whose callbacks may flush.
    holder: AtomicU64,
}

impl Reader {
    fn open() -> io::Result<Self> {
        let driver = Kfd::open()?;
        let gpus = agents().iter().filter(|agent| agent.kind() == AgentKind::Gpu);
        let streams = gpus.map(|gpu| {
            let file = driver.events(gpu.gpu_id() as u32, lines::MASK)?;
            Ok(Stream {
                gpu: gpu.id(),
                identity: identify(&file)?,
                file: Some(file),
                unread: Vec::new(),
            })
        });
        // A container may be kept from some of the GPUs.
        let (streams, mut refused): (Vec<io::Result<_>>, Vec<_>) =
            streams.partition(io::Result::is_ok);
        refused.pop().filter(|_| streams.is_empty()).transpose()?;
        let state = Mutex::new((streams.into_iter().flatten().collect(), Reporter::default()));
        Ok(Self { state, holder: AtomicU64::new(0) })
    }

    /// Reports what the driver has written. A thread that must not wait leaves that to whoever is at it.
    fn drain(&self, is_last: bool) {
        let (thread, _shield) = (thread::current(), Shield::raise());
        let may_wait =
            thread.role.get() != Role::Delivery && self.holder.load(Relaxed) != thread.id.get();
        let Some(mut state) =
            self.state.try_lock().ok().or_else(|| may_wait.then(|| lock(&self.state)))
        else {
            return;
        };
        self.holder.store(thread.id.get(), Relaxed);
        let (streams, reporter) = &mut *state;
        streams.iter_mut().for_each(|stream| stream.read(reporter));
        is_last.then(|| reporter.give_up());
        self.holder.store(0, Relaxed);
    }

    fn run(self: Arc<Self>) {
        thread::current().role.set(Role::Completion);
        while lock(READER.get()).as_ref().is_some_and(|current| Arc::ptr_eq(current, &self)) {
            let watch = |it: &mut Stream| {
                Some(libc::pollfd { fd: it.file()?.as_raw_fd(), events: libc::POLLIN, revents: 0 })
            };
            let mut watched = Vec::from_iter(lock(&self.state).0.iter_mut().filter_map(watch));
            // SAFETY: the list is as long as is stated.
            let ready =
                unsafe { libc::poll(watched.as_mut_ptr(), watched.len() as _, POLL_MILLISECONDS) };
            let has_failed =
                watched.iter().any(|it| it.revents & (libc::POLLHUP | libc::POLLERR) != 0);
            if contain(|| thread::occupy(|| self.drain(false))).is_none()
                || has_failed
                || ready == 0 && last::only_ours_are_left()
            {
                return;
            }
        }
    }
}
