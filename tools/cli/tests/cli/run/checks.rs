//! What is wrong is said before the program starts.

use rocprof_testkit::run;

use crate::session::{Session, assert_says};

#[track_caller]
fn assert_refused(flags: &str, phrases: &[&str]) {
    let session = Session::new();
    std::fs::write(session.path("file"), "").unwrap();
    let finished = run(&mut session.plain(&format!("{flags} -- touch ran")));
    assert!(!finished.status.success(), "{flags}: {finished}");
    assert_says(&finished.stderr, phrases);
    assert_eq!(session.files(""), ["file"], "{flags}");
}

#[test]
fn flags_that_we_lack_are_refused_by_name() {
    assert_refused("--sdk-soversion 1", &["--sdk-soversion is not supported"]);
    assert_refused("--perfetto-backend system", &["--perfetto-backend"]);
    assert_refused("--replay-mode kernel", &["--replay-mode", "application"]);
    assert_refused("--kernel-trce", &["--kernel-trace"]);
}

#[test]
fn flags_for_running_jobs_are_checked() {
    assert_refused("--attach 1", &["name no program"]);
    assert_refused("--attach-duration-msec 5", &["needs --attach"]);
    assert_refused("--keep-last 30", &["30s", "200MB"]);
}

#[test]
fn moot_flags_are_accepted() {
    let flags = "--process-sync --perfetto-buffer-size 2048000 --perfetto-buffer-fill-policy ring_buffer \
                 --perfetto-shmem-size-hint 128 --perfetto-backend inprocess --disable-signal-handlers \
                 --replay-mode application --att-resource-mode hsa --pc-sampling-beta-enabled --att-library-path /nowhere -- touch ran";
    let session = Session::new();
    run(&mut session.plain(flags)).success();
    assert_eq!(session.files(""), ["ran"]);
}

#[test]
fn bad_values_are_refused() {
    assert_refused("--kernel-include-regex (", &["--kernel-include-regex"]);
    assert_refused("--kernel-iteration-range 5-3", &["runs backwards"]);
    assert_refused("--profile-mpi-ranks 0,x", &["--profile-mpi-ranks", "`x` is neither"]);
    assert_refused("-P 1:2", &["DELAY:DURATION:REPEAT"]);
    assert_refused("-P 0:1:0 1:1:1", &["only the last period"]);
    assert_refused("-o %hostnme%", &["%hostnme% is not a key"]);
    assert_refused("-o results/", &["name a folder with -d"]);
    assert_refused("-d file/results", &["cannot write results in", "-d"]);
    assert_refused("-i absent.yaml", &["cannot read absent.yaml"]);
    assert_refused("--virtual-gpu gfx7", &["gfx942"]);
    assert_refused("--pmc SQ_WAVES --pc-sampling-interval 1", &["counters and PC samples"]);
}

#[test]
fn counters_are_checked_against_the_gpu() {
    assert_refused("--virtual-gpu gfx942 --pmc SQ_WAVES --pmc SQ_WAVEZ", &["SQ_WAVEZ", "SQ_WAVES"]);
    assert_refused("--virtual-gpu gfx942 --pmc TCC_HIT[9999]", &["TCC_HIT", "9999"]);
    let nine = "SQ_WAVES,SQ_INSTS,SQ_INSTS_VALU,SQ_INSTS_SALU,SQ_INSTS_SMEM,SQ_INSTS_LDS,SQ_INSTS_FLAT,SQ_CYCLES,SQ_BUSY_CYCLES";
    assert_refused(
        &format!("--virtual-gpu gfx942 --pmc-groups {nine} GRBM_COUNT"),
        &["group 1", "SQ"],
    );
}

#[test]
fn a_refused_sampling_interval_lists_what_would_work() {
    assert_refused(
        "--virtual-gpu gfx942 --pc-sampling-method host_trap --pc-sampling-unit cycles",
        &["method host_trap, unit time, interval"],
    );
}

#[test]
fn thread_trace_parameters_are_checked() {
    assert_refused("--virtual-gpu gfx942 --att --att-target-cu 99", &["99"]);
    assert_refused("--virtual-gpu gfx942 --att --att-gpu-index 3", &["--att-gpu-index"]);
}

#[test]
fn a_word_that_a_flag_swallows_gets_a_tip() {
    for (flags, tip) in [
        ("./app", "after two dashes"),
        ("--kernel-trace ./app", "after two dashes"),
        ("convert -f csv out.rprec", "recordings before the flags"),
    ] {
        let finished = run(&mut Session::new().plain(flags));
        assert_eq!(finished.status.code(), Some(2));
        assert_says(&finished.stderr, &[tip]);
    }
}
