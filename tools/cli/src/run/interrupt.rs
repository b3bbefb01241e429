//! Waiting for whatever ends an attach: Enter, a signal, a time, or the processes themselves.
#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, BorrowedFd, FromRawFd};
use std::os::unix::fs::FileTypeExt;
use std::time::Instant;

use rustix::event::{PollFd, PollFlags, poll};

/// While it lives, the signals that ask us to end only end the wait.
pub(super) struct Interrupts {
    signals: File,
    mask_before: libc::sigset_t,
}

impl Interrupts {
    pub(super) fn catch() -> io::Result<Self> {
        // SAFETY: zeros are an empty set, and the new descriptor is nobody else's.
        unsafe {
            let [mut caught, mut mask_before] = [std::mem::zeroed(); 2];
            for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
                libc::sigaddset(&mut caught, signal);
            }
            let number @ 0.. = libc::signalfd(-1, &caught, libc::SFD_CLOEXEC | libc::SFD_NONBLOCK)
            else {
                return Err(io::Error::last_os_error());
            };
            libc::pthread_sigmask(libc::SIG_BLOCK, &caught, &mut mask_before);
            Ok(Self { signals: File::from_raw_fd(number), mask_before })
        }
    }

    /// Returns at `deadline` or else at a line of input, at a signal, or when all of `peers` have hung up.
    pub(super) fn wait(
        &self,
        mut peers: Vec<BorrowedFd<'_>>,
        deadline: Option<Instant>,
    ) -> io::Result<()> {
        // A job in the background has /dev/null, whose end says nothing.
        let input = io::stdin().as_fd().try_clone_to_owned().map(File::from).ok().filter(|input| {
            let is_pipe = input
                .metadata()
                .is_ok_and(|it| it.file_type().is_fifo() || it.file_type().is_socket());
            deadline.is_none() && (is_pipe || io::IsTerminal::is_terminal(input))
        });
        while !peers.is_empty() {
            let all = peers
                .iter()
                .copied()
                .chain([self.signals.as_fd()])
                .chain(input.as_ref().map(File::as_fd));
            let mut waits =
                Vec::from_iter(all.map(|it| PollFd::from_borrowed_fd(it, PollFlags::IN)));
            let left = deadline
                .and_then(|it| it.saturating_duration_since(Instant::now()).try_into().ok());
            let count = rustix::io::retry_on_intr(|| poll(&mut waits, left.as_ref()))?;
            let mut ready = waits.iter().map(|wait| !wait.revents().is_empty());
            peers.retain(|_| ready.next() != Some(true));
            let (is_signalled, has_input) =
                (ready.next() == Some(true), ready.next() == Some(true));
            if let Some(mut input) = input.as_ref().filter(|_| has_input) {
                // The line was for us, not for the shell.
                let _ = input.read(&mut [0; 256]);
            }
            if count == 0 || is_signalled || has_input {
                break;
            }
        }
        Ok(())
    }
}

impl Drop for Interrupts {
    fn drop(&mut self) {
        let _ = self.signals.read(&mut [0; 4 * size_of::<libc::signalfd_siginfo>()]);
        // SAFETY: the mask is the one that the thread had.
        unsafe {
            libc::pthread_sigmask(libc::SIG_SETMASK, &self.mask_before, std::ptr::null_mut())
        };
    }
}
