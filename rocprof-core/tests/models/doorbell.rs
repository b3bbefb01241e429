//! Holding back the doorbell: producers, a start, a stop and a GPU around the queue's own claims.

use std::sync::Arc;

use loom::sync::Mutex;
use loom::sync::atomic::Ordering::SeqCst;
use loom::sync::atomic::{AtomicBool, AtomicU64};
use loom::thread;

#[allow(dead_code)]
#[path = "../../src/sources/hsa/queue/claims.rs"]
mod claims;

use claims::{Claims, NOBODY};

const SLOTS: usize = 3;

/// Ways to get the protocol wrong, which the model has to notice.
#[derive(Clone, Copy, PartialEq)]
enum Flaw {
    None,
    ArmsBeforeHooking,
    KeepsDoorbellAtStop,
    HoldsNothingBack,
}

/// The GPU takes a packet as soon as it is valid and a doorbell has reached it, which is the worst case.
#[derive(Default)]
struct Gpu {
    valid: [bool; SLOTS],
    rung: u64,
    taken: u64,
    edited: [u32; SLOTS],
    late_edits: u32,
}

impl Gpu {
    fn run(&mut self) {
        while self.taken < self.rung && self.valid[self.taken as usize] {
            self.taken += 1;
        }
    }
}

struct Queue {
    flaw: Flaw,
    hooked: AtomicBool,
    write_index: AtomicU64,
    claims: Mutex<Claims<u64>>,
    gpu: Mutex<Gpu>,
}

impl Queue {
    fn new(flaw: Flaw) -> Arc<Self> {
        let (hooked, write_index, claims, gpu) = Default::default();
        Arc::new(Self { flaw, hooked, write_index, claims, gpu })
    }

    fn ring_gpu(&self, value: u64) {
        let mut gpu = self.gpu.lock().unwrap();
        gpu.rung = gpu.rung.max(value + 1);
        gpu.run();
    }

    /// Every reservation is a locked instruction, which orders it as this makes loom do.
    fn written(&self) -> u64 {
        self.write_index.fetch_add(0, SeqCst)
    }

    fn catch_up(claims: &mut Claims<u64>, end: u64) {
        claims
            .unseen_before(end)
            .into_iter()
            .for_each(|slots| claims.claim(slots, NOBODY, || NOBODY));
    }

    fn launch(&self, me: u64) {
        let mut claims = self.hooked.load(SeqCst).then(|| self.claims.lock().unwrap());
        let slot = self.write_index.fetch_add(1, SeqCst);
        if let Some(claims) = claims.as_mut().filter(|claims| claims.is_armed()) {
            Self::catch_up(claims, slot);
            claims.claim(slot..slot + 1, me, || me);
        }
        drop(claims);

        let mut gpu = self.gpu.lock().unwrap();
        gpu.valid[slot as usize] = true;
        gpu.run();
        drop(gpu);

        if self.hooked.load(SeqCst) { self.ring(me, slot) } else { self.ring_gpu(slot) }
    }

    fn edit(&self, slot: u64) {
        let mut gpu = self.gpu.lock().unwrap();
        gpu.edited[slot as usize] += 1;
        gpu.late_edits += u32::from(gpu.taken > slot);
    }

    fn ring(&self, me: u64, value: u64) {
        let mut claims = self.claims.lock().unwrap();
        // The fast path, which keeps the lock.
        if let Some(slot) = claims.sole().filter(|it| it.launcher == me).map(|it| it.slots.start) {
            self.edit(slot);
            claims.finish_sole(false);
            if claims.is_clear_for(value) {
                return self.ring_gpu(value);
            }
        }
        Self::catch_up(&mut claims, self.written());
        let owner = claims.rung_for(me, value);
        let is_valid = |slot: u64| self.gpu.lock().unwrap().valid[slot as usize];
        while let Some((_, slot)) = claims.take(|claim| {
            Some(claim.slots.start).filter(|slot| claim.owner == owner && is_valid(*slot))
        }) {
            // Tools' callbacks run here.
            drop(claims);
            claims = self.claims.lock().unwrap();
            self.edit(slot);
            claims.finish(slot);
        }
        let allowed = claims.ring(Some(value));
        let rung = if self.flaw == Flaw::HoldsNothingBack { Some(value) } else { allowed };
        rung.into_iter().for_each(|value| self.ring_gpu(value));
    }

