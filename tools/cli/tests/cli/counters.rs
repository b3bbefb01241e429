//! The `counters` and `avail` commands, and `-L`.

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
            "GPU:0\nName:gfx942\nCounter_Name        :\t",
            "GPU:1\nName:gfx1100\n",
            "Counter_Name        :\tGL2C_HIT\nDescription         :\t",
            "Block               :\tTCC\nDimensions          :\tDIMENSION_XCC[0:7] DIMENSION_INSTANCE[0:15]\n\n\n",
            "GPU     :\t0\nName    :\tgfx942\nconfigs :\n   Method              :\thost_trap\n   Unit                :\ttime\n",
        ],
    );
    assert!(!listed.contains("GPU     :\t1"), "gfx1100 cannot sample");
}

#[test]
fn avail_lists_describes_and_checks_counters() {
    let session = Session::new();
    let ask = |question: &str| {
        run(&mut session.plain(&format!("avail --virtual-gpu gfx942,gfx1100 {question}")))
    };
    let names = ask("-d 1 list").success().stdout;
    assert!(names.contains("GL2C_HIT ") && !names.contains("TCC_HIT "), "{names}");
    assert_says(
        &ask("list --agent").success().stdout,
        &["GPU:1\n", "cu_count                      :\t304\n"],
    );
    let described = ask("info --pmc SQ_WAVES").success().stdout;
    assert_eq!(described.matches("Counter_Name").count(), 2, "{described}");

    assert_eq!(
        ask("pmc-check SQ_WAVES TCC_HIT:device=0").success().stdout,
        "Following input counters can be collected together on GPU:0\tSQ_WAVES\tTCC_HIT\n\
         Following input counters can be collected together on GPU:1\tSQ_WAVES\n"
    );
    for (question, reason) in [
        ("-d 0 pmc-check FETCH_SIZE WRITE_SIZE", "need 2 passes on GPU 0"),
        ("pmc-check SQ_WAVES:gpu=0", "as SQ_WAVES:device=N"),
        ("pmc-check SQ_WAVES:device=2", "there is no GPU 2"),
        ("info --pmc NOTHING", "no GPU has a counter NOTHING"),
        ("-d 2 list", "no such GPU"),
    ] {
        let refused = ask(question);
        assert_eq!(refused.status.code(), Some(1), "{refused}");
        assert_says(&refused.stderr, &[reason]);
    }
}
