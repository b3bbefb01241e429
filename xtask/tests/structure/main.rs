//! The rules of `docs/architecture.md` that the compiler does not keep.

mod modules;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use modules::Graph;
use rocprof_testkit::workspace_root;
use serde_json::Value;

fn packages() -> Vec<Value> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--format-version=1"]).current_dir(workspace_root());
    let metadata = rocprof_testkit::run(&mut cargo).success().stdout;
    serde_json::from_str::<Value>(&metadata).unwrap()["packages"].as_array().unwrap().clone()
}

fn folder_of(package: &Value) -> &Path {
    Path::new(package["manifest_path"].as_str().unwrap()).parent().unwrap()
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(Some(path.to_owned()).filter(|file| is_rust(file))),
    }
}

fn is_rust(file: &Path) -> bool {
    file.extension().is_some_and(|end| end == "rs") && file.exists()
}

fn text_of(path: &Path) -> String {
    rust_files(path).iter().map(|file| fs::read_to_string(file).unwrap()).collect()
}

#[test]
fn no_crate_has_a_cycle_among_its_top_level_modules() {
    let mut cycles = Vec::new();
    for package in packages() {
        let roots = ["src/lib.rs", "src/main.rs"].map(|root| folder_of(&package).join(root));
        for root in roots.iter().filter(|root| root.exists()) {
            let found = Graph::of(root).edges_in_cycles();
            cycles.extend(found.iter().map(|edge| format!("{}: {edge}", package["name"])));
        }
    }
    assert!(cycles.is_empty(), "these uses lie on cycles:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_is_found_however_it_is_spelled() {
    for (a, b) in [
        ("use crate::b::B;", "use super::a::A;"),
        ("use crate::{B, other};", "fn f() { crate::a::g() }"),
        ("mod inner { use super::super::b; }", "use crate::*; fn f(_: A) {}"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("lib.rs");
        fs::write(&root, "mod a; mod b; pub use a::*; pub use b::{B};").unwrap();
        fs::write(root.with_file_name("a.rs"), format!("pub struct A; {a}")).unwrap();
        fs::write(root.with_file_name("b.rs"), "/// See [`crate::A`].\nstruct B;").unwrap();
        assert_eq!(Graph::of(&root).edges_in_cycles(), [""; 0]);
        fs::write(root.with_file_name("b.rs"), b).unwrap();
        assert_eq!(Graph::of(&root).edges_in_cycles().len(), 2, "{a} {b}");
    }
}

#[test]
fn the_engine_stands_only_on_what_is_beneath_it() {
    let core = workspace_root().join("rocprof-core/src");
    assert_eq!(Graph::of(&core.join("lib.rs")).used_by("engine"), ["agent", "record"]);
    assert!(!text_of(&core.join("engine")).contains("hsa_sys"));
}

#[test]
fn every_dependency_is_used() {
    let (mut unused, mut declared) = (Vec::new(), BTreeSet::new());
    for package in packages() {
        let read = |parts: &[&str]| -> String {
            parts.iter().map(|part| text_of(&folder_of(&package).join(part))).collect()
        };
        let own = read(&["src", "build.rs"]);
        let all = read(&["src", "tests", "benches", "examples", "cases"]);
        for dependency in package["dependencies"].as_array().unwrap() {
            let name = dependency["name"].as_str().unwrap();
            let text = if dependency["kind"] == "dev" { &all } else { &own };
            if !text.contains(&name.replace('-', "_")) {
                unused.push(format!("{name} in {}", package["name"]));
            }
            declared.insert(name.to_owned());
        }
    }
    let manifest = fs::read_to_string(workspace_root().join("Cargo.toml")).unwrap();
    let listed = manifest.lines().skip_while(|line| *line != "[workspace.dependencies]").skip(1);
    let listed = listed.take_while(|line| !line.starts_with('['));
    let names = listed.filter_map(|line| Some(line.split_once(" = ")?.0));
    unused.extend(names.filter(|name| !declared.contains(*name)).map(String::from));
    assert_eq!(unused, [""; 0]);
}

#[test]
fn the_manual_lists_every_package_and_thread() {
    let manual = fs::read_to_string(workspace_root().join("docs/architecture.md")).unwrap();
    let mut names = BTreeSet::new();
    for package in packages() {
        names.insert(package["name"].as_str().unwrap().to_owned());
        let source = text_of(&folder_of(&package).join("src"));
        let starts = ["spawn(\"", "Worker::new(\""].map(|start| source.split(start).skip(1));
        let threads = starts.into_iter().flatten().filter_map(|rest| rest.split('"').next());
        names.extend(threads.map(String::from));
    }
    assert!(names.contains("rocprof-deliver"));
    names.retain(|name| !manual.contains(&format!("`{name}`")));
    assert_eq!(names, BTreeSet::new());
}

#[test]
fn a_published_crate_has_its_own_readme_and_examples_that_a_stranger_can_build() {
    let (published, private): (Vec<_>, Vec<_>) =
        packages().into_iter().partition(|package| package["publish"].is_null());
    for package in published {
        let name = &package["name"];
        assert!(package["readme"] == "README.md", "{name} has no README of its own");
        assert!(
            package["metadata"]["docs"]["rs"].is_object(),
            "{name} has no settings for its docs"
        );
        let examples = text_of(&folder_of(&package).join("examples"));
        for other in private.iter().filter_map(|other| other["name"].as_str()) {
            assert!(
                !examples.contains(&other.replace('-', "_")),
                "an example of {name} uses {other}"
            );
        }
    }
}
