//! Asking a process that listens for something.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{SocketAddrUnix, SocketFlags};

use crate::message::{Message, Verb};
use crate::socket::{new_socket, peer};
use crate::{Error, Process, SOCKET_SUFFIX};

/// A first attach reads the names of all kernels, of which a framework has very many.
const PATIENCE: Duration = Duration::from_secs(120);

/// A connection to one library in a process. What was started through it ends when it is dropped.
#[derive(Debug)]
pub struct Connection(OwnedFd);

impl Connection {
    /// One to each of our libraries that listens in `process`.
    pub fn all(process: Process) -> Result<Vec<Self>, Error> {
        let connect = |path: &Path| -> Result<_, Error> {
            let socket = new_socket(SocketFlags::empty())?;
            set_socket_timeout(&socket, Timeout::Send, Some(PATIENCE))?;
            set_socket_timeout(&socket, Timeout::Recv, Some(PATIENCE))?;
            rustix::net::connect(&socket, &SocketAddrUnix::new(path)?)?;
            // A child may hold its parent's socket.
            Ok((peer(&socket)?.0 == process.pid()).then_some(Self(socket)))
        };
        let paths = process.descriptors_named(SOCKET_SUFFIX)?;
        if !paths.is_empty() && process.is_stopped()? {
            return Err(Error::Stopped);
        }
        let each = paths.iter().filter_map(|path| connect(path).transpose());
        each.filter(|outcome| !matches!(outcome, Err(Error::Gone))).collect()
    }

    /// A refusal is an error.
    pub fn ask(&self, request: &Message) -> Result<Message, Error> {
        let sent = request.send(self);
        // One that turns us away does so at once, and hangs up.
        let reply = match (sent, || Message::receive(self, true)) {
            (Err(error), _) if error.kind() != io::ErrorKind::BrokenPipe => Err(error),
            (_, receive) => receive().or_else(|error| match error.kind() {
                io::ErrorKind::ConnectionReset => receive(),
                _ => Err(error),
            }),
        }?;
        match reply.verb {
            Verb::Refused => Err(Error::Refused(String::from_utf8_lossy(&reply.body).into())),
            _ => Ok(reply),
        }
    }
}

/// It becomes readable when the process ends.
impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// The reply of the library in `process` that does what `request` asks, if one listens.
pub fn ask(process: Process, request: &Message) -> Result<Option<(Connection, Message)>, Error> {
    for connection in Connection::all(process)? {
        let reply = connection.ask(request)?;
        if reply.verb != Verb::NotMine {
            return Ok(Some((connection, reply)));
        }
    }
    Ok(None)
}
