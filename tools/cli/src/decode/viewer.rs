//! The `ui_output` folder that ROCprof Compute Viewer opens.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::{panic, thread};

use anyhow::Result;
use memmap2::Mmap;
use rocprof_att::{Architecture, Change, ClockReading, Event, Occupancy, Pc, Wave};
use serde::Serialize;
use serde_json::json;

use super::listing::{Listing, Program, Row};
use super::sources;
use super::waves::WaveFile;

/// The version of rocprofv3's folder that we write.
const VERSION: &str = "3.0.0";
/// The constant-rate clock of every GPU that we decode, for streams that do not state it.
const TICKS_PER_SECOND: u64 = 100_000_000;

/// How many engines are written at once.
const THREADS: usize = 16;

pub(super) struct Engine {
    pub number: u32,
    pub stream: Mmap,
}

/// A wave's file, begin and end.
type IndexEntry = (String, u64, u64);
/// Time, unit, SIMD, slot, whether it is a start, and the kernel's number.
type OccupancyRow = (u64, u8, u8, u8, u8, usize);

/// What is kept of an engine once its waves are written.
#[derive(Default)]
struct Remains {
    occupancy: Vec<Occupancy>,
    clock: Vec<ClockReading>,
    /// By SIMD, by slot and by the wave's number there.
    waves: BTreeMap<u8, BTreeMap<u8, BTreeMap<usize, IndexEntry>>>,
    /// For each state, when a wave entered (1) or left (-1) it.
    changes: BTreeMap<u8, Vec<(u64, i8)>>,
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    let mut file = BufWriter::new(File::create(path)?);
    serde_json::to_writer(&mut file, value)?;
    Ok(file.flush()?)
}

/// `engines` is not empty.
pub(super) fn write(
    folder: &Path,
    engines: &[Engine],
    program: &Program,
    listing: &Listing,
    counters: &[String],
) -> Result<()> {
    let mut remains = BTreeMap::new();
    for together in engines.chunks(THREADS) {
        thread::scope(|scope| {
            let start =
                |engine| scope.spawn(move || write_engine(folder, engine, program, listing));
            for thread in together.iter().map(start).collect::<Vec<_>>() {
                remains
                    .extend([thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))?]);
            }
            anyhow::Ok(())
        })?;
    }
    write_code(folder, listing)?;
    sources::copy(folder, listing)?;
    write_occupancy(folder, &remains, program)?;
    write_states(folder, &mut remains)?;
    write_clock(folder, &remains)?;

    let architecture = Architecture::of(&engines[0].stream)?;
    let traced = remains.iter().filter(|(_, engine)| !engine.waves.is_empty());
    let index = json!({
        "counter_names": counters,
        "gfxip": architecture.major(),
        "gfxv": if architecture == Architecture::Gfx9 { "vega" } else { "navi" },
        "global_begin_time": 0,
        "version": VERSION,
        "wave_filenames": traced.map(|(number, engine)| (number, &engine.waves)).collect::<BTreeMap<_, _>>(),
    });
    write_json(&folder.join("filenames.json"), &index)
}

fn write_engine(
    folder: &Path,
    engine: &Engine,
    program: &Program,
    listing: &Listing,
) -> Result<(u32, Remains)> {
    let architecture = Architecture::of(&engine.stream)?;
    let mut remains = Remains::default();
    let mut write_wave = |wave: Wave| {
        let (simd, slot) = (wave.slot.simd, wave.slot.slot);
        let earlier = remains.waves.entry(simd).or_default().entry(slot).or_default();
        let id = earlier.len();
        let name = format!("se{}_sm{simd}_sl{slot}_wv{id}.json", engine.number);
        let file = WaveFile::new(&wave, engine.number, id, architecture, listing);
        write_json(&folder.join(&name), &file)?;
        earlier.insert(id, (name, wave.begin, wave.end));
        let mut time = wave.begin;
        for &(state, cycles) in file.timeline() {
            remains.changes.entry(state).or_default().extend([(time, 1), (time + cycles, -1)]);
            time += cycles;
        }
        anyhow::Ok(())
    };
    let (mut samples, mut written) = (Vec::new(), Ok(()));
    rocprof_att::decode(&engine.stream, &program.code, |event| match event {
        Event::Wave(wave) if written.is_ok() && !wave.instructions.is_empty() => {
            written = write_wave(wave)
        }
        Event::Occupancy(event) => remains.occupancy.push(event),
        Event::Clock(reading) => remains.clock.push(reading),
        Event::Counters(sample) => {
            let [a, b, c, d] = sample.values;
            samples.push((sample.time, a, b, c, d, sample.cu, sample.bank));
        }
        _ => {}
    })?;
    written?;
    if remains.occupancy.iter().any(|event| event.change == Change::AlreadyRunning) {
        remains.occupancy.sort_by_key(|event| event.time);
    }
    if !samples.is_empty() {
        let path = folder.join(format!("se{}_perfcounter.json", engine.number));
        write_json(&path, &BTreeMap::from([("data", samples)]))?;
    }
    Ok((engine.number, remains))
}

