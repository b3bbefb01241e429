//! Reads the captured thread traces in the shared data, for tests and benchmarks. Failures panic.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use rocprof_att::{Class, Code, Instruction, Pc, Totals};
use rocprof_testkit::{clang, run};
use serde::Deserialize;
use serde::de::DeserializeOwned;

#[derive(Deserialize)]
struct Description {
    code_objects: Vec<Loaded>,
    shader_engines: Vec<EngineFile>,
}

#[derive(Deserialize)]
struct Loaded {
    id: Option<u64>,
    load_address: u64,
}

#[derive(Deserialize)]
struct EngineFile {
    se: u32,
    file: String,
}

#[derive(Deserialize)]
struct Listed {
    code_object: Option<u64>,
    vaddr: u64,
    size: u8,
    mnemonic: String,
    branch_target: Option<u64>,
}

/// The id that we give a code object for which the stream has no marker.
const UNMARKED: u64 = 1;

/// The streams of one dispatch. As [`Code`], it serves its `instructions.csv`.
pub struct Capture {
    /// `architecture/producer_kernel`.
    pub name: String,
    /// Where its files are.
    pub folder: PathBuf,
    /// The stream of each shader engine.
    pub streams: BTreeMap<u32, Vec<u8>>,
    /// Its instructions; empty if they were not published.
    pub listing: BTreeMap<Pc, Instruction>,
    unmarked_load_address: Option<u64>,
}

/// The captures whose `architecture/producer_kernel` contains `pattern`. None without the data.
pub fn captures(pattern: &str) -> Vec<Capture> {
    let Some(root) = rocprof_testkit::shared("data/att") else { return Vec::new() };
    let children = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut found: Vec<_> = children(root.clone())
        .flat_map(children)
        .map(|folder| (folder.strip_prefix(&root).unwrap().display().to_string(), folder))
        .filter(|(name, _)| name.contains(pattern))
        .map(|(name, folder)| Capture::read(name, folder))
        .collect();
    assert!(!found.is_empty(), "no capture is named *{pattern}*");
    found.sort_by(|a, b| a.name.cmp(&b.name));
    found
}

impl Capture {
    fn read(name: String, folder: PathBuf) -> Self {
        let read = |file: &str| fs::read(folder.join(file)).unwrap();
        let description: Description = serde_json::from_slice(&read("capture.json")).unwrap();
        let unmarked = description.code_objects.iter().find(|loaded| loaded.id.is_none());
        let mut capture = Self {
            name,
            streams: description.shader_engines.iter().map(|e| (e.se, read(&e.file))).collect(),
            listing: BTreeMap::new(),
            unmarked_load_address: unmarked.map(|loaded| loaded.load_address),
            folder,
        };
        for row in capture.csv::<Listed>("instructions.csv") {
            let class = Class::of_mnemonic(&row.mnemonic).unwrap();
            let pc = Pc::new(row.code_object.unwrap_or(UNMARKED), row.vaddr);
            capture.listing.insert(pc, Instruction::new(row.size, class, row.branch_target));
        }
        capture
    }

    /// The rows of a file, which some captures lack.
    pub fn csv<T: DeserializeOwned>(&self, file: &str) -> Vec<T> {
        let Ok(mut reader) = csv::Reader::from_path(self.folder.join(file)) else {
            return Vec::new();
        };
        reader.deserialize().map(Result::unwrap).collect()
    }

    /// The contents of a JSON file.
    pub fn json<T: DeserializeOwned>(&self, file: &str) -> T {
        serde_json::from_slice(&fs::read(self.folder.join(file)).unwrap()).unwrap()
    }

    /// The capture's kernel as a code object, assembled from the text in AMD's `code.json`.
    ///
    /// Our assembler does not know gfx950, so this serves for kernels that gfx942 could run too.
    pub fn code_object(&self) -> Vec<u8> {
        let file: serde_json::Value = self.json("expected/code.json");
        let rows = file["code"].as_array().unwrap();
        let mut lines = rows.iter().map(|row| row[0].as_str().unwrap());
        let name = lines.next().unwrap().trim_start_matches("; ");
        let body = lines.collect::<Vec<_>>().join("\n");
        assemble("gfx942", name, rows[0][5].as_u64().unwrap(), &body)
    }

    /// The totals of all engines.
    pub fn totals(&self) -> Totals {
        let streams: Vec<_> = self.streams.values().collect();
        let mut totals = Totals::default();
        for engine in Totals::of_each(&streams, self) {
            totals.merge(engine.unwrap());
        }
        totals
    }
}

impl Code for Capture {
    fn instruction(&self, pc: Pc) -> Option<Instruction> {
        self.listing.instruction(pc)
    }

    fn locate(&self, address: u64) -> Option<Pc> {
        Some(Pc::new(UNMARKED, address.checked_sub(self.unmarked_load_address?)?))
    }
}

/// A code object with one function, which starts at `address`.
pub fn assemble(architecture: &str, name: &str, address: u64, body: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [source, object, linked] = ["f.s", "f.o", "f.out"].map(|file| folder.path().join(file));
    let text =
        format!(".globl {name}\n.type {name},@function\n{name}:\n{body}\n.size {name},.-{name}\n");
    fs::write(&source, text).unwrap();
    let mut assembler = Command::new(clang());
    assembler.args(["-c", "--target=amdgcn-amd-amdhsa", &format!("-mcpu={architecture}")]);
    run(assembler.arg(source).arg("-o").arg(&object)).success();
    let mut linker = Command::new(clang().with_file_name("ld.lld"));
    linker.args(["-shared", &format!("--section-start=.text={address:#x}")]);
    run(linker.arg(object).arg("-o").arg(&linked)).success();
    fs::read(linked).unwrap()
}
