//! The kind of socket that both ends use.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};

use rustix::net::{self, AddressFamily, SocketFlags, SocketType};

pub(crate) fn new_socket(flags: SocketFlags) -> io::Result<OwnedFd> {
    let flags = flags | SocketFlags::CLOEXEC;
    Ok(net::socket_with(AddressFamily::UNIX, SocketType::SEQPACKET, flags, None)?)
}

/// The process and the user at the other end. rustix cannot give the 0 of one in another namespace.
pub(crate) fn peer(socket: impl AsFd) -> io::Result<(u32, u32)> {
    let mut peer = libc::ucred { pid: 0, uid: u32::MAX, gid: u32::MAX };
    let (socket, mut size) = (socket.as_fd().as_raw_fd(), size_of_val(&peer) as u32);
    // SAFETY: the option is such a struct, whose size goes with it.
    match unsafe {
        libc::getsockopt(
            socket,
            libc::SOL_SOCKET,
            libc::SO_PEERCRED,
            (&raw mut peer).cast(),
            &mut size,
        )
    } {
        0 => Ok((peer.pid as u32, peer.uid)),
        _ => Err(io::Error::last_os_error()),
    }
}
