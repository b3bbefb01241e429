//! Captures that come with the output of tinygrad's decoder.

use std::collections::BTreeMap;

use rocprof_att::{Architecture, Change, Code, Problem, WaveSlot};
use rocprof_att_captures::{Capture, captures};
use serde::Deserialize;

use crate::decoded::Decoded;

#[derive(Deserialize)]
struct WaveRow {
    se: u32,
    sa: u8,
    #[serde(alias = "cu")]
    wgp: u8,
    simd: u8,
    slot: u8,
    start: u64,
    end: u64,
}

#[derive(Deserialize)]
struct InstructionRow {
    se: u32,
    slot: u8,
    time: u64,
    vaddr: Option<u64>,
    op: String,
}

/// The stream as tinygrad read it, which differs from the real one only after a call.
///
/// The token with the call's target has 8 bytes on gfx11 and 9 on gfx12, as in AMD's decoder.
/// tinygrad takes 9 on both, through a window of 8, and so loses a byte that comes 8 later.
fn as_tinygrad_read(capture: &Capture, engine: u32) -> Vec<u8> {
    const ADDRESS_TOKEN: u64 = 0x21;
    let stream = &capture.streams[&engine];
    let mut nibbles: Vec<u8> = stream.iter().flat_map(|byte| [byte & 15, byte >> 4]).collect();
    let leads_into_the_code = |token: &[u8]| {
        let bits = token.iter().rfold(0, |bits, &nibble| bits << 4 | u64::from(nibble));
        let target = capture.locate(bits << 2 >> 18 << 2);
        bits & 0x7f == ADDRESS_TOKEN && target.is_some_and(|pc| pc.address < 1 << 16)
    };
    if let Some(token) = nibbles.windows(16).position(leads_into_the_code) {
        let lost = token + 32 - token % 2;
        nibbles.drain(lost..lost + 2);
        if Architecture::of(stream) == Ok(Architecture::Gfx12) {
            // The ninth byte is read again, as the start of the next token.
            nibbles.splice(token + 16..token + 16, [0, 0]);
        }
    }
    nibbles.chunks(2).map(|pair| pair[0] | pair[1] << 4).collect()
}

/// Each wave's place, start and end, in order.
fn lives(decoded: &Decoded) -> Vec<([u8; 4], u64, u64)> {
    let mut running = BTreeMap::new();
    let mut lives = Vec::new();
    for event in &decoded.occupancy {
        let WaveSlot { array, cu, simd, slot, .. } = event.slot;
        if event.change == Change::Started {
            running.insert(event.slot, event.time);
        } else {
            lives.push(([array, cu, simd, slot], running.remove(&event.slot).unwrap(), event.time));
        }
    }
    assert!(running.is_empty());
    lives.sort_unstable();
    lives
}

#[test]
fn every_wave_is_found() {
    for capture in captures("tinygrad_") {
        let rows: Vec<WaveRow> = capture.csv("expected/waves.csv");
        assert!(!rows.is_empty());
        for &engine in capture.streams.keys() {
            let at = format!("{}, engine {engine}", capture.name);
            let decoded = Decoded::engine(&capture, engine);
            let excused =
                |p: &Problem| matches!(p, Problem::CodeMissing(_)) && capture.listing.is_empty();
            assert!(decoded.problems().iter().all(excused), "{at}: {:?}", decoded.notices);
            let mut ours = lives(&decoded);
            let mut theirs: Vec<_> = (rows.iter().filter(|row| row.se == engine))
                .map(|row| ([row.sa, row.wgp, row.simd, row.slot], row.start, row.end))
                .collect();
            theirs.sort_unstable();
            if capture.name.starts_with("gfx9") {
                // tinygrad's gfx9 clock falls behind AMD's, which we follow.
                ours.iter_mut().chain(&mut theirs).for_each(|life| (life.1, life.2) = (0, 0));
            } else if capture.name.ends_with("_ops") {
                ours = lives(&Decoded::of(&as_tinygrad_read(&capture, engine), &capture));
            }
            assert_eq!(ours, theirs, "{at}");
        }
    }
}

/// The slot, time of issue and address of each instruction.
type Issues = Vec<(u8, u64, Option<u64>)>;

fn issues(stream: &[u8], capture: &Capture) -> Issues {
    let mut all = Vec::new();
    for wave in Decoded::of(stream, capture).waves {
        all.extend(wave.instructions.iter().map(|executed| {
            let issued = executed.time + u64::from(executed.stall);
            (wave.slot.slot, issued, executed.pc.map(|pc| pc.address))
        }));
    }
    all
}

/// With the row of the call, if there is one.
fn expected_issues(capture: &Capture, engine: u32) -> (Issues, Option<usize>) {
    let mut rows: Vec<InstructionRow> = capture.csv("expected/insts.csv");
    rows.retain(|row| row.se == engine);
    rows.sort_by_key(|row| row.slot);
    let call = rows.iter().position(|row| row.op == "CALL");
    (rows.iter().map(|row| (row.slot, row.time, row.vaddr)).collect(), call)
}

#[test]
fn every_rdna_instruction_has_its_address_and_time() {
    for capture in captures("gfx1") {
        for (&engine, stream) in &capture.streams {
            let at = format!("{}, engine {engine}", capture.name);
            let (ours, (theirs, call)) =
                (issues(stream, &capture), expected_issues(&capture, engine));
            let Some(call) = call else {
                assert_eq!(ours, theirs, "{at}");
                continue;
            };
            assert_eq!(ours[..=call], theirs[..=call], "{at}");
            // The lost byte explains every difference after the call.
            assert_eq!(issues(&as_tinygrad_read(&capture, engine), &capture), theirs, "{at}");
        }
    }
}

#[test]
fn rdna_start_times_are_those_of_amds_decoder() {
    #[derive(Deserialize)]
    struct Times {
        se: u32,
        time: Vec<u64>,
    }
    for capture in captures("gfx1201/tinygrad_plus") {
        let expected: Times = capture.json("expected/amd_inst_times.json");
        let waves = Decoded::engine(&capture, expected.se).waves;
        let ours: Vec<_> = waves[0].instructions.iter().map(|executed| executed.time).collect();
        assert_eq!(ours, expected.time);
    }
}
