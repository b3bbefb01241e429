//! What users' scripts and files hold from the release still works.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use rocprof_testkit::{run, shared};

const PROGRAM: &str = env!("CARGO_BIN_EXE_rocprof-rs");

#[test]
fn each_released_flag_is_still_accepted() {
    let Some(listing) = shared("released/flags.txt") else { return };
    let is_known = |line: &str| {
        let mut words = line.split(' ');
        let program = Path::new(PROGRAM).with_file_name(words.next().unwrap());
        // The unknown flag after it keeps anything from running, and only the first is complained of.
        let finished = run(Command::new(program).args(words).arg("--no-such-flag"));
        let flag = line.rsplit(' ').next().unwrap();
        let complaints = ["unexpected argument", "invalid option"];
        !complaints.iter().any(|words| finished.stderr.contains(&format!("{words} '{flag}'")))
    };
    assert!(!is_known("rocprof-rs --absent") && !is_known("rocprof-sim --absent"));
    let listing = fs::read_to_string(listing).unwrap();
    let refused = Vec::from_iter(listing.lines().filter(|line| !is_known(line)));
    assert!(!listing.is_empty() && refused.is_empty(), "{refused:?}");
}

/// The text of each CSV file in `folder` whose name begins with `stem`.
fn sheets(folder: &Path, stem: &str) -> BTreeMap<String, String> {
    let names =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap());
    let names = names.filter(|name| name.starts_with(stem) && name.ends_with(".csv"));
    names.map(|name| (name.clone(), fs::read_to_string(folder.join(name)).unwrap())).collect()
}

#[test]
fn released_recordings_give_the_rows_that_they_gave() {
    let Some(released) = shared("released/recordings-v1") else { return };
    for stem in ["trace", "counters", "samples"] {
        let folder = tempfile::tempdir().unwrap();
        let mut convert = Command::new(PROGRAM);
        convert.arg("convert").arg(released.join(format!("{stem}_recording.rprec")));
        convert.args(["-o", stem, "-f", "csv", "json", "pftrace", "rocpd"]);
        run(convert.current_dir(&folder)).success();
        let (now, then) = (sheets(folder.path(), stem), sheets(&released, stem));
        assert!(then.len() >= 3 && now.keys().eq(then.keys()), "{:?}", now.keys());
        for (name, text) in then {
            assert_eq!(now[&name], text, "{name}");
        }
    }
}
