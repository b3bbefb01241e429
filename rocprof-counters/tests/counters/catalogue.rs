//! Built-in definitions, AMD's files and users' files.

use std::collections::{BTreeMap, BTreeSet};

use rocprof_counters::{Catalogue, Counter, Counters, Definition, Dimension, Error, Gpu};
use rocprof_testkit::shared;

use crate::builtin;

const LIST_SCHEMA: &str = "\
rocprofiler-sdk:
  counters-schema-version: 1
  counters:
  - name: MY_WAVES
    description: Waves, again.
    definitions:
    - architectures: [gfx942, gfx11]
      block: SQ
      event: 4
  - name: MY_DOUBLE
    definitions:
    - architectures:
      - gfx942
      expression: 2*reduce(MY_WAVES,sum)
";

const MAP_SCHEMA: &str = "\
MY_WAVES:
  architectures:
    gfx942/gfx11:
      block: SQ
      event: 4
  description: Waves, again.
MY_DOUBLE:
  architectures:
    gfx942:
      expression: 2*reduce(MY_WAVES,sum)
";

fn load(text: &str, architecture: &str) -> Result<Counters, Error> {
    let mut catalogue = Catalogue::empty();
    catalogue.add_yaml("mine.yaml", text)?;
    Ok(catalogue.counters(&Gpu::typical(architecture)?))
}

pub(crate) fn definitions(counters: &Counters) -> Vec<(&str, Definition)> {
    let without_spaces = |counter: &Counter| match counter.definition() {
        Definition::Formula(formula) => {
            Definition::Formula(formula.split_whitespace().collect::<String>().into())
        }
        other => other.clone(),
    };
    let defined =
        counters.iter().filter(|counter| !matches!(counter.definition(), Definition::Constant(_)));
    defined.map(|counter| (counter.name(), without_spaces(counter))).collect()
}

fn architectures_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric());
    words
        .filter(|word| word.strip_prefix("gfx").is_some_and(|rest| rest.starts_with(['1', '9'])))
        .collect()
}

#[test]
fn built_in_numbers_and_formulas_are_amds_but_for_the_corrections_in_the_manual() {
    let Some(path) = shared("data/counters/defs/counter_defs.yaml") else { return };
    let text = std::fs::read_to_string(&path).unwrap();
    let mut amd = Catalogue::empty();
    amd.add_file(path).unwrap();
    assert_eq!(architectures_in(&text).len(), 21);
    let mut changed = BTreeSet::new();
    for architecture in architectures_in(&text) {
        let (ours, theirs) =
            (builtin(architecture), amd.counters(&Gpu::typical(architecture).unwrap()));
        assert!(definitions(&theirs).len() >= 58);
        let defined = BTreeMap::from_iter(definitions(&ours));
        for (name, definition) in definitions(&theirs) {
            assert!(defined.contains_key(name), "{architecture} has lost {name}");
            if defined[name] != definition {
                changed.insert(name.to_owned());
            }
            let [ours, theirs] = [&ours, &theirs].map(|it| it.get(name).unwrap().description());
            assert_ne!(ours, theirs);
        }
    }
    let manual = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/counters.md");
    let manual = std::fs::read_to_string(manual).unwrap();
    let (_, corrections) = manual.split_once("## Corrected formulas").unwrap();
    let corrections = corrections.split("\n## ").next().unwrap();
    assert_eq!(changed.len(), 8, "{changed:?}");
    for name in changed {
        assert!(corrections.contains(&format!("| `{name}`")), "the manual does not explain {name}");
    }
}

#[test]
fn later_gfx11_chips_and_gfx1250_have_their_own_events() {
    let number = |architecture, name| match builtin(architecture).get(name)?.definition() {
        Definition::Event { number, .. } => Some(*number),
        _ => None,
    };
    let chips = ["gfx942", "gfx1103", "gfx1151", "gfx1153", "gfx1171", "gfx1201", "gfx1250"];
    for (name, numbers) in [
        ("SQC_ICACHE_HITS", [Some(271), None, Some(270), None, Some(270), Some(302), Some(642)]),
        ("CPF_CPF_STAT_BUSY", [Some(23), None, Some(24), Some(24), Some(24), None, Some(24)]),
        ("SQ_INSTS_VALU", [26, 62, 62, 62, 62, 50, 128].map(Some)),
    ] {
        assert_eq!(chips.map(|chip| number(chip, name)), numbers, "{name}");
    }
}

#[test]
fn a_file_may_give_a_unit() {
    for (text, indent) in [(LIST_SCHEMA, "    "), (MAP_SCHEMA, "  ")] {
        let text = text.replace("again.\n", &format!("again.\n{indent}unit: waves\n"));
        let counters = load(&text, "gfx942").unwrap();
        let units = ["MY_WAVES", "MY_DOUBLE"].map(|name| counters.get(name).unwrap().unit());
        assert_eq!(units, [Some("waves"), None]);
    }
}

