//! The program runs as if it had been started directly.

use std::fs::{self, File};
use std::process::Command;

use rocprof_testkit::{Build, run, source_file};

use crate::session::{BINARY, Session, assert_says};

#[test]
fn streams_arguments_and_status_pass_through() {
    let session = Session::new();
    fs::write(session.path("input"), "from stdin\n").unwrap();
    let mut command = session.plain("-- sh -c");
    command.args([
        "cat; printf '[%s]' \"$@\"; echo to stderr >&2; exit 7",
        "sh",
        "a b",
        "--",
        "--stats",
        "",
    ]);
    let finished = run(command.stdin(File::open(session.path("input")).unwrap()));
    assert_eq!(finished.status.code(), Some(7));
    assert_eq!(finished.stdout, "from stdin\n[a b][--][--stats][]");
    assert_says(&finished.stderr, &["to stderr\n"]);
    assert_eq!(session.files(""), ["input"], "a program that uses no GPU leaves nothing");
}

#[test]
fn ignored_and_blocked_signals_are_the_callers() {
    let report = ["grep", "-E", "^Sig(Ign|Blk)", "/proc/self/status"];
    for setup in [&[][..], &["--ignore-signal=PIPE,HUP,CHLD", "--block-signal=USR1"]] {
        let direct = run(Command::new("env").args(setup).args(report)).success();
        let profiled =
            run(Command::new("env").args(setup).args([BINARY, "--"]).args(report)).success();
        assert_eq!(profiled.stdout, direct.stdout);
    }
}

#[test]
fn earlier_preloads_stay_ahead_of_ours() {
    let library = |name: &str| {
        Build::c(source_file(&format!("{name}.c"), &format!("int {name};"))).shared().compile()
    };
    let (inherited, asked) = (library("inherited"), library("asked"));
    let session = Session::new();
    let mut command = session.plain("--preload");
    command.arg(&asked).args(["--", "printenv", "LD_PRELOAD"]).env("LD_PRELOAD", &inherited);
    let preload = run(&mut command).success().stdout;
    assert!(
        preload.starts_with(&format!("{}:{}:", asked.display(), inherited.display())),
        "{preload}"
    );
    assert!(
        preload.ends_with("librocprof_inject.so\n"),
        "the virtual GPU is never chosen silently: {preload}"
    );
}

#[test]
fn it_can_be_installed_in_a_folder_with_a_space() {
    let session = Session::new();
    let (bin, lib) = (session.path("my tools/bin"), session.path("my tools/lib"));
    let library = std::path::Path::new(BINARY).with_file_name("deps/librocprof_inject.so");
    [&bin, &lib].into_iter().try_for_each(fs::create_dir_all).unwrap();
    std::os::unix::fs::symlink(library, lib.join("librocprof_inject.so")).unwrap();
    run(Command::new("cp").arg(BINARY).arg(&bin)).success();
    let finished = run(Command::new(bin.join("rocprof-rs")).args(["--", "cat", "/proc/self/maps"]));
    assert!(finished.stdout.contains("librocprof_inject.so"), "{finished}");
}

#[test]
fn a_program_that_cannot_start_gives_the_shells_status() {
    let session = Session::new();
    fs::write(session.path("data"), "").unwrap();
    for (program, status) in [("./absent", 127), ("./data", 126)] {
        let finished = run(session.plain("--").arg(program));
        assert_eq!(finished.status.code(), Some(status));
        assert_says(&finished.stderr, &["cannot run", program]);
    }
}

#[test]
fn posix_spawn_refuses_a_file_that_is_no_program() {
    let source = r#"#include <errno.h>
        #include <spawn.h>
        int main(int count, char **words, char **variables) {
            pid_t child;
            return posix_spawn(&child, words[1], 0, 0, words + 1, variables) != ENOEXEC ||
                   posix_spawnp(&child, words[1], 0, 0, words + 1, variables) != ENOEXEC;
        }"#;
    let (session, program) = (Session::new(), Build::c(source_file("spawner.c", source)).compile());
    // Written by another process, so that no child of ours has it open.
    run(session.plain("-- sh -c").arg("echo true > text && chmod +x text")).success();
    run(session.plain("--").arg(program).arg("./text")).success();
}

#[test]
fn echo_prints_the_command_and_runs_nothing() {
    let session = Session::new();
    let finished = run(&mut session.plain("--echo -s -d results -- touch ran")).success();
    assert_eq!(finished.stdout, "command: ['touch', 'ran']\n");
    assert!(session.files("").is_empty() && !session.path("results").exists());
}
