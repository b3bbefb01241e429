//! The runtime's side of sampling one GPU: its buffers, and the hardware's timer.

use std::ffi::c_void;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use hsa_sys::*;
use rocprof_core::internal::service::Runtime;
use rocprof_core::{Agent, Error, Result};
use rocprof_os::library::Library;

use super::driver::{Driver, Keeper};
use super::{lock, support};
use crate::parse::SAMPLE_SIZE;
use crate::{Method, Sampling, Unit};

/// The runtime takes a wish for how soon samples are delivered, and so far ignores it.
const LATENCY_MICROSECONDS: usize = 1000;

/// ROCm 6.3 clears its buffer on the GPU with a length four times too large, so there we ask for no
/// more than AMD's own library does.
const OLD_RUNTIME_CAPACITY: usize = 1 << 15;

/// The driver sends host traps from a thread. If sampling stops before that has first run, every later
/// start on the GPU hangs, in any process, until the driver is reloaded.
const DRIVER_START_UP: Duration = Duration::from_millis(50);

/// Samples as the trap handler wrote them.
#[derive(Default)]
pub(super) struct Delivery {
    pub(super) bytes: Vec<u8>,
    pub(super) lost: u64,
}

/// A GPU that is being sampled. Dropping this stops that, and discards what was not collected.
pub(super) struct Session {
    runtime: &'static Runtime,
    handle: hsa_ven_amd_pcs_t,
    /// Boxed, because the runtime keeps its address.
    inbox: Box<Mutex<Delivery>>,
    keeper: Option<Keeper>,
    is_running: bool,
    /// From when the driver's timer may be stopped, if not at once.
    settles_at: Option<Instant>,
}

/// Calls a function of the runtime's table. The arguments must be what it expects.
macro_rules! call {
    ($runtime:expr, $field:ident $name:literal ($($argument:expr),*)) => {
        match $runtime.pc_sampling().$field.filter(|_| $runtime.is_up()).map_or(HSA_STATUS_ERROR_NOT_INITIALIZED, |function| function($($argument),*)) {
            HSA_STATUS_SUCCESS => Ok(()),
            status => Err(Error::Runtime { function: $name, status: status.0 }),
        }
    };
}

impl Session {
    pub(super) fn start(
        runtime: &'static Runtime,
        agent: &Agent,
        hsa_agent: hsa_agent_t,
        sampling: Sampling,
    ) -> Result<Self> {
        let unsupported = || {
            let (agent, supported) = (agent.to_string(), Vec::new());
            crate::Error::Unsupported { agent, asked: sampling, supported }.into()
        };
        let method = match sampling.method {
            Method::HostTrap => HSA_VEN_AMD_PCS_METHOD_HOSTTRAP_V1,
            Method::Stochastic => HSA_VEN_AMD_PCS_METHOD_STOCHASTIC_V1,
            _ => return Err(unsupported()),
        };
        let unit = match sampling.unit {
            Unit::Instructions => HSA_VEN_AMD_PCS_INTERVAL_UNITS_INSTRUCTIONS,
            Unit::Cycles => HSA_VEN_AMD_PCS_INTERVAL_UNITS_CLOCK_CYCLES,
            Unit::Time => HSA_VEN_AMD_PCS_INTERVAL_UNITS_MICRO_SECONDS,
            _ => return Err(unsupported()),
        };
        let limit = if runtime_predates_rocm_7() { OLD_RUNTIME_CAPACITY } else { usize::MAX };
        // The GPU fills one half while the other is copied out.
        let bytes = 2 * sampling.capacity.min(limit) * SAMPLE_SIZE;
        let (inbox, mut handle) = (Box::<Mutex<Delivery>>::default(), hsa_ven_amd_pcs_t::default());
        let (interval, client) =
            (sampling.interval as usize, std::ptr::from_ref(&*inbox).cast_mut().cast());
        // We ask the driver ourselves: once it has refused the runtime, that can never sample the GPU again.
        let driver = Driver::open().map_err(crate::Error::Driver)?;
        let id = driver
            .reserve(agent.gpu_id() as u32, sampling)
            .map_err(|error| support::refusal(agent, error))?;
        // SAFETY: `receive` gets the inbox, which lives until the session has been destroyed.
        let created = unsafe {
            call!(runtime, hsa_ven_amd_pcs_create_from_id_fn "hsa_ven_amd_pcs_create_from_id" (
                id, hsa_agent, method, unit, interval, LATENCY_MICROSECONDS, bytes, Some(receive), client, &mut handle
            ))
        };
        created.inspect_err(|_| _ = driver.release(agent.gpu_id() as u32, id))?;
        let mut session =
            Self { runtime, handle, inbox, keeper: None, is_running: false, settles_at: None };

        if !runtime.is_newer_than_tested() {
            // The runtime remembers which half an earlier session used last, while the GPU starts at the
            // first. Were they to differ, a flush would wait for ever. An empty one brings them into step,
            // and a second leaves a first session where it was.
            (0..2).try_for_each(|_| session.flush())?;
            session.take();
            // When the driver refuses the runtime a start, the runtime waits for ever for its own thread.
            // Only the first start can be refused.
            let keeper = Keeper::start(driver, agent.gpu_id() as u32, sampling);
            session.keeper = Some(keeper.map_err(|error| support::refusal(agent, error))?);
        }
        let started = session.start_timer();
        session.settles_at =
            (sampling.method == Method::HostTrap).then(|| Instant::now() + DRIVER_START_UP);
        started.map(|()| session)
    }

