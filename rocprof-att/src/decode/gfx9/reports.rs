//! Instruction reports. On gfx9 one token says that a wave issued, and a later one says what.

use crate::decode::Category;
use crate::decode::lane::{Lane, Role};
use crate::decode::timing::STEP;

const JUMP: u8 = 7;

enum Report {
    /// An instruction, with the cycles that its report takes through the pipeline.
    Instruction(Category, u64),
    /// An issue that is no step in the program, such as a replay after a page fault.
    NoStep,
    Trap,
    /// An export was granted, which follows no issue.
    Grant,
}

impl Report {
    #[inline]
    fn of(code: u8) -> Self {
        let instruction = Self::Instruction;
        match code {
            0 | 16 => instruction(Category::ScalarMemory, 5),
            1 | 17 => instruction(Category::ScalarAlu, 5),
            2 | 3 => instruction(Category::VectorMemory, 0),
            4 | 14 => instruction(Category::Flat, 0),
            5 | 18 | 28 => instruction(Category::VectorAlu, 2),
            6 | 8 => instruction(Category::Lds, 1),
            JUMP => instruction(Category::ScalarAlu, 0),
            12 => instruction(Category::BranchTaken, 1),
            13 => instruction(Category::BranchNotTaken, 1),
            15 => instruction(Category::Message, 1),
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
    #[inline]
    pub(super) fn apply(&mut self, lane: &mut Lane, time: u64, code: u8) {
        if lane.in_handler {
            if code == JUMP {
                lane.leave_handler(time + STEP);
            }
            return;
        }
        let queue = &mut lane.queue;
        let Some(index) = queue.iter().position(|issued| issued.category == Category::Unknown)
        else {
            return;
        };
        let issue_time = queue[index].time;
        match Report::of(code) {
            Report::Instruction(category, delay) => {
                if index > 0 && index + 1 == queue.len() && queue[index - 1].done > issue_time {
                    self.0 += 1;
                }
                let cycle = (self.0 + u64::from(lane.wave.slot.simd)) % STEP;
                let in_pipeline = (cycle + delay) / STEP * STEP;
                let issued = &mut queue[index];
                issued.category = category;
                issued.done = time.saturating_sub(in_pipeline).max(issue_time) + STEP;
                if code == JUMP {
                    issued.role = Role::Jump;
                }
            }
            Report::NoStep => drop(queue.remove(index)),
            Report::Trap => lane.enter_handler(issue_time),
            Report::Grant => {}
        }
    }
}
