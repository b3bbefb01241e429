//! The code that is loaded now, and which contexts have been told of it.

mod inspect;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::sync::{Mutex, RwLock};

use hsa_sys::hsa_executable_t;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::{lock, warn_once};
use rocprof_schema::{CodeObjectOperation, Domain, Operation};

use super::{HsaThread, completion};
use crate::code::{CodeObject, Kernel};
use crate::engine::context::{ContextId, Listener, listeners};
use crate::engine::event::Phase;
use crate::engine::scope::{Attendee, Origin, Scope};
use crate::engine::{source, thread};
use crate::record::code::Telling;
use crate::record::{CodeObjectRecord, KernelRecord};
use crate::runtime::Runtime;
use crate::service;
use crate::sources::hsa::AddressMap;

/// Listeners to any operation of the domain are filed under its first.
const ANY: Operation = Operation::new(Domain::CodeObject, 0);

struct Loaded {
    object: CodeObject,
    /// For each context that was told: one attendee for the object, then one for each kernel.
    told: HashMap<ContextId, Vec<Attendee>>,
}

#[derive(Default)]
struct Code {
    /// By id, so oldest first.
    objects: BTreeMap<u64, Loaded>,
    by_executable: AddressMap<Vec<u64>>,
    /// By the address of their descriptor.
    kernels: AddressMap<Kernel>,
}

static CODE: PerProcess<Mutex<Code>> = PerProcess::new();
/// Written while the code of a running program is looked at.
static SURVEY: PerProcess<RwLock<()>> = PerProcess::new();
/// Rises whenever an address stops standing for a kernel.
static UNLOADS: AtomicU64 = AtomicU64::new(0);

/// The kernels that one thread has launched, which it finds again without a lock.
pub(super) struct KnownKernels {
    unloads: Cell<u64>,
    /// By a hash of their address: the last to be launched.
    recent: [Cell<(u64, Option<Kernel>)>; RECENT],
    by_address: RefCell<AddressMap<Kernel>>,
}

const RECENT: usize = 128;

impl Default for KnownKernels {
    fn default() -> Self {
        let (unloads, by_address) = Default::default();
        Self { unloads, recent: [const { Cell::new((0, None)) }; _], by_address }
    }
}

impl KnownKernels {
    #[inline(always)]
    pub(super) fn find(&self, address: u64) -> Option<Kernel> {
        // Descriptors have 64 bytes, and those of one code object lie side by side.
        let place = &self.recent[(address >> 6 ^ address >> 13) as usize % RECENT];
        if place.get().0 != address || self.unloads.get() != UNLOADS.load(Acquire) {
            self.refill(place, address);
        }
        place.get().1
    }

    #[cold]
    fn refill(&self, place: &Cell<(u64, Option<Kernel>)>, address: u64) {
        let is_current = self.unloads.get() == UNLOADS.load(Acquire);
        let known = is_current.then(|| self.by_address.borrow().get(&address).copied());
        let kernel = known.flatten().or_else(|| self.look_up(address));
        place.set((kernel.map_or(0, |_| address), kernel));
    }

    fn look_up(&self, address: u64) -> Option<Kernel> {
        let (code, unloads) = (lock(CODE.get()), UNLOADS.load(Acquire));
        if self.unloads.replace(unloads) != unloads {
            self.by_address.take();
            self.recent.iter().for_each(|place| _ = place.take());
        }
        let kernel = code.kernels.get(&address).copied();
        kernel.inspect(|kernel| _ = self.by_address.borrow_mut().insert(address, *kernel))
    }
}

/// The code objects that are loaded now, oldest first.
pub fn code_objects() -> Vec<CodeObject> {
    lock(CODE.get()).objects.values().map(|loaded| loaded.object).collect()
}

/// The kernel whose descriptor is at `address`.
#[inline(always)]
pub(crate) fn find(thread: &thread::Thread, address: u64) -> Option<Kernel> {
    thread.state::<HsaThread>().kernels.find(address)
}

/// The same for a kernel that is being launched, and whose loading was under way when we came.
#[cold]
pub(super) fn load_at(runtime: &Runtime, address: u64) -> Kernel {
    let _shield = Shield::raise();
    inspect::executable_at(runtime, address).inspect(|executable| load(runtime, *executable));
    find(thread::current(), address).unwrap_or_else(|| {
        warn_once!("a kernel was launched from code that the runtime's loader does not know; it has no name");
        Kernel::unseen()
    })
}

pub(super) fn load(runtime: &Runtime, executable: hsa_executable_t) {
    let drafts = inspect::code_objects(runtime, executable);
    match drafts.and_then(|drafts| inspect::complete(runtime, drafts)) {
        Ok(objects) => publish(&keep(executable.handle, objects)),
        Err(error) => {
            warn_once!("a code object could not be read ({error}); its kernels have no names")
        }
    }
}

/// Takes on the code that was loaded before we came.
pub(super) fn load_existing(runtime: &Runtime) {
    let surveying = SURVEY.get().write();
    // One that cannot be read is being destroyed, or is tried again at its first launch.
    let kept =
        inspect::frozen_executables(runtime).into_iter().filter_map(|(executable, drafts)| {
            Some(keep(executable.handle, inspect::complete(runtime, drafts).ok()?))
        });
    let objects: Vec<_> = kept.flatten().collect();
    drop(surveying);
    publish(&objects);
}

