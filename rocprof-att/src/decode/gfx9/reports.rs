//! Instruction reports. On gfx9 one token says that a wave issued, and a later one says what.

use crate::decode::Category;
use crate::decode::timing::STEP;
use crate::decode::traced::{Role, TracedWave};

const JUMP: u8 = 7;

#[derive(Clone, Copy)]
enum Report {
    /// An instruction, with the cycles that its report takes through the pipeline.
    Instruction(Category, u8),
    /// An issue that is no step in the program, such as a replay after a page fault.
    NoStep,
    Trap,
    /// An export was granted, which follows no issue.
    Grant,
}

/// By code, and unknown for other reports. A table spares the processor a branch that it cannot predict.
const INSTRUCTIONS: [(Category, u8); 32] = {
    let (mut instructions, mut code) = ([(Category::Unknown, 0); 32], 0);
    while code < instructions.len() {
        if let Report::Instruction(category, delay) = Report::of(code as u8) {
            instructions[code] = (category, delay);
        }
        code += 1;
    }
    instructions
};

impl Report {
    const fn of(code: u8) -> Self {
        match code {
            0 | 16 => Self::Instruction(Category::ScalarMemory, 5),
            1 | 17 => Self::Instruction(Category::ScalarAlu, 5),
            2 | 3 => Self::Instruction(Category::VectorMemory, 0),
            4 | 14 => Self::Instruction(Category::Flat, 0),
            5 | 18 | 28 => Self::Instruction(Category::VectorAlu, 2),
            6 | 8 => Self::Instruction(Category::Lds, 1),
            JUMP => Self::Instruction(Category::ScalarAlu, 0),
            12 => Self::Instruction(Category::BranchTaken, 1),
            13 => Self::Instruction(Category::BranchNotTaken, 1),
            15 => Self::Instruction(Category::Message, 1),
            10 | 11 => Self::Grant,
            25 | 29 => Self::Trap,
            _ => Self::NoStep,
        }
    }
}

/// Which cycle of a four-cycle step SIMD 0 issues in; the others follow it.
///
/// It decides whether a report's delay crosses into the next step, and the stream does not state
/// it. We keep a guess, and move on to the next whenever it makes two instructions overlap.
pub(super) struct Phase(u64);

impl Phase {
    pub(super) const fn new() -> Self {
        Self(STEP - 1)
    }

    /// Applies a report to the wave's oldest issue that has none.
    #[inline(always)]
    pub(super) fn apply(&mut self, traced: &mut TracedWave, time: u64, code: u8) {
        if traced.in_handler {
            if code == JUMP {
                traced.leave_handler(time + STEP);
            }
            return;
        }
        let Some(index) = traced.uncategorised() else { return };
        let queue = &mut traced.queue;
        let issue_time = queue[index].time;
        let (category, delay) = INSTRUCTIONS[usize::from(code)];
        if category == Category::Unknown {
            std::hint::cold_path();
            return match Report::of(code) {
                Report::NoStep => _ = queue.remove(index),
                Report::Trap => traced.enter_handler(issue_time),
                Report::Grant | Report::Instruction(..) => {}
            };
        }
        if index > 0 && queue[index - 1].done > issue_time && index + 1 == queue.len() {
            self.0 += 1;
        }
        let cycle = (self.0 + u64::from(traced.wave.slot.simd)) % STEP;
        let in_pipeline = (cycle + u64::from(delay)) / STEP * STEP;
        let issued = &mut queue[index];
        issued.category = category;
        issued.done = time.saturating_sub(in_pipeline).max(issue_time) + STEP;
        if code == JUMP {
            issued.role = Role::Jump;
        }
        traced.note_category(index);
    }
}
