//! What we keep for some of the program's signals.
#![forbid(unsafe_code)]

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use hsa_sys::hsa_signal_t;
use rocprof_os::fork::PerProcess;
use rustix_futex_sync::{Mutex, MutexGuard};

use super::AddressMap;
use crate::runtime::Signal;

const BUCKETS: usize = 4096;

/// It tells without a lock that it has nothing for a signal, as is usual.
pub(super) struct SignalMap<V> {
    entries: PerProcess<Mutex<AddressMap<V>>>,
    /// Entries by hash.
    counts: [AtomicU32; BUCKETS],
}

pub(super) struct Entries<V: 'static> {
    map: &'static SignalMap<V>,
    entries: MutexGuard<'static, AddressMap<V>>,
}

#[inline(always)]
fn key(signal: hsa_signal_t) -> u64 {
    Signal::without_hints(signal).handle
}

impl<V> SignalMap<V> {
    pub(super) const fn new() -> Self
    where
        V: 'static,
    {
        Self { entries: PerProcess::new(), counts: [const { AtomicU32::new(0) }; BUCKETS] }
    }

    #[inline(always)]
    fn count(&self, signal: hsa_signal_t) -> &AtomicU32 {
        &self.counts[(key(signal) >> 7) as usize % BUCKETS]
    }

    #[inline(always)]
    pub(super) fn lock(&'static self) -> Entries<V> {
        Entries { map: self, entries: self.entries.get().lock() }
    }

    /// Locks it, unless it certainly has nothing for `signal`.
    #[inline(always)]
    pub(super) fn lock_for(&'static self, signal: hsa_signal_t) -> Option<Entries<V>> {
        (signal.handle != 0 && self.count(signal).load(Relaxed) != 0).then(|| self.lock())
    }
}

impl<V> Entries<V> {
    pub(super) fn get(&self, signal: hsa_signal_t) -> Option<&V> {
        self.entries.get(&key(signal))
    }

    pub(super) fn insert(&mut self, signal: hsa_signal_t, value: V) {
        if self.entries.insert(key(signal), value).is_none() {
            self.map.count(signal).fetch_add(1, Relaxed);
        }
    }

    pub(super) fn remove(&mut self, signal: hsa_signal_t) -> Option<V> {
        self.entries
            .remove(&key(signal))
            .inspect(|_| _ = self.map.count(signal).fetch_sub(1, Relaxed))
    }

    pub(super) fn clear(&mut self) {
        self.entries.clear();
        self.map.counts.iter().for_each(|count| count.store(0, Relaxed));
    }
}
