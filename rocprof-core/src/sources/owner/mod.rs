//! Another library that owns the runtimes, and of which this core is a guest.
//!
//! The C interface takes contexts only while a tool starts, and Rust builds them at any time. So we
//! are one tool, with a context for each domain. Its callbacks feed the engine as a runtime's hooks would.

mod abi;
mod calls;
mod code;
mod work;

use std::cell::Cell;
use std::ffi::{c_char, c_int, c_void};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, OnceLock, TryLockError};
use std::time::Duration;

use abi::{Client, Functions, Handle, Notice, Tool};
use rocprof_os::fork::PerProcess;
use rocprof_os::library::{Library, object_at};
use rocprof_os::shield::Shield;
use rocprof_os::{local, lock};
use rocprof_schema::{Domain, Domains, Error, Result, RuntimeName};

use super::{hip, hsa, roctx};
use crate::agent::AgentId;
use crate::engine::context::ContextId;
use crate::engine::event::Phase;
use crate::engine::exit;
use crate::engine::fault::contain;
use crate::engine::scope::Scope;
use crate::engine::source::{self, Offer, Source};
use crate::engine::thread;
use crate::record::KernelRecord;
use crate::record::call::RuntimeInitData;

/// What the owner is asked for while somebody listens, besides all calls.
const WORK: Domains = Domains::DISPATCH
    .union(Domains::MEMORY_COPY)
    .union(Domains::ALLOCATION)
    .union(Domains::SCRATCH)
    .union(Domains::HIP_STREAM);
/// How long running kernels and copies get at exit.
const PATIENCE: Duration = Duration::from_secs(2);
/// AMD's flush does not wait for the completion of work that has finished.
const GRACE: Duration = Duration::from_millis(50);

/// A library that serves the C interface.
pub(crate) struct Candidate {
    pub(crate) path: String,
    library: Library,
}

struct Link {
    path: String,
    functions: Functions,
    /// Whether its flush waits for all work that has finished.
    is_ours: bool,
    tool: OnceLock<Registered>,
}

/// What we hold as its tool.
struct Registered {
    agents: Vec<(AgentId, AgentId)>,
    /// It tells of code and of runtimes, and is never stopped.
    definitions: Handle,
    contexts: Vec<(Domain, Handle)>,
    buffers: Vec<Handle>,
}

static LINK: OnceLock<Link> = OnceLock::new();
static HEARD: AtomicU64 = AtomicU64::new(0);
/// The domains whose contexts have been started.
static STARTED: PerProcess<Mutex<Domains>> = PerProcess::new();
static HAS_RUNTIME: AtomicBool = AtomicBool::new(false);
static IS_OVER: AtomicBool = AtomicBool::new(false);

#[derive(Default)]
struct GuestThread {
    calls: calls::Open,
    /// How many of the owner's callbacks it is in.
    depth: Cell<u32>,
}

rocprof_os::thread_state!(GuestThread);

impl Candidate {
    /// The library that would be handed the tables, unless it is the one that holds this code.
    pub(crate) fn find() -> Option<Self> {
        let ours = object_at(Self::find as *const c_void).map(|(_, base)| base);
        let scopes = [Some(Library::program()), Library::loaded("librocprofiler-sdk.so.1")];
        let entry =
            scopes.into_iter().flatten().find_map(|it| it.symbol(c"rocprofiler_set_api_table"));
        let (path, _) = object_at(entry?.as_ptr()).filter(|(_, base)| Some(*base) != ours)?;
        let library = Library::loaded(&path).unwrap_or(Library::program());
        Some(Self { path: path.display().to_string(), library })
    }

    fn is_ours(&self) -> bool {
        self.library.symbol(c"rocprof_rs_headers").is_some()
    }

    /// Whether it is AMD's, and has let the runtime start without it. It can no longer see any kernel.
    pub(crate) fn has_stood_by(&self) -> bool {
        let is_idle =
            !self.is_ours() && Functions::of(self.library).is_some_and(|it| !it.has_tools());
        is_idle && hsa::missed_the_runtime()
    }

