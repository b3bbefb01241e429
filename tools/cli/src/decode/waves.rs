//! The viewer's file for each traced wave.

use rocprof_att::{Architecture, Wave};
use serde::Serialize;

use super::listing::Listing;
use super::waits;

#[derive(Serialize)]
pub(super) struct WaveFile {
    duration: u64,
    name: String,
    num_insts: usize,
    num_stitched: usize,
    wave: Body,
}

#[derive(Serialize)]
struct Body {
    begin: u64,
    cu: u8,
    end: u64,
    id: usize,
    /// Time, category, stall, duration and row.
    instructions: Vec<(u64, u8, u32, u32, usize)>,
    simd: u8,
    slot: u8,
    /// State and cycles.
    timeline: Vec<(u8, u64)>,
    /// A wait's row, and each row that it waited for beside an unused 0.
    waitcnt: Vec<(usize, Vec<[usize; 2]>)>,
}

impl WaveFile {
    /// `id` counts the waves that had the same slot before.
    pub(super) fn new(
        wave: &Wave,
        engine: u32,
        id: usize,
        architecture: Architecture,
        listing: &Listing,
    ) -> Self {
        let instructions: Vec<_> = (wave.instructions.iter())
            .map(|it| (it.time, it.category as u8, it.stall, it.duration, listing.number_of(it.pc)))
            .collect();
        let effects = instructions
            .iter()
            .filter_map(|&(.., row)| Some((row, &listing.rows.get(row)?.line.effect)));
        let waitcnt = (waits::dependencies(architecture, effects).into_iter())
            .map(|(wait, rows)| (wait, rows.into_iter().map(|row| [row, 0]).collect()))
            .collect();
        Self {
            duration: wave.end - wave.begin,
            name: format!("SE{engine}"),
            num_insts: instructions.len(),
            num_stitched: wave.instructions.iter().filter(|it| it.pc.is_some()).count(),
            wave: Body {
                begin: wave.begin,
                cu: wave.slot.unit(),
                end: wave.end,
                id,
                instructions,
                simd: wave.slot.simd,
                slot: wave.slot.slot,
                timeline: wave
                    .states()
                    .into_iter()
                    .map(|(state, cycles)| (state as u8, cycles))
                    .collect(),
                waitcnt,
            },
        }
    }

    pub(super) fn timeline(&self) -> &[(u8, u64)] {
        &self.wave.timeline
    }
}
