//! `--att`.

use rocprof_testkit::run;

use crate::session::{Session, assert_says, program};

/// The numbers of the dispatches that were traced.
fn traced(session: &Session) -> Vec<String> {
    let number =
        |name: &String| name.trim_end_matches(".att").rsplit('_').next().unwrap().to_owned();
    session.files(".att").iter().map(number).collect()
}

#[test]
fn each_kernel_is_traced_once_and_decoded() {
    let session = Session::new();
    let mut command = session.plain("--virtual-gpu gfx942 --att -d results -o out --");
    let finished =
        run(command.arg(program("scripted.hip")).args(["vector_add=2", "reduce=2"])).success();
    assert_eq!(traced(&session), ["1", "3"]);
    assert_says(&finished.stderr, &["kernels.hip:", "ui_output_"]);

    let [statistics] = &session.files("dispatch_1.csv")[..] else {
        panic!("{:?}", session.files(""))
    };
    let rows = session.csv(statistics);
    let end = rows.iter().find(|row| row["Instruction"] == "s_endpgm").unwrap();
    assert_ne!(end["Hitcount"], "0");

    // The files are rocprofv3's, so `decode` gives the same again.
    run(&mut session.plain("decode results -d again")).success();
    assert_eq!(session.csv(&statistics.replace("results/", "again/")), rows);
}

#[test]
fn filters_and_settings_choose_what_is_traced() {
    let session = Session::new();
    let flags = "--virtual-gpu gfx942 --att --att-activity 8 --att-shader-engine-mask 0x3 --att-buffer-size 16MB \
                 --kernel-include-regex reduce --kernel-iteration-range 2 -o out --";
    run(session.plain(flags).arg(program("scripted.hip")).args(["vector_add=2", "reduce=3"]))
        .success();
    assert_eq!(traced(&session), ["4", "4"]);
}

#[test]
fn the_dispatches_that_follow_a_chosen_one_can_be_traced_too() {
    let session = Session::new();
    let flags = "--virtual-gpu gfx942 --att --att-consecutive-kernels 3 --att-buffer-size 16MB \
                 --kernel-include-regex reduce -f json -o out --";
    let steps = ["vector_add=1", "reduce=2", "vector_add=2"];
    run(session.plain(flags).arg(program("scripted.hip")).args(steps)).success();
    assert_eq!(traced(&session), ["2", "3", "4"]);
    let json = std::fs::read_to_string(session.path("out_results.json")).unwrap();
    assert_says(&json, &Vec::from_iter(session.files(".att").iter().map(String::as_str)));
}
