//! The process's descriptors, and its end.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::File;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::os::fd::{FromRawFd, IntoRawFd};
use std::path::{Path, PathBuf};

use rustix::fs::{MemfdFlags, memfd_create};

/// The kernel's id of the calling thread.
pub fn thread_id() -> u64 {
    rustix::thread::gettid().as_raw_nonzero().get() as u64
}

/// The ids of the process's group and session. One whose leader is outside the process's namespace, as
/// in a container, is 0, which rustix cannot return.
pub fn group_and_session() -> (u32, u32) {
    // SAFETY: both calls only return a number.
    unsafe { (libc::getpgrp() as u32, libc::getsid(0) as u32) }
}

/// Whether the thread with this id has yet to end.
pub(crate) fn has_thread(id: u64) -> bool {
    // SAFETY: signal 0 is not sent.
    let status = unsafe { libc::syscall(libc::SYS_tgkill, libc::getpid(), id as libc::pid_t, 0) };
    status == 0 || io::Error::last_os_error().raw_os_error() != Some(libc::ESRCH)
}

/// The processor time of one of this process's threads.
pub(crate) fn thread_time(id: u64) -> Option<(i64, i64)> {
    // How the kernel numbers a thread's clock.
    let clock = (!id as libc::clockid_t) << 3 | 6;
    // SAFETY: the time is a local, for which zeros are valid.
    unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        (libc::clock_gettime(clock, &mut time) == 0).then_some((time.tv_sec, time.tv_nsec))
    }
}

/// Refuses a file of a size at which writing would raise SIGXFSZ.
pub fn check_size(bytes: u64) -> io::Result<()> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::Fsize).current;
    if limit.is_some_and(|limit| bytes > limit) {
        Err(rustix::io::Errno::FBIG.into())
    } else {
        Ok(())
    }
}

/// Not `stderr()`: its lock may be held for ever in a forked child.
pub(crate) fn standard_error() -> ManuallyDrop<File> {
    // SAFETY: the descriptor is only written to, and never closed.
    ManuallyDrop::new(unsafe { File::from_raw_fd(libc::STDERR_FILENO) })
}

/// The same file under a high descriptor. A program may count on getting the low ones, and write to 1
/// after closing it.
pub fn out_of_the_way(file: File) -> File {
    let above = |lowest| rustix::io::fcntl_dupfd_cloexec(&file, lowest).ok();
    // Not past 1,024, the size of the kernel's usual table and of `select`'s sets.
    [512, 32, 3].into_iter().find_map(above).map_or(file, File::from)
}

/// A new file in memory of that many zeros, which take no room until they are written.
pub fn memory_file_of(name: &CStr, bytes: u64) -> io::Result<File> {
    let file = File::from(memfd_create(name, MemfdFlags::CLOEXEC)?);
    file.set_len(bytes).map(|()| file)
}

/// The path of a new file in memory that holds `bytes`. It stays open, so the path stays good.
pub fn memory_file(name: &CStr, bytes: &[u8]) -> io::Result<PathBuf> {
    let mut file = out_of_the_way(memory_file_of(name, 0)?);
    crate::shield::without_write_signals(|| file.write_all(bytes))?;
    Ok(format!("/proc/self/fd/{}", file.into_raw_fd()).into())
}

/// Exit handlers run in reverse, so this one runs before the destructors of all that has been loaded so far.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: the handler is a plain function, which lives as long as this code does.
    unsafe { libc::atexit(handler) };
}

/// Whether the process of that folder of `/proc` was forked, and has started no program since.
pub fn is_bare_fork(folder: &Path) -> bool {
    const FORKED_WITHOUT_EXEC: u32 = 0x40;
    let status = std::fs::read(folder.join("stat")).unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let flags = status.rsplit_once(") ").and_then(|(_, rest)| rest.split(' ').nth(6)?.parse().ok());
    flags.is_some_and(|flags: u32| flags & FORKED_WITHOUT_EXEC != 0)
}