    fn start_timer(&mut self) -> Result<()> {
        // SAFETY: the handle is live.
        unsafe {
            let (runtime, handle) = (self.runtime, self.handle);
            if self.keeper.is_some() {
                // The runtime's own collecting thread overwrites one count of lost samples with the next.
                // After a stop, each such thread ends at once, so that ours is the only one and counts are exact.
                call!(runtime, hsa_ven_amd_pcs_start_fn "hsa_ven_amd_pcs_start" (handle))?;
                call!(runtime, hsa_ven_amd_pcs_stop_fn "hsa_ven_amd_pcs_stop" (handle))?;
            }
            call!(runtime, hsa_ven_amd_pcs_start_fn "hsa_ven_amd_pcs_start" (handle))?;
        }
        self.is_running = true;
        Ok(())
    }

    /// Takes no more samples. Those taken can still be collected.
    pub(super) fn stop(&mut self) -> Result<()> {
        if self.keeper.is_none() {
            self.let_driver_settle();
        }
        // SAFETY: the handle is live.
        let stopped = std::mem::take(&mut self.is_running).then(|| unsafe {
            call!(self.runtime, hsa_ven_amd_pcs_stop_fn "hsa_ven_amd_pcs_stop" (self.handle))
        });
        self.let_driver_settle();
        self.keeper = None;
        stopped.unwrap_or(Ok(()))
    }

    /// Waits out [`DRIVER_START_UP`], unless a sample shows that the driver's thread has run.
    fn let_driver_settle(&mut self) {
        let Some(time) = self.settles_at.take().filter(|time| Instant::now() < *time) else {
            return;
        };
        if self.flush().is_err() || lock(&self.inbox).bytes.is_empty() {
            std::thread::sleep(time.saturating_duration_since(Instant::now()));
        }
    }

    /// Has the runtime deliver every sample taken so far.
    pub(super) fn flush(&self) -> Result<()> {
        // SAFETY: the handle is live.
        unsafe {
            call!(self.runtime, hsa_ven_amd_pcs_flush_fn "hsa_ven_amd_pcs_flush" (self.handle))
        }
    }

    /// What was delivered since the last call.
    pub(super) fn take(&mut self) -> Delivery {
        let delivery: Delivery = std::mem::take(&mut lock(&self.inbox));
        self.settles_at.take_if(|_| !delivery.bytes.is_empty());
        delivery
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.stop();
        // SAFETY: the handle is live, and is not used again.
        let destroyed = unsafe {
            call!(self.runtime, hsa_ven_amd_pcs_destroy_fn "hsa_ven_amd_pcs_destroy" (self.handle))
        };
        if destroyed.is_err() {
            // The runtime may still deliver to it.
            rocprof_os::leak(std::mem::take(&mut self.inbox));
        }
    }
}

/// Runs under the runtime's lock for all GPUs, so it only copies.
unsafe extern "C-unwind" fn receive(
    inbox: *mut c_void,
    bytes: usize,
    lost: usize,
    copy: hsa_ven_amd_pcs_data_copy_callback_t,
    source: *mut c_void,
) {
    // SAFETY: the runtime passes back the session's inbox.
    let mut inbox = lock(unsafe { &*inbox.cast::<Mutex<Delivery>>() });
    inbox.lost += lost as u64;
    let has_room = inbox.bytes.try_reserve(bytes).is_ok();
    let (length, room) = (inbox.bytes.len(), inbox.bytes.spare_capacity_mut().as_mut_ptr());
    // SAFETY: there is room for `bytes`, and a copy that succeeds has written them all.
    unsafe {
        if has_room
            && copy.is_some_and(|copy| copy(source, bytes, room.cast()) == HSA_STATUS_SUCCESS)
        {
            inbox.bytes.set_len(length + bytes);
        } else {
            inbox.lost += (bytes / SAMPLE_SIZE) as u64;
        }
    }
}

/// Whether the process has loaded a runtime older than that of ROCm 7.0. The runtime tells its
/// version only once it is up, so this goes by a function that came with that release.
pub(super) fn runtime_predates_rocm_7() -> bool {
    let runtime = Library::loaded("libhsa-runtime64.so.1");
    runtime.is_some_and(|runtime| runtime.symbol(c"hsa_amd_portable_export_dmabuf_v2").is_none())
}
