//! A GPU's one cooperative queue, which the runtime lends to all who ask and frees when none has it.
//!
//! A proxy takes the queue beneath for its own, and would free it when destroyed. So one is made, lent
//! out in the same way, and never destroyed.

use std::collections::HashMap;
use std::ptr::null_mut;
use std::sync::Mutex;

use hsa_sys::*;
use rocprof_os::fork::PerProcess;
use rocprof_os::lock;

use super::registry;
use crate::runtime::{Runtime, call, forward};

/// By the handle of the GPU.
static LENT: PerProcess<Mutex<HashMap<u64, Lent>>> = PerProcess::new();

/// The first choice stands for as long as the queue does, which must not get a second writer.
struct Lent {
    address: usize,
    users: usize,
    is_proxy: bool,
}

/// What a queue is that the program destroys.
pub(super) enum Loan {
    /// The proxy, of which the runtime must not hear.
    Proxy,
    /// The runtime's queue, which others still have.
    Shared,
    /// Any queue that goes now.
    Last,
}

/// The address of the proxy, which `create` is asked for if nobody has the queue.
pub(super) fn lend(gpu: hsa_agent_t, create: impl FnOnce() -> Option<usize>) -> Option<usize> {
    let mut all = lock(LENT.get());
    let lent = all.entry(gpu.handle).or_insert_with(|| {
        let address = create();
        Lent { address: address.unwrap_or(0), users: 0, is_proxy: address.is_some() }
    });
    lent.users += usize::from(lent.is_proxy);
    lent.is_proxy.then_some(lent.address)
}

pub(super) fn note_plain_loan(gpu: hsa_agent_t, raw: *const hsa_queue_t) {
    let mut all = lock(LENT.get());
    let users = all.get(&gpu.handle).map_or(0, |lent| lent.users) + 1;
    all.insert(gpu.handle, Lent { address: raw as usize, users, is_proxy: false });
}

pub(super) fn take_back(gpu: hsa_agent_t, raw: *const hsa_queue_t) -> Loan {
    let mut all = lock(LENT.get());
    let Some(lent) = all.get_mut(&gpu.handle).filter(|lent| lent.address == raw as usize) else {
        return Loan::Last;
    };
    lent.users = lent.users.saturating_sub(1);
    match lent {
        Lent { is_proxy: true, .. } => Loan::Proxy,
        Lent { users: 1.., .. } => Loan::Shared,
        _ => {
            all.remove(&gpu.handle);
            Loan::Last
        }
    }
}

/// Returns the runtime's loans before it shuts down, which ROCr 7 does not survive otherwise.
pub(in crate::sources::hsa) fn give_up(runtime: &Runtime) {
    let mut all = lock(LENT.get());
    for (handle, Lent { address, .. }) in all.extract_if(|_, lent| lent.is_proxy && lent.users == 0)
    {
        registry::while_freeing(registry::at(address as _).as_slice(), || true);
        let (gpu, kind, mut beneath) =
            (hsa_agent_t { handle }, HSA_QUEUE_TYPE_COOPERATIVE.0, null_mut());
        // SAFETY: only borrowing the queue again tells its address. Then both loans are returned, and
        // nobody has the proxy.
        unsafe {
            let borrowed = call!(
                runtime.core,
                hsa_queue_create_fn(gpu, 64, kind, None, null_mut(), 0, 0, &mut beneath)
            );
            if borrowed.is_ok() && beneath as usize != address {
                for _loan in 0..2 {
                    forward!(runtime.core, hsa_queue_destroy_fn(beneath));
                }
            }
        }
    }
}

/// A new life of the runtime has lent nothing.
pub(in crate::sources::hsa) fn forget() {
    lock(LENT.get()).clear();
}
