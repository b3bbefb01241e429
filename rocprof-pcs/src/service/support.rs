//! What the GPU, the driver and the runtime can do together.

use rocprof_core::Agent;

use super::driver::{Driver, Version};
use super::session::runtime_predates_rocm_7;
use crate::parse::Format;
use crate::{Configuration, Error, Method, Sampling};

/// The version of the driver's interface that brought PC sampling.
const FIRST_INTERFACE: Version = (1, 16);

/// What `agent` can be sampled with. The runtime need not be up.
///
/// Methods that the driver offers but that are unsafe with this driver or runtime are left out. If
/// that leaves none, the error says why.
pub fn configurations(agent: &Agent) -> Result<Vec<Configuration>, Error> {
    let offer = Offer::of(agent)?;
    let usable = offer.usable();
    if usable.is_empty() {
        offer
            .configurations
            .iter()
            .try_for_each(|configuration| offer.check_method(configuration.method))?;
        return Err(Error::NotAvailable { agent: agent.to_string() });
    }
    Ok(usable)
}

/// The format of the samples that `sampling` gives, if it can be done.
pub(super) fn check(agent: &Agent, sampling: Sampling) -> Result<Format, Error> {
    let offer = Offer::of(agent)?;
    let offers_method = |configuration: &&Configuration| configuration.method == sampling.method;
    let mut of_method = offer.configurations.iter().filter(offers_method).peekable();
    if of_method.peek().is_some() {
        offer.check_method(sampling.method)?;
    }
    let fits = of_method
        .any(|offered| offered.unit == sampling.unit && offered.accepts(sampling.interval));
    match Format::new(agent.name(), sampling.method).filter(|_| fits) {
        Some(format) => Ok(format),
        None => Err(Error::Unsupported {
            agent: agent.to_string(),
            asked: sampling,
            supported: configurations(agent)?,
        }),
    }
}

/// What the driver says of one GPU, less what we could not parse.
struct Offer<'a> {
    agent: &'a Agent,
    version: Version,
    configurations: Vec<Configuration>,
}

impl<'a> Offer<'a> {
    fn of(agent: &'a Agent) -> Result<Self, Error> {
        if Format::new(agent.name(), Method::HostTrap).is_none() {
            return Err(Error::NotAvailable { agent: agent.to_string() });
        }
        let driver = Driver::open().map_err(Error::Driver)?;
        let interface = driver.interface_version().map_err(Error::Driver)?;
        require(agent, "its interface", interface, FIRST_INTERFACE)?;
        let explain = |error: std::io::Error| match error.raw_os_error() {
            // Linux has answered an unknown request with each of these.
            Some(libc::ENOTTY | libc::EINVAL) => Error::NotInDriver { agent: agent.to_string() },
            _ => refusal(agent, error),
        };
        let (version, mut configurations) =
            driver.offers(agent.gpu_id() as u32).map_err(explain)?;
        configurations.retain(|offered| Format::new(agent.name(), offered.method).is_some());
        Ok(Self { agent, version, configurations })
    }

    fn usable(&self) -> Vec<Configuration> {
        let is_usable = |method| {
            self.version >= self.first_safe_driver(method) && !self.needs_newer_runtime(method)
        };
        self.configurations.iter().filter(|offered| is_usable(offered.method)).cloned().collect()
    }

    fn check_method(&self, method: Method) -> Result<(), Error> {
        require(self.agent, "PC sampling", self.version, self.first_safe_driver(method))?;
        if self.needs_newer_runtime(method) {
            return Err(Error::RuntimeTooOld {
                agent: self.agent.to_string(),
                method,
                supported: self.usable(),
            });
        }
        Ok(())
    }

    /// Earlier drivers offer these methods too, but may hang the GPU with them.
    fn first_safe_driver(&self, method: Method) -> Version {
        match (self.agent.name(), method) {
            ("gfx90a", _) => (0, 1),
            (name, Method::HostTrap) if name.starts_with("gfx94") => (0, 3),
            (name, Method::Stochastic) if name.starts_with("gfx94") => (1, 3),
            (name, Method::HostTrap) if name.starts_with("gfx95") => (1, 2),
            (name, Method::Stochastic) if name.starts_with("gfx95") => (1, 4),
            _ => (1, 5),
        }
    }

    /// Older runtimes have no buffers for stochastic samples, and no sampling in gfx12's trap handler.
    fn needs_newer_runtime(&self, method: Method) -> bool {
        (method == Method::Stochastic || self.agent.name().starts_with("gfx12"))
            && runtime_predates_rocm_7()
    }
}

pub(super) fn refusal(agent: &Agent, error: std::io::Error) -> Error {
    match error.raw_os_error() {
        Some(libc::EBUSY | libc::EEXIST) => Error::Busy { agent: agent.to_string() },
        Some(libc::EOPNOTSUPP) => Error::NotAvailable { agent: agent.to_string() },
        _ => Error::Driver(error),
    }
}

fn require(
    agent: &Agent,
    interface: &'static str,
    found: Version,
    needed: Version,
) -> Result<(), Error> {
    if found >= needed {
        return Ok(());
    }
    let [found, needed] = [found, needed].map(|(major, minor)| format!("{major}.{minor}"));
    Err(Error::DriverTooOld { agent: agent.to_string(), interface, found, needed })
}