fn write_code(folder: &Path, listing: &Listing) -> Result<()> {
    let row = |(number, Row { pc, line, source, cost }): (usize, &Row)| {
        let (id, address) = (pc.code_object, pc.address);
        json!([
            line.text,
            0,
            number,
            source,
            id,
            address,
            cost.hits,
            cost.latency,
            cost.stall,
            cost.idle
        ])
    };
    let file = json!({
        "code": listing.rows.iter().enumerate().map(row).collect::<Vec<_>>(),
        "header": "ISA, _, LineNumber, Source, Codeobj, Vaddr, Hit, Latency, Stall, Idle",
        "version": VERSION,
    });
    write_json(&folder.join("code.json"), &file)
}

fn write_occupancy(
    folder: &Path,
    remains: &BTreeMap<u32, Remains>,
    program: &Program,
) -> Result<()> {
    #[derive(Serialize)]
    struct OccupancyFile {
        /// By engine.
        #[serde(flatten)]
        events: BTreeMap<u32, Vec<OccupancyRow>>,
        dispatches: BTreeMap<usize, String>,
        version: &'static str,
    }

    // Kernel 0 stands for an unknown one.
    let mut kernels = BTreeMap::from([(Pc::default(), 0)]);
    let mut row = |event: &Occupancy| {
        let next = kernels.len();
        let kernel = *kernels.entry(event.entry.unwrap_or_default()).or_insert(next);
        let (slot, start) = (event.slot, u8::from(event.change != Change::Ended));
        (event.time, slot.unit(), slot.simd, slot.slot, start, kernel)
    };
    let events = (remains.iter().filter(|(_, engine)| !engine.occupancy.is_empty()))
        .map(|(&number, engine)| (number, engine.occupancy.iter().map(&mut row).collect()))
        .collect();
    let name = |pc: Pc| match program.function(pc) {
        Some(function) => function.name().to_string(),
        None => format!("{} / {:#x}", pc.code_object, pc.address),
    };
    let dispatches = kernels.into_iter().map(|(pc, number)| (number, name(pc))).collect();
    write_json(
        &folder.join("occupancy.json"),
        &OccupancyFile { events, dispatches, version: VERSION },
    )
}

/// For each state, how many traced waves are in it over time.
fn write_states(folder: &Path, remains: &mut BTreeMap<u32, Remains>) -> Result<()> {
    #[derive(Serialize)]
    struct StateFile {
        name: String,
        state: Vec<i64>,
        time: Vec<u64>,
    }

    for state in 1..=4 {
        let of_engines = remains.values_mut().filter_map(|engine| engine.changes.remove(&state));
        let mut changes: Vec<_> = of_engines.flatten().collect();
        changes.sort_unstable_by_key(|&(time, _)| time);
        let mut file =
            StateFile { name: format!("wstates{state}.json"), state: Vec::new(), time: Vec::new() };
        let mut waves = 0;
        for moment in changes.chunk_by(|a, b| a.0 == b.0) {
            waves += moment.iter().map(|&(_, change)| i64::from(change)).sum::<i64>();
            file.state.push(waves);
            file.time.push(moment[0].0);
        }
        if !changes.is_empty() {
            write_json(&folder.join(&file.name), &file)?;
        }
    }
    Ok(())
}

fn write_clock(folder: &Path, remains: &BTreeMap<u32, Remains>) -> Result<()> {
    let readings = || remains.values().flat_map(|engine| &engine.clock);
    if readings().next().is_none() {
        return Ok(());
    }
    let frequency =
        readings().find_map(|reading| reading.ticks_per_second).unwrap_or(TICKS_PER_SECOND);
    let mut file = json!({
        "metadata": { "descriptor": "[gfx_clock, realtime_clock]", "frequency": frequency },
    });
    for (number, engine) in remains.iter().filter(|(_, engine)| !engine.clock.is_empty()) {
        file[format!("SE{number}")] =
            engine.clock.iter().map(|it| json!([it.time, it.ticks])).collect();
    }
    write_json(&folder.join("realtime.json"), &file)
}
