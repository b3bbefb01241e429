//! Has a table that we found registered by the first call through it, as a library built with
//! rocprofiler-register does. Any earlier, the tools of the process may not be constructed yet.
//!
//! Until then each slot holds a stub, which needs to know nothing of its function's signature.

use std::ffi::{CStr, c_void};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Mutex, OnceLock};

use rocprof_os::fork::PerProcess;
use rocprof_os::{lock, warn};
use rocprof_schema::Domain;

use crate::engine::fault::contain;
use crate::engine::source::{self, Offer};

/// Takes tables as `rocprofiler_set_api_table` would: the runtime's name, its version, its tables.
pub type Registrar = unsafe fn(&CStr, u64, &[*mut c_void]);

static REGISTRAR: OnceLock<Registrar> = OnceLock::new();

/// Has tables go to `registrar`, instead of straight to this core. Only the first call has an effect.
pub(crate) fn register_with(registrar: Registrar) {
    let _ = REGISTRAR.set(registrar);
}

/// Hands tables over as their library would through rocprofiler-register.
///
/// # Safety
/// They must be the writable tables of the runtime that is named, and stay valid.
pub(in crate::sources) unsafe fn hand_over(name: &CStr, version: u64, tables: &[*mut c_void]) {
    let _shield = rocprof_os::shield::Shield::raise();
    // SAFETY: by the contract.
    contain(|| unsafe {
        if let Some(registrar) = REGISTRAR.get() {
            registrar(name, version, tables);
        } else if let Some(Err(error)) =
            source::accept(&Offer { name, version, instance: 0, tables })
        {
            warn(error);
        }
    });
}

/// The tables that can be found, with the names under which they are registered.
const FOUND: [(Domain, &CStr); 3] =
    [(Domain::HipRuntime, c"hip"), (Domain::HipCompiler, c"hip_compiler"), (Domain::Rccl, c"rccl")];

/// Where the stubs of the table at `position` begin. Those of each follow those of the one before.
const fn first_stub(position: usize) -> usize {
    if position == 0 {
        0
    } else {
        first_stub(position - 1) + FOUND[position - 1].0.operation_count()
    }
}

const STUBS: usize = first_stub(FOUND.len());
const STUB_BYTES: usize = 15;

/// A table that has stubs in it.
struct Armed {
    position: usize,
    version: u64,
    /// It begins with its size.
    table: &'static [AtomicUsize],
}

static ARMED: [OnceLock<Armed>; FOUND.len()] = [const { OnceLock::new() }; FOUND.len()];
static ORIGINALS: [AtomicUsize; STUBS] = [const { AtomicUsize::new(0) }; STUBS];
/// Held while slots change. No code of a library's or of a tool's runs under it.
pub(super) static CHANGING: PerProcess<Mutex<()>> = PerProcess::new();

impl Armed {
    /// Each slot, with the number of its stub.
    fn slots(&self) -> impl Iterator<Item = (usize, &'static AtomicUsize)> {
        (first_stub(self.position)..first_stub(self.position + 1)).zip(&self.table[1..])
    }
}

fn stub(number: usize) -> usize {
    stubs as *const () as usize + number * STUB_BYTES
}

/// Puts the stubs in a proven table of `domain`. Only the first call for each has an effect.
pub(in crate::sources) fn arm(domain: Domain, version: u64, table: &'static [AtomicUsize]) {
    let Some(position) = FOUND.iter().position(|(found, _)| *found == domain) else { return };
    let (place, _changing) = (&ARMED[position], lock(CHANGING.get()));
    if place.set(Armed { position, version, table }).is_ok() {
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
    let position = (0..FOUND.len()).rfind(|position| first_stub(*position) <= number);
    let registered = position.and_then(|position| ARMED[position].get()).and_then(|armed| {
        let table = armed.table.as_ptr().cast_mut().cast();
        // SAFETY: the table is the one that this name stands for.
        unsafe { hand_over(FOUND[armed.position].1, armed.version, &[table]) };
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
        ".set .Lstub_number, 0",
        ".rept {count}",
        "endbr64",
        "mov r11d, offset .Lstub_number",
        // A `jmp` that the assembler cannot shorten.
        ".byte 0xe9",
        ".long 2f - . - 4",
        ".set .Lstub_number, .Lstub_number + 1",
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
