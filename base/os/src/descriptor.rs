//! Descriptors that we keep in a process whose program may close them, and use their numbers again.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::ManuallyDrop;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::path::PathBuf;
use std::sync::Once;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicU64};

use crate::fork;
use crate::process::out_of_the_way;

/// A number, or 0 if the entry is free, and the identity of its file.
type Entry = (AtomicI32, AtomicU64);

/// For a forked child, which may not lock.
static OPEN: [Entry; 64] = [const { (AtomicI32::new(0), AtomicU64::new(0)) }; _];

/// A file that is ours for as long as its number stands for it. A forked child does not have it.
#[derive(Debug)]
pub struct Descriptor {
    file: ManuallyDrop<File>,
    identity: u64,
    generation: u64,
}

fn identity(number: RawFd) -> io::Result<u64> {
    // SAFETY: a number that is not open gives an error.
    let status = rustix::fs::fstat(unsafe { BorrowedFd::borrow_raw(number) })?;
    Ok(status.st_dev.rotate_left(40) ^ status.st_ino)
}

fn close_if(number: RawFd, expected: u64) {
    if identity(number).is_ok_and(|found| found == expected) {
        // SAFETY: it is still our file.
        drop(unsafe { OwnedFd::from_raw_fd(number) });
    }
}

extern "C" fn leave_to_parent() {
    for (number, identity) in &OPEN {
        if let number @ 1.. = number.swap(0, SeqCst) {
            close_if(number, identity.load(SeqCst));
        }
    }
}

impl Descriptor {
    /// Moves it to a high number.
    pub fn new(file: impl Into<OwnedFd>) -> io::Result<Self> {
        static WATCHING: Once = Once::new();
        WATCHING.call_once(|| fork::on_child(leave_to_parent));
        let file = out_of_the_way(file.into().into());
        let (number, identity) = (file.as_raw_fd(), identity(file.as_raw_fd())?);
        let entry = OPEN.iter().find(|it| it.0.compare_exchange(0, number, SeqCst, SeqCst).is_ok());
        entry.inspect(|entry| entry.1.store(identity, SeqCst));
        Ok(Self { file: ManuallyDrop::new(file), identity, generation: fork::generation() })
    }

    /// `None` if the program has closed it.
    pub fn get(&self) -> Option<&File> {
        let is_ours = identity(self.file.as_raw_fd()).is_ok_and(|found| found == self.identity);
        (is_ours && fork::is_current(self.generation)).then_some(&self.file)
    }

    /// A path that leads to it, within this process.
    pub fn path(&self) -> PathBuf {
        format!("/proc/thread-self/fd/{}", self.file.as_raw_fd()).into()
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        let number = self.file.as_raw_fd();
        if fork::is_current(self.generation) {
            let is_this =
                |it: &&Entry| (it.0.load(SeqCst), it.1.load(SeqCst)) == (number, self.identity);
            OPEN.iter().find(is_this).inspect(|entry| entry.0.store(0, SeqCst));
            close_if(number, self.identity);
        }
    }
}
