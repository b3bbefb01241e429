//! Captures that come with the output of AMD's decoder.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};

use rocprof_att::{
    Change, CodeObject, CodeObjects, Cost, Occupancy, Pc, Problem, State, Totals, Wave,
};
use rocprof_att_captures::{Capture, captures};
use serde::Deserialize;
use serde_json::Value;

use crate::decoded::Decoded;

#[derive(Deserialize)]
struct WaveRow {
    se: u32,
    simd: u8,
    slot: u8,
    begin: u64,
    end: u64,
    instructions: usize,
}

#[derive(Deserialize)]
struct WaveFile {
    file: String,
    data: WaveData,
}

#[derive(Deserialize)]
struct WaveData {
    wave: AmdWave,
}

#[derive(Deserialize)]
struct AmdWave {
    simd: u8,
    slot: u8,
    begin: u64,
    /// Time, category, stall, duration and line.
    instructions: Vec<[u64; 5]>,
    timeline: Vec<[u64; 2]>,
}

/// AMD's waves of the first engine, each beside ours. That is enough, and keeps the test quick.
fn wave_pairs(capture: &Capture, most: usize) -> Vec<(AmdWave, Wave)> {
    let plain = capture.folder.join("expected/wave_files.jsonl");
    let file: Box<dyn Read> = match File::open(&plain) {
        Ok(file) => Box::new(file),
        Err(_) => {
            let packed = File::open(plain.with_extension("jsonl.gz")).unwrap();
            Box::new(flate2::read::GzDecoder::new(packed))
        }
    };
    let files = BufReader::new(file).lines().take(most);
    let files: Vec<WaveFile> = files.map(|l| serde_json::from_str(&l.unwrap()).unwrap()).collect();
    let prefix = files[0].file.split('_').next().unwrap().to_owned();
    let ours = Decoded::engine(capture, prefix["se".len()..].parse().unwrap()).waves;
    let pair = |theirs: AmdWave| {
        let key = (theirs.simd, theirs.slot, theirs.begin);
        let wave = ours.iter().find(|w| (w.slot.simd, w.slot.slot, w.begin) == key).unwrap();
        (theirs, wave.clone())
    };
    let of_engine = files.into_iter().filter(|f| f.file.starts_with(&format!("{prefix}_")));
    of_engine.map(|file| pair(file.data.wave)).collect()
}

/// The rows of `code.json` that are instructions: line, place, and the figures from hits on.
fn code_rows(capture: &Capture) -> Vec<(u64, Pc, Vec<u64>)> {
    let file: Value = capture.json("expected/code.json");
    let rows = file["code"].as_array().unwrap().iter().map(|row| row.as_array().unwrap());
    let number = |value: &Value| value.as_u64().unwrap();
    rows.filter(|row| !row[0].as_str().unwrap().starts_with(';'))
        .map(|row| {
            let pc = Pc::new(number(&row[4]), number(&row[5]));
            (number(&row[2]), pc, row[6..].iter().map(number).collect())
        })
        .collect()
}

/// The sum of absolute differences over the sum of the expected values.
fn deviation(pairs: impl Iterator<Item = (u64, u64)>) -> f64 {
    let (off, total) = pairs
        .fold((0, 0), |(off, total), (ours, theirs)| (off + ours.abs_diff(theirs), total + theirs));
    off as f64 / total as f64
}

#[test]
fn totals_agree_on_every_instruction() {
    for capture in captures("rocprofv3_") {
        let name = &capture.name;
        let totals = capture.totals();
        assert_eq!(totals.notices(), [], "{name}");
        assert_eq!(totals.unmatched(), Cost::default(), "{name}");
        assert_eq!(totals.waves_started(), totals.waves_ended(), "{name}");
        assert!(totals.entries().iter().all(|pc| capture.listing.contains_key(pc)), "{name}");

        let rows = code_rows(&capture);
        let ours = |pc| totals.instructions().get(pc).copied().unwrap_or_default();
        let hits =
            |(_, pc, figures): &(_, Pc, Vec<u64>)| (figures[0] > 0).then(|| (*pc, figures[0]));
        let our_hits = totals.instructions().iter().map(|(&pc, cost)| (pc, cost.hits));
        assert_eq!(our_hits.collect::<BTreeMap<_, _>>(), rows.iter().filter_map(hits).collect());

        // The decoder of May 2025 gave neither stall nor idle time.
        for (column, what) in
            ["latency", "stall", "idle"].iter().enumerate().take(rows[0].2.len() - 1)
        {
            let pick = |cost: Cost| [cost.latency, cost.stall, cost.idle][column];
            let off = deviation(rows.iter().map(|(_, pc, row)| (pick(ours(pc)), row[column + 1])));
            println!("{name}: {what} is off by {:.3}%", off * 100.0);
            assert!(off < 0.01, "{name}: {what} is off by {off}");
        }
    }
}

/// The May 2025 decoder and rocprofv2 pack an event in one number, with its time divided by 8.
fn packed(event: &Occupancy) -> u64 {
    let slot = event.slot;
    (event.time / 8) << 23
        | u64::from(slot.cu) << 19
        | u64::from(event.change == Change::Started) << 18
        | u64::from(slot.slot) << 14
        | u64::from(slot.simd) << 12
}

