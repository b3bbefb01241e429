//! Maps from the runtime's addresses and handles.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::{Arc, LazyLock};

use arc_swap::{ArcSwap, Cache};

/// The runtime chooses the keys, so a quick hash will do.
pub(crate) type AddressMap<V> = HashMap<u64, V, BuildHasherDefault<AddressHasher>>;

/// A map that is read at every launch, and replaced whole when it changes.
pub(crate) type SharedMap<V> = LazyLock<ArcSwap<AddressMap<V>>>;

type Cached<V> = Cache<&'static ArcSwap<AddressMap<V>>, Arc<AddressMap<V>>>;

/// One thread's copy of a [`SharedMap`], which costs one comparison while it is current.
pub(crate) struct MapView<V: 'static>(RefCell<Option<Cached<V>>>);

impl<V> Default for MapView<V> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<V> MapView<V> {
    /// `map` must always be the same one, and `work` must not come back here.
    #[inline(always)]
    pub(crate) fn with<T>(
        &self,
        map: &'static SharedMap<V>,
        key: u64,
        work: impl FnOnce(&V) -> T,
    ) -> Option<T> {
        #[cold]
        fn first<V>(view: &mut Option<Cached<V>>, map: &'static SharedMap<V>) {
            *view = Some(Cache::new(&**map));
        }

        let mut view = self.0.borrow_mut();
        if view.is_none() {
            first(&mut view, map);
        }
        view.as_mut()?.load().get(&key).map(work)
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
