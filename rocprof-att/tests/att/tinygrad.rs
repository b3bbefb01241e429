//! Captures that come with the output of tinygrad's decoder.

use std::collections::BTreeMap;

use rocprof_att::{Change, Problem, WaveSlot};
use rocprof_att_captures::captures;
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

/// tinygrad drops a byte of the stream after the token that gives a call's target. It misreads the
/// next few tokens, and its clock is off from there on: by 2^33 cycles in one capture, on one
/// engine only. So after a call, only the intervals between later instructions can be compared.
fn first_call(rows: &[&InstructionRow]) -> Option<usize> {
    rows.iter().position(|row| row.op == "CALL")
}

/// How many tokens after a call tinygrad may have misread.
const MISREAD: usize = 8;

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
        let instructions: Vec<InstructionRow> = capture.csv("expected/insts.csv");
        let has_call = first_call(&instructions.iter().collect::<Vec<_>>()).is_some();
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
            } else if has_call {
                ours.iter_mut().chain(&mut theirs).for_each(|life| life.2 = 0);
            }
            assert_eq!(ours, theirs, "{at}");
        }
    }
}

#[test]
fn every_rdna_instruction_has_its_address_and_time() {
    for capture in captures("gfx1") {
        let rows: Vec<InstructionRow> = capture.csv("expected/insts.csv");
        for &engine in capture.streams.keys() {
            let mut ours = Vec::new();
            for wave in Decoded::engine(&capture, engine).waves {
                ours.extend(wave.instructions.iter().map(|executed| {
                    let issued = executed.time + u64::from(executed.stall);
                    (wave.slot.slot, issued, executed.pc.map(|pc| pc.address))
                }));
            }
            let mut rows: Vec<_> = rows.iter().filter(|row| row.se == engine).collect();
            rows.sort_by_key(|row| row.slot);
            let mut theirs: Vec<_> =
                rows.iter().map(|row| (row.slot, row.time, row.vaddr)).collect();
            let at = format!("{}, engine {engine}", capture.name);
            if let Some(call) = first_call(&rows) {
                let count = theirs.len() - call - MISREAD;
                let before_end = |all: &[(u8, u64, _)]| -> Vec<u64> {
                    all[all.len() - count..]
                        .iter()
                        .map(|row| all[all.len() - 1].1 - row.1)
                        .collect()
                };
                assert_eq!(before_end(&ours), before_end(&theirs), "{at}");
                assert!(ours.len().abs_diff(theirs.len()) < MISREAD, "{at}");
                ours.truncate(call + 1);
                theirs.truncate(call + 1);
            }
            assert_eq!(ours, theirs, "{at}");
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