    /// Registers this core as one of its tools.
    pub(crate) fn join(self) -> Result<()> {
        let (is_ours, Self { path, library }) = (self.is_ours(), self);
        let refusal = Error::AlreadyOwned { owner: path.clone() };
        let Some(functions) = Functions::of(library) else { return Err(refusal) };
        let link = LINK.get_or_init(|| Link { path, functions, is_ours, tool: OnceLock::new() });
        // It holds pointers into this code for good.
        Library::pin(configure as *const c_void, libc::RTLD_NODELETE);
        source::install(&[&Owner, &super::kfd::Driver]);
        rocprof_os::clock::select_source();
        link.functions.register(configure);
        link.functions.switch(link.tool.get().ok_or(refusal)?.definitions, true);
        contain(code::conclude);
        Ok(())
    }
}

extern "C" fn configure(_: u32, _: *const c_char, _: u32, client: &mut Client) -> &'static Tool {
    extern "C" fn initialize(_: *mut c_void, _: *mut c_void) -> c_int {
        contain(|| {
            LINK.get().and_then(|link| link.tool.set(Registered::new(&link.functions)?).ok())
        });
        0
    }
    extern "C" fn finalize(_: *mut c_void) {
        IS_OVER.store(true, SeqCst);
        exit::finalize_now();
    }
    static TOOL: Tool = Tool { size: size_of::<Tool>(), initialize, finalize, data: 0 };
    client.name = c"a Rust tool".as_ptr();
    &TOOL
}

impl Registered {
    fn new(functions: &Functions) -> Option<Self> {
        let definitions = functions.context()?;
        functions.call_back(definitions, Domain::CodeObject, &[], called);
        functions.call_back(definitions, Domain::RuntimeInit, &[], called);
        functions.call_back(
            definitions,
            Domain::HsaCore,
            &[code::concluding_call()?],
            code::concluded,
        );
        let (mut contexts, mut buffers) = (Vec::new(), Vec::new());
        let is_asked = |it: &Domain| it.has_call_records() || WORK.contains((*it).into());
        for domain in Domains::all().difference(Domains::MARKER_RANGE).domains().filter(is_asked) {
            let context = functions.context()?;
            if functions.call_back(context, domain, &[], called) {
                contexts.push((domain, context));
                buffers.extend(
                    work::loss_counter(domain).and_then(|it| functions.record(context, domain, it)),
                );
            }
        }
        Some(Self { agents: functions.agents(), definitions, contexts, buffers })
    }

    fn agent(&self, theirs: AgentId) -> AgentId {
        self.agents.iter().find(|pair| pair.0 == theirs).map_or(AgentId::NONE, |pair| pair.1)
    }
}

fn registered() -> Option<(&'static Link, &'static Registered)> {
    let link = LINK.get()?;
    Some((link, link.tool.get()?))
}

unsafe extern "C" fn called(notice: Notice, kept: &mut u64, _: *mut c_void) {
    let domain = Domain::ALL.iter().find(|domain| **domain as u32 == notice.kind);
    let operation = domain.and_then(|domain| domain.operation_at(notice.operation).ok());
    let (Some(operation), Some((_, tool))) = (operation, registered()) else { return };
    let phases = [Phase::Instant, Phase::Enter, Phase::Exit];
    let Some(&phase) = phases.get(notice.phase as usize) else { return };
    let depth = &local::current::<GuestThread>().depth;
    depth.update(|depth| depth + 1);
    // SAFETY: the payload is that of the operation, and the word is ours through all its phases.
    unsafe {
        match operation.domain() {
            Domain::Marker => calls::mark(operation, phase, &notice),
            Domain::HipStream => calls::stream(operation, phase, &notice, kept),
            Domain::CodeObject => _ = contain(|| code::change(tool, operation, phase, &notice)),
            Domain::RuntimeInit => {
                let RuntimeInitData { version, instance, .. } = notice.payload();
                let runtime = RuntimeName::of(operation);
                runtime.inspect(|runtime| source::announce(*runtime, version, instance));
                (runtime == Some(RuntimeName::Hsa)).then(note_runtime);
            }
            domain if domain.has_call_records() => calls::call(operation, phase, &notice, kept),
            _ => work::step(tool, operation, phase, &notice, kept),
        }
    }
    depth.update(|depth| depth - 1);
}

