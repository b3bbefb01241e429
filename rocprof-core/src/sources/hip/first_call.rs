//! Has a table that we found registered by the first call through it, as a HIP built with
//! rocprofiler-register does. Any earlier, the tools of the process may not be constructed yet.
//!
//! Until then each slot holds a stub, which needs to know nothing of its function's signature.

use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, OnceLock};

use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn};
use rocprof_schema::Domain;

use crate::engine::fault::contain;
use crate::engine::source::{self, Offer};

/// Takes a table as `rocprofiler_set_api_table` would: the runtime's name, its version, the table.
pub type Registrar = unsafe fn(&CStr, u64, *mut c_void);

static REGISTRAR: OnceLock<Registrar> = OnceLock::new();

/// Has tables go to `registrar`, instead of straight to this core. Only the first call has an effect.
pub(crate) fn register_with(registrar: Registrar) {
    let _ = REGISTRAR.set(registrar);
}

unsafe fn accept(name: &CStr, version: u64, table: *mut c_void) {
    let offer = Offer { name, version, instance: 0, tables: &[table] };
    // SAFETY: a registrar is given a runtime's name and its table.
    if let Some(Err(error)) = unsafe { source::accept(&offer) } {
        warn(error);
    }
}

/// The compiler table's stubs follow the runtime table's.
const RUNTIME_STUBS: usize = Domain::HipRuntime.operation_count();
const STUBS: usize = RUNTIME_STUBS + Domain::HipCompiler.operation_count();
const STUB_BYTES: usize = 15;

/// A table of HIP's that has stubs in it.
struct Armed {
    name: &'static CStr,
    version: u64,
    /// It begins with its size.
    table: &'static [AtomicUsize],
    stubs: Range<usize>,
}

static RUNTIME: OnceLock<Armed> = OnceLock::new();
static COMPILER: OnceLock<Armed> = OnceLock::new();
static ORIGINALS: [AtomicUsize; STUBS] = [const { AtomicUsize::new(0) }; STUBS];
/// Held while slots change. No code of HIP's or of a tool's runs under it.
pub(super) static CHANGING: PerProcess<Mutex<()>> = PerProcess::new();

impl Armed {
    /// Each slot, with the number of its stub.
    fn slots(&self) -> impl Iterator<Item = (usize, &'static AtomicUsize)> {
        self.stubs.clone().zip(&self.table[1..])
    }
}

fn stub(number: usize) -> usize {
    stubs as *const () as usize + number * STUB_BYTES
}

/// Puts the stubs in HIP's proven table of `domain`. Only the first call for each has an effect.
pub(super) fn arm(domain: Domain, version: u64, table: &'static [AtomicUsize]) {
    let (place, name, stubs) = match domain {
        Domain::HipRuntime => (&RUNTIME, c"hip", 0..RUNTIME_STUBS),
        _ => (&COMPILER, c"hip_compiler", RUNTIME_STUBS..STUBS),
    };
    let _changing = lock(CHANGING.get());
    if place.set(Armed { name, version, table, stubs }).is_ok() {
        for (number, slot) in place.wait().slots() {
            super::insert(slot, stub(number) as *const (), &ORIGINALS[number]);
        }
    }
}

/// The function that `address` stands in for if it is a stub, and otherwise `address`.
pub(super) fn behind(address: usize) -> usize {
    let number = address.wrapping_sub(stub(0)) / STUB_BYTES;
    ORIGINALS.get(number).map_or(address, |original| original.load(Relaxed))
}

/// Registers the table that holds stub `number`, and returns where that stub's call has to go.
///
/// Threads that arrive together all ask the registrar, and so wait just as long as it makes them.
extern "C" fn register(number: usize) -> usize {
    let _shield = rocprof_os::shield::Shield::raise();
    let place = if number < RUNTIME_STUBS { &RUNTIME } else { &COMPILER };
    let registered = place.get().and_then(|armed| {
        let table = armed.table.as_ptr().cast_mut().cast();
        let registrar = REGISTRAR.get().copied().unwrap_or(accept);
        // SAFETY: the table is the one that this name stands for.
        contain(|| unsafe { registrar(armed.name, armed.version, table) });
        let _changing = lock(CHANGING.get());
        // Stubs are left only if the table was declined.
        for (number, slot) in armed.slots() {
            let original = ORIGINALS[number].load(Relaxed);
            let _ = slot.compare_exchange(stub(number), original, Release, Relaxed);
        }
        armed.slots().find(|(each, _)| *each == number)
    });
    registered.map_or(&ORIGINALS[number], |(_, slot)| slot).load(Acquire)
}

/// Each stub leaves its number in a scratch register. Their shared end keeps every register that can
/// hold an argument across [`register`], and leaves the stack as it found it.
#[cfg(target_arch = "x86_64")]
#[unsafe(naked)]
extern "C" fn stubs() {
    std::arch::naked_asm!(
        ".cfi_startproc",
        ".set .Lhip_stub_number, 0",
        ".rept {count}",
        "endbr64",
        "mov r11d, offset .Lhip_stub_number",
        // A `jmp` that the assembler cannot shorten.
        ".byte 0xe9",
        ".long 2f - . - 4",
        ".set .Lhip_stub_number, .Lhip_stub_number + 1",
        ".endr",
        "2:",
        "sub rsp, 184",
        ".cfi_adjust_cfa_offset 184",
        "mov [rsp], rdi; mov [rsp + 8], rsi; mov [rsp + 16], rdx",
        "mov [rsp + 24], rcx; mov [rsp + 32], r8; mov [rsp + 40], r9",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movups [rsp + 48 + 16 * \\n], xmm\\n",
        ".endr",
        "mov rdi, r11",
        "call {register}",
        "mov rdi, [rsp]; mov rsi, [rsp + 8]; mov rdx, [rsp + 16]",
        "mov rcx, [rsp + 24]; mov r8, [rsp + 32]; mov r9, [rsp + 40]",
        ".irp n, 0, 1, 2, 3, 4, 5, 6, 7",
        "movups xmm\\n, [rsp + 48 + 16 * \\n]",
        ".endr",
        "add rsp, 184",
        ".cfi_adjust_cfa_offset -184",
        "jmp rax",
        ".cfi_endproc",
        count = const STUBS,
        register = sym register,
    )
}

/// Never reached: tables are looked for on x86-64 only.
#[cfg(not(target_arch = "x86_64"))]
extern "C" fn stubs() {
    register(0);
}
