//! Turns the launcher's request into contexts, and ends them at exit.

use std::sync::OnceLock;

use rocprof_core::state::{HasBuffer, HasWork, NoCallback};
use rocprof_core::{
    Buffer, ContextBuilder, Domain, Domains, Event, Phase, Profiler, Record, Value,
};
use rocprof_pcs::SamplePcs;
use rocprof_recording::{Label, LabelTarget};
use rocprof_request::{Collection, Request, Trace};

use crate::recorder::Recorder;
use crate::schedule::Schedule;
use crate::{Result, agents, code, counting, events, regions, streams, system, thread_trace};

pub(crate) type Builder = ContextBuilder<HasBuffer, NoCallback, HasWork>;

/// Large enough that the program seldom waits for the disk. Memory is taken only as it is needed.
const BUFFER_BYTES: usize = 8 << 20;
const WATERMARK: usize = 512 << 10;

const HSA_STARTS: &str = "RUNTIME_INITIALIZATION_HSA";
const MARKER_BEGINS: [&str; 3] = ["roctxMarkA", "roctxRangePushA", "roctxRangeStartA"];
const STREAM_CHANGES: [&str; 2] = ["HIP_STREAM_CREATE", "HIP_STREAM_DESTROY"];

struct Session {
    collection: &'static Collection,
    recorder: &'static Recorder,
    schedule: Schedule,
}

static SESSION: OnceLock<Session> = OnceLock::new();

pub(crate) fn start(
    profiler: &Profiler,
    Request { collection, destination }: Request,
) -> Result<()> {
    system::count_forks();
    let collection: &Collection = Box::leak(Box::new(collection));
    let traced =
        collection.traces.iter().fold(Domains::empty(), |all, &trace| all | domains(trace));
    let recorder: &Recorder = Box::leak(Box::new(Recorder::new(destination, move |recording| {
        events::name_operations(recording, traced);
    })));

    let buffer = Buffer::lossless(BUFFER_BYTES).watermark(WATERMARK);
    let samples = collection.sampling.is_some();
    let mut builder = (profiler.context().name("rocprof-rs"))
        .buffer(buffer, move |records| {
            recorder.append(|recording| events::record(recording, records, samples))
        })
        .trace(traced);
    let mut carrying_ids = Domains::empty();
    if collection.api_arguments {
        builder = builder.with_arguments();
        carrying_ids |= Domains::HIP_RUNTIME;
    }
    carrying_ids.set(Domains::DISPATCH, collection.kernel_rename);
    if !carrying_ids.is_empty() {
        builder = builder.external_ids(carrying_ids, |request| {
            Some(match request.operation().domain() {
                Domain::HipRuntime => streams::external_id(),
                _ => regions::innermost_id(),
            })
        });
    }
    builder = counting::add(builder, collection, recorder)?;
    builder = thread_trace::add(builder, collection, recorder)?;
    if let Some(sampling) = &collection.sampling {
        for gpu in agents::gpus().filter(|gpu| sampling.gpus.contains(&gpu.index())) {
            builder = builder.sample_pcs(gpu, sampling.settings());
        }
    }
    let schedule = Schedule::new(builder.build()?.keep(), collection, recorder);
    let session = SESSION.get_or_init(|| Session { collection, recorder, schedule });

    session.watch(profiler)?;
    session.schedule.apply();
    Ok(())
}

pub(crate) fn finish() {
    if let Some(session) = SESSION.get() {
        session.schedule.end();
        session.recorder.close();
    }
}

fn domains(trace: Trace) -> Domains {
    match trace {
        Trace::HipRuntime => Domains::HIP_RUNTIME,
        Trace::HipCompiler => Domains::HIP_COMPILER,
        Trace::HsaCore => Domains::HSA_CORE,
        Trace::HsaAmd => Domains::HSA_AMD,
        Trace::HsaImage => Domains::HSA_IMAGE,
        Trace::HsaFinalizer => Domains::HSA_FINALIZER,
        Trace::Marker => Domains::MARKER_RANGE | Domains::MARKER_CONTROL | Domains::MARKER_NAME,
        Trace::Kernel => Domains::DISPATCH,
        Trace::MemoryCopy => Domains::MEMORY_COPY,
        Trace::MemoryAllocation => Domains::ALLOCATION,
        Trace::ScratchMemory => Domains::SCRATCH,
    }
}

impl Session {
    /// What records refer to is needed even if it happens while collection is paused.
    fn watch(&'static self, profiler: &Profiler) -> Result<()> {
        let Collection { traces, kernel_rename, api_arguments, .. } = self.collection;
        let stream_use = api_arguments.then_some("HIP_STREAM_SET");
        // A forked child's first marker is the only sign that it needs a timer.
        let markers = (traces.contains(&Trace::Marker) || *kernel_rename).then_some(MARKER_BEGINS);
        let marker_ends = kernel_rename.then_some("roctxRangePop");
        let watcher = (profiler.context().name("rocprof-rs (definitions)"))
            .callback(|event| self.observe(event))
            .trace(Domains::CODE_OBJECT | Domains::MARKER_CONTROL | Domains::MARKER_NAME)
            .trace_only(Domain::Marker, markers.into_iter().flatten().chain(marker_ends))
            .trace_only(Domain::HipStream, STREAM_CHANGES.into_iter().chain(stream_use))
            // HIP announces itself as soon as it is loaded, even in a process that never uses a GPU.
            .trace_only(Domain::RuntimeInit, [HSA_STARTS, "RUNTIME_INITIALIZATION_MARKER"]);
        Ok(watcher.build()?.keep().start()?)
    }

    fn observe(&'static self, event: &Event<'_>) {
        let Self { collection, recorder, schedule } = self;
        match event.record() {
            Some(Record::RuntimeInit(runtime)) => {
                // Until HSA starts, the program may still change which GPUs it sees.
                let agents = if runtime.operation().name() == HSA_STARTS {
                    agents::describe()
                } else {
                    Vec::new()
                };
                recorder.append(|recording| {
                    agents.iter().for_each(|agent| recording.writer.push(agent))
                });
                schedule.keep_time();
            }
            Some(Record::CodeObject(change)) if change.is_load() => {
                recorder.append(|recording| {
                    code::describe(recording, &change.code_object(), collection)
                });
            }
            Some(Record::Stream(stream)) => streams::observe(stream, event.phase()),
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
            (b"roctxRangePushA", Phase::Enter) => regions::push(text().to_bytes()),
            (b"roctxRangePop", Phase::Enter) => regions::pop(),
            (b"roctxProfilerPause", Phase::Enter) => self.schedule.set_wanted(false),
            (b"roctxProfilerResume", Phase::Exit) => self.schedule.set_wanted(true),
            (b"roctxNameOsThread", Phase::Enter) => label(LabelTarget::Thread, event.thread_id()),
            (b"roctxNameHipStream", Phase::Enter) => {
                let stream = event.call().and_then(|call| Some(call.arguments().nth(1)?.value()));
                if let Some(Value::Address(handle)) = stream
                    && let Some(id) = streams::id_of(handle)
                {
                    label(LabelTarget::Stream, id);
                }
            }
            _ => {}
        }
    }
}
