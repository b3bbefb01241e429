//! The instructions that a traced wave pretends to execute: from the kernel's entry to its end, taking
//! no conditional branch. Only their sizes and the units that they go to are read.

use rocprof_sim_model::Generation::{self, Gfx9, Gfx11, Gfx12};

use crate::memory::Space;

/// The most instructions that are followed.
const LONGEST: usize = 4096;

/// What a trace says of an instruction.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Report {
    Scalar,
    ScalarMemory,
    Vector,
    VectorMemory,
    Lds,
    Taken,
    NotTaken,
    Immediate,
    /// `s_endpgm`.
    End,
    /// A scheduling hint, which leaves no token.
    Silent,
}

/// Each instruction's offset from `entry`, and its report. Empty unless it reaches the kernel's end, which
/// a call, an endless loop or an unknown encoding prevents.
pub(super) fn follow(generation: Generation, entry: u64, space: Space<'_>) -> Vec<(u64, Report)> {
    let (mut path, mut offset) = (Vec::new(), 0u64);
    while path.len() < LONGEST
        && let Ok(words) = space.read::<[u32; 2]>(entry.wrapping_add(offset))
        && let Some((length, report)) = classify(generation, words)
    {
        path.push((offset, report));
        let jump = match report {
            Report::End => return path,
            Report::Taken => i64::from(words[0] as i16),
            _ => 0,
        };
        offset = offset.wrapping_add_signed(4 * (length + jump));
    }
    Vec::new()
}

/// The length in words, and the report.
fn classify(generation: Generation, [word, next]: [u32; 2]) -> Option<(i64, Report)> {
    let is_constant = |operand: u32| operand & 0x1FF == 0xFF;
    // A constant, or the controls of a cross-lane or sub-word operation, take one more word.
    let adds_word = |operand: u32| matches!(operand & 0x1FF, 0xE9 | 0xEA | 0xF9 | 0xFA | 0xFF);
    let (words, longer, report) = match (generation, word >> 26) {
        (_, 0x00..=0x1F) => {
            let with_constant =
                if generation == Gfx9 { [23, 24, 36, 37] } else { [44, 45, 55, 56] };
            (1, adds_word(word) || with_constant.contains(&(word >> 25)), Report::Vector)
        }
        (_, 0x20..=0x2F) => return scalar(generation, word),
        (Gfx9, 0x30) | (Gfx11 | Gfx12, 0x3D) => (2, false, Report::ScalarMemory),
        (Gfx9, 0x34) => (2, false, Report::Vector),
        (Gfx11 | Gfx12, 0x32) => {
            let with_constant =
                [word >> 22 & 0xF, word >> 17 & 0x1F].iter().any(|opcode| matches!(opcode, 1 | 2));
            (2, with_constant || is_constant(word) || is_constant(next), Report::Vector)
        }
        (Gfx11 | Gfx12, 0x33 | 0x35) => (
            2,
            adds_word(next) || is_constant(next >> 9) || is_constant(next >> 18),
            Report::Vector,
        ),
        (_, 0x36) => (2, false, Report::Lds),
        (Gfx9 | Gfx11, 0x37 | 0x38 | 0x3A) => (2, false, Report::VectorMemory),
        (Gfx12, 0x31 | 0x3B) => (3, false, Report::VectorMemory),
        _ => return None,
    };
    Some((words + i64::from(longer), report))
}

fn scalar(generation: Generation, word: u32) -> Option<(i64, Report)> {
    let is_gfx9 = generation == Gfx9;
    let [first_is_constant, second_is_constant] =
        [word, word >> 8].map(|operand| operand as u8 == 0xFF);
    let (longer, report) = match (word >> 23 & 0x7F, is_gfx9) {
        (0x7F, _) => (false, control(generation, word >> 16 & 0x7F)),
        // Calls and returns.
        (0x7D, true) if matches!(word >> 8 & 0xFF, 29..=31) => return None,
        (0x7D, false) if matches!(word >> 8 & 0xFF, 72..=74) => return None,
        (0x75, true) | (0x74, false) => return None,
        (0x7D, _) => (first_is_constant, Report::Scalar),
        // The opcodes from 0x60 have a 16-bit operand: setting a register from a constant, waits, the rest.
        (0x74, true) | (0x73, false) => (true, Report::Scalar),
        (0x78..=0x7B, false) => (false, Report::Immediate),
        (0x60..=0x7C, _) => (false, Report::Scalar),
        // Multiply-add with a constant.
        (0x45 | 0x46, false) => (true, Report::Scalar),
        _ => (first_is_constant || second_is_constant, Report::Scalar),
    };
    Some((1 + i64::from(longer), report))
}

fn control(generation: Generation, opcode: u32) -> Report {
    match (generation, opcode) {
        (Gfx9, 1) | (Gfx11 | Gfx12, 48) => Report::End,
        (Gfx9, 2) | (Gfx11 | Gfx12, 32) => Report::Taken,
        (Gfx9, 4..=9) | (Gfx11 | Gfx12, 33..=38) => Report::NotTaken,
        (Gfx11 | Gfx12, 7) | (Gfx12, 8) => Report::Silent,
        _ => Report::Immediate,
    }
}
