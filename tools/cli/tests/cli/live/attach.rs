//! `--attach`, by ptrace and by the socket.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::process::Command;

use rocprof_testkit::{Process, Running, built_library, run, skip};

use super::job::{
    Busy, KERNELS, attached, has_our_library, has_ptrace, kill_at_ptrace, prepared, status,
};
use crate::session::{Session, assert_says, program};

/// The rest of the shared memory is HIP's rings, which fill whether or not we are there.
fn journal_kib(pid: u32) -> u64 {
    let paths = rocprof_remote::Process::find(pid).unwrap().descriptors_named("journal").unwrap();
    fs::metadata(&paths[0]).unwrap().blocks() / 2
}

#[test]
fn two_hundred_windows_are_whole_and_leave_nothing_behind() {
    if !has_ptrace() {
        return;
    }
    let (session, mut busy) = (Session::new(), Busy::start(&Process::any_gpu()));
    let mut after = |windows| {
        (0..windows).for_each(|_| busy.window(&session));
        // It answers once it has dealt with the last client.
        session.control(busy.pid(), "status");
        let descriptors = fs::read_dir(format!("/proc/{}/fd", busy.pid())).unwrap().count() as u64;
        [
            status(busy.pid(), "RssAnon") + journal_kib(busy.pid()),
            descriptors,
            status(busy.pid(), "Threads"),
        ]
    };
    let (early, late) = (after(40), after(160));
    println!("KiB, descriptors and threads: {early:?}, then {late:?}");
    // A client or a timer may be just leaving.
    assert!(late[0] < early[0] + 256 && late[1] <= early[1] + 1 && late[2] <= early[2] + 1);
    busy.finish();
}

#[test]
fn each_attach_may_ask_for_something_else() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    let mut files = |flags: &str, name: &str| {
        let client = session.attach(busy.pid(), &format!("{flags} -f csv -d {name} -o out"));
        busy.work();
        client.finish().success();
        let all = session.files("_trace.csv");
        Vec::from_iter(
            all.iter()
                .filter_map(|it| Some(it.strip_prefix(name)?.strip_prefix("/out_")?.to_owned())),
        )
    };
    assert_eq!(files("--hip-runtime-trace", "a"), ["hip_api_trace.csv"]);
    assert_eq!(files("--memory-copy-trace", "b"), ["memory_copy_trace.csv"]);
    assert_eq!(
        files("--kernel-trace --kernel-include-regex gemm --hsa-core-trace", "c"),
        ["hsa_api_trace.csv", "kernel_trace.csv"]
    );
    assert!(
        session.column("a/out_hip_api_trace.csv", "Function").contains(&"hipLaunchKernel".into())
    );
    assert!(session.column("b/out_memory_copy_trace.csv", "Direction").len() >= 4);

    // The streams were made before we came.
    busy.window(&session);
    let mut streams = session.column("out_kernel_trace.csv", "Stream_Id");
    // Each thread may have been inside a launch as the window opened, and as it closed.
    assert!(streams.extract_if(.., |id| id == "0").count() <= 4);
    streams.sort();
    streams.dedup();
    assert_eq!(streams.len(), 2, "{streams:?}");
    assert_says(&session.control(busy.pid(), "status").stdout, &["not recording"]);
    busy.finish();
}

#[test]
fn a_prepared_process_is_reached_without_ptrace() {
    let with_ours = Process::any_gpu()
        .env("LD_PRELOAD", built_library("rocprof_inject"))
        .env("ROCP_TOOL_ATTACH", "1");
    for process in [prepared(), with_ours] {
        let (session, mut busy) = (Session::new(), Busy::start(&process));
        for _ in 0..2 {
            busy.complete(
                &session,
                attached(kill_at_ptrace(&mut session.client(busy.pid(), KERNELS), 0)),
            );
        }
        busy.finish();
    }
}

