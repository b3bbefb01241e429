//! Starting, stopping and flushing one context.

use std::sync::TryLockError;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_os::lock;
use rocprof_os::shield::Shield;
use rocprof_schema::{Domains, Result};

use super::{ContextHandle, registry};
use crate::engine::source;
use crate::engine::thread::{self, Role};

impl ContextHandle {
    /// Starts collecting. Starting an active context does nothing.
    ///
    /// A context that traces code objects is first told of those that are loaded already.
    pub fn start(self) -> Result<()> {
        if !thread::occupy(|| registry::set_active(self, true))? {
            return Ok(());
        }
        thread::occupy(|| self.0.spec.buffers.iter().for_each(|buffer| buffer.start_timer()));
        self.switch_components()
    }

    /// Stops collecting, and returns when all work that has finished has been delivered. Work that
    /// was launched before and finishes later is still recorded, and comes with the next flush.
    ///
    /// Stopping a stopped context only flushes it.
    pub fn stop(self) -> Result<()> {
        let hears_retirements = self.is_active() && self.domains().contains(Domains::RETIREMENT);
        if hears_retirements {
            self.0.stopping.fetch_add(1, SeqCst);
        }
        let collected = self.pause().and_then(|()| self.collect());
        if hears_retirements {
            self.0.stopping.fetch_sub(1, SeqCst);
            registry::republish(Domains::RETIREMENT);
        }
        self.deliver().and(collected)
    }

    /// Stops collecting without flushing, which is cheaper when that happens often.
    pub fn pause(self) -> Result<()> {
        thread::occupy(|| source::all().for_each(|source| source.pausing(self.domains())));
        if !thread::occupy(|| registry::set_active(self, false))? {
            return Ok(());
        }
        self.switch_components()
    }

    /// Returns when all work that has finished has been delivered to the callbacks.
    ///
    /// Inside a buffer callback it only asks for the delivery, since waiting could never end.
    pub fn flush(self) -> Result<()> {
        let collected = self.collect();
        self.deliver().and(collected)
    }

    fn collect(self) -> Result<()> {
        registry::collect_finished_work(|context| context == self)
    }

    fn deliver(self) -> Result<()> {
        self.0.spec.buffers.iter().map(|buffer| buffer.drain()).fold(Ok(()), Result::and)
    }

    /// Brings the components into line with the context. A thread that must not wait leaves that to
    /// whoever is at it already, who looks again before leaving.
    fn switch_components(self) -> Result<()> {
        if self.components().is_empty() {
            return Ok(());
        }
        let _shield = Shield::raise();
        let (thread, state) = (thread::current(), self.0.components_running.get());
        let may_wait = thread.role.get() == Role::Program && !thread.switching.get();
        loop {
            let mut running = match state.try_lock() {
                Err(TryLockError::WouldBlock) if !may_wait => return Ok(()),
                Ok(running) => running,
                Err(error) => {
                    drop(error);
                    lock(state)
                }
            };
            let wanted = self.is_active();
            if *running != wanted {
                let outer = thread.switching.replace(true);
                let outcome = if wanted { self.start_components() } else { self.stop_components() };
                thread.switching.set(outer);
                outcome?;
                *running = wanted;
            }
            drop(running);
            if self.is_active() == wanted {
                return Ok(());
            }
        }
    }

    fn start_components(self) -> Result<()> {
        for (started, component) in self.components().iter().enumerate() {
            if let Err(error) = component.start() {
                registry::set_active(self, false)?;
                self.components()[..started].iter().rev().for_each(|component| component.stop());
                return Err(error);
            }
        }
        Ok(())
    }

    fn stop_components(self) -> Result<()> {
        // A stall is reported by the flush that follows.
        let _ = registry::collect_finished_work(|_| false);
        self.components().iter().rev().for_each(|component| component.stop());
        Ok(())
    }
}
