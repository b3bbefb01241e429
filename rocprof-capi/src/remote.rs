//! Requests from outside the process: for C tools to be attached, and for `rocprof-rs`.
#![allow(unsafe_code)]

use std::ffi::{CStr, CString, c_char};
use std::os::fd::IntoRawFd;
use std::sync::Mutex;

use rocprof_core::internal::host;
use rocprof_core::{Error, Profiler};
use rocprof_os::fork::PerProcess;
use rocprof_os::intern;
use rocprof_os::library::{Library, RTLD_LOCAL};
use rocprof_os::process::out_of_the_way;
use rocprof_remote::{Client, ENTRY, Handler, Message, Verb};

use crate::abi::*;
use crate::boundary::{guard, guard_or, lock, required, warn};
use crate::exit;
use crate::register::set_variable;
use crate::tools::{self, attached, builtin};

/// AMD's variable, with which a process lets tools attach.
const OPT_IN: &str = "ROCP_TOOL_ATTACH";

/// The client that has attached C tools.
static ATTACHED_BY: PerProcess<Mutex<Option<Client>>> = PerProcess::new();

/// Listens if the process has asked for that. A forked child has to be told again.
pub(crate) fn listen_if_asked() {
    let is_off = |text: String| {
        ["", "0", "off", "false", "no", "n", "f"].contains(&&*text.trim().to_lowercase())
    };
    if !std::env::var(OPT_IN).map_or(true, is_off) {
        host::expect_later_contexts();
        listen().unwrap_or_else(|error| {
            warn(format_args!("{OPT_IN} has no effect, as no socket could be made: {error}"))
        });
    }
}

/// Has this library answer clients from now on.
pub fn listen() -> std::io::Result<()> {
    rocprof_remote::listen(&Server)
}

/// Calls the entry of another library of ours.
fn make_listen(library: Library) -> Result<(), String> {
    // SAFETY: that is the entry's type, and it returns null or a string.
    unsafe {
        let entry = library
            .required::<extern "C" fn() -> *const c_char>(ENTRY)
            .map_err(|it| it.to_string())?;
        entry()
            .as_ref()
            .map_or(Ok(()), |reason| Err(CStr::from_ptr(reason).to_string_lossy().into()))
    }
}

/// For whoever has loaded this library into a running process.
/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn rocprof_rs_listen() -> *const c_char {
    guard_or(c"an internal fault".as_ptr(), || {
        // Only the owner can serve C tools.
        let owner =
            || Library::loaded(host::other_owner().filter(|_| builtin::handler().is_none())?);
        let outcome = match exit::deferred(owner).flatten() {
            Some(library) if library.symbol(ENTRY).is_some() => make_listen(library),
            _ => listen().map_err(|error| format!("no socket could be made: {error}")),
        };
        outcome.err().map_or(std::ptr::null(), |it| {
            intern::keep_text(&CString::new(it).unwrap_or_default()).as_ptr()
        })
    })
}

/// The profiler, with the runtimes that are running: as their owner, or else as a guest.
pub fn join() -> Result<Profiler, Error> {
    if exit::has_begun() || host::is_finalizing() {
        return Err(Error::Finalized);
    }
    let Ok(profiler) = tools::claim() else {
        host::on_finalize(builtin::finish);
        return Profiler::attach();
    };
    host::pose_as_tool()?;
    host::catch_up().map(|()| *profiler)
}

fn load(mut request: Message) -> Result<(), String> {
    let file = request.files.pop().ok_or("no library came with the request")?;
    // It stays open, as the loader knows a library by its path.
    let path = format!("/proc/self/fd/{}", out_of_the_way(file).into_raw_fd());
    let library = Library::open(path, RTLD_LOCAL | libc::RTLD_NODELETE);
    make_listen(library.map_err(|error| format!("it could not load our library: {error}"))?)
}

fn attach_tools(client: Client, body: &[u8]) -> Result<(), String> {
    if let Some(other) = *lock(ATTACHED_BY.get()) {
        return Err(format!(
            "process {} has attached tools to it already; wait for that to end",
            other.pid
        ));
    }
    if tools::claim().is_err() {
        let owner = host::other_owner().unwrap_or_default();
        return Err(format!("{owner} owns its runtimes; attach with that library's own rocattach"));
    }
    let mut strings = body.split(|byte| *byte == 0);
    let list = strings.next().unwrap_or_default();
    // Tools take their settings from these.
    for (name, value) in strings.filter_map(|it| str::from_utf8(it).ok()?.split_once('=')) {
        set_variable(name, &CString::new(value).unwrap_or_default());
    }
    if exit::has_begun() || host::is_finalizing() {
        return Err(Error::Finalized.to_string());
    }
    // First, so that they are told of the runtimes and shown their tables.
    let tools = attached::load(list)?;
    join().map_err(|error| error.to_string())?;
    *lock(ATTACHED_BY.get()) = Some(client);
    tools.into_iter().for_each(attached::attach);
    Ok(())
}

fn detach_tools(client: Client) {
    let was_attached = lock(ATTACHED_BY.get()).take_if(|it| *it == client).is_some();
    if was_attached && !exit::has_begun() {
        attached::loaded().into_iter().for_each(attached::detach);
    }
}

struct Server;

impl Handler for Server {
    fn answer(&self, client: Client, request: Message) -> Message {
        let reply = |outcome: Result<(), String>| {
            outcome.map_or_else(Message::refusal, |()| Message::new(Verb::Done, []))
        };
        exit::deferred(|| match (request.verb, builtin::handler()) {
            (Verb::Record, Some(handler)) => handler.answer(client, request),
            (Verb::Load, _) => reply(load(request)),
            // A guest leaves them to its owner, if that listens.
            (Verb::AttachTools, Some(_)) if tools::claim().is_err() => {
                Message::new(Verb::NotMine, [])
            }
            (Verb::AttachTools, _) => reply(attach_tools(client, &request.body)),
            (Verb::DetachTools, _) => {
                detach_tools(client);
                reply(Ok(()))
            }
            _ => Message::new(Verb::NotMine, []),
        })
        .unwrap_or_else(|| reply(Err(Error::Finalized.to_string())))
    }

    fn leave(&self, client: Client) {
        guard_or((), || {
            exit::deferred(|| {
                detach_tools(client);
                builtin::handler().inspect(|handler| handler.leave(client));
            });
        });
    }
}

/// This and the next two are called by rocprofiler-register, for AMD's own way of attaching.
/// cbindgen:ignore
#[unsafe(no_mangle)]
unsafe extern "C" fn rocprofiler_load_attachment_tool(path: *const c_char) -> rocprofiler_status_t {
    guard(|| {
        tools::claim()?;
        // SAFETY: the caller's pointer is null or a string.
        let path = unsafe { CStr::from_ptr(required(path.as_ref())?) };
        attached::load(path.to_bytes()).map(drop).map_err(|reason| {
            warn(reason);
            ROCPROFILER_STATUS_ERROR
        })
    })
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_attach() -> rocprofiler_status_t {
    guard(|| {
        join().map_err(crate::boundary::status_of)?;
        attached::loaded().into_iter().for_each(attached::attach);
        Ok(())
    })
}

/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn rocprofiler_detach() -> rocprofiler_status_t {
    guard(|| {
        attached::loaded().into_iter().for_each(attached::detach);
        Ok(())
    })
}
