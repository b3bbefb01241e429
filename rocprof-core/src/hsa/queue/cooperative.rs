//! A GPU's one cooperative queue, which the runtime lends to all who ask and frees when none has it.
//!
//! A proxy takes the queue beneath for its own, and would free it when destroyed. So one is made, lent
//! out in the same way, and never destroyed.

use std::ptr::null_mut;
use std::sync::Mutex;

use hsa_sys::*;

use super::registry;
use crate::hsa::{Runtime, call, forward};
use crate::os::lock;

#[derive(Default)]
pub(in crate::hsa) struct CooperativeQueue(Mutex<Option<Lent>>);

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

impl CooperativeQueue {
    /// The address of the proxy, which `create` is asked for if nobody has the queue.
    pub(super) fn lend(&self, create: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let mut lent = lock(&self.0);
        if lent.is_none() {
            let address = create();
            let is_proxy = address.is_some();
            *lent = Some(Lent { address: address.unwrap_or(0), users: 0, is_proxy });
        }
        let proxy = lent.as_mut().filter(|lent| lent.is_proxy)?;
        proxy.users += 1;
        Some(proxy.address)
    }

    pub(super) fn note_plain_loan(&self, raw: *const hsa_queue_t) {
        let mut lent = lock(&self.0);
        let users = lent.as_ref().map_or(0, |lent| lent.users) + 1;
        *lent = Some(Lent { address: raw as usize, users, is_proxy: false });
    }

    pub(super) fn take_back(&self, raw: *const hsa_queue_t) -> Loan {
        let mut state = lock(&self.0);
        let Some(lent) = state.as_mut().filter(|lent| lent.address == raw as usize) else {
            return Loan::Last;
        };
        lent.users = lent.users.saturating_sub(1);
        match lent {
            Lent { is_proxy: true, .. } => Loan::Proxy,
            Lent { users: 1.., .. } => Loan::Shared,
            _ => {
                *state = None;
                Loan::Last
            }
        }
    }

    /// Returns the runtime's loan before it shuts down, which ROCr 7 does not survive otherwise.
    pub(in crate::hsa) fn give_up(&self, runtime: &Runtime, gpu: hsa_agent_t) {
        let mut state = lock(&self.0);
        let Some(Lent { address, users: 0, is_proxy: true }) = *state else { return };
        *state = None;
        registry::while_freeing(registry::at(address as _).as_slice(), || true);
        let (kind, mut beneath) = (HSA_QUEUE_TYPE_COOPERATIVE.0, null_mut());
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
