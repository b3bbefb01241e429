//! PC sampling as a service of a context.

#[allow(unsafe_code)]
mod driver;
mod ledger;
#[allow(unsafe_code)]
mod ring_slot;
mod sampler;
#[allow(unsafe_code)]
mod session;
mod support;

use rocprof_core::internal::service::{BufferHandle, Configure, ContextSpec};
use rocprof_core::state::{HasBuffer, HasWork};
use rocprof_core::{Agent, ContextBuilder, Error, Result};
use rocprof_os::lock;
use sampler::Sampler;
pub use support::configurations;

use crate::Sampling;

/// Adds PC sampling to a context that has a buffer.
pub trait SamplePcs {
    /// The builder afterwards.
    type Builder;

    /// Samples `agent` while the context is active. Call it once for each GPU.
    ///
    /// Samples go to the context's buffer, where [`Sample::from_record`](crate::Sample::from_record)
    /// reads them. Those that the GPU had no room for are added to the buffer's drop count.
    ///
    /// What the GPU does not offer is refused by `build`, with an [`Error`](crate::Error) inside
    /// [`rocprof_core::Error::Service`].
    fn sample_pcs(self, agent: &'static Agent, sampling: Sampling) -> Self::Builder;
}

impl<C, W> SamplePcs for ContextBuilder<HasBuffer, C, W> {
    type Builder = ContextBuilder<HasBuffer, C, HasWork>;

    fn sample_pcs(self, agent: &'static Agent, sampling: Sampling) -> Self::Builder {
        self.configure(|spec| {
            sampling.add_to(spec, agent, spec.buffer().ok_or(Error::BufferClosed)?)
        })
    }
}

impl Sampling {
    /// What [`SamplePcs::sample_pcs`] does, for a context that is put together at run time.
    #[doc(hidden)]
    pub fn add_to(
        self,
        context: &mut ContextSpec,
        agent: &'static Agent,
        buffer: BufferHandle,
    ) -> Result<()> {
        let format = support::check(agent, self)?;
        context.add_service_of(agent, Sampler::new(agent, self, format, buffer))
    }
}
