//! Remembers the host function that a program registers for each kernel, until that kernel is loaded.

use std::collections::HashMap;
use std::ffi::{CStr, CString, c_char};
use std::hash::BuildHasher;
use std::mem::transmute;
use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use rocprof_os::fork::PerProcess;
use rocprof_os::intern::keep_text;
use rocprof_os::lock;
use rocprof_schema::{CodeObjectOperation, Operation};
use smallvec::SmallVec;

use crate::engine::context::{self, ContextHandle};
use crate::engine::event::Phase;
use crate::engine::fault::contain;
use crate::engine::scope::{Origin, Scope};
use crate::record::hip::Registration;
use crate::record::{HostFunctionRecord, KernelRecord};

const OPERATION: Operation = CodeObjectOperation::HostFunction.operation();

/// The slots of `__hipRegisterFunction` and `__hipUnregisterFatBinary`.
const REGISTER: usize = 3;
const UNREGISTER: usize = 8;

static NEXT_REGISTER: AtomicUsize = AtomicUsize::new(0);
static NEXT_UNREGISTER: AtomicUsize = AtomicUsize::new(0);
static REGISTRY: PerProcess<Mutex<Registry>> = PerProcess::new();

/// A framework registers tens of thousands of long names and loads few, so only their hashes are kept.
#[derive(Default)]
struct Registry {
    last_id: u64,
    by_name: HashMap<u64, SmallVec<[Registration; 1]>>,
    names_by_module: HashMap<u64, Vec<u64>>,
}

impl Registry {
    fn key(&self, name: &[u8]) -> u64 {
        self.by_name.hasher().hash_one(name)
    }

    fn add(&mut self, name: &[u8], registration: Registration) {
        let key = self.key(name);
        self.last_id += 1;
        self.names_by_module.entry(registration.module).or_default().push(key);
        self.by_name
            .entry(key)
            .or_default()
            .push(Registration { id: self.last_id, ..registration });
    }

    fn remove(&mut self, module: u64) {
        for key in self.names_by_module.remove(&module).unwrap_or_default() {
            let mut rest = self.by_name.remove(&key).unwrap_or_default();
            rest.retain(|registration| registration.module != module);
            if !rest.is_empty() {
                self.by_name.insert(key, rest);
            }
        }
    }
}

/// # Safety
/// `slots` must be those of HIP's compiler table, and this must be called once.
pub(super) unsafe fn install(slots: &[AtomicUsize]) {
    if let (Some(to_register), Some(to_unregister)) = (slots.get(REGISTER), slots.get(UNREGISTER)) {
        super::insert(to_unregister, unregister as *const (), &NEXT_UNREGISTER);
        super::insert(to_register, register as *const (), &NEXT_REGISTER);
    }
}

type Triple = *const [u32; 3];
type Register = unsafe extern "C-unwind" fn(
    u64,
    u64,
    u64,
    *const c_char,
    u32,
    Triple,
    Triple,
    Triple,
    Triple,
    *const u32,
);

unsafe extern "C-unwind" fn register(
    module: u64,
    address: u64,
    device_function: u64,
    name: *const c_char,
    thread_limit: u32,
    thread: Triple,
    block: Triple,
    block_size: Triple,
    grid_size: Triple,
    warp_size: *const u32,
) {
    // SAFETY: the name is a string and the other pointers are null or readable. They go on unchanged
    // to the function that `install` found in the slot.
    unsafe {
        contain(|| {
            if !name.is_null() && context::registered().any(is_wanted_by) {
                let dimensions = [thread, block, block_size, grid_size]
                    .map(|each| each.as_ref().copied().unwrap_or_default());
                let workgroup_size = warp_size.as_ref().copied().unwrap_or_default();
                let registration = Registration {
                    id: 0,
                    address,
                    module,
                    thread_limit,
                    dimensions,
                    workgroup_size,
                };
                lock(REGISTRY.get()).add(CStr::from_ptr(name).to_bytes(), registration);
            }
        });
        let next: Register = transmute(NEXT_REGISTER.load(Relaxed));
        next(
            module,
            address,
            device_function,
            name,
            thread_limit,
            thread,
            block,
            block_size,
            grid_size,
            warp_size,
        );
    }
}

unsafe extern "C-unwind" fn unregister(module: u64) {
    contain(|| lock(REGISTRY.get()).remove(module));
    // SAFETY: the program's own argument goes to the function that `install` found in the slot.
    unsafe {
        transmute::<usize, unsafe extern "C-unwind" fn(u64)>(NEXT_UNREGISTER.load(Relaxed))(module)
    }
}

/// Notes a registration that another library has seen, and tells of at each load of its kernel.
pub(in crate::sources) fn learn(name: &CStr, registration: Registration) {
    let (name, mut registry) = (name.to_bytes(), lock(REGISTRY.get()));
    let known = registry.by_name.get(&registry.key(name));
    if !known.is_some_and(|all| all.iter().any(|it| it.address == registration.address)) {
        registry.add(name, registration);
    }
}

fn is_wanted_by(context: ContextHandle) -> bool {
    context.calls_back(OPERATION) || context.buffers(OPERATION)
}

/// Tells the scope's context of the host functions that are registered under the name of a kernel.
pub(in crate::sources) fn announce(
    scope: &Scope<'_>,
    &KernelRecord { kernel, telling }: &KernelRecord,
) {
    if !scope.attendees.iter().any(|attendee| is_wanted_by(attendee.listener.context)) {
        return;
    }
    let symbol = kernel.symbol().to_bytes();
    let name = symbol.strip_suffix(b".kd").unwrap_or(symbol);
    let registry = lock(REGISTRY.get());
    let Some(mut found) = registry.by_name.get(&registry.key(name)).cloned() else { return };
    drop(registry);
    // Each file that instantiates a template registers the one function that the linker kept.
    found.sort_by_key(|registration| registration.address);
    found.dedup_by_key(|registration| registration.address);
    let name = keep_text(&CString::new(name).unwrap_or_default());
    let scope = Scope { origin: Origin { operation: OPERATION, ..scope.origin }, ..*scope };
    for registration in found {
        scope.tell(Phase::Enter, HostFunctionRecord { registration, kernel, name, telling });
    }
}