#[test]
fn every_definition_in_amds_files_compiles_or_says_why_not() {
    let Some(folder) = shared("data/counters/defs") else { return };
    let mut broken = Vec::new();
    let mut compiled = 0;
    for file in [
        "counter_defs.yaml",
        "counter_defs_2024.yaml",
        "extra_counters.yaml",
        "extra_counters_gfx950.yaml",
    ] {
        let mut alone = Catalogue::empty();
        alone.add_file(folder.join(file)).unwrap();
        let mut catalogue =
            if file.starts_with("extra") { Catalogue::builtin() } else { Catalogue::empty() };
        catalogue.add_file(folder.join(file)).unwrap();
        for architecture in architectures_in(&std::fs::read_to_string(folder.join(file)).unwrap()) {
            let gpu = Gpu::typical(architecture).unwrap();
            let counters = catalogue.counters(&gpu);
            for (name, _) in definitions(&alone.counters(&gpu)) {
                match counters.shape(name) {
                    Ok(_) => compiled += 1,
                    Err(error) => broken.push(error.to_string()),
                }
            }
        }
    }
    assert_eq!(broken, [""; 0]);
    assert_eq!(compiled, 7194);
}

#[test]
fn every_listed_architecture_has_counters_that_each_fit_a_pass_and_have_a_unit() {
    for architecture in Gpu::architectures().chain(["gfx1152", "gfx1153", "gfx1170", "gfx1171"]) {
        let counters = builtin(architecture);
        assert!(counters.get("SQ_WAVES").is_some(), "{architecture}");
        counters.compile(counters.iter().map(Counter::name)).unwrap();
        for (name, _) in definitions(&counters) {
            counters.check([name]).unwrap();
            let counter = counters.get(name).unwrap();
            assert!(counter.description().ends_with('.'), "{name} has no description");
            assert!(counter.unit().is_some_and(|it| !it.is_empty()), "{name} has no unit");
        }
    }
    assert!(Gpu::typical("gfx803").unwrap_err().to_string().contains("gfx942"));
    assert_eq!(Gpu::typical(" GFX90A:sramecc+:xnack- ").unwrap().architecture(), "gfx90a");
}

#[test]
fn dimensions_are_those_that_real_gpus_were_read_in() {
    let Some(folder) = shared("data/counters/per_instance") else { return };
    // On these, tinygrad reads every unit that aqlprofile does.
    for (capture, architecture, block) in [
        ("gfx1100_tinygrad_plus", "gfx1100", "SQ"),
        ("gfx1100_tinygrad_plus", "gfx1100", "GL2C"),
        ("gfx1201_tinygrad_plus", "gfx1201", "SQ"),
        ("gfx950_tinygrad_plus", "gfx950", "SQ"),
        ("gfx950_tinygrad_plus", "gfx950", "TCC"),
    ] {
        let text = std::fs::read_to_string(folder.join(format!("{capture}.csv"))).unwrap();
        let rows = text
            .lines()
            .map(|line| line.split(',').collect::<Vec<_>>())
            .filter(|row| row[1] == block);
        let theirs: BTreeSet<Vec<usize>> =
            rows.map(|row| row[2..7].iter().map(|cell| cell.parse().unwrap()).collect()).collect();
        let shape = Gpu::typical(architecture).unwrap().block(block).unwrap().shape();
        let ours = shape
            .positions()
            .map(|at| Dimension::ALL.iter().map(|&axis| at.get(axis)).collect())
            .collect();
        assert_eq!(theirs, ours, "{capture} {block}");
    }
}

#[test]
fn both_schemas_give_the_same_however_the_file_was_saved() {
    let clean = load(LIST_SCHEMA, "gfx942").unwrap();
    assert_eq!(definitions(&clean).len(), 2);
    for text in [LIST_SCHEMA, MAP_SCHEMA] {
        for variant in [
            text.to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            format!("# mine\n---\n\n{}...\n", text.replace('\n', "  \n\n")),
            text.replace("block: SQ", "Block: sq")
                .replace("gfx942", "GFX942")
                .replace("event: 4", "event: '0x4'"),
            text.trim_end().replace("2*reduce(MY_WAVES,sum)", "\"2 * reduce( MY_WAVES, sum )\""),
        ] {
            let counters = load(&variant, "gfx942").unwrap();
            assert_eq!(definitions(&counters), definitions(&clean), "{variant}");
            assert_eq!(counters.get("MY_WAVES").unwrap().description(), "Waves, again.");
        }
    }
}

#[test]
fn a_family_covers_its_chips_and_later_definitions_win() {
    assert_eq!(definitions(&load(MAP_SCHEMA, "gfx1103").unwrap()).len(), 1);
    assert_eq!(definitions(&load(&MAP_SCHEMA.replace("gfx942", "gfx9"), "gfx942").unwrap()), []);

    let mut catalogue = Catalogue::builtin();
    let text = "SQ_WAVES: {architectures: {gfx1100: {expression: '1'}, gfx11: {expression: '2'}}}";
    catalogue.add_yaml("mine.yaml", text).unwrap();
    for (architecture, formula) in [("gfx1100", "1"), ("gfx1101", "2")] {
        let counters = catalogue.counters(&Gpu::typical(architecture).unwrap());
        assert_eq!(
            counters.get("SQ_WAVES").unwrap().definition(),
            &Definition::Formula(formula.into())
        );
    }
}