#[test]
fn a_process_in_a_container_is_reached_either_way() {
    const UNSHARE: [&str; 6] =
        ["--pid", "--fork", "--mount-proc", "--net", "--ipc", "--kill-child"];
    if !run(Command::new("sh").args(["-c", r#"unshare "$@" true"#, "sh"]).args(UNSHARE))
        .status
        .success()
    {
        return skip("this user may make no container");
    }
    // It sees neither our library nor the folder of the results.
    let script = r#"mount -t tmpfs none "$1" && mount --bind /dev/null "$2" && exec "$3""#;
    for (process, is_prepared) in [(prepared(), true), (Process::any_gpu(), false)] {
        let (session, mut command) = (Session::new(), process.command("unshare").unwrap());
        command.args(UNSHARE).args(["sh", "-c", script, "sh"]);
        let mut busy = Busy::run(command.args([
            session.path(""),
            built_library("rocprof_inject"),
            program("busy.hip"),
        ]));
        let mut client = session.client(busy.pid(), KERNELS);
        is_prepared.then(|| kill_at_ptrace(&mut client, 0));
        busy.complete(&session, attached(&mut client));
        busy.finish();
    }
}

#[test]
fn a_time_or_a_signal_detaches() {
    let (session, mut busy) = (Session::new(), Busy::start(&prepared()));
    let timed =
        run(&mut session.plain(&format!("-p {} --attach-duration-msec 50", busy.pid()))).success();
    assert_says(&timed.stderr, &["attached to busy", "for 50ms"]);
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let (mut client, launches) = (session.attach(busy.pid(), KERNELS), busy.work());
        client.signal(signal);
        assert_eq!(client.next_line(), None);
        client.finish().success();
        session.assert_has(&launches);
    }
    busy.finish();
}

#[test]
fn a_hip_that_is_loaded_after_the_attach_is_seen_from_its_first_call() {
    let script = "import ctypes, sys; print(flush=True); input(); hip = ctypes.CDLL(sys.argv[1]); \
                  hip.hipInit(0); hip.hipDeviceSynchronize(); print(flush=True); input()";
    let (session, mut command) =
        (Session::new(), prepared().command(rocprof_testkit::python()).unwrap());
    let mut python = Running::start(
        command.args(["-c", script]).arg(rocprof_testkit::rocm().join("lib/libamdhip64.so")),
    );
    python.line();
    let client = session.attach(python.pid(), "--hip-runtime-trace -f csv -o out");
    python.ask("");
    client.finish().success();
    assert_eq!(
        session.column("out_hip_api_trace.csv", "Function"),
        ["hipInit", "hipDeviceSynchronize"]
    );
    python.tell("");
    python.finish().success();
}

#[test]
fn what_cannot_be_done_is_refused_and_the_process_is_untouched() {
    let session = Session::new();
    let refusal = |pid: u32, flags: &str| {
        let finished = run(&mut session.client(pid, flags));
        assert!(!finished.status.success() && session.files("").is_empty(), "{finished}");
        finished.stderr
    };
    assert_says(&refusal(1 << 30, ""), &["no such process"]);
    let idle = Running::start(&mut Command::new("cat"));
    assert_says(&refusal(idle.pid(), ""), &["neither HSA nor HIP", "untouched"]);

    let mut busy = Busy::start(&Process::any_gpu());
    busy.0.signal(libc::SIGSTOP);
    crate::session::eventually("it stopped", || {
        fs::read_to_string(format!("/proc/{}/stat", busy.pid())).unwrap().contains(") T ")
    });
    assert_says(&refusal(busy.pid(), ""), &["it is stopped", "kill -CONT"]);
    busy.0.signal(libc::SIGCONT);
    assert_says(&refusal(busy.pid(), "--kokkos-trace"), &["--dormant"]);
    assert!(!has_our_library(busy.pid()));
    if has_ptrace() {
        assert_says(
            &refusal(busy.pid(), "--pmc SQ_WAVES"),
            &["queues that were made for them", "--dormant"],
        );
        busy.window(&session);
    }
    busy.finish();
}

#[test]
fn counters_are_had_from_a_process_that_was_prepared_for_them() {
    let process = Process::any_gpu()
        .env("LD_PRELOAD", built_library("rocprof_inject"))
        .env("ROCP_TOOL_ATTACH", "1");
    let (session, mut busy) =
        (Session::new(), Busy::start(&process.env("ROCPROFILER_QUEUE_INTERPOSITION", "0")));
    for counter in ["SQ_WAVES", "GRBM_COUNT"] {
        let client = session.attach(busy.pid(), &format!("--pmc {counter} -f csv -o out"));
        busy.work();
        client.finish().success();
        let names = session.column("out_counter_collection.csv", "Counter_Name");
        assert!(names.len() >= 20 && names.iter().all(|name| name == counter), "{names:?}");
    }
    busy.finish();
}
