//! What the standard library does not say about this process.
#![allow(unsafe_code)]

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static FORKS: AtomicU64 = AtomicU64::new(0);

pub(crate) fn count_forks() {
    extern "C" fn in_child() {
        FORKS.fetch_add(1, Relaxed);
    }
    // SAFETY: the handler takes no lock and does not allocate.
    unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
}

/// How many forks lie between this process and the one that called [`count_forks`].
pub(crate) fn forks() -> u64 {
    FORKS.load(Relaxed)
}

pub(crate) fn file_size_limit() -> u64 {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: `limit` is a valid place for the answer.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    limit.rlim_cur
}

/// The ids of the process's group and session.
pub(crate) fn group_and_session() -> (u32, u32) {
    // SAFETY: both calls only return a number.
    unsafe { (libc::getpgid(0) as u32, libc::getsid(0) as u32) }
}

pub(crate) fn count_children(parent: u32) -> usize {
    let list = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children"));
    list.unwrap_or_default().split_whitespace().count()
}
