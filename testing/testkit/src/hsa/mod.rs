//! A small HSA application interface. It calls ROCr's exported functions, as any program does.
//!
//! ```text
//! let hsa = Hsa::init();
//! let kernels = hsa.gpu().load_kernels();
//! let queue = hsa.gpu().queue(1024);
//! queue.submit(&[kernels.kernel("gemm").packet(); 10]);
//! queue.finish();
//! ```
//!
//! Every object may be shared between threads, and keeps the runtime up until it is dropped. As in
//! C, whatever submitted work refers to must be kept until that work has finished.
#![allow(unsafe_code)]

mod code;
mod memory;
mod queue;
mod raw;
mod signal;

use std::ffi::CStr;
use std::sync::Arc;

pub use code::{Executable, Kernel};
pub use hsa_sys as sys;
use hsa_sys::*;
pub use memory::Memory;
pub use queue::{Packet, Queue};
pub use raw::check;
#[doc(hidden)]
pub use raw::function;
use raw::{collect, output};
pub use signal::Signal;

use crate::hsa_fn;

/// The running runtime. `hsa_shut_down` is called when this and all that was made from it are gone.
#[derive(Clone)]
pub struct Hsa(#[expect(dead_code, reason = "held for its Drop")] Arc<Initialized>);

struct Initialized;

impl Drop for Initialized {
    fn drop(&mut self) {
        // SAFETY: pairs with the `hsa_init` that made this value.
        check(unsafe { hsa_fn!(CoreApiTable.hsa_shut_down_fn)() });
    }
}

impl Hsa {
    /// Loads ROCr and calls `hsa_init`.
    pub fn init() -> Self {
        // SAFETY: the function has no preconditions.
        check(unsafe { hsa_fn!(CoreApiTable.hsa_init_fn)() });
        Self(Arc::new(Initialized))
    }

    /// Every agent, in the runtime's order.
    pub fn agents(&self) -> Vec<Agent> {
        // SAFETY: the callback and its data come as a pair from `collect`.
        let all = collect(|each, data| unsafe {
            hsa_fn!(CoreApiTable.hsa_iterate_agents_fn)(Some(each), data)
        });
        all.into_iter().map(|raw| Agent { hsa: self.clone(), raw }).collect()
    }

    /// Every GPU.
    pub fn gpus(&self) -> Vec<Agent> {
        self.agents().into_iter().filter(Agent::is_gpu).collect()
    }

    /// The first GPU.
    pub fn gpu(&self) -> Agent {
        self.agents().into_iter().find(Agent::is_gpu).expect("there is a GPU")
    }

    /// The first CPU.
    pub fn cpu(&self) -> Agent {
        self.agents().into_iter().find(|agent| !agent.is_gpu()).expect("there is a CPU")
    }

    /// The runtime's clock, in its ticks. This is about the cheapest call that can be traced.
    pub fn timestamp(&self) -> u64 {
        // SAFETY: the attribute is a `u64`.
        unsafe {
            output(|ticks: *mut u64| {
                let get_info = hsa_fn!(CoreApiTable.hsa_system_get_info_fn);
                get_info(HSA_SYSTEM_INFO_TIMESTAMP, ticks.cast())
            })
        }
    }
}

/// A CPU or GPU.
#[derive(Clone)]
pub struct Agent {
    hsa: Hsa,
    raw: hsa_agent_t,
}

impl Agent {
    /// The runtime's handle.
    pub fn raw(&self) -> hsa_agent_t {
        self.raw
    }

    /// Whether this is a GPU.
    pub fn is_gpu(&self) -> bool {
        // SAFETY: the attribute has this type.
        unsafe { self.info::<hsa_device_type_t>(HSA_AGENT_INFO_DEVICE) == HSA_DEVICE_TYPE_GPU }
    }

    /// The name, which for a GPU is its architecture, such as `gfx942`.
    pub fn name(&self) -> String {
        // SAFETY: the attribute has this type.
        let bytes = unsafe { self.info::<[u8; 64]>(HSA_AGENT_INFO_NAME) };
        CStr::from_bytes_until_nul(&bytes).expect("a name ends").to_string_lossy().into_owned()
    }

    /// The number of its node in the topology.
    pub fn node(&self) -> u32 {
        // SAFETY: the attribute has this type.
        unsafe { self.info(HSA_AGENT_INFO_NODE) }
    }

    /// # Safety
    /// `T` must be the attribute's type.
    unsafe fn info<T>(&self, attribute: hsa_agent_info_t) -> T {
        let get_info = hsa_fn!(CoreApiTable.hsa_agent_get_info_fn);
        // SAFETY: the agent is alive, and the caller vouches for the type.
        unsafe { output(|value: *mut T| get_info(self.raw, attribute, value.cast())) }
    }
}
