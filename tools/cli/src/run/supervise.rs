//! Runs the program as if we were not between it and its caller.
#![allow(unsafe_code)]

use std::io;
use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use libc::{c_int, sigset_t};

use super::signal_probe::SignalProbe;

/// How often we look whether the probe was sent a signal that we were not.
const IDLE_SECONDS: libc::time_t = 2;

/// Rust's runtime ignores SIGPIPE before `main`, so only a constructor sees what our caller chose.
static CALLER_IGNORES_SIGPIPE: AtomicBool = AtomicBool::new(false);

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = {
    extern "C" fn note_sigpipe() {
        // SAFETY: no handler is installed, and the runtime is about to ignore the signal anyway.
        let before = unsafe { libc::signal(libc::SIGPIPE, libc::SIG_IGN) };
        CALLER_IGNORES_SIGPIPE.store(before == libc::SIG_IGN, Relaxed);
    }
    note_sigpipe
};

/// How a run ended.
pub(super) struct Exit {
    pub(super) status: ExitStatus,
    /// Whether someone asked the job to end, even if the program then exited with 0.
    pub(super) interrupted: bool,
}

impl Exit {
    /// The status as a shell reports it.
    pub(super) fn code(&self) -> u8 {
        self.status.code().or(self.status.signal().map(|signal| 128 + signal)).unwrap_or(1) as u8
    }
}

/// Runs `command` to its end, passing on the signals that are sent to us and not to it.
///
/// No other thread may be running: it would take those signals.
pub(super) fn run(command: &mut Command) -> io::Result<Exit> {
    let relayed = relayed_signals();
    let original_mask = set_mask(libc::SIG_BLOCK, &relayed);
    // SAFETY: no handler is installed. While SIGCHLD is ignored, a child's status is thrown away.
    let on_child = unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    let on_pipe = if CALLER_IGNORES_SIGPIPE.load(Relaxed) { libc::SIG_IGN } else { libc::SIG_DFL };
    // SAFETY: between fork and exec, the closure makes only async-signal-safe system calls.
    unsafe {
        command.pre_exec(move || {
            // SIGKILL is the one signal that cannot be passed on by hand.
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
            libc::signal(libc::SIGCHLD, on_child);
            libc::signal(libc::SIGPIPE, on_pipe);
            set_mask(libc::SIG_SETMASK, &original_mask);
            Ok(())
        });
    }
    let probe = SignalProbe::start();
    let exit = command.spawn().and_then(|program| relay(program, probe, &relayed));
    set_mask(libc::SIG_SETMASK, &original_mask);
    exit
}

fn relay(mut program: Child, mut probe: SignalProbe, relayed: &sigset_t) -> io::Result<Exit> {
    let mut interrupted = false;
    let mut status = None;
    loop {
        let signal = next_signal(relayed, 0).or_else(|| {
            let is_idle = status.is_none() && !probe.forget();
            next_signal(relayed, if is_idle { IDLE_SECONDS } else { 0 })
        });
        // Signals that are pending when the program ends were meant for it, so they are used up.
        match (signal, status) {
            (None, Some(status)) => return Ok(Exit { status, interrupted }),
            (Some((signal, sender)), _) if signal != libc::SIGCHLD => {
                interrupted |= [libc::SIGINT, libc::SIGTERM, libc::SIGQUIT].contains(&signal);
                if status.is_none() && !program_has_it(signal, sender, &program, &probe) {
                    // SAFETY: the child has not been reaped, so its id is still its own.
                    unsafe { libc::kill(program.id() as libc::pid_t, signal) };
                }
            }
            _ => status = program.try_wait()?,
        }
    }
}

fn program_has_it(
    signal: c_int,
    sender: Option<u32>,
    program: &Child,
    probe: &SignalProbe,
) -> bool {
    // SAFETY: both calls only return a number.
    let in_our_group = unsafe { libc::getpgid(program.id() as libc::pid_t) == libc::getpgrp() };
    let from_terminal =
        sender.is_none() && [libc::SIGINT, libc::SIGQUIT, libc::SIGWINCH].contains(&signal);
    sender == Some(program.id()) || in_our_group && (from_terminal || probe.saw(signal))
}

/// All but the signals of job control, which must stop and continue us along with the program.
fn relayed_signals() -> sigset_t {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigfillset` initializes the set before anything reads it.
    unsafe {
        libc::sigfillset(set.as_mut_ptr());
        for signal in [libc::SIGTSTP, libc::SIGTTIN, libc::SIGTTOU, libc::SIGCONT] {
            libc::sigdelset(set.as_mut_ptr(), signal);
        }
        set.assume_init()
    }
}

fn set_mask(how: c_int, set: &sigset_t) -> sigset_t {
    let mut before = *set;
    // SAFETY: both pointers are to valid sets.
    unsafe { libc::pthread_sigmask(how, set, &mut before) };
    before
}

/// A pending signal and the process that sent it, unless the kernel did.
fn next_signal(set: &sigset_t, patience_seconds: libc::time_t) -> Option<(c_int, Option<u32>)> {
    let patience = libc::timespec { tv_sec: patience_seconds, tv_nsec: 0 };
    let mut info = MaybeUninit::<libc::siginfo_t>::zeroed();
    // SAFETY: the pointers are valid, and a zeroed `siginfo_t` is initialized.
    unsafe {
        let signal = libc::sigtimedwait(set, info.as_mut_ptr(), &patience);
        let info = info.assume_init();
        (signal > 0)
            .then(|| (signal, (info.si_code != libc::SI_KERNEL).then(|| info.si_pid() as u32)))
    }
}