#[test]
fn a_malformed_file_is_refused_with_the_place() {
    for (text, message) in [
        (
            MAP_SCHEMA.replace("event: 4", "event: four"),
            "mine.yaml:5:14: \"four\" is not an event number",
        ),
        (MAP_SCHEMA.replace("event: 4", "evnt: 4"), "mine.yaml:4:7: a definition needs either"),
        (MAP_SCHEMA.replace("block: SQ", "event: 5"), "mine.yaml:5:7: 'event' is given twice"),
        (
            MAP_SCHEMA.replace("gfx942:", "mi300:"),
            "mine.yaml:9:5: \"mi300\" is not an architecture",
        ),
        (
            LIST_SCHEMA.replace("- name: MY_DOUBLE", "- title: x"),
            "mine.yaml:10:5: 'name' is missing",
        ),
        (LIST_SCHEMA.replace("gfx11]", "gfx11"), "mine.yaml:8:"),
        ("pmc SQ_WAVES".into(), "mine.yaml:1:1: expected 'key: value'"),
        ("# nothing\n".into(), "mine.yaml:1:1: no counter is defined"),
    ] {
        let error = load(&text, "gfx942").unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn an_error_in_a_formula_has_its_file_line_and_column() {
    for (formula, message) in [
        ("2*reduce(MY_WAVES;sum)", "mine.yaml:10:36: expected ',', found ';'"),
        ("'2 * (1 + 3'", "mine.yaml:10:30: expected ')', but the formula ends"),
        ("1 +\n        2 $ 3", "mine.yaml:11:11: expected an operator, found '$'"),
        (">-\n        1 +\n        2 $ 3", "mine.yaml:12:11: expected an operator, found '$'"),
        (
            "1+MY_WAVS",
            "mine.yaml:10:21: MY_DOUBLE is broken: gfx942 has no counter MY_WAVS; did you mean MY_WAVES?",
        ),
    ] {
        let counters =
            load(&MAP_SCHEMA.replace("2*reduce(MY_WAVES,sum)", formula), "gfx942").unwrap();
        assert_eq!(counters.shape("MY_DOUBLE").unwrap_err().to_string(), message);
        assert!(counters.shape("MY_WAVES").is_ok());
    }
}

#[test]
fn aliases_work_but_cannot_blow_a_file_up() {
    let text = "A: &same {architectures: {gfx942: {expression: '7'}}}\nB: *same\n";
    assert_eq!(definitions(&load(text, "gfx942").unwrap()).len(), 2);

    let doubling = (1..60).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1));
    let bomb = format!("a0: &a0 x\n{}", doubling.collect::<String>());
    assert!(load(&bomb, "gfx942").unwrap_err().to_string().contains("aliases written out"));
    assert!(
        load(&"- ".repeat(100), "gfx942")
            .unwrap_err()
            .to_string()
            .contains("nested more than 32 deep")
    );
    assert!(matches!(load(&" ".repeat(9 << 20), "gfx942"), Err(Error::TooLarge { .. })));
}

#[test]
fn what_is_repeated_for_each_definition_is_bounded() {
    let padded = MAP_SCHEMA.replace("Waves, again.", &format!("'x{}'", " ".repeat(9000)));
    assert!(load(&padded, "gfx942").unwrap_err().to_string().contains("longer than 8192 bytes"));
    let chips = |count| LIST_SCHEMA.replace("gfx11", &vec!["gfx11"; count].join(","));
    assert!(load(&chips(63), "gfx942").is_ok());
    assert!(load(&chips(64), "gfx942").unwrap_err().to_string().contains("64 architectures"));
}

#[test]
fn search_puts_matching_names_first() {
    let counters = builtin("gfx942");
    let names: Vec<_> = counters.search("BANK conflict").into_iter().map(Counter::name).collect();
    assert_eq!(names[0], "LDSBankConflict");
    assert!(
        counters.search("kib read memory").iter().any(|counter| counter.name() == "FETCH_SIZE")
    );
    assert!(counters.search("no such thing").is_empty());
}

proptest::proptest! {
    #![proptest_config(rocprof_testkit::seeded!(400))]

    #[test]
    fn a_damaged_file_never_panics(at in 0..LIST_SCHEMA.len(), cut in 0..6usize, insert in "[-:\\[\\]{}&*'\"|>#é\n a1]{0,4}") {
        let text = format!("{}{insert}{}", &LIST_SCHEMA[..at], &LIST_SCHEMA[(at + cut).min(LIST_SCHEMA.len())..]);
        let outcome = load(&text, "gfx942").and_then(|counters| counters.compile(counters.iter().map(Counter::name)));
        if let Err(error) = outcome {
            proptest::prop_assert!(error.to_string().starts_with("mine.yaml:"), "{}", error);
        }
    }
}
