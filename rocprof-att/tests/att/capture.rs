//! Reads the captures in the shared data.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use rocprof_att::{Class, Code, Event, Instruction, Pc, Totals, decode};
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

pub(crate) struct Capture {
    pub name: String,
    pub folder: PathBuf,
    pub streams: BTreeMap<u32, Vec<u8>>,
    pub listing: BTreeMap<Pc, Instruction>,
    unmarked_load_address: Option<u64>,
}

/// The captures whose `architecture/producer_kernel` contains `pattern`. None without the data.
pub(crate) fn captures(pattern: &str) -> Vec<Capture> {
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
    pub(crate) fn csv<T: DeserializeOwned>(&self, file: &str) -> Vec<T> {
        let Ok(mut reader) = csv::Reader::from_path(self.folder.join(file)) else {
            return Vec::new();
        };
        reader.deserialize().map(Result::unwrap).collect()
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, file: &str) -> T {
        serde_json::from_slice(&fs::read(self.folder.join(file)).unwrap()).unwrap()
    }

    pub(crate) fn events(&self, engine: u32) -> Decoded {
        Decoded::of(&self.streams[&engine], self)
    }

    pub(crate) fn totals(&self) -> Totals {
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

/// A stream's events, by kind.
#[derive(Default)]
pub(crate) struct Decoded {
    pub waves: Vec<rocprof_att::Wave>,
    pub occupancy: Vec<rocprof_att::Occupancy>,
    pub counters: Vec<rocprof_att::CounterSample>,
    pub clocks: Vec<rocprof_att::ClockReading>,
    pub notices: Vec<rocprof_att::Notice>,
}

impl Decoded {
    pub(crate) fn of(stream: &[u8], code: &dyn Code) -> Self {
        let mut all = Self::default();
        decode(stream, code, |event| match event {
            Event::Wave(wave) => all.waves.push(wave),
            Event::Occupancy(occupancy) => all.occupancy.push(occupancy),
            Event::Counters(sample) => all.counters.push(sample),
            Event::Clock(reading) => all.clocks.push(reading),
            Event::Notice(notice) => all.notices.push(notice),
            other => panic!("unexpected {other:?}"),
        })
        .unwrap();
        all.waves.sort_by_key(|wave| (wave.slot, wave.begin));
        all
    }

    pub(crate) fn problems(&self) -> Vec<rocprof_att::Problem> {
        self.notices.iter().map(|notice| notice.problem).collect()
    }
}
