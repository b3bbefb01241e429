//! A recording that a client has asked for, of a process that was running.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::sync::Mutex;

use rocprof_core::internal::host;
use rocprof_core::internal::service::runtime;
use rocprof_core::{Profiler, code_objects};
use rocprof_os::descriptor::Descriptor;
use rocprof_os::fork::PerProcess;
use rocprof_os::{leak, lock};
use rocprof_recording::{Notice, Process};
use rocprof_remote::Client;
use rocprof_request::Collection;

use crate::journal::Journal;
use crate::recorder::ATTACHED;
use crate::recording::Recording;
use crate::session::{self, Session};
use crate::{Result, agents, code, events};

#[derive(Default)]
struct State {
    current: Option<Attachment>,
    /// Sessions that only trace are used again, which keeps memory flat. Each is under its request as JSON.
    known: Vec<(String, &'static Session)>,
}

struct Attachment {
    client: Client,
    session: &'static Session,
    /// The recording's paths lead through it.
    _folder: Descriptor,
}

static STATE: PerProcess<Mutex<State>> = PerProcess::new();

pub(crate) fn client() -> Option<Client> {
    lock(STATE.get()).current.as_ref().map(|attachment| attachment.client)
}

fn has_services(collection: &Collection) -> bool {
    collection.adds_packets() || collection.sampling.is_some()
}

impl State {
    fn session(&mut self, profiler: &Profiler, collection: Collection) -> Result<&'static Session> {
        let text = serde_json::to_string(&collection)?;
        if let Some((_, session)) = self.known.iter().find(|(known, _)| *known == text) {
            return Ok(session);
        }
        let session = Session::new(profiler, leak(collection), &ATTACHED, None)?;
        self.known.extend((!has_services(session.collection)).then_some((text, session)));
        Ok(session)
    }
}

/// Returns the journal, if the client can have it.
pub(crate) fn attach(
    client: Client,
    collection: Collection,
    [file, folder]: [File; 2],
    name: &OsStr,
    rank: Option<(u32, u32)>,
) -> Result<Option<File>> {
    let profiler = rocprof_capi::internal::join()?;
    if collection.adds_packets()
        && runtime().is_some()
        && !host::queues().iter().any(|it| it.is_proxy)
    {
        return Err(
            "counters and thread traces need queues that were made for them. Start it under \
                    `rocprof-rs --dormant` with those flags, or with ROCP_TOOL_ATTACH=1, \
                    ROCPROFILER_QUEUE_INTERPOSITION=0 and our librocprof_inject.so in LD_PRELOAD"
                .into(),
        );
    }
    let mut state = lock(STATE.get());
    if let Some(Attachment { client, .. }) = &state.current {
        return Err(format!(
            "process {} is attached to it already; wait for that to end",
            client.pid
        )
        .into());
    }
    // It may be a parent's, which was attached at the fork.
    session::of(&ATTACHED).inspect(|earlier| earlier.finish());
    let (folder, journal) = (Descriptor::new(folder)?, ATTACHED.journal_or(Journal::in_memory)?);
    let prefix =
        folder.path().join(Path::new(name).file_name().ok_or("the recording has no name")?);
    let (rank, ranks) = rank.unzip();
    let process = Process { rank, ..Process::current() };
    let recording =
        Recording::new(file, prefix, &process, ranks.unwrap_or(1), collection.keep_last, journal)?;
    let session = state.session(&profiler, collection)?;
    state.current = Some(Attachment { client, session, _folder: folder });
    drop(state);

    session.watch().inspect_err(|_| detach(client))?;
    ATTACHED.begin(recording);
    describe(&profiler, session.collection);
    session.schedule.begin();
    session.schedule.keep_time();
    // The process may have begun to exit, too late to find this recording.
    if host::is_finalizing() {
        detach(client);
    }
    Ok(journal.share())
}

/// Writes down what the process has come to have so far.
fn describe(profiler: &Profiler, collection: &Collection) {
    let (traced, agents, objects) = (collection.domains(), agents::describe(), code_objects());
    ATTACHED.append(|recording| {
        events::name_operations(recording, traced);
        agents.iter().for_each(|agent| recording.writer.push(agent));
        objects.iter().for_each(|object| code::describe(recording, object, collection));
        let missing = Vec::from_iter(
            traced.difference(profiler.domains()).domains().map(|it| format!("{it:?}")),
        );
        if let (Some(owner), [_, ..]) = (profiler.owner(), &missing[..]) {
            let message =
                format!("Not traced, as {owner} owns the runtimes: {}.", missing.join(", "));
            recording.writer.push(&Notice { message });
        }
    });
}

/// Completes the recording, if it is that client's.
pub(crate) fn detach(client: Client) {
    let mut state = lock(STATE.get());
    let Some(Attachment { session, _folder, .. }) = state.current.take_if(|it| it.client == client)
    else {
        return;
    };
    drop(state);
    session.schedule.halt();
    if !host::is_finalizing() {
        session.await_work();
    }
    session.finish();
    if has_services(session.collection) {
        session.release();
    }
    // So that the timer ends.
    ATTACHED.call_for_copying();
}