    fn start(&self) {
        if self.flaw != Flaw::ArmsBeforeHooking {
            self.hooked.store(true, SeqCst);
        }
        let mut claims = self.claims.lock().unwrap();
        claims.arm(self.written());
        drop(claims);
        self.hooked.store(true, SeqCst);
    }

    fn stop(&self) {
        let mut claims = self.claims.lock().unwrap();
        claims.disarm();
        if self.flaw != Flaw::KeepsDoorbellAtStop {
            claims.ring(None).into_iter().for_each(|value| self.ring_gpu(value));
        }
        let is_idle = claims.is_idle();
        drop(claims);
        if is_idle {
            self.hooked.store(false, SeqCst);
        }
    }
}

/// What went wrong in any interleaving. The product's time-out plays no part.
#[derive(Debug, Default, PartialEq)]
struct Faults {
    hang: bool,
    late_edit: bool,
    edited_twice: bool,
    untraced: bool,
}

/// Two threads launch while `control` runs, after `prepare`.
fn explore(flaw: Flaw, launches: [usize; 2], prepare: fn(&Queue), control: fn(&Queue)) -> Faults {
    let faults = Arc::new(std::sync::Mutex::new(Faults::default()));
    let (mut model, found) = (loom::model::Builder::new(), faults.clone());
    model.preemption_bound = Some(3);
    model.check(move || {
        let queue = Queue::new(flaw);
        prepare(&queue);
        let producers = [0, 1].map(|index| {
            let queue = queue.clone();
            thread::spawn(move || (0..launches[index]).for_each(|_| queue.launch(index as u64 + 1)))
        });
        control(&queue);
        producers.into_iter().for_each(|producer| producer.join().unwrap());

        let (gpu, mut found) = (queue.gpu.lock().unwrap(), found.lock().unwrap());
        let edits = &gpu.edited[..launches.iter().sum()];
        found.hang |= gpu.taken < edits.len() as u64;
        found.late_edit |= gpu.late_edits > 0;
        found.edited_twice |= edits.iter().any(|edits| *edits > 1);
        found.untraced |= edits.contains(&0);
    });
    std::mem::take(&mut *faults.lock().unwrap())
}

fn nothing(_: &Queue) {}

#[test]
fn while_armed_every_packet_is_edited_once_and_in_time() {
    assert_eq!(explore(Flaw::None, [2, 1], Queue::start, nothing), Faults::default());
    assert!(explore(Flaw::HoldsNothingBack, [1, 1], Queue::start, nothing).late_edit);
}

#[test]
fn a_start_at_any_moment_hangs_nothing() {
    let Faults { hang, edited_twice, .. } = explore(Flaw::None, [2, 1], nothing, Queue::start);
    assert!(!hang && !edited_twice);
    assert!(explore(Flaw::ArmsBeforeHooking, [1, 1], nothing, Queue::start).hang);
}

#[test]
fn a_stop_at_any_moment_hangs_nothing_and_spoils_no_edit() {
    let faults = explore(Flaw::None, [2, 1], Queue::start, Queue::stop);
    assert_eq!(faults, Faults { untraced: true, ..Faults::default() });
    assert!(explore(Flaw::KeepsDoorbellAtStop, [1, 1], Queue::start, Queue::stop).hang);
}

#[test]
fn a_stop_and_a_start_during_one_launch_hang_nothing() {
    let restart = |queue: &Queue| {
        queue.stop();
        queue.start();
    };
    let Faults { hang, edited_twice, .. } = explore(Flaw::None, [1, 1], Queue::start, restart);
    assert!(!hang && !edited_twice);
}
