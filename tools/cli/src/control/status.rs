//! What a process is doing, as text.

use std::collections::BTreeMap;

use indicatif::{HumanBytes, HumanCount};
use rocprof_formats::internal::{printable, shorten_function, time};
use rocprof_request::ring::Limits;
use rocprof_request::{Open, Queue, Recorder, Status};
use rocprof_symbols::demangle;

fn kernel(symbol: &str) -> String {
    shorten_function(&demangle(symbol))
}

fn age(open: &Open) -> String {
    time(open.age.as_nanos() as f64)
}

fn recorder(Recorder { client, is_collecting, keep_last }: &Recorder) -> String {
    let mut text = String::from(if *is_collecting { "collecting" } else { "not collecting" });
    text.extend(client.map(|pid| format!(" for process {pid}")));
    if let Some(Limits { bytes, time }) = keep_last {
        let time = time.map(|time| humantime::format_duration(time).to_string());
        let limits =
            Vec::from_iter(time.into_iter().chain(bytes.map(|it| HumanBytes(it).to_string())));
        text += &format!(", keeping the last {}", limits.join(" or "));
    }
    text
}

fn work(open: &Open) -> String {
    let behind = (open.behind > 0).then(|| format!("; {} more behind it", HumanCount(open.behind)));
    format!(
        "{}, launched {} ago by thread {}{}",
        kernel(&open.name),
        age(open),
        open.thread,
        behind.unwrap_or_default()
    )
}

/// The GPU takes a packet when it starts on it, so an untraced queue does not show whether that has ended.
fn ring(Queue { waiting, latest, .. }: &Queue) -> String {
    let latest =
        latest.as_ref().map(|name| format!("; the last kernel that it took was {}", kernel(name)));
    let waiting = match waiting {
        0 => "no packet waits".into(),
        1 => "1 packet waits".into(),
        many => format!("{} packets wait", HumanCount(*many)),
    };
    waiting + &latest.unwrap_or_default()
}

pub(super) fn render(title: &str, status: &Status) -> String {
    let recorders = Vec::from_iter(status.recorders.iter().map(recorder));
    let state = if recorders.is_empty() { "not recording".into() } else { recorders.join("; ") };
    let mut gpus = Vec::from_iter(status.work.iter().map(|open| (&open.place, work(open))));
    let others = status
        .queues
        .iter()
        .filter(|queue| status.work.iter().all(|open| open.place != queue.place));
    gpus.extend(others.map(|queue| (&queue.place, ring(queue))));
    gpus.sort();
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    for open in &status.calls {
        threads.entry((open.thread, &open.place)).or_default().push(format!(
            "{} ({})",
            printable(&open.name),
            age(open)
        ));
    }
    let threads = threads.into_iter().map(|((_, place), stack)| (place, stack.join(" > ")));

    let mut text = format!("{title}: {state}\n");
    text.extend(
        gpus.into_iter()
            .chain(threads)
            .map(|(place, doing)| format!("  {}: {doing}\n", printable(place))),
    );
    match status.recorders.iter().any(|recorder| recorder.is_collecting) {
        true if status.calls.is_empty() => text += "  No thread is in a traced call or range.\n",
        true => {}
        false => text += "  Calls and kernels show only if they began while it was collecting.\n",
    }
    text
}
