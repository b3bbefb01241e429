//! A queue for a service's own packets, which the program and its tools do not see.

use std::ptr::null_mut;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Release;
use std::time::{Duration, Instant};

use hsa_sys::*;
use rocprof_schema::{Error, Result};

use super::signal::Signal;
use super::{Packet, Runtime, call, forward};
use crate::agent::Agent;

const SLOTS: u32 = 64;
const PATIENCE: Duration = Duration::from_secs(30);
/// In ticks of the runtime's clock. It only says how often [`PATIENCE`] is looked at.
const WAIT_TICKS: u64 = 100_000_000;

/// A high-priority queue that runs one batch of packets at a time. It is destroyed when dropped.
pub struct OwnQueue {
    runtime: &'static Runtime,
    /// Null until it has been created.
    queue: *mut hsa_queue_t,
    done: Signal,
    busy: bool,
}

// SAFETY: a queue may be used from any thread, and every method takes it exclusively.
unsafe impl Send for OwnQueue {}

impl Runtime {
    /// Creates a queue on `gpu`.
    pub fn own_queue(&'static self, gpu: &Agent) -> Result<OwnQueue> {
        if !self.is_up() {
            return Err(Error::Finalized);
        }
        let hidden = || {
            Error::InvalidSetting(format!(
                "the runtime does not offer {gpu}; check ROCR_VISIBLE_DEVICES"
            ))
        };
        let (handle, kind) = (self.handle(gpu.id()).ok_or_else(hidden)?, HSA_QUEUE_TYPE_SINGLE.0);
        let mut own = OwnQueue {
            runtime: self,
            queue: null_mut(),
            done: Signal::interrupting(self)?,
            busy: false,
        };
        // SAFETY: the output is ours, and no callback is given.
        unsafe {
            call!(
                self.core,
                hsa_queue_create_fn(
                    handle,
                    SLOTS,
                    kind,
                    None,
                    null_mut(),
                    u32::MAX,
                    u32::MAX,
                    &mut own.queue
                )
            )?;
            // At the usual priority it works too, only later on a busy GPU.
            let _ = call!(
                self.amd,
                hsa_amd_queue_set_priority_fn(own.queue, HSA_AMD_QUEUE_PRIORITY_HIGH)
            );
        }
        Ok(own)
    }
}

impl OwnQueue {
    /// Waits for earlier packets, and sends these. Of a long list, all but the last few are waited for.
    ///
    /// # Safety
    /// The GPU will execute them: all that they refer to must be valid until [`wait`](Self::wait) has
    /// succeeded or the queue has been dropped.
    pub unsafe fn submit(&mut self, packets: &[Packet]) -> Result<()> {
        for batch in packets.chunks(SLOTS as usize / 2) {
            self.wait()?;
            let add_to_index =
                self.runtime.core.hsa_queue_add_write_index_relaxed_fn.ok_or(Error::Finalized)?;
            let ring_doorbell =
                self.runtime.core.hsa_signal_store_screlease_fn.ok_or(Error::Finalized)?;
            let last = Packet::barrier(hsa_signal_t::default(), self.done.0).with_system_fences();
            self.done.arm();
            self.busy = true;
            // SAFETY: the runtime is up, we are the only producer and the earlier packets have run, so the
            // slots are ours. Each header is written after its body.
            unsafe {
                let hsa_queue_t { base_address, size, doorbell_signal, .. } = *self.queue;
                let first = add_to_index(self.queue, batch.len() as u64 + 1);
                for (index, Packet([header, body @ ..])) in
                    (first..).zip(batch.iter().chain([&last]))
                {
                    let slot = base_address
                        .cast::<Packet>()
                        .add((index % u64::from(size)) as usize)
                        .cast::<u64>();
                    slot.add(1).cast::<[u64; 7]>().write_volatile(*body);
                    // The ring may lie in the GPU's memory, where writes overtake each other.
                    #[cfg(target_arch = "x86_64")]
                    std::arch::x86_64::_mm_sfence();
                    AtomicU64::from_ptr(slot).store(*header, Release);
                }
                ring_doorbell(doorbell_signal, (first + batch.len() as u64) as i64);
            }
        }
        Ok(())
    }

    /// Returns when the GPU has run every packet and the host can see what they wrote, or fails after 30 s.
    pub fn wait(&mut self) -> Result<()> {
        let wait = self.runtime.core.hsa_signal_wait_scacquire_fn.filter(|_| self.runtime.is_up());
        let (wait, began) = (wait.ok_or(Error::Finalized)?, Instant::now());
        while self.busy {
            // SAFETY: the signal is ours, and the runtime is up.
            self.busy = unsafe {
                wait(self.done.0, HSA_SIGNAL_CONDITION_LT, 1, WAIT_TICKS, HSA_WAIT_STATE_BLOCKED)
            } > 0;
            if self.busy && began.elapsed() > PATIENCE {
                let source = std::io::ErrorKind::TimedOut.into();
                return Err(Error::System {
                    action: "get an answer from the GPU, which may be hung (see dmesg)",
                    source,
                });
            }
        }
        Ok(())
    }
}

impl Drop for OwnQueue {
    fn drop(&mut self) {
        if self.runtime.is_up() && !self.queue.is_null() {
            // SAFETY: the queue is ours. It goes first, so nothing uses the signal afterwards.
            unsafe { forward!(self.runtime.core, hsa_queue_destroy_fn(self.queue)) };
        }
        self.done.destroy(self.runtime);
    }
}

rocprof_schema::debug_as!(OwnQueue, |it| "OwnQueue(busy: {})", it.busy);
