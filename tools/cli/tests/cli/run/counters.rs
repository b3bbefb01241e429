//! `--pmc` and its relatives.

use rocprof_testkit::run;

use crate::session::{Session, assert_says, program};

/// Each row of a pass as `DISPATCH KERNEL COUNTER`, with dispatches numbered as the steps launch them.
fn rows(session: &Session, prefix: &str) -> Vec<String> {
    let rows = session.csv(&format!("{prefix}_counter_collection.csv"));
    let mut rows: Vec<_> = rows
        .iter()
        .map(|r| format!("{} {} {}", r["Dispatch_Id"], r["Kernel_Name"], r["Counter_Name"]))
        .collect();
    rows.sort();
    rows
}

fn profile(session: &Session, flags: &str, steps: &[&str]) -> String {
    run(session
        .plain(&format!("{flags} -f csv -o out --"))
        .arg(program("scripted.hip"))
        .args(steps))
    .success()
    .stderr
}

#[test]
fn one_set_is_one_run_with_exact_values() {
    let session = Session::new();
    profile(&session, "--virtual-gpu gfx942 --pmc sq_waves,GRBM_COUNT TCC_HIT[3]", &["reduce=2"]);
    let expected = [
        "1 reduce GRBM_COUNT",
        "1 reduce SQ_WAVES",
        "1 reduce TCC_HIT[3]",
        "2 reduce GRBM_COUNT",
        "2 reduce SQ_WAVES",
        "2 reduce TCC_HIT[3]",
    ];
    assert_eq!(rows(&session, "out"), expected);
    for row in session
        .csv("out_counter_collection.csv")
        .iter()
        .filter(|row| row["Counter_Name"] == "SQ_WAVES")
    {
        assert_eq!(row["Counter_Value"].parse(), Ok(4.0));
    }
}

#[test]
fn counters_that_do_not_fit_are_planned_before_the_first_run() {
    let session = Session::new();
    let nine = "SQ_WAVES SQ_INSTS SQ_INSTS_VALU SQ_INSTS_SALU SQ_INSTS_SMEM SQ_INSTS_LDS SQ_INSTS_FLAT SQ_CYCLES SQ_BUSY_CYCLES";
    let said = profile(
        &session,
        &format!("--virtual-gpu gfx942 --pmc {nine} --pmc FETCH_SIZE"),
        &["reduce=1"],
    );
    let (plan, _) = said.split_once("pass 1 of 3").unwrap();
    assert_says(plan, &["3 times", "pass_3", "FETCH_SIZE", "SQ_BUSY_CYCLES"]);

    let names =
        |pass| session.column(&format!("pass_{pass}/out_counter_collection.csv"), "Counter_Name");
    let mut split = [names(1), names(2)].concat();
    let mut asked: Vec<_> = nine.split(' ').collect();
    split.sort();
    asked.sort_unstable();
    assert_eq!(split, asked);
    assert_eq!(names(3), ["FETCH_SIZE"]);
}

#[test]
fn a_failed_pass_is_the_last() {
    let session = Session::new();
    let mut command =
        session.plain("--virtual-gpu gfx942 --pmc SQ_WAVES --pmc GRBM_COUNT -- sh -c");
    let finished = run(command.arg("echo ran; exit 5"));
    assert_eq!((finished.status.code(), &*finished.stdout), (Some(5), "ran\n"));
}

#[test]
fn filters_choose_kernels_and_their_launches() {
    let session = Session::new();
    let flags = "--virtual-gpu gfx942 --pmc SQ_WAVES -T --kernel-include-regex ^(axpy|reduce|vector_add)$ \
                 --kernel-exclude-regex add --kernel-iteration-range [2-3]";
    profile(&session, flags, &["vector_add=2", "reduce=4", "axpy=2"]);
    assert_eq!(
        rows(&session, "out"),
        ["4 reduce SQ_WAVES", "5 reduce SQ_WAVES", "8 axpy SQ_WAVES"]
    );
}

#[test]
fn groups_take_turns() {
    let session = Session::new();
    let input = "jobs:\n- pmc_groups: [[SQ_WAVES], [GRBM_COUNT]]\n  pmc_group_interval: 2";
    std::fs::write(session.path("groups.yaml"), input).unwrap();
    profile(&session, "--virtual-gpu gfx942 -i groups.yaml", &["reduce=5"]);
    let expected = [
        "1 reduce SQ_WAVES",
        "2 reduce SQ_WAVES",
        "3 reduce GRBM_COUNT",
        "4 reduce GRBM_COUNT",
        "5 reduce SQ_WAVES",
    ];
    assert_eq!(rows(&session, "out"), expected);
}

#[test]
fn a_counter_can_be_kept_to_one_gpu() {
    let session = Session::new();
    std::fs::write(
        session.path("input.txt"),
        "pmc: SQ_WAVES GRBM_COUNT:device=1 SQ_CYCLES:device=9",
    )
    .unwrap();
    let said = profile(
        &session,
        "--virtual-gpu gfx942,gfx942 -i input.txt",
        &["reduce=1", "device=1", "reduce=1"],
    );
    assert_eq!(
        rows(&session, "pmc_1/out"),
        ["1 reduce SQ_WAVES", "2 reduce GRBM_COUNT", "2 reduce SQ_WAVES"]
    );
    assert_says(&said, &["input.txt:1", "SQ_CYCLES", "no GPU 9"]);
}

#[test]
fn users_define_their_own_metrics() {
    let session = Session::new();
    let definition = "LANES:\n  architectures:\n    gfx942:\n      expression: reduce(SQ_WAVES,sum)*64\n  description: Lanes launched\n";
    std::fs::write(session.path("own.yaml"), definition).unwrap();
    profile(&session, "--virtual-gpu gfx942 -E own.yaml --pmc LANES", &["reduce=1"]);
    assert_eq!(session.column("out_counter_collection.csv", "Counter_Value")[0].parse(), Ok(256.0));
}

#[test]
fn filters_may_look_ahead_and_one_that_gives_up_says_so() {
    let steps = ["vector_add=1", "reduce=1"];
    let flags = "--virtual-gpu gfx942 --pmc SQ_WAVES --kernel-include-regex";
    let session = Session::new();
    profile(&session, &format!("{flags} ^(?!vector)"), &steps);
    assert_eq!(rows(&session, "out"), ["2 reduce SQ_WAVES"]);

    let endless = format!(r"^reduce|^{}\1!", "(.*)".repeat(40));
    let session = Session::new();
    let said = profile(&session, &format!("{flags} {endless}"), &steps);
    assert_says(&said, &["backtracks too much on 1 of the kernels' names"]);
    assert_eq!(rows(&session, "out"), ["2 reduce SQ_WAVES"]);
}
