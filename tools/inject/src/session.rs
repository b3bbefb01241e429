//! Turns a request into contexts, which write to one recorder.

use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use rocprof_core::internal::host::stream_id;
use rocprof_core::internal::service::{Configure, contain};
use rocprof_core::{
    Buffer, Context, ContextHandle, Domain, Domains, Event, MarkerOperation, Phase, Profiler,
    Record, RuntimeName, StreamOperation, Value,
};
use rocprof_os::cell::StaticCell;
use rocprof_os::shield::Shield;
use rocprof_os::{leak, lock};
use rocprof_recording::{ApiDomain, Label, LabelTarget};
use rocprof_request::Collection;
use rocprof_request::journal::Header;

use crate::facts::Facts;
use crate::recorder::{ATTACHED, LAUNCHED, RECORDERS, Recorder};
use crate::regions::Regions;
use crate::schedule::Schedule;
use crate::selection::Selection;
use crate::{
    Result, agents, code, counting, events, python, sampling, stacks, streams, thread_trace, tracer,
};

/// For PC samples. It is large enough that they seldom wait for the disk, and takes memory only as needed.
const BUFFER_BYTES: usize = 8 << 20;
const WATERMARK: usize = 512 << 10;
/// A killed process loses the samples of this long.
const SAMPLE_DELAY: Duration = Duration::from_millis(20);

/// How long work in flight gets when a client detaches.
const PATIENCE: Duration = Duration::from_secs(2);

const MARKER_BEGINS: [&str; 3] = ["roctxMarkA", "roctxRangePushA", "roctxRangeStartA"];

pub(crate) struct Session {
    pub(crate) collection: &'static Collection,
    pub(crate) recorder: &'static Recorder,
    pub(crate) schedule: Schedule,
    selections: Vec<&'static Selection>,
    watcher: OnceLock<ContextHandle>,
    contexts: Mutex<Vec<Context>>,
}

/// The one that each recorder had last.
static CURRENT: [StaticCell<Session>; RECORDERS] = [const { StaticCell::empty() }; _];

pub(crate) fn of(recorder: &Recorder) -> Option<&'static Session> {
    CURRENT[recorder.index % RECORDERS].get()
}

/// A forked child's first marker is the only sign that it needs a timer.
#[inline(always)]
fn keep_time(recorder: &Recorder) {
    of(recorder).inspect(|session| session.schedule.keep_time());
}

/// The numbers of the operations of `domain` that are traced; none for all.
fn chosen_operations(domain: Domain, collection: &Collection) -> Vec<u32> {
    let is_chosen = |name: &str| collection.openmp_groups.iter().any(|group| group.contains(name));
    let all = domain.operations().filter(|_| domain == Domain::OpenMp);
    all.filter(|it| is_chosen(it.name())).map(|it| it.number()).collect()
}

fn build(
    profiler: &Profiler,
    collection: &'static Collection,
    recorder: &'static Recorder,
    selections: &mut Vec<&'static Selection>,
) -> Result<Context> {
    let mut buffer = Buffer::lossless(BUFFER_BYTES).watermark(WATERMARK);
    if collection.sampling.is_some() {
        buffer = buffer.deliver_every(SAMPLE_DELAY);
    }
    let mut builder = (profiler.context().name("rocprof-rs"))
        .buffer(buffer, |records| {
            recorder.append(|recording| sampling::record_samples(recording, records))
        })
        .configure(|spec| {
            spec.on_loss(match std::ptr::eq(recorder, &LAUNCHED) {
                true => |loss| tracer::note_loss(&LAUNCHED, loss),
                false => |loss| tracer::note_loss(&ATTACHED, loss),
            });
            let observe = move |event: &Event<'_>| {
                if event.operation().domain() == Domain::MarkerRange {
                    keep_time(recorder);
                }
                contain(|| tracer::observe(recorder, collection, event));
            };
            (collection.domains() & profiler.domains()).domains().try_for_each(|domain| {
                if domain == Domain::HipRuntime {
                    let facts = leak(Facts::new(recorder, collection.backtrace));
                    if !collection.backtrace && !collection.api_arguments {
                        let log = tracer::PlainCalls { recorder, domain: ApiDomain::HipRuntime };
                        spec.log(domain, &facts.plain_functions(), log)?;
                    }
                    return spec.call_back(domain, &[], move |event| {
                        contain(|| tracer::observe_hip_call(recorder, collection, facts, event));
                    });
                }
                if domain == Domain::MarkerRange {
                    let log = tracer::PlainRanges { recorder, first: keep_time };
                    spec.log(domain, &[MarkerOperation::ThreadRange as u32], log)?;
                }
                if domain == Domain::Dispatch && !collection.kernel_rename {
                    let logged = spec.log_kernels(tracer::PlainKernels(recorder));
                    return logged.or_else(|_| spec.call_back(domain, &[], observe));
                }
                let Some(plain) = events::plain_domain(domain, collection.api_arguments) else {
                    return spec.call_back(domain, &chosen_operations(domain, collection), observe);
                };
                spec.log(domain, &[], tracer::PlainCalls { recorder, domain: plain })?;
                let kind = domain.buffer_kind();
                spec.call_back(domain, &[], move |event| {
                    contain(|| tracer::observe_plain_call(recorder, plain, kind, event));
                })
            })
        });
    if collection.api_arguments {
        builder = builder.external_ids(Domains::HIP_RUNTIME, |_| Some(streams::external_id()));
    }
    builder = counting::add(builder, collection, recorder, selections)?;
    builder = thread_trace::add(builder, collection, recorder, selections)?;
    Ok(sampling::add(builder, collection).build()?)
}

