//! The manual's commands and input files, and what the command prints about itself.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Stdio};

use rocprof_testkit::manual::{blocks, pages, snippets};
use rocprof_testkit::{Process, is_rerun, programs, run};

use crate::session::{BINARY, Session, assert_says, eventually, program};

/// Each use of `rocprof-rs` outside the tutorials, which `cargo xtask stacks` follows.
fn commands() -> Vec<String> {
    let pages = pages().into_iter().filter(|page| !page.starts_with("docs/tutorials"));
    let shell = pages.flat_map(blocks).filter(|(it, _)| it == "sh" || it == "console");
    let text = String::from_iter(shell.map(|(_, code)| code));
    let launchers = ["", "$ ", "srun ", "mpirun -n 4 "];
    let uses = text.lines().filter_map(|line| line.split_once("rocprof-rs "));
    let uses = uses.filter(|(before, _)| launchers.contains(before));
    uses.filter_map(|(_, rest)| Some(rest.split(['#', '&']).next()?.trim().to_owned())).collect()
}

#[test]
fn every_command_of_the_manual_runs() {
    if is_rerun() {
        return;
    }
    let session = Session::new();
    for name in ["app", "train", "your-program", "python"] {
        symlink(program("steps.hip"), session.path(name)).unwrap();
    }
    run(&mut session.on_gpu("-d results/4711 -o run -- ./app")).success();
    run(&mut session.on_gpu("--att --kernel-include-regex gemm -d run -- ./app")).success();
    symlink("results", session.path("later")).unwrap();
    symlink("results/4711/run_recording.rprec", session.path("run.rprec")).unwrap();
    // It runs until its input ends.
    let mut job = session.on_gpu("--keep-last 30s -d job -o job --");
    job.arg(programs::hip_launches()).args(["10", "exec"]);
    let mut job = job.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    eventually("the job began", || session.path("job/job_recording.rprec").exists());

    let commands = commands();
    assert!(commands.len() > 30, "{commands:#?}");
    for words in commands {
        let pid = job.id().to_string();
        let words = words.replace("$!", &pid).replace("--attach 4711", &format!("--attach {pid}"));
        // The end of its input ends an attach.
        let script = format!("PATH=.:$PATH; : | \"$0\" {words}");
        let mut shell = Process::any_gpu().command("sh").unwrap();
        shell.current_dir(session.path("")).args(["-c", &script, BINARY]);
        let finished = run(&mut shell);
        assert!(finished.status.success(), "rocprof-rs {words}: {finished}");
    }
    drop(job.stdin.take());
    assert!(job.wait().unwrap().success());
}

#[test]
fn the_manuals_input_files_are_understood() {
    let session = Session::new();
    let page = "docs/command-line.md";
    for (name, flags, text, expected) in [
        ("jobs.yaml", "-i", &snippets(page, "yaml")[0], "FETCH_SIZE"),
        ("passes.txt", "-i", &snippets(page, "text")[0], "GRBM_COUNT"),
        (
            "own.yaml",
            "--pmc WAVES_PER_CU MY_EVENT -E",
            &snippets("docs/counters.md", "yaml")[0],
            "MY_EVENT",
        ),
    ] {
        fs::write(session.path(name), text).unwrap();
        let flags =
            format!("--virtual-gpu gfx942,gfx942 --echo --log-level config {flags} {name} -- true");
        let finished = run(&mut session.plain(&flags)).success();
        assert_says(&(finished.stdout + &finished.stderr), &[expected]);
    }
}

#[test]
fn the_manuals_queries_have_answers() {
    let session = Session::new();
    let mut command =
        session.on_gpu("--sys-trace --pc-sampling-interval 100 -f rocpd -d . -o run --");
    run(command.arg(programs::demo())).success();
    let script = "import sqlite3, sys; assert sqlite3.connect('run_results.db').execute(sys.argv[1]).fetchall()";
    for query in snippets("docs/formats.md", "sql").concat().lines() {
        let mut python = Command::new(rocprof_testkit::python());
        run(python.current_dir(session.path("")).args(["-c", script, query])).success();
    }
}

#[test]
fn bash_completes_flags_commands_and_values_but_nothing_hidden() {
    let complete = |line: &str| {
        let script = r#"source <("$0" completions bash); COMP_WORDS=(rocprof-rs "$@"); COMP_CWORD=$#
            $(complete -p rocprof-rs | grep -o '_rocprof[^ ]*') rocprof-rs "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[*]}""#;
        run(Command::new("bash").args(["-c", script, BINARY]).args(line.split(' ')))
            .success()
            .stdout
    };
    assert_eq!(complete("--sys"), "--sys-trace\n");
    assert_eq!(complete("rep"), "report\n");
    assert_eq!(complete("diff --fail"), "--fail-above\n");
    assert_eq!(complete("--preset roo"), "roofline\n");
    assert_eq!(complete("sur"), "\n");
}

#[test]
fn the_man_page_has_every_flag_of_the_help() {
    let ask = |words: &str| run(Command::new(BINARY).args(words.split(' '))).success().stdout;
    let page = ask("man").replace("\\-", "-");
    for help in ["--help", "report --help", "convert --help", "doctor --help"].map(ask) {
        let flags = help.split([' ', ',', '\n']).filter(|word| word.starts_with("--"));
        assert_says(
            &page,
            &Vec::from_iter(flags.map(|it| it.trim_end_matches(['.', ']', ';', ':']))),
        );
    }
    assert!(!page.contains("COMMAND SURVEY") && page.contains("COMMAND REPORT"));
}
