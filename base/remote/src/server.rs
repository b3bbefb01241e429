//! The socket inside the profiled process, and the thread that answers on it.
//!
//! The socket's name is removed at once, so nothing is left behind and nobody can take its place. Clients
//! connect through the descriptor that we keep of it, in `/proc/PID/fd`, from any container or namespace.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use rocprof_os::descriptor::Descriptor;
use rocprof_os::fork::PerProcess;
use rocprof_os::shield::Shield;
use rocprof_os::{last, lock, worker};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::fs::{Mode, OFlags};
use rustix::net::{self, SocketAddrUnix, SocketFlags};

use crate::SOCKET_SUFFIX;
use crate::message::Message;
use crate::socket::{new_socket, peer};

const MOST_CLIENTS: usize = 16;

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Client {
    number: u64,
    /// Its process, or 0 if that is outside this one's container.
    pub pid: u32,
}

/// What answers. It is called on one thread.
pub trait Handler: Sync {
    /// Gives the reply.
    fn answer(&self, client: Client, request: Message) -> Message;
    /// The client has closed its connection, or died.
    fn leave(&self, client: Client);
}

struct Socket {
    listener: Descriptor,
    /// Of the socket's file.
    handle: Descriptor,
}

static SOCKET: PerProcess<Mutex<Weak<Socket>>> = PerProcess::new();

/// Has `handler` answer from now on, unless this library listens already.
pub fn listen(handler: &'static dyn Handler) -> io::Result<()> {
    let (_shield, mut current) = (Shield::raise(), lock(SOCKET.get()));
    if current.upgrade().is_some_and(|socket| socket.is_intact()) {
        return Ok(());
    }
    let open = |folder: &str| Socket::open(folder.as_ref());
    let socket =
        Socket::open(&std::env::temp_dir()).or_else(|_| open("/tmp")).or_else(|_| open("/dev/shm"));
    let socket = Arc::new(socket?);
    *current = Arc::downgrade(&socket);
    drop(current);
    worker::spawn("rocprof-listen", move || serve(&socket, handler))
}

impl Socket {
    fn open(folder: &Path) -> io::Result<Self> {
        let name = format!("{}-{}", std::process::id(), rocprof_os::clock::Clock::default().now());
        let (path, listener) =
            (folder.join(name + SOCKET_SUFFIX), new_socket(SocketFlags::NONBLOCK)?);
        rustix::fs::fchmod(&listener, Mode::RUSR | Mode::WUSR)?;
        net::bind(&listener, &SocketAddrUnix::new(&path)?)?;
        let flags = OFlags::PATH | OFlags::CLOEXEC | OFlags::NOFOLLOW;
        let handle = rustix::fs::open(&path, flags, Mode::empty());
        std::fs::remove_file(path)?;
        // No client gets in before the handle has its lasting number.
        let handle = Descriptor::new(handle?)?;
        net::listen(&listener, MOST_CLIENTS as i32)?;
        Ok(Self { listener: Descriptor::new(listener)?, handle })
    }

    fn is_intact(&self) -> bool {
        self.listener.get().and(self.handle.get()).is_some()
    }
}

/// Ends the thread's wait.
fn wake() {
    let path: Option<PathBuf> = lock(SOCKET.get()).upgrade().map(|socket| socket.handle.path());
    let connect = |path| -> io::Result<()> {
        Ok(net::connect(new_socket(SocketFlags::NONBLOCK)?, &SocketAddrUnix::new(path)?)?)
    };
    let _ = path.map(connect);
}

fn serve(socket: &Socket, handler: &dyn Handler) {
    let (mut clients, mut count) = (Vec::<(Client, Descriptor)>::new(), 0);
    while socket.is_intact() && !last::only_ours_are_left() {
        let sleep = last::longest_sleep(std::ptr::from_ref(&SOCKET) as usize, wake);
        let all = clients.iter().map(|(_, connection)| connection).chain([&socket.listener]);
        let mut waits =
            Vec::from_iter(all.filter_map(|it| Some(PollFd::new(it.get()?, PollFlags::IN))));
        let _ = poll(&mut waits, sleep.and_then(|time| time.try_into().ok()).as_ref());

        clients.retain(|(client, connection)| {
            let stays = answer_one(*client, connection, handler).is_ok();
            (!stays).then(|| handler.leave(*client));
            stays
        });
        count += 1;
        match accept(socket, count, clients.len()) {
            Ok(client) => clients.extend(client),
            // With no descriptor to spare, the newcomer would wake us without end.
            Err(_) => std::thread::sleep(std::time::Duration::from_millis(100)),
        }
    }
    clients.iter().for_each(|(client, _)| handler.leave(*client));
}

/// Answers a request, if there is one. An error ends the connection.
fn answer_one(client: Client, connection: &Descriptor, handler: &dyn Handler) -> io::Result<()> {
    let open = || connection.get().ok_or(ErrorKind::NotConnected);
    let reply = match Message::receive(open()?, false) {
        Ok(request) => rocprof_os::catch(|| handler.answer(client, request))
            .unwrap_or_else(|| Message::refusal("the profiler had an internal fault")),
        Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
        Err(error) if error.kind() == ErrorKind::InvalidData => Message::refusal(error),
        Err(error) => return Err(error),
    };
    reply.send(open()?)
}

fn accept(
    socket: &Socket,
    number: u64,
    present: usize,
) -> io::Result<Option<(Client, Descriptor)>> {
    let flags = SocketFlags::CLOEXEC | SocketFlags::NONBLOCK;
    let connection = match socket.listener.get().map(|listener| net::accept_with(listener, flags)) {
        None | Some(Err(rustix::io::Errno::WOULDBLOCK)) => return Ok(None),
        Some(connection) => connection?,
    };
    let (pid, user) = peer(&connection)?;
    let refusal = if ![0, rustix::process::geteuid().as_raw()].contains(&user) {
        "only its own user and root may connect"
    } else if present >= MOST_CLIENTS {
        "it has too many clients; close some"
    } else {
        return Ok(Some((Client { number, pid }, Descriptor::new(connection)?)));
    };
    let _ = Message::refusal(refusal).send(connection);
    Ok(None)
}
