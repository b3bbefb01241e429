//! Sizes, classes and branch targets, read from machine code.

use super::{Class, Instruction};
use crate::Architecture::{self, Gfx9, Gfx11, Gfx12};

/// The operand that stands for a 32-bit constant after the instruction.
const LITERAL: u32 = 255;

/// Reads the instruction at the start of `bytes`, which lie at `address`.
pub(super) fn read(architecture: Architecture, bytes: &[u8], address: u64) -> Option<Instruction> {
    let (words, _) = bytes.as_chunks();
    let word = |index: usize| words.get(index).map_or(0, |&word| u32::from_le_bytes(word));
    let first = word(0);
    let (size, class) = match (first >> 30, architecture) {
        (0 | 1, _) => (short_vector_size(architecture, first), Class::VectorAlu),
        (2, _) => scalar(architecture, first),
        (_, Gfx9) => long_gfx9(first, word(2))?,
        (_, Gfx11 | Gfx12) => long_rdna(architecture, first, word(1))?,
    };
    let is_call = class == Class::Jump && !matches!(first >> 23, SOP1);
    let target = (class == Class::Branch || is_call)
        .then(|| address.wrapping_add_signed(4 + 4 * i64::from(first as i16)));
    (usize::from(size) <= bytes.len()).then_some(Instruction { size, class, target })
}

const fn field(word: u32, low: u32, width: u32) -> u32 {
    (word >> low) & ((1 << width) - 1)
}

const fn size(base: u8, has_extra_word: bool) -> u8 {
    if has_extra_word { base + 4 } else { base }
}

const SOP1: u32 = 0x17D;
const SOPC: u32 = 0x17E;
const SOPP: u32 = 0x17F;

fn scalar(architecture: Architecture, word: u32) -> (u8, Class) {
    let literal = |low| field(word, low, 8) == LITERAL;
    match word >> 23 {
        SOPP if architecture == Gfx9 => (4, control_gfx9(field(word, 16, 7))),
        SOPP => (4, control_rdna(architecture, field(word, 16, 7))),
        SOP1 => {
            let opcode = field(word, 8, 8);
            // The operand of s_sendmsg_rtn_* is a message number.
            let numbered = architecture != Gfx9 && matches!(opcode, 76 | 77);
            (size(4, literal(0) && !numbered), one_operand(architecture, opcode))
        }
        SOPC => (size(4, literal(0) || literal(8)), Class::ScalarAlu),
        _ if word >> 28 == 0xB => with_constant(architecture, field(word, 23, 5)),
        _ => {
            // s_fmaak_f32 and s_fmamk_f32 always carry a constant.
            let fused = architecture != Gfx9 && matches!(field(word, 23, 7), 69 | 70);
            (size(4, fused || literal(0) || literal(8)), Class::ScalarAlu)
        }
    }
}

fn control_gfx9(opcode: u32) -> Class {
    match opcode {
        1 | 27 | 30 => Class::End,
        2 | 4..=9 | 23..=26 => Class::Branch,
        10 => Class::Barrier,
        16 | 17 | 22 => Class::Message,
        28 | 29 => Class::ScalarAlu, // s_set_gpr_idx_*
        _ => Class::Immediate,
    }
}

fn control_rdna(architecture: Architecture, opcode: u32) -> Class {
    match (opcode, architecture) {
        (7 | 19, _) | (8, Gfx12) => Class::Hint,
        (17 | 18, _) => Class::ScalarAlu, // s_round_mode, s_denorm_mode
        (20, Gfx12) => Class::BarrierWait,
        (21, Gfx12) | (54 | 55 | 58 | 59, _) => Class::Message,
        (32..=42, _) => Class::Branch,
        (48..=50, _) => Class::End,
        (61, _) => Class::Barrier,
        _ => Class::Immediate,
    }
}

