//! The thread that does what the program may be waiting for: it refills the GPU's ring behind a proxy,
//! rings doorbells that were held back for too long, and completes relayed signals.
//!
//! It is apart from the completion thread, which a tool's callback can keep waiting.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use rocprof_os::fork::PerProcess;
use rocprof_os::{last, lock, warn_once};

use super::queue::Queue;
use super::relay;
use crate::engine::fault::contain;
use crate::engine::thread::{self, Role};

/// While signals are relayed, the pause is an eighth of the time since one was, within these limits.
const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Forwarder {
    inbox: Mutex<Inbox>,
    work: Condvar,
    /// It will look at the relays again without being woken.
    relaying: AtomicBool,
}

#[derive(Default)]
struct Inbox {
    started: bool,
    woken: bool,
    queues: Vec<Arc<Queue>>,
}

static FORWARDER: PerProcess<Forwarder> = PerProcess::new();

/// Has [`Queue::tend`] called for as long as that asks for it.
#[cold]
pub(super) fn tend(queue: &Arc<Queue>) {
    let forwarder = FORWARDER.get();
    let mut inbox = lock(&forwarder.inbox);
    inbox.queues.push(queue.clone());
    forwarder.wake(inbox);
}

/// A relay has been added.
pub(super) fn wake() {
    let forwarder = FORWARDER.get();
    if !forwarder.relaying.load(SeqCst) {
        forwarder.wake(lock(&forwarder.inbox));
    }
}

impl Forwarder {
    fn wake(&'static self, mut inbox: MutexGuard<'_, Inbox>) {
        inbox.woken = true;
        let started = std::mem::replace(&mut inbox.started, true);
        drop(inbox);
        if started {
            self.work.notify_one();
        } else if let Err(error) = thread::spawn("rocprof-forward", || self.run()) {
            warn_once!(
                "could not start a thread ({error}); the program does its work, and may slow down"
            );
            lock(&self.inbox).started = false;
            self.serve();
        }
    }

    fn run(&'static self) {
        thread::current().role.set(Role::Completion);
        loop {
            self.serve();
            let mut inbox = lock(&self.inbox);
            while !inbox.woken {
                let must_end;
                (inbox, must_end) = last::idle(&self.inbox, &self.work, inbox, |it| !it.woken);
                if must_end {
                    return inbox.started = false;
                }
            }
        }
    }

    /// Returns when there is nothing left to do.
    fn serve(&self) {
        let (mut queues, mut paused, mut last_relayed) =
            (Vec::new(), Duration::ZERO, Instant::now());
        loop {
            let mut inbox = lock(&self.inbox);
            inbox.woken = false;
            queues.append(&mut inbox.queues);
            drop(inbox);

            // A relay that is added after this either is found below, or finds the flag down.
            self.relaying.store(false, SeqCst);
            let (relayed, is_relaying) = contain(|| relay::forward(false)).unwrap_or_default();
            self.relaying.store(is_relaying, SeqCst);
            if relayed {
                last_relayed = Instant::now();
            }
            let mut pause = if is_relaying { last_relayed.elapsed() / 8 } else { Duration::MAX };
            queues.retain(|queue| {
                let again = contain(|| queue.tend(paused)).flatten();
                again.inspect(|again| pause = pause.min(*again)).is_some()
            });
            if queues.is_empty() && !is_relaying {
                return;
            }

            let pause = pause.clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
            let began = Instant::now();
            drop(rocprof_os::wait_at_most(&self.work, lock(&self.inbox), pause, |it| !it.woken));
            paused = began.elapsed().min(2 * pause);
        }
    }
}
