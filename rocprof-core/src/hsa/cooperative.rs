//! A GPU's one cooperative queue, which the runtime lends to all who ask and frees when none has it.
//!
//! An intercept queue takes the queue beneath for its own, and would free it when destroyed. So one
//! is made, lent out in the same way, and never destroyed.

use std::ptr::null_mut;
use std::sync::Mutex;

use hsa_sys::*;

use super::{Runtime, call, forward};
use crate::os::lock;

#[derive(Default)]
pub(super) struct CooperativeQueue(Mutex<State>);

#[derive(Default)]
enum State {
    #[default]
    Unasked,
    /// The program may still have the queue itself, which must not get a second writer.
    Plain,
    Intercepted {
        address: usize,
        users: usize,
    },
}

impl CooperativeQueue {
    /// The address of the intercept queue, which `create` is asked for the first time.
    pub(super) fn lend(&self, create: impl FnOnce() -> Option<usize>) -> Option<usize> {
        let mut state = lock(&self.0);
        if let State::Unasked = *state {
            *state =
                create().map_or(State::Plain, |address| State::Intercepted { address, users: 0 });
        }
        let State::Intercepted { address, users } = &mut *state else { return None };
        *users += 1;
        Some(*address)
    }

    /// Returns whether `raw` is this queue.
    pub(super) fn take_back(&self, raw: *const hsa_queue_t) -> bool {
        match &mut *lock(&self.0) {
            State::Intercepted { address, users } if *address == raw as usize => {
                *users = users.saturating_sub(1);
                true
            }
            _ => false,
        }
    }

    /// Returns the runtime's loan before it shuts down, which ROCr 7 does not survive otherwise.
    pub(super) fn give_up(&self, runtime: &Runtime, gpu: hsa_agent_t) {
        let mut state = lock(&self.0);
        let State::Intercepted { address, users: 0 } = *state else { return };
        *state = State::Unasked;
        let (kind, mut beneath) = (HSA_QUEUE_TYPE_COOPERATIVE.0, null_mut());
        // SAFETY: only borrowing the queue again tells its address. Then both loans are returned, and
        // nobody has the intercept queue.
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
