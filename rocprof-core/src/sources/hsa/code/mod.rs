//! The code that is loaded now, and which contexts have been told of it.

mod inspect;

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use arc_swap::ArcSwap;
use hsa_sys::hsa_executable_t;
use rocprof_os::fork::PerProcess;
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
use crate::sources::hsa::{AddressMap, SharedMap};

/// Listeners to any operation of the domain are filed under its first.
const ANY: Operation = Operation::new(Domain::CodeObject, 0);

struct Loaded {
    executable: hsa_executable_t,
    object: CodeObject,
    /// For each context that was told: one attendee for the object, then one for each kernel.
    told: HashMap<ContextId, Vec<Attendee>>,
}

static LOADED: PerProcess<Mutex<Vec<Loaded>>> = PerProcess::new();
static KERNELS: SharedMap<Kernel> = LazyLock::new(ArcSwap::default);

/// The code objects that are loaded now, oldest first.
pub fn code_objects() -> Vec<CodeObject> {
    lock(LOADED.get()).iter().map(|loaded| loaded.object).collect()
}

/// The kernel whose descriptor is at `address`.
#[inline(always)]
pub(crate) fn kernel_at(thread: &thread::Thread, address: u64) -> Kernel {
    thread.state::<HsaThread>().kernels.with(&KERNELS, address, |kernel| *kernel).unwrap_or_else(|| {
        warn_once!("a kernel was launched from code that the runtime's loader does not know; it has no name");
        Kernel::unseen()
    })
}

pub(crate) fn is_kernel(thread: &thread::Thread, address: u64) -> bool {
    thread.state::<HsaThread>().kernels.with(&KERNELS, address, |_| ()).is_some()
}

/// Call with the registry locked, which orders the changes.
fn change_kernels(change: impl FnOnce(&mut AddressMap<Kernel>)) {
    let mut kernels = AddressMap::clone(&KERNELS.load());
    change(&mut kernels);
    KERNELS.store(Arc::new(kernels));
}

pub(crate) fn load(runtime: &Runtime, executable: hsa_executable_t) {
    let objects = match inspect::code_objects(runtime, executable) {
        Ok(objects) => objects,
        Err(error) => {
            return warn_once!(
                "a code object could not be read ({error}); its kernels have no names"
            );
        }
    };
    let mut loaded = lock(LOADED.get());
    let kernels = objects.iter().flat_map(|object| object.kernels());
    change_kernels(|all| all.extend(kernels.map(|kernel| (kernel.descriptor_address(), kernel))));
    loaded.extend(objects.iter().map(|&object| Loaded {
        executable,
        object,
        told: HashMap::new(),
    }));
    drop(loaded);
    for object in &objects {
        service::all().for_each(|plug| plug.service.code_object_loaded(object));
    }
    announce_where(|loaded| loaded.executable == executable);
}

pub(crate) fn forget_context(context: ContextId) {
    lock(LOADED.get()).iter_mut().for_each(|loaded| _ = loaded.told.remove(&context));
}

/// Tells each listening context of the code that it has not heard of.
pub(crate) fn announce() {
    announce_where(|_| true);
}

fn announce_where(wanted: impl Fn(&Loaded) -> bool) {
    for listener in listeners(ANY).map_or(&[][..], |listeners| listeners.each()) {
        let context = listener.context.id();
        let mut news = Vec::new();
        for loaded in lock(LOADED.get()).iter_mut().filter(|loaded| wanted(loaded)) {
            loaded.told.entry(context).or_insert_with(|| {
                news.push(loaded.object);
                Vec::new()
            });
        }
        for object in news {
            let attendees = tell_of_load(listener, object);
            let mut all = lock(LOADED.get());
            match all.iter_mut().rfind(|loaded| loaded.object.id() == object.id()) {
                Some(loaded) => _ = loaded.told.insert(context, attendees),
                None => {
                    drop(all);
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
pub(crate) fn unload(executable: Option<hsa_executable_t>) {
    let is_going =
        |loaded: &Loaded| executable.is_none_or(|executable| executable == loaded.executable);
    if !lock(LOADED.get()).iter().any(is_going) {
        return;
    }
    // Tools look a kernel up when its record arrives, so the records must come first.
    let _ = completion::sweep();
    let mut loaded = lock(LOADED.get());
    let going: Vec<_> = loaded.extract_if(.., |loaded| is_going(loaded)).collect();
    let kernels = going.iter().flat_map(|loaded| loaded.object.kernels());
    change_kernels(|all| kernels.for_each(|kernel| _ = all.remove(&kernel.descriptor_address())));
    drop(loaded);
    for Loaded { object, told, .. } in going.into_iter().rev() {
        service::all().for_each(|plug| plug.service.code_object_unloading(&object));
        for attendees in told.values() {
            if attendees.first().is_some_and(|attendee| attendee.listener.context.is_active()) {
                tell(object, attendees, false);
            }
        }
    }
}
