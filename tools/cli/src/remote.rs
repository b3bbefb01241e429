//! What the commands that reach a running process share.

use rocprof_formats::internal::printable;
use rocprof_remote::{Message, Process, Verb};
use rocprof_request::Order;

pub(crate) fn message(order: &Order) -> anyhow::Result<Message> {
    Ok(Message::new(Verb::Record, serde_json::to_vec(order)?))
}

/// Such as `train (pid 4711)`.
pub(crate) fn title(process: Process) -> String {
    let command = process.strings("cmdline").unwrap_or_default();
    let program = command.first().and_then(|path| path.rsplit('/').next()).unwrap_or("process");
    format!("{} (pid {})", printable(program), process.pid())
}
