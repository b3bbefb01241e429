//! Turns the launcher's request into contexts, and ends them at exit.

use std::sync::OnceLock;
use std::time::Duration;

use rocprof_core::internal::host::stream_id;
use rocprof_core::internal::service::{Configure, contain};
use rocprof_core::{
    Buffer, Domain, Domains, Event, Phase, Profiler, Record, RuntimeName, StreamOperation, Value,
};
use rocprof_os::leak;
use rocprof_os::shield::Shield;
use rocprof_pcs::SamplePcs;
use rocprof_recording::{Label, LabelTarget};
use rocprof_request::{Collection, Process, Request, TRACES};

use crate::recorder::Recorder;
use crate::schedule::Schedule;
use crate::{
    Result, agents, code, counting, events, regions, selection, streams, thread_trace, tracer,
};

/// For PC samples. It is large enough that they seldom wait for the disk, and takes memory only as needed.
const BUFFER_BYTES: usize = 8 << 20;
const WATERMARK: usize = 512 << 10;
/// A killed process loses the samples of this long.
const SAMPLE_DELAY: Duration = Duration::from_millis(20);

const MARKER_BEGINS: [&str; 3] = ["roctxMarkA", "roctxRangePushA", "roctxRangeStartA"];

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
    if !collection.includes(&Process::new(&destination)) {
        return Ok(());
    }
    let collection: &Collection = leak(collection);
    let chosen =
        TRACES.iter().filter(|trace| collection.traces.iter().any(|name| name == trace.name));
    let traced = Domains::from_iter(chosen.map(|trace| trace.domains));
    let recorder = leak(Recorder::new(destination, move |it| events::name_operations(it, traced)));

    let mut buffer = Buffer::lossless(BUFFER_BYTES).watermark(WATERMARK);
    if collection.sampling.is_some() {
        buffer = buffer.deliver_every(SAMPLE_DELAY);
    }
    let mut builder = (profiler.context().name("rocprof-rs"))
        .buffer(buffer, |records| {
            recorder.append(|recording| events::record_samples(recording, records))
        })
        .configure(|spec| {
            spec.on_loss(|loss| _ = SESSION.get().map(|it| tracer::note_loss(it.recorder, loss)));
            let observe = move |event: &Event<'_>| {
                // A forked child's first marker is the only sign that it needs a timer.
                if event.operation().domain() == Domain::MarkerRange {
                    SESSION.get().inspect(|session| session.schedule.keep_time());
                }
                contain(|| tracer::observe(recorder, collection, event));
            };
            traced.domains().try_for_each(|domain| {
                let Some(plain) = events::plain_domain(domain, collection.api_arguments) else {
                    return spec.call_back(
                        domain,
                        &selection::operations(domain, collection),
                        observe,
                    );
                };
                let kind = domain.buffer_kind();
                spec.call_back(domain, &[], move |event| {
                    contain(|| tracer::observe_plain_call(recorder, plain, kind, event));
                })
            })
        });
    if collection.api_arguments {
        builder = builder.external_ids(Domains::HIP_RUNTIME, |_| Some(streams::external_id()));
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

    session.watch(profiler, traced)?;
    session.schedule.apply();
    Ok(())
}

pub(crate) fn has_started() -> bool {
    SESSION.get().is_some()
}

pub(crate) fn finish() {
    if let Some(session) = SESSION.get() {
        session.schedule.end();
        selection::explain_absence().for_each(|sentence| session.recorder.notice(sentence));
        session.recorder.close();
    }
}

impl Session {
    /// What records refer to is needed even if it happens while collection is paused.
    fn watch(&'static self, profiler: &Profiler, traced: Domains) -> Result<()> {
        let Collection { kernel_rename, api_arguments, .. } = self.collection;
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
        Ok(watcher.build()?.keep().start()?)
    }

    fn observe(&'static self, event: &Event<'_>) {
        let (Self { collection, recorder, schedule }, _shield) = (self, Shield::raise());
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
            (b"roctxRangePushA", Phase::Enter) => regions::push(text().to_bytes()),
            (b"roctxRangePop", Phase::Enter) => regions::pop(),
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
