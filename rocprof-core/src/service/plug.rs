//! Services as components of their contexts.

use std::any::Any;

use rocprof_os::leak;
use rocprof_schema::{Domains, Result};

use super::Service;
use crate::engine::component::{Claim, Component};
use crate::engine::context::{self, ContextHandle, ContextSpec};
use crate::runtime::runtime;

struct Plugged(&'static dyn Service);

impl Component for Plugged {
    fn name(&self) -> &'static str {
        self.0.name()
    }

    fn claims(&self) -> Vec<Claim> {
        self.0.claims()
    }

    fn domains(&self) -> Domains {
        if self.0.watches_dispatches() { Domains::DISPATCH } else { Domains::empty() }
    }

    fn join(&self) {
        runtime().inspect(|runtime| self.0.runtime_up(runtime));
    }

    fn leave(&self, was_built: bool) {
        runtime().filter(|_| was_built).inspect(|runtime| self.0.runtime_down(runtime));
        self.0.release();
    }

    fn start(&self) -> Result<()> {
        self.0.start()
    }

    fn stop(&self) {
        self.0.stop();
    }

    fn flush(&self) {
        self.0.flush();
    }
}

impl ContextSpec {
    /// Adds a service, unless it needs what another service of this context needs.
    pub fn add_service<S: Service>(&mut self, service: S) -> Result<&'static S> {
        let service = leak(service);
        self.add_component(leak(Plugged(service))).map(|()| service)
    }
}

/// The services among `components`.
#[inline]
pub(crate) fn of(
    components: &[&'static dyn Component],
) -> impl Iterator<Item = &'static dyn Service> {
    components.iter().filter_map(|each| Some((*each as &dyn Any).downcast_ref::<Plugged>()?.0))
}

/// The services of all contexts.
pub(crate) fn all() -> impl Iterator<Item = &'static dyn Service> {
    context::registered().flat_map(|context| of(context.components()))
}

/// The services of type `S` that a context was given.
pub fn services_of<S: Service>(context: ContextHandle) -> impl Iterator<Item = &'static S> {
    of(context.components()).filter_map(|service| (service as &dyn Any).downcast_ref())
}
