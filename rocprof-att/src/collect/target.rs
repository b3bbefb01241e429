//! What tracing by dispatch and by device share: a GPU's trace buffer, its load markers and the callbacks.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use aqlprofile_sys::aqlprofile_att_parameter_t;
use rocprof_core::internal::service::{Claim, Launches, Needs, Runtime};
use rocprof_core::{Agent, CodeObject, DispatchRecord, Result};
use rocprof_os::revocable::Revocable;
use rocprof_os::warn;

use super::commands::{self, Control, Gpu, LoadMarker, Presence, Sequence};
use super::{Engine, Settings, Trace};

type Choose = Box<dyn Fn(&DispatchRecord) -> Option<u64> + Send + Sync>;
type Deliver = Box<dyn Fn(Trace) + Send + Sync>;

/// One GPU, and how one context traces it.
pub(super) struct Target {
    pub(super) agent: &'static Agent,
    parameters: Vec<aqlprofile_att_parameter_t>,
    pub(super) has_counters: bool,
    pub(super) callbacks: Revocable<(Choose, Deliver)>,
    has_filled: AtomicBool,
    has_been_silent: AtomicBool,
}

impl Target {
    pub(super) fn new(
        agent: &'static Agent,
        settings: &Settings,
        callbacks: (Choose, Deliver),
    ) -> Result<Self> {
        let (parameters, has_counters) = (settings.parameters(agent)?, settings.has_counters());
        commands::check_library()?;
        let (callbacks, (has_filled, has_been_silent)) =
            (Revocable::new(callbacks), Default::default());
        Ok(Self { agent, parameters, has_counters, callbacks, has_filled, has_been_silent })
    }

    pub(super) fn needs(&self, launches: Launches) -> Needs {
        let resources =
            ["the trace hardware"].into_iter().chain(self.has_counters.then_some(Claim::COUNTERS));
        let claims = resources.map(|it| Claim::new(it, Some(self.agent.id()))).collect();
        Needs { name: "thread trace", claims, launches, buffer: None }
    }

    pub(super) fn is_for(&self, agent: &Agent) -> bool {
        agent.id() == self.agent.id()
    }

    /// `None` for a GPU that is hidden from the runtime.
    pub(super) fn prepare(&self, runtime: &'static Runtime) -> Result<Option<Prepared>> {
        let Some(gpu) = Gpu::new(runtime, self.agent)? else { return Ok(None) };
        let control = Arc::new(Control::new(gpu, &self.parameters)?);
        let mut prepared = Prepared { gpu, control, load_markers: BTreeMap::new() };
        let mut loaded =
            rocprof_core::code_objects().into_iter().filter(|object| self.is_for(object.agent()));
        loaded.try_for_each(|object| prepared.add(&object))?;
        Ok(Some(prepared))
    }

    pub(super) fn deliver(
        &self,
        read: Result<(Vec<Engine>, bool)>,
        dispatch: Option<DispatchRecord>,
        tag: u64,
    ) {
        let (mut engines, mut buffer_full) = match read {
            Ok(read) => read,
            Err(error) => return self.warn("is lost", error),
        };
        if buffer_full {
            // On gfx11, an engine that wrote next to nothing may be given as a whole buffer of zeros.
            let capacity = engines.iter().map(|engine| engine.bytes.len()).max().unwrap_or(0);
            let silent: Vec<_> = engines.iter_mut().filter_map(cut_zeros).collect();
            buffer_full = silent.is_empty() || engines.iter().any(|it| it.bytes.len() == capacity);
            if !silent.is_empty() && !self.has_been_silent.swap(true, Relaxed) {
                let why = format_args!(
                    "shader engines {silent:?} wrote little or nothing; choose others with the engine mask"
                );
                self.warn("may be empty", why);
            }
        }
        if buffer_full && !self.has_filled.swap(true, Relaxed) {
            self.warn(
                "is cut short",
                "its buffer filled; raise the buffer size, or trace fewer engines or less work",
            );
        }
        self.callbacks.call(|(_, deliver)| {
            deliver(Trace { agent: self.agent, dispatch, tag, engines, buffer_full })
        });
    }

    pub(super) fn warn(&self, what: &str, why: impl std::fmt::Display) {
        warn(format_args!("a thread trace of {} {what}: {why}", self.agent));
    }
}

/// Takes whole pages of zeros off the end of a stream, and gives its engine if there were any.
fn cut_zeros(engine: &mut Engine) -> Option<u32> {
    const PAGE: [u8; 4096] = [0; _];
    let pages = engine.bytes.rchunks(PAGE.len()).take_while(|page| **page == PAGE).count();
    engine.bytes.truncate(engine.bytes.len() - pages * PAGE.len());
    engine.bytes.shrink_to_fit();
    (pages > 0).then_some(engine.index)
}

/// A trace buffer, and a load marker for each code object that is loaded on its GPU.
pub(super) struct Prepared {
    pub(super) gpu: Gpu,
    pub(super) control: Arc<Control>,
    load_markers: BTreeMap<u64, Arc<LoadMarker>>,
}

impl Prepared {
    pub(super) fn add(&mut self, object: &CodeObject) -> Result<()> {
        if let Entry::Vacant(place) = self.load_markers.entry(object.id()) {
            place.insert(Arc::new(LoadMarker::new(self.gpu, object, Presence::LoadedBefore)?));
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, object: &CodeObject) {
        self.load_markers.remove(&object.id());
    }

    pub(super) fn start(&self) -> Sequence {
        self.load_markers.values().cloned().fold(Sequence::start(&self.control), Sequence::then)
    }

    pub(super) fn stop(&self) -> Sequence {
        Sequence::stop(&self.control)
    }
}
