//! Carries out what `rocprof-rs` asks of this process while it runs.

use rocprof_remote::{Client, Handler, Message, Verb};
use rocprof_request::{Dump, Order};

use crate::recorder::{ATTACHED, LAUNCHED};
use crate::session::{self, Session};
use crate::{Result, attachment, status};

pub(crate) struct Orders;

impl Handler for Orders {
    fn answer(&self, client: Client, request: Message) -> Message {
        carry_out(client, request).unwrap_or_else(Message::refusal)
    }

    fn leave(&self, client: Client) {
        attachment::detach(client);
    }
}

/// The launcher's session, and a client's, as far as they still record.
fn sessions() -> impl Iterator<Item = &'static Session> {
    [&LAUNCHED, &ATTACHED].into_iter().filter(|it| !it.is_closed()).filter_map(session::of)
}

fn carry_out(client: Client, Message { body, files, .. }: Message) -> Result<Message> {
    let order = serde_json::from_slice(&body).map_err(|error| {
        format!("the request is not understood ({error}); use the rocprof-rs whose library the process has")
    })?;
    let mut reply = Message::new(Verb::Done, []);
    match (order, sessions().next()) {
        (Order::Greet, _) => {}
        (Order::Attach { collection, name, rank }, _) => {
            let files = files.try_into().map_err(|_| "no recording came with the request")?;
            reply.files.extend(attachment::attach(client, *collection, files, &name, rank)?);
        }
        (Order::Detach, _) => attachment::detach(client),
        (Order::Status, _) => reply.body = serde_json::to_vec(&status::gather(sessions()))?,
        (Order::Switch(on), Some(session)) => session.schedule.set_awake(on),
        (Order::Dump, Some(Session { schedule, recorder, .. })) => {
            let mut dump = None;
            schedule.flush();
            recorder.append(|recording| {
                dump = Some(Dump {
                    ending: recorder.catch_up(recording),
                    recording: recording.path().into(),
                });
            });
            reply.body = serde_json::to_vec(&dump.ok_or("its recording has stopped")?)?;
        }
        (Order::Switch(_) | Order::Dump, None) => reply.verb = Verb::NotMine,
    }
    Ok(reply)
}
