//! Collecting thread traces from the GPUs of this process.
//!
//! ```no_run
//! use rocprof_att::collect::{Settings, TraceThreads};
//! use rocprof_core::{AgentKind, Profiler};
//!
//! let profiler = Profiler::attach()?;
//! let gpu = profiler.agents().iter().find(|agent| agent.kind() == AgentKind::Gpu).expect("a GPU");
//! let context = profiler
//!     .context()
//!     .trace_dispatches(
//!         gpu,
//!         Settings::new().shader_engine_mask(0b11),
//!         |dispatch| dispatch.kernel().name().contains("gemm").then_some(0),
//!         |trace| println!("{} engines, cut short: {}", trace.engines.len(), trace.buffer_full),
//!     )
//!     .build()?;
//! let running = context.start()?;
//! // Run the kernels.
//! running.stop()?;
//! # Ok::<(), rocprof_core::Error>(())
//! ```

#[allow(unsafe_code)]
mod commands;
mod device;
mod dispatch;
#[doc(hidden)]
pub mod internal;
mod settings;
mod target;

use rocprof_core::internal::service::Configure;
use rocprof_core::state::HasWork;
use rocprof_core::{Agent, ContextBuilder, DispatchRecord};
use rocprof_os::lock;
pub use settings::Settings;

/// What the traced shader engines of one GPU recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The GPU.
    pub agent: &'static Agent,
    /// The kernel as it was launched, so without times; `None` in a trace of the whole device.
    pub dispatch: Option<DispatchRecord>,
    /// The number with which the dispatch was chosen; 0 in a trace of the whole device.
    pub tag: u64,
    /// The engines' streams, in order.
    pub engines: Vec<Engine>,
    /// An engine filled its share of the buffer. Its stream holds all that came before that.
    pub buffer_full: bool,
}

/// The stream of one shader engine.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Engine {
    /// The engine's bit in [`Settings::shader_engine_mask`].
    pub index: u32,
    /// What [`decode`](crate::decode) and [`Totals`](crate::Totals) read, and an `.att` file holds.
    pub bytes: Vec<u8>,
}

impl std::fmt::Debug for Engine {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Engine({}, {} bytes)", self.index, self.bytes.len())
    }
}

/// Why a GPU cannot be traced. It comes inside [`rocprof_core::Error::Service`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The messages describe the fields.
pub enum Error {
    /// The agent is not a GPU whose trace is known.
    #[error("{agent} has no thread trace, which needs a gfx9, gfx11 or gfx12 GPU")]
    #[non_exhaustive]
    NotAvailable { agent: String },
    /// A setting breaks a rule of this GPU.
    #[error("cannot trace threads on {agent}: {rule}")]
    #[non_exhaustive]
    Setting { agent: String, rule: String },
    /// aqlprofile is absent or too old, or cannot be used with the program's runtime.
    #[error("{0}")]
    NoLibrary(String),
    /// The trace buffer could not be allocated.
    #[error(
        "no room for {bytes} bytes of thread trace on {agent} ({cause}); choose a smaller buffer size"
    )]
    #[non_exhaustive]
    NoMemory { agent: String, bytes: u64, cause: rocprof_core::Error },
}

impl From<Error> for rocprof_core::Error {
    fn from(error: Error) -> Self {
        Self::Service(Box::new(error))
    }
}

mod sealed {
    pub trait Sealed {}
    impl<B, C, W> Sealed for rocprof_core::ContextBuilder<B, C, W> {}
}

/// Adds thread trace to a context. Call one of the methods once for each GPU.
///
/// What the GPU does not allow is refused by `build`. A callback that panics is not called again.
pub trait TraceThreads: sealed::Sealed {
    /// The builder afterwards.
    type Builder;

    /// Traces the kernels for which `choose` gives a tag, one at a time.
    ///
    /// `choose` runs on the launching thread, for kernels that pass the context's filters. `deliver`
    /// runs on a thread of the profiler's, and later chosen kernels may wait until it returns.
    fn trace_dispatches(
        self,
        agent: &'static Agent,
        settings: Settings,
        choose: impl Fn(&DispatchRecord) -> Option<u64> + Send + Sync + 'static,
        deliver: impl Fn(Trace) + Send + Sync + 'static,
    ) -> Self::Builder;

    /// Traces all that runs on `agent` while the context is active. `deliver` runs during each stop.
    fn trace_device(
        self,
        agent: &'static Agent,
        settings: Settings,
        deliver: impl Fn(Trace) + Send + Sync + 'static,
    ) -> Self::Builder;
}

impl<B, C, W> TraceThreads for ContextBuilder<B, C, W> {
    type Builder = ContextBuilder<B, C, HasWork>;

    fn trace_dispatches(
        self,
        agent: &'static Agent,
        settings: Settings,
        choose: impl Fn(&DispatchRecord) -> Option<u64> + Send + Sync + 'static,
        deliver: impl Fn(Trace) + Send + Sync + 'static,
    ) -> Self::Builder {
        self.configure(|context| {
            internal::add_for_dispatches(context, agent, &settings, choose, deliver)
        })
    }

    fn trace_device(
        self,
        agent: &'static Agent,
        settings: Settings,
        deliver: impl Fn(Trace) + Send + Sync + 'static,
    ) -> Self::Builder {
        self.configure(|context| internal::add_for_device(context, agent, &settings, deliver))
    }
}

/// A context may ask for a trace after the program has made its queues.
#[used]
#[allow(unsafe_code, reason = "it only sets a flag")]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = rocprof_core::internal::service::expect_added_packets;
