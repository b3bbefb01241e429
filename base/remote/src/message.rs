//! One request or reply: a packet with a verb, a body and a few descriptors.

use std::fs::File;
use std::io::{self, ErrorKind, IoSlice, IoSliceMut, Read, Seek, Write};
use std::mem::MaybeUninit;
use std::os::fd::AsFd;

use rocprof_os::process::memory_file_of;
use rocprof_os::shield::without_write_signals;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, ReturnFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};

/// The last byte is the version.
const MAGIC: [u8; 4] = *b"RRS\x01";
/// What the kernel lets a packet hold by default. A longer reply goes in a file.
const LONGEST_BODY: usize = 160 << 10;
const MOST_FILES: usize = 4;
/// Added to the verb of a reply whose body is its last file.
const IN_FILE: u8 = 0x80;

/// What a message asks or says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// Load the library that comes with it, and have that listen too.
    Load = 1,
    /// Attach C tools. The body is their paths and then variables, each ending in a NUL.
    AttachTools,
    /// Detach them.
    DetachTools,
    /// The body is for the library of `rocprof-rs`.
    Record,
    /// It has been done.
    Done,
    /// The body says why not.
    Refused,
    /// This library does not do that.
    NotMine,
}

/// A request or a reply.
#[derive(Debug)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct Message {
    pub verb: Verb,
    pub body: Vec<u8>,
    pub files: Vec<File>,
}

fn malformed(what: &str) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, what)
}

/// The verb, whether the body is in a file, and the rest.
fn parse(packet: &[u8]) -> io::Result<(Verb, bool, &[u8])> {
    use Verb::*;
    let Some([number, body @ ..]) = packet.strip_prefix(&MAGIC) else {
        return Err(malformed(
            "the message is not understood; use the rocprof-rs whose library the process has",
        ));
    };
    let all = [Load, AttachTools, DetachTools, Record, Done, Refused, NotMine];
    let verb = all.into_iter().find(|verb| *verb as u8 == number & !IN_FILE);
    Ok((
        verb.ok_or_else(|| malformed("the message's verb is unknown"))?,
        number & IN_FILE != 0,
        body,
    ))
}

impl Message {
    /// One with no files.
    pub fn new(verb: Verb, body: impl Into<Vec<u8>>) -> Self {
        Self { verb, body: body.into(), files: Vec::new() }
    }

    /// A reply that gives the reason.
    pub fn refusal(reason: impl ToString) -> Self {
        Self::new(Verb::Refused, reason.to_string())
    }

    /// It never waits.
    pub(crate) fn send(&self, socket: impl AsFd) -> io::Result<()> {
        let spill = || {
            let mut file = memory_file_of(c"rocprof-rs", 0)?;
            without_write_signals(|| file.write_all(&self.body))?;
            file.rewind().map(|()| file)
        };
        let spilled = (self.body.len() > LONGEST_BODY).then(spill).transpose()?;
        let (flag, body) = if spilled.is_some() { (IN_FILE, &[][..]) } else { (0, &*self.body) };
        let files = Vec::from_iter(self.files.iter().chain(&spilled).map(File::as_fd));
        let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_FILES))];
        let mut control = SendAncillaryBuffer::new(&mut room);
        control.push(SendAncillaryMessage::ScmRights(&files));
        let (verb, flags) = ([self.verb as u8 | flag], SendFlags::NOSIGNAL | SendFlags::DONTWAIT);
        sendmsg(socket, &[&MAGIC[..], &verb, body].map(IoSlice::new), &mut control, flags)?;
        Ok(())
    }

    /// The end of the connection is an error too. Only a reply may be longer than a packet.
    pub(crate) fn receive(socket: impl AsFd, is_reply: bool) -> io::Result<Self> {
        let mut packet = vec![0; MAGIC.len() + 1 + LONGEST_BODY];
        let mut room = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(MOST_FILES))];
        let mut control = RecvAncillaryBuffer::new(&mut room);
        let received = rustix::io::retry_on_intr(|| {
            let parts = &mut [IoSliceMut::new(&mut packet)];
            recvmsg(&socket, parts, &mut control, RecvFlags::CMSG_CLOEXEC)
        })?;
        let mut files = Vec::new();
        for message in control.drain() {
            if let RecvAncillaryMessage::ScmRights(descriptors) = message {
                files.extend(descriptors.map(File::from));
            }
        }
        if received.bytes == 0 {
            return Err(ErrorKind::UnexpectedEof.into());
        }
        let (verb, is_in_file, body) = parse(&packet[..received.bytes])?;
        if received.flags.intersects(ReturnFlags::TRUNC | ReturnFlags::CTRUNC)
            || is_in_file && !is_reply
        {
            return Err(malformed(
                "the request is over the limit of 160 KiB, or the process has no descriptor left",
            ));
        }
        let mut body = body.to_vec();
        if let Some(file) = files.pop_if(|_| is_in_file) {
            let length = file.metadata()?.len();
            file.take(length).read_to_end(&mut body)?;
        }
        Ok(Self { verb, body, files })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rustix::net::{AddressFamily, SocketFlags, SocketType, send, socketpair};

    use super::*;

    fn pair() -> (impl AsFd, impl AsFd) {
        socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None).unwrap()
    }

    #[test]
    fn a_reply_may_have_any_length_and_a_request_may_not() {
        let (near, far) = pair();
        for (length, fits) in [(0, true), (LONGEST_BODY, true), (LONGEST_BODY + 1, false)] {
            let files = vec![File::open("/dev/null").unwrap()];
            let sent = Message { verb: Verb::Done, body: vec![7; length], files };
            (0..2).for_each(|_| {
                sent.send(&near).unwrap();
                let got = Message::receive(&far, true).unwrap();
                assert!(got.body == sent.body && got.files.len() == 1);
            });
            sent.send(&near).unwrap();
            assert_eq!(Message::receive(&far, false).is_ok(), fits);
        }
    }

    proptest! {
        #![proptest_config(rocprof_testkit::seeded!(256))]

        #[test]
        fn any_packet_is_a_message_or_an_error(kept in 0..=4usize, rest in prop::collection::vec(any::<u8>(), 1..9)) {
            let ((near, far), packet) = (pair(), [&MAGIC[..kept], &rest].concat());
            send(&near, &packet, SendFlags::empty()).unwrap();
            match Message::receive(&far, false) {
                Ok(message) => prop_assert_eq!([&MAGIC[..], &[message.verb as u8], &message.body].concat(), packet),
                Err(error) => prop_assert_eq!(error.kind(), ErrorKind::InvalidData),
            }
        }
    }
}
