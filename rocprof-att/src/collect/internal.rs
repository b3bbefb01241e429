//! Internal to the `rocprof-*` crates, and free to change in any release.

use rocprof_core::internal::service::ContextSpec;
use rocprof_core::{Agent, DispatchRecord, Result};

use super::target::Target;
use super::{Error, Settings, Trace, device, dispatch};

/// What `trace_dispatches` does, for a context that is put together at run time.
pub fn add_for_dispatches(
    context: &mut ContextSpec,
    agent: &'static Agent,
    settings: &Settings,
    choose: impl Fn(&DispatchRecord) -> Option<u64> + Send + Sync + 'static,
    deliver: impl Fn(Trace) + Send + Sync + 'static,
) -> Result<()> {
    let target = Target::new(agent, settings, (Box::new(choose), Box::new(deliver)))?;
    context.add_service_of(agent, dispatch::Tracer::new(target, settings.serialize_all))
}

/// What `trace_device` does, for a context that is put together at run time.
pub fn add_for_device(
    context: &mut ContextSpec,
    agent: &'static Agent,
    settings: &Settings,
    deliver: impl Fn(Trace) + Send + Sync + 'static,
) -> Result<()> {
    if settings.serialize_all {
        let rule = "serialize-all applies only to tracing by dispatch".to_owned();
        return Err(Error::Setting { agent: agent.to_string(), rule }.into());
    }
    let target = Target::new(agent, settings, (Box::new(|_| None), Box::new(deliver)))?;
    context.add_service_of(agent, device::Tracer::new(target))
}
