//! `--att`: saves each traced dispatch's streams beside the recording, to be decoded afterwards.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_att::collect::{Trace, TraceThreads};
use rocprof_core::Kernel;
use rocprof_recording::{Notice, ThreadTrace};
use rocprof_request::Collection;

use crate::recorder::Recorder;
use crate::recording::Recording;
use crate::selection::Selection;
use crate::{Builder, Result, agents};

pub(crate) fn add(
    mut builder: Builder,
    collection: &Collection,
    recorder: &'static Recorder,
    selections: &mut Vec<&'static Selection>,
) -> Result<Builder> {
    let Some(request) = &collection.thread_trace else { return Ok(builder) };
    // A trace takes megabytes, so unless asked otherwise each kernel is traced once.
    let selection = Selection::new("thread-traced", &collection.kernels, "1".parse().ok())?;
    selections.push(selection);
    for gpu in agents::gpus().filter(|gpu| request.gpus.contains(&gpu.index())) {
        let (following, left) = (request.following, AtomicU64::new(0));
        let is_traced = move |kernel: &Kernel| {
            let is_chosen = selection.admits(kernel);
            let next = |left: u64| if is_chosen { Some(following) } else { left.checked_sub(1) };
            left.fetch_update(Relaxed, Relaxed, next).is_ok()
        };
        builder = builder.trace_dispatches(
            gpu,
            request.settings(gpu, collection.definitions.as_deref())?,
            move |dispatch| {
                is_traced(&dispatch.kernel()).then_some(0).inspect(|_| selection.expect_result())
            },
            move |trace| {
                recorder.append(|recording| save(recording, &trace));
                selection.note_result();
            },
        );
    }
    Ok(builder)
}

fn save(recording: &mut Recording, trace: &Trace) {
    let dispatch = trace.dispatch.as_ref().map_or(0, |record| record.info().dispatch_id());
    let agent = trace.agent.id().get();
    for engine in &trace.engines {
        let suffix = format!("_{agent}_shader_engine_{}_{dispatch}.att", engine.index);
        match recording.save_beside(&suffix, &engine.bytes) {
            Ok(path) => recording.writer.push(&ThreadTrace {
                agent,
                dispatch,
                shader_engine: engine.index,
                path,
            }),
            Err(error) => {
                recording.lose(1, "thread traces", format_args!("they could not be saved: {error}"))
            }
        }
    }
    if trace.buffer_full {
        let message = format!(
            "The thread trace of dispatch {dispatch} filled its buffer and is incomplete; raise --att-buffer-size."
        );
        recording.writer.push(&Notice { message });
    }
}
