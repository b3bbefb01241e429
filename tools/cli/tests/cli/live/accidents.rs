//! Clients and processes that die, fork, crowd each other or talk nonsense.

use std::fs::{self, File};
use std::io::Write;
use std::os::fd::AsFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::Command;
use std::time::Instant;

use rocprof_remote::{Connection, Error, Message, Verb};
use rocprof_testkit::{Build, Process, Running, run, skip};

use super::job::{Busy, KERNELS, has_our_library, has_ptrace, kill_at_ptrace, prepared};
use crate::session::{Session, assert_says, eventually, program_source};

const NOBODY: u32 = 65534;

/// The process notices in its own time that a client has died.
fn await_detach(session: &Session, pid: u32) {
    eventually("it detached", || {
        !run(&mut session.plain(&format!("control {pid} status"))).stdout.contains("for process")
    });
}

fn connect(busy: &Busy) -> Connection {
    Connection::all(rocprof_remote::Process::find(busy.pid()).unwrap()).unwrap().remove(0)
}

#[test]
fn a_client_may_be_killed_at_each_step_of_ptrace() {
    for step in (0..).take_while(|_| has_ptrace()) {
        let (session, mut busy) = (Session::new(), Busy::start(&Process::any_gpu()));
        let finished =
            run(kill_at_ptrace(&mut session.client(busy.pid(), "--attach-duration-msec 1"), step));
        busy.work();
        busy.window(&session);
        busy.finish();
        if finished.status.signal() != Some(libc::SIGKILL) {
            assert!(finished.status.success() && step >= 10, "{finished}");
            return;
        }
    }
}

#[test]
fn a_client_may_be_killed_at_any_later_moment() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    busy.window(&session);
    let began = Instant::now();
    busy.window(&session);
    let span = began.elapsed();
    for part in 0..30 {
        let client = Running::start(
            &mut session.client(busy.pid(), &format!("{KERNELS} --attach-duration-msec 15")),
        );
        std::thread::sleep(span * part / 25);
        drop(client);
        await_detach(&session, busy.pid());
    }
    busy.window(&session);

    // The process completes the recording by itself.
    let (client, launches) = (session.attach(busy.pid(), "--kernel-trace -o left"), busy.work());
    drop(client);
    await_detach(&session, busy.pid());
    let converted = run(&mut session.plain("convert left_recording.rprec -f csv -o out")).success();
    assert!(!converted.stderr.contains("cut short"), "{converted}");
    session.assert_has(&launches);
    busy.finish();
}

#[test]
fn the_process_may_exit_at_any_moment_of_an_attach() {
    if !has_ptrace() {
        return;
    }
    let (session, busy) = (Session::new(), Busy::start(&Process::any_gpu()));
    let began = Instant::now();
    let client = session.attach(busy.pid(), KERNELS);
    let span = began.elapsed();
    busy.finish();
    client.finish().success();
    for part in 0..12 {
        let (session, mut busy) = (Session::new(), Busy::start(&Process::any_gpu()));
        busy.0.tell(&format!("exit={}", (span * part / 10).as_micros()));
        let client = Running::start(&mut session.client(busy.pid(), KERNELS));
        busy.finish();
        let finished = client.finish();
        let reasons = ["has ended", "neither HSA nor HIP", "is exiting"];
        assert!(
            finished.status.success() || reasons.iter().any(|it| finished.stderr.contains(it)),
            "{finished}"
        );
    }
}

/// Opening a library whose destructors have run would run its constructors again.
#[test]
fn a_process_that_is_in_its_destructors_is_left_alone() {
    let library = Build::c(program_source("lingering.c")).shared().compile();
    for process in has_ptrace().then(Process::any_gpu).into_iter().chain([prepared()]) {
        let (session, mut busy) = (Session::new(), Busy::start(&process));
        busy.0.ask(&format!("load={}", library.display()));
        assert_eq!((busy.0.ask("exit=0"), busy.0.line()), ("ok".into(), "exiting".into()));
        let client = session.client(busy.pid(), KERNELS).output().unwrap();
        assert_eq!(busy.0.finish().success().stderr, "");
        assert_says(&String::from_utf8_lossy(&client.stderr), &["is exiting"]);
    }
}

#[test]
fn a_process_that_ends_while_attached_keeps_its_trace() {
    for is_killed in [false, true] {
        let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
        let (mut client, launches) = (session.attach(busy.pid(), KERNELS), busy.work());
        if is_killed {
            eventually("the kernels were recorded", || {
                session.recorded("out_recording.rprec").unwrap().0 > 200
            });
            drop(busy);
        } else {
            busy.finish();
        }
        assert_eq!(client.next_line(), None);
        assert_says(&client.finish().success().stderr, &["has ended"]);
        session.assert_has(&launches);
    }
}

#[test]
fn the_process_may_fork_at_any_moment_of_an_attach() {
    for _ in (0..3).take_while(|_| has_ptrace()) {
        let (session, mut busy) = (Session::new(), Busy::start(&Process::any_gpu()));
        busy.0.ask("fork");
        (0..4).for_each(|_| busy.window(&session));
        busy.finish();
    }
}

