//! The `counters` command and `-L`.

use rocprof_testkit::run;

use crate::session::{Session, assert_says};

#[test]
fn searching_needs_no_gpu() {
    let found =
        run(&mut Session::new().plain("counters --arch gfx942 lds conflict")).success().stdout;
    assert_says(&found, &["\nSQ_LDS_BANK_CONFLICT\n", "unit: cycles", "of block SQ"]);
    assert!(!found.contains("\nSQ_WAVES\n"));
    assert_says(&run(&mut Session::new().plain("counters --arch gfx7")).stderr, &["gfx942"]);
}

#[test]
fn a_plan_is_an_input_file() {
    let session = Session::new();
    let plan = run(&mut session.plain("counters --arch gfx942 --plan fetch_size,WRITE_SIZE"))
        .success()
        .stdout;
    assert_eq!(plan, "# Passes on gfx942: 2\npmc: FETCH_SIZE\npmc: WRITE_SIZE\n");
    std::fs::write(session.path("plan.txt"), plan).unwrap();
    let checked = run(&mut session.plain("--echo --virtual-gpu gfx942 -i plan.txt")).success();
    assert_says(&checked.stderr, &["pmc_1: FETCH_SIZE", "pmc_2: WRITE_SIZE"]);
}

#[test]
fn what_a_machine_offers_is_listed() {
    let listed = run(&mut Session::new().plain("-L --virtual-gpu gfx942,gfx1100")).success().stdout;
    assert_says(
        &listed,
        &[
            "GPU 0 (gfx942)\n  PC sampling: method host_trap",
            "GPU 1 (gfx1100)\n  no PC sampling",
            "\nGL2C_HIT\n",
            "\nTCC_HIT\n",
        ],
    );
}
