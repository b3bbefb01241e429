//! The seam between a context and what other crates add to it.

use std::any::Any;

use rocprof_schema::{Domains, Error, Result};

use super::buffer::BufferHandle;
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

/// What a service is called, and what it needs while it is active.
#[derive(Clone, Debug, Default)]
pub struct Needs {
    /// What errors call it, such as "PC sampling".
    pub name: &'static str,
    /// What it must have to itself.
    pub claims: Vec<Claim>,
    /// What it does when a kernel is launched.
    pub launches: Launches,
    /// The buffer that it writes to.
    pub buffer: Option<BufferHandle>,
}

/// A service's part in launches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Launches {
    /// It is not told of them.
    #[default]
    Ignored,
    /// It is shown each.
    Watched,
    /// It also puts packets around them, for which queues that are made from now on get a proxy.
    /// Its crate must call `expect_added_packets` as it loads, for the queues that are made earlier.
    Surrounded,
}

impl Needs {
    /// The domains among whose listeners it stands.
    pub(crate) fn domains(&self) -> Domains {
        if self.launches == Launches::Ignored { Domains::empty() } else { Domains::DISPATCH }
    }
}

/// A part of a context that is started and stopped with it. None of the engine's locks is held in these calls.
pub(crate) trait Component: Any + Send + Sync {
    fn needs(&self) -> &Needs;

    /// Its context is being dropped, whether or not it was built.
    fn leave(&self, was_built: bool);

    fn start(&self) -> Result<()>;

    fn stop(&self);

    /// It writes out what it holds.
    fn flush(&self);

    /// It does so for the last time, and gives back what it has of its runtime's.
    fn wind_down(&self);
}

/// Each side is a component and the name of its context.
pub(crate) fn check_claims(holder: (&Needs, &str), asker: (&Needs, &str)) -> Result<()> {
    for held in &holder.0.claims {
        let overlaps = |asked: &&Claim| {
            asked.resource == held.resource
                && asked.agent.zip(held.agent).is_none_or(|(a, b)| a == b)
        };
        if let Some(asked) = asker.0.claims.iter().find(overlaps) {
            let [first, second] =
                [holder, asker].map(|(service, context)| format!("{} in {context}", service.name));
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