#[test]
fn a_child_that_has_only_inherited_the_runtime_is_left_alone() {
    if !has_ptrace() {
        return;
    }
    let (session, mut busy) = (Session::new(), Busy::start(&Process::any_gpu()));
    let loader = busy.0.ask("loader").parse().unwrap();
    busy.window(&session);
    assert!(!has_our_library(loader));
    assert_says(
        &session.attach(loader, "-o loader").finish().success().stderr,
        &["the trace is empty"],
    );
    assert!(has_our_library(loader));
    busy.window(&session);
    busy.finish();
}

#[test]
fn of_two_clients_one_is_told_of_the_other() {
    for _ in (0..3).take_while(|_| has_ptrace()) {
        let mut busy = Busy::start(&Process::any_gpu());
        let sessions = [Session::new(), Session::new()];
        let mut clients =
            sessions.each_ref().map(|it| (it, Running::start(&mut it.client(busy.pid(), KERNELS))));
        if let [None, Some(_)] = clients.each_mut().map(|(_, client)| client.next_line()) {
            clients.reverse();
        }
        let [(session, first), (other, second)] = clients;
        let refused = second.finish();
        assert_says(
            &refused.stderr,
            &[&format!("process {} is attached to it already", first.pid())],
        );
        assert!(!refused.status.success() && other.files("").is_empty());

        // Nor does one that names the same files disturb the first.
        assert!(!run(&mut session.client(busy.pid(), KERNELS)).status.success());
        busy.complete(session, first);
        busy.window(other);
        busy.finish();
    }
}

#[test]
fn a_malformed_request_is_refused_and_the_next_is_served() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    busy.window(&session);
    let client = session.attach(busy.pid(), KERNELS);
    let null = || File::open("/dev/null").unwrap();
    for connection in Connection::all(rocprof_remote::Process::find(busy.pid()).unwrap()).unwrap() {
        let mut raw = File::from(connection.as_fd().try_clone_to_owned().unwrap());
        for packet in [
            &b"GET / HTTP/1.1\r\n"[..],
            b"RRS\x02\x04",
            b"RRS\x01",
            b"RRS\x01\x7f",
            b"RRS\x01\x84",
            &[b'R'; 170 << 10],
        ] {
            raw.write_all(packet).unwrap();
            let mut reply = [0; 5];
            assert_eq!(std::io::Read::read(&mut raw, &mut reply).unwrap(), 5);
            assert_eq!(reply[4], Verb::Refused as u8);
        }
        for (verb, body, files) in [
            (Verb::Load, "", vec![]),
            (Verb::Load, "", vec![null()]),
            (Verb::AttachTools, "", vec![]),
            (Verb::AttachTools, "/no/such/tool.so", vec![]),
            (Verb::Record, "{\"Attach\":", vec![null(), null()]),
            (Verb::Record, &"[".repeat(100_000), vec![]),
            (Verb::Done, "", vec![]),
        ] {
            let reply = connection.ask(&Message { verb, body: body.into(), files });
            assert!(
                matches!(reply, Err(Error::Refused(_)) | Ok(Message { verb: Verb::NotMine, .. })),
                "{reply:?}"
            );
        }
    }
    // Nor is it held up by clients that say nothing, of which it takes only so many.
    let crowd = Vec::from_iter((0..16).map(|_| connect(&busy)));
    let greeting = Message::new(Verb::Done, []);
    assert!(
        matches!(connect(&busy).ask(&greeting), Err(Error::Refused(reason)) if reason.contains("too many clients"))
    );
    drop(crowd);
    busy.complete(&session, client);
    busy.finish();
}

#[test]
fn another_user_is_refused() {
    if Command::new("true").uid(NOBODY).status().is_err() {
        return skip("only root can be another user");
    }
    let session = Session::new();
    fs::set_permissions(session.path(""), PermissionsExt::from_mode(0o777)).unwrap();
    for process in [prepared(), Process::any_gpu()] {
        let mut busy = Busy::start(&process);
        // That user may not enter the folder of the build.
        let mut client = Command::new("/proc/self/fd/0");
        client
            .stdin(File::open(crate::session::BINARY).unwrap())
            .uid(NOBODY)
            .gid(NOBODY)
            .current_dir(session.path(""));
        let refused = run(client.args(["--attach", &busy.pid().to_string()]));
        assert_says(&refused.stderr, &["belongs to another user"]);
        assert!(!refused.status.success() && !has_our_library(busy.pid()));
        busy.work();
        busy.finish();
    }

    // Even one who has been handed the socket, with its permissions opened up.
    let mut busy = Busy::start(&prepared());
    let path = rocprof_remote::Process::find(busy.pid())
        .unwrap()
        .descriptors_named(".socket")
        .unwrap()
        .remove(0);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    let script = "import os, socket, sys; handle = os.open(sys.argv[1], os.O_PATH); os.chmod(sys.argv[1], 0o666); \
                  client = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET); os.setuid(int(sys.argv[2])); \
                  client.connect(f'/proc/self/fd/{handle}'); print(client.recv(999))";
    let said = run(Command::new(rocprof_testkit::python())
        .args(["-c", script])
        .arg(path)
        .arg(NOBODY.to_string()));
    assert_says(&said.success().stdout, &["only its own user and root may connect"]);
    busy.window(&session);
    busy.finish();
}
