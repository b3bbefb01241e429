//! One thread of the other process, stopped where it holds no lock of the C library's.
#![allow(unsafe_code)]

use std::io;
use std::mem::zeroed;

use libc::{c_int, c_long, c_uint, user_regs_struct};

use super::images::Images;
use super::stub::RED_ZONE;
use crate::{Error, Process};

/// What the kernel leaves as the result of a system call that it means to start again.
const RESTARTS: std::ops::RangeInclusive<i64> = -514..=-512;
const RESTART_UNLESS_HANDLED: i64 = -514;
const RESTART_WHERE_IT_WAS: i64 = -516;
const SYSCALL_BYTES: u64 = 2;
/// The kernel driver's request for events, without its size and direction.
const WAIT_EVENTS: u64 = (b'K' as u64) << 8 | 0x0c;

/// What a thread sleeps in. The later is the safer.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Wait {
    /// Input or time.
    Other,
    /// A condition, a semaphore or the GPU.
    ForEvent,
}

/// A system call in progress.
pub(super) struct Call {
    pub(super) number: c_long,
    pub(super) arguments: [u64; 3],
    pub(super) stack: u64,
    pub(super) place: u64,
}

impl Call {
    /// `None` unless the thread is blocked in one.
    pub(super) fn of(process: Process, thread: u32) -> io::Result<Option<Self>> {
        let line = process.thread_file(thread, "syscall")?;
        let (number, rest) = line.split_once(' ').unwrap_or_default();
        let words = rest
            .split_whitespace()
            .map_while(|it| u64::from_str_radix(it.strip_prefix("0x")?, 16).ok());
        Ok(match (number.parse(), &Vec::from_iter(words)[..]) {
            (Ok(number), &[a, b, c, _, _, _, stack, place]) => {
                Some(Self { number, arguments: [a, b, c], stack, place })
            }
            _ => None,
        })
    }

    /// `None` if it may be the wait for a lock, or is of no known kind.
    #[allow(non_upper_case_globals, reason = "the names are C's")]
    fn kind(&self) -> Option<Wait> {
        use libc::*;
        let [_, request, expected] = self.arguments;
        match self.number {
            SYS_futex => match (request as c_int & 0x7f, expected as u32) {
                // In older glibc a condition waits as a lock does, but for 0, which a taken lock never is.
                (FUTEX_WAIT_BITSET, _) | (FUTEX_WAIT, 0) => Some(Wait::ForEvent),
                _ => None,
            },
            SYS_ioctl if request & 0xffff == WAIT_EVENTS => Some(Wait::ForEvent),
            SYS_poll | SYS_ppoll | SYS_select | SYS_pselect6 | SYS_read | SYS_wait4 => {
                Some(Wait::Other)
            }
            SYS_nanosleep | SYS_clock_nanosleep => Some(Wait::Other),
            _ => None,
        }
    }

    fn is_safe(&self, least: Wait, images: &Images) -> bool {
        self.kind() >= Some(least) && images.can_call_from(self.place, self.stack)
    }
}

pub(super) fn explain(error: io::Error) -> Error {
    if error.kind() == io::ErrorKind::PermissionDenied { Error::NoPtrace } else { error.into() }
}

/// It goes on as it was when this is dropped, or when we die.
pub(super) struct Sleeper {
    thread: u32,
    registers: user_regs_struct,
    /// One that it was about to be given.
    signal: c_int,
}