fn one_operand(architecture: Architecture, opcode: u32) -> Class {
    match (opcode, architecture) {
        (29..=31, Gfx9) | (72..=74, Gfx11 | Gfx12) => Class::Jump,
        (76 | 77, Gfx11) | (76..=82 | 87, Gfx12) => Class::Message,
        (88, Gfx12) => Class::Immediate, // s_sleep_var
        _ => Class::ScalarAlu,
    }
}

fn with_constant(architecture: Architecture, opcode: u32) -> (u8, Class) {
    match (opcode, architecture) {
        (20, Gfx9) | (19, Gfx11 | Gfx12) => (8, Class::ScalarAlu), // s_setreg_imm32_b32
        (21, Gfx9) | (20, Gfx11 | Gfx12) => (4, Class::Jump),      // s_call_b64
        (1 | 24..=27, Gfx11 | Gfx12) => (4, Class::Immediate),     // s_version, s_waitcnt_*
        _ => (4, Class::ScalarAlu),
    }
}

/// Whether a vector instruction's first operand announces a literal, DPP or SDWA word.
fn extends(architecture: Architecture, operand: u32) -> bool {
    match architecture {
        Gfx9 => matches!(operand, 249 | 250 | LITERAL),
        Gfx11 | Gfx12 => matches!(operand, 233 | 234 | 250 | LITERAL),
    }
}

/// VOP1, VOP2 and VOPC.
fn short_vector_size(architecture: Architecture, word: u32) -> u8 {
    let multiply_add_with_constant = match architecture {
        Gfx9 => matches!(word >> 25, 23 | 24 | 36 | 37),
        Gfx11 | Gfx12 => matches!(word >> 25, 44 | 45 | 55 | 56),
    };
    size(4, multiply_add_with_constant || extends(architecture, field(word, 0, 9)))
}

fn long_gfx9(first: u32, third: u32) -> Option<(u8, Class)> {
    const LOAD_SCALE: u32 = 0xD3AC;
    Some(match first >> 26 {
        0x30 => (8, Class::ScalarMemory),
        0x34 if first >> 16 == LOAD_SCALE && matches!(third >> 16, 0xD3AD | 0xD3AE) => {
            (16, Class::ScaledMatrix)
        }
        0x34 => (8, Class::VectorAlu),
        0x36 => (8, Class::Lds),
        0x37 | 0x38 | 0x3A | 0x3C => (8, Class::VectorMemory),
        _ => return None,
    })
}

fn long_rdna(architecture: Architecture, first: u32, second: u32) -> Option<(u8, Class)> {
    let three_operands = || {
        let [a, b, c] = [0, 9, 18].map(|low| field(second, low, 9));
        (size(8, extends(architecture, a) || b == LITERAL || c == LITERAL), Class::VectorAlu)
    };
    Some(match (first >> 26, architecture) {
        (0x32, _) => (dual_issue_size(first, second), Class::VectorAlu),
        (0x33, _) => match field(first, 24, 2) {
            0 => three_operands(),
            1 => (8, Class::VectorAlu), // interpolation
            2 => (4, Class::Lds),       // direct and parameter loads
            _ => return None,
        },
        (0x35, _) => three_operands(),
        (0x36, _) => (8, Class::Lds),
        (0x3D, _) => (8, Class::ScalarMemory),
        (0x37 | 0x38 | 0x3A, Gfx11) => (8, Class::VectorMemory),
        // An image access grows by a word when its address registers are not consecutive.
        (0x3C, Gfx11) => (size(8, first & 1 == 1), Class::VectorMemory),
        (0x31 | 0x34 | 0x39 | 0x3B, Gfx12) => (12, Class::VectorMemory),
        _ => return None,
    })
}

/// The two halves share one constant, which `fmaak` and `fmamk` always have.
fn dual_issue_size(first: u32, second: u32) -> u8 {
    let has_constant = |opcode, word| matches!(opcode, 1 | 2) || field(word, 0, 9) == LITERAL;
    size(8, has_constant(field(first, 22, 4), first) || has_constant(field(first, 17, 5), second))
}
