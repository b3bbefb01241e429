//! Who shares correlation ids with whom.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::leak;
use rocprof_schema::Domains;

/// Contexts that see the ids of each other's calls, as those of one C tool do. To every other
/// context it is as if those calls were not traced.
#[derive(Clone, Copy, Debug)]
pub struct Audience {
    /// All that its contexts trace.
    domains: &'static AtomicU64,
}

impl Default for Audience {
    fn default() -> Self {
        Self { domains: leak(AtomicU64::new(0)) }
    }
}

impl PartialEq for Audience {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.domains, other.domains)
    }
}

impl Audience {
    pub(crate) fn add(self, domains: Domains) {
        self.domains.fetch_or(domains.bits(), Relaxed);
    }

    /// It has no ids of its own, so it can only be asking about everybody's.
    pub(super) fn traces_only_retirements(self) -> bool {
        self.domains.load(Relaxed) == Domains::RETIREMENT.bits()
    }
}