#[test]
fn waves_and_occupancy_are_equal() {
    for capture in captures("rocprofv") {
        // rocprofv2 leaves out s_endpgm.
        let unlisted = usize::from(capture.name.contains("rocprofv2_"));
        let rows: Vec<WaveRow> = capture.csv("expected/waves.csv");
        let occupancy: Value = capture.json("expected/occupancy.json");
        for &engine in capture.streams.keys() {
            let at = format!("{}, engine {engine}", capture.name);
            let decoded = Decoded::engine(&capture, engine);
            assert!(
                decoded.problems().iter().all(|p| matches!(p, Problem::CodeMissing(_))),
                "{at}"
            );

            let ours = decoded.waves.iter().filter(|wave| !wave.instructions.is_empty());
            let ours =
                ours.map(|w| (w.slot.simd, w.slot.slot, w.begin, w.end, w.instructions.len()));
            let mut theirs: Vec<_> = (rows.iter().filter(|row| row.se == engine))
                .map(|row| (row.simd, row.slot, row.begin, row.end, row.instructions + unlisted))
                .collect();
            theirs.sort_unstable();
            assert_eq!(ours.collect::<Vec<_>>(), theirs, "{at}");

            let theirs = occupancy[engine.to_string()].as_array().map_or(&[][..], Vec::as_slice);
            assert_eq!(decoded.occupancy.len(), theirs.len(), "{at}");
            // Kernels are numbered across the whole process, so that column is left out.
            for (ours, theirs) in decoded.occupancy.iter().zip(theirs) {
                if let Some(number) = theirs.as_u64() {
                    assert_eq!(packed(ours), number & !0xFFF, "{at}");
                } else {
                    let (slot, started) = (ours.slot, ours.change == Change::Started);
                    let [cu, simd, slot] = [slot.unit(), slot.simd, slot.slot].map(u64::from);
                    let row = [ours.time, cu, simd, slot, started.into()].map(Value::from);
                    assert_eq!(row, theirs.as_array().unwrap()[..5], "{at}");
                }
            }
        }
    }
}

#[test]
fn each_wave_runs_the_same_instructions_through_the_same_states() {
    for capture in captures("rocprofv3_") {
        let name = &capture.name;
        let places: BTreeMap<_, _> = code_rows(&capture).into_iter().map(|r| (r.0, r.1)).collect();
        let (mut count, mut differing) = (0, 0);
        let mut cycles = [(0, 0); 5];
        for (theirs, ours) in wave_pairs(&capture, 4) {
            for (&[time, category, stall, duration, line], ours) in
                theirs.instructions.iter().zip(&ours.instructions)
            {
                assert_eq!(
                    (ours.pc, ours.category as u64),
                    (Some(places[&line]), category),
                    "{name}"
                );
                let timing = [ours.time, ours.stall.into(), ours.duration.into()];
                count += 1;
                differing += usize::from(timing != [time, stall, duration]);
            }
            let states = ours.states();
            assert_eq!(states.iter().map(|state| state.1).sum::<u64>(), ours.end - ours.begin);
            assert_eq!(states[0], (State::Idle, theirs.timeline[0][1]), "{name}");
            states.iter().for_each(|&(state, length)| cycles[state as usize].0 += length);
            theirs.timeline.iter().for_each(|&[state, length]| cycles[state as usize].1 += length);
        }
        let off = deviation(cycles.into_iter());
        println!("{name}: {differing} of {count} timings differ; states are off by {off:.4}");
        assert!(differing * 100 < count, "{name}: {differing} of {count} timings differ");
        assert!(off < 0.02, "{name}: {cycles:?}");
    }
}

#[test]
fn without_code_the_categories_are_still_right() {
    for capture in captures("rocprofv2_") {
        for (theirs, ours) in wave_pairs(&capture, 1) {
            let categories = ours.instructions.iter().map(|executed| executed.category as u64);
            let expected = theirs.instructions.iter().map(|row| row[1]);
            assert!(categories.take(theirs.instructions.len()).eq(expected));
            assert!(ours.instructions.iter().all(|executed| executed.pc.is_none()));
        }
    }
}

#[test]
fn counter_samples_are_equal() {
    #[derive(Deserialize)]
    struct Samples {
        data: Vec<[u64; 7]>,
    }
    for capture in captures("perfcounters") {
        let mut expected: BTreeMap<u32, Samples> = capture.json("expected/perfcounters.json");
        for &engine in capture.streams.keys() {
            let ours = Decoded::engine(&capture, engine).counters.into_iter().map(|sample| {
                let [a, b, c, d] = sample.values.map(u64::from);
                [sample.time, a, b, c, d, sample.cu.into(), sample.bank.into()]
            });
            let theirs = expected.remove(&engine).map_or(Vec::new(), |samples| samples.data);
            assert_eq!(ours.collect::<Vec<_>>(), theirs, "engine {engine}");
        }
        assert!(expected.is_empty());
    }
}

#[test]
fn a_code_object_gives_the_same_totals_as_the_listing() {
    for capture in ["fill_buffer", "torch_mul"].into_iter().flat_map(captures) {
        let mut code = CodeObjects::new();
        let id = capture.listing.keys().next().unwrap().code_object;
        code.insert(id, CodeObject::parse(capture.code_object()).unwrap());
        assert_eq!(Totals::of(&capture.streams[&0], &code).unwrap(), capture.totals());
    }
}

#[test]
fn clock_readings_give_a_plausible_shader_clock() {
    for capture in captures("torch_randn") {
        let [first, last] = Decoded::engine(&capture, 0).clocks[..] else { panic!("not two") };
        // The constant clock runs at 100 MHz, and an MI355X at up to 2.4 GHz.
        let megahertz = 100 * (last.time - first.time) / (last.ticks - first.ticks);
        assert!((1000..=2500).contains(&megahertz), "{megahertz}");
    }
}
