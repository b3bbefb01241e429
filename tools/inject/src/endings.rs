//! Stands in for `_exit` and `exec`, which skip a program's exit handlers, and for `posix_spawn`, whose
//! child must stay preloaded as that of `exec` must.
//!
//! They are called in signal handlers and after `vfork`, so nothing here locks or allocates.
#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::time::Duration;

use rocprof_request::journal::Header;

use crate::preload::{List, with_us};
use crate::recorder::LAUNCHED;

/// Work that has just finished is seen within 8 ms, if the machine is not overloaded.
const POLLS: u32 = 50;
const POLL: Duration = Duration::from_millis(1);

/// Positions in `ENDINGS`.
const UNKNOWN: u64 = 0;
const EXIT: u64 = 1;
const EXEC: u64 = 2;

fn note_ending(ending: u64) {
    let Some(journal) = LAUNCHED.existing_journal() else { return };
    journal.header(Header::Ending).store(ending, SeqCst);
    let must_wait =
        |_: &u32| ending != UNKNOWN && journal.header(Header::InFlight).load(Relaxed) > 0;
    (0..POLLS).take_while(must_wait).for_each(|_| rocprof_os::shield::sleep(POLL));
}

fn replace_process(exec: impl FnOnce() -> c_int) -> c_int {
    note_ending(EXEC);
    let failure = exec();
    note_ending(UNKNOWN);
    failure
}

fn next_definition(name: &CStr) -> *mut c_void {
    // SAFETY: the name is a string.
    let found = unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr()) };
    // SAFETY: so is the version.
    let of =
        |version: &CStr| unsafe { libc::dlvsym(libc::RTLD_NEXT, name.as_ptr(), version.as_ptr()) };
    // Before glibc 2.36 that search gives the oldest version, which has a shell run what is no program.
    let has_two = cfg!(target_arch = "x86_64") && name.to_bytes().starts_with(b"posix_spawn");
    if has_two && found == of(c"GLIBC_2.2.5") { of(c"GLIBC_2.15") } else { found }
}

fn find(place: &AtomicUsize, name: &CStr) -> usize {
    if place.load(Relaxed) == 0 {
        place.store(next_definition(name) as usize, Relaxed);
    }
    place.load(Relaxed)
}

/// Each body has the C library's function of the same name as `$next`.
macro_rules! stand_ins {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty = |$next:pat_param| $body:expr;)*) => {
        $(#[allow(non_snake_case)]
        mod $name {
            pub(super) static NEXT: super::AtomicUsize = super::AtomicUsize::new(0);
            pub(super) const NAME: &super::CStr = rocprof_schema::function::c_text(concat!(stringify!($name), "\0"));
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            // SAFETY: the C library has this function, and gets the program's arguments or their like.
            unsafe {
                let $next = std::mem::transmute::<usize, unsafe extern "C" fn($($type),*) -> $result>(find(&$name::NEXT, $name::NAME));
                $body
            }
        })*

        /// Looking for them later could take the loader's lock in a signal's handler.
        pub(crate) fn prepare() {
            $(find(&$name::NEXT, $name::NAME);)*
        }
    };
}

unsafe extern "C" {
    static environ: List;
}

type Text = *const c_char;
type Setting = *const c_void;

stand_ins! {
    _exit(status: c_int) -> ! = |next| {
        note_ending(EXIT);
        next(status)
    };
    execve(path: Text, words: List, variables: List) -> c_int =
        |next| replace_process(|| with_us(variables, |variables| next(path, words, variables)));
    execvpe(file: Text, words: List, variables: List) -> c_int =
        |next| replace_process(|| with_us(variables, |variables| next(file, words, variables)));
    posix_spawn(pid: *mut c_int, path: Text, actions: Setting, options: Setting, words: List, variables: List) -> c_int =
        |next| with_us(variables, |variables| next(pid, path, actions, options, words, variables));
    posix_spawnp(pid: *mut c_int, file: Text, actions: Setting, options: Setting, words: List, variables: List) -> c_int =
        |next| with_us(variables, |variables| next(pid, file, actions, options, words, variables));
}

#[unsafe(no_mangle)]
unsafe extern "C" fn _Exit(status: c_int) -> ! {
    // SAFETY: it is another name for that.
    unsafe { _exit(status) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execv(path: Text, words: List) -> c_int {
    // SAFETY: that is what it stands for.
    unsafe { execve(path, words, environ) }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn execvp(file: Text, words: List) -> c_int {
    // SAFETY: that is what it stands for.
    unsafe { execvpe(file, words, environ) }
}
