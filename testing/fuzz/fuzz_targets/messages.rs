//! What our processes send each other: a packet on the socket, and the JSON of an order, a reply, the
//! launcher's request or a rank's digest. The packet's parser is private, so its source is included.
#![no_main]
#![allow(dead_code)]

#[path = "../../../base/remote/src/message.rs"]
mod message;

use message::Message;
use rocprof_formats::Options;
use rocprof_formats::internal::Digest;
use rocprof_request::{Collection, Dump, Order, Pattern, Request, Status, switches};
use rustix::net::{AddressFamily, SendFlags, SocketFlags, SocketType, send, socketpair};
use serde_json::{from_slice, from_value, json};

fn try_out(collection: &Collection) {
    std::hint::black_box((collection.domains(), switches(&collection.periods).take(16).last()));
    for pattern in [&collection.kernels.include, &collection.kernels.exclude].into_iter().flatten()
    {
        let _ = pattern.parse::<Pattern>().map(|it| it.is_in("void gemm<float, 16>(float*)"));
    }
}

fn join(digest: Digest) {
    // A job this large has its recordings left unread, so the paths in the input are not opened.
    let large = json!({"recordings": [], "bytes": u64::MAX, "files": [], "totals": [], "warnings": [[], []]});
    let options = Options::default();
    let (report, _) = Digest::join(vec![digest, from_value(large).unwrap()], &options).unwrap();
    report.render(&options).unwrap();
}

libfuzzer_sys::fuzz_target!(|packet: &[u8]| {
    let (near, far) =
        socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::NONBLOCK, None)
            .unwrap();
    let _ = send(&near, packet, SendFlags::empty());
    let is_reply = packet.len().is_multiple_of(2);
    let Ok(Message { body, .. }) = Message::receive(&far, is_reply) else { return };
    if let Ok(Order::Attach { collection, .. }) = from_slice(&body) {
        try_out(&collection);
    }
    let _ = from_slice(&body).map(|request: Request| try_out(&request.collection));
    let _ = (from_slice::<Status>(&body), from_slice::<Dump>(&body), from_slice(&body).map(join));
});
