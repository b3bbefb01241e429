//! Services as components of their contexts.

use std::any::Any;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rocprof_os::{leak, warn};
use rocprof_schema::{Error, Result};

use super::Service;
use crate::agent::Agent;
use crate::engine::component::{Component, Needs};
use crate::engine::context::{self, ContextHandle, ContextSpec};
use crate::engine::exit;
use crate::runtime::{Runtime, runtime};

pub(crate) struct Plugged {
    pub(crate) service: &'static dyn Service,
    pub(crate) needs: Needs,
    is_active: AtomicBool,
}

impl Plugged {
    fn begin(&self, runtime: &'static Runtime) -> Result<()> {
        let is_active = || self.is_active.load(SeqCst);
        if is_active() && !exit::is_postponed() {
            self.service.begin(runtime, &is_active)
        } else {
            Ok(())
        }
    }
}

impl Component for Plugged {
    fn needs(&self) -> &Needs {
        &self.needs
    }

    fn leave(&self, was_built: bool) {
        runtime().filter(|_| was_built).inspect(|runtime| self.service.runtime_down(runtime));
        self.service.release();
    }

    fn start(&self) -> Result<()> {
        self.service.start()?;
        self.is_active.store(true, SeqCst);
        runtime().map_or(Ok(()), |runtime| self.begin(runtime)).inspect_err(|_| self.stop())
    }

    fn stop(&self) {
        self.is_active.store(false, SeqCst);
        self.service.stop();
    }

    fn flush(&self) {
        self.service.flush();
    }

    fn wind_down(&self) {
        self.service.flush();
        runtime().inspect(|runtime| self.service.runtime_down(runtime));
    }
}

impl ContextSpec {
    /// Adds a service, unless it needs what another service of this context needs.
    pub fn add_service(&mut self, service: impl Service) -> Result<()> {
        let (needs, service) = (service.needs(), leak(service));
        self.add_component(leak(Plugged { service, needs, is_active: false.into() }))
    }

    /// The same for a service of which `agent` can have one, and whose first claim is on that agent.
    pub fn add_service_of(&mut self, agent: &Agent, service: impl Service) -> Result<()> {
        let identity = |needs: &Needs| (needs.name, needs.claims.first().copied());
        let needs = service.needs();
        if self.components().iter().any(|other| identity(other.needs()) == identity(&needs)) {
            return Err(Error::AlreadyConfigured(format!("{} of {agent}", needs.name)));
        }
        self.add_service(service)
    }
}

/// The services among `components`.
#[inline]
pub(crate) fn of(components: &[&'static dyn Component]) -> impl Iterator<Item = &'static Plugged> {
    components.iter().filter_map(|each| (*each as &dyn Any).downcast_ref())
}

/// Begins the services whose contexts were started before the runtime.
pub(crate) fn runtime_up(runtime: &'static Runtime) {
    for plug in all() {
        let name = plug.needs.name;
        plug.begin(runtime)
            .unwrap_or_else(|error| warn(format_args!("{name} did not start: {error}")));
    }
}

/// The services of all contexts.
pub(crate) fn all() -> impl Iterator<Item = &'static Plugged> {
    context::registered().flat_map(|context| of(context.components()))
}

/// The services of type `S` that a context was given.
pub fn services_of<S: Service>(context: ContextHandle) -> impl Iterator<Item = &'static S> {
    of(context.components()).filter_map(|plug| (plug.service as &dyn Any).downcast_ref())
}
