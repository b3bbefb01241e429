//! What each GPU and thread is doing just now.

use std::collections::HashMap;
use std::time::Duration;

use rocprof_core::internal::host;
use rocprof_core::{AgentId, Domain, code_objects};
use rocprof_recording::Unfinished;
use rocprof_request::{Open, Queue, Recorder, Status};
use rocprof_schema::kind::Kind;

use crate::attachment;
use crate::recorder::ATTACHED;
use crate::session::Session;

fn gpu_name(id: AgentId) -> String {
    id.agent().map_or_else(String::new, ToString::to_string)
}

fn queue_name(gpu: AgentId, queue: u64) -> String {
    format!("{}, queue {queue}", gpu_name(gpu))
}

fn thread_name(thread: u32) -> String {
    let name = std::fs::read(format!("/proc/self/task/{thread}/comm"));
    let name = name
        .map_or("ended".into(), |name| String::from_utf8_lossy(name.trim_ascii_end()).into_owned());
    format!("thread {thread} ({name})")
}

fn kernel_name(id: u64) -> String {
    let mut kernels = code_objects().into_iter().flat_map(|object| object.kernels());
    kernels
        .find(|kernel| kernel.id() == id)
        .map_or("a kernel with no name", |kernel| kernel.name())
        .into()
}

fn operation_name(open: &Unfinished) -> String {
    let name = Kind::of_records(open.kind.into())
        .and_then(|kind| kind.operation_name(open.operation.into()));
    name.unwrap_or_default().to_string_lossy().into()
}

pub(crate) fn gather(sessions: impl Iterator<Item = &'static Session>) -> Status {
    let (mut status, mut sessions) = (Status::default(), Vec::from_iter(sessions));
    for Session { recorder, schedule, collection, .. } in &sessions {
        status.recorders.push(Recorder {
            client: attachment::client()
                .filter(|_| std::ptr::eq(*recorder, &ATTACHED))
                .map(|it| it.pid),
            is_collecting: schedule.is_collecting(),
            keep_last: collection.keep_last,
        });
    }
    status.queues.extend(host::queues().iter().map(|queue| Queue {
        place: queue_name(queue.agent.id(), queue.id),
        waiting: queue.waiting,
        latest: queue.latest.map(|kernel| kernel.name().into()),
    }));

    // Nothing is flushed: a process that hangs may hang that too.
    sessions.sort_by_key(|session| !session.schedule.is_collecting());
    let journal = sessions.first().and_then(|session| session.recorder.existing_journal());
    let mut all = journal.map(|journal| journal.open_operations()).unwrap_or_default();
    all.sort_by_key(|(open, _)| open.start);
    let (now, mut positions) = (rocprof_core::timestamp(), HashMap::new());
    for (open, [agent, queue]) in all {
        let (is, gpu) = (
            |domain: Domain| u32::from(open.kind) == domain.buffer_kind(),
            AgentId::from_raw(agent),
        );
        let age = Duration::from_nanos(now.saturating_sub(open.start));
        let entry = |place, name| Open { place, name, thread: open.thread, age, behind: 0 };
        let next = status.work.len();
        if !is(Domain::Dispatch) && !is(Domain::MemoryCopy) {
            let name = if open.text.is_empty() { operation_name(&open) } else { open.text.clone() };
            status.calls.push(entry(thread_name(open.thread), name));
        } else if let Some(first) = status
            .work
            .get_mut(*positions.entry((open.kind, open.operation, agent, queue)).or_insert(next))
        {
            first.behind += 1;
        } else if is(Domain::Dispatch) {
            status.work.push(entry(queue_name(gpu, queue), kernel_name(open.subject)));
        } else {
            status.work.push(entry(
                gpu_name(gpu),
                format!("{} of {} bytes", operation_name(&open), open.subject),
            ));
        }
    }
    status
}