fn note_runtime() {
    if !HAS_RUNTIME.swap(true, SeqCst) {
        contain(source::look_for_runtimes);
    }
}

/// Whether the owner has told of a runtime that is up.
pub(super) fn has_runtime() -> bool {
    HAS_RUNTIME.load(SeqCst)
}

/// The owner's domains that are needed for what is heard.
fn needed() -> Domains {
    let mut needed = Domains::from_bits_retain(HEARD.load(SeqCst));
    needed.set(Domains::HIP_STREAM, needed.intersects(WORK));
    needed | if needed.contains(Domains::MARKER_RANGE) { Domains::MARKER } else { Domains::empty() }
}

/// Starts and stops the owner's contexts. A stop may wait for the owner's callbacks, and those for
/// ours, so neither kind waits here: whoever is at it already looks again before leaving.
fn follow_listeners() {
    let Some((link, tool)) = registered().filter(|_| !IS_OVER.load(SeqCst)) else { return };
    let is_called_back =
        thread::in_buffer_callback() || local::current::<GuestThread>().depth.get() > 0;
    let _shield = Shield::raise();
    loop {
        let mut started = match STARTED.get().try_lock() {
            Err(TryLockError::WouldBlock) if is_called_back => return,
            Ok(started) => started,
            Err(error) => {
                drop(error);
                lock(STARTED.get())
            }
        };
        // A range that is open must still be seen to close.
        let kept = if thread::in_buffer_callback() { *started } else { *started & Domains::MARKER };
        let seen = needed();
        for &(domain, context) in &tool.contexts {
            let on = (seen | kept).contains(domain.into());
            if on != started.contains(domain.into()) {
                thread::lend(|| link.functions.switch(context, on));
                started.set(domain.into(), on);
            }
        }
        drop(started);
        if needed() == seen {
            return;
        }
    }
}

/// Has the owner complete what has finished, and waits that long for the rest.
fn collect(patience: Duration) {
    let Some((link, tool)) = registered().filter(|_| !IS_OVER.load(SeqCst)) else { return };
    let (_shield, mut waited) = (Shield::raise(), Duration::ZERO);
    loop {
        thread::lend(|| tool.buffers.iter().for_each(|buffer| link.functions.flush(*buffer)));
        if work::is_idle() || waited >= patience {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
        waited += Duration::from_millis(1);
    }
}

struct Owner;

impl Source for Owner {
    unsafe fn accept(&self, _: &Offer<'_>) -> Option<Result<bool>> {
        None
    }

    fn owner(&self) -> Option<(&'static str, Domains)> {
        let (link, tool) = registered()?;
        let relayed = Domains::from_iter(tool.contexts.iter().map(|(domain, _)| (*domain).into()));
        let own = Domains::MARKER_RANGE | Domains::RETIREMENT | Domains::KFD;
        Some((&link.path, relayed | own | Domains::CODE_OBJECT | Domains::RUNTIME_INIT))
    }

    fn attached(&self) {
        roctx::table::attach_as_guest();
    }

    fn context_added(&self, _: Domains) {
        follow_listeners();
    }

    fn listeners_changed(&self, heard: Domains) {
        HEARD.store(heard.bits(), SeqCst);
    }

    fn switched(&self, domains: Domains, is_active: bool) {
        follow_listeners();
        if is_active && domains.contains(Domains::CODE_OBJECT) {
            hsa::code::announce();
        }
    }

    fn forget(&self, context: ContextId) {
        hsa::code::forget_context(context);
    }

    fn kernel_announced(&self, scope: &Scope<'_>, kernel: &KernelRecord) {
        hip::host_functions::announce(scope, kernel);
    }

    fn collect(&self) -> Result<()> {
        let may_wait = local::current::<GuestThread>().depth.get() == 0;
        if let Some((link, _)) = registered().filter(|_| !thread::in_buffer_callback()) {
            collect(if link.is_ours || !may_wait { Duration::ZERO } else { GRACE });
        }
        Ok(())
    }

    fn settle(&self) -> bool {
        collect(PATIENCE);
        work::is_idle()
    }

    fn finish(&self) {
        collect(PATIENCE);
        work::LOST.report_total();
    }
}
