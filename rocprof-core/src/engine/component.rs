//! The seam between a context and what other crates add to it.

use std::any::Any;

use rocprof_schema::{Domains, Error, Result};

use crate::agent::AgentId;

/// Something that only one active service can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    resource: &'static str,
    agent: Option<AgentId>,
}

impl Claim {
    /// The name of the counter hardware, which counting and PC sampling both need.
    pub const COUNTERS: &'static str = "the performance counters";

    /// A claim on `resource` of one agent or, with `None`, of all. Equal names are the same resource.
    pub fn new(resource: &'static str, agent: Option<AgentId>) -> Self {
        Self { resource, agent }
    }
}

/// A part of a context that is started and stopped with it. None of the engine's locks is held in these calls.
pub(crate) trait Component: Any + Send + Sync {
    /// What errors call it.
    fn name(&self) -> &'static str;

    /// What it needs for itself while it is active.
    fn claims(&self) -> Vec<Claim>;

    /// The domains among whose listeners it stands while it is active.
    fn domains(&self) -> Domains;

    /// Its context is being dropped, whether or not it was built.
    fn leave(&self, was_built: bool);

    fn start(&self) -> Result<()>;

    fn stop(&self);

    /// It writes out what it holds.
    fn flush(&self);
}

/// Each side is a component and the name of its context.
pub(crate) fn check_claims(
    holder: (&dyn Component, &str),
    asker: (&dyn Component, &str),
) -> Result<()> {
    for held in holder.0.claims() {
        let overlaps = |asked: &Claim| {
            asked.resource == held.resource
                && asked.agent.zip(held.agent).is_none_or(|(a, b)| a == b)
        };
        if let Some(asked) = asker.0.claims().into_iter().find(overlaps) {
            let [first, second] = [holder, asker]
                .map(|(service, context)| format!("{} in {context}", service.name()));
            let agent = held.agent.or(asked.agent).and_then(AgentId::agent);
            let place = agent.map(|agent| format!(" of {agent}")).unwrap_or_default();
            return Err(Error::Conflict {
                first,
                second,
                resource: format!("{}{place}", held.resource),
            });
        }
    }
    Ok(())
}
