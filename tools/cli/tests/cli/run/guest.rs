//! We can be called from anywhere, and the program's state stays its own.

use std::path::Path;
use std::process::Command;

use rocprof_testkit::{Build, Finished, run};

use crate::session::{BINARY, Session, assert_says, hip_build, program, program_source};

fn host() -> Build {
    Build::c(program_source("host.c"))
}

/// Runs a scenario of `host.c` alone and traced. It must print and end the same.
#[track_caller]
fn as_alone(program: &Path, scenario: &str) -> (Session, Finished) {
    let (session, alone) = (Session::new(), run(Command::new(program).arg(scenario)));
    let traced = run(session.plain("--marker-trace -f csv -o %pid% --").arg(program).arg(scenario));
    assert!(alone.status.code().is_some(), "{alone}");
    assert_eq!((traced.status, &traced.stdout), (alone.status, &alone.stdout), "{traced}");
    (session, traced)
}

macro_rules! all_markers_are_kept {
    ($($test:ident: $scenario:ident, $markers:expr;)*) => {$(
        #[test]
        fn $test() {
            let (session, traced) = as_alone(&host().compile(), stringify!($scenario));
            assert_eq!(session.markers(), ($markers, 0), "{traced}");
        }
    )*};
}

all_markers_are_kept! {
    a_pending_cancellation_waits_for_the_programs_own_point: cancellation, 20_000;
    errno_is_kept: error_number, 10_000;
    low_descriptors_stay_free_and_all_may_be_closed: descriptors, 2000;
    the_environment_is_kept: environment, 1;
    the_process_ends_with_the_programs_last_thread: last_thread, 2;
    any_kind_of_child_keeps_its_own_markers_only: forks, 5;
    each_round_of_key_destructors_may_call: key_destructors, 1 + 200 * 5;
    exit_handlers_and_destructors_may_call: exit_handlers, 4;
}

#[test]
fn our_writes_raise_no_signal() {
    let (_session, traced) = as_alone(&host().compile(), "closed_pipe");
    assert_says(&traced.stderr, &["cut short"]);
}

#[test]
fn calls_in_signal_handlers_are_recorded_or_counted() {
    let (session, traced) = as_alone(&host().compile(), "handlers");
    let (markers, lost) = session.markers();
    assert!(lost <= 500, "{traced}");
    assert_says(&traced.stderr, &[&format!("set {}\n", markers + lost)]);
}

#[test]
fn a_signal_handler_that_interrupts_us_may_exit() {
    for _ in 0..5 {
        let (session, traced) = as_alone(&host().compile(), "exit_in_handler");
        assert!(session.markers().0 > 1 && !traced.stderr.contains("may be missing"), "{traced}");
    }
}

#[test]
fn sanitizers_find_nothing_to_report() {
    for (sanitizer, scenario, markers) in [
        ("address", "threads", 6000),
        ("address", "key_destructors", 1001),
        ("thread", "threads", 6000),
    ] {
        let flag = format!("-fsanitize={sanitizer}");
        let program = host().arg(&flag).link_arg(&flag).compile();
        if !run(Command::new(&program).arg(scenario)).status.success() {
            rocprof_testkit::skip(&format!("{flag} does not work on this machine"));
            continue;
        }
        let (session, traced) = as_alone(&program, scenario);
        assert!(
            session.markers() == (markers, 0) && !traced.stderr.contains("Sanitizer"),
            "{traced}"
        );
    }
}

#[test]
fn the_temporary_folder_is_private_whatever_the_umask() {
    let script =
        r#"umask 0; exec "$0" --marker-trace -- sh -c 'stat -c %a "${LD_LIBRARY_PATH%%:*}"'"#;
    let session = Session::new();
    let finished =
        run(Command::new("sh").current_dir(session.path("")).args(["-c", script, BINARY]));
    assert_eq!(finished.stdout, "700\n", "{finished}");
}

#[test]
fn a_librarys_constructor_and_destructor_may_use_the_gpu() {
    let (loader, kernels) =
        (|| Build::c(program_source("loader.c")), hip_build("plugin.hip").shared().compile());
    let library = loader().arg("-DLIBRARY").shared().link(&kernels).compile();
    for service in [
        "",
        "--pmc SQ_WAVES",
        "--att --kernel-iteration-range 1-10",
        "--pc-sampling-method host_trap --pc-sampling-unit time --pc-sampling-interval 1000",
    ] {
        let session = Session::new();
        let mut command = session.on_gpu(&format!("-r {service} -f csv -o out --"));
        let finished = run(command.arg(loader().compile()).arg(&library).arg(&kernels)).success();
        assert_eq!(session.markers(), (40_000, 0), "{finished}");
        assert_eq!(session.csv("out_kernel_trace.csv").len(), 10, "{finished}");
        assert!(
            !finished.stderr.contains("blocked") && !finished.stderr.contains("mix"),
            "{finished}"
        );
    }
}

#[test]
fn kernels_of_an_exit_handler_are_traced_whenever_it_was_registered() {
    for steps in [["at_exit=3", "reduce=2"], ["reduce=2", "at_exit=3"]] {
        let session = Session::new();
        let mut command = session.on_gpu("--kernel-trace -f csv -o out --");
        let finished = run(command.arg(program("scripted.hip")).args(steps)).success();
        assert_eq!(session.csv("out_kernel_trace.csv").len(), 5, "{finished}");
    }
}