impl Session {
    /// `switch` is the launcher's.
    pub(crate) fn new(
        profiler: &Profiler,
        collection: &'static Collection,
        recorder: &'static Recorder,
        switch: Option<PathBuf>,
    ) -> Result<&'static Self> {
        let mut selections = Vec::new();
        let context = build(profiler, collection, recorder, &mut selections)?;
        let schedule = Schedule::new(context.handle(), collection, recorder, switch);
        let (watcher, contexts) = (OnceLock::new(), Mutex::new(vec![context]));
        let session = leak(Self { collection, recorder, schedule, selections, watcher, contexts });
        let watcher = session.build_watcher(profiler)?;
        session.watcher.get_or_init(|| watcher.handle());
        lock(&session.contexts).push(watcher);
        Ok(session)
    }

    /// Has it note definitions from now on.
    pub(crate) fn watch(&'static self) -> Result<()> {
        CURRENT[self.recorder.index].set(Some(self));
        Regions::of(self.recorder).forget_open();
        stacks::forget(self.recorder);
        self.collection.backtrace.then(python::prepare);
        Ok(self.watcher.get().map_or(Ok(()), |watcher| watcher.start())?)
    }

    /// Gives the kernels and copies that it has seen launched a little time to finish.
    pub(crate) fn await_work(&self) {
        let (journal, began) = (self.recorder.existing_journal(), Instant::now());
        let awaited = || self.selections.iter().filter_map(|selection| selection.awaited());
        let is_busy = || {
            journal.is_some_and(|it| it.header(Header::InFlight).load(Relaxed) > 0)
                || awaited().next().is_some()
        };
        while is_busy() && began.elapsed() < PATIENCE {
            self.schedule.flush();
            std::thread::sleep(Duration::from_millis(1));
        }
        awaited().for_each(|sentence| self.recorder.notice(sentence));
    }

    pub(crate) fn finish(&self) {
        self.schedule.end();
        self.watcher.get().map(|watcher| watcher.pause());
        let sentences = self.selections.iter().flat_map(|selection| selection.explain_absence());
        sentences.for_each(|sentence| self.recorder.notice(sentence));
        self.recorder.close();
    }

    /// Gives back what its services hold. It cannot be used again.
    pub(crate) fn release(&self) {
        let contexts = std::mem::take(&mut *lock(&self.contexts));
        drop(contexts);
    }

    /// What records refer to is needed even if it happens while collection is paused.
    fn build_watcher(&'static self, profiler: &Profiler) -> Result<Context> {
        let (Collection { kernel_rename, api_arguments, .. }, traced) =
            (self.collection, self.collection.domains());
        // A forked child needs a timer for its next period, even while markers are not traced.
        let has_periods =
            traced.contains(Domains::MARKER_RANGE) && !self.collection.periods.is_empty();
        let markers = (has_periods || *kernel_rename).then_some(MARKER_BEGINS);
        let marker_ends = kernel_rename.then_some("roctxRangePop");
        let watcher = (profiler.context().name("rocprof-rs (definitions)"))
            .callback(|event| self.observe(event))
            .trace(Domains::CODE_OBJECT | Domains::MARKER_CONTROL | Domains::MARKER_NAME)
            .trace_only(Domain::Marker, markers.into_iter().flatten().chain(marker_ends))
            .trace_operations(api_arguments.then_some(StreamOperation::Use))
            // HIP announces itself as soon as it is loaded, even in a process that never uses a GPU.
            .trace_operations([RuntimeName::Hsa, RuntimeName::Roctx])
            .trace_operations(traced.contains(Domains::OPENMP).then_some(RuntimeName::OpenMp));
        Ok(watcher.build()?)
    }

    fn observe(&'static self, event: &Event<'_>) {
        let (Self { collection, recorder, schedule, .. }, _shield) = (self, Shield::raise());
        match event.record() {
            Some(Record::RuntimeInit(runtime)) => {
                // Until HSA starts, the program may still change which GPUs it sees.
                let agents = (runtime.runtime() == RuntimeName::Hsa).then(agents::describe);
                recorder
                    .append(|it| agents.iter().flatten().for_each(|agent| it.writer.push(agent)));
                schedule.keep_time();
            }
            Some(Record::CodeObject(change)) if change.is_load() => {
                recorder.append(|recording| {
                    code::describe(recording, &change.code_object(), collection)
                });
            }
            Some(Record::Stream(stream)) => streams::observe_use(stream, event.phase()),
            Some(_) => {}
            None => self.observe_marker(event),
        }
    }

    fn observe_marker(&'static self, event: &Event<'_>) {
        self.schedule.keep_time();
        if event.operation().domain() == Domain::Marker && !self.collection.kernel_rename {
            return;
        }
        let text = || event.call().and_then(|call| call.text()).unwrap_or_default();
        let label = |target, id| {
            let label = Label { target, id, name: text().to_string_lossy().into_owned() };
            self.recorder.append(|recording| recording.writer.push(&label));
        };
        match (event.operation().c_name().to_bytes(), event.phase()) {
            (b"roctxRangePushA", Phase::Enter) => {
                Regions::of(self.recorder).push(text().to_bytes())
            }
            (b"roctxRangePop", Phase::Enter) => Regions::of(self.recorder).pop(),
            (b"roctxProfilerPause", Phase::Enter) => self.schedule.set_wanted(false),
            (b"roctxProfilerResume", Phase::Exit) => self.schedule.set_wanted(true),
            (b"roctxNameOsThread", Phase::Enter) => label(LabelTarget::Thread, event.thread_id()),
            (b"roctxNameHipStream", Phase::Enter) => {
                let stream = event.call().and_then(|call| Some(call.arguments().nth(1)?.value()));
                if let Some(Value::Address(handle)) = stream {
                    label(LabelTarget::Stream, stream_id(handle));
                }
            }
            _ => {}
        }
    }
}
