//! `--keep-last`.

use std::fs::{self, File};

use rocprof_recording::{Reader, Record};
use rocprof_testkit::{Build, Running, run};

use super::job::{Busy, KERNELS, prepared, status};
use crate::session::{Session, assert_says, program, program_source};

const LIMIT: u64 = 1 << 20;

fn ticks(session: &Session, limit: &str) -> Running {
    let mut command =
        session.plain(&format!("--marker-trace --keep-last {limit} -d run -o out --"));
    Running::start(command.arg(Build::c(program_source("ticks.c")).compile()))
}

/// Checks that a recording has the last of `total` marks and counts the rest. Returns their number and bytes.
#[track_caller]
fn newest(session: &Session, name: &str, total: u64) -> (u64, u64) {
    let mut reader = Reader::new(File::open(session.path(name)).unwrap()).unwrap();
    let (mut marks, mut size, mut forgotten) = (Vec::<u64>::new(), 0, 0);
    while let Some((record, bytes)) = reader.next_encoded().unwrap() {
        match record {
            Record::Marker(mark) => {
                marks.push(str::from_utf8(mark.message).unwrap().parse().unwrap());
                size += bytes.len() as u64;
            }
            Record::Retention(retention) => forgotten = retention.forgotten,
            Record::Loss(loss) => panic!("{loss:?}"),
            _ => {}
        }
    }
    assert!(marks.iter().copied().eq(forgotten..total), "{} marks after {forgotten}", marks.len());
    (marks.len() as u64, size)
}

#[test]
fn ten_million_events_leave_memory_and_disk_at_their_bound() {
    if rocprof_testkit::is_rerun() {
        return;
    }
    let (session, round) = (Session::new(), 500_000);
    let mut job = ticks(&session, "1MiB");
    job.ask(&round.to_string());
    let pid = Reader::new(File::open(session.path("run/out_recording.rprec")).unwrap())
        .unwrap()
        .process()
        .pid;
    let (memory, mut disk) = (status(pid, "RssAnon"), 0);
    for _ in 1..20 {
        job.ask(&round.to_string());
        disk = disk.max(
            session
                .files("")
                .iter()
                .flat_map(|name| fs::metadata(session.path(name)))
                .map(|it| it.len())
                .sum(),
        );
    }
    println!(
        "{memory} KiB of memory, then {}; at most {disk} bytes on disk",
        status(pid, "RssAnon")
    );
    assert!(status(pid, "RssAnon") < memory + 2048 && disk < 3 * LIMIT);

    session.control(job.pid(), "dump -d now");
    let is_full = |(_, size)| (LIMIT - 50..=LIMIT).contains(&size);
    assert!(is_full(newest(&session, "now/out_recording.rprec", 20 * round)));
    job.ask("7");
    assert_says(&job.finish().success().stderr, &["--keep-last left out the"]);
    assert!(is_full(newest(&session, "run/out_recording.rprec", 20 * round + 7)));
    assert!(!session.path("run/out_recording.rprec.ring").exists());
}

#[test]
fn a_time_counts_back_from_the_newest_event() {
    let session = Session::new();
    let mut job = ticks(&session, "300ms");
    job.ask("20000");
    std::thread::sleep(std::time::Duration::from_millis(400));
    job.ask("1");
    job.finish().success();
    assert_eq!(newest(&session, "run/out_recording.rprec", 20_001).0, 1);
}

#[test]
fn a_crash_leaves_the_newest_events_with_their_names() {
    let session = Session::new();
    let mut command = session.on_gpu("-r --keep-last 64KiB -f csv -o out --");
    let finished = run(command.arg(program("scripted.hip")).args([
        "spill=1",
        "reduce=5000",
        "mark=last",
        "kill",
    ]));
    assert_eq!(finished.status.code(), Some(137), "{finished}");
    assert_eq!(session.column("out_marker_api_trace.csv", "Function"), ["last"]);
    assert!(fs::metadata(session.path("out_recording.rprec")).unwrap().len() < 128 << 10);
    let kernels = session.column("out_kernel_trace.csv", "Kernel_Name");
    assert!(
        !kernels.is_empty() && kernels.len() < 5000 && kernels.iter().all(|name| name == "reduce")
    );
}

#[test]
fn an_attach_may_keep_the_last_and_be_dumped() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    let client = session.attach(busy.pid(), &format!("{KERNELS} --keep-last 1min,1MB"));
    busy.work();
    session.control(busy.pid(), "dump -d now -f csv");
    assert!(!session.csv("now/out_kernel_trace.csv").is_empty());
    busy.complete(&session, client);
    busy.finish();
}