/// To be held while an executable is destroyed.
pub(super) fn hold_off_surveys() -> impl Sized {
    SURVEY.get().read()
}

/// Notes the objects of one executable, and returns them unless it is known already.
pub(crate) fn keep(executable: u64, objects: Vec<CodeObject>) -> Vec<CodeObject> {
    thread::occupy(|| {
        let mut code = lock(CODE.get());
        if code.by_executable.contains_key(&executable) {
            return Vec::new();
        }
        for &object in &objects {
            code.kernels
                .extend(object.kernels().map(|kernel| (kernel.descriptor_address(), kernel)));
            code.by_executable.entry(executable).or_default().push(object.id());
            code.objects.insert(object.id(), Loaded { object, told: HashMap::new() });
        }
        objects
    })
}

/// Tells services and contexts of objects that have just been kept.
pub(crate) fn publish(objects: &[CodeObject]) {
    for object in objects {
        service::all().for_each(|plug| plug.service.code_object_loaded(object));
    }
    thread::occupy(|| announce_these(objects));
}

pub(crate) fn forget_context(context: ContextId) {
    lock(CODE.get()).objects.values_mut().for_each(|loaded| _ = loaded.told.remove(&context));
}

/// Tells each listening context of the code that it has not heard of.
pub(crate) fn announce() {
    announce_these(&code_objects());
}

fn announce_these(objects: &[CodeObject]) {
    for listener in listeners(ANY).map_or(&[][..], |listeners| listeners.each()) {
        let context = listener.context.id();
        let is_news = |object: &&CodeObject| {
            let mut code = lock(CODE.get());
            let loaded = code.objects.get_mut(&object.id());
            let untold = loaded.filter(|loaded| !loaded.told.contains_key(&context));
            untold.map(|loaded| loaded.told.insert(context, Vec::new())).is_some()
        };
        for &object in objects.iter().filter(is_news) {
            let attendees = tell_of_load(listener, object);
            let mut code = lock(CODE.get());
            match code.objects.get_mut(&object.id()) {
                Some(loaded) => _ = loaded.told.insert(context, attendees),
                None => {
                    drop(code);
                    tell(object, &attendees, false);
                }
            }
        }
    }
}

fn tell_of_load(listener: &'static Listener, object: CodeObject) -> Vec<Attendee> {
    let attendees: Vec<_> = (0..=object.kernels().len()).map(|_| Attendee::new(listener)).collect();
    tell(object, &attendees, true);
    attendees
}

/// A code object comes before its kernels, and goes after them.
fn tell(code_object: CodeObject, attendees: &[Attendee], is_load: bool) {
    let Some((for_object, for_kernels)) = attendees.split_first() else { return };
    let (thread, phase) = (thread::current(), if is_load { Phase::Enter } else { Phase::Exit });
    let telling = Telling { is_load, thread_id: thread.id.get(), timestamp: thread.clock.now() };
    let scope = |operation: CodeObjectOperation, attendee| {
        let origin = Origin { operation: operation.into(), thread_id: telling.thread_id };
        Scope { thread, origin, attendees: std::slice::from_ref(attendee) }
    };
    let tell_of_object = || {
        scope(CodeObjectOperation::Object, for_object)
            .tell(phase, CodeObjectRecord { code_object, telling });
    };
    is_load.then(tell_of_object);
    for (kernel, attendee) in code_object.kernels().zip(for_kernels) {
        let (scope, record) =
            (scope(CodeObjectOperation::Kernel, attendee), KernelRecord { kernel, telling });
        scope.tell(phase, record);
        source::all()
            .filter(|_| is_load)
            .for_each(|source| source.kernel_announced(&scope, &record));
    }
    (!is_load).then(tell_of_object);
}

/// Forgets one executable's code, or with `None` all code. The runtime still holds it.
pub(crate) fn unload(executable: Option<u64>) {
    let mut code = lock(CODE.get());
    let mut ids: Vec<u64> = match executable {
        Some(executable) => code.by_executable.remove(&executable).unwrap_or_default(),
        None => code.by_executable.drain().flat_map(|(_, ids)| ids).collect(),
    };
    drop(code);
    if ids.is_empty() {
        return;
    }
    ids.sort_unstable();
    // Tools look a kernel up when its record arrives, so the records must come first.
    let _ = completion::sweep();
    let mut code = lock(CODE.get());
    let going: Vec<_> = ids.iter().filter_map(|id| code.objects.remove(id)).collect();
    for kernel in going.iter().flat_map(|loaded| loaded.object.kernels()) {
        code.kernels.remove(&kernel.descriptor_address());
    }
    UNLOADS.fetch_add(1, Release);
    drop(code);
    for Loaded { object, told } in going.into_iter().rev() {
        service::all().for_each(|plug| plug.service.code_object_unloading(&object));
        for attendees in told.values() {
            if attendees.first().is_some_and(|attendee| attendee.listener.context.is_active()) {
                thread::occupy(|| tell(object, attendees, false));
            }
        }
    }
}
