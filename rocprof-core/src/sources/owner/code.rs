//! The code that the owner tells of. It names a code object and then each kernel, and we need them together.

use std::collections::HashMap;
use std::ffi::c_void;
use std::sync::Mutex;

use rocprof_os::fork::PerProcess;
use rocprof_os::lock;
use rocprof_schema::{CodeObjectOperation, Domain, Operation};

use super::Registered;
use super::abi::{Notice, text_at};
use crate::agent::Agent;
use crate::code::descriptor::Registers;
use crate::code::{CodeObject, CodeObjectData, Kernel, KernelData, Symbol, name_of};
use crate::engine::event::Phase;
use crate::engine::fault::contain;
use crate::engine::thread;
use crate::record::hip::HostFunctionData;
use crate::sources::hip::host_functions;
use crate::sources::hsa::code;

/// A code object of which more kernels may come.
struct Arriving {
    thread_id: u64,
    data: CodeObjectData,
    agent: &'static Agent,
    uri: &'static std::ffi::CStr,
    symbols: Vec<Symbol>,
}

#[derive(Default)]
struct Code {
    arriving: Vec<Arriving>,
    /// The address of each kernel's descriptor, by the owner's id.
    addresses: HashMap<u64, u64>,
}

static CODE: PerProcess<Mutex<Code>> = PerProcess::new();

/// The kernel that the owner calls `id`.
pub(super) fn kernel(id: u64) -> Kernel {
    let address = lock(CODE.get()).addresses.get(&id).copied();
    address
        .and_then(|address| code::find(thread::current(), address))
        .unwrap_or_else(Kernel::unseen)
}

/// # Safety
/// The notice must be one of `operation`.
pub(super) unsafe fn change(
    tool: &Registered,
    operation: Operation,
    phase: Phase,
    notice: &Notice,
) {
    use CodeObjectOperation::{HostFunction, Kernel, Object};
    let changing =
        |change: &mut dyn FnMut(&mut Code)| thread::occupy(|| change(&mut lock(CODE.get())));
    // SAFETY: each operation has this payload, and its strings last for the call.
    unsafe {
        match (CodeObjectOperation::of(operation), phase == Phase::Enter) {
            (Some(Object), true) => {
                super::note_runtime();
                let data: CodeObjectData = notice.payload();
                let Some(agent) = tool.agent(data.agent).agent() else { return };
                let (uri, thread_id) = (text_at(data.uri), thread::thread_id());
                changing(&mut |code| {
                    code.arriving.push(Arriving {
                        thread_id,
                        data,
                        agent,
                        uri,
                        symbols: Vec::new(),
                    })
                });
            }
            (Some(Object), false) => code::unload(Some(notice.payload::<CodeObjectData>().id)),
            (Some(Kernel), true) => {
                let data: KernelData = notice.payload();
                let text = text_at(data.symbol);
                changing(&mut |code| code.add(&data, text));
            }
            (Some(Kernel), false) => {
                changing(&mut |code| _ = code.addresses.remove(&notice.payload::<KernelData>().id));
            }
            (Some(HostFunction), true) => {
                let data: HostFunctionData = notice.payload();
                host_functions::learn(text_at(data.name as usize), data.registration());
            }
            _ => {}
        }
    }
}

impl Code {
    fn add(&mut self, kernel: &KernelData, text: &'static std::ffi::CStr) {
        let &KernelData { sgprs, arch_vgprs, accum_vgprs, descriptor, .. } = kernel;
        let object = self.arriving.iter_mut().find(|it| it.data.id == kernel.code_object_id);
        let Some(object) = object else { return };
        self.addresses.insert(kernel.id, descriptor);
        object.symbols.push(Symbol {
            text,
            name: name_of(text),
            offset: descriptor.wrapping_sub(object.data.load_base),
            entry_offset: kernel.entry_offset,
            kernarg_bytes: kernel.kernarg_bytes,
            kernarg_alignment: kernel.kernarg_alignment,
            lds_bytes: kernel.lds_bytes,
            scratch_bytes: kernel.scratch_bytes,
            registers: Registers { sgprs, arch_vgprs, accum_vgprs },
        });
    }
}

/// The call within which the owner tells of new code.
pub(super) fn concluding_call() -> Option<u32> {
    Domain::HsaCore.operation("hsa_executable_freeze").ok().map(Operation::number)
}

pub(super) unsafe extern "C" fn concluded(_: Notice, _: &mut u64, _: *mut c_void) {
    contain(conclude);
}

/// This thread has been told all of the code objects that it has been told of.
pub(super) fn conclude() {
    let thread_id = thread::thread_id();
    let take =
        || Vec::from_iter(lock(CODE.get()).arriving.extract_if(.., |it| it.thread_id == thread_id));
    for Arriving { data, agent, uri, symbols, .. } in thread::occupy(take) {
        code::publish(&code::keep(data.id, vec![CodeObject::new(data, agent, uri, symbols)]));
    }
}
