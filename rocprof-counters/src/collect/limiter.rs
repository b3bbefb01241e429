//! The Peak Tops Limiter of some MI300 chips, under which some counters do not count.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, Weak};

use rocprof_core::Agent;
use rocprof_os::fork::{self, PerProcess};
use rocprof_os::lock;

use super::driver::Driver;
use super::problems::report;

/// By GPU id. The driver keeps one setting for each process and GPU, so all who need it share one.
/// A limiter is switched only under this lock.
static LIFTED: PerProcess<Mutex<BTreeMap<u32, Weak<Lifted>>>> = PerProcess::new();

/// Turns one GPU's limiter on or off.
type Switch = Box<dyn Fn(bool) -> io::Result<()> + Send + Sync>;

/// The limiter is off while this lives. The device lock does the same by itself.
pub(super) struct Lifted {
    switch: Switch,
    gpu_id: u32,
    generation: u64,
}

/// `None` if there is no limiter, or it stays on.
pub(super) fn lift(agent: &Agent) -> Option<Arc<Lifted>> {
    let (driver, gpu_id) = (Driver::open().ok()?, agent.gpu_id() as u32);
    match Lifted::share(gpu_id, Box::new(move |is_on| driver.set_limiter(gpu_id, is_on))) {
        Ok(lifted) => Some(lifted),
        Err(error) if matches!(error.raw_os_error(), Some(libc::EOPNOTSUPP | libc::EINVAL)) => None,
        Err(error) => {
            report(&format_args!(
                "the Peak Tops Limiter of {agent} stays on ({error}), so some counters may read zero; see dmesg"
            ));
            None
        }
    }
}

impl Lifted {
    fn share(gpu_id: u32, switch: Switch) -> io::Result<Arc<Self>> {
        let mut all = lock(LIFTED.get());
        switch(false)?;
        Ok(all.get(&gpu_id).and_then(Weak::upgrade).unwrap_or_else(|| {
            let lifted = Arc::new(Self { switch, gpu_id, generation: fork::generation() });
            all.insert(gpu_id, Arc::downgrade(&lifted));
            lifted
        }))
    }
}

impl Drop for Lifted {
    fn drop(&mut self) {
        if !fork::is_current(self.generation) {
            return;
        }
        // Counting may have started again since the last reference to this went.
        let all = lock(LIFTED.get());
        if all.get(&self.gpu_id).is_none_or(|latest| latest.strong_count() == 0) {
            // The driver restores it anyway when the process ends.
            let _ = (self.switch)(true);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicBool;
    use std::sync::atomic::Ordering::SeqCst;
    use std::thread;

    use super::*;

    #[test]
    fn a_last_kernel_that_ends_during_a_restart_leaves_the_limiter_off() {
        static IS_ON: AtomicBool = AtomicBool::new(true);
        fn switch(is_on: bool) -> io::Result<()> {
            IS_ON.store(is_on, SeqCst);
            Ok(())
        }

        let in_flight = Mutex::new(Some(Lifted::share(1, Box::new(switch)).unwrap()));
        let (send, completion) = std::sync::mpsc::channel();
        let switch_as_it_ends = move |is_on| {
            switch(is_on)?;
            if let Some(last) = lock(&in_flight).take() {
                let watched = Arc::downgrade(&last);
                send.send(thread::spawn(move || drop(last))).unwrap();
                while watched.strong_count() > 0 {
                    thread::yield_now();
                }
            }
            Ok(())
        };
        let restarted = Lifted::share(1, Box::new(switch_as_it_ends)).unwrap();
        completion.recv().unwrap().join().unwrap();
        assert!(!IS_ON.load(SeqCst));
        drop(restarted);
        assert!(IS_ON.load(SeqCst));
    }
}
