//! Maps from the runtime's addresses and handles.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Arc, Mutex};

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;

/// The runtime chooses the keys, so a quick hash will do.
pub(crate) type AddressMap<V> = HashMap<u64, V, BuildHasherDefault<AddressHasher>>;

/// A map that is read at every launch, and copied when it changes. A thread's first use of `arc-swap`
/// would wait for the loader's lock, while it may hold the runtime's.
pub(crate) struct SharedMap<V: Send + Sync + 'static> {
    version: AtomicU64,
    current: PerProcess<Mutex<Arc<AddressMap<V>>>>,
}

impl<V: Clone + Send + Sync> SharedMap<V> {
    pub(crate) const fn new() -> Self {
        Self { version: AtomicU64::new(0), current: PerProcess::new() }
    }

    pub(crate) fn load(&self) -> Arc<AddressMap<V>> {
        lock(self.current.get()).clone()
    }

    pub(crate) fn change(&self, change: impl FnOnce(&mut AddressMap<V>)) {
        change(Arc::make_mut(&mut lock(self.current.get())));
        self.version.fetch_add(1, Release);
    }
}

/// One thread's copy of a [`SharedMap`], which costs one comparison while it is current.
pub(crate) struct MapView<V> {
    version: Cell<u64>,
    copy: RefCell<Option<Arc<AddressMap<V>>>>,
}

impl<V> Default for MapView<V> {
    fn default() -> Self {
        Self { version: Cell::new(0), copy: RefCell::new(None) }
    }
}

impl<V: Clone + Send + Sync> MapView<V> {
    /// `map` must always be the same one.
    #[inline(always)]
    pub(crate) fn get(&self, map: &SharedMap<V>, key: u64) -> Option<V> {
        let version = map.version.load(Acquire);
        if self.version.replace(version) != version {
            self.copy.replace(Some(map.load()));
        }
        self.copy.borrow().as_ref()?.get(&key).cloned()
    }
}

#[derive(Default)]
pub(crate) struct AddressHasher(u64);

impl Hasher for AddressHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.write_u64(self.0 ^ u64::from(*byte)));
    }

    #[inline]
    fn write_u64(&mut self, address: u64) {
        self.0 = address.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }
}