fn ptrace(request: c_uint, thread: u32, data: usize) -> io::Result<()> {
    // SAFETY: the requests below take a number, or the address of a whole set of registers.
    match unsafe { libc::ptrace(request, thread, 0usize, data) } {
        -1 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}

/// Gives the code and the status of the thread's next stop or its end.
fn wait(thread: u32, flags: c_int) -> io::Result<(c_int, c_int)> {
    let flags = flags | libc::WSTOPPED | libc::WEXITED | libc::__WALL;
    // SAFETY: zeros are a valid report, and the kernel fills in that of a child.
    rustix::io::retry_on_intr(|| unsafe {
        let mut report: libc::siginfo_t = zeroed();
        match libc::waitid(libc::P_PID, thread, &mut report, flags) {
            0 => Ok((report.si_code, report.si_status())),
            _ => Err(rustix::io::Errno::from_raw_os_error(*libc::__errno_location())),
        }
    })
    .map_err(Into::into)
}

impl Sleeper {
    /// `None` unless the thread sleeps in a wait that is at least that safe.
    pub(super) fn stop(
        process: Process,
        thread: u32,
        least: Wait,
        images: &Images,
    ) -> Result<Option<Self>, Error> {
        let is_ours =
            process.thread_file(thread, "comm").is_ok_and(|name| name.starts_with("rocprof-"));
        // Stopping it in some other calls would interrupt them.
        let seize = || match Call::of(process, thread)? {
            Some(call) if !is_ours && call.is_safe(least, images) => {
                ptrace(libc::PTRACE_SEIZE, thread, 0).map(Some)
            }
            _ => Ok(None),
        };
        match seize().map_err(explain) {
            Ok(Some(())) => {}
            // A thread that is ending refuses too.
            Err(Error::NoPtrace)
                if process.thread_status(thread, "State").is_ok_and(|it| it.starts_with('S')) =>
            {
                return Err(Error::NoPtrace);
            }
            _ => return Ok(None),
        }
        // SAFETY: registers are plain numbers.
        let mut sleeper = Self { thread, registers: unsafe { zeroed() }, signal: 0 };
        let _ = ptrace(libc::PTRACE_INTERRUPT, thread, 0);
        // A report that is taken would lose its signal if we died, and the exit status of our own child.
        let (code, status) = wait(thread, libc::WNOWAIT)?;
        if code != libc::CLD_TRAPPED {
            let is_our_child =
                process.relatives().is_some_and(|[parent, ..]| parent == std::process::id());
            if thread != process.pid() || !is_our_child {
                wait(thread, libc::WNOHANG)?;
            }
            return Ok(None);
        }
        sleeper.signal = if status >> 8 == 0 { status } else { 0 };
        if ptrace(libc::PTRACE_GETREGS, thread, &raw mut sleeper.registers as usize).is_err() {
            // It has been killed, and its process cannot end until we have seen that.
            wait(thread, if thread == process.pid() { libc::WNOHANG | libc::WNOWAIT } else { 0 })?;
            return Ok(None);
        }
        let user_regs_struct { orig_rax, rax, rdi, rsi, rdx, rsp, rip, .. } = sleeper.registers;
        let call =
            Call { number: orig_rax as i64, arguments: [rdi, rsi, rdx], stack: rsp, place: rip };
        if call.number >= 0 && rax as i64 == -i64::from(libc::EINTR) {
            // It had moved on to a call that a stop interrupts.
            sleeper.set(user_regs_struct {
                rax: RESTART_UNLESS_HANDLED as u64,
                ..sleeper.registers
            })?;
            return Ok(None);
        }
        let is_our_stop = status == libc::PTRACE_EVENT_STOP << 8 | libc::SIGTRAP;
        Ok((is_our_stop && call.is_safe(least, images)).then_some(sleeper))
    }

    fn set(&self, registers: user_regs_struct) -> io::Result<()> {
        ptrace(libc::PTRACE_SETREGS, self.thread, &raw const registers as usize)
    }

    /// Has it run the stub at `place`, which then does what the kernel would have to go on.
    pub(super) fn divert(self, place: u64) -> io::Result<()> {
        let user_regs_struct { orig_rax, rax, rip, rsp, .. } = self.registers;
        let (rax, rcx) = match rax as i64 {
            RESTART_WHERE_IT_WAS => (libc::SYS_restart_syscall as u64, rip - SYSCALL_BYTES),
            result if RESTARTS.contains(&result) => (orig_rax, rip - SYSCALL_BYTES),
            _ => (rax, rip),
        };
        self.set(user_regs_struct {
            rip: place,
            rsp: rsp - RED_ZONE,
            rax,
            rcx,
            orig_rax: u64::MAX,
            ..self.registers
        })
    }
}

impl Drop for Sleeper {
    fn drop(&mut self) {
        let _ = ptrace(libc::PTRACE_DETACH, self.thread, self.signal as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The numbers are those that `/proc` shows.
    #[test]
    fn a_condition_is_told_from_a_lock_in_old_and_new_glibc() {
        for (what, operation, expected, kind) in [
            ("a condition in 2.28", 0x80, 0, Some(Wait::ForEvent)),
            ("a condition in 2.36", 0x189, 0, Some(Wait::ForEvent)),
            ("a mutex in both", 0x80, 2, None),
        ] {
            let arguments = [0x1000, operation, expected];
            assert_eq!(
                Call { number: libc::SYS_futex, arguments, stack: 0, place: 0 }.kind(),
                kind,
                "{what}"
            );
        }
    }
}
