//! The code that runs in the other process.
#![allow(unsafe_code)]

use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::ENTRY;

/// The addresses that follow the code, in this order. After them come the entry's name and the path.
pub(super) const FUNCTIONS: [&str; 6] =
    ["pthread_create", "pthread_self", "pthread_detach", "dlopen", "dlsym", "dlerror"];

/// The part of the stack that a function may use without moving its pointer.
pub(super) const RED_ZONE: u64 = 128;

// It is entered just after a system call, which leaves rcx and r11 free. rcx says where to go on.
std::arch::global_asm!(
    ".pushsection .rodata.rocprof_stub, \"a\"",
    ".balign 8",
    ".globl rocprof_stub, rocprof_stub_end",
    ".hidden rocprof_stub, rocprof_stub_end",
    "rocprof_stub:",
    "pushfq; push rcx; push rax; push rdi; push rsi; push rdx; push r8; push r9; push r10; push rbp",
    "mov rbp, rsp",
    "sub rsp, 3072",
    "and rsp, -64",
    // All vector registers, after a header that must be zero.
    "lea rdi, [rsp + 512]; xor eax, eax; mov ecx, 8; cld; rep stosq",
    "mov eax, 0xe7; xor edx, edx; xsave64 [rsp]",
    // The new thread takes no signal but the C library's own two.
    "movabs rax, 0xfffffffe7fffffff; mov [rbp - 8], rax",
    "mov eax, {sigprocmask}; mov edi, {set_mask}; lea rsi, [rbp - 8]; lea rdx, [rbp - 16]; mov r10d, 8; syscall",
    "lea rdi, [rbp - 24]; xor esi, esi; lea rdx, [rip + 2f]; xor ecx, ecx; call [rip + 6f]",
    "mov eax, {sigprocmask}; mov edi, {set_mask}; lea rsi, [rbp - 16]; xor edx, edx; mov r10d, 8; syscall",
    "mov eax, 0xe7; xor edx, edx; xrstor64 [rsp]",
    "mov rsp, rbp",
    "pop rbp; pop r10; pop r9; pop r8; pop rdx; pop rsi; pop rdi; pop rax; pop rcx; popfq",
    "lea rsp, [rsp + {red_zone}]",
    "jmp rcx",
    // The new thread. Its one push is part of a time below, and aligns the stack.
    "2: push 0",
    "call [rip + 6f + 8]; mov rdi, rax; call [rip + 6f + 16]",
    "lea rdi, [rip + 6f + 48 + {name_bytes}]; mov esi, {flags}; call [rip + 6f + 24]",
    "test rax, rax; jz 3f",
    "mov rdi, rax; lea rsi, [rip + 6f + 48]; call [rip + 6f + 32]",
    "test rax, rax; jz 3f",
    "call rax",
    "test rax, rax; jz 5f; jmp 4f",
    "3: call [rip + 6f + 40]",
    // It sleeps for two seconds with the reason as a third argument, which `/proc` shows.
    "4: mov rdx, rax; push 2; mov rdi, rsp; xor esi, esi; mov eax, {nanosleep}; syscall; pop rax",
    "5: pop rax; ret",
    ".balign 8",
    "6:",
    "rocprof_stub_end:",
    ".popsection",
    sigprocmask = const libc::SYS_rt_sigprocmask,
    set_mask = const libc::SIG_SETMASK,
    nanosleep = const libc::SYS_nanosleep,
    red_zone = const RED_ZONE,
    name_bytes = const ENTRY.count_bytes() + 1,
    flags = const libc::RTLD_NOW | libc::RTLD_NODELETE,
);

unsafe extern "C" {
    static rocprof_stub: u8;
    static rocprof_stub_end: u8;
}

pub(super) fn build(functions: [u64; FUNCTIONS.len()], library: &Path) -> Vec<u8> {
    let (start, end) = (&raw const rocprof_stub, &raw const rocprof_stub_end);
    // SAFETY: the two labels enclose constant bytes.
    let code = unsafe { std::slice::from_raw_parts(start, end.addr() - start.addr()) };
    let (functions, path) = (functions.map(u64::to_le_bytes), library.as_os_str().as_bytes());
    // The last byte keeps a later stub from taking the end of the path for free room.
    [code, functions.as_flattened(), ENTRY.to_bytes_with_nul(), path, b"\0\x01"].concat()
}
